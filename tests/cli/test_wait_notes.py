"""What a command says before a long solve. Its output is piped, so there is no bar."""

import shlex

import pytest

from yahtzee_solver.cli import main
from yahtzee_solver.engine import work
from yahtzee_solver.engine.engine import Engine
from yahtzee_solver.engine.win import size

RULES = "base = 'generala'\nremove = ['Escalera', 'Full', 'Poker']"
OPPONENT = ["--card", "", "--opponent", ""]


@pytest.fixture
def notes(capsys, monkeypatch, empty_store, tmp_path):
    """Run `yahtzee` in a world where every solve is long, and return its notes."""
    monkeypatch.setattr(work, "LARGE_CELLS", 10)
    monkeypatch.setattr(work, "_BRIEF_CELLS", 1)
    monkeypatch.setattr(size, "_FEW_CHANCES", 10)
    monkeypatch.chdir(tmp_path)
    (tmp_path / "our rules.toml").write_text(RULES)

    def run(*arguments):
        with Engine().in_use():
            assert main(list(arguments)) == 0
        output = capsys.readouterr()
        assert "note:" not in output.out
        return output.err.splitlines()

    return run


def test_a_table_that_is_stored_is_waited_for_once(notes, empty_store):
    (note,) = notes("advise", "11666", "--rules", "generala")
    assert note.startswith("yahtzee: note: solving the averages under generala (0 MB).")
    assert note.endswith(f"stored in {empty_store / 'generala.h5'}, so this happens once")
    assert notes("advise", "11666", "--rules", "generala") == []


@pytest.mark.parametrize(
    ("question", "contents", "flag"),
    [
        (["--open", "1s,2s,3s"], "the averages", ""),
        (["--need", "90"], "the chances of targets with 7 boxes open", " --targets"),
        ([*OPPONENT, "--estimate"], "the chances of targets with 7 boxes open", " --targets"),
        ([*OPPONENT, "--exact"], "the exact chances of winning", " --duel"),
    ],
)
def test_the_build_that_it_names_saves_the_wait(notes, question, contents, flag):
    advise = ["advise", "11666", "--rules", "our rules.toml", "--json", *question]
    (note,) = (note for note in notes(*advise) if f"solving {contents} under" in note)
    build = note.split("`")[1]
    assert build == f'yahtzee build --rules "our rules.toml"{flag}'
    assert "saves this wait" not in "".join(notes(*shlex.split(build)[1:]))
    assert notes(*advise) == []


@pytest.mark.parametrize(
    ("rules", "theirs"),
    [
        ("classic-yacht", "1s, 2s"),  # the whole game is over the budget
        ("generala", "1s, 2s, 3s, 4s"),  # no game comes to this, so the file would not hold it
    ],
)
def test_no_build_is_named_that_would_not_help(notes, rules, theirs):
    position = ["--open", "5s,6s", "--opponent", theirs, "--lead", "0", "--exact"]
    (note,) = (n for n in notes("advise", "11666", "--rules", rules, *position) if "exact" in n)
    assert "build" not in note


def test_a_short_solve_is_not_announced(capsys, empty_store, engine):
    assert main(["advise", "11666", "--rules", "yacht", *OPPONENT]) == 0
    assert capsys.readouterr().err == ""

import argparse
import errno
import json
import re
import subprocess
import sys
from importlib import import_module
from unittest.mock import Mock

import pytest

import yahtzee_solver as ys
from samples import BUILT_IN, ROOT
from yahtzee_solver.cli import commands, main


def script(name, *arguments):
    run = [sys.executable, ROOT / "scripts" / name, *arguments]
    return subprocess.run(run, capture_output=True, text=True, check=True)


def test_the_build_script(empty_store, kernel):
    result = script("build_table.py", "--threads", "2")
    assert result.stderr == ""  # no bar in redirected output
    for fact in ("basic", "245.8708", "524,288 states", f"{kernel}, 2 threads"):
        assert fact in result.stdout
    assert ys.Table.load(empty_store / "basic.h5").values.shape == (1, 2**13, 64)


def test_the_riddler_script():
    lines = [" ".join(line.split()) for line in script("riddler.py").stdout.splitlines()]
    assert {"score full house 25 25.00", "keep 4 4 4 745/36 20.69"} <= set(lines)
    assert lines.count("keep 1 2 4 5 11/36 30.56%") == lines.count("keep 2 4 5 10/36 27.78%") == 5


@pytest.mark.parametrize("name", BUILT_IN)
def test_printed_rules_load_again(command, tmp_path, name):
    assert f"\n{name} " in "\n" + command("rules")
    (tmp_path / "copy.toml").write_text(command("rules", name))
    assert ys.Rules.load(tmp_path / "copy.toml") == ys.Rules.load(name)


def test_help_and_version(command, capsys):
    assert "examples:" in command()
    with pytest.raises(SystemExit, match="0"):
        command("--version")
    assert capsys.readouterr().out == f"yahtzee-solver {ys.__version__}\n"


def test_bad_builds(refusal, tmp_path):
    assert "not a regular file" in refusal("build", "--output", tmp_path)
    assert "number of threads is 0" in refusal("build", "--threads", 0)
    (tmp_path / "mine.toml").write_text("rolls = 2")
    assert "no readable" in refusal("build", "--output", tmp_path / "mine.toml")
    assert "invalid choice" in refusal("biuld")


def test_no_option_takes_its_one_value_twice(refusal):
    tried = set()
    for name, parser in commands._parser()._subparsers._group_actions[0].choices.items():
        import_module(f"yahtzee_solver.cli.{name}").add_options(parser)
        for action in parser._actions:
            if action.option_strings and action.nargs != 0:
                tried.add(flag := action.option_strings[0])
                if not isinstance(action, argparse._AppendAction):
                    assert f"{flag} is given twice" in refusal(name, flag, 1, f"{flag}=1")
    assert tried > {"--rules", "--targets", "--card-file", "--port"}


@pytest.mark.posix
def test_no_name_reaches_the_terminal_with_its_codes(capsys, terminal, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    name, shown = "a\x1b[2J\x9b\u202eb", terminal()
    monkeypatch.setenv("YAHTZEE_TABLES", name)
    (tmp_path / f"{name}.py").write_text("from yahtzee_solver.players import greedy as play")
    (tmp_path / f"{name}.toml").write_text('base = "generala"\nrolls = 1')
    (tmp_path / f"{name}.txt").write_text("12345 score straight")
    for line in [
        "grade {}.py:play greedy --games 2",
        "versus {}.py:play greedy --games 2",
        "stats --player {}.py:play --open sixes",
        "export {}.csv --player {}.py:play --games 2",
        "build --output {}.h5",
        "review {}.txt {}.txt",
    ]:
        assert main([*line.replace("{}", name).split(), "--rules", f"{name}.toml"]) == 0
    assert (main(["tables"]), main(["rules", f"{name}.toml"]), main([name])) == (0, 0, 2)
    printed = capsys.readouterr().out + shown.getvalue()
    assert r"a\x1b[2J\x9b\u202eb.py" in printed
    assert not set(printed) & set("\x1b\x9b\u202e")


@pytest.mark.parametrize("name", ["t.toml", "t.NPY"])
def test_a_table_named_as_another_format_is_refused(refusal, tmp_path, name):
    assert "end its name with .h5" in refusal("build", "--output", tmp_path / name)


@pytest.mark.parametrize("name", ["t.HDF5", "t-1.5", "t.table"])
def test_a_table_takes_any_other_name(command, tmp_path, name):
    command("build", "--rules", "generala", "--output", tmp_path / name)
    assert ys.Table.load(tmp_path / name).rules.name == "generala"


def test_a_review_takes_rules_and_draws_one_player(command, refusal, tmp_path):
    record, picture = tmp_path / "game.txt", tmp_path / "game.svg"
    record.write_text("12345 score straight")
    found = command("review", record, "--rules", "generala", "--plot", picture, "--json")
    assert (json.loads(found)["rules"], json.loads(found)["score"]) == ("generala", 25)
    assert "Game under generala" in picture.read_text()
    assert "expected a name ending .png" in refusal(
        "review", record, "--rules", "generala", "--plot", "a.txt"
    )
    record.write_text("rules generala\n12345 score straight")
    assert "the record is under generala" in refusal("review", record, "--rules", "yacht")


@pytest.mark.parametrize(
    ("platform", "number", "status"),
    [("linux", errno.EPIPE, 0), ("win32", errno.EINVAL, 0), ("linux", errno.EINVAL, 2)],
)
def test_a_closed_pipe_is_no_error(monkeypatch, capsys, platform, number, status):
    system = Mock(platform=platform)
    system.stdout.flush.side_effect = OSError(number, "closed")
    monkeypatch.setattr(commands, "sys", system)
    monkeypatch.setattr(commands, "os", Mock())
    assert main(["rules"]) == status
    assert bool(capsys.readouterr().err) == bool(status)


def test_listing_and_removing_tables(command, refusal, empty_store, tmp_path):
    assert command("tables").startswith("0 tables")
    (tmp_path / "mine.toml").write_text('base = "generala"\nrolls = 2')
    for rules in ("generala", "forced-yatzy", tmp_path / "mine.toml"):
        command("build", "--rules", rules)
    command("build", "--rules", "generala", "--targets", 20)
    (empty_store / "holiday.h5").write_text("not ours")
    (empty_store / "yacht.h5").write_text("damaged")
    listed = json.loads(command("tables", "--json"))["tables"]
    assert {row["file"]: row["bytes"] for row in listed} == {
        path.name: path.stat().st_size for path in empty_store.iterdir() if path.stem != "holiday"
    }
    assert re.search(r"generala.targets.h5 +targets +[\d.]+ MB +generala", command("tables"))
    assert "no table is stored for 'basic'" in refusal("tables", "--remove", "generala", "basic")
    assert "Removed 3 tables" in command("tables", "--remove", "Generala", tmp_path / "mine.toml")
    assert "Removed 2 tables" in command("tables", "--remove", "all")
    assert [path.name for path in empty_store.iterdir()] == ["holiday.h5"]


def test_rules_are_written_to_a_file_but_never_over_edits(command, refusal, tmp_path):
    command("rules", "generala", "--output", path := tmp_path / "ours.toml")
    assert path.read_bytes() == command("rules", "generala").encode()
    path.write_text(edited := path.read_text().replace("rolls = 3", "rolls = 4"))
    assert "it is there already" in refusal("rules", "generala", "--output", path)
    assert "it is the input" in refusal("rules", path, "--output", path)
    assert "needs the rules" in refusal("rules", "--output", path)
    assert (path.read_text(), ys.Rules.load(path).rolls) == (edited, 4)


def test_printed_rules_are_utf_8_whatever_the_system_uses(tmp_path, monkeypatch):
    rules = ys.Rules.load().with_box("två 骰", max, label="Två 骰")
    (tmp_path / "mine.toml").write_text(rules.to_toml(), encoding="utf-8")
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    printed = [sys.executable, "-m", "yahtzee_solver", "rules", tmp_path / "mine.toml"]
    assert subprocess.check_output(printed, encoding="utf-8").endswith(rules.to_toml())


@pytest.mark.parametrize(("arguments", "is_frozen"), [("", True), ("['rules']", False)])
def test_only_the_command_itself_spares_its_modules_the_collector(arguments, is_frozen):
    program = f"""
import gc
from yahtzee_solver.cli import main
before = gc.get_freeze_count()
main({arguments})
print(gc.isenabled(), gc.get_freeze_count() > before)
"""
    printed = subprocess.check_output([sys.executable, "-c", program, "rules"], text=True)
    assert printed.splitlines()[-1] == f"True {is_frozen}"


def test_the_collector_is_on_again_after_an_import_fails():
    program = """
import contextlib, gc, sys
from yahtzee_solver.cli import main
sys.modules["yahtzee_solver.cli.commands"] = None
with contextlib.suppress(ImportError):
    main()
print(gc.isenabled())
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "True"


def test_the_command_collects_a_players_garbage_as_it_goes(tmp_path):
    (tmp_path / "messy.py").write_text("""
import weakref, yahtzee_solver as ys
class Node: pass
alive = weakref.WeakSet()
def player(state, dice, rolls_left):
    node = Node()
    node.parent = node
    alive.add(node)
    assert len(alive) < 5000
    return ys.Score(state.open[0])
""")
    grade = [sys.executable, "-m", "yahtzee_solver", "grade", "messy.py:player", "--games", "1000"]
    assert "player" in subprocess.check_output(grade, cwd=tmp_path, text=True)


@pytest.mark.parametrize("raised", ["", "raise ImportError('as from a C extension')"])
def test_ctrl_c_during_start_up(raised):
    program = f"""
import signal, sys

class Interrupter:
    def find_spec(self, name, *_):
        if name == "numpy":
            try:
                signal.raise_signal(signal.SIGINT)
            finally:
                {raised or "pass"}

sys.meta_path.insert(0, Interrupter())
from yahtzee_solver.cli import main
sys.exit(main(["advise", "11666"]))
"""
    result = subprocess.run(
        [sys.executable, "-c", program], capture_output=True, text=True, check=False
    )
    assert (result.returncode, result.stderr) == (130, "yahtzee: interrupted\n")


def test_a_bar_is_only_for_a_terminal(terminal, monkeypatch, capsys):
    def work():
        ys.solve("generala", progress=True)
        ys.simulate("greedy", 2, progress=True)
        ys.score_distribution(ys.State(open=["chance"]), "greedy", progress=True)

    work()
    assert "%" not in capsys.readouterr().err
    monkeypatch.setattr(sys, "stderr", None)
    work()
    screen = terminal()
    work()
    assert all(
        f"{bar}: 100%" in screen.getvalue() for bar in ("generala", "greedy", "distribution")
    )

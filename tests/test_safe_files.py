import os
import stat
import subprocess
import sys
from itertools import permutations
from pathlib import Path

import pytest

import yahtzee_solver as ys
from yahtzee_solver import safe_files
from yahtzee_solver.cli import main
from yahtzee_solver.safe_files import FileKind, check_output, replacing, write_file

ANYTHING = FileKind("file", lambda path: True)
SMALL = 'base = "generala"\ndice = 3\nremove = ["straight", "fh", "4k", "yahtzee"]'
STRATEGY = 'rules = "generala"\n[[keep]]\ndice = "no dice"\n'


def run(line):
    """Return a writer that runs the command, and raises if that refuses."""

    def write(path):
        if main([*line.split(), str(path)]):
            raise ys.YahtzeeError("refused")

    return write


# Each writer, with an ending that it takes.
WRITERS = {
    "game": (".txt", ys.Game().roll("11346").save),
    "match": (".txt", ys.Match(["Ann", "Ben"]).save),
    "table": (".h5", lambda path: ys.get_table("generala").save(path)),
    "targets": (".h5", run("build --rules small.toml --targets 9 --output")),
    "duel": (".h5", run("build --rules small.toml --duel --output")),
    "portable": (".json", run("build --rules small.toml --output")),
    "rules": (".toml", run("rules generala --output")),
    "strategy": (".toml", lambda path: ys.Strategy.parse(STRATEGY).save(path)),
    "page": (".html", lambda path: ys.Strategy.parse(STRATEGY).report(path)),
    "report": (".html", lambda path: ys.grade("greedy", 2, "small.toml").report(path)),
    "csv": (".csv", run("export --games 1 --rules small.toml")),
    "parquet": (".parquet", run("export --games 1 --rules small.toml")),
}


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("yahtzee_solver.presentation.report.find_spec", lambda name: None)
    Path("small.toml").write_text(SMALL)
    return tmp_path


@pytest.mark.slow
def test_each_writer_replaces_its_own_kind_and_nothing_else(folder):
    held = {"house": SMALL.encode(), "card": b"Ones,3\n", "web page": b"<title>A strategy</title>"}
    for name, (ending, write) in WRITERS.items():
        write(own := folder / f"{name}{ending}")
        held[name], first = own.read_bytes(), own.stat().st_ino
        write(own)
        assert own.stat().st_ino != first, name
        own.chmod(0o444)
    for name, other in permutations(held, 2):
        if name in WRITERS:
            ending, write = WRITERS[name]
            (path := folder / f"other{ending}").write_bytes(held[other])
            with pytest.raises(ys.YahtzeeError, match=r"no readable|refused"):
                write(path)
            assert path.read_bytes() == held[other], (name, other)
    for name, (ending, write) in WRITERS.items():
        with pytest.raises(ys.YahtzeeError, match=r"read-only|refused"):
            write(folder / f"{name}{ending}")
    assert not list(folder.glob(".*"))


@pytest.mark.parametrize("name", ["chart.png", "chart.svg", "chart.pdf"])
def test_a_chart_replaces_only_one_of_ours(command, refusal, folder, name):
    from matplotlib.figure import Figure

    Figure().savefig(name)
    Path("game.txt").write_text("rules generala\n12345 score straight")
    assert "no readable yahtzee-solver chart" in refusal("review", "game.txt", "--plot", name)
    os.remove(name)
    for _ in range(2):
        command("review", "game.txt", "--plot", name)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("strategy --output small.toml", "is no readable strategy"),
        ("export card.csv --card-file card.csv", "it is the input card.csv"),
        ("build --rules maxi-yatzy --output game.txt", "is no readable yahtzee-solver table"),
        ("stats --rules small.toml --plot game.png", "is no readable"),
        ("grade greedy --games 999999999 --report game.html", "is no readable report"),
        ("drill --progress --progress-file game.txt", "game.txt: "),
        ("drill --progress-file game.txt", "game.txt: "),
    ],
)
def test_a_command_refuses_before_its_work(refusal, folder, line, cause):
    Path("card.csv").write_text("Ones,3\n")
    for name in ("game.txt", "game.png", "game.html"):
        Path(name).write_text("11346 keep 34\n")
    before = {path: path.read_bytes() for path in folder.iterdir()}
    assert cause in refusal(*line.split())
    assert {path: path.read_bytes() for path in folder.iterdir()} == before


@pytest.mark.parametrize("link", [pytest.param(os.symlink, marks=pytest.mark.posix), os.link])
def test_an_input_is_known_by_any_name(refusal, folder, link):
    Path("mine.toml").write_text(STRATEGY)
    link("mine.toml", "other.toml")
    for read, written in permutations(["mine.toml", "other.toml"]):
        assert "it is the input" in refusal("strategy", read, "--output", folder / written)


def test_only_a_stored_tables_own_name_makes_rubbish_a_damaged_table(empty_store, tmp_path):
    table = ys.solve("generala")
    empty_store.mkdir()
    for path in (empty_store / "holiday.h5", tmp_path / "generala.h5"):
        path.write_text("rubbish")
        with pytest.raises(ys.TableError, match="no readable"):
            table.save(path)
    (stored := ys.table_path("generala")).write_text("rubbish")
    table.save(stored)
    assert ys.Table.load(stored).rules == table.rules


@pytest.mark.posix
@pytest.mark.parametrize("mode", [0o600, 0o664])
@pytest.mark.parametrize("saved", [ys.Game(), ys.solve("generala")], ids=["game", "table"])
def test_a_file_keeps_its_permissions(tmp_path, saved, mode):
    path = tmp_path / "mine"
    path.touch()
    path.chmod(mode)
    saved.save(path)
    assert (stat.S_IMODE(path.stat().st_mode), path.stat().st_size > 0) == (mode, True)


def test_the_next_write_clears_a_killed_writers_draft(tmp_path):
    program = """
import os, sys
from yahtzee_solver.safe_files import FileKind, replacing
with replacing(sys.argv[1], FileKind("file", bool)) as file:
    os._exit(9)
"""
    subprocess.run([sys.executable, "-c", program, tmp_path / "game.txt"], check=False)
    assert len(list(tmp_path.glob(".game.txt.*.tmp"))) == 1
    (tmp_path / ".game.txt.mine.tmp").write_text("not a draft")
    write_file(tmp_path / "game.txt", ANYTHING, b"whole")
    assert sorted(os.listdir(tmp_path)) == [".game.txt.mine.tmp", "game.txt"]


def test_a_write_under_way_keeps_its_draft(tmp_path):
    with replacing(tmp_path / "game.txt", ANYTHING) as slow:
        slow.write(b"slow")
        write_file(tmp_path / "game.txt", ANYTHING, b"quick")
    assert (tmp_path / "game.txt").read_bytes() == b"slow"


def refuse(*_, **__):
    raise PermissionError(13, "Access is denied")


def test_a_draft_that_waits_for_a_reader_outlives_a_second_writer(tmp_path, monkeypatch):
    path, replace = tmp_path / "game.txt", os.replace

    def reader_leaves_and_another_writes(seconds):
        monkeypatch.setattr(os, "replace", replace)
        write_file(path, ANYTHING, b"second")

    monkeypatch.setattr(os, "replace", refuse)  # as on Windows
    monkeypatch.setattr(safe_files.time, "sleep", reader_leaves_and_another_writes)
    write_file(path, ANYTHING, b"first")
    assert (path.read_bytes(), os.listdir(tmp_path)) == (b"first", ["game.txt"])


def test_a_reader_that_stays_is_in_the_way_only_of_another_table(tmp_path, monkeypatch):
    ys.solve("generala").save(path := tmp_path / "table.h5")
    monkeypatch.setattr(os, "replace", refuse)
    monkeypatch.setattr(safe_files, "_TRIES_TO_REPLACE", 1)
    ys.solve("generala").save(path)
    with pytest.raises(ys.TableError, match="denied"):
        ys.solve("forced-yatzy").save(path)
    assert os.listdir(tmp_path) == ["table.h5"]


def test_a_reader_waits_for_a_rename_to_end(tmp_path, monkeypatch):
    ys.solve("generala").save(path := tmp_path / "table.h5")
    opens = Path.open
    monkeypatch.setattr(safe_files, "_TRIES_TO_OPEN", 1)  # as on Windows
    monkeypatch.setattr(Path, "open", refuse)
    monkeypatch.setattr(
        safe_files.time, "sleep", lambda _: monkeypatch.setattr(Path, "open", opens)
    )
    assert ys.Table.load(path).rules.name == "generala"


def test_a_folder_that_is_there_need_not_be_made(tmp_path, monkeypatch):
    monkeypatch.setattr(os, "mkdir", refuse)  # as Windows does for the root of a drive
    assert check_output(tmp_path / "game.txt", ANYTHING).name == "game.txt"


def test_a_disk_without_locks_is_written_and_keeps_all_drafts(tmp_path, monkeypatch):
    monkeypatch.setattr("filelock.FileLock.acquire", refuse)
    test_a_write_under_way_keeps_its_draft(tmp_path)

import os
import stat
import subprocess
import sys

import pytest

import yahtzee_solver as ys
from yahtzee_solver.safe_files import replacing, write_file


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
from yahtzee_solver.safe_files import replacing
with replacing(sys.argv[1]) as file:
    file.write(b"half")
    file.flush()
    os._exit(9)
"""
    subprocess.run([sys.executable, "-c", program, tmp_path / "game.txt"], check=False)
    (tmp_path / ".game.txt.mine.tmp").write_text("not a draft")
    assert len(os.listdir(tmp_path)) == 2
    write_file(tmp_path / "game.txt", b"whole")
    assert sorted(os.listdir(tmp_path)) == [".game.txt.mine.tmp", "game.txt"]


def test_a_write_under_way_keeps_its_draft(tmp_path):
    with replacing(tmp_path / "game.txt") as slow:
        slow.write(b"slow")
        slow.flush()
        write_file(tmp_path / "game.txt", b"quick")
    assert (tmp_path / "game.txt").read_bytes() == b"slow"


def test_a_reader_that_blocks_the_replacement_is_waited_for(tmp_path, monkeypatch):
    refusals, replace = [PermissionError(13, "in use")] * 2, os.replace

    def as_on_windows(draft, target):
        if refusals:
            raise refusals.pop()
        replace(draft, target)

    monkeypatch.setattr(os, "replace", as_on_windows)
    write_file(tmp_path / "game.txt", b"new")
    assert ((tmp_path / "game.txt").read_bytes(), refusals) == (b"new", [])

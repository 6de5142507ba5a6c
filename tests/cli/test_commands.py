import subprocess
import sys

import pytest

import yahtzee_solver as ys
from samples import BUILT_IN, ROOT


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
    assert "rules file" in refusal("build", "--output", tmp_path / "mine.toml")
    assert "invalid choice" in refusal("biuld")

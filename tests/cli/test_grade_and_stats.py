import json
import re
import runpy
import shlex
import sys

import pytest

import yahtzee_solver as ys
from samples import ROOT

PLAYER = """
import yahtzee_solver as ys
print("loading")
def play(card, dice, rolls_left):
    return ys.players.greedy(card, dice, rolls_left)
"""


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.slow
def test_names_modules_and_files_side_by_side(command, tmp_path):
    for name in ("random.py", "my_module.py"):
        (tmp_path / "." / name).write_text(PLAYER)
    players = ["Single Turn", "random.py:play", "my_module:play"]
    found = json.loads(command("grade", *players, "--games", 40, "--json"))
    assert [row["player"] for row in found["players"]] == players
    assert found["players"][1]["mean"] == ys.grade("greedy", 40).mean
    assert found["differences"][2] == {"players": players[1:], "difference": 0, "stderr": 0}


@pytest.mark.parametrize("workers", [1, 2])
@pytest.mark.slow
def test_each_file_gets_its_own_neighbours(command, tmp_path, workers):
    for name in ("greedy", "optimal"):
        (tmp_path / name).mkdir()
        (tmp_path / name / "params.py").write_text(
            f"from yahtzee_solver.players import {name} as f"
        )
        (tmp_path / name / "bot.py").write_text("import params\nplay = lambda *p: params.f(*p)")
    players = ["greedy/bot.py:play", "optimal/bot.py:play"]
    found = json.loads(command("grade", *players, "--games", 5, "--workers", workers, "--json"))
    assert [row["loss"] > 0 for row in found["players"]] == [True, False]


def test_a_report_cannot_replace_a_folder(refusal, tmp_path):
    (tmp_path / "report.html").mkdir()
    assert "not a regular file" in refusal("grade", "greedy", "--report", "report.html")


def test_one_game_has_no_error_bar(command):
    found = json.loads(command("grade", "greedy", "--games", 1, "--first-game", 7, "--json"))
    assert found["players"][0]["stderr"] is None
    assert found["players"][0]["raw_mean"] == ys.simulate("greedy", 8).scores[7]


@pytest.mark.parametrize("name", ["grade", "versus"])
def test_one_game_prints_no_nan(command, name):
    printed = command(name, "greedy", "optimal", "--games", 1, "--rules", "generala")
    assert not re.search(r"\bnan\b", printed)


def test_the_comparison_comes_before_any_habits(command):
    printed = command("grade", "greedy", "optimal", "--games", 5, "--rules", "generala")
    assert printed.index("greedy - optimal") < printed.index("Habits of")


def test_a_report_named_as_another_format_is_refused(monkeypatch, tmp_path):
    monkeypatch.setattr("yahtzee_solver.presentation.report.find_spec", lambda name: None)
    found = ys.grade("greedy", 1, "generala")
    with pytest.raises(ys.YahtzeeError, match=r"'report.pdf' cannot be written as \.pdf"):
        found.report("report.pdf")
    found.report("report")
    assert not re.search(r"\bnan\b", (tmp_path / "report").read_text())


@pytest.mark.slow
@pytest.mark.posix
def test_the_report_is_self_contained_and_keeps_names_as_text(command, tmp_path):
    (tmp_path / "_<b>$\\x$.py").write_text(PLAYER)
    arguments = ["--rules", "yacht", "--games", 30, "--workers", 2, "--report", "out/report.html"]
    assert "Costliest mistakes" in command("grade", "_<b>$\\x$.py:play", "optimal", *arguments)
    page = (tmp_path / "out" / "report.html").read_text()
    assert "&lt;b&gt;" in page
    assert "<b>" not in page
    assert page.count("src=") == page.count('src="data:image/svg+xml') == 2


@pytest.mark.slow
def test_habits_lead_and_mistakes_are_counted_out(command):
    def listed(*options):
        run = ["grade", "greedy", "--games", 30, *options]
        found = json.loads(command(*run, "--json"))["players"][0]
        printed = command(*run).partition("Costliest mistakes")[2]
        return printed.count(" instead of "), len(found["mistakes"])

    output, top = command("grade", "greedy", "--games", 30), ys.grade("greedy", 30).habits[0]
    output = " ".join(output.split())
    assert output.index(top.name) < output.index(top.advice) < output.index("Typical:")
    assert output.index("Typical:") < output.index("Worst:") < output.index("Loss by")
    found = json.loads(command("grade", "greedy", "--games", 30, "--json"))["players"][0]
    assert found["habits"][0]["name"] == top.name
    assert sum(habit["loss_per_game"] for habit in found["habits"]) == pytest.approx(found["loss"])
    assert [listed(), listed("--mistakes", 12), listed("--mistakes", 0)] == [
        (5, 10),
        (12, 12),
        (0, 0),
    ]


@pytest.mark.parametrize(
    ("typed", "total"),
    [
        ("--card sixes=24,chance=22", 46),
        ("--open sixes,yahtzee,chance --upper 45", 45),
        ("--open ones,chance --upper 63 --yahtzee-box 50", 63 + 35 + 50),
        ("--filled fours,fives,sixes,chance --upper 63", 63 + 35 + 5),
    ],
)
def test_grading_from_a_card(command, typed, total):
    card = ["--rules", "official", *typed.split(), "--json"]
    found = json.loads(command("grade", "optimal", "--games", 3, *card))
    to_come = json.loads(command("stats", *card))["mean"] - total * ("--card" in typed)
    assert found["start"]["total"] == total
    assert found["optimum"] == pytest.approx(total + to_come)


@pytest.mark.slow
def test_stats(command, tmp_path):
    found = json.loads(command("stats", "--open", "chance", "--json", "--plot", "chance.PNG"))
    assert (found["mean"], found["maximum"]) == (pytest.approx(70 / 3), 30)
    assert (tmp_path / "chance.PNG").read_bytes().startswith(b"\x89PNG")
    found = json.loads(command("stats", "--open", "chance", "--targets", 99, "--json"))
    assert found["best_chances"][30:] == [pytest.approx((91 / 216) ** 5, rel=1e-5)]
    assert "Playing for it" in command("stats", "--open", "chance", "--targets", "--plot", "t.svg")
    assert "mean 0.00" in command("stats", "--open", "", "--plot", "full.svg")


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("grade greedy optimum", "did you mean optimal"),
        ("grade nowhere.py:play", "No such file"),
        ("grade nowhere:play", "No module named"),
        ("grade json:play", "json has no 'play'"),
        ("grade greedy --games 0", "number of games is 0"),
        ("grade greedy --report mine.py", "expected a name ending .html"),
        ("grade greedy --mistakes -1", "number of mistakes is -1"),
        ("grade greedy --open ''", "full"),
        ("grade mine.py", "mine.py:play"),
        ("stats --targets 0", "--targets is 0"),
        ("build --targets 0", "--targets is 0"),
        ("stats --player random", "use grade"),
        ("stats --plot chart.bmp", "expected a name ending .png"),
    ],
)
def test_bad_input(refusal, typed, cause):
    assert cause in refusal(*shlex.split(typed))


@pytest.mark.slow
def test_the_blog_script(capsys, monkeypatch, tmp_path):
    monkeypatch.setattr(sys, "argv", ["greedy_blog.py"])
    runpy.run_path(str(ROOT / "scripts" / "greedy_blog.py"), run_name="__main__")
    output = capsys.readouterr().out
    assert float(output.splitlines()[3].split()[1]) == pytest.approx(187.13, abs=4 * 0.36)
    assert all(figure in output for figure in ("187.1286", "197.6345", "245.8708"))
    assert (tmp_path / "greedy_blog.png").stat().st_size > 10_000
    legal, graded = float(output.split("(`greedy`)")[1].split()[0]), ys.grade("greedy", 3000)
    assert abs(graded.mean - legal) < 3.5 * graded.stderr

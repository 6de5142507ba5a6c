"""Arguments in a player's name."""

import json
from functools import partial

import pytest

import yahtzee_solver as ys
from yahtzee_solver.players.contestant import Contestant
from yahtzee_solver.players.naming import read_name

BOT = """
import yahtzee_solver as ys

def play(card, dice, rolls_left, threshold=4, *, style="meek"):
    if rolls_left and style == "bold":
        return ys.Keep([face for face in dice if face >= threshold])
    points = card.options(dice, rolls_left)
    return ys.Score(max(points, key=points.get))

def terse(c, d, r=2, **options):
    return play(c, d, r, **options)

def needy(card, dice, rolls_left, threshold): ...

def make(threshold, style="meek", depth=1):
    return lambda *position: play(*position, threshold, style=style)

class Bot:
    def __init__(self, threshold=4, style="meek"):
        self.act = make(int(threshold), style)

    def __call__(self, card, dice, rolls_left):
        return self.act(card, dice, rolls_left)

class Silent: ...

@ys.batched
def batch(filled, upper, yahtzee_50, dice, rolls_left, rng, depth=1): ...

@ys.ignores_upper
def rival(card, dice, rolls_left, against, depth=1): ...

@ys.batched
class Network:
    def __init__(self, depth): ...
    def __call__(self, filled, upper, yahtzee_50, dice, rolls_left, rng): ...

instance, number = Network(1), 3
"""
BOLD = "(threshold=5, style='bold')"


@pytest.fixture(autouse=True)
def bot(tmp_path, monkeypatch):
    (tmp_path / "bot.py").write_text(BOT)
    monkeypatch.chdir(tmp_path)
    exec(BOT, names := {})
    return partial(names["play"], threshold=5, style="bold")


@pytest.mark.parametrize(
    "name", [f"play{BOLD}", f"terse{BOLD}", f"make{BOLD}", f"Bot{BOLD}", f"Bot{BOLD}.act"]
)
def test_functions_are_bound_and_the_rest_are_called(name, bot):
    run = ys.simulate(f"bot.py:{name}", 5)
    assert run.player == f"bot.py:{name}"
    assert run.scores.tolist() == ys.simulate(bot, 5).scores.tolist()
    assert run.mean != ys.simulate("bot.py:play", 5).mean


def test_every_command_takes_them(command, bot):
    name = f"bot.py:play{BOLD}"
    assert name in command("grade", name, "greedy", "--games", 2)
    assert name in command("versus", name, "bot.py:Bot()", "--games", 2)
    exact = json.loads(command("stats", "--player", name, "--open", "chance", "--json"))
    assert exact["mean"] == pytest.approx(ys.score_distribution(ys.State(open="chance"), bot).mean)


def test_declarations_survive():
    for name in ("batch(depth=2)", "Network(depth=2)", "instance()"):
        player = Contestant(f"bot.py:{name}")
        assert (player.is_batched, player.takes_rng) == (True, True)
    rival = Contestant("bot.py:rival(depth=2)", has_opponent=True)
    assert (rival.ignores_upper, rival.takes_against, rival.is_batched) == (True, True, False)
    assert Contestant("optimal()").is_optimal
    assert Contestant("target(200)").function.__name__ == "target-200"


@pytest.mark.parametrize(
    "path", ["b.py", r"C:\Bots (x86)\b.py", "a(1)/b (2).py", "a()#/b.py", "a:f(x=1)/b.py", "(.py"]
)
def test_paths_and_text_may_hold_anything(path):
    assert read_name(f"{path}:play") == (path, "play", None, "")
    found = read_name(f"{path}:Bot.make(a='c.py:f(x=1)', b=[-1.5, (None,)]).act")
    assert found == (path, "Bot.make", {"a": "c.py:f(x=1)", "b": [-1.5, (None,)]}, "act")


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("bot.py:play(treshold=5)", r"'treshold' \(did you mean threshold.*threshold or style"),
        ("bot.py:Bot(depth=1)", "no argument 'depth'"),
        ("greedy(depth=1)", "no argument 'depth'; expected none"),
        ("bot.py:needy()", "needs a value for threshold"),
        ("bot.py:needy", "arguments in brackets"),
        ("bot.py:make(style='bold')", "needs a value for threshold"),
        ("bot.py:play(card=1)", "given card at each move"),
        ("bot.py:play(dice=1)", "given dice at each move"),
        ("bot.py:batch(rolls_left=1)", "given rolls_left at each move"),
        ("bot.py:terse(rng=1)", "given rng at each move"),
        ("bot.py:rival(against=None)", "given against at each move"),
        ("bot.py:play(5)", "argument with no name"),
        ("bot.py:play(**{'style': 1})", "argument with no name"),
        ("bot.py:play(style=1, style=2)", "style twice"),
        ("bot.py:play(style=bold)", "style is no literal.*text in quotes"),
        ("bot.py:play(style=open('made', 'w'))", "style is no literal"),
        ("bot.py:play(style={[]: 1})", "style is no literal"),
        ("bot.py:play(threshold=5", "cannot read the arguments"),
        ("bot.py:play(threshold=)", "cannot read the arguments"),
        ("bot.py(threshold=5)", r"as in bot.py:play\(threshold=5\)"),
        ("bot.py:Bot", r"is a class.*bot.py:Bot\(\)"),
        ("bot.py:Bot(threshold='x')", "cannot make .*ValueError"),
        ("bot.py:Bot().akt", "no attribute 'akt'"),
        ("bot.py:Silent()", "expected a player"),
        ("bot.py:number()", "found 3"),
    ],
)
def test_refusals(name, cause, tmp_path):
    with pytest.raises(ys.PlayerError, match=cause):
        Contestant(name)
    assert not (tmp_path / "made").exists()

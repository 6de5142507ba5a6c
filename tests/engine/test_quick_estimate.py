"""The chance of winning from seeded best-average games."""

import json
from functools import cache
from math import prod
from statistics import fmean

import numpy as np
import pytest

import twin
import yahtzee_solver as ys
from match_samples import card, history
from solves import recording_solves
from yahtzee_solver.engine.engine import Engine
from yahtzee_solver.engine.win import estimate
from yahtzee_solver.engine.work import Duration
from yahtzee_solver.rules.presets import PLAIN_PRESETS

pytestmark = pytest.mark.usefixtures("engine")

GAMES = 3000
QUICK = {"quick": True, "exact": False}


@pytest.fixture
def always_by_games(monkeypatch):
    """Late cards are quick to test, but would get the thorough estimate."""
    monkeypatch.setattr(estimate, "_are_soon_solved", lambda cards: False)


@cache
def played_games(start):
    """Return each game's final total, and the total that it could expect after its first turn."""
    second_turns = []

    def watched(card, dice, rolls_left):
        if len(card.open) == len(start.open) - 1 and rolls_left == start.rules.rolls - 1:
            second_turns.append(ys.expected_final(card))
        return ys.best_action(card, dice, rolls_left)

    totals = ys.simulate(watched, GAMES, start=start, seed=0).scores.tolist()
    return totals, second_turns or totals


def plain_turn(mine, others, leads):
    luck = sorted(np.subtract(*played_games(mine)))
    luck = np.array([fmean(luck[first : first + 10]) for first in range(0, GAMES, 10)])
    luck -= fmean(luck)
    finals = []
    for other, lead in zip(others, leads, strict=True):
        totals = played_games(other)[0] if other.open else [other.total]
        shifted = np.add(totals, ys.expected_remaining(other) - fmean(totals) - lead)
        finals.append(np.unique(shifted, return_counts=True))

    def worth(earned, after):
        ours = earned + ys.expected_remaining(after) + luck[:, None]
        beaten = prod(np.clip(ours - theirs + 0.5, 0, 1) @ n / n.sum() for theirs, n in finals)
        return min(max(beaten.mean(), 1e-4), 1 - 1e-4)

    return twin.Turn(mine.state, worth)


def between_turns(match, seed):
    """Yield the card of the player to move, and the others."""
    for step in history(match, seed)[:-1]:
        if step.dice is None and step.kept is None:
            others = dict(step.cards)
            yield others.pop(step.to_move), list(others.values())


@pytest.mark.parametrize("players", range(2, 9))
@pytest.mark.slow
def test_it_is_near_the_thorough_estimate_early_in_a_match(always_by_games, players):
    errors, given_away = [], []
    for mine, others in between_turns(ys.Match(list("ABCDEFGH"[:players]), "generala"), 1):
        if len(mine.open) < 8:
            break
        quick, thorough = (ys.win_chance(mine, others, quick=q, exact=False) for q in (True, False))
        errors.append(abs(quick.chance - thorough.chance))
        losses = {r.action: r.loss for r in ys.rank_actions(mine, "23556", against=others)}
        given_away.append(losses[ys.best_action(mine, "23556", against=others, **QUICK)])
    assert 0 < fmean(errors) < 0.012
    assert fmean(given_away) < 0.001


@pytest.mark.kernel
@pytest.mark.parametrize(
    ("name", "players"),
    [*((name, 2) for name in PLAIN_PRESETS), *(("official", n) for n in range(3, 9))],
)
@pytest.mark.sweep
def test_against_its_definition(always_by_games, name, players):
    steps = history(ys.Match(list("ABCDEFGH"[:players]), name), 2)
    mine, *others = (
        next(step.cards[player] for step in steps if len(step.cards[player].open) == boxes)
        for player, boxes in zip(steps[0].players, [2, 3, 0, 1, 2, 1, 0, 2], strict=False)
    )
    leads = [round(ys.expected_remaining(s) - ys.expected_remaining(mine)) + 5 for s in others]
    goal = {"against": [other.state for other in others], "lead": leads, **QUICK}
    turn, dice = plain_turn(mine, others, leads), (2, 4, 4, 5, 6, 6)[: mine.rules.dice]
    assert 0.01 < turn.value < 0.99
    assert ys.win_chance(mine, **goal).chance == pytest.approx(turn.value, abs=1e-6)
    for rolls_left in range(3):
        values = turn.action_values(dice, rolls_left)
        for row in ys.rank_actions(mine, dice, rolls_left, **goal):
            assert (row.value, row.exact) == (pytest.approx(values[row.action], abs=1e-6), False)


def test_it_is_certain_only_of_what_is_certain(always_by_games):
    mine, theirs = ys.State(open="chance, yahtzee"), ys.State(open="chance, large straight")
    leads = range(-200, 200)
    found = [ys.win_chance(mine, theirs, lead=lead, **QUICK).chance for lead in leads]
    assert found == sorted(found)
    assert (found[0], found[-1]) == (0, 1)
    for lead, chance in zip(leads, found, strict=True):
        assert 0 < chance < 1 or chance == ys.win_chance(mine, theirs, lead=lead).chance


@pytest.mark.parametrize("lead", [-1000, -250, 250, 1000])
def test_a_game_as_good_as_decided_is_played_for_the_average(lead):
    start = ys.State("yacht")
    for dice in ["12346", "44456", "66666"]:
        best = ys.best_action(start, dice, against=start, lead=lead, quick=True)
        assert best == ys.best_action(start, dice)


def test_a_whole_match_starts_no_long_solve():
    ys.get_table("official")
    positions = list(between_turns(ys.Match(list("ABC"), "official"), 1))
    with recording_solves() as solves:
        found = [ys.win_chance(mine, others, quick=True) for mine, others in positions[::4]]
    assert max(solve.duration for solve in solves) < Duration.LONG
    assert not found[0].exact


def test_what_is_exact_stays_exact_and_small_tables_are_used():
    mine, theirs = card("ones", "sixes", "straight"), card("twos", "full_house", "yahtzee")
    for exact in (None, True, False):
        found = ys.win_chance(mine, theirs, exact=exact, quick=True)
        assert found == ys.win_chance(mine, theirs, exact=exact)
        assert found.exact == (exact is not False)


def test_it_repeats_whatever_is_open_or_stored(monkeypatch):
    start = ys.State("yacht", filled=["chance", "yahtzee"])
    question = start, [start.after("fh", "66611"), start.after("ones", "11234")]

    def ask(threads):
        return ys.win_chance(*question, lead=[-18, -2], quick=True, threads=threads)

    first = ask(1)
    assert ys.win_chance(*question, lead=[-18, -2]) != first  # which opens every target
    assert ask(1) == first
    monkeypatch.setenv("YAHTZEE_KERNEL", "baseline")
    with Engine(has_files=False).in_use():
        assert ask(3) == first


@pytest.mark.parametrize("quick", [False, True])
@pytest.mark.parametrize("megabytes", [2, 3, 5, 9, 10])
@pytest.mark.sweep
def test_the_position_alone_decides_between_the_estimates(monkeypatch, megabytes, quick):
    """The table of a card can cover several whose own tables do not fit together."""
    monkeypatch.setenv("YAHTZEE_TARGET_MB", str(megabytes))
    start = ys.State("classic-yacht")
    for root in (start, start.after("ones", "23456"), ys.State(start.rules, filled="1s 2s")):
        mine, *others = (root.after(box, "12346") for box in root.open[:5])
        with Engine().in_use():
            first = ys.win_chance(mine, others, lead=[0] * 4, quick=quick)
        ys.win_chance(root, root, lead=0, exact=False)
        assert ys.win_chance(mine, others, lead=[0] * 4, quick=quick) == first


def test_it_stands_in_for_an_estimate_that_is_over_the_budget(monkeypatch, refusal):
    start = ys.Scorecard("yacht")
    monkeypatch.setenv("YAHTZEE_TARGET_MB", "20")
    finished = ys.State("yacht", open=[])
    for others, lead in [(start, 0), ([start] * 7, [0] * 7), (finished, -200)]:
        found = {ys.win_chance(start, others, lead=lead, exact=exact) for exact in (None, False)}
        assert found == {ys.win_chance(start, others, lead=lead, **QUICK)}
    assert "over the budget of 20 MB" in refusal("versus", "to-win", "greedy", "--rules", "yacht")


def test_it_is_always_called_an_estimate(always_by_games, command, tmp_path):
    start = ys.Scorecard("generala")
    odds = ys.win_chance(start, start, quick=True)
    assert (odds.exact, "an estimate" in str(odds)) == (False, True)
    assert "an estimate" in str(ys.explain(start, "11666", against=start, quick=True))
    best = ys.rank_actions(start, "11666", against=start, quick=True)[0]
    assert ys.action_value(start, "11666", best.action, against=start, quick=True) == best.value
    advise = ["advise", "11666", "--rules", "generala", "--card", "", "--opponent", ""]
    assert "(an estimate)" in command(*advise)
    found = json.loads(command(*advise, "--json"))
    assert (found["win_chance"], found["exact"]) == (best.value, False)
    ys.Match(["A", "B"], "generala").roll("11666").play(best.action).save(
        path := tmp_path / "m.txt"
    )
    (roll,) = json.loads(command("review", path, "--json"))["rolls"]
    assert (roll["chances"]["A"], roll["exact"]) == (best.value, False)
    thorough = ys.rank_actions(start, "11666", against=start)[0].value
    assert (
        json.loads(command(*advise, "--json", "--estimate"))["win_chance"] == thorough != best.value
    )

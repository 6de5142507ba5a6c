"""The advice is followed here by players written from its words alone."""

import re
from functools import cache

import pytest

import yahtzee_solver as ys
from yahtzee_solver.players.builtin import greedy

UPPER = ("ones", "twos", "threes", "fours", "fives", "sixes")


def three_alike(dice):
    return [face for face in dice if dice.count(face) >= 3]


def keeps_something(move, points, dice, left):
    if move != ys.Keep([]):
        return None
    if three_alike(dice) and len(three_alike(dice)) < 5:
        return ys.Keep(three_alike(dice))
    middle = set(dice) - {1, 6}
    return "large_straight" in points and middle and ys.Keep(sorted(middle))


def fills_the_upper_boxes(move, points, dice, left):
    kinds = ys.Score("three_of_a_kind"), ys.Score("four_of_a_kind")
    box = move in kinds and points[move.box] and UPPER[three_alike(dice)[0] - 1]
    return box in points and ys.Score(box)


def rolls_on(move, points, dice, left):
    runs = [run for run in ((3, 4, 5, 6), (2, 3, 4, 5), (1, 2, 3, 4)) if set(run) <= set(dice)]
    if left and move == ys.Score("small_straight") and runs:
        return ys.Keep(runs[0])
    high = [face for face in dice if face > 4]
    return left and move == ys.Score("chance") and 0 < len(high) < 5 and ys.Keep(high)


def zeroes_yahtzee(move, points, dice, left):
    is_zero = isinstance(move, ys.Score) and points[move.box] == points.get("yahtzee") == 0
    return is_zero and move.box != "four_of_a_kind" and ys.Score("yahtzee")


ADVICE = {
    keeps_something: (
        "Keep 3 or more dice alike instead of rerolling all. Otherwise, while large straight is "
        "open, keep one each of any 2, 3, 4 and 5 instead of rerolling all."
    ),
    rolls_on: (
        "Keep a run of 4 and roll again, instead of taking points in small straight. Otherwise, "
        "keep the 5s and 6s and roll again, instead of taking points in chance."
    ),
    zeroes_yahtzee: (
        "Zero yahtzee before ones, twos, threes, full house, small straight or large straight. "
        "Otherwise, zero yahtzee before fours, fives, sixes or three of a kind."
    ),
}


def following(*tips):
    def play(card, dice, left):
        move, points = greedy(card, dice, left), card.options(dice, left)
        return next(filter(None, (tip(move, points, dice, left) for tip in tips)), move)

    return play


@cache
def habits():
    return ys.grade("greedy", 1000, "official").habits


def top_three():
    return dict(zip(ADVICE, (habit for habit in habits() if habit.advice_gain), strict=False))


@cache
def on_other_games(*tips):
    return ys.grade(following(*tips), 1000, "official", seed=2)


@pytest.mark.parametrize("tip", ADVICE)
def test_the_words_are_the_rule_that_was_counted(tip):
    log = ys.decisions("greedy", 500, "official")
    states = ys.states_from_arrays(log["filled"], log["upper"], log["yahtzee_50"], "official")
    positions = zip(
        states, map(tuple, log["dice"].tolist()), log["rolls_left"].tolist(), strict=True
    )
    play, gains = following(tip), []
    for position, values, own in zip(positions, log["values"], log["action"], strict=True):
        gains.append(
            values[ys.action_to_column(play(*position), position[1], "official")] - values[own]
        )
    better, worse = sum(gain > 1e-9 for gain in gains), sum(gain < -1e-9 for gain in gains)
    counts = f"In 500 games that would improve {better:,} moves, worsen {worse:,}, and save "
    assert top_three()[tip].advice.startswith(f"{ADVICE[tip]} {counts}")


@pytest.mark.slow
@pytest.mark.parametrize("tip", ADVICE)
def test_each_piece_of_advice_helps_by_itself(tip):
    gain, error = on_other_games(tip).difference(on_other_games())
    assert gain > 3 * error
    assert gain == pytest.approx(top_three()[tip].advice_gain, rel=0.5)


def test_advice_is_withheld_where_the_player_would_waste_it():
    assert habits()[1].name == "passes up a good upper score"
    assert habits()[1].advice.startswith("Cure the other habits first")
    assert on_other_games(fills_the_upper_boxes).mean < on_other_games().mean


def test_following_the_top_three_gains_most_of_what_they_cost():
    gain, _ = on_other_games(*ADVICE).difference(on_other_games())
    assert gain > sum(habit.loss_per_game for habit in top_three().values()) * 0.6
    assert gain == pytest.approx(sum(habit.advice_gain for habit in top_three().values()), rel=0.2)


def test_advice_names_the_boxes():
    def saves_yahtzee(card, dice, left):
        best, points = ys.best_action(card, dice, left), card.options(dice, left)
        is_due = best == ys.Score("yahtzee") and points["yahtzee"] == points.get("large_straight")
        return ys.Score("large_straight") if is_due else best

    [habit] = ys.grade(saves_yahtzee, 100, "official").habits
    assert habit.advice.startswith("Zero yahtzee before large straight. In 100 games")
    assert (habit.typical.action.box, habit.typical.better.box) == ("large_straight", "yahtzee")
    assert habit.typical.example_loss < habit.example_loss


def test_one_slip_is_no_ground_for_a_rule():
    start = ys.Scorecard("basic", {box: 0 for box in ys.Rules.load().boxes if box != "chance"})
    [habit] = ys.grade(lambda *_: ys.Score("chance"), 1, start=start).habits
    assert (
        habit.advice == f"These games bear out no short rule. In the typical case, {habit.better}."
    )
    assert habit.advice_gain == 0


def test_under_a_target_it_speaks_of_chances():
    start = ys.Scorecard("generala", "1s=3, 2s=6, 3s=9, 4s=12, 5s=15")
    habits = ys.grade("greedy", 50, start=start, target=110).habits
    assert habits[0].advice.endswith(
        f"add {habits[0].advice_gain:.2%} to the chance of reaching 110, with best play afterwards."
    )
    assert not any(re.search(r"\d points", habit.advice) for habit in habits)

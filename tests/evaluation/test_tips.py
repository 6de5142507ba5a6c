"""The advice is followed here by players written from its words alone."""

from functools import cache

import pytest

import yahtzee_solver as ys
from yahtzee_solver.players.builtin import greedy
from yahtzee_solver.presentation.grades import advice_with_gain

UPPER = ("ones", "twos", "threes", "fours", "fives", "sixes")


def three_alike(dice):
    return [face for face in dice if dice.count(face) >= 3]


def keeps_something(move, points, dice, left):
    return move == ys.Keep([]) and 0 < len(three_alike(dice)) < 5 and ys.Keep(three_alike(dice))


def fills_the_upper_boxes(move, points, dice, left):
    kinds = ys.Score("three_of_a_kind"), ys.Score("four_of_a_kind")
    box = move in kinds and points[move.box] and UPPER[three_alike(dice)[0] - 1]
    return box in points and ys.Score(box)


def rolls_on(move, points, dice, left):
    runs = [range(low, high + 1) for high in range(1, 7) for low in range(1, high + 1)]
    held = [run for run in runs if set(run) <= set(dice)]
    run = max(held, key=lambda run: (len(run), -abs(run[0] + run[-1] - 7), run[0]))
    is_meant = move in (ys.Score("small_straight"), ys.Score("chance")) and points[move.box]
    return left and is_meant and len(run) < 5 and ys.Keep(run)


def zeroes_yahtzee(move, points, dice, left):
    is_zero = isinstance(move, ys.Score) and points[move.box] == points.get("yahtzee") == 0
    return is_zero and ys.Score("yahtzee")


ADVICE = {
    keeps_something: "Keep 3 or more dice alike instead of rerolling all.",
    rolls_on: (
        "Keep the longest run and roll again, instead of taking points in small straight or chance."
    ),
    zeroes_yahtzee: "Zero yahtzee before you zero any other box.",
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


@pytest.mark.slow
def test_the_words_are_those_that_are_followed_here():
    assert {tip: habit.advice for tip, habit in top_three().items()} == ADVICE


@pytest.mark.slow
@pytest.mark.parametrize("rules", ["official", "yatzy", "bonus-roll", "kismet"])
@pytest.mark.parametrize("player", ["greedy", "single-turn", "random"])
def test_advice_is_one_short_sentence(player, rules):
    for habit in ys.grade(player, 40, rules).habits:
        assert (len(habit.advice.split()) <= 25, habit.advice.count(".")) == (True, 1), habit.advice


@pytest.mark.slow
@pytest.mark.parametrize("tip", ADVICE)
def test_each_piece_of_advice_helps_by_itself(tip):
    gain, error = on_other_games(tip).difference(on_other_games())
    assert gain > 3 * error
    assert gain == pytest.approx(top_three()[tip].advice_gain, rel=0.5)


@pytest.mark.slow
def test_advice_is_withheld_where_the_player_would_waste_it():
    assert habits()[1].name == "passes up a good upper score"
    assert habits()[1].advice.startswith("Cure the other habits first")
    assert on_other_games(fills_the_upper_boxes).mean < on_other_games().mean


@pytest.mark.slow
def test_following_the_top_three_gains_what_they_promise():
    gain, _ = on_other_games(*ADVICE).difference(on_other_games())
    assert gain == pytest.approx(sum(habit.advice_gain for habit in top_three().values()), rel=0.2)


def test_advice_names_the_boxes():
    def saves_yahtzee(card, dice, left):
        best, points = ys.best_action(card, dice, left), card.options(dice, left)
        is_due = best == ys.Score("yahtzee") and points["yahtzee"] == points.get("large_straight")
        return ys.Score("large_straight") if is_due else best

    [habit] = ys.grade(saves_yahtzee, 100, "official").habits
    assert habit.advice == "Zero yahtzee before large straight."
    assert (habit.typical.action.box, habit.typical.better.box) == ("large_straight", "yahtzee")
    assert habit.typical.example_loss < habit.example_loss


def test_one_slip_is_no_ground_for_a_rule():
    start = ys.Scorecard("basic", {box: 0 for box in ys.Rules.load().boxes if box != "chance"})
    [habit] = ys.grade(lambda *_: ys.Score("chance"), 1, start=start).habits
    assert habit.advice == "From 33355 with 2 rolls left and only chance open, keep 5 5."
    assert habit.advice_gain == 0


def test_under_a_target_the_gain_is_a_chance():
    start = ys.Scorecard("generala", "1s=3, 2s=6, 3s=9, 4s=12, 5s=15")
    found = ys.grade("greedy", 50, start=start, target=110)
    said = advice_with_gain(found.goal, found.habits[0])
    assert said.endswith(f"(Gains about {found.habits[0].advice_gain:.2%} a game.)")

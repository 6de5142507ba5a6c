import pytest

import yahtzee_solver as ys

LOWER = ["3k", "4k", "full house", "small straight", "large straight", "yahtzee", "chance"]


@pytest.mark.parametrize(
    ("rules", "dice", "box", "points"),
    [
        ("basic", "12334", "small_straight", 30),
        ("basic", "12346", "small_straight", 30),
        ("basic", "34466", "small_straight", 0),
        ("basic", "12356", "small_straight", 0),
        ("basic", "14444", "full_house", 0),
        ("basic", "33555", "full_house", 25),
        ("basic", "44444", "full_house", 0),
        ("basic", "33356", "three_of_a_kind", 20),
        ("official", "33333", "threes", 15),
        ("official", "44444", "large_straight", 0),
        ("yatzy", "33556", "one_pair", 10),
        ("yatzy", "33555", "two_pairs", 16),
        ("yatzy", "44446", "two_pairs", 0),
        ("yatzy", "44446", "three_of_a_kind", 12),
        ("yatzy", "23456", "small_straight", 0),
        ("yatzy", "23456", "large_straight", 20),
        ("yatzy", "66666", "full_house", 0),
        ("yacht", "66666", "full_house", 30),
        ("yacht", "23456", "small_straight", 15),
    ],
)
def test_points(rules, dice, box, points):
    assert ys.State(rules).options(dice)[box] == points


@pytest.mark.parametrize(("ones", "bonus"), [("11123", 35), ("11223", 0)])
def test_the_upper_bonus_is_paid_at_exactly_63(ones, bonus):
    card = ys.Scorecard(points={"twos": 6, "threes": 9, "fours": 12, "fives": 15, "sixes": 18})
    assert card.upper_bonus == 0
    assert card.after("ones", ones).total == 60 + ones.count("1") + bonus


def test_the_forced_joker_goes_up_then_down_then_anywhere():
    state = ys.State("official", filled=["yahtzee"], yahtzee_50=True)
    assert state.options("44444") == {"fours": 20}
    with pytest.raises(ys.IllegalMoveError, match="forced joker puts 44444 in fours"):
        state.after("chance", "44444")
    assert list(state.after("fours", "44444").options("44444").values()) == [20, 20, 25, 30, 40, 20]
    state = ys.State("official", filled=["fours", *LOWER], upper=4, yahtzee_50=True)
    assert state.options("44444") == dict.fromkeys(state.open, 0)


def test_the_free_joker_pays_only_once_the_upper_box_is_filled():
    state = ys.State("free-joker", filled=["yahtzee"], yahtzee_50=True)
    assert state.options("44444")["large_straight"] == 0
    options = state.after("fours", "12344").options("44444")
    assert (options["large_straight"], options["ones"]) == (40, 0)


def test_a_zeroed_yahtzee_box_gives_a_joker_but_no_bonus():
    card = ys.Scorecard("official", {"yahtzee": 0, "fours": 4})
    assert card.after("large straight", "44444").total == 44


@pytest.mark.parametrize("rules", ["official", "free-joker", "no-joker"])
def test_the_yahtzee_bonus_is_paid_wherever_the_dice_go(rules):
    points = dict.fromkeys(ys.State().open[1:], 0) | {"yahtzee": 50, "chance": 5}
    card = ys.Scorecard(rules, points).after("ones", "44444")
    assert (card.points["ones"], card.total, card.upper, card.extra_yahtzees) == (0, 155, 0, 1)

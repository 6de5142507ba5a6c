import copy
import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

import twin
import yahtzee_solver as ys
from samples import EVERY_KIND


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"filled": ["ones"]}, "upper total is missing"),
        ({"filled": ["fives"], "upper": 12}, "cannot make an upper total of 12.* 10 and 15"),
        ({"filled": ["3s", "5s", "6s"], "upper": 66}, "cannot make"),
        ({"filled": ["sixes"], "upper": 63}, "cannot make"),
        ({"upper": 3}, "no upper box is filled"),
        ({"filled": ["ones"], "upper": -1}, "upper total is -1"),
        ({"filled": ["ones"], "upper": 2.0}, "upper total is 2.0"),
        ({"yahtzee_50": True}, "both be open and hold 50"),
        ({"rules": "official", "filled": ["yahtzee"]}, "give yahtzee_50"),
        ({"filled": ["yahtzee"], "yahtzee_50": "no"}, "expected True or False"),
        ({"open": ["ones"], "filled": ["twos"]}, "both the open and the filled"),
    ],
)
def test_nothing_that_matters_is_guessed(arguments, cause):
    with pytest.raises(ys.PositionError, match=cause):
        ys.State(**arguments)


def test_the_threshold_means_that_or_more():
    boxes = ["threes", "fives", "sixes"]
    assert ys.State(filled=boxes, upper=64) == ys.State(filled=boxes, upper=63)
    assert ys.State(filled=boxes, upper=70).upper == 63


def test_what_does_not_matter_may_be_left_out():
    assert ys.State(open=["chance"], yahtzee_50=True).yahtzee_50 is False
    assert ys.expected_remaining(ys.State("official", open=[])) == 0


@pytest.mark.parametrize(
    "position",
    [
        ys.State("official", filled=["ones", "yahtzee"], upper=3, yahtzee_50=True),
        ys.Scorecard("official", {"ones": 5, "yahtzee": 50}, extra_yahtzees=1),
    ],
)
def test_positions_are_values(position):
    twins = [pickle.loads(pickle.dumps(position)), copy.deepcopy(position)]
    twins.append(eval(repr(position), vars(ys).copy()))
    assert {position, *twins} == {position}
    assert position != position.after("chance", "12345")
    for name in ("upper", "rules", "anything"):
        with pytest.raises(AttributeError, match="immutable"):
            setattr(position, name, 0)


@pytest.mark.parametrize(
    ("points", "extra", "cause"),
    [
        ({"fives": 12}, 0, "fives cannot hold 12, expected 0, 5, 10, 15, 20 or 25"),
        ({"yahtzee": 20}, 0, "yahtzee cannot hold 20, expected 0 or 50"),
        ({"chance": 0}, 0, "chance cannot hold 0, expected 5 to 30"),
        ({"ones": 1, "Aces": 2}, 0, "ones is on the card twice"),
        ({"yahtzee": 0, "ones": 5}, 1, "needs points in the Yahtzee box"),
        ({"yahtzee": 50, "ones": 3}, 1, "only 0 of the other entries"),
    ],
)
def test_impossible_cards(points, extra, cause):
    with pytest.raises(ys.PositionError, match=cause):
        ys.Scorecard("official", points, extra)


@given(st.sampled_from(list(EVERY_KIND.values())), st.randoms(use_true_random=False))
def test_any_game_keeps_its_card_consistent(rules, random):
    card = ys.Scorecard(rules)
    while card.open:
        dice = random.choice([random.choice(twin.rolls(5)), (random.randint(1, 6),) * 5])
        box, (earned, state) = random.choice(list(twin.endings(card.state, dice).items()))
        before, card = card.total, card.after(box, dice)
        assert (card.total - before, card.state) == (earned, state)
        assert ys.Scorecard(rules, card.points, card.extra_yahtzees).state == state
    with pytest.raises(ys.IllegalMoveError, match="already filled"):
        card.after("chance", "12345")

import unicodedata

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import yahtzee_solver as ys
from yahtzee_solver.notation.dice import read_roll


@pytest.mark.parametrize(
    "dice",
    [
        *["44455", "5 4 4 5 4", "4,4,4,5,5", "4-4-4-5-5", "[4, 4, 4, 5, 5]", "⚃⚃⚃⚄⚄", "⚃-⚃-⚃-⚄-⚄"],
        *[" 444 55\r\n", "\ufeff44455", "(4; 4; 4; 5; 5)", "4 - 4 - 4 - 5 - 5", "[4 4 4 5 5]"],
        *[44455, [4, 5, 4, 5, 4], (4, 4, 4, 5, 5), list("44455"), np.uint8([4, 4, 4, 5, 5])],
        list(np.int64([5, 5, 4, 4, 4])),
    ],
)
def test_dice_as_people_write_them(dice):
    assert ys.Keep(dice).dice == (4, 4, 4, 5, 5)
    assert ys.action_value(ys.State(), dice, ys.Score("chance"), single_turn=True) == 22


@pytest.mark.parametrize(
    ("dice", "cause"),
    [
        ("44450", "a face of 0"),
        ([4, 4, 4, 5, 7], "a face of 7"),
        ([4, 4, 4, 5, 10**50], "a huge number"),
        ("4445", "4 dice"),
        ("444555", "6 dice"),
        ("", "0 dice"),
        ("-4,4,4,5,5", "'-'"),
        ("4,-4,4,5,5", "'-'"),
        ("4x455", "'x'"),
        ([4.5, 4, 4, 5, 5], "4.5"),
        ([True, 4, 4, 5, 5], "True"),
        (np.ones((5, 5), int), r"\[1, 1, 1, 1, 1\]"),
        ({1, 2, 3, 4, 5}, "expected dice"),
        (None, "expected dice"),
        (iter(lambda: 1, 0), "expected 5"),
    ],
)
def test_bad_dice_name_the_cause(dice, cause):
    with pytest.raises(ys.NotationError, match=cause):
        ys.best_action(ys.State(), dice)


@given(st.text(alphabet="0123456789 ,-[]⚀⚅²x") | st.lists(st.integers() | st.floats() | st.text()))
def test_anything_is_five_faces_or_a_notation_error(dice):
    try:
        faces = read_roll(dice, 5)
    except ys.NotationError:
        return
    assert len(faces) == 5
    assert set(faces) <= {1, 2, 3, 4, 5, 6}


@pytest.mark.parametrize(
    ("typed", "box"),
    [
        ("Aces", "ones"),
        ("6's", "sixes"),
        ("3 of a Kind", "three_of_a_kind"),
        ("four-of-a-kind", "four_of_a_kind"),
        ("Sm. Straight", "small_straight"),
        ("LG STRAIGHT", "large_straight"),
        ("fullHouse", "full_house"),
        ("FH", "full_house"),
        (" Yatzy ", "yahtzee"),
    ],
)
def test_box_names(typed, box):
    assert ys.Score(typed).box == box
    assert ys.State(open=[typed], upper=0).open == ys.State(open=typed, upper=0).open == (box,)


def test_one_string_may_list_many_boxes():
    state = ys.State(open="chance; 3 of a kind full house, small straight large straight")
    assert state.open == (
        *("three_of_a_kind", "full_house", "small_straight", "large_straight", "chance"),
    )


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("ful house", "did you mean full house"),
        ("small stright", "did you mean small straight"),
        ("yahtzee chance fh ss smal stright", "did you mean small straight"),
        ("fives chanse", "'chanse' .did you mean chance"),
        ("ones twos fives chanse yahtzee", "'chanse' .did you mean chance"),
        ("chance three of a knid fives", "did you mean three of a kind"),
        ({"chance": False}, "expected a list"),
        ("two pairs", "these rules have no box"),
        ([3], "expected the name of a box"),
    ],
)
def test_unknown_boxes(typed, cause):
    with pytest.raises(ys.NotationError, match=cause):
        ys.State(open=typed)


def test_a_set_of_dice_can_be_kept():
    assert ys.Keep({2, 3, 4, 5}) == ys.Keep("2345")
    assert read_roll("11 2 3 4", 5) == (1, 1, 2, 3, 4)


@pytest.mark.parametrize("start", ["rules a", "12345 score a", "rules\n[boxes.'a", "card a", "a"])
def test_a_long_name_is_never_normalized(start, monkeypatch):
    def normalize(form, text, real=unicodedata.normalize):
        assert len(text) <= 200
        return real(form, text)

    monkeypatch.setattr(unicodedata, "normalize", normalize)
    with pytest.raises(ys.YahtzeeError):
        ys.Game.parse(start + "\u0301\u0316" * 60_000 + "']\nend")

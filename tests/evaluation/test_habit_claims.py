"""What each habit's name says of its examples, in plain Python and apart from the classifier."""

from collections import Counter
from functools import cache
from types import SimpleNamespace

import numpy as np
import pytest

import yahtzee_solver as ys
from yahtzee_solver.engine.games import games_from_arrays, read_columns
from yahtzee_solver.evaluation.habit_traits import described
from yahtzee_solver.evaluation.habits import HABITS, habits_of

UPPER = ("ones", "twos", "threes", "fours", "fives", "sixes")
SHORT, LONG = ["1234", "2345", "3456"], ["12345", "23456"]
STRAIGHTS = {
    "official": {"small_straight": SHORT, "large_straight": LONG},
    "yatzy": {"small_straight": LONG[:1], "large_straight": LONG[1:]},
}
POSITION = "filled", "upper", "yahtzee_50", "dice", "rolls_left"

# `p` is the move played, and `b` the better one.
CLAIMS = {
    "rolls again when it should score": lambda p, b: not p.box and b.points,
    "scores when it should roll again": lambda p, b: (
        (p.box or p.dice.total() == 5) and not b.box and b.dice.total() < 5
    ),
    "zeroes the wrong box": lambda p, b: p.points == b.points == 0,
    "spends its chance box too soon": lambda p, b: p.box == "chance" and b.box,
    "passes up a good upper score": lambda p, b: p.box and b.upper_dice >= 3,
    "takes a zero when it could score": lambda p, b: p.points == 0 and b.points,
    "passes up the best combination": lambda p, b: (
        p.points and b.points and b.box not in (*UPPER, "chance")
    ),
    "saves its chance box too long": lambda p, b: p.points and b.box == "chance",
    "fills an upper box with too few dice": lambda p, b: (
        0 < p.upper_dice < 3 and (b.points == 0 or 0 < b.upper_dice < 3)
    ),
    "uses up a good box on a poor roll": lambda p, b: (
        p.points and (b.points == 0 or 0 < b.upper_dice < 3)
    ),
    "rerolls everything and wastes good dice": lambda p, b: not p.box and not p.dice and b.dice,
    "breaks up a pair to chase a straight": lambda p, b: p.draws and b.alike > 1,
    "keeps a pair instead of drawing to a straight": lambda p, b: (
        p.alike > 1 and b.draws and b.dice - p.dice
    ),
    "misses the best draw to a straight": lambda p, b: p.dice and b.draws,
    "chases a straight that is not worth it": lambda p, b: (
        (p.draws or p.in_a_row) and p.dice - b.dice
    ),
    "breaks up two pairs": lambda p, b: (
        p.pairs < b.pairs == 2 and {"full_house", "two_pairs"} & set(p.open)
    ),
    "breaks up dice alike": lambda p, b: 0 < p.alike < b.alike and p.dice[b.face] < b.alike,
    # The rest never give up a larger group.
    "rerolls dice that it should hold": lambda p, b: p.dice < b.dice and p.alike == b.alike,
    "holds dice that it should reroll": lambda p, b: (
        p.dice - b.dice
        and p.alike >= b.alike
        and (p.dice[b.face] >= b.alike or p.dice.total() > b.dice.total())
    ),
    "collects a face whose box is not open": lambda p, b: (
        UPPER[p.face - 1] not in p.open and UPPER[b.face - 1] in p.open and p.alike >= b.alike > 0
    ),
    "collects low dice instead of high ones": lambda p, b: (
        p.face < b.face and p.alike >= b.alike and b.dice - p.dice
    ),
    "keeps high dice instead of useful ones": lambda p, b: (
        p.face > b.face
        and p.alike >= b.alike
        and (UPPER[b.face - 1] in p.open or p.dice.total() <= b.dice.total())
    ),
}


def seen(state, roll, rolls_left, column):
    move = ys.action_from_column(column, roll, state.rules)
    box, dice = getattr(move, "box", None), Counter(getattr(move, "dice", ()))
    points = box and state.options(roll, rolls_left)[box]
    alike, face = max(((count, face) for face, count in dice.items()), default=(0, 0))
    runs = [run for name in state.open for run in STRAIGHTS[state.rules.name].get(name, [])]
    faces = "".join(map(str, sorted(dice.elements())))
    return SimpleNamespace(
        **{"box": box, "points": points, "dice": dice, "alike": alike, "face": face},
        open=state.open,
        upper_dice=points // (UPPER.index(box) + 1) if box in UPPER else 0,
        pairs=sum(count > 1 for count in dice.values()),
        draws=alike == 1
        and (any(set(faces) <= set(run) for run in runs) or (runs and len(faces) == 1)),
        in_a_row=len(faces) > 2 and faces in "123456",
    )


def classified(rules, arrays, *columns):
    games, moves = games_from_arrays(rules, (*arrays, np.zeros_like(arrays[0]))), []
    for column in columns:
        read_columns(rules, games, np.asarray(column))
        moves.append(described(rules, games, games["action"].astype(np.int64)))
    return np.array([HABITS[kind].name for kind in habits_of(*moves)])


@cache
def mistakes(rules):
    log = ys.decisions("optimal", 4000, rules, seed=1, random_share=0.5, values=False)
    *arrays, played, better = (log[key][log["loss"] > 0] for key in (*POSITION, "action", "best"))
    return classified(ys.Rules.load(rules), arrays, played, better), arrays, played, better


@pytest.mark.parametrize("name", [kind.name for kind in HABITS if "spare roll" not in kind.name])
@pytest.mark.parametrize("rules", STRAIGHTS)
@pytest.mark.sweep
def test_a_habits_name_is_true_of_its_examples(rules, name):
    names, arrays, *columns = mistakes(rules)
    rows = np.flatnonzero(names == name)[:200]
    assert len(rows) >= 10
    states = ys.states_from_arrays(*(array[rows] for array in arrays[:3]), rules)
    for row, state in zip(rows, states, strict=True):
        position = state, arrays[3][row].tolist(), int(arrays[4][row])
        played, better = (seen(*position, column[row]) for column in columns)
        assert CLAIMS[name](played, better), (position, played, better)


@pytest.mark.parametrize(
    ("roll", "kept"), [("56666", "56"), ("26666", "2"), ("26666", "66"), ("22666", "22")]
)
def test_giving_up_sixes_is_breaking_up_dice_alike(roll, kept):
    state = ys.State("official", open=["twos", "fives", "sixes", "yahtzee"], upper=24)
    arrays = *ys.states_to_arrays([state]), np.array([[*map(int, roll)]]), np.array([2])
    moves = ys.Keep(kept), ys.best_action(state, roll)
    columns = ([ys.action_to_column(move, roll, state.rules)] for move in moves)
    assert classified(state.rules, arrays, *columns) == ["breaks up dice alike"]

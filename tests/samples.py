"""Rule sets and seeded positions that several test modules share."""

from pathlib import Path

import numpy as np

import yahtzee_solver as ys

ROOT = Path(__file__).parents[1]
BUILT_IN = ["basic", "official", "free-joker", "no-joker", "yatzy", "yacht"]

_yacht = ys.Rules.load("yacht")
HOUSE_RULES = {
    "one roll": _yacht.replace(rolls=1, upper_threshold=105),
    "five rolls": _yacht.replace(rolls=5, upper_threshold=1, yahtzee_bonus=7),
    "joker alone": _yacht.replace(joker="forced", upper_bonus=0, points={"yahtzee": "sum"}),
    "worthless yahtzee": _yacht.replace(yahtzee_bonus=30, joker="free", points={"yahtzee": 0}),
    "own box": _yacht.replace(
        rolls=2, upper_threshold=21, joker="forced", yahtzee_bonus=9
    ).with_box(
        "scramble", lambda dice: sum(face * 7**place for place, face in enumerate(dice)) % 97
    ),
}
EVERY_KIND = {name: ys.Rules.load(name) for name in BUILT_IN} | HOUSE_RULES


def random_positions(rules, count, seed=0):
    """The five arrays, over all cells with a move to make, and rich in five alike."""
    rng = np.random.default_rng(seed)
    full = 2 ** len(rules.boxes) - 1
    filled = rng.integers(0, full, count)
    crowded = filled | rng.integers(0, full, count) | rng.integers(0, full, count)
    filled = np.where((crowded != full) & (rng.random(count) < 0.5), crowded, filled)
    dice = rng.integers(1, 7, (count, 5))
    dice = np.where(rng.random((count, 1)) < 0.2, dice[:, :1], dice)
    upper = rng.integers(0, rules.upper_threshold + 1, count)
    return filled, upper, rng.random(count) < 0.5, dice, rng.integers(0, rules.rolls, count)


def as_objects(rules, arrays):
    states = ys.states_from_arrays(*arrays[:3], rules)
    return list(zip(states, arrays[3].tolist(), arrays[4].tolist(), strict=True))

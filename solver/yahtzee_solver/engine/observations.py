"""Positions as the flat features that a network takes, and back."""

from itertools import accumulate, pairwise
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from yahtzee_solver._native.episodes import Observer
from yahtzee_solver.engine.arrays import check_rows, checked_arrays
from yahtzee_solver.engine.games import Games, games_from_arrays
from yahtzee_solver.engine.kernels import rule_tables
from yahtzee_solver.errors import PositionError, quoted
from yahtzee_solver.game.action_columns import column_count
from yahtzee_solver.rules.rules import Rules, RulesLike
from yahtzee_solver.rules.scoring import most_spare, possible_entries


class Features:
    """Where each part lies in an observation. The kernel writes them in this order."""

    def __init__(self, rules: Rules) -> None:
        boxes = len(rules.boxes)
        sizes = {
            "filled": boxes,
            "upper": 1,
            "yahtzee_50": 1,
            "rolls_left": rules.rolls,
            "dice": 6 * rules.dice,
            "faces": 6,
            "points": boxes,
            "spare": int(rules.has_spare_rolls),
        }
        ends = pairwise(accumulate(sizes.values(), initial=0))
        self.parts = {name: slice(*part) for name, part in zip(sizes, ends, strict=True)}
        self.count, self.columns = sum(sizes.values()), column_count(rules)
        highest_entry = max(abs(n) for box in range(boxes) for n in possible_entries(rules, box))
        self._observer = Observer(rule_tables(rules), highest_entry)

    def observe(self, games: Games) -> tuple[NDArray[np.float32], NDArray[np.bool_]]:
        features = np.empty((len(games), self.count), np.float32)
        masks = np.empty((len(games), self.columns), np.uint8)
        self._observer.observe(games, features, masks)
        return features, masks.view(np.bool_)


def observe(
    filled: ArrayLike,
    upper: ArrayLike,
    yahtzee_50: ArrayLike,
    dice: ArrayLike,
    rolls_left: ArrayLike,
    rules: RulesLike,
    spare: ArrayLike | None = None,
) -> tuple[NDArray[np.float32], NDArray[np.bool_]]:
    """Return the observations and the masks that `Yahtzee-v1` shows for these positions.

    Each row's dice must be sorted, as a batched player gets them.
    """
    rules = Rules.load(rules)
    arrays = checked_arrays(rules, (filled, upper, yahtzee_50, dice, rolls_left, spare))
    check_rows(rules, arrays)
    unsorted = np.flatnonzero((arrays[3][:, 1:] < arrays[3][:, :-1]).any(axis=1))
    if len(unsorted):
        row = unsorted[0]
        raise PositionError(
            f"row {row}: dice is {arrays[3][row].tolist()}, expected them sorted, since a keep's "
            "column goes by the places of the sorted dice"
        )
    return rules.derived(Features).observe(games_from_arrays(rules, arrays))


def observations_to_arrays(observations: ArrayLike, rules: RulesLike) -> tuple[Any, ...]:
    """Return `filled`, `upper`, `yahtzee_50`, `dice` and `rolls_left`. One alone gives one row.

    Under rules with spare rolls, `spare` follows.
    """
    rules = Rules.load(rules)
    features = rules.derived(Features)
    try:
        given = np.atleast_2d(np.asarray(observations, np.float32))
    except (TypeError, ValueError):
        raise PositionError(
            f"found {quoted(observations)}, expected observations of Yahtzee-v1"
        ) from None
    if given.shape[1:] != (features.count,):
        raise PositionError(
            f"observations has shape {given.shape}, expected (n, {features.count}) under {rules}"
        )
    part = {name: given[:, place] for name, place in features.parts.items()}
    upper = np.clip(np.nan_to_num(part["upper"][:, 0]), 0, 1) * rules.upper_threshold
    arrays = (
        (part["filled"] > 0) @ (1 << np.arange(len(rules.boxes), dtype=np.int64)),
        np.rint(upper).astype(np.int64),
        part["yahtzee_50"][:, 0] > 0,
        np.sort(part["dice"].reshape(-1, rules.dice, 6).argmax(axis=2) + 1),
        part["rolls_left"].argmax(axis=1),
    )
    share = np.clip(np.nan_to_num(part["spare"].sum(axis=1)), 0, 1)
    spare = np.rint(share * most_spare(rules, len(rules.boxes))).astype(np.int64)
    is_faithful = np.abs(observe(*arrays, rules, spare)[0] - given) < 1e-2  # half precision will do
    if not is_faithful.all():
        raise PositionError(
            f"row {np.argmin(is_faithful.all(axis=1))} is no observation under {rules}: "
            "expected it as the environment gave it, before any wrapper changed it"
        )
    return (*arrays, spare) if rules.has_spare_rolls else arrays

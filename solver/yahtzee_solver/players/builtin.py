"""The built-in players. Each is also an example of how to write one."""

from collections.abc import Sequence
from typing import TypeAlias

import numpy as np

from yahtzee_solver.engine.lookups import best_action
from yahtzee_solver.errors import whole_number
from yahtzee_solver.game.actions import Action, Announce, Keep, Score
from yahtzee_solver.game.column_card import ColumnCard
from yahtzee_solver.game.scorecard import Scorecard
from yahtzee_solver.game.state import State, checked_own_rolls
from yahtzee_solver.limits import MAX_NEED
from yahtzee_solver.notation.dice import Dice
from yahtzee_solver.players.declarations import Player, ignores_upper
from yahtzee_solver.rules.boxes import UPPER_NAMES, Pattern
from yahtzee_solver.rules.rules import Rules
from yahtzee_solver.rules.scoring import playable

_REROLL_ALL = Keep(())


def random(state: State, dice: Dice, rolls_left: int, rng: "np.random.Generator") -> Action:
    """Toss a coin for each die on every reroll, and then score any legal box."""
    if isinstance(state, ColumnCard) and state.must_announce:
        return Announce(state.announceable()[rng.integers(len(state.announceable()))])
    if rolls_left:
        kept = [face for face in dice if rng.random() < 0.5]
        return Keep(kept[: len(dice) - bool(state.rules.columns)])  # there, one must be thrown
    boxes = list(state.options(dice))
    box = boxes[rng.integers(len(boxes))]
    return Score(*box) if state.rules.columns else Score(box)


@ignores_upper
def chase_yahtzees(state: State, dice: Dice, rolls_left: int) -> Action:
    """Keep the commonest face, and in the end take the most points."""
    alike = _commonest(dice)
    if rolls_left and len(alike) < len(dice):
        return Keep(alike)
    return _most_points(state.options(dice, rolls_left))


@ignores_upper
def greedy(state: State, dice: Dice, rolls_left: int) -> Action:
    """Go for the first box that fits on Murray Keogh's priority list, or take the most points."""
    rules = state.rules
    rules.sorted_roll(dice)  # refuses what is no roll
    checked_own_rolls(state, rolls_left)
    at_once, wishes = rules.derived(_Priorities)[tuple(dice)]
    allowed = playable(rules, state.cell.filled)  # most moves need no box's points
    for bit, score in at_once:
        if allowed & bit and state.options(dice, rolls_left).get(score.box):
            return score
    for bit, score, keep in wishes:
        if allowed & bit:
            return keep if rolls_left and keep else score
    return _REROLL_ALL if rolls_left and wishes else _most_points(state.options(dice, rolls_left))


def single_turn(state: State, dice: Dice, rolls_left: int) -> Action:
    """Play each turn exactly, for its own points."""
    return best_action(state, dice, rolls_left, single_turn=True)


def optimal(state: State, dice: Dice, rolls_left: int) -> Action:
    """Play for the highest expected score."""
    return best_action(state, dice, rolls_left)


def target_seeker(target: int) -> Player:
    """Return a player with the best chance of a final total of `target` or more."""
    target = whole_number(target, "the target", -MAX_NEED, MAX_NEED)

    def seek(card: Scorecard, dice: Dice, rolls_left: int) -> Action:
        return best_action(card, dice, rolls_left, need=target - card.total)

    seek.__name__ = f"target-{target}"
    return seek


def to_win(card: Scorecard, dice: Dice, rolls_left: int, against: Sequence[Scorecard]) -> Action:
    """Play for the best estimated chance of winning, all game long."""
    return best_action(card, dice, rolls_left, against=against, exact=False)


def to_win_exact(
    card: Scorecard, dice: Dice, rolls_left: int, against: Sequence[Scorecard]
) -> Action:
    """Play perfectly against one opponent, in a game that is small enough to solve whole."""
    return best_action(card, dice, rolls_left, against=against, exact=True)


_Priority: TypeAlias = tuple[list[tuple[int, Score]], list[tuple[int, Score, Keep | None]]]


class _Priorities(dict[Dice, _Priority]):
    """By the roll: the boxes that `greedy` takes if they pay, and those that it keeps dice for.

    Each comes with its bit.
    """

    def __init__(self, rules: Rules) -> None:
        usual = ["large_straight", "small_straight", "full_house"]
        boxes = rules.settings.boxes.items()
        # A game's other straights go ahead of the usual two.
        straights = [name for name, box in boxes if isinstance(box, Pattern) and box.runs]
        self._at_once = ["yahtzee", *(name for name in straights if name not in usual), *usual]
        self._rules, self._bits = rules, {box: 1 << at for at, box in enumerate(rules.boxes)}

    def __missing__(self, dice: Dice) -> _Priority:
        rules, bits = self._rules, self._bits
        roll, alike = rules.sorted_roll(dice), _commonest(dice)
        if len(alike) == len(dice):
            return self.setdefault(dice, ([(bits.get("yahtzee", 0), Score("yahtzee"))], []))
        best = rules.points_of[-1][roll]
        paying = {box for box, points in zip(rules.boxes, best, strict=True) if points > 0}
        at_once = [(bits[box], Score(box)) for box in self._at_once if box in paying]
        wishes = [
            ("four_of_a_kind", len(alike) >= 4, alike),
            ("three_of_a_kind", len(alike) == 3, alike),
            (UPPER_NAMES[alike[0] - 1], len(alike) >= 2, alike),
            ("chance", True, tuple(face for face in dice if face >= 3)),
        ]
        keeps = [
            (bits.get(box, 0), Score(box), Keep(held) if len(held) < len(dice) else None)
            for box, fits, held in wishes
            if fits
        ]
        return self.setdefault(dice, (at_once, keeps))


def _commonest(dice: Dice) -> Dice:
    """Of faces that show equally often, the higher."""
    face = max(reversed(dice), key=dice.count)
    return (face,) * dice.count(face)


def _most_points(points: dict[str, int]) -> Score:
    return Score(max(points, key=points.__getitem__))

"""The kinds of mistake, in a player's words, and how to tell them apart."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from yahtzee_solver.evaluation.habit_traits import Flags, Moves
from yahtzee_solver.game.actions import Action
from yahtzee_solver.game.state import State
from yahtzee_solver.notation.dice import Dice


@dataclass(frozen=True)
class Example:
    """`action` was played where `better` was best, with `total` points on the card."""

    action: Action
    better: Action
    state: State
    total: int
    dice: Dice
    rolls_left: int
    example_loss: float


@dataclass(frozen=True)
class Habit:
    """A kind of mistake, made `count` times in all, and what to change.

    The fields of an `Example` are its costliest one, and `typical` is one of middling loss.
    `advice_gain` is the part of `loss_per_game` that the advice would have saved, less its harm.
    """

    name: str
    advice: str
    count: int
    loss_per_game: float
    action: Action
    better: Action
    state: State
    total: int
    dice: Dice
    rolls_left: int
    example_loss: float
    typical: Example | None = None
    advice_gain: float = 0.0

    def __str__(self) -> str:
        return self.name


class Kind(NamedTuple):
    name: str
    fits: Callable[[Moves, Moves], Flags]  # given the moves played, and the better ones


# A mistake is of the first kind that fits it, so each test takes those above it as failed.
HABITS = (
    Kind("spends a spare roll too soon", lambda played, better: played.spends & better.scores),
    Kind("keeps a spare roll too long", lambda played, better: played.scores & better.spends),
    Kind("rolls again when it should score", lambda played, better: ~played.scores & better.scores),
    Kind(
        "scores when it should roll again",
        lambda played, better: (played.scores | played.keeps_all) & ~better.scores,
    ),
    # From here on both moves score, or neither does.
    Kind("zeroes the wrong box", lambda played, better: played.zero & better.zero),
    Kind("spends its chance box too soon", lambda played, better: played.chance & ~better.chance),
    Kind("passes up a good upper score", lambda played, better: better.upper),
    Kind("takes a zero when it could score", lambda played, better: played.zero),
    Kind("passes up the best combination", lambda played, better: better.combination),
    Kind("saves its chance box too long", lambda played, better: better.chance & ~played.chance),
    Kind("fills an upper box with too few dice", lambda played, better: played.thin_upper),
    Kind("uses up a good box on a poor roll", lambda played, better: played.scores),
    # From here on both moves keep dice.
    Kind("rerolls everything and wastes good dice", lambda played, better: played.kept == 0),
    Kind(
        "breaks up a pair to chase a straight",
        lambda played, better: played.straight & (better.alike == 2),
    ),
    Kind(
        "keeps a pair instead of drawing to a straight",
        lambda played, better: better.straight & (played.alike == 2) & ~played.holds_all_of(better),
    ),
    Kind("misses the best draw to a straight", lambda played, better: better.straight),
    Kind(
        "chases a straight that is not worth it",
        lambda played, better: (
            (played.straight | (played.dead_straight & ~played.holds_all_of(better)))
            & ~better.holds_all_of(played)
            & (better.alike < 3)
        ),
    ),
    Kind(
        "breaks up two pairs",
        lambda played, better: (
            better.groups_wanted & (better.groups > 1) & (played.groups < better.groups)
        ),
    ),
    Kind("breaks up dice alike", lambda played, better: played.alike < better.alike),
    Kind("rerolls dice that it should hold", lambda played, better: better.holds_all_of(played)),
    Kind(
        "holds dice that it should reroll",
        lambda played, better: (
            played.holds_all_of(better)
            | (played.face == better.face)
            # Where any face would do, the best move is merely the lowest of those that tie.
            | (played.face > better.face) & ~better.face_is_open & (played.size > better.size)
        ),
    ),
    Kind(
        "collects a face whose box is not open",
        lambda played, better: ~played.face_is_open & better.face_is_open,
    ),
    Kind(
        "collects low dice instead of high ones", lambda played, better: played.face < better.face
    ),
    Kind(
        "keeps high dice instead of useful ones", lambda played, better: played.face > better.face
    ),
)


def habits_of(played: Moves, better: Moves) -> NDArray[np.intp]:
    """Return each mistake's place in `HABITS`."""
    return np.select([kind.fits(played, better) for kind in HABITS], range(len(HABITS)))

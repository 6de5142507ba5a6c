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
class Habit:
    """A kind of mistake, made `count` times in all, and what to change.

    The rest is its costliest example: `action` was played where `better` was best, with `total`
    points on the card.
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

    def __str__(self) -> str:
        return self.name


class Kind(NamedTuple):
    name: str
    advice: str
    fits: Callable[[Moves, Moves], Flags]  # given the moves played, and the better ones


# A mistake is of the first kind that fits it, so each test takes those above it as failed.
HABITS = (
    Kind(
        "spends a spare roll too soon",
        "Keep a spare roll for a turn where one die stands between you and a large box.",
        lambda played, better: played.spends & better.scores,
    ),
    Kind(
        "keeps a spare roll too long",
        "Spend a spare roll on a near miss: it is worth less each turn, and nothing at the end.",
        lambda played, better: played.scores & better.spends,
    ),
    Kind(
        "rolls again when it should score",
        "Before each reroll, check whether the dice already make a box that is worth taking.",
        lambda played, better: ~played.scores & better.scores,
    ),
    Kind(
        "scores when it should roll again",
        "Use the rolls that are left: hold any dice that help, and roll the rest for more.",
        lambda played, better: (played.scores | played.keeps_all) & ~better.scores,
    ),
    # From here on both moves score, or neither does.
    Kind(
        "zeroes the wrong box",
        "When a zero is due, give up the box that has the least to gain from the turns left.",
        lambda played, better: played.zero & better.zero,
    ),
    Kind(
        "spends its chance box too soon",
        "Save the box that takes any dice for a high roll that fits nowhere else.",
        lambda played, better: played.chance & ~better.chance,
    ),
    Kind(
        "passes up a good upper score",
        "Put a good set of one face in its upper box, even if another box pays more now.",
        lambda played, better: better.upper,
    ),
    Kind(
        "takes a zero when it could score",
        "Before giving up a box, look for one where these dice still earn something.",
        lambda played, better: played.zero,
    ),
    Kind(
        "passes up the best combination",
        "When the dice make a lower box, take it; of several, the one that most beats its average.",
        lambda played, better: better.combination,
    ),
    Kind(
        "saves its chance box too long",
        "When the dice suit no other box, use the one that takes any dice, and spoil none.",
        lambda played, better: better.chance & ~played.chance,
    ),
    Kind(
        "fills an upper box with too few dice",
        "Save the upper box for a better set, and put a poor roll where it gives up the least.",
        lambda played, better: played.thin_upper,
    ),
    Kind(
        "uses up a good box on a poor roll",
        "Weigh the points against what the box usually earns: a cheap box or a zero can be better.",
        lambda played, better: played.scores,
    ),
    # From here on both moves keep dice.
    Kind(
        "rerolls everything and wastes good dice",
        "When nothing fits yet, hold the dice that come nearest to an open box.",
        lambda played, better: played.kept == 0,
    ),
    Kind(
        "breaks up a pair to chase a straight",
        "Hold the dice that are alike, unless the straight is close and worth more.",
        lambda played, better: played.straight & (better.groups > 0),
    ),
    Kind(
        "keeps a pair instead of drawing to a straight",
        "While a straight is open, look for a run in the dice, and hold only one of each face.",
        lambda played, better: better.straight & (played.groups > 0) & ~played.holds_all_of(better),
    ),
    Kind(
        "misses the best draw to a straight",
        "Hold one each of the faces that leave the most ways to finish an open straight.",
        lambda played, better: better.straight,
    ),
    Kind(
        "chases a straight that is not worth it",
        "Draw to a straight only if its box is open and few dice are missing.",
        lambda played, better: (
            (played.straight | (played.dead_straight & ~played.holds_all_of(better)))
            & ~better.holds_all_of(played)
        ),
    ),
    Kind(
        "breaks up two pairs",
        "Hold both groups while a box that needs them, such as a full house, is open.",
        lambda played, better: (
            better.groups_wanted & (better.groups > 1) & (played.groups < better.groups)
        ),
    ),
    Kind(
        "breaks up dice alike",
        "Keep a pair or a set together: do not give it up for single dice or a smaller group.",
        lambda played, better: played.alike < better.alike,
    ),
    Kind(
        "rerolls dice that it should hold",
        "Hold every die that serves the box it is after, and high ones when that box pays the sum.",
        lambda played, better: better.holds_all_of(played),
    ),
    Kind(
        "holds dice that it should reroll",
        "Hold only the dice that serve the box it is after: each spare die is one chance fewer.",
        lambda played, better: (
            played.holds_all_of(better)
            | (played.face == better.face)
            # Where any face would do, the best move is merely the lowest of those that tie.
            | (played.face > better.face) & ~better.face_is_open & (played.size > better.size)
        ),
    ),
    Kind(
        "collects a face whose box is not open",
        "Choose the face by the upper boxes that are open, even if it means holding fewer dice.",
        lambda played, better: ~played.face_is_open & better.face_is_open,
    ),
    Kind(
        "collects low dice instead of high ones",
        "Weigh a face by its points as well as its count: fewer high dice can beat more low ones.",
        lambda played, better: played.face < better.face,
    ),
    Kind(
        "keeps high dice instead of useful ones",
        "Hold the face that the open boxes have most use for, even when another shows more.",
        lambda played, better: played.face > better.face,
    ),
)


def habits_of(played: Moves, better: Moves) -> NDArray[np.intp]:
    """Return each mistake's place in `HABITS`."""
    return np.select([kind.fits(played, better) for kind in HABITS], range(len(HABITS)))

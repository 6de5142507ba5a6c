"""The games that a search learns from, and what it charges for a move and for a word."""

from collections.abc import Iterable
from math import isfinite
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from yahtzee_solver.engine.average import batch
from yahtzee_solver.engine.engine import optimal_values
from yahtzee_solver.engine.games import Games, batch_arrays
from yahtzee_solver.engine.goal import turn_points
from yahtzee_solver.evaluation.play import play_part
from yahtzee_solver.evaluation.runs import Run
from yahtzee_solver.game.scorecard import Scorecard
from yahtzee_solver.players.contestant import Contestant
from yahtzee_solver.players.playbook.player import Playbook
from yahtzee_solver.players.playbook.seen import Numbers, Seen, Word
from yahtzee_solver.rules.rules import Rules

# Nobody trusts rules that make a blunder, so one is charged more than it loses.
_BLUNDER = 0.25  # of an average turn's points
_FINE = 0.15
_WEIGHT_OF_THE_LAST_TURN = 10  # in which any slip is plain to see
_PARTS_OF_A_POINT = 8  # charges are whole parts, so that their sums are exact in any order


class Log(NamedTuple):
    """A playbook's decisions, and the charge for each other move in them, by its column."""

    playbook: Playbook
    made: Games
    charges: NDArray[np.float32]
    price: float  # of one unit of a word's effort, over all these games

    @staticmethod
    def of(playbook: Playbook, seed: int, first: int, games: int, price: float) -> "Log":
        rules, made = playbook.rules, decisions(playbook, seed, first, games)
        values, _ = batch.label(optimal_values(Scorecard(rules)), batch_arrays(rules, made))
        charges = charged(rules, made, (values.max(axis=1, keepdims=True) - values).T).T
        parts = np.rint(_PARTS_OF_A_POINT * charges).astype(np.float32)
        return Log(playbook, made, parts, round(_PARTS_OF_A_POINT * price * games))


def conditions_to_try(words: Iterable[Word], seen: Seen) -> tuple[list[Word], Numbers]:
    """Return them with where each holds. The first is empty, and always does."""
    always = Word("", lambda seen: seen.roll >= 0, effort=0)
    tried = [always, *(word for word in words if isfinite(word.effort))]
    return tried, np.array([word.apply(seen) for word in tried])


def decisions(playbook: Playbook, seed: int, first: int, games: int) -> Games:
    run = Run(Scorecard(playbook.rules), seed, first, games)
    made = play_part([Contestant(playbook)], run, record=True)[0].decisions
    assert made is not None
    return made


def losses_of(rules: Rules, made: Games) -> NDArray[np.float64]:
    return batch.judge(optimal_values(Scorecard(rules)), made)


def charged(rules: Rules, made: Games, losses: NDArray[np.float64]) -> NDArray[np.float64]:
    """The last axis of the losses is the decisions."""
    turn, is_last = abs(turn_points(rules)), made["turn"] == len(rules.boxes) - 1
    return np.asarray(
        losses * np.where(is_last, _WEIGHT_OF_THE_LAST_TURN, 1)
        + _FINE * turn * (losses > _BLUNDER * turn)
    )

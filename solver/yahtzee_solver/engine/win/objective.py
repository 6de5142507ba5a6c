"""The objective of winning."""

import numpy as np
from numpy.typing import NDArray

from yahtzee_solver._native.winning import WinChances, play_turns
from yahtzee_solver.engine.average.values import Values
from yahtzee_solver.engine.backward import Effort
from yahtzee_solver.engine.games import Counts, Games
from yahtzee_solver.engine.objective import ChanceObjective, Objective
from yahtzee_solver.engine.target.cache import TargetCache
from yahtzee_solver.engine.turn import Endings, Worths
from yahtzee_solver.engine.win.cache import DuelCache
from yahtzee_solver.engine.win.contest import Contest
from yahtzee_solver.engine.win.estimate import estimate_for
from yahtzee_solver.errors import YahtzeeError, quoted
from yahtzee_solver.game.state import State


class Win(ChanceObjective):
    """An ending is worth my chance of winning after it. This serves its own contest's turn only."""

    def __init__(
        self, contest: Contest, chances: WinChances, exact: bool, average: Objective
    ) -> None:
        self.exact, self.tie_breaker = exact, average
        self.goal = "winning" if exact else "winning (an estimate)"
        self._chances, self._players = chances, contest.as_games()

    def worths(self, state: State, endings: Endings) -> Worths:
        return self._read(np.array(endings[2:]))

    def value(self, state: State) -> float:
        if state.open:
            return super().value(state)
        return float(self._read(np.array([(0, *state.cell)], np.int32).T)[0])

    def play_turns(
        self, averages: Values, seed: int, first: int, games: Games, others: Games, counts: Counts
    ) -> None:
        """Play a turn of many games that can follow this contest, each against one opponent."""
        play_turns(self._chances, averages.policy(), seed, first, games, others, counts)

    def _read(self, endings: NDArray[np.int32]) -> Worths:
        chances = np.empty(endings.shape[1])
        self._chances.read(self._players, endings, chances)
        return chances


class _Passing(ChanceObjective):
    """The exact chance of a player whose card is full, and who has no move to weigh."""

    def __init__(self, chance: float) -> None:
        self._chance = chance

    def worths(self, state: State, endings: Endings) -> Worths:
        return np.zeros(0)

    def value(self, state: State) -> float:
        return self._chance


def winning(
    contest: Contest,
    exact: bool | None,
    duels: DuelCache,
    targets: TargetCache,
    average: Objective,
    effort: Effort,
) -> Objective:
    """Return the exact objective if that is asked for, or is little work; else the estimate."""
    if getattr(exact, "ndim", 0) or exact not in (None, False, True):
        raise YahtzeeError(f"exact is {quoted(exact)}, expected True, False or None")
    as_duel = contest.as_duel() if exact is None or exact else None
    if as_duel:
        duel, tie = as_duel
        (theirs,), (lead,) = duel.others, duel.leads
        if not (duel.mine.open or theirs.open):
            return _Passing(float(lead > 0) if lead else tie)
        must_be_exact = exact or not theirs.open
        to_move = duel if duel.mine.open else Contest(theirs, (duel.mine,), (-lead,))
        if table := (duels.covering if must_be_exact else duels.if_quick)(to_move, tie, effort):
            objective = Win(to_move, table.reader, True, average)
            return objective if to_move is duel else _Passing(1 - objective.value(theirs))
    elif exact:
        raise YahtzeeError(
            f"the chance of winning among {1 + len(contest.others)} players is exact only once all "
            "the opponents have finished; until then it is an estimate"
        )
    return Win(contest, estimate_for(contest, targets, effort), False, average)

"""The goal of winning."""

from collections.abc import Sequence

import numpy as np

from yahtzee_solver._native.winning import WinChances, play_turns
from yahtzee_solver.engine.engine import current_engine, optimal_values
from yahtzee_solver.engine.games import Counts, Games
from yahtzee_solver.engine.goal import ChanceGoal
from yahtzee_solver.engine.turn import Endings, Worths
from yahtzee_solver.engine.win.contest import Contest, read_contest
from yahtzee_solver.engine.win.estimate import thorough_estimate
from yahtzee_solver.engine.win.sampling import QuickEstimate
from yahtzee_solver.engine.win.table import DuelTable
from yahtzee_solver.errors import TooLargeError, YahtzeeError, counted, quoted
from yahtzee_solver.game.scorecard import Scorecard
from yahtzee_solver.game.state import State
from yahtzee_solver.lazy import cached_property

# At even chances. It shrinks towards a certain result, as a sample's error does.
_ERROR_OF_A_GAP = 0.002


class Win(ChanceGoal):
    """An ending is worth my chance of winning after it. Nothing is solved until it is needed.

    The chance is exact if that is asked for, or by default if it is little work.
    """

    words = "winning"

    def __init__(self, contest: Contest, exact: bool | None, quick: bool = False) -> None:
        if getattr(exact, "ndim", 0) or exact not in (None, False, True):
            raise YahtzeeError(f"exact is {quoted(exact)}, expected True, False or None")
        if getattr(quick, "ndim", 0) or quick not in (False, True):
            raise YahtzeeError(f"quick is {quoted(quick)}, expected True or False")
        self._contest, self._asked, self._quick = contest, exact, quick
        self._duel = contest.as_duel() if exact is None or exact else None
        if exact and not self._duel:
            raise YahtzeeError(
                f"the chance of winning among {1 + len(contest.others)} players is exact only once "
                "all the opponents have finished; until then it is an estimate"
            )

    @cached_property
    def exact(self) -> bool:  # type: ignore[override]
        return self._duel is not None and (self._contest.is_over or self._table is not None)

    def points_needed(self) -> tuple[int, str] | None:
        _, others, leads = self._contest
        to_come = (round(optimal_values(other).at(other)) if other.open else 0 for other in others)
        need = 1 + max(points - lead for points, lead in zip(to_come, leads, strict=True))
        points = counted(need, "more point")
        if not any(other.open for other in others):
            to_tie = f" ({need - 1} to tie)" * (need > 1)
            return (need, f"You need {points}{to_tie}") if need > 0 else None
        ahead = "You already have more than the others can expect to end with"
        return need, f"You need about {points}" if need > 0 else ahead

    def margin(self, value: float) -> float:
        return 0.0 if self.exact else _ERROR_OF_A_GAP * 2 * max(value * (1 - value), 0) ** 0.5

    def for_turn(self, card: Scorecard, opponents: Sequence[Scorecard]) -> "Win":
        return Win(read_contest(card, opponents, None), self._asked, self._quick)

    def worths(self, state: State, endings: Endings) -> Worths:
        if isinstance(self.chances, QuickEstimate):
            return self.chances.worths(state, endings)
        chances = np.empty(len(endings.box))
        self.chances.read(self._players, endings.earned_and_cells(), chances)
        return chances

    def value(self, state: State) -> float:
        if state.open or not (self._duel and self.exact):
            return super().value(state)
        duel, tie = self._duel
        if duel.is_over:
            return float(duel.leads[0] > 0) if duel.leads[0] else tie
        return 1 - Win(duel.passed(), exact=True).value(duel.others[0])

    def play_turns(
        self, seed: int, first: int, games: Games, others: Games, counts: Counts
    ) -> None:
        """Play a turn of many games that can follow this contest, each against one opponent."""
        averages = optimal_values(self._contest.mine).policy(self._contest.mine)
        play_turns(self.for_many_games, averages, seed, first, games, others, counts)

    @cached_property
    def chances(self) -> WinChances | QuickEstimate:
        if self._table:
            return self._table.reader
        return thorough_estimate(self._contest, self._quick) or QuickEstimate(self._contest)

    @cached_property
    def for_many_games(self) -> WinChances:
        """Chances that hold for every later position, which the quick estimate's do not."""
        if found := self._table.reader if self._table else thorough_estimate(self._contest, False):
            return found
        megabytes = current_engine().budget.nbytes // 10**6
        raise TooLargeError(
            f"playing whole games of {self._contest.mine.rules.name} to win needs their chances of "
            f"every target, which are over the budget of {megabytes:,} MB; raise "
            "YAHTZEE_TARGET_MB, or write a player that calls best_action with quick=True"
        )

    @cached_property
    def _table(self) -> DuelTable | None:
        if self._duel is None:
            return None
        (duel, tie), duels = self._duel, current_engine().duels
        find = duels.covering if self._asked or not duel.others[0].open else duels.if_little_work
        try:
            return find(duel if duel.mine.open else duel.passed(), tie)
        except TooLargeError:
            if self._asked:
                raise
            return None

    @cached_property
    def _players(self) -> Games:
        return (self._duel[0] if self._duel and self._table else self._contest).as_games()

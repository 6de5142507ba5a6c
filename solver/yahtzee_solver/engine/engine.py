"""The owner of all that outlives a call: the open tables."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TYPE_CHECKING

import numpy as np

from yahtzee_solver.engine.average.cache import ValueCache
from yahtzee_solver.engine.average.objective import Average, ThisTurn
from yahtzee_solver.engine.backward import Effort
from yahtzee_solver.engine.files.value_file import AVERAGES, WITH_MORE_BONUS
from yahtzee_solver.engine.objective import Objective
from yahtzee_solver.engine.shelf import Shelf
from yahtzee_solver.engine.target.cache import TargetCache
from yahtzee_solver.engine.target.objective import Target
from yahtzee_solver.engine.turn import Endings, Worths
from yahtzee_solver.engine.win.contest import Against, Lead, read_contest
from yahtzee_solver.errors import YahtzeeError, counted, whole_number
from yahtzee_solver.game.scorecard import checked_card
from yahtzee_solver.game.state import State, checked_state
from yahtzee_solver.lazy import cached_property
from yahtzee_solver.limits import MAX_NEED
from yahtzee_solver.rules.rules import Rules

if TYPE_CHECKING:
    from yahtzee_solver.engine.win.cache import DuelCache


class Engine:
    """The package's functions use the current engine. A server or a command may have its own.

    `may_store` says for which rules a newly solved table is written to the folder of tables.
    """

    def __init__(self, may_store: Callable[[Rules], bool] = lambda rules: True) -> None:
        self.values = ValueCache(AVERAGES, may_store)
        self.shelf = Shelf()
        self.targets = TargetCache(self.shelf)
        self.average, self.this_turn = Average(self.values.covering), ThisTurn()
        self._with_more_bonus = ValueCache(WITH_MORE_BONUS, may_store)

    @cached_property
    def duels(self) -> "DuelCache":
        from yahtzee_solver.engine.win.cache import DuelCache  # most commands start without it

        return DuelCache(self.shelf)

    @contextmanager
    def in_use(self) -> Iterator["Engine"]:
        """Make this the current engine, for this thread or task."""
        token = _current.set(self)
        try:
            yield self
        finally:
            _current.reset(token)

    def objective(
        self,
        state: State,
        *,
        single_turn: bool = False,
        need: int | None = None,
        target: int | None = None,
        against: Against | None = None,
        lead: Lead | None = None,
        exact: bool | None = None,
    ) -> Objective:
        """Return the objective that the keywords of the public functions stand for."""
        checked_state(state)
        if against is not None:
            if single_turn or need is not None or target is not None:
                raise YahtzeeError("against does not combine with single_turn, a need or a target")
            return self.winning(state, against, lead, exact, Effort())
        if lead is not None or exact is not None:
            raise YahtzeeError("lead and exact go with against, the opponents' cards")
        if need is None and target is None:
            return self.this_turn if single_turn else self.average
        if single_turn:
            raise YahtzeeError("single_turn does not combine with a need or a target")
        return self.target(state, need, target, Effort())

    def target(self, state: State, need: int | None, target: int | None, effort: Effort) -> Target:
        if (need is None) == (target is None):
            raise YahtzeeError("expected either need, the points to come, or target, a final total")
        if target is None:
            need = whole_number(need, "need", -MAX_NEED, MAX_NEED)
            goal = counted(need, "more point")
        else:
            total = checked_card(state, "a target").total
            need = whole_number(target, "the target", -MAX_NEED, MAX_NEED) - total
            goal = f"reaching {need + total:,}"
        return Target(need, goal, self.targets, self.average, effort)

    def winning(
        self, state: State, against: Against, lead: Lead | None, exact: bool | None, effort: Effort
    ) -> Objective:
        from yahtzee_solver.engine.win.objective import winning

        contest = read_contest(state, against, lead)
        return winning(contest, exact, self.duels, self.targets, self.average, effort)

    def upper_bonus_chances(self, state: State, endings: Endings) -> Worths:
        """Return the chance of the upper bonus after each ending, playing for the average."""
        rules = state.rules
        if not rules.upper_bonus or state.upper == rules.upper_threshold:
            return np.full(len(endings.box), float(rules.upper_bonus > 0))
        usual = self.values.covering(state).after(state, endings)
        gain = self._with_more_bonus.covering(state).after(state, endings) - usual
        chances = np.clip(gain / WITH_MORE_BONUS.extra_bonus, 0, 1)
        chances[endings.upper == rules.upper_threshold] = 1
        return chances.astype(np.float32).astype(np.float64)  # they are good to about 1e-6


_current = ContextVar("engine", default=Engine())  # noqa: B039
current_engine = _current.get

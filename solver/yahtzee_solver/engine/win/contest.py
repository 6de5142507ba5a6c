"""Several cards in one game, and how far apart they stand."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from yahtzee_solver.engine.games import GAME, Games
from yahtzee_solver.errors import NoTotalError, PositionError, counted, quoted, whole_number
from yahtzee_solver.game.scorecard import Scorecard
from yahtzee_solver.game.state import State, checked_state
from yahtzee_solver.limits import MAX_NEED, MAX_PLAYERS
from yahtzee_solver.notation.figures import percent
from yahtzee_solver.rules.scoring import Cell

Against: TypeAlias = State | Sequence[State]
Lead: TypeAlias = int | Sequence[int]

_DECISIVE_LEAD = 100_000  # more than any card can still score


@dataclass(frozen=True, slots=True)
class WinChance:
    """A chance of winning, and whether it is exact or an estimate. `float()` gives the chance."""

    chance: float
    exact: bool

    def __float__(self) -> float:
        return self.chance

    def __str__(self) -> str:
        return percent(self.chance) if self.exact else f"about {percent(self.chance)} (an estimate)"


class Contest(NamedTuple):
    """The cards of a game in which `mine` is to move, and my total less each opponent's."""

    mine: State
    others: tuple[State, ...]
    leads: tuple[int, ...]

    @property
    def is_over(self) -> bool:
        return not any(state.open for state in (self.mine, *self.others))

    def passed(self) -> "Contest":
        """Return a duel as the other player sees it."""
        return Contest(self.others[0], (self.mine,), (-self.leads[0],))

    def as_games(self) -> Games:
        games = np.zeros(1 + len(self.others), GAME)
        games[[*Cell._fields, "score"]] = [
            (*state.cell, _DECISIVE_LEAD - lead)
            for state, lead in zip((self.mine, *self.others), (0, *self.leads), strict=True)
        ]
        return games

    def as_duel(self) -> tuple["Contest", float] | None:
        """Return this as a game of two, and what a tie in that is worth, if it comes to one."""
        if len(self.others) > 1 and any(other.open for other in self.others):
            return None
        closest = min(self.leads)
        duel = Contest(self.mine, (self.others[self.leads.index(closest)],), (closest,))
        return duel, 1 / (1 + self.leads.count(closest))


def read_contest(mine: State, against: Against, lead: Lead | None) -> Contest:
    others = [against] if isinstance(against, State) else against
    if not isinstance(others, Sequence) or isinstance(others, str | bytes):
        raise PositionError(f"against is {quoted(against)}, expected a Scorecard or a list of them")
    if not 0 < len(others) < MAX_PLAYERS:
        found = counted(len(others), "opponent")
        raise PositionError(f"found {found}, expected 1 to {MAX_PLAYERS - 1}")
    for other in map(checked_state, others):
        if other.rules != mine.rules:
            raise PositionError(
                f"the cards are under different rules: {mine.rules}, and {other.rules}"
            )
    given = [None] * len(others) if lead is None else _leads(lead, len(others))
    leads = (_lead_over(mine, *pair) for pair in zip(others, given, strict=True))
    capped = tuple(max(-_DECISIVE_LEAD, min(lead, _DECISIVE_LEAD)) for lead in leads)
    return Contest(mine, tuple(others), capped)


def _leads(lead: Any, opponents: int) -> list[int]:
    is_several = isinstance(lead, list | tuple) or (isinstance(lead, np.ndarray) and lead.ndim > 0)
    leads = lead if is_several else [lead]
    if len(leads) != opponents:
        raise PositionError(
            f"lead is {quoted(lead)}, expected one number for each opponent, so {opponents}"
        )
    return [whole_number(n, "the lead", -MAX_NEED, MAX_NEED, PositionError) for n in leads]


def _lead_over(mine: State, other: State, given: int | None) -> int:
    if not (isinstance(mine, Scorecard) and isinstance(other, Scorecard)):
        if given is None:
            raise NoTotalError(
                "a State has no total: give lead, your total less the opponent's, or use Scorecards"
            )
        return given
    if given not in (None, lead := mine.total - other.total):
        raise PositionError(f"the lead is {given}, but the cards' totals make it {lead}")
    return lead

"""Which averages take too much to be solved unasked. Score is kept without them."""

from yahtzee_solver.engine.average.source import PendingSolve
from yahtzee_solver.engine.engine import current_engine, optimal_values
from yahtzee_solver.errors import TooLargeError
from yahtzee_solver.game.scorecard import Scorecard
from yahtzee_solver.game.state import State
from yahtzee_solver.web.scorepad import Scorepad


def over_budget(state: State) -> PendingSolve | None:
    pending = current_engine().values.pending(state)
    return pending if pending and pending.cells > current_engine().budget.cells else None


def unsolved_view(pad: Scorepad) -> dict[str, object] | None:
    solves = filter(None, map(over_budget, _cards_to_value(pad)))
    if (largest := max(solves, key=lambda solve: solve.cells, default=None)) is None:
        return None
    try:
        size, can_solve = largest.nbytes, current_engine().budget.may_exceed
    except TooLargeError as error:
        size, can_solve = error.size, False
    filled = (
        None if pad.played.is_over else largest.filled_when_within(current_engine().budget.cells)
    )
    return {"bytes": size, "can_solve": can_solve, "from_turn": filled and filled + 1}


def solve_averages(pad: Scorepad) -> None:
    for card in sorted(_cards_to_value(pad), key=lambda card: len(card.filled)):
        refuse_over_budget(card)
        optimal_values(card)


def refuse_over_budget(state: State) -> None:
    if not current_engine().budget.may_exceed and (pending := over_budget(state)):
        size = pending.nbytes
        raise TooLargeError(f"the averages take {size / 1e6:,.0f} MB, too much here", size)


def _cards_to_value(pad: Scorepad) -> list[Scorecard]:
    """Advice starts from the cards as they stand, and the review from the first ones."""
    if pad.played.is_over:
        pad = next(pad.history())
    return [game.card for game in pad.games]

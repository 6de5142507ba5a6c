"""What takes too much to be solved unasked, and when it will fit. Score is kept without it."""

from random import Random

from yahtzee_solver.engine.average.source import PendingSolve
from yahtzee_solver.engine.engine import current_engine
from yahtzee_solver.engine.goal import AVERAGE
from yahtzee_solver.engine.lookups import read_goal
from yahtzee_solver.errors import TooLargeError
from yahtzee_solver.game.game import Game, rolled_by
from yahtzee_solver.game.scorecard import Scorecard
from yahtzee_solver.game.state import State
from yahtzee_solver.web.scorepad import Scorepad


def over_budget(state: State) -> PendingSolve | None:
    pending = None if state.rules.columns else current_engine().values.pending(state)
    return pending if pending and pending.cells > current_engine().budget.cells else None


def unsolved_view(pad: Scorepad) -> dict[str, object] | None:
    solves = filter(None, map(over_budget, _cards_to_value(pad)))
    if (largest := max(solves, key=lambda solve: solve.cells, default=None)) is None:
        return None
    budget = current_engine().budget
    try:
        size, can_solve = largest.nbytes, budget.may_exceed
    except TooLargeError as error:
        size, can_solve = error.size, False
    filled = None if pad.played.is_over else largest.filled_when_within(budget.cells)
    return {"bytes": size, "can_solve": can_solve, "from_turn": filled and filled + 1}


def solve_averages(pad: Scorepad) -> None:
    for card in sorted(_cards_to_value(pad), key=lambda card: len(card.filled)):
        refuse_over_budget(card)
        read_goal(card).value(card)


def turn_when_within(card: Scorecard, target: int) -> int:
    """Return the turn from which a target's chances fit, if the game goes on in one usual way."""
    game, cards, dice = Game(card), [card], Random(0)
    while cards[-1].turns_left > 1:
        game = rolled_by(dice, game)
        game = game.play(AVERAGE.best_action(game.card, game.dice or (), game.rolls_left))
        cards += [game.card] * (game.kept is None)
    for later in reversed(cards):  # the later ones take little time to measure
        try:
            current_engine().targets.plan(later, max(target - later.total, 0))
        except TooLargeError:
            return len(later.filled) + 2
    return len(card.filled) + 1


def refuse_over_budget(state: State) -> None:
    if not current_engine().budget.may_exceed and (pending := over_budget(state)):
        size = pending.nbytes
        raise TooLargeError(f"the averages take {size / 1e6:,.0f} MB, too much here", size)


def _cards_to_value(pad: Scorepad) -> list[Scorecard]:
    """Advice starts from the cards as they stand, and the review from the first ones."""
    if pad.played.is_over:
        pad = next(pad.history())
    return pad.cards

"""The look-ups as plain functions, which find the table for a state's rules themselves.

In each, `state` is a `State` or a `Scorecard`, and `rolls_left` defaults to the position after
the turn's first roll. A value is the expected points still to come, this turn included;
`single_turn` counts this turn alone. Bad input raises a `YahtzeeError` that names the cause.
"""

from yahtzee_solver.engine.ranking import RankedAction
from yahtzee_solver.engine.store import table_for
from yahtzee_solver.engine.table import Table, single_turn_table
from yahtzee_solver.game.actions import Action
from yahtzee_solver.game.dice import DiceLike
from yahtzee_solver.game.scorecard import Scorecard, checked_card
from yahtzee_solver.game.state import State, checked_state


def best_action(
    state: State, dice: DiceLike, rolls_left: int | None = None, *, single_turn: bool = False
) -> Action:
    """Return the `Keep` or `Score` with the highest expected score.

    Of tied moves, scoring comes first, in card order; then keeping more dice; then lower faces.
    """
    return _table(state, single_turn).best_action(state, dice, rolls_left)


def rank_actions(
    state: State, dice: DiceLike, rolls_left: int | None = None, *, single_turn: bool = False
) -> list[RankedAction]:
    """Return every legal move but keeping all five, best first, with its value and loss."""
    return _table(state, single_turn).rank_actions(state, dice, rolls_left)


def action_value(
    state: State,
    dice: DiceLike,
    action: Action,
    rolls_left: int | None = None,
    *,
    single_turn: bool = False,
) -> float:
    """Return the expected points to come after this move, or raise `IllegalMoveError`."""
    return _table(state, single_turn).action_value(state, dice, action, rolls_left)


def expected_remaining(state: State, *, single_turn: bool = False) -> float:
    """Return the expected points to come, before the turn's first roll. A full card is worth 0."""
    return _table(state, single_turn).expected_remaining(state, single_turn=single_turn)


def expected_final(card: Scorecard) -> float:
    """Return the card's total plus the expected points to come."""
    return checked_card(card, "expected_final").total + expected_remaining(card)


def _table(state: State, single_turn: bool) -> Table:
    rules = checked_state(state).rules
    return single_turn_table(rules) if single_turn else table_for(rules)

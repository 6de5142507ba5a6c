"""The look-ups as plain functions, which find the table for a state's rules themselves.

In each, `state` is a `State` or a `Scorecard`, and `rolls_left` defaults to the position after
the turn's first roll. A value is the expected points still to come, this turn included;
`single_turn` counts this turn alone. Bad input raises a `YahtzeeError` that names the cause.
"""

from yahtzee_solver.engine.ranking import RankedAction
from yahtzee_solver.engine.store import table_for
from yahtzee_solver.engine.table import Table, single_turn_table
from yahtzee_solver.engine.target import checked_need, rank_by_chance
from yahtzee_solver.errors import YahtzeeError
from yahtzee_solver.game.actions import Action
from yahtzee_solver.game.dice import DiceLike
from yahtzee_solver.game.scorecard import Scorecard, checked_card
from yahtzee_solver.game.state import State, checked_state


def best_action(
    state: State,
    dice: DiceLike,
    rolls_left: int | None = None,
    *,
    single_turn: bool = False,
    need: int | None = None,
    target: int | None = None,
) -> Action:
    """Return the `Keep` or `Score` with the highest expected score, or chance of the target.

    Of tied moves, scoring comes first, in card order; then keeping more dice; then lower faces.
    """
    if need is None and target is None:
        return _table(state, single_turn).best_action(state, dice, rolls_left)
    ranking = rank_actions(
        state, dice, rolls_left, single_turn=single_turn, need=need, target=target
    )
    return ranking[0].action


def rank_actions(
    state: State,
    dice: DiceLike,
    rolls_left: int | None = None,
    *,
    single_turn: bool = False,
    need: int | None = None,
    target: int | None = None,
) -> list[RankedAction]:
    """Return every legal move but keeping all five, best first, with its value and loss.

    With `need` (points to come) or `target` (a scorecard's final total), a value is the best
    chance of reaching it, and moves of equal chance are ranked by expected score.
    """
    if need is None and target is None:
        return _table(state, single_turn).rank_actions(state, dice, rolls_left)
    if single_turn:
        raise YahtzeeError("single_turn does not combine with a need or a target")
    return rank_by_chance(state, dice, rolls_left, checked_need(state, need, target))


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

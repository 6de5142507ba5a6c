"""The look-ups as plain functions, which find the table for a state's rules themselves.

In each, `state` is a `State` or a `Scorecard`, and `rolls_left` defaults to the position after
the turn's first roll. A value is the expected points still to come, this turn included, unless the
keywords of `read_goal` choose another goal. On a card with columns, it is an estimate until the
endgame. Bad input raises a `YahtzeeError` that names the cause.
"""

from typing import TypedDict, Unpack

import numpy as np
from numpy.typing import ArrayLike, NDArray

from yahtzee_solver.engine.average import batch
from yahtzee_solver.engine.average.table import Table
from yahtzee_solver.engine.average.values import nothing_later, solve_values
from yahtzee_solver.engine.engine import current_engine
from yahtzee_solver.engine.goal import AVERAGE, THIS_TURN, Goal
from yahtzee_solver.engine.monitor import SolveOptions
from yahtzee_solver.engine.ranking import Ranking, rank, value_of
from yahtzee_solver.engine.target.goal import Target
from yahtzee_solver.engine.win.contest import Against, Lead, WinChance, read_contest
from yahtzee_solver.engine.work import is_kept_whole
from yahtzee_solver.errors import YahtzeeError
from yahtzee_solver.game.actions import Action
from yahtzee_solver.game.scorecard import Scorecard, checked_card
from yahtzee_solver.game.state import State, checked_state
from yahtzee_solver.lazy import NO_FORK
from yahtzee_solver.notation.dice import DiceLike
from yahtzee_solver.rules.rules import Rules, RulesLike


class ChanceKeywords(TypedDict, total=False):
    need: int | None
    target: int | None
    against: Against | None
    lead: Lead | None
    exact: bool | None
    quick: bool


class GoalKeywords(ChanceKeywords, total=False):
    single_turn: bool


def best_action(
    state: State, dice: DiceLike, rolls_left: int | None = None, **goal: Unpack[GoalKeywords]
) -> Action:
    """Return the move with the highest expected score, or chance of the goal.

    The goal is `single_turn=True`, `need=` or `target=` as in `best_chance`, or `against=` with the
    other keywords of `win_chance`. Of tied moves, scoring comes first, in card order; then keeping
    more dice; then lower faces; then announcing.
    """
    if not goal and isinstance(state, State) and not state.rules.columns:
        return current_engine().values.covering(state).best_action(state, dice, rolls_left)
    return read_goal(state, **goal).best_action(state, dice, rolls_left)


def rank_actions(
    state: State, dice: DiceLike, rolls_left: int | None = None, **goal: Unpack[GoalKeywords]
) -> Ranking:
    """Return every legal move but keeping all the dice, best first, with its value and loss.

    The goal is as in `best_action`. Moves of equal chance are ranked by their expected score.
    """
    return rank(read_goal(state, **goal), state, dice, rolls_left)


def action_value(
    state: State,
    dice: DiceLike,
    action: Action,
    rolls_left: int | None = None,
    **goal: Unpack[GoalKeywords],
) -> float:
    """Return the value of this move, as `rank_actions` gives it, or raise `IllegalMoveError`."""
    return value_of(read_goal(state, **goal), state, dice, action, rolls_left)


def expected_remaining(state: State, *, single_turn: bool = False) -> float:
    """Return the expected points to come, before the turn's first roll. A full card is worth 0."""
    return read_goal(state, single_turn).value(state)


def expected_final(card: Scorecard) -> float:
    """Return the card's total plus the expected points to come."""
    return checked_card(card, "expected_final").total + expected_remaining(card)


def best_chance(
    state: State,
    need: int | None = None,
    *,
    target: int | None = None,
    threads: int | None = None,
    progress: bool | None = None,
) -> float:
    """Return the highest chance of `need` more points or better, before the turn's first roll.

    `target` is the same as a final total, for a `Scorecard`. The result is 1 or 0 only if the
    target is certain or impossible. The work is kept for the rest of the game, and by default a
    long solve shows a bar. Raises `YahtzeeError`, with its size, for one over the memory budget.
    """
    with SolveOptions(threads, progress).in_use():
        return Target.read(checked_state(state), need, target).value(state)


def win_chance(
    state: State,
    against: Against,
    *,
    lead: Lead | None = None,
    exact: bool | None = None,
    quick: bool = False,
    threads: int | None = None,
    progress: bool | None = None,
) -> WinChance:
    """Return the chance of winning before my turn's first roll, if everyone plays to win.

    `against` is a card, or up to seven in the order that they play. `lead`, my total less each of
    theirs, is needed where a card is a `State`. A first place that k share counts as 1/k of a win.

    By default the chance is exact where that is little work, and else an estimate. `exact=True`
    insists, or raises `YahtzeeError` with the size, and `exact=False` always estimates.
    With `quick`, an estimate starts no solve of more than about a second.
    """
    with SolveOptions(threads, progress).in_use():
        goal = _winning(checked_state(state), against, lead, exact, quick)
        return WinChance(goal.value(state), goal.exact)


def action_masks(
    filled: ArrayLike,
    upper: ArrayLike,
    yahtzee_50: ArrayLike,
    dice: ArrayLike,
    rolls_left: ArrayLike,
    rules: RulesLike,
    spare: ArrayLike | None = None,
) -> NDArray[np.bool_]:
    """Return which columns are legal in each of n positions, as (n, columns)."""
    values = Rules.load(rules).derived(nothing_later)
    arrays = filled, upper, yahtzee_50, dice, rolls_left, spare
    return np.isfinite(batch.action_values(values, arrays, threads=None))


def solve(
    rules: RulesLike = "basic", *, threads: int | None = None, progress: bool | None = None
) -> Table:
    """Compute the expected points to come in every state. Always solves, and touches no file.

    `threads` defaults to every usable processor; the result is the same for any number. By
    default a long solve shows a bar, if standard error is a terminal.
    """
    rules = Rules.load(rules)
    with SolveOptions(threads, progress).in_use():
        return Table(rules, solve_values(rules, whole=is_kept_whole(rules)))


def get_table(rules: RulesLike = "basic") -> Table:
    """Return the stored table for these rules. A missing one is solved and stored.

    A damaged one is rebuilt, with a `TableWarning`; so is a folder that cannot be written.
    """
    rules = Rules.load(rules)
    return Table(rules, current_engine().values.stored(rules))


def read_goal(
    state: State,
    single_turn: bool = False,
    need: int | None = None,
    target: int | None = None,
    against: Against | None = None,
    lead: Lead | None = None,
    exact: bool | None = None,
    quick: bool = False,
) -> Goal:
    """Return the goal that the keywords of the public functions stand for. It solves nothing."""
    rules = checked_state(state).rules
    if against is not None:
        if single_turn or need is not None or target is not None:
            raise YahtzeeError("against does not combine with single_turn, a need or a target")
        return _winning(state, against, lead, exact, quick)
    if lead is not None or exact is not None or quick:
        raise YahtzeeError("lead, exact and quick go with against, the opponents' cards")
    if need is None and target is None:
        if rules.columns:
            with NO_FORK:
                from yahtzee_solver.engine.columns.goal import ColumnAverage

            return ColumnAverage.of(state, single_turn)
        return THIS_TURN if single_turn else AVERAGE
    if single_turn:
        raise YahtzeeError("single_turn does not combine with a need or a target")
    return Target.read(state, need, target)


def _winning(
    state: State, against: Against, lead: Lead | None, exact: bool | None, quick: bool
) -> Goal:
    state.rules.refuse_columns("chance of winning")
    with NO_FORK:  # most commands start without it
        from yahtzee_solver.engine.win.goal import Win

    return Win(read_contest(state, against, lead), exact, quick)

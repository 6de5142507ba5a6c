"""A piece of advice: the ranked moves of one position and their wording, as plain data.

The command and the page show this, and work out nothing of their own.
"""

from typing import NamedTuple

from yahtzee_solver.coach.jokers import joker_notes
from yahtzee_solver.coach.spare_rolls import spare_notes
from yahtzee_solver.engine.goal import Goal
from yahtzee_solver.engine.ranking import rank
from yahtzee_solver.game.action_columns import kept_places
from yahtzee_solver.game.actions import Action
from yahtzee_solver.game.moves import describe_move
from yahtzee_solver.game.state import State
from yahtzee_solver.notation.dice import Dice
from yahtzee_solver.notation.figures import CHANCE, small_points


class AdvisedMove(NamedTuple):
    action: Action
    text: str
    marks: list[bool]  # which of the dice, as they lie, it keeps
    value: float  # under the goal
    loss: float
    points: float  # expected, whatever the goal


class Opponent(NamedTuple):
    name: str
    state: State
    lead: int  # of the player to move, over this one


class Seat(NamedTuple):
    """Who is to move, if they have a name, and the others in the order that they play."""

    player: str | None
    opponents: list[Opponent]


class Advice(NamedTuple):
    state: State
    dice: Dice
    rolls_left: int
    goal: Goal
    moves: list[AdvisedMove]  # best first
    best_average: AdvisedMove
    goal_note: str | None  # what playing for a chance comes to here, or that values are estimates
    joker_notes: list[str]
    spare_notes: list[str]
    seat: Seat | None  # if the goal is to win


def advise(
    goal: Goal, state: State, dice: Dice, rolls_left: int, seat: Seat | None = None
) -> Advice:
    ranking = rank(goal, state, dice, rolls_left)
    average = goal.tie_breaker
    by_points = rank(average, state, dice, rolls_left) if average else ranking
    points = {row.action: row.value for row in by_points}
    moves = []
    for row in ranking:
        shown = describe_move(row.action, state, dice, rolls_left), kept_places(row.action, dice)
        moves.append(AdvisedMove(row.action, *shown, row.value, row.loss, points[row.action]))
    usual = next(move for move in moves if move.action == by_points[0].action)
    note = _goal_note(moves[0], usual, goal.exact) if goal.is_chance else goal.caveat
    jokers = joker_notes(state, dice, rolls_left)
    spares = spare_notes(goal, state, dice, rolls_left)
    return Advice(state, dice, rolls_left, goal, moves, usual, note, jokers, spares, seat)


def _goal_note(best: AdvisedMove, usual: AdvisedMove, exact: bool) -> str:
    if best.value == 0:
        return "The goal is out of reach, so the moves are ranked by their average."
    if usual.value == 1:
        return "The goal is certain, so the moves that keep it so are ranked by their average."
    move = f"{'The' if exact else 'By the estimate, the'} move with the best average, {usual.text},"
    if usual.loss == 0:
        return f"{move} gives nothing away."
    gain = small_points(max(0, usual.points - best.points))
    written = CHANCE.for_column([usual.loss, usual.value])
    return (
        f"{move} gives away {written(usual.loss)}: its "
        f"chance is {written(usual.value)}, for {gain} more points on average."
    )

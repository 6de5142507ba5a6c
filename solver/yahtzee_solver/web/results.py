"""How a game went: the chances turn by turn, and each move judged by the goal that it was for."""

from collections.abc import Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from yahtzee_solver.coach.rolls import ReviewedRoll, judge_roll, standing, worst_of
from yahtzee_solver.engine.engine import current_engine
from yahtzee_solver.errors import TooLargeError
from yahtzee_solver.presentation.reviews import roll_json
from yahtzee_solver.web import replies
from yahtzee_solver.web.bodies import Goal
from yahtzee_solver.web.coaching import chances_view, objective_for, showing
from yahtzee_solver.web.scorepad import Scorepad


class _Judged(NamedTuple):
    goal: Goal
    exact: bool
    roll: ReviewedRoll


def result_view(pad: Scorepad, goals: Sequence[Goal | None], usual: Goal) -> replies.Result:
    """`goals` has one for each move, in the order made. `usual` stands for any that it lacks."""
    history = list(pad.history())
    judged: list[list[_Judged]] = [[] for _ in pad.games]
    for position, after in pairwise(history):
        if position.played.dice and after.earlier == position.earlier:
            goal = goals[position.moves] if position.moves < len(goals) else None
            judged[position.seat].append(_judged(position, after, usual if goal is None else goal))
    players = [
        {"name": name, "total": game.card.total, "stretches": _stretches(pad, seat, judged[seat])}
        for seat, (name, game) in enumerate(zip(pad.names, pad.games, strict=True))
    ]
    between_turns = [p for p in history if p.played.dice is None and p.played.kept is None]
    chances = [_chances(position) for position in between_turns] if players[1:] else []
    return replies.Result.model_validate(
        {"players": players, "chances": list(filter(None, chances))}
    )


def _judged(position: Scorepad, after: Scorepad, goal: Goal) -> _Judged:
    before_roll = position.game.undo()
    try:
        objective = objective_for(position, goal)
        expected = standing(objective, before_roll)
    except TooLargeError:  # there was no advice for it either
        objective = current_engine().average
        expected = standing(objective, before_roll)
    move = after.games[position.seat].decisions[-1].action
    roll = judge_roll(objective, expected, *showing(position), move)
    return _Judged(goal if objective.gives_chances else "average", objective.exact, roll)


def _stretches(pad: Scorepad, seat: int, moves: list[_Judged]) -> list[dict[str, object]]:
    """A stretch is a player's moves in a row for one goal, so its figures share a unit."""
    stretches = []
    for goal, group in groupby(moves, key=lambda move: move.goal):
        _, exact, rolls = zip(*group, strict=True)
        luck, loss = sum(roll.luck for roll in rolls), sum(roll.loss for roll in rolls)
        start, end = rolls[0].expected_after_roll - rolls[0].luck, rolls[-1].expected_after_move
        if pad.played.is_over and rolls[-1] is moves[-1].roll:
            end = _outcome(pad, seat, goal)
        figures = {"start": start, "luck": luck, "loss": loss, "other": end - start - luck + loss}
        stretches.append(
            {"goal": goal, "exact": all(exact), **figures, "end": end}
            | {"points_lost": sum(roll.points_lost for roll in rolls)}
            | {"rolls": list(map(roll_json, rolls)), "worst": list(map(roll_json, worst_of(rolls)))}
        )
    return stretches


def _outcome(pad: Scorepad, seat: int, goal: Goal) -> float:
    totals = [game.card.total for game in pad.games]
    if goal == "win":
        return (totals[seat] == max(totals)) / totals.count(max(totals))
    return totals[seat] if goal == "average" else float(totals[seat] >= goal)


def _chances(position: Scorepad) -> dict[str, object] | None:
    found = chances_view(position, target=None)
    turns = sum(len(game.card.filled) for game in position.games) / len(position.games)
    return (
        {"turns": turns, "winning": found.winning, "exact": found.exact} if found.winning else None
    )

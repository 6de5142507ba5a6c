"""How a game went: the chances turn by turn, and each move judged by the goal that it was for."""

from collections.abc import Iterator, Sequence
from itertools import compress, groupby, pairwise, zip_longest
from typing import Any, NamedTuple

from yahtzee_solver.coach.rolls import (
    PlayedRoll,
    ReviewedRoll,
    judge_roll,
    played_roll,
    review_rolls,
    worst_of,
)
from yahtzee_solver.engine.goal import AVERAGE
from yahtzee_solver.presentation.reviews import roll_json
from yahtzee_solver.web import coaching
from yahtzee_solver.web.coaching import GoalChoice, goal_for, is_by_average, move_parts
from yahtzee_solver.web.scorepad import Scorepad


class _Judged(NamedTuple):
    choice: GoalChoice
    exact: bool
    roll: ReviewedRoll
    by_average: bool
    average_loss: float


def result_view(
    pad: Scorepad, goals: Sequence[GoalChoice | None], usual: GoalChoice
) -> dict[str, object]:
    """`goals` has one for each move, in the order made. `usual` stands for any that it lacks."""
    history = list(pad.history())
    moves: list[list[tuple[GoalChoice, PlayedRoll]]] = [[] for _ in pad.games]
    is_moved_on = [p.played.dice and after.earlier == p.earlier for p, after in pairwise(history)]
    for position, after in compress(pairwise(history), is_moved_on):
        own = goals[position.moves] if position.moves < len(goals) else None
        choice = usual if own is None else own
        roll = played_roll(goal_for(position, choice), position.played, after.played)
        moves[position.seat].append((choice, roll))
    # One pass in the order of play, so that no table is needed again after it has closed.
    judges, chances = list(map(_judged, moves)), []
    has_chances = pad.games[1:] and not pad.played.rules.columns
    judged: list[list[_Judged]] = [[] for _ in pad.games]
    for position, has_move in zip_longest(history, is_moved_on):
        if has_move:
            judged[position.seat].append(next(judges[position.seat]))
        elif has_chances and position.played.dice is None and position.played.kept is None:
            chances.append(_chances(position))
    players = [
        {"name": name, "total": game.card.total}
        | {"stretches": _accounts(pad, seat, judged[seat], chances[0] if chances else None)}
        for seat, (name, game) in enumerate(zip(pad.names, pad.games, strict=True))
    ]
    return {"players": players, "chances": chances}


def _judged(moves: list[tuple[GoalChoice, PlayedRoll]]) -> Iterator[_Judged]:
    """A target that is over the memory budget had no advice either, so the average stands in."""
    reviewed = review_rolls((roll for _, roll in moves), or_average=True)
    for (choice, played), (goal, roll) in zip(moves, reviewed, strict=True):
        in_points = judge_roll(AVERAGE, 0, played.game, played.action) if goal.is_chance else roll
        judged_by = choice if goal.is_chance else "average"
        yield _Judged(judged_by, goal.exact, roll, is_by_average(goal, roll), in_points.loss)


def _accounts(
    pad: Scorepad, seat: int, moves: list[_Judged], opening: dict[str, Any] | None
) -> list[dict[str, object]]:
    """One for each run of a player's moves for the same goal, so that its figures share a unit."""
    accounts: list[dict[str, object]] = []
    for choice, group in groupby(moves, key=lambda move: move.choice):
        _, exact, rolls, by_average, average_losses = zip(*group, strict=True)
        shown = list(map(_roll_view, rolls, by_average))
        luck, loss = sum(roll.luck for roll in rolls), sum(roll.loss for roll in rolls)
        start, end = rolls[0].expected_after_roll - rolls[0].luck, rolls[-1].expected_after_move
        if choice == "win" and opening and not accounts:  # so that the players' starts add up to 1
            start, exact = opening["winning"][seat], (*exact, opening["exact"])
        if pad.played.is_over and rolls[-1] is moves[-1].roll:
            end = _outcome(pad, seat, choice)
        figures = {"start": start, "luck": luck, "loss": loss, "other": end - start - luck + loss}
        accounts.append(
            {"goal": choice, "exact": all(exact), **figures, "end": end}
            | {"points_lost": sum(roll.points_lost for roll in rolls)}
            | {"average_loss": sum(average_losses)}
            | {"rolls": shown, "worst": [shown[rolls.index(roll)] for roll in worst_of(rolls)]}
        )
    return accounts


def _roll_view(roll: ReviewedRoll, by_average: bool) -> dict[str, object]:
    action, better = move_parts(roll, roll.action), move_parts(roll, roll.better)
    return dict(roll_json(roll), by_average=by_average, action_parts=action, better_parts=better)


def _outcome(pad: Scorepad, seat: int, choice: GoalChoice) -> float:
    totals = [game.card.total for game in pad.games]
    if choice == "win":
        return (totals[seat] == max(totals)) / totals.count(max(totals))
    return float(totals[seat] if choice == "average" else totals[seat] >= choice)


def _chances(position: Scorepad) -> dict[str, Any]:
    found = coaching.chances_view(position, target=None)
    turns = sum(len(game.card.filled) for game in position.games) / len(position.games)
    return {"turns": turns, "winning": found["winning"], "exact": found["exact"]}

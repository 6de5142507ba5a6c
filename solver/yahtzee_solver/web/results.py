"""How a game went: the chances turn by turn, and each move judged by the goal that it was for."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any, NamedTuple

from yahtzee_solver.coach.rolls import ReviewedRoll, judge_roll, standing, worst_of
from yahtzee_solver.engine.goal import AVERAGE
from yahtzee_solver.errors import TooLargeError
from yahtzee_solver.game.actions import Action
from yahtzee_solver.presentation.reviews import roll_json
from yahtzee_solver.web import coaching
from yahtzee_solver.web.coaching import GoalChoice, goal_for, is_by_average, move_parts
from yahtzee_solver.web.scorepad import Scorepad


class _Judged(NamedTuple):
    choice: GoalChoice
    exact: bool
    roll: ReviewedRoll
    shown: dict[str, object]
    average_loss: float


def result_view(
    pad: Scorepad, goals: Sequence[GoalChoice | None], usual: GoalChoice
) -> dict[str, object]:
    """`goals` has one for each move, in the order made. `usual` stands for any that it lacks."""
    has_chances = pad.games[1:] and not pad.played.rules.columns
    judged: list[list[_Judged]] = [[] for _ in pad.games]
    chances: list[dict[str, Any]] = []
    last_run: object = None
    steps, given = list(pad.decisions()), dict(enumerate(goals))

    def choice_at(position: Scorepad) -> GoalChoice:
        return usual if (own := given.get(position.moves)) is None else own

    for position, made in steps:
        if made:
            goal_for(position, choice_at(position))  # a bad one is refused before any solve
    # One pass in the order of play, so that no table is needed again after it has closed.
    for position, made in steps:
        if made:
            choice, moves = choice_at(position), judged[position.seat]
            run = choice, position.seat, position.earlier
            last = moves[-1].roll if run == last_run else None
            moves.append(_judge(position, made.action, choice, last))
            last_run = run
        elif has_chances and position.played.dice is None and position.played.kept is None:
            chances.append(_chances(position))
    players = [
        {"name": name, "total": game.card.total}
        | {"stretches": _accounts(pad, seat, judged[seat], chances[0] if chances else None)}
        for seat, (name, game) in enumerate(zip(pad.names, pad.games, strict=True))
    ]
    return {"players": players, "chances": chances}


def _judge(pad: Scorepad, action: Action, choice: GoalChoice, last: ReviewedRoll | None) -> _Judged:
    """`last` is the player's move before, if it had this goal and only a roll has come since."""
    goal, game = goal_for(pad, choice), pad.game
    try:
        if last and goal is AVERAGE:
            expected = last.expected_after_move
        else:
            expected = standing(goal, game if game.has_just_announced else game.undo())
        roll = judge_roll(goal, expected, game, action)
    except TooLargeError:  # such a target had no advice either, so the average stands in
        goal = AVERAGE
        roll = judge_roll(goal, standing(goal, game.undo()), game, action)
    in_points = judge_roll(AVERAGE, 0, game, action) if goal.is_chance else roll
    shown = roll_json(roll) | {
        "by_average": is_by_average(goal, roll),
        "action_parts": move_parts(roll, action),
        "better_parts": roll.better and move_parts(roll, roll.better),
    }
    return _Judged(choice if goal.is_chance else "average", goal.exact, roll, shown, in_points.loss)


def _accounts(
    pad: Scorepad, seat: int, moves: list[_Judged], opening: dict[str, Any] | None
) -> list[dict[str, object]]:
    """One for each run of a player's moves for the same goal, so that its figures share a unit."""
    accounts: list[dict[str, object]] = []
    for choice, group in groupby(moves, key=lambda move: move.choice):
        _, exact, rolls, shown, average_losses = zip(*group, strict=True)
        worst = [shown[rolls.index(roll)] for roll in worst_of(rolls)]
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
            | {"average_loss": sum(average_losses), "rolls": list(shown), "worst": worst}
        )
    return accounts


def _outcome(pad: Scorepad, seat: int, choice: GoalChoice) -> float:
    totals = [game.card.total for game in pad.games]
    if choice == "win":
        return (totals[seat] == max(totals)) / totals.count(max(totals))
    return float(totals[seat] if choice == "average" else totals[seat] >= choice)


def _chances(position: Scorepad) -> dict[str, Any]:
    found = coaching.chances_view(position, target=None)
    turns = sum(len(game.card.filled) for game in position.games) / len(position.games)
    return {"turns": turns, "winning": found["winning"], "exact": found["exact"]}

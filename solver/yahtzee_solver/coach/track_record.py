"""Many games of one person: how their loss has gone, and their habits."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from yahtzee_solver.coach.reviewing import review_under
from yahtzee_solver.engine.goal import Goal
from yahtzee_solver.engine.lookups import read_goal
from yahtzee_solver.evaluation.habits import Habit
from yahtzee_solver.evaluation.mistakes import Ledger, rows_of
from yahtzee_solver.game.game import Game
from yahtzee_solver.game.scorecard import Scorecard
from yahtzee_solver.rules.rules import Rules


class ReviewedGame(NamedTuple):
    name: str
    game: Game
    loss: float


class TrackRecord(NamedTuple):
    rules: Rules
    goal: Goal
    games: list[ReviewedGame]
    habits: list[Habit]


def track_records(
    games: Sequence[tuple[str, Game]], target: int | None = None
) -> list[TrackRecord]:
    """Review named games, apart for each rule set. Those with no move yet are left out."""
    by_rules: dict[Rules, list[tuple[str, Game]]] = {}
    for name, game in games:
        if game.decisions:
            by_rules.setdefault(game.rules, []).append((name, game))
    return [_track_record(rules, named, target) for rules, named in by_rules.items()]


def loss_per_decision(games: Sequence[ReviewedGame]) -> float:
    return sum(each.loss for each in games) / sum(len(each.game.decisions) for each in games)


def _track_record(rules: Rules, named: list[tuple[str, Game]], target: int | None) -> TrackRecord:
    goal = read_goal(Scorecard(rules), target=target)
    if rules.columns:
        losses, habits = [review_under(goal, game).loss for _, game in named], []
    else:
        rows = rows_of(rules, [decision for _, game in named for decision in game.decisions])
        rows["number"] = np.repeat(range(len(named)), [len(game.decisions) for _, game in named])
        ledger = Ledger(rules, goal)
        losses = ledger.add(rows, len(named)).tolist()
        habits = ledger.habits.advised(1 / len(named))
    games = [ReviewedGame(*each, loss) for each, loss in zip(named, losses, strict=True)]
    return TrackRecord(rules, goal, games, habits)

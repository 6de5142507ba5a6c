"""Results as rows for a data frame.

A column holds one plain type and never None, since pandas and Polars guess types from the values.
"""

from functools import singledispatch
from typing import Any, TypeAlias

import numpy as np

from yahtzee_solver.coach.explanation import Explanation
from yahtzee_solver.coach.match_review import MatchReview
from yahtzee_solver.coach.reviewing import Review
from yahtzee_solver.coach.rolls import ReviewedRoll
from yahtzee_solver.engine.ranking import Ranking
from yahtzee_solver.evaluation.distribution import Distribution
from yahtzee_solver.evaluation.grading import Grade
from yahtzee_solver.evaluation.simulation import Simulation
from yahtzee_solver.evaluation.versus import HeadToHead
from yahtzee_solver.game.actions import Action
from yahtzee_solver.game.column_card import ColumnCard
from yahtzee_solver.game.game import Game
from yahtzee_solver.game.match import Match
from yahtzee_solver.game.moves import describe_move
from yahtzee_solver.game.scorecard import Scorecard
from yahtzee_solver.game.state import State
from yahtzee_solver.notation.dice import write_dice
from yahtzee_solver.presentation.text import describe_card

Record: TypeAlias = dict[str, Any]


@singledispatch
def records(result: object) -> list[Record]:
    raise NotImplementedError(type(result))


@records.register
def _state(state: State) -> list[Record]:
    labels = state.rules.names.labels
    return [
        {"box": box, "label": labels[box], "filled": box in state.filled}
        for box in state.rules.boxes
    ]


@records.register
def _card(card: Scorecard) -> list[Record]:
    rules = card.rules
    bonuses = [
        (rules.upper_bonus, "upper_bonus", "upper bonus", card.upper_bonus),
        (rules.yahtzee_bonus, "yahtzee_bonus", f"{rules.yahtzee_word} bonus", card.yahtzee_bonus),
    ]
    return [row | {"points": card.points.get(row["box"], 0)} for row in _state(card)] + [
        {"box": name, "label": label, "filled": bool(earned), "points": earned}
        for pays, name, label, earned in bonuses
        if pays
    ]


@records.register
def _column_card(card: ColumnCard) -> list[Record]:
    labels = card.rules.names.labels
    return [
        {"column": column, "box": box, "label": labels[box], "filled": box in points}
        | {"points": points.get(box, 0)}
        for column, points in card.points.items()
        for box in labels
    ]


@records.register
def _game(game: Game) -> list[Record]:
    cards = [*(decision.card for decision in game.decisions), game.card]
    return [
        {
            "turn": len(card.filled) + 1,
            "dice": write_dice(dice),
            "rolls_left": rolls_left,
            "move": describe_move(action, card, dice, rolls_left),
            "points": after.total - card.total,
            "total": after.total,
        }
        | ({"spare": card.spare} if card.rules.has_spare_rolls else {})
        for (card, dice, rolls_left, action), after in zip(game.decisions, cards[1:], strict=True)
    ]


@records.register
def _match(match: Match) -> list[Record]:
    return [{"player": name, **row} for name, game in match.games.items() for row in _game(game)]


@records.register
def _ranking(ranking: Ranking) -> list[Record]:
    def worded(action: Action) -> str:
        return describe_move(action, *ranking.asked[:3]) if ranking.asked else str(action)

    return [
        {"move": worded(row.action), "value": row.value, "loss": row.loss, "exact": row.exact}
        for row in ranking
    ]


@records.register
def _explanation(why: Explanation) -> list[Record]:
    figures = ("value", "points_this_turn", "points_later", "points_to_come", "upper_bonus_chance")
    return [
        {"move": move.text, **_floats(move, figures), "exact": why.exact}
        for move in (why.first, why.second)
        if move
    ]


@records.register
def _distribution(found: Distribution) -> list[Record]:
    return [
        {
            "points": points,
            "chance": float(found.pmf[points - found.pmf_start]),
            "at_least": found.at_least(points),
            "exact": not isinstance(found, Simulation),
        }
        for points in (np.flatnonzero(found.pmf) + found.pmf_start).tolist()
    ]


@records.register
def _grade(grade: Grade) -> list[Record]:
    return [
        {
            "player": grade.player,
            "habit": habit.name,
            "advice": habit.advice,
            "count": int(habit.count),
            "loss_per_game": float(habit.loss_per_game),
            "card": describe_card(habit.state),
            "dice": write_dice(habit.dice),
            "rolls_left": int(habit.rolls_left),
            "move": describe_move(habit.action, habit.state, habit.dice, habit.rolls_left),
            "better": describe_move(habit.better, habit.state, habit.dice, habit.rolls_left),
            "example_loss": float(habit.example_loss),
        }
        for habit in grade.habits
    ]


@records.register
def _head_to_head(result: HeadToHead) -> list[Record]:
    rates = result.win_rate, 1 - result.win_rate
    shared = _floats(result, ("stderr", "tie_rate"))
    return [
        {"player": player, "win_rate": rate, **shared, "mean": float(scores.mean())}
        for player, rate, scores in zip(result.players, rates, result.scores, strict=True)
    ]


@records.register
def _review(found: Review) -> list[Record]:
    return [_roll(roll) | ({} if found.exact else {"exact": False}) for roll in found.rolls]


@records.register
def _match_review(found: MatchReview) -> list[Record]:
    return [
        {
            "player": roll.player,
            **_roll(roll),
            "exact": roll.exact,
            **{f"chance_{name}": float(chance) for name, chance in roll.chances.items()},
        }
        for roll in found.rolls
    ]


def _roll(roll: ReviewedRoll) -> Record:
    return {
        "turn": roll.turn,
        "dice": write_dice(roll.dice),
        "rolls_left": roll.rolls_left,
        "move": roll.action_text or "",
        "better": roll.better_text or "",
        **_floats(roll, ("luck", "loss", "expected_after_roll", "expected_after_move")),
    }


def _floats(thing: object, names: tuple[str, ...]) -> dict[str, float]:
    return {name: float(getattr(thing, name)) for name in names}

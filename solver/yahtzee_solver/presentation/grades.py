"""Grades as rows of text, for the terminal and the report, and as JSON."""

from itertools import combinations
from math import isnan
from typing import Any

from yahtzee_solver.errors import counted
from yahtzee_solver.evaluation.grading import Grade
from yahtzee_solver.evaluation.mistakes import Mistake
from yahtzee_solver.game.actions import action_to_json
from yahtzee_solver.notation.dice import write_dice
from yahtzee_solver.notation.figures import small_points
from yahtzee_solver.presentation import text
from yahtzee_solver.presentation.distributions import distribution_json

Rows = list[list[str]]

_MISTAKES_PRINTED = 5


def facts(grades: list[Grade]) -> dict[str, object]:
    run = grades[0].simulation
    start = f", from game {run.first_game}" if run.first_game else ""
    return {
        "Rules": run.rules,
        "Games": f"{run.games:,}, seed {run.seed}{start}",
        "Optimum": f"{grades[0].optimum:.2f}",
    }


def summary(grades: list[Grade]) -> Rows:
    return [["Player", "Mean", "Raw mean", "SD", "Loss", "Optimal moves"]] + [
        [
            grade.player,
            _with_error(grade.mean, grade.stderr),
            _with_error(grade.raw_mean, grade.raw_stderr),
            f"{grade.simulation.std:.1f}",
            small_points(grade.loss),
            f"{grade.optimal_share:.1%}",
        ]
        for grade in grades
    ]


def differences(grades: list[Grade]) -> Rows:
    return [["Difference", "Points"]] + [
        [f"{one.player} - {other.player}", _with_error(*one.difference(other), sign="+")]
        for one, other in combinations(grades, 2)
    ]


def breakdowns(grades: list[Grade]) -> list[Rows]:
    def table(title: str, prefix: str, losses: list[dict[Any, float]]) -> Rows:
        rows = [[f"{prefix}{key}", *(f"{loss[key]:.2f}" for loss in losses)] for key in losses[0]]
        return [[title, *(grade.player for grade in grades)], *rows]

    return [
        table("Loss by kind", "", [grade.loss_by_kind for grade in grades]),
        table("Loss by roll", "after roll ", [grade.loss_by_roll for grade in grades]),
        table("Loss by turn", "turn ", [grade.loss_by_turn for grade in grades]),
    ]


def example(mistake: Mistake) -> str:
    return (
        f"{write_dice(mistake.dice, ' ')} with {counted(mistake.rolls_left, 'roll')} left loses "
        f"{small_points(mistake.example_loss)}. Card: {text.describe_card(mistake.state)}"
    )


def grades_text(grades: list[Grade]) -> str:
    return text.paragraphs(
        text.facts(facts(grades)),
        text.table(summary(grades)),
        "Mean has most of the luck removed. +/- is one standard error. Losses are per game.",
        *(text.table(rows) for rows in [differences(grades), *breakdowns(grades)] if len(rows) > 1),
        *map(_mistakes_text, grades),
    )


def _mistakes_text(grade: Grade) -> str:
    lines = [
        f"{small_points(mistake.loss_per_game):>6}  {mistake} ({counted(mistake.count, 'time')})\n"
        f"{'':8}{example(mistake)}"
        for mistake in grade.mistakes[:_MISTAKES_PRINTED]
    ]
    return "\n".join([f"Costliest mistakes of {grade.player}{'' if lines else ': none'}", *lines])


def grades_json(grades: list[Grade]) -> dict[str, object]:
    run = grades[0].simulation
    pairs = [(one, other, *one.difference(other)) for one, other in combinations(grades, 2)]
    return {
        "rules": run.rules.name,
        "games": run.games,
        "seed": run.seed,
        "optimum": grades[0].optimum,
        "players": [_grade_json(grade) for grade in grades],
        "differences": [
            {"players": [one.player, other.player], "difference": gap, "stderr": _number(error)}
            for one, other, gap, error in pairs
        ],
    }


def _grade_json(grade: Grade) -> dict[str, object]:
    figures = ("mean", "stderr", "raw_mean", "raw_stderr", "loss", "optimal_share")
    return {
        "player": grade.player,
        **{name: _number(getattr(grade, name)) for name in figures},
        "loss_by_kind": grade.loss_by_kind,
        "loss_by_roll": grade.loss_by_roll,
        "loss_by_turn": grade.loss_by_turn,
        "mistakes": [_mistake_json(mistake) for mistake in grade.mistakes],
        "simulation": distribution_json(grade.simulation),
    }


def _mistake_json(mistake: Mistake) -> dict[str, object]:
    state = mistake.state
    return vars(mistake) | {
        "action": action_to_json(mistake.action),
        "better": action_to_json(mistake.better),
        "state": {"open": state.open, "upper": state.upper, "yahtzee_50": state.yahtzee_50},
    }


def _number(figure: float) -> float | None:
    return None if isnan(figure) else figure


def _with_error(figure: float, error: float, sign: str = "") -> str:
    return f"{figure:{sign}.2f}" + ("" if isnan(error) else f" +/- {error:.2f}")

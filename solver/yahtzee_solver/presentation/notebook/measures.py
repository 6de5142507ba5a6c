"""Distributions, grades and head-to-head results."""

from yahtzee_solver.errors import counted
from yahtzee_solver.evaluation.distribution import Distribution
from yahtzee_solver.evaluation.grading import Grade
from yahtzee_solver.evaluation.simulation import Simulation
from yahtzee_solver.evaluation.versus import HeadToHead
from yahtzee_solver.notation.figures import POINTS
from yahtzee_solver.presentation import distributions, grades, text, versus
from yahtzee_solver.presentation.notebook.view import Display, Grid, display


@display.register
def distribution_view(found: Distribution) -> Display:
    source, mean, notes = "Exact distribution", f"{found.mean:.2f}", []
    if isinstance(found, Simulation):
        source = f"Simulation of {found.player}"
        mean, notes = POINTS.with_error(found.mean, found.stderr), [_sample(found)]
        if found.start and found.start.filled:
            notes.append(f"Start: {text.describe_card(found.start)}.")
    across = distributions.quantile_rows(found), distributions.chance_rows(found, best_chances={})
    span = f"from {found.minimum} to {found.maximum}"
    return Display(
        f"{source} under {found.rules.name}: mean {mean}, SD {found.std:.2f}, {span}",
        [
            *(Grid([*zip(*rows, strict=True)], left=()) for rows in across),
            Grid(distributions.box_rows(found)),
            Grid(distributions.column_rows(found)),
        ],
        notes,
    )


@display.register
def grade_view(grade: Grade) -> Display:
    habits = [["Loss", "Habit", "Times", "What to change"]] + [
        [grades.lost(grade, habit.loss_per_game), habit.name, f"{habit.count:,}", habit.advice]
        for habit in grade.habits
    ]
    examples = [["Habit", "Example"]] + [
        [habit.name, f"{name}: {case}"]
        for habit in grade.habits
        for name, case in grades.habit_examples(grade.goal, habit).items()
    ]
    goal = f"chance of {grade.goal.words}" if grade.goal.is_chance else "mean"
    return Display(
        f"Grade of {grade.player}: {goal} {grade.goal.unit.with_error(grade.mean, grade.stderr)}",
        [
            Grid(habits, left=(1, 3), wrapped=(1, 3)),
            Grid(grades.summary([grade])),
            Grid(examples, "Examples of each habit", left=(0, 1), wrapped=(0, 1), folded=True),
            *(Grid(rows, rows[0][0], folded=True) for rows in grades.breakdowns([grade])),
        ],
        [
            " ".join(f"{name}: {fact}." for name, fact in grades.facts([grade]).items()),
            f"These are estimates. {grades.reading_note(grade)}",
        ],
    )


@display.register
def head_to_head_view(result: HeadToHead) -> Display:
    ties = f"Ties ({result.tie_rate:.2%} of games) count as half a win."
    return Display(
        f"Head to head under {result.rules.name}",
        [Grid(versus.versus_rows(result))],
        [f"{_sample(result)} {ties}"],
    )


def _sample(run: Simulation | HeadToHead) -> str:
    start = f", from game {run.first_game}" if run.first_game else ""
    games = f"{counted(run.games, 'game')} with seed {run.seed}{start}"
    return f"These are estimates, from {games}. +/- is one standard error."

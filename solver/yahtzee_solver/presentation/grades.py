"""Grades as rows of text, for the terminal and the report, and as JSON."""

import textwrap
from itertools import combinations
from math import isnan
from typing import Any

from yahtzee_solver.engine.goal import Goal
from yahtzee_solver.errors import counted
from yahtzee_solver.evaluation.grading import Grade
from yahtzee_solver.evaluation.habits import Example, Habit
from yahtzee_solver.evaluation.mistakes import Mistake
from yahtzee_solver.game.actions import action_to_json
from yahtzee_solver.game.moves import describe_move
from yahtzee_solver.game.state import State
from yahtzee_solver.presentation import text
from yahtzee_solver.presentation.distributions import distribution_json

Rows = list[list[str]]

HABITS_EXPLAINED = 5
_INDENT = " " * 8


def facts(grades: list[Grade]) -> dict[str, object]:
    grade = grades[0]
    run = grade.simulation
    found: dict[str, object] = {"Rules": run.rules}
    if grade.start.filled:
        found["Card"] = f"{text.describe_card(grade.start)}; {counted(grade.start.total, 'point')}"
    if grade.goal.is_chance:
        found["Goal"] = grade.goal.words
    first = f", from game {run.first_game}" if run.first_game else ""
    return found | {
        "Games": f"{run.games:,}, seed {run.seed}{first}",
        "Optimum" if grade.exact else "Our best play": _figure(grade, grade.optimum),
    }


def summary(grades: list[Grade]) -> Rows:
    best = "Optimal moves" if grades[0].exact else "Our moves"
    return [["Player", "Mean", "Raw mean", "SD", "Loss", best]] + [
        [
            grade.player,
            grade.goal.unit.with_error(grade.mean, grade.stderr),
            grade.goal.unit.with_error(grade.raw_mean, grade.raw_stderr),
            f"{grade.simulation.std:.1f}",
            lost(grade, grade.loss),
            f"{grade.optimal_share:.1%}",
        ]
        for grade in grades
    ]


def differences(grades: list[Grade]) -> Rows:
    write = grades[0].goal.unit.with_error
    return [["Difference", "Points"]] + [
        [f"{one.player} - {other.player}", write(*one.difference(other), sign="+")]
        for one, other in combinations(grades, 2)
    ]


def breakdowns(grades: list[Grade]) -> list[Rows]:
    def table(title: str, prefix: str, losses: list[dict[Any, float]]) -> Rows:
        rows = [
            [f"{prefix}{key}", *(_figure(grades[0], loss[key]) for loss in losses)]
            for key in losses[0]
        ]
        return [[title, *(grade.player for grade in grades)], *rows]

    return [
        table("Loss by kind", "", [grade.loss_by_kind for grade in grades]),
        table("Loss by roll", "after roll ", [grade.loss_by_roll for grade in grades]),
        table("Loss by turn", "turn ", [grade.loss_by_turn for grade in grades]),
    ]


def reading_note(grade: Grade) -> str:
    note = "Mean has most of the luck removed. +/- is one standard error. Losses are per game."
    against = "\nThey are against our best play on the same games, which is learnt and not optimal."
    return note + against * (not grade.exact)


def has_habits(grade: Grade) -> bool:
    return not grade.simulation.rules.columns


def lost(grade: Grade, loss: float) -> str:
    """Word a loss: points, or a chance if the grade is for a target."""
    return grade.goal.unit.write(loss)


def example(grade: Grade, mistake: Mistake) -> str:
    roll = text.describe_roll(mistake.dice, mistake.rolls_left, " with")
    card = text.describe_card(mistake.state)
    return f"{roll} loses {lost(grade, mistake.example_loss)}. Card: {card}"


def advice_with_gain(goal: Goal, habit: Habit) -> str:
    gain = f"{goal.unit.write(habit.advice_gain)}{' points' * (not goal.is_chance)}"
    return habit.advice + f" (Gains about {gain} a game.)" * bool(habit.advice_gain)


def habit_examples(goal: Goal, habit: Habit) -> dict[str, str]:
    """Word the typical case, and the worst if that is another."""
    typical, worst = _case(goal, habit.typical or habit), _case(goal, habit)
    return {"Typical": typical} | ({} if worst == typical else {"Worst": worst})


def _case(goal: Goal, case: Habit | Example) -> str:
    played, better = (
        describe_move(move, case.state, case.dice, case.rolls_left)
        for move in (case.action, case.better)
    )
    roll = text.describe_roll(case.dice, case.rolls_left, " with")
    total = f"; {counted(case.total, 'point')}" if goal.is_chance else ""
    return (
        f"{roll}: {played} instead of {better} loses {goal.unit.write(case.example_loss)}. "
        f"Card: {text.describe_card(case.state)}{total}"
    )


def grades_text(grades: list[Grade], mistakes: int) -> str:
    return text.paragraphs(
        text.facts(facts(grades)),
        text.table(summary(grades)),
        text.table(differences(grades)) if len(grades) > 1 else None,
        reading_note(grades[0]),
        *(habits_text(f"Habits of {g.player}", g.goal, g.habits) for g in grades if has_habits(g)),
        *(text.table(rows) for rows in breakdowns(grades) if len(rows) > 1),
        *(_mistakes_text(grade, mistakes) for grade in grades if mistakes),
    )


def habits_text(title: str, goal: Goal, habits: list[Habit]) -> str:
    lines = [title if habits else f"{title}: none"]
    for place, habit in enumerate(habits):
        lines.append(_cost_line(goal, habit))
        if place < HABITS_EXPLAINED:
            cases = [f"{name}: {case}" for name, case in habit_examples(goal, habit).items()]
            for sentence in (advice_with_gain(goal, habit), *cases):
                lines.append(textwrap.indent(textwrap.fill(sentence, 92), _INDENT))
    return "\n".join(lines)


def _cost_line(goal: Goal, fault: Mistake | Habit) -> str:
    return f"{goal.unit.write(fault.loss_per_game):>6}  {fault} ({counted(fault.count, 'time')})"


def _mistakes_text(grade: Grade, most: int) -> str:
    lines = [
        f"{_cost_line(grade.goal, mistake)}\n{_INDENT}{example(grade, mistake)}"
        for mistake in grade.mistakes[:most]
    ]
    return "\n".join([f"Costliest mistakes of {grade.player}{'' if lines else ': none'}", *lines])


def grades_json(grades: list[Grade]) -> dict[str, object]:
    run, start = grades[0].simulation, grades[0].start
    pairs = [(one, other, *one.difference(other)) for one, other in combinations(grades, 2)]
    return {
        "rules": run.rules.name,
        "games": run.games,
        "seed": run.seed,
        "start": {"points": start.points, "total": start.total},
        **({} if grades[0].exact else {"exact": False}),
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
        "habits": [habit_json(habit) for habit in grade.habits],
        "loss_by_kind": grade.loss_by_kind,
        "loss_by_roll": grade.loss_by_roll,
        "loss_by_turn": grade.loss_by_turn,
        "mistakes": [_fault_json(mistake) for mistake in grade.mistakes],
        "simulation": distribution_json(grade.simulation),
    }


def habit_json(habit: Habit) -> dict[str, object]:
    return _fault_json(habit) | {"typical": habit.typical and _fault_json(habit.typical)}


def _fault_json(fault: Mistake | Habit | Example) -> dict[str, object]:
    return vars(fault) | {
        "action": action_to_json(fault.action),
        "better": action_to_json(fault.better),
        "state": _state_json(fault.state),
    }


def _state_json(state: State) -> dict[str, object]:
    names = ["open", "upper", "yahtzee_50", *["spare"] * state.rules.has_spare_rolls]
    if state.rules.columns:
        names = ["points", "announced", "kept"]
    return {name: getattr(state, name) for name in names}


def _number(figure: float) -> float | None:
    return None if isnan(figure) else figure


def _figure(grade: Grade, figure: float) -> str:
    return f"{figure:{grade.goal.unit.style}}"

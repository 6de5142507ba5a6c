"""The chart of a grade. Like plots.py, it needs matplotlib."""

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from yahtzee_solver.errors import counted
from yahtzee_solver.evaluation.grading import Grade
from yahtzee_solver.presentation import grades, plots


def grade_figure(grade: Grade) -> Figure:
    heights = 0.6 + 0.24 * max(len(grade.habits), 2), 1.6
    figure = plots.Chart(figsize=(9, sum(heights) + 1), layout="constrained")
    above, below = figure.subplots(2, height_ratios=heights)
    what = "Points lost" if grade.target is None else f"Chance of {grade.target} or more lost"
    _draw_habits(above, grade)
    above.set(xlabel=f"{what} per game")
    turns = list(grade.loss_by_turn)
    below.bar(turns, list(grade.loss_by_turn.values()), color=plots.COLOURS[0])
    below.set(xlabel="Turn", ylabel="Loss", xticks=turns, ylim=(0, None if grade.habits else 1))
    if grade.target is not None:
        above.xaxis.set_major_formatter(PercentFormatter(1))
        below.yaxis.set_major_formatter(PercentFormatter(1))
    for axes in (above, below):
        plots.finish(axes, [])
    run = grade.simulation
    source = f"estimated from {counted(run.games, 'game')}"
    plots.add_title(figure, f"What {grade.player} loses under {run.rules.name}, {source}")
    return figure


def _draw_habits(axes: Axes, grade: Grade) -> None:
    losses = [habit.loss_per_game for habit in grade.habits]
    bars = axes.barh(range(len(losses)), losses, color=plots.COLOURS[1])
    labels = [grades.lost(grade, loss) for loss in losses]
    axes.bar_label(bars, labels, padding=2, fontsize=8)
    axes.set_yticks(range(len(losses)), [habit.name for habit in grade.habits])
    axes.invert_yaxis()
    axes.margins(x=0.1, y=0.02)
    if not losses:
        axes.set_xlim(0, 1)
        axes.text(0.5, 0.5, "No mistakes", ha="center", va="center", transform=axes.transAxes)

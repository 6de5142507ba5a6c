"""The chart of each kind of result. Like plots.py, it needs matplotlib."""

from itertools import pairwise

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from yahtzee_solver.coach.match_review import MatchReview
from yahtzee_solver.coach.reviewing import Review
from yahtzee_solver.coach.track_record import TrackRecord, loss_per_decision
from yahtzee_solver.errors import counted
from yahtzee_solver.evaluation.distribution import Distribution
from yahtzee_solver.evaluation.grading import Grade
from yahtzee_solver.evaluation.simulation import Simulation
from yahtzee_solver.presentation import grades, match_plot, plots


def chart(result: Distribution | Grade | Review | MatchReview) -> Figure:
    if isinstance(result, Grade):
        return _grade_figure(result)
    if isinstance(result, Review):
        return _review_figure(result)
    if isinstance(result, MatchReview):
        return match_plot.match_figure(result)
    # A distribution does not know whether it counts the points that were already on the card.
    name = result.player if isinstance(result, Simulation) else "exact"
    return plots.overview(result, name, "Points", best_chances={})


def track_records_figure(records: list[TrackRecord]) -> Figure:
    figure, axes = plots.single(width=9, height=4)
    for found in records:
        losses = [loss_per_decision([each]) for each in found.games]
        axes.plot(range(1, len(losses) + 1), losses, marker="o", clip_on=False)
    goal = records[0].goal
    what = goal.value_name if goal.is_chance else "Points"
    axes.set(xlabel="Game", ylabel=f"{what} lost per decision", ylim=(0, None))
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    plots.finish(axes, [found.rules.name for found in records], is_chance=goal.is_chance)
    return figure


def _review_figure(found: Review) -> Figure:
    figure = plots.Chart(figsize=(9, 5.5), layout="constrained")
    above, below = figure.subplots(2, height_ratios=(5, 2), sharex=True)
    by_chance = found.goal.is_chance
    places = plots.roll_places(found.rolls, done=len(found.game.start.filled))

    outlook = [found.optimum, *(roll.expected_after_move for roll in found.rolls)]
    above.plot(places, outlook, ".-", color=plots.COLOURS[0], label="after each move")
    above.axhline(found.optimum, color="grey", linewidth=0.8, label="at the start")
    above.set(ylabel=found.goal.outcome_name)
    above.legend(frameon=False)

    gaps = [min(after - before, 1 / found.game.rules.rolls) for before, after in pairwise(places)]
    widths = [0.7 * min(gaps[at : at + 2]) for at in range(len(gaps))]  # spare rolls crowd a turn
    below.bar(places[1:], [roll.loss for roll in found.rolls], widths, color=plots.COLOURS[1])
    below.set(xlabel="Turns played", ylabel="Each move's loss", ylim=(0, None if found.loss else 1))
    below.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))

    for axes in (above, below):
        plots.finish(axes, is_chance=by_chance, is_ruled=True)
    style = ".1%" if by_chance else ".1f"
    score = f"score {found.score}" if found.game.is_over else f"{found.score} so far"
    account = f"luck {found.luck:+z{style}}, loss {found.loss:{style}}"
    account += " against our best play (estimates)" * (not found.exact)
    plots.add_title(figure, f"Game under {found.game.rules.name}: {score}, {account}")
    return figure


def _grade_figure(grade: Grade) -> Figure:
    heights = 0.6 + 0.24 * max(len(_costs(grade)), 2), 1.6
    figure = plots.Chart(figsize=(9, sum(heights) + 1), layout="constrained")
    above, below = figure.subplots(2, height_ratios=heights)
    what = f"{grade.goal.value_name} lost" if grade.goal.is_chance else "Points lost"
    _draw_habits(above, grade)
    above.set(xlabel=f"{what} per game")
    turns = list(grade.loss_by_turn)
    below.bar(turns, list(grade.loss_by_turn.values()), color=plots.COLOURS[0])
    below.set(xlabel="Turn", ylabel="Loss", ylim=(0, None if grade.loss > 0 else 1))
    below.xaxis.set_major_locator(MaxNLocator(20, integer=True, min_n_ticks=1))
    if grade.goal.is_chance:
        above.xaxis.set_major_formatter(PercentFormatter(1))
    plots.finish(above)
    plots.finish(below, is_chance=grade.goal.is_chance)
    run = grade.simulation
    source = f"estimated from {counted(run.games, 'game')}"
    source += " against our best play" * (not grade.exact)
    plots.add_title(figure, f"What {grade.player} loses under {run.rules.name}, {source}")
    return figure


def _costs(grade: Grade) -> dict[str, float]:
    if grades.has_habits(grade):
        return {habit.name: habit.loss_per_game for habit in grade.habits}
    return {kind: loss for kind, loss in grade.loss_by_kind.items() if loss}


def _draw_habits(axes: Axes, grade: Grade) -> None:
    losses = list(_costs(grade).values())
    bars = axes.barh(range(len(losses)), losses, color=plots.COLOURS[1])
    labels = [grades.lost(grade, loss) for loss in losses]
    axes.bar_label(bars, labels, padding=2, fontsize=8)
    axes.set_yticks(range(len(losses)), list(_costs(grade)))
    axes.invert_yaxis()
    axes.margins(x=0.1, y=0.02)
    if not losses:
        axes.set_xlim(0, 1)
        axes.text(0.5, 0.5, "No mistakes", ha="center", va="center", transform=axes.transAxes)

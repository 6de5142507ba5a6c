"""The chart of one game's review. Like plots.py, it needs matplotlib."""

from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from yahtzee_solver.coach.reviewing import Review
from yahtzee_solver.presentation import plots


def review_figure(found: Review) -> Figure:
    figure = plots.Chart(figsize=(9, 5.5), layout="constrained")
    above, below = figure.subplots(2, height_ratios=(5, 2), sharex=True)
    by_chance = found.target is not None
    places = plots.roll_places(found.rolls, done=len(found.game.start.filled))

    outlook = [found.optimum, *(roll.expected_after_move for roll in found.rolls)]
    above.plot(places, outlook, ".-", color=plots.COLOURS[0], label="after each move")
    above.axhline(found.optimum, color="grey", linewidth=0.8, label="at the start")
    above.set(ylabel=f"Chance of {found.target} or more" if by_chance else "Expected final score")
    above.legend(frameon=False)

    width = 0.7 / found.game.rules.rolls
    below.bar(places[1:], [roll.loss for roll in found.rolls], width, color=plots.COLOURS[1])
    below.set(xlabel="Turns played", ylabel="Each move's loss", ylim=(0, None if found.loss else 1))
    below.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))

    for axes in (above, below):
        if by_chance:
            axes.yaxis.set_major_formatter(PercentFormatter(1))
        axes.grid(axis="y", alpha=0.3)
        axes.set_axisbelow(True)
        plots.finish(axes, [])
    style = ".1%" if by_chance else ".1f"
    score = f"score {found.score}" if found.game.is_over else f"{found.score} so far"
    account = f"luck {found.luck:+z{style}}, loss {found.loss:{style}}"
    plots.add_title(figure, f"Game under {found.game.rules.name}: {score}, {account}")
    return figure

"""Charts, drawn with matplotlib. That is an extra, so check for it before importing this."""

import io
import textwrap
from collections import Counter
from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from yahtzee_solver.coach.rolls import ReviewedRoll
from yahtzee_solver.errors import counted
from yahtzee_solver.evaluation.distribution import Distribution
from yahtzee_solver.evaluation.simulation import Simulation
from yahtzee_solver.presentation.distributions import bonus_rows, box_labels

Named: TypeAlias = Sequence[tuple[str, Distribution]]

# The Okabe-Ito colours, which stay distinct for colour-blind readers.
COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#555555")
_SAMPLED_BIN = 10
_TITLE_WIDTH = 100


class Chart(Figure):
    """A figure that a notebook can show by itself.

    pyplot would show one too, but then again if it is returned, and a script would never free it.
    """

    def _repr_png_(self) -> bytes:
        return rendered(self, "png")


def overview(found: Distribution, player: str, what: str, best_chances: dict[int, float]) -> Figure:
    figure = Chart(figsize=(11, 7.6 if best_chances else 4.2), layout="constrained")
    grid = figure.add_gridspec(2 if best_chances else 1, 2, width_ratios=(3, 2))
    left, right = figure.add_subplot(grid[0, 0]), figure.add_subplot(grid[:, 1])
    if best_chances:
        draw_targets(figure.add_subplot(grid[1, 0]), found, player, what, best_chances)
    draw_scores(left, [(player, found)], what)
    draw_boxes(right, [(player, found)])
    source = "Exact distribution"
    if isinstance(found, Simulation):
        source = f"Estimate from {counted(found.games, 'game')}"
    add_title(figure, f"{source} under {found.rules}")
    return figure


def add_title(figure: Figure, title: str) -> None:
    # wrap=True would read names as math.
    figure.suptitle(textwrap.fill(title, _TITLE_WIDTH), parse_math=False)


def single(width: float, height: float) -> tuple[Figure, Axes]:
    figure = Chart(figsize=(width, height), layout="constrained")
    return figure, figure.subplots()


def draw_scores(axes: Axes, named: Named, what: str) -> None:
    """Exact distributions are drawn point by point, and sampled ones in bins, on one scale."""
    for index, (_, found) in enumerate(named):
        width = _SAMPLED_BIN if isinstance(found, Simulation) else 1
        starts = np.arange(0, len(found.pmf), width)
        chances = np.add.reduceat(found.pmf, starts) / width
        edges = np.append(starts, starts[-1] + width) + found.pmf_start - 0.5
        colour = COLOURS[index % len(COLOURS)]
        if isinstance(found, Simulation):
            axes.stairs(chances, edges, color=colour, linewidth=1.8)
        else:
            axes.stairs(chances, edges, color=colour, fill=True, alpha=0.55)
    axes.set_xlim(
        min(found.quantile(0.0005) for _, found in named) - 2,
        max(found.quantile(0.998) for _, found in named) + 2,
    )
    axes.set_ylim(0, axes.get_ylim()[1] * (1 + 0.09 * len(named)))  # room for the legend
    axes.set(xlabel=what, ylabel="Chance of each score")
    finish(axes, [f"{name}: {_mean_and_sd(found)}" for name, found in named], is_chance=True)


def draw_targets(
    axes: Axes, found: Distribution, player: str, what: str, best_chances: dict[int, float]
) -> None:
    highest = max(best_chances)
    targets = range(min(found.quantile(0.0005), highest), highest + 1)
    axes.plot(targets, [best_chances[target] for target in targets], color=COLOURS[1])
    axes.plot(targets, [found.at_least(target) for target in targets], color=COLOURS[0])
    axes.grid(alpha=0.3)
    axes.margins(x=0)
    axes.set(xlabel=f"Target: {what.lower()}", ylabel="Chance of reaching it", ylim=(0, 1.02))
    other = "playing for the best average" if player == "optimal" else player
    finish(axes, ["playing for that target", other], is_chance=True)


def draw_boxes(axes: Axes, named: Named) -> None:
    rows = [_contributions(found) for _, found in named]
    height = 0.8 / len(named)
    for index, row in enumerate(rows):
        places = np.arange(len(row)) - 0.4 + height * (index + 0.5)
        bars = axes.barh(places, list(row.values()), height, color=COLOURS[index % len(COLOURS)])
        axes.bar_label(bars, fmt="%.1f", padding=2, fontsize=8)
    axes.set_yticks(range(len(rows[0])), list(rows[0]), parse_math=False)
    axes.invert_yaxis()
    subtracts = any(mean < 0 for row in rows for mean in row.values())
    axes.margins(x=0.2 if subtracts else 0.1, y=0.01)  # room for the labels
    axes.set(xlabel="Mean points")
    finish(axes, [name for name, _ in named] if len(named) > 1 else [])


def roll_places(rolls: Sequence[ReviewedRoll], done: int) -> list[float]:
    """Return where the start and each roll lie. A round is 1 wide, and its rolls share that."""
    rounds: list[int] = []
    for roll in rolls:  # uneven cards must not send the line backward
        rounds.append(max(roll.turn - 1, rounds[-1] if rounds else done))
    sizes = Counter(rounds)
    return [done, *(n + (at + 1 - rounds.index(n)) / sizes[n] for at, n in enumerate(rounds))]


def finish(
    axes: Axes, names: Sequence[str] = (), is_chance: bool = False, is_ruled: bool = False
) -> None:
    """`names` are for a legend. `is_chance` and `is_ruled` are said of the upright axis."""
    axes.spines[["top", "right"]].set_visible(False)
    if is_chance:
        axes.yaxis.set_major_formatter(PercentFormatter(1))
    if is_ruled:
        axes.grid(axis="y", alpha=0.3)
        axes.set_axisbelow(True)
    if names:
        add_legend(axes, axes.containers or [*axes.patches, *axes.lines], names, loc="upper right")


def add_legend(axes: Axes, handles: Sequence[Any], names: Sequence[str], **place: Any) -> None:
    """The names stay plain text, whatever they hold."""
    legend = axes.legend(handles, ["-"] * len(names), frameon=False, **place)
    for text, name in zip(legend.get_texts(), names, strict=True):
        text.set(text=name, parse_math=False)


def rendered(figure: Figure, kind: str, creator: str | None = None) -> bytes:
    picture = io.BytesIO()
    figure.savefig(
        picture, format=kind, dpi=110, metadata={"Creator": creator} if creator else None
    )
    return picture.getvalue()


def _mean_and_sd(found: Distribution) -> str:
    return f"{'raw ' * isinstance(found, Simulation)}mean {found.mean:.1f}, SD {found.std:.1f}"


def _contributions(found: Distribution) -> dict[str, float]:
    means = {label: found.box_means[box] for box, label in box_labels(found).items()}
    return means | {name: mean for name, mean, _ in bonus_rows(found)}

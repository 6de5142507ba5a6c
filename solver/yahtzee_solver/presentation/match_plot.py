"""The chart of a match's review. Like plots.py, it needs matplotlib."""

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator

from yahtzee_solver.coach.match_review import MatchReview
from yahtzee_solver.errors import counted
from yahtzee_solver.presentation import plots
from yahtzee_solver.presentation.match_reviews import result

_COLOURS = (*plots.COLOURS, "#000000")  # one for each of eight players
_ESTIMATED = (0, (2, 1.2))
_NOTICEABLE_LOSS = 0.001


def match_figure(found: MatchReview) -> Figure:
    figure = plots.Chart(figsize=(11, 7.5), layout="constrained")
    above, below = figure.subplots(2, height_ratios=(5, 2))
    _draw_chances(above, found)
    _draw_accounts(below, found)
    for axes in (above, below):
        plots.finish(axes, is_chance=True, is_ruled=True)
    left_out = f" (first {counted(found.skipped, 'turn')} left out)" if found.skipped else ""
    title = f"Match under {found.match.rules.name}: {result(found.match)}{left_out}"
    plots.add_title(figure, title)
    return figure


def _draw_chances(axes: Axes, found: MatchReview) -> None:
    cards = found.match.cards.values()
    done = found.rolls[0].turn - 1 if found.rolls else min(len(card.filled) for card in cards)
    places = plots.roll_places(found.rolls, done)
    # The line is dashed wherever either end is an estimate.
    is_exact = [roll.exact for roll in found.rolls]
    is_exact.insert(0, is_exact[0] if is_exact else found.exact)
    last_estimate = max((at for at, exact in enumerate(is_exact) if not exact), default=-1)
    key = []
    for (name, player), colour in zip(found.players.items(), _COLOURS, strict=False):
        chances = [player.start, *(roll.chances[name] for roll in found.rolls)]
        early, late = slice(last_estimate + 2), slice(last_estimate + 1, None)
        axes.plot(places[early], chances[early], color=colour, linestyle=_ESTIMATED)
        axes.plot(places[late], chances[late], color=colour)
        axes.plot(places[-1], chances[-1], "o", color=colour)
        key.append((Line2D([], [], color=colour, linewidth=6), f"{name} ({player.score})"))
        for place, roll in zip(places[1:], found.rolls, strict=True):
            if roll.player == name and roll.loss >= _NOTICEABLE_LOSS:
                ends = roll.expected_after_roll, roll.expected_after_move
                axes.plot([place] * 2, ends, "_-", color=colour, linewidth=3.5, alpha=0.4)
                axes.plot(place, ends[1], "v", color=colour, markersize=5)
    if any(is_exact):
        key.append((Line2D([], [], color="grey"), "exact"))
    if not all(is_exact):
        key.append((Line2D([], [], color="grey", linestyle=_ESTIMATED), "estimate"))
    key.append((Line2D([], [], color="grey", marker="v", linestyle=""), "a move's loss"))
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.set(xlabel="Rounds played", ylabel="Chance of winning", ylim=(-0.02, 1.02))
    handles, names = zip(*key, strict=True)
    plots.add_legend(axes, handles, names, loc="upper left", bbox_to_anchor=(1, 1))


def _draw_accounts(axes: Axes, found: MatchReview) -> None:
    parts = ["Own luck", "Own loss", "Others' luck and loss", "Revision of the estimate"]
    parts = parts[:3] if found.exact else parts
    width = 0.8 / len(found.players)
    for seat, player in enumerate(found.players.values()):
        changes = [player.luck, -player.loss, player.others, player.revision][: len(parts)]
        places = [part - 0.4 + width * (seat + 0.5) for part in range(len(parts))]
        bars = axes.bar(places, changes, width, color=_COLOURS[seat])
        style = "+z.1%" if len(found.players) < 5 else "+z.0%"
        labels = [format(change, style) for change in changes]
        axes.bar_label(bars, labels, padding=2, fontsize=8 if len(found.players) < 5 else 6)
    axes.axhline(0, color="grey", linewidth=0.8)
    axes.set_xticks(range(len(parts)), parts)
    axes.use_sticky_edges = False
    axes.margins(y=0.2)
    axes.set(ylabel="Change in all" if found.exact else "Change in all (estimate)")

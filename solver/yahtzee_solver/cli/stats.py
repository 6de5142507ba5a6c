"""`yahtzee stats`."""

import argparse
import sys
from contextlib import redirect_stdout
from typing import TYPE_CHECKING

from yahtzee_solver.cli import options as shared
from yahtzee_solver.cli.printing import percent, print_facts, print_json, print_table
from yahtzee_solver.engine.target import best_chance
from yahtzee_solver.engine.target_table import points_range
from yahtzee_solver.game.names import label
from yahtzee_solver.game.scorecard import Scorecard
from yahtzee_solver.game.state import State

if TYPE_CHECKING:
    from yahtzee_solver.players.distribution import Distribution

SUMMARY = "show the exact distribution of the score, from any card"
EXAMPLES = """\
examples:
  yahtzee stats --rules official --plot scores.png
  yahtzee stats --open sixes,yahtzee,chance --upper 45
  yahtzee stats --player single-turn --json
  yahtzee stats --open sixes,yahtzee,chance --upper 45 --targets --plot chances.png"""
QUANTILES = (0.01, 0.05, 0.25, 0.5, 0.75, 0.95, 0.99)


def add_options(parser: argparse.ArgumentParser) -> None:
    shared.add_rules(parser)
    shared.add_card(parser)
    parser.add_argument(
        "--player", default="optimal", help="as for `yahtzee grade` (default: optimal)"
    )
    shared.add_workers(parser)
    shared.add_targets(
        parser, "add the best chance of each target up to N (default: all likely ones)"
    )
    parser.add_argument("--plot", metavar="FILE", help="also draw it, as .png, .svg or .pdf")
    shared.add_json(parser)


def run(options: argparse.Namespace) -> None:
    from yahtzee_solver.players.exact import score_distribution

    state = shared.read_state(options, shared.read_rules(options))
    if options.plot is not None:
        shared.check_picture(options.plot, (".png", ".svg", ".pdf"))
    up_to = shared.read_highest_target(options)
    final = isinstance(state, Scorecard)
    with redirect_stdout(sys.stderr):
        found = score_distribution(
            state, options.player, final=final, workers=options.workers, progress=True
        )
    best = [] if options.targets is None else _best_chances(state, found, up_to)
    what = "Points to come" if state.filled and not final else "Final score"
    if options.json:
        heading = {"rules": state.rules.name, "player": options.player}
        print_json(heading | distribution_json(found) | ({"best_chances": best} if best else {}))
    else:
        card = shared.describe_card(state)
        print_facts({"Rules": state.rules, "Card": card, "Player": options.player})
        _print_distribution(found, what, best)
    if options.plot is not None:
        from yahtzee_solver.cli import plots

        plots.save(plots.overview(found, options.player, what, best), options.plot)


def _best_chances(state: State, found: "Distribution", up_to: int | None) -> list[float]:
    """Return the best chance of 0, 1, 2 ... points: to come, or in all for a scorecard."""
    total = state.total if isinstance(state, Scorecard) else 0
    top = min(found.quantile(0.998) if up_to is None else up_to, total + points_range(state)[1])
    # Highest first, since its solve covers the others.
    return [best_chance(state, max(target - total, 0)) for target in range(top, -1, -1)][::-1]


def distribution_json(found: "Distribution") -> dict[str, object]:
    figures = ("mean", "std", "minimum", "maximum", "box_means", "box_zero_rates")
    bonuses = ("upper_bonus_rate", "yahtzee_bonus_rate", "yahtzee_bonus_mean")
    return {
        **{name: getattr(found, name) for name in (*figures, *bonuses)},
        "quantiles": {str(share): found.quantile(share) for share in QUANTILES},
        "pmf": found.pmf.tolist(),
    }


def round_scores(found: "Distribution", highest: int) -> range:
    """Return up to about eight round numbers, from above the rarest low scores to `highest`."""
    low = min(found.quantile(0.005), highest - 1)
    step = next((s for s in (1, 2, 5, 10, 25, 50, 100, 250) if highest - low <= 8 * s), 1000)
    return range(low + step - low % step, highest + 1, step)


def _print_distribution(found: "Distribution", what: str, best: list[float]) -> None:
    print(
        f"\n{what}: mean {found.mean:.2f}, SD {found.std:.2f}, "
        f"from {found.minimum} to {found.maximum}\n"
    )
    print_table(
        [
            ["Quantile", *(f"{share:.0%}" for share in QUANTILES)],
            ["Points", *(str(found.quantile(share)) for share in QUANTILES)],
        ]
    )
    if targets := round_scores(found, highest=len(best) - 1 if best else found.quantile(0.995)):
        chances = [
            ["At least", *map(str, targets)],
            ["Chance", *(percent(found.at_least(target)) for target in targets)],
        ]
        if best:
            chances.append(["Playing for it", *(percent(best[target]) for target in targets)])
        print()
        print_table(chances)
    rows = [
        [label(box), f"{mean:.2f}", percent(found.box_zero_rates[box])]
        for box, mean in found.box_means.items()
    ]
    upper_bonus = found.rules.upper_bonus * found.upper_bonus_rate
    for name, mean, rate in [
        ("upper bonus", upper_bonus, found.upper_bonus_rate),
        ("Yahtzee bonus", found.yahtzee_bonus_mean, found.yahtzee_bonus_rate),
    ]:
        if rate:
            rows.append([name, f"{mean:.2f}", percent(1 - rate)])
    if rows:
        print()
        print_table([["Box", "Mean", "Zero"], *rows])

"""`yahtzee stats`."""

import argparse
import sys
from contextlib import redirect_stdout
from typing import TYPE_CHECKING

from yahtzee_solver.cli import options as shared
from yahtzee_solver.cli.printing import percent, print_facts, print_json, print_table
from yahtzee_solver.game.names import label

if TYPE_CHECKING:
    from yahtzee_solver.players.distribution import Distribution

SUMMARY = "show the exact distribution of the score, from any card"
EXAMPLES = """\
examples:
  yahtzee stats --rules official --plot scores.png
  yahtzee stats --open sixes,yahtzee,chance --upper 45
  yahtzee stats --player single-turn --json"""
QUANTILES = (0.01, 0.05, 0.25, 0.5, 0.75, 0.95, 0.99)


def add_options(parser: argparse.ArgumentParser) -> None:
    shared.add_rules(parser)
    shared.add_card(parser)
    parser.add_argument(
        "--player", default="optimal", help="as for `yahtzee grade` (default: optimal)"
    )
    shared.add_workers(parser)
    parser.add_argument("--plot", metavar="FILE", help="also draw it, as .png, .svg or .pdf")
    shared.add_json(parser)


def run(options: argparse.Namespace) -> None:
    from yahtzee_solver.players.exact import score_distribution

    state = shared.read_state(options, shared.read_rules(options))
    if options.plot is not None:
        shared.check_picture(options.plot, (".png", ".svg", ".pdf"))
    with redirect_stdout(sys.stderr):
        found = score_distribution(state, options.player, workers=options.workers, progress=True)
    what = "Points to come" if state.filled else "Final score"
    if options.json:
        print_json({"rules": state.rules.name, "player": options.player} | distribution_json(found))
    else:
        card = shared.describe_card(state)
        print_facts({"Rules": state.rules, "Card": card, "Player": options.player})
        _print_distribution(found, what)
    if options.plot is not None:
        from yahtzee_solver.cli import plots

        plots.save(plots.overview(found, options.player, what), options.plot)


def distribution_json(found: "Distribution") -> dict[str, object]:
    figures = ("mean", "std", "minimum", "maximum", "box_means", "box_zero_rates")
    bonuses = ("upper_bonus_rate", "yahtzee_bonus_rate", "yahtzee_bonus_mean")
    return {
        **{name: getattr(found, name) for name in (*figures, *bonuses)},
        "quantiles": {str(share): found.quantile(share) for share in QUANTILES},
        "pmf": found.pmf.tolist(),
    }


def round_scores(found: "Distribution") -> range:
    """Return up to about eight round numbers that span all but the rarest scores."""
    low, high = found.quantile(0.005), found.quantile(0.995)
    step = next((s for s in (1, 2, 5, 10, 25, 50, 100, 250) if high - low <= 8 * s), 1000)
    return range(low + step - low % step, high + 1, step)


def _print_distribution(found: "Distribution", what: str) -> None:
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
    if targets := round_scores(found):
        print()
        chances = (percent(found.at_least(target)) for target in targets)
        print_table([["At least", *map(str, targets)], ["Chance", *chances]])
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

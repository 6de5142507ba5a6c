"""`yahtzee export`."""

import argparse
import sys
from contextlib import redirect_stdout

from yahtzee_solver.cli import options as shared
from yahtzee_solver.cli import outputs
from yahtzee_solver.cli.grade import add_run, read_start
from yahtzee_solver.errors import counted, printable
from yahtzee_solver.evaluation.decision_log import decision_pieces, straying
from yahtzee_solver.evaluation.runs import Run
from yahtzee_solver.presentation.decision_files import log_file, write_decisions

EXAMPLES = """\
examples:
  yahtzee export decisions.parquet --games 100000 --random-share 0.1
  yahtzee export greedy.csv --player greedy --games 100 --no-values"""


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("output", metavar="FILE", help="a name ending .parquet or .csv")
    parser.add_argument(
        "--player", default="optimal", help="as for yahtzee grade (default: optimal)"
    )
    add_run(parser, games=10_000)
    shared.add_card(parser)
    parser.add_argument(
        "--random-share",
        type=float,
        default=0.0,
        metavar="P",
        help="the share of moves to make at random, from 0 to 1 (default: 0)",
    )
    parser.add_argument("--no-values", action="store_true", help="leave out every action's value")


def run(options: argparse.Namespace) -> None:
    outputs.check(options, options.output, log_file(options.output))
    games = Run.checked(None, options.seed, options.first_game, options.games, read_start(options))
    games = straying(games, options.random_share)
    pieces = decision_pieces(
        options.player, games, not options.no_values, options.workers, progress=True
    )
    with redirect_stdout(sys.stderr):
        rows = write_decisions(options.output, pieces, games.rules)
    found = f"{counted(rows, 'decision')} from {counted(games.games, 'game')}"
    shared.show(f"Wrote {found} to {printable(options.output)}")

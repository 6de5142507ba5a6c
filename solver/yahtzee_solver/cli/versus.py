"""`yahtzee versus`."""

import argparse
import sys
from contextlib import redirect_stdout

from yahtzee_solver.cli import options as shared
from yahtzee_solver.cli.grade import add_run, read_run
from yahtzee_solver.evaluation.versus import head_to_head
from yahtzee_solver.presentation.versus import versus_json, versus_text

EXAMPLES = """\
players: those of `yahtzee grade`, to-win and to-win-exact

examples:
  yahtzee versus optimal greedy
  yahtzee versus to-win optimal --games 100000
  yahtzee versus my_player.py:play to-win --rules generala --workers 4"""


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("players", nargs=2, metavar="PLAYER", help="see below")
    add_run(parser, games=10_000)
    shared.add_json(parser)


def run(options: argparse.Namespace) -> None:
    one, other = options.players
    with redirect_stdout(sys.stderr):  # what a player prints must not end up in the JSON
        result = head_to_head(one, other, rules=shared.read_rules(options), **read_run(options))
    shared.print_result(options, lambda: versus_json(result), lambda: versus_text(result))

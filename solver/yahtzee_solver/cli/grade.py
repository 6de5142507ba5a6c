"""`yahtzee grade`."""

import argparse
import sys
from contextlib import redirect_stdout

from yahtzee_solver.cli import options as shared
from yahtzee_solver.cli.printing import print_json

SUMMARY = "measure players against the optimum, and find their mistakes"
EXAMPLES = """\
players: random, chase-yahtzees, greedy, single-turn, box-means, optimal,
         target-N, module:function or file.py:function

examples:
  yahtzee grade greedy
  yahtzee grade my_player.py:play greedy box-means --games 5000 --rules official
  yahtzee grade my_player.py:play --workers 4 --report report.html"""


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("players", nargs="+", metavar="PLAYER", help="see below")
    parser.add_argument("--games", type=int, default=1000, metavar="N", help="default: 1000")
    shared.add_rules(parser)
    parser.add_argument("--seed", type=int, default=1, metavar="N", help="default: 1")
    parser.add_argument(
        "--first-game", type=int, default=0, metavar="N", help="start at this game of the seed"
    )
    shared.add_workers(parser)
    parser.add_argument("--report", metavar="FILE.html", help="also write a page with charts")
    shared.add_json(parser)


def run(options: argparse.Namespace) -> None:
    from yahtzee_solver.cli import grade_tables
    from yahtzee_solver.players.contestant import Contestant
    from yahtzee_solver.players.grading import grade

    rules = shared.read_rules(options)
    if options.report is not None:
        shared.check_picture(options.report, (".html", ".htm"))
    with redirect_stdout(sys.stderr):  # what a player prints must not end up in the JSON
        for player in options.players:
            Contestant(player)  # a misspelt last name should not cost the runs before it
        grades = [
            grade(
                player,
                options.games,
                rules,
                options.seed,
                first_game=options.first_game,
                workers=options.workers,
                progress=True,
            )
            for player in options.players
        ]
    if options.json:
        print_json(grade_tables.as_json(grades))
    else:
        grade_tables.print_all(grades)
    if options.report is not None:
        from yahtzee_solver.cli.report import write_report

        write_report(options.report, grades)

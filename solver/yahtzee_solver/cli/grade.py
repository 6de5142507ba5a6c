"""`yahtzee grade`."""

import argparse
import sys
from contextlib import redirect_stdout

from yahtzee_solver.cli import options as shared
from yahtzee_solver.safe_files import write_file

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
    add_run(parser, games=1000)
    parser.add_argument("--report", metavar="FILE.html", help="also write a page with charts")
    shared.add_json(parser)


def add_run(parser: argparse.ArgumentParser, games: int) -> None:
    """Add the options that say which seeded games to play, and where."""
    parser.add_argument("--games", type=int, default=games, metavar="N", help=f"default: {games}")
    shared.add_rules(parser)
    parser.add_argument("--seed", type=int, default=1, metavar="N", help="default: 1")
    parser.add_argument(
        "--first-game", type=int, default=0, metavar="N", help="start at this game of the seed"
    )
    shared.add_workers(parser)


def run(options: argparse.Namespace) -> None:
    from yahtzee_solver.evaluation.grading import grade
    from yahtzee_solver.players.contestant import Contestant
    from yahtzee_solver.presentation.grades import grades_json, grades_text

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
        shared.print_json(grades_json(grades))
    else:
        print(grades_text(grades))
    if options.report is not None:
        from yahtzee_solver.presentation.report import report_html

        write_file(options.report, report_html(grades).encode(errors="replace"))

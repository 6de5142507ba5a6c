"""`yahtzee review`."""

import argparse
from typing import TYPE_CHECKING

from yahtzee_solver.cli import options as shared
from yahtzee_solver.errors import YahtzeeError
from yahtzee_solver.notation.text import parse_file
from yahtzee_solver.safe_files import write_file

if TYPE_CHECKING:
    from yahtzee_solver.game.game import Game
    from yahtzee_solver.game.match import Match

SUMMARY = "review a game or a match: each move's loss and each roll's luck"
EXAMPLES = """\
a record has one decision a line:
  rules official
  11346 keep 34
  23445 keep 2345
  23456 score large straight

a match is judged by each player's chance of winning:
  players Ann, Ben
  Ann: 23456 score large straight
  Ben: 11346 keep 34

examples:
  yahtzee review game.txt
  yahtzee review game.txt --target 250 --json
  yahtzee review match.txt --plot match.png"""


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="the record of a game or a match")
    parser.add_argument(
        "--target", type=int, metavar="T", help="judge by the chance of a final total T or more"
    )
    match = parser.add_argument_group("for a match")
    match.add_argument("--plot", metavar="FILE", help="also draw it, as .png, .svg or .pdf")
    shared.add_exactness(match)
    shared.add_json(parser)


def run(options: argparse.Namespace) -> None:
    from yahtzee_solver.game.match import Match, parse_game_or_match

    played = parse_file(options.file, "a game record", parse_game_or_match)
    if isinstance(played, Match):
        _review_match(played, options)
    else:
        _review_game(played, options)


def _review_match(match: "Match", options: argparse.Namespace) -> None:
    from yahtzee_solver.coach.reviewing import review
    from yahtzee_solver.presentation.match_reviews import match_review_json, match_review_text

    if options.target is not None:
        raise YahtzeeError("a match is judged by the chance of winning: leave out --target")
    if options.plot is not None:
        shared.check_picture(options.plot, (".png", ".svg", ".pdf"))
    found = review(match, exact=options.exact)
    shared.point_to_classic_yacht_in_file(match.rules, options.file)
    for name, game in match.games.items():
        shared.show_notes(game.start, name)
    if options.json:
        shared.print_json(match_review_json(found))
    else:
        print(match_review_text(found))
    if options.plot is not None:
        from yahtzee_solver.presentation.match_plot import match_figure
        from yahtzee_solver.presentation.plots import rendered

        kind = options.plot.rpartition(".")[2].lower()
        write_file(options.plot, rendered(match_figure(found), kind))


def _review_game(game: "Game", options: argparse.Namespace) -> None:
    from yahtzee_solver.coach.reviewing import review
    from yahtzee_solver.presentation.reviews import review_json, review_text

    if options.plot is not None or options.exact is not None:
        raise YahtzeeError(
            "--plot, --exact and --estimate are for a match, whose record has a line such as "
            "'players Ann, Ben'"
        )
    found = review(game, target=options.target)
    shared.point_to_classic_yacht_in_file(game.rules, options.file)
    shared.show_notes(game.start)
    if options.json:
        shared.print_json(review_json(found))
    else:
        print(review_text(found))

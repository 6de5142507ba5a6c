"""`yahtzee review`."""

import argparse
from functools import partial
from typing import TYPE_CHECKING

from yahtzee_solver.cli import options as shared
from yahtzee_solver.errors import YahtzeeError
from yahtzee_solver.notation.text import parse_file
from yahtzee_solver.showing import Charted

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
  yahtzee review game.csv --rules yatzy --plot game.png
  yahtzee review match.txt --plot match.png"""


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="the record of a game or a match")
    parser.add_argument(
        "--target", type=int, metavar="T", help="judge by the chance of a final total T or more"
    )
    shared.add_rules(parser, default="those that the record names, or else basic")
    shared.add_plot(parser)
    shared.add_exactness(parser.add_argument_group("for a match"))
    shared.add_json(parser)


def run(options: argparse.Namespace) -> None:
    from yahtzee_solver.game.match import Match, parse_game_or_match

    rules = None if options.rules is None else shared.read_rules(options)
    played = parse_file(options.file, "a game record", partial(parse_game_or_match, rules=rules))
    if options.plot is not None:
        shared.check_picture(options.plot)
    if isinstance(played, Match):
        found: Charted = _review_match(played, options)
    else:
        found = _review_game(played, options)
    if options.plot is not None:
        shared.write_plot(options.plot, found.plot())


def _review_match(match: "Match", options: argparse.Namespace) -> Charted:
    from yahtzee_solver.coach.reviewing import review
    from yahtzee_solver.presentation.match_reviews import match_review_json, match_review_text

    if options.target is not None:
        raise YahtzeeError("a match is judged by the chance of winning: leave out --target")
    found = review(match, exact=options.exact, quick=options.exact is None)
    shared.point_to_classic_yacht_in_file(match.rules, options.file)
    starts = {name: game.start for name, game in match.games.items()}
    for name, start in starts.items():
        shared.show_notes(start, name)
    last = max(starts, key=lambda name: len(starts[name].open))
    shared.note_uneven_turns(last, starts[last], starts)
    if options.json:
        shared.print_json(match_review_json(found))
    else:
        print(match_review_text(found))
    return found


def _review_game(game: "Game", options: argparse.Namespace) -> Charted:
    from yahtzee_solver.coach.reviewing import review
    from yahtzee_solver.presentation.reviews import review_json, review_text

    if options.exact is not None:
        raise YahtzeeError(
            "--exact and --estimate are for a match, whose record has a line such as "
            "'players Ann, Ben'"
        )
    found = review(game, target=options.target)
    shared.point_to_classic_yacht_in_file(game.rules, options.file)
    shared.show_notes(game.start)
    if options.json:
        shared.print_json(review_json(found))
    else:
        print(review_text(found))
    return found

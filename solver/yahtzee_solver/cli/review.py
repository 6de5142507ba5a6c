"""`yahtzee review`."""

import argparse

from yahtzee_solver.cli import options as shared

SUMMARY = "review a game: each move's loss and each roll's luck"
EXAMPLES = """\
a record has one decision a line:
  rules official
  11346 keep 34
  23445 keep 2345
  23456 score large straight

examples:
  yahtzee review game.txt
  yahtzee review game.txt --target 250 --json"""


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="the game's record")
    parser.add_argument(
        "--target", type=int, metavar="T", help="judge by the chance of a final total T or more"
    )
    shared.add_json(parser)


def run(options: argparse.Namespace) -> None:
    from yahtzee_solver.coach.reviewing import review
    from yahtzee_solver.game.game import Game
    from yahtzee_solver.presentation.reviews import review_json, review_text

    game = Game.load(options.file)
    found = review(game, target=options.target)
    shared.point_to_classic_yacht_in_file(game.rules, options.file)
    shared.show_notes(game.start)
    if options.json:
        shared.print_json(review_json(found))
    else:
        print(review_text(found))

"""`yahtzee rules`."""

import argparse

from yahtzee_solver.cli.printing import print_table
from yahtzee_solver.game.rules import Rules

SUMMARY = "list the built-in rule sets, or print one in full"
EXAMPLES = """\
examples:
  yahtzee rules
  yahtzee rules official > family.toml     (then edit it, and use --rules family.toml)
  yahtzee rules family.toml"""

_DESCRIPTIONS = {
    "basic": "the default: Yahtzee with no Yahtzee bonus and no joker",
    "official": "the boxed game: 100 for each extra Yahtzee, and the forced joker",
    "free-joker": "the Yahtzee bonus, and a joker that may go in any open box",
    "no-joker": "the Yahtzee bonus, and no joker",
    "yatzy": "Scandinavian Yatzy: 15 boxes, with pairs, and an upper bonus of 50",
    "yacht": "Yacht as in Clubhouse Games: 12 boxes",
}


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("rules", nargs="?", metavar="RULES", help="a name or a TOML file")


def run(options: argparse.Namespace) -> None:
    if options.rules is None:
        print_table(_DESCRIPTIONS.items(), left=(0, 1))
        print("\n`yahtzee rules NAME` prints one in full, as a house-rules file to edit.")
        return
    rules = Rules.load(options.rules)
    print(f"# {' '.join(str(rules).splitlines())}")
    print(f"# Boxes: {' '.join(rules.boxes)}")
    print(rules.to_toml(), end="")

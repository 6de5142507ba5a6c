"""`yahtzee rules`."""

import argparse

from yahtzee_solver.cli.printing import print_table
from yahtzee_solver.game.rules import Rules
from yahtzee_solver.game.settings import DESCRIPTIONS

SUMMARY = "list the built-in rule sets, or print one in full"
EXAMPLES = """\
examples:
  yahtzee rules
  yahtzee rules official > family.toml     (then edit it, and use --rules family.toml)
  yahtzee rules family.toml"""


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("rules", nargs="?", metavar="RULES", help="a name or a TOML file")


def run(options: argparse.Namespace) -> None:
    if options.rules is None:
        print_table(DESCRIPTIONS.items(), left=(0, 1))
        print(
            "\nThe default is basic. `yahtzee rules NAME` prints one as a house-rules file to edit."
        )
        return
    rules = Rules.load(options.rules)
    print(f"# {' '.join(str(rules).splitlines())}")
    print(f"# Boxes: {' '.join(rules.boxes)}")
    print(rules.to_toml(), end="")

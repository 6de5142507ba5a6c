"""`yahtzee rules`."""

import argparse
import sys

from yahtzee_solver.presentation import text
from yahtzee_solver.rules.presets import PRESETS
from yahtzee_solver.rules.rules import Rules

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
        print(text.table([(name, PRESETS[name].description) for name in PRESETS], left=(0, 1)))
        print(
            "\nThe default is basic. `yahtzee rules NAME` prints one as a house-rules file to edit."
        )
        return
    rules = Rules.load(options.rules)
    if hasattr(sys.stdout, "reconfigure") and not sys.stdout.isatty():
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")  # as TOML is, on any system
    print(f"# {rules}")
    print(f"# Boxes: {' '.join(rules.boxes)}")
    print(rules.to_toml(), end="")

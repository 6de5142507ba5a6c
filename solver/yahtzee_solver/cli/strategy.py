"""`yahtzee strategy`."""

import argparse
import os

from yahtzee_solver.cli import options as shared
from yahtzee_solver.cli import outputs
from yahtzee_solver.errors import YahtzeeError
from yahtzee_solver.presentation.strategies import words_text
from yahtzee_solver.rules.presets import PRESETS
from yahtzee_solver.rules.rules import name_to_write
from yahtzee_solver.strategy.strategy import (
    STRATEGY_FILE,
    STRATEGY_PAGE,
    USUAL_KEEPS,
    Strategy,
    check_search,
    find_strategy,
    shipped,
)

EXAMPLES = """\
examples:
  yahtzee strategy --rules official
  yahtzee strategy --rules family.toml --keeps 4 --output mine.toml
  yahtzee strategy mine.toml --output mine.html
  yahtzee strategy --rules official --conditions 7
  yahtzee strategy --rules yatzy --words"""


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", nargs="?", metavar="FILE", help="show this strategy instead")
    shared.add_rules(parser)
    shared.add_number(parser, "--keeps", "the most keep rules (default: 8)")
    shared.add_number(parser, "--conditions", "the most in all (default: 14 for 8 keep rules)")
    shared.add_number(parser, "--seed", "search, even if a strategy is built in (default: 1)")
    parser.add_argument(
        "--output",
        action="append",
        default=[],
        metavar="FILE",
        help="also write it: .toml to edit or grade, or .html to print",
    )
    parser.add_argument("--words", action="store_true", help="list the words that a file may use")


def run(options: argparse.Namespace) -> None:
    if options.file and {options.rules, options.keeps, options.conditions, options.seed} != {None}:
        raise YahtzeeError(
            "a strategy's file has its rules: leave out --rules, and the search's options"
        )
    if options.file in PRESETS and not shipped(options.file) and not os.path.exists(options.file):
        raise YahtzeeError(f"to find a strategy for {options.file}, give --rules {options.file}")
    strategy = Strategy.load(options.file) if options.file else None
    rules = strategy.rules if strategy else shared.read_rules(options)
    rules.refuse_columns("strategy")
    if options.words:
        shared.show(words_text(rules))
        return
    for path in options.output:
        kind = STRATEGY_FILE if path.lower().endswith(".toml") else STRATEGY_PAGE
        outputs.check(options, path, kind, (".toml", ".html", ".htm"))
    keeps = USUAL_KEEPS if options.keeps is None else options.keeps
    preset = name_to_write(rules) or ""
    is_usual = (keeps, options.conditions, options.seed) == (USUAL_KEEPS, None, None)
    if not strategy and is_usual and shipped(preset):
        strategy = Strategy.load(preset)
    if not strategy:
        asked = rules, keeps, 1 if options.seed is None else options.seed
        check_search(*asked, options.conditions)
        shared.complain(
            "note", f"searching for a strategy under {rules.name}, which takes a minute or more"
        )
        strategy = find_strategy(*asked, conditions=options.conditions)
    shown = str(strategy)
    for path in options.output:
        (strategy.save if path.lower().endswith(".toml") else strategy.report)(path)
    shared.show(shown)

"""What several commands share: options, the position that they describe, and ways to report."""

import argparse
import json
import sys
from collections.abc import Callable

from yahtzee_solver.errors import (
    MissingDetailError,
    PositionError,
    YahtzeeError,
    printable,
    whole_number,
)
from yahtzee_solver.game.card_checks import checked_entry
from yahtzee_solver.game.scorecard import Scorecard
from yahtzee_solver.game.state import State
from yahtzee_solver.limits import MAX_NEED
from yahtzee_solver.notation.entries import BoxListError
from yahtzee_solver.rules.presets import PRESETS
from yahtzee_solver.rules.rules import Rules
from yahtzee_solver.rules.scoring import most_lost, possible_entries


def add_number(parser: argparse._ActionsContainer, flag: str, purpose: str) -> None:
    parser.add_argument(flag, type=int, metavar="N", help=purpose)


def add_rules(parser: argparse.ArgumentParser, default: str = "basic") -> None:
    parser.add_argument(
        "--rules",
        metavar="RULES",
        help=f"{', '.join(PRESETS)}, or a house-rules TOML file (default: {default}; "
        "the boxed game's rules are official)",
    )


def add_json(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print JSON instead of a table")


def add_exactness(parser: argparse._ActionsContainer) -> None:
    """Sets `exact` to True, False or None, as the library takes it."""
    either = parser.add_mutually_exclusive_group()
    for flag, exact, purpose in [
        ("--exact", True, "insist on exact chances of winning (default: where that is quick)"),
        ("--estimate", False, "always estimate the chances of winning, thoroughly if it fits"),
    ]:
        either.add_argument(flag, dest="exact", action="store_const", const=exact, help=purpose)


def add_workers(parser: argparse.ArgumentParser) -> None:
    add_number(parser, "--workers", "processes, for a slow player")


def add_targets(parser: argparse.ArgumentParser, purpose: str) -> None:
    """With no number, the option's value is True."""
    parser.add_argument("--targets", nargs="?", type=int, const=True, metavar="N", help=purpose)


def add_card(parser: argparse.ArgumentParser) -> None:
    card = parser.add_argument_group("the card (default: empty)")
    boxes = card.add_mutually_exclusive_group()
    for flag in ("open", "filled"):
        boxes.add_argument(
            f"--{flag}", nargs="+", action="extend", metavar="BOX", help=f"the {flag} boxes"
        )
    boxes.add_argument(
        "--card",
        action="append",
        metavar="ENTRIES",
        help='the card as written: "ones=3, full house=25, yahtzee=0"',
    )
    boxes.add_argument(
        "--card-file", metavar="FILE", help="the card in a file: text, CSV, Markdown or JSON"
    )
    add_number(
        card, "--upper", "the sum of the upper boxes; needed when some are filled and some open"
    )
    card.add_argument(
        "--yahtzee-box",
        type=int,
        metavar="0|50",
        help="what the filled Yahtzee box holds; needed when a bonus or a box depends on it",
    )
    add_number(card, "--spare", "the spare rolls in hand, if the rules have them")


def flags_given(options: argparse.Namespace, names: tuple[str, ...]) -> list[str]:
    given = (name for name in names if vars(options)[name] is not None)
    return [f"--{name.replace('_', '-')}" for name in given if vars(options)[name] is not False]


def read_rules(options: argparse.Namespace) -> Rules:
    """A strategy brings its own rules, unless others are given."""
    players = [*getattr(options, "players", ()), getattr(options, "player", None) or ""]
    if options.rules is None and options.command != "advise":
        for name in players:
            if name.lower().endswith(".toml"):
                from yahtzee_solver.strategy.strategy import Strategy

                return Strategy.load(name).rules
    return Rules.load("basic" if options.rules is None else options.rules)


def read_highest_target(options: argparse.Namespace, rules: Rules | None = None) -> int | None:
    """Return the N of `--targets N`, if any. It may be negative if `rules` can subtract."""
    if options.targets is None or options.targets is True:
        return None
    lowest = -MAX_NEED if rules and rules.settings.subtracting_boxes else 1
    return whole_number(options.targets, "--targets", lowest, MAX_NEED)


def read_state(options: argparse.Namespace, rules: Rules) -> State:
    if options.card is not None or options.card_file is not None:
        return _read_card(options, rules)
    if rules.columns:
        if {options.upper, options.yahtzee_box} != {None} or options.open or options.filled:
            raise PositionError(f"{rules.name} has columns, so give the whole card with --card")
        return Scorecard(rules, spare=options.spare)
    filled = _filled_boxes(options, rules)
    return state_of_boxes(rules, filled, options.upper, options.yahtzee_box, options.spare)


def state_of_boxes(
    rules: Rules,
    filled: list[str],
    upper: int | None,
    yahtzee_box: int | None,
    spare: int | None,
    key: str = "--{} ",
) -> State:
    """`key` is how the user writes a detail's name before its number."""
    holds_50 = None
    if yahtzee_box is not None:
        checked_entry(rules, rules.names.index("yahtzee"), yahtzee_box)
        if "yahtzee" not in filled:
            raise PositionError(
                f"the {rules.yahtzee_word} box cannot both be open and hold {yahtzee_box}; "
                f"list it as filled, or leave out {key.format('yahtzee-box')}{yahtzee_box}"
            )
        holds_50 = yahtzee_box > 0
    try:
        return State(rules, filled=filled, upper=upper, yahtzee_50=holds_50, spare=spare)
    except MissingDetailError as error:
        remedy = f"{key.format(error.keyword)}N, {error.meaning}"
        if error.keyword == "yahtzee_50":
            entries = possible_entries(rules, rules.names.index("yahtzee"))
            remedy = key.format("yahtzee-box") + " or ".join(map(str, entries))
        raise PositionError(f"{error.problem}: give {remedy}") from None


def read_total(state: State, given: int | None, name: str = "--total") -> int | None:
    """Return the score so far, if the card or the user tells it."""
    if isinstance(state, Scorecard):
        if given not in (None, state.total):
            raise YahtzeeError(f"{name} is {given}, but the card adds up to {state.total}")
        return state.total
    least = state.upper - most_lost(state.rules, state.cell.filled)
    return None if given is None else whole_number(given, name, least, MAX_NEED)


def show(text: str) -> None:
    """Print lines for people. A name in them may hold codes that a terminal would obey."""
    print("\n".join(map(printable, text.split("\n"))))


def print_json(content: object) -> None:
    print(json.dumps(content, indent=2, allow_nan=False))


def print_result(
    options: argparse.Namespace, as_json: Callable[[], object], as_text: Callable[[], str]
) -> None:
    if options.json:
        print_json(as_json())
    else:
        show(as_text())


def complain(level: str, problem: object) -> None:
    if sys.stderr is not None:
        line = printable(" ".join(str(problem).splitlines()))
        print(f"yahtzee: {level}: {line}", file=sys.stderr)


def show_notes(card: Scorecard, player: str | None = None) -> None:
    for note in card.notes:
        complain("note", f"{player}: {note}" if player else note)


def _read_card(options: argparse.Namespace, rules: Rules) -> Scorecard:
    if options.upper is not None or options.yahtzee_box is not None:
        flag = "--card-file" if options.card is None else "--card"
        raise PositionError(f"{flag} holds the whole card: leave out --upper and --yahtzee-box")
    try:
        if options.card is None:
            card = Scorecard.load(options.card_file, rules, spare=options.spare)
        else:
            card = Scorecard(rules, ", ".join(options.card), spare=options.spare)
    except MissingDetailError as error:
        raise PositionError(f"{error.problem}: give --spare N, {error.meaning}") from None
    except BoxListError as error:
        raise BoxListError(
            f"{error}{'. To name the open boxes, use --open' * (not rules.columns)}"
        ) from None
    show_notes(card)
    return card


def _filled_boxes(options: argparse.Namespace, rules: Rules) -> list[str]:
    if options.open is None:
        return rules.names.read_many(" ".join(options.filled or []))
    open_boxes = rules.names.read_many(" ".join(options.open))
    return [box for box in rules.boxes if box not in open_boxes]

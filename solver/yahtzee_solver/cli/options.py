"""Options that several commands share, and the position that they describe."""

import argparse
from importlib.util import find_spec

from yahtzee_solver.engine.safe_files import check_replaceable, writing_errors
from yahtzee_solver.engine.target import MAX_NEED
from yahtzee_solver.errors import PositionError, YahtzeeError, quoted, whole_number
from yahtzee_solver.game.boxes import UPPER_NAMES
from yahtzee_solver.game.names import label, read_boxes
from yahtzee_solver.game.rules import Rules
from yahtzee_solver.game.scorecard import Scorecard, possible_entries
from yahtzee_solver.game.settings import BUILT_IN
from yahtzee_solver.game.state import State


def add_rules(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--rules",
        metavar="RULES",
        help=f"{', '.join(BUILT_IN)}, or a house-rules TOML file (default: basic; "
        "the boxed game's rules are official)",
    )


def add_json(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print JSON instead of a table")


def add_workers(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--workers", type=int, metavar="N", help="processes, for a slow player")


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
    card.add_argument(
        "--upper",
        type=int,
        metavar="N",
        help="the sum of the upper boxes; needed when some are filled and some open",
    )
    card.add_argument(
        "--yahtzee-box",
        type=int,
        metavar="0|50",
        help="what the filled Yahtzee box holds; needed when the rules pay a Yahtzee bonus",
    )


def read_rules(options: argparse.Namespace) -> Rules:
    return Rules.load("basic" if options.rules is None else options.rules)


def read_highest_target(options: argparse.Namespace) -> int | None:
    """Return the N of `--targets N`, or None if no number was given."""
    if options.targets is None or options.targets is True:
        return None
    return whole_number(options.targets, "--targets", 1, MAX_NEED)


def read_state(options: argparse.Namespace, rules: Rules) -> State:
    if options.card is not None:
        if options.upper is not None or options.yahtzee_box is not None:
            raise PositionError("--card holds the whole card: leave out --upper and --yahtzee-box")
        return Scorecard(rules, ", ".join(options.card))
    filled = _filled_boxes(options, rules)
    holds_50 = None
    if options.yahtzee_box is not None:
        Scorecard(rules, {"yahtzee": options.yahtzee_box})  # refuses what the box cannot hold
        if "yahtzee" not in filled:
            raise PositionError(
                f"the Yahtzee box cannot both be open and hold {options.yahtzee_box}; "
                "list it as filled, or leave out --yahtzee-box"
            )
        holds_50 = options.yahtzee_box > 0
    try:
        return State(rules, filled=filled, upper=options.upper, yahtzee_50=holds_50)
    except PositionError as error:
        message = str(error).replace("give upper", "give --upper")
        entries = " or ".join(map(str, possible_entries(rules, rules.yahtzee_box)))
        message = message.replace("yahtzee_50, whether it holds 50", f"--yahtzee-box {entries}")
        raise PositionError(message) from None


def check_picture(path: str, suffixes: tuple[str, ...]) -> None:
    """Refuse now what would otherwise fail after a long run."""
    if find_spec("matplotlib") is None:
        raise YahtzeeError("charts need matplotlib, the plot extra: pip install matplotlib")
    if not path.lower().endswith(suffixes):
        raise YahtzeeError(f"found {quoted(path)}, expected a name ending {', '.join(suffixes)}")
    with writing_errors(path, YahtzeeError):
        check_replaceable(path)


def describe_card(state: State) -> str:
    if not state.filled:
        return "empty"
    if not state.open:
        return "full"
    shorter = "open" if len(state.open) <= len(state.filled) else "filled"
    parts = [f"{', '.join(map(label, getattr(state, shorter)))} {shorter}"]
    if set(state.filled) & set(UPPER_NAMES) and set(state.open) & set(UPPER_NAMES):
        reached = state.upper == state.rules.upper_threshold
        parts.append("upper bonus earned" if reached else f"upper total {state.upper}")
    if state.rules.yahtzee_bonus and "yahtzee" in state.filled:
        parts.append("Yahtzee scored" if state.yahtzee_50 else "Yahtzee zeroed")
    return "; ".join(parts)


def _filled_boxes(options: argparse.Namespace, rules: Rules) -> list[str]:
    if options.open is None:
        return read_boxes(" ".join(options.filled or []), rules.boxes)
    open_boxes = read_boxes(" ".join(options.open), rules.boxes)
    return [box for box in rules.boxes if box not in open_boxes]

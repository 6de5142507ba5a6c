"""The options of `yahtzee advise` that say who else is playing."""

import argparse
import re
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from yahtzee_solver.cli import options as shared
from yahtzee_solver.coach.advice import Opponent, Seat
from yahtzee_solver.errors import (
    MissingDetailError,
    NoTotalError,
    PositionError,
    YahtzeeError,
    counted,
    printable,
)
from yahtzee_solver.game.scorecard import Scorecard, card_in_text
from yahtzee_solver.game.state import State
from yahtzee_solver.limits import MAX_PLAYERS
from yahtzee_solver.notation.entries import BoxListError
from yahtzee_solver.notation.players import read_player
from yahtzee_solver.notation.text import naming
from yahtzee_solver.rules.rules import Rules

_OWN_CARD = ("card", "card_file", "open", "filled", "upper", "yahtzee_box", "spare", "total")
# What may stand beside an opponent's open boxes. They are named after the options for one's own.
_DETAIL = re.compile(
    r"(?i)\b(?:(?P<upper>upper(?:[ _-]*(?:sub)?total)?)|(?P<total>total)|"
    r"(?P<spare>(?:spare|saved|bonus|extra)[ _-]*rolls?|spare)|"
    r"(?P<yahtzee_box>yahtzee(?:[ _-]*box)?))[\s=:]*(?P<number>-?\d{1,9})\b"
)


class _Standing(NamedTuple):
    state: State
    total: int | None


def add_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("playing to win")
    cards = group.add_mutually_exclusive_group()
    cards.add_argument(
        "--opponent",
        nargs="+",
        action="extend",
        metavar="CARD",
        help="each opponent, in the order that they play after you: a card in quotes, a final "
        'total, or open boxes, as in "fours, chance, upper=51, yahtzee-box=0, total=180"',
    )
    cards.add_argument("--sheet", metavar="FILE", help="everyone's card, a column for each player")
    group.add_argument(
        "--player",
        metavar="NAME",
        help="who on the sheet is to move (default: the first with the most boxes open)",
    )
    group.add_argument(
        "--lead",
        type=int,
        action="append",
        metavar="N",
        help="your total less an opponent's, once for each; in place of the totals",
    )
    shared.add_exactness(group)


def has_opponents(options: argparse.Namespace) -> bool:
    """Also refuses the options that do not go with the answer."""
    if options.player is not None and options.sheet is None:
        raise YahtzeeError("--player goes with --sheet")
    if options.lead is not None and options.opponent is None:
        raise YahtzeeError("--lead goes with --opponent")
    if options.opponent is None and options.sheet is None:
        if options.exact is not None:
            raise YahtzeeError("--exact and --estimate go with --opponent or --sheet")
        return False
    if goals := shared.flags_given(options, ("single_turn", "need", "target")):
        flag = "--opponent" if options.sheet is None else "--sheet"
        raise YahtzeeError(f"{flag} plays to win, and {goals[0]} is another goal: give only one")
    return True


def read_seat(options: argparse.Namespace, rules: Rules) -> tuple[State, Seat]:
    """Return the card that is to move, and whom it faces."""
    player, mine, others = (_typed if options.sheet is None else _sheet)(options, rules)
    if not mine.state.open:
        raise PositionError(f"the card of {player or 'the player'} is full, so there is no move")
    states = {name: other.state for name, other in others.items()}
    leads = _leads(mine.total, {name: other.total for name, other in others.items()}, options.lead)
    _check_turns({player or "your card": mine.state} | states)
    return mine.state, Seat(player, [*map(Opponent, states, states.values(), leads)])


def _leads(mine: int | None, totals: dict[str, int | None], given: list[int] | None) -> list[int]:
    if given is None:
        or_lead = "or give --lead, your total less the opponent's"
        if mine is None:
            raise NoTotalError(f"your card has no total: give --total, {or_lead}")
        for name, total in totals.items():
            if total is None:
                raise NoTotalError(f"{name} has no total: add total=N to its boxes, {or_lead}")
        return [mine - total for total in totals.values() if total is not None]
    if len(given) != len(totals):
        found = f"{counted(len(totals), 'opponent')} and {counted(len(given), 'lead')}"
        raise YahtzeeError(f"found {found}, expected --lead once for each opponent")
    for (name, total), lead in zip(totals.items(), given, strict=True):
        if total is not None:
            if mine is not None and mine - total != lead:
                raise PositionError(
                    f"the lead over {name} is {lead}, but the totals make it {mine - total}"
                )
            mine = total + lead
    return given


def _sheet(
    options: argparse.Namespace, rules: Rules
) -> tuple[str | None, _Standing, dict[str, _Standing]]:
    from yahtzee_solver.game.match import next_to_move, opponents_of

    if flags := shared.flags_given(options, _OWN_CARD):
        raise YahtzeeError(f"--sheet holds everyone's card: leave out {flags[0]}")
    cards = Scorecard.load_sheet(options.sheet, rules)
    if not 2 <= len(cards) <= MAX_PLAYERS:
        raise PositionError(
            f"{printable(options.sheet)}: found {counted(len(cards), 'player')}, expected 2 to "
            f"{MAX_PLAYERS}{'; for one card, use --card-file' * (len(cards) == 1)}"
        )
    named = options.player
    player = next_to_move(cards) if named is None else read_player(named, list(cards))
    for name, card in cards.items():
        shared.show_notes(card, name)
    standings = {name: _Standing(card, card.total) for name, card in cards.items()}
    others = {name: standings[name] for name in opponents_of(player, cards)}
    return player, standings[player], others


def _typed(
    options: argparse.Namespace, rules: Rules
) -> tuple[str | None, _Standing, dict[str, _Standing]]:
    mine = shared.read_state(options, rules)
    if not mine.filled and options.lead is None and options.total is None:
        mine = Scorecard(rules, spare=mine.spare)
    others = {}
    for number, text in enumerate(options.opponent, 1):
        name = f"opponent {number}" if len(options.opponent) > 1 else "opponent"
        with naming(f"{name}, under the rules {rules.name}"):
            others[name] = _opponent(name, text, rules)
    return None, _Standing(mine, shared.read_total(mine, options.total)), others


def _check_turns(cards: dict[str, State]) -> None:
    """Refuse a written card that lags, since it may lack entries. A list of boxes is as meant."""
    turns = {name: len(card.open) for name, card in cards.items() if card.open}
    for name, left in turns.items():
        ahead = min(turns, key=turns.__getitem__)
        if isinstance(cards[name], Scorecard) and left > turns[ahead] + 1:
            raise PositionError(
                f"{name} has {left} turns left and {ahead} has {turns[ahead]}, but players are "
                "never more than a turn apart. Write every filled box with its points, or if "
                "that is the position, list the open boxes instead"
            )


def _opponent(name: str, text: str, rules: Rules) -> _Standing:
    if re.fullmatch(r"\s*(?![1-6]\b)-?\d{1,9}\s*", text):  # 1 to 6 name the upper boxes
        finished = State(rules, filled=rules.boxes)
        return _Standing(finished, shared.read_total(finished, int(text), "the final total"))
    # "yahtzee=50" alone is a card's entry.
    has_details = re.search(r"(?i)upper|total|box|spare|roll", text)
    if not (boxes := _open_boxes(_DETAIL.sub("", text) if has_details else text, rules)):
        shared.show_notes(card := card_in_text(rules, text), name)
        return _Standing(card, card.total)
    details: dict[str, int] = {}
    for found in _DETAIL.finditer(text):
        key = next(key for key in ("upper", "total", "yahtzee_box", "spare") if found[key])
        if key in details:
            raise PositionError(f"{found[key]} is given twice")
        details[key] = int(found["number"])
    filled = [box for box in rules.boxes if box not in boxes]
    upper, yahtzee_box = details.get("upper"), details.get("yahtzee_box")
    try:
        state = shared.state_of_boxes(
            rules, filled, upper, yahtzee_box, details.get("spare"), key="{}="
        )
    except PositionError as error:
        raise PositionError(f"read as a list of the open boxes, {error}") from None
    return _Standing(state, shared.read_total(state, details.get("total"), "the total"))


def _open_boxes(text: str, rules: Rules) -> Sequence[str]:
    """Return none unless the text is a list of boxes."""
    try:
        Scorecard(rules, text)
    except BoxListError as error:
        return error.boxes
    except MissingDetailError:  # a card, but for its spare rolls
        pass
    except YahtzeeError:
        with suppress(YahtzeeError):  # in "3, 4", the numbers are names
            return [] if "=" in text or ":" in text else rules.names.read_many(text)
    return []

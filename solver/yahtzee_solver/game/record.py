"""What a game's record holds: the rules, the first card, and the decisions. So does a match's."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterable
from typing import NamedTuple, Protocol, Self, TypeVar

from yahtzee_solver.errors import RulesError
from yahtzee_solver.game.actions import Action, Keep
from yahtzee_solver.game.scorecard import Scorecard, filled_in
from yahtzee_solver.notation.accounting import account_for
from yahtzee_solver.notation.cards import read_card_text, write_card_text
from yahtzee_solver.notation.dice import Dice, write_dice
from yahtzee_solver.notation.records import Line, WrittenRecord, naming_line, split_roll
from yahtzee_solver.rules.rules import Rules, house_rules, preset_rules


class Decision(NamedTuple):
    """A move and the position that it was made in. The dice are in the order entered."""

    card: Scorecard
    dice: Dice
    rolls_left: int
    action: Action


class _Steps(Protocol):
    """A `Game` or a `Match`."""

    def roll(self, dice: str) -> Self: ...

    def play(self, move: str) -> Self: ...


_Played = TypeVar("_Played", bound=_Steps)


def read_cards(written: WrittenRecord, given: Rules | None) -> list[Scorecard]:
    """Return each player's starting card. The first carries the notes on the whole record."""
    rules, cards = _read_rules(written, given), list[Scorecard]()
    # Unlike a sheet, a record has no card that a column of turns or notes could be.
    unread = [c for c in written.unread if not rules.names.meanings(c.name) & {"aside", "counter"}]
    for line in written.seating.cards.values() if written.seating else [written.card]:
        with naming_line(line):
            card = read_card_text(line.text, rules.names)
            card.notes.extend([] if cards else account_for(unread, rules.names))
            cards.append(filled_in(rules, card))
    return cards


def replay(
    game: _Played, rolls: list[Line], check: Callable[[_Played, Line], None] | None = None
) -> _Played:
    for line in rolls:
        with naming_line(line):
            if check:
                check(game, line)
            dice, move = split_roll(line.text)
            game = game.roll(dice) if move is None else game.roll(dice).play(move)
    return game


def write_rules(rules: Rules) -> str:
    is_preset = rules.preset and Rules.load(rules.preset).labels == rules.labels
    return f"rules {rules.preset}" if is_preset else f"rules\n{rules.to_toml()}end"


def write_card(card: Scorecard) -> str:
    text = write_card_text(card.points, card.extra_yahtzees, card.rules.names)
    spare = f"spare rolls={card.spare}" * card.rules.has_spare_rolls
    return ", ".join(filter(None, (text, spare)))


def is_fresh(card: Scorecard) -> bool:
    """Whether a record need not state it."""
    return not card.filled and card.spare == card.rules.extra_rolls


def write_rolls(decisions: Iterable[Decision], showing: Dice | None) -> list[str]:
    lines = []
    for card, dice, _, action in decisions:
        if isinstance(action, Keep):
            move = f"keep {write_dice(action.dice)}" if action.dice else str(action)
        else:
            move = f"score {card.rules.names.to_read_back(action.box)}"
        lines.append(f"{write_dice(dice)} {move}")
    return [*lines, write_dice(showing)] if showing else lines


def _read_rules(written: WrittenRecord, given: Rules | None) -> Rules:
    if written.rules is None:
        return given or preset_rules("basic")
    if isinstance(written.rules, Line):
        with naming_line(written.rules):
            own = preset_rules(written.rules.text)
    else:
        own = _read_house_rules(written.rules)
    if given not in (None, own):
        raise RulesError(f"the record is under {own}, but the rules given are {given}")
    return own


def _read_house_rules(block: list[Line]) -> Rules:
    found = _rules_or_error(block)
    if isinstance(found, Rules):
        return found
    # The line at fault is the first with which the block fails in this way.
    first = bisect_left(
        range(len(block)), True, key=lambda n: _rules_or_error(block[: n + 1]) == found
    )
    raise RulesError(f"line {block[first].number}: {found}")


def _rules_or_error(block: list[Line]) -> Rules | str:
    try:
        return house_rules("".join(f"{line.text}\n" for line in block))
    except RulesError as error:
        return re.sub(r" \(at (line \d+, column \d+|end of document)\)", "", str(error))

"""What a game's record holds: the rules, the first card, and the decisions. So does a match's."""

from typing import NamedTuple

from yahtzee_solver.game.actions import Action
from yahtzee_solver.game.column_card import ColumnCard
from yahtzee_solver.game.record_rules import read_rules
from yahtzee_solver.game.scorecard import Scorecard, card_in_text
from yahtzee_solver.notation.cards import write_card_text
from yahtzee_solver.notation.dice import Dice
from yahtzee_solver.notation.records import WrittenRecord, naming_line
from yahtzee_solver.rules.rules import Rules, name_to_write


class Decision(NamedTuple):
    """A move and the position that it was made in. The dice are in the order entered."""

    card: Scorecard
    dice: Dice
    rolls_left: int
    action: Action


def read_cards(written: WrittenRecord, given: Rules | None) -> list[Scorecard]:
    """Return each player's starting card."""
    rules, cards = read_rules(written, given), []
    for line in written.seating.cards.values() if written.seating else [written.card]:
        with naming_line(line):
            cards.append(card_in_text(rules, line.text))
    return cards


def write_rules(rules: Rules) -> str:
    return f"rules {name}" if (name := name_to_write(rules)) else f"rules\n{rules.to_toml()}end"


def write_card(card: Scorecard) -> str:
    if isinstance(card, ColumnCard):
        return card.to_text()
    text = write_card_text(card.points, card.extra_yahtzees, card.rules.names)
    spare = f"spare rolls={card.spare}" * card.rules.has_spare_rolls
    return ", ".join(filter(None, (text, spare)))


def is_fresh(card: Scorecard) -> bool:
    """Whether a record need not state it."""
    return not card.filled and card.spare == card.rules.extra_rolls

"""What a game's record holds: the rules, the first card, and the decisions."""

import re
from bisect import bisect_left
from collections.abc import Iterable
from typing import NamedTuple

from yahtzee_solver.errors import RulesError
from yahtzee_solver.game.actions import Action, Keep
from yahtzee_solver.game.scorecard import Scorecard
from yahtzee_solver.notation.cards import write_card_text
from yahtzee_solver.notation.dice import Dice, write_dice
from yahtzee_solver.notation.records import Line, WrittenRecord, naming_line
from yahtzee_solver.rules.rules import Rules, house_rules, preset_rules


class Decision(NamedTuple):
    """A move and the position that it was made in. The dice are in the order entered."""

    card: Scorecard
    dice: Dice
    rolls_left: int
    action: Action


def read_start(written: WrittenRecord) -> Scorecard:
    if isinstance(written.rules, Line):
        with naming_line(written.rules):
            rules = preset_rules(written.rules.text)
    else:
        rules = _read_house_rules(written.rules)
    with naming_line(written.card):
        return Scorecard(rules, written.card.text)


def write_record(start: Scorecard, decisions: Iterable[Decision], showing: Dice | None) -> str:
    rules = start.rules
    is_preset = rules.preset and Rules.load(rules.preset).labels == rules.labels
    lines = [f"rules {rules.preset}" if is_preset else f"rules\n{rules.to_toml()}end"]
    if start.filled:
        lines.append(f"card {write_card_text(start.points, start.extra_yahtzees, rules.names)}")
    for _, dice, _, action in decisions:
        if isinstance(action, Keep):
            move = f"keep {write_dice(action.dice)}" if action.dice else str(action)
        else:
            move = f"score {rules.names.to_read_back(action.box)}"
        lines.append(f"{write_dice(dice)} {move}")
    if showing:
        lines.append(write_dice(showing))
    return "\n".join(lines) + "\n"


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

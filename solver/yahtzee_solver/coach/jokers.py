"""Plain notes on what an extra Yahtzee earns, and what a joker forces or allows."""

from yahtzee_solver.game.column_card import ColumnCard
from yahtzee_solver.game.state import State
from yahtzee_solver.notation.dice import Dice
from yahtzee_solver.rules.boxes import UPPER_BOXES, UPPER_NAMES
from yahtzee_solver.rules.scoring import is_extra_yahtzee, legal_points, locked_boxes, playable


def joker_notes(state: State, dice: Dice, rolls_left: int) -> list[str]:
    dice = tuple(sorted(dice))
    if isinstance(state, ColumnCard):
        return _column_notes(state, dice, rolls_left)
    rules, filled = state.rules, state.cell.filled
    word, labels = rules.yahtzee_word, rules.names.labels
    notes = [
        f"The box {labels[box]} pays only once the {word} box holds its points."
        for box in rules.names.in_bits(locked_boxes(rules, state.cell) & playable(rules, filled))
        if rules.points_of[rolls_left][dice][rules.names.index(box)]
    ]
    if not is_extra_yahtzee(rules, filled, dice):
        return notes
    if state.yahtzee_50 and rules.yahtzee_bonus:
        notes.append(f"This extra {word} earns {rules.yahtzee_bonus} more, wherever it is scored.")
    elif rules.yahtzee_bonus:
        notes.append(f"This extra {word} earns no bonus, because the {word} box holds 0.")
    if rules.joker == "none":
        return notes

    own_box = UPPER_NAMES[dice[0] - 1]
    legal = legal_points(rules, state.cell, dice, rolls_left)
    if own_box in state.open:
        notes.append(
            f"The joker rule forces it into {labels[own_box]}, because that box is open."
            if rules.joker == "forced"
            else f"It is no joker for the lower boxes, because {labels[own_box]} is still open."
        )
    elif rules.joker == "forced" and max(legal) < UPPER_BOXES:
        notes.append("The joker rule forces a zero in an upper box: no lower box is open.")
    elif rules.joker == "forced" and len(legal) < len(state.open):
        notes.append(
            f"The joker rule forces it into a lower box, because {labels[own_box]} is filled."
        )
    gains = [
        f"{points} in {labels[rules.boxes[box]]}"
        for box, points in legal.items()
        if points > rules.points_of[rolls_left][dice][box]
    ]
    if gains:
        notes.append(f"As a joker it may score {' or '.join(gains)}.")
    return notes


def _column_notes(card: ColumnCard, dice: Dice, rolls_left: int) -> list[str]:
    rules, notes = card.rules, []
    if card.must_announce:
        notes.append("Only the announced column is open, so a box must be announced.")
    if card.must_strike(dice, rolls_left):
        notes.append("No open column takes this throw, so a box must be struck.")
    if card.earns_bonus(dice):
        word, bonus = rules.yahtzee_word, rules.yahtzee_bonus
        notes.append(f"This extra {word} earns {bonus} more, before its column's multiplier.")
    return notes

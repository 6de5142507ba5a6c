"""A position for each keep rule of a playbook. A rule that has none can never fire."""

from dataclasses import replace
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from yahtzee_solver.engine.backward import cards_after
from yahtzee_solver.game.actions import Keep
from yahtzee_solver.game.state import State
from yahtzee_solver.notation.dice import Dice
from yahtzee_solver.players.playbook.player import Playbook
from yahtzee_solver.players.playbook.seen import Numbers, see
from yahtzee_solver.rules.boxes import UPPER_BITS
from yahtzee_solver.rules.lattice import FACES, orderings
from yahtzee_solver.rules.scoring import Cell, possible_subtotals, remembers_50

_STATES_AT_ONCE = 512


class Example(NamedTuple):
    state: State
    dice: Dice
    keep: Keep
    rolls_left: int


def examples(playbook: Playbook) -> list[Example | None]:
    """Take the emptiest card and the likeliest roll, where possible one that the rule changes."""
    rules, listed = playbook.rules, playbook.keep_rules
    rolls, states = rules.lattice.rolls, _telling_states(playbook)
    by_chance = np.argsort([-orderings(roll) for roll in rolls], kind="stable")
    found: dict[int, Example] = {}
    unsettled = set(range(len(listed) * (rules.rolls > 1 or rules.has_spare_rolls)))
    for first in range(0, len(states), _STATES_AT_ONCE):
        some = states[first : first + _STATES_AT_ONCE]
        filled, upper, carry, rolls_left = some.T[..., None]
        seen = see(rules, filled, upper, carry, by_chance, rolls_left)
        deciding, kept = playbook.first_fitting(seen), playbook.kept(seen)
        for place in [place for place in unsettled if (deciding == place).any()]:
            matters = deciding == place
            if later := listed[place + 1 :]:
                matters &= kept != replace(playbook, keep_rules=later).kept(seen)
            if matters.any():
                unsettled.remove(place)
            elif place in found:
                continue
            row, column = np.argwhere(matters if matters.any() else deciding == place)[0]
            *cell, left = some[row].tolist()
            keep = Keep.of_sorted(rules.lattice.nodes[kept[row, column]])
            roll = rolls[by_chance[column]]
            found[place] = Example(State.at(rules, Cell(*cell)), roll, keep, left)
        if not unsettled:
            break
    return [found.get(place) for place in range(len(listed))]


def _telling_states(playbook: Playbook) -> Numbers:
    """Return (filled, upper, carry, rolls left) for each case that conditions tell apart."""
    rules, words = playbook.rules, playbook.words
    named = UPPER_BITS
    for rule in playbook.keep_rules:
        for word in (word for clause in rule.conditions for word in words.conditions_in(clause)):
            named |= word.boxes
    cards = cards_after(rules, 0)[0][:0:-1]
    if rules.order != "forced":  # of the other boxes, only the number counts
        others = (1 << box for box in range(len(rules.boxes)) if not named >> box & 1)
        cards = cards[np.isin(cards & ~named, [*accumulate(others, initial=0)])]
    subtotals = np.array([_subtotals(playbook, boxes) for boxes in range(UPPER_BITS + 1)])
    may_hold_50 = (cards & rules.yahtzee_bit > 0) & remembers_50(rules)
    cases = (
        cards[:, None, None, None],
        subtotals[cards & UPPER_BITS, :, None, None],
        may_hold_50[:, None, None, None] * np.arange(1 + bool(named & rules.yahtzee_bit))[:, None],
        [max(rules.rolls - 1, 1), 1],
    )
    return np.stack(np.broadcast_arrays(*cases), axis=-1).reshape(-1, 4)


def _subtotals(playbook: Playbook, boxes: int) -> list[int]:
    """Just on course for the bonus, just behind, the best and the worst."""
    threshold, possible = playbook.rules.first_tier, possible_subtotals(playbook.rules, boxes)
    par = threshold * sum(face for face in FACES if boxes >> face - 1 & 1) / sum(FACES)
    on_course = min((total for total in possible if total >= par), default=0)
    behind = max((total for total in possible if total < par), default=0)
    return [min(total, threshold) for total in (on_course, behind, max(possible), 0)]

"""What the dice would score in each box, and the words for kinds of entry."""

from collections.abc import Iterator
from math import inf
from typing import Any

import numpy as np
from numpy.typing import NDArray

from yahtzee_solver.engine.games import Games
from yahtzee_solver.engine.kernels import alike_points
from yahtzee_solver.limits import BARRED
from yahtzee_solver.players.playbook.seen import (
    ALL_FACES,
    Numbers,
    Seen,
    Word,
    dice_in_reach,
    on_the_bonus,
)
from yahtzee_solver.rules.boxes import UPPER_BITS, UPPER_BOXES
from yahtzee_solver.rules.lattice import FACES
from yahtzee_solver.rules.rules import Rules
from yahtzee_solver.rules.scoring import holds_50


def entries_of(rules: Rules, games: Games) -> NDArray[np.float32]:
    """Return what the dice score in each box, or -inf where the joker bars them: (n, boxes)."""
    filled, own_box = games["filled"], rules.derived(_own_boxes).take(games["roll"])
    # As `joker_case` in cython_ext/rules/rules.pxd.
    is_extra = (filled & rules.yahtzee_bit != 0) & (own_box >= 0)
    is_joker = is_extra & (filled >> np.maximum(own_box, 0) & 1 == 1)
    case = 1 * is_extra + is_joker + (is_joker & (filled | UPPER_BITS == rules.all_filled))
    is_first = games["rolls_left"] == rules.rolls - 1
    row = (4 * is_first + case) * len(rules.lattice.rolls) + games["roll"]
    entries: NDArray[np.float32] = rules.derived(_entries).take(row, axis=0)
    for box in map(rules.names.index, rules.settings.lockable_boxes):
        entries[:, box] = np.minimum(entries[:, box], np.where(holds_50(games["carry"]), np.inf, 0))
    return entries


def kinds_of_entry(rules: Rules) -> Iterator[Word]:
    """Each is about the run of boxes in its `boxes`, and is given the entries of those alone."""
    yield Word("a zero", lambda _, entries: entries == 0, boxes=rules.all_filled)
    for box, label in enumerate(rules.labels.values()):
        effort = 1 if box >= UPPER_BOXES else inf
        yield Word(label, lambda _, entries: entries > -np.inf, (), effort, 1 << box)
        yield Word(f"a zero in {label}", lambda _, entries: entries == 0, (), effort, 1 << box)
    yield Word("an upper box", lambda _, entries: entries > -np.inf, boxes=UPPER_BITS)
    for least in range(2, rules.dice):
        phrase = f"an upper box with {least} dice or more"
        yield Word(phrase, lambda _, entries, n=least: entries >= n * ALL_FACES, boxes=UPPER_BITS)
    if not rules.upper_bonus:
        return
    hoped_for = dice_in_reach(rules) * ALL_FACES

    def makes(seen: Seen, entries: Numbers) -> Any:
        return entries >= np.where(seen.need > 0, seen.need, np.inf)[..., None]

    def loses(seen: Seen, entries: Numbers) -> Any:
        to_spare = np.where(seen.is_at_stake, seen.reach - seen.need, np.inf)
        return entries < hoped_for - to_spare[..., None]

    yield Word("an upper box that makes the bonus", makes, boxes=UPPER_BITS)
    phrase = "an upper box that puts the bonus out of reach"
    meaning = "A box puts it out of reach if it was within reach, and would no longer be."
    yield Word(phrase, loses, (on_the_bonus(rules), meaning), boxes=UPPER_BITS)


def _own_boxes(rules: Rules) -> Numbers:
    """The upper box of each roll that is all alike, and -1 for the others."""
    return np.array([dice[0] - 1 if dice[0] == dice[-1] else -1 for dice in rules.lattice.rolls])


def _entries(rules: Rules) -> NDArray[np.float32]:
    """As (is first, joker case, roll) by the box."""
    found = np.empty((2, 4, len(rules.lattice.rolls), len(rules.boxes)), np.float32)
    all_alike = [rules.lattice.roll_index[rules.lattice.all_alike(face)] for face in FACES]
    for is_first, payouts in enumerate(rules.payouts):
        found[is_first] = np.transpose(payouts.by_roll)
        found[is_first][:, all_alike] = alike_points(rules, is_first * (rules.rolls - 1))
    return np.where(found == BARRED, np.float32(-np.inf), found).reshape(-1, len(rules.boxes))

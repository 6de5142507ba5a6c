"""Which chances a question about a target needs, and where each is stored.

Only the states that can follow the root count. Of those, subtotals that play alike share their
chances, and a state's needs stop at the root's need less the fewest points that lead to it.
"""

cimport cython

import numpy as np

from yahtzee_solver._native.cards cimport CardIndex, card_in, has_card
from yahtzee_solver._native.kernel cimport MAX_BOXES, MAX_POINTS
from yahtzee_solver._native.rules cimport (LOCKED, UPPER_BITS, UPPER_BOXES, Cell, Filling,
                                           RuleTables, carry_count, carry_numbered, merged,
                                           most_carried, playable, spare_of, with_spare, write)

NEED_RANGE = np.dtype(
    [
        ("start", np.int64),
        ("certain", np.int32),
        ("possible", np.int32),
        ("limit", np.int32),
        ("reached", np.int32),
    ]
)
BYTES_A_PLACE = sizeof(NeedRange)

cdef enum:
    MOST_POINTS = 3 * MAX_BOXES * MAX_POINTS  # above any score: each box may bring two bonuses


@cython.final
cdef class NeedIndex:
    """Lays out a question's chances. `certain` and `possible` are its bounds, plus the lift."""

    def __cinit__(
        self, RuleTables rules not None, root, int need, certain, possible
    ):
        cdef Cell cell = rules.checked_cell(root)
        self.rules, self.cards = rules, CardIndex(rules, cell.filled)
        self.cards.check_places()
        ranges = np.zeros(self.cards.shape, NEED_RANGE)
        ranges["certain"] = np.clip(certain, 0, MOST_POINTS)
        ranges["possible"] = np.clip(possible, 0, MOST_POINTS)
        for name in ("certain", "possible", "limit") if rules.lift else ():
            ranges[name] -= rules.lift
        self.ranges = ranges.ravel()
        for spare in range(spare_of(cell) + 1):  # some may be spent in the first turn
            reach(self, with_spare(cell, spare), min(max(need, -rules.lift), MOST_POINTS))
        pass_needs_forward(self)

    def arrays(self):
        """Return a copy of the ranges, by field."""
        ranges = np.asarray(self.ranges).reshape(self.cards.shape)
        return {name: ranges[name].copy() for name in ("certain", "possible", "limit", "start")}

    def covers(self, cell, int need):
        """Whether the chances of this question, and of every move in it, are among these."""
        cdef Cell checked = self.rules.checked_cell(cell)
        if not has_card(self.cards, checked.filled):
            return False
        cdef NeedRange* known = range_of(self, checked)
        return need <= known.limit or need > known.possible

    def covers_every_need(self, cell):
        return is_complete(self, self.rules.checked_cell(cell))

    @property
    def nbytes(self):
        return 4 * self.size + self.ranges.shape[0] * sizeof(NeedRange)


cdef inline void reach(NeedIndex needs, Cell cell, int need) noexcept:
    """Note, on the subtotal that stands for its class, that a state can have this need."""
    cdef NeedRange* known = range_of(needs, merged(needs.rules, cell))
    known.reached = True
    known.limit = max(known.limit, need)


cdef void pass_needs_forward(NeedIndex needs) noexcept:
    """Find the highest need of each state that can be reached, and where its chances start."""
    cdef RuleTables rules = needs.rules
    cdef int fewest[2][MAX_BOXES]  # by box: the fewest points, and the fewest that are not 0
    cdef int box, is_first, roll, points, row, number, carry, carried, group, upper, filled
    cdef NeedRange* known
    cdef Cell cell
    for box in range(rules.boxes):
        fewest[0][box], fewest[1][box] = rules.least[box] or MOST_POINTS, MOST_POINTS
        for is_first in range(1 + rules.has_first_roll_points):
            for roll in range(rules.lattice.rolls):
                points = rules.points[is_first][roll][box]
                fewest[0][box] = min(fewest[0][box], rules.points[is_first + LOCKED][roll][box])
                fewest[1][box] = min(fewest[1][box], points if points else MOST_POINTS)

    for row in range(needs.cards.count):
        filled = card_in(needs.cards, row)
        for number in range(carry_count(rules)):
            carry = carry_numbered(rules, number)
            for group in range(rules.class_count[filled & UPPER_BITS]):
                cell = Cell(filled, rules.class_subtotal[filled & UPPER_BITS][group], carry)
                known = range_of(needs, cell)
                known.start = needs.size
                needs.size += stored_count(known)
                needs.widest = max(needs.widest, stored_count(known))
                for carried in range(most_carried(rules, cell) + 1 if known.reached else 0):
                    reach_next(needs, with_spare(cell, carried), known.limit, fewest[0], fewest[1])
            for upper in range(rules.threshold + 1):
                cell = Cell(filled, upper, carry)
                range_of(needs, cell)[0] = range_of(needs, merged(rules, cell))[0]


cdef void reach_next(
    NeedIndex needs, Cell cell, int need, const int* fewest, const int* fewest_paid
) noexcept:
    cdef int box, dice, boxes = playable(needs.rules, cell.filled)
    for box in range(needs.rules.boxes):
        if not boxes >> box & 1:
            continue
        if box < UPPER_BOXES:
            for dice in range(needs.rules.lattice.dice + 1):
                reach_by(needs, cell, need, box, dice * (box + 1))
        else:
            reach_by(needs, cell, need, box, fewest[box])
            if 1 << box == needs.rules.yahtzee_bit:
                reach_by(needs, cell, need, box, fewest_paid[box])


cdef inline void reach_by(NeedIndex needs, Cell cell, int need, int box, int points) noexcept:
    cdef Filling filling = write(needs.rules, cell, box, points, False)
    reach(needs, filling.cell, need - filling.earned)

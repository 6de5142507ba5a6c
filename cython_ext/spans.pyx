"""Which chances a question about a target needs, and where each is stored.

Only the states that can follow the root count. Of those, subtotals that play alike share their
chances, and a state's needs stop at the root's need less the fewest points that lead to it.
"""

cimport cython
from libc.stdint cimport int32_t

import numpy as np

from .lattice cimport ROLLS
from .model cimport UPPER_BITS, UPPER_BOXES, Cell, Model, is_open

SPAN = np.dtype(
    [
        ("start", np.int64),
        ("certain", np.int32),
        ("possible", np.int32),
        ("limit", np.int32),
        ("reached", np.int32),
    ]
)
cdef enum:
    MOST_POINTS = 60000  # above any score that the limits on rules allow


@cython.final
cdef class Spans:
    """`certain` and `possible` are (sides, cards, threshold + 1), for the cards that can follow.

    Those are the sets of boxes that include the root's, in rising order.
    """

    def __cinit__(self, Model model not None, tuple root not None, int need, certain, possible):
        cdef Cell cell = model.checked_cell(root)
        self.model = model
        self.root_filled = cell.filled
        every_card = np.arange(model.all_filled + 1, dtype=np.intc)
        follows = every_card & cell.filled == cell.filled
        self.cards = every_card[follows]
        self.row_of_card = np.maximum(np.cumsum(follows, dtype=np.intc) - 1, 0)

        spans = np.zeros((model.sides, len(self.cards), model.threshold + 1), SPAN)
        spans["certain"] = np.clip(certain, 0, MOST_POINTS)
        spans["possible"] = np.clip(possible, 0, MOST_POINTS)
        self.spans = spans
        reach(self, cell, min(max(need, 0), MOST_POINTS))
        pass_needs_forward(self)

    def arrays(self):
        """Return a copy of the spans, by field."""
        spans = np.asarray(self.spans)
        return {name: spans[name].copy() for name in ("certain", "possible", "limit", "start")}

    def covers(self, tuple cell not None, int need):
        """Whether the chances of this question, and of every move in it, are among these."""
        cdef Cell checked = self.model.checked_cell(cell)
        if checked.filled & self.root_filled != self.root_filled:
            return False
        cdef Span* span = span_of(self, checked)
        return need <= span.limit or need > span.possible

    @property
    def nbytes(self):
        return 4 * self.size + self.spans.nbytes


cdef inline void reach(Spans table, Cell cell, int need) noexcept:
    """Note, on the subtotal that stands for its class, that a state can have this need."""
    cdef int upper_boxes = cell.filled & UPPER_BITS
    cell.upper = table.model.class_subtotal[upper_boxes][
        table.model.class_of[upper_boxes][cell.upper]
    ]
    cdef Span* span = span_of(table, cell)
    span.reached = True
    span.limit = max(span.limit, need)


cdef void pass_needs_forward(Spans table) noexcept:
    """Rising order visits a card after all that lead to it."""
    cdef Model model = table.model
    cdef int32_t fewest[2][32]  # by box: the fewest points, and the fewest that are not 0
    cdef int box, roll, points, row, side, group, upper, filled, upper_boxes
    cdef Span* span
    for box in range(model.boxes):
        fewest[0][box] = fewest[1][box] = MOST_POINTS
        for roll in range(ROLLS):
            points = model.points[roll][box]
            fewest[0][box] = min(fewest[0][box], points)
            fewest[1][box] = min(fewest[1][box], points if points else MOST_POINTS)

    for row in range(table.cards.shape[0]):
        filled = table.cards[row]
        upper_boxes = filled & UPPER_BITS
        for side in range(model.sides):
            for group in range(model.class_count[upper_boxes]):
                upper = model.class_subtotal[upper_boxes][group]
                span = &table.spans[side, row, upper]
                span.start = table.size
                table.size += stored_count(span)
                table.widest = max(table.widest, stored_count(span))
                if span.reached:
                    reach_next(table, Cell(side, filled, upper), span.limit, fewest[0], fewest[1])
            for upper in range(model.threshold + 1):
                group = model.class_of[upper_boxes][upper]
                table.spans[side, row, upper] = table.spans[
                    side, row, model.class_subtotal[upper_boxes][group]
                ]


cdef void reach_next(
    Spans table, Cell cell, int need, const int32_t* fewest, const int32_t* fewest_paid
) noexcept:
    cdef Model model = table.model
    cdef int box, dice, filled, upper, earned
    for box in range(model.boxes):
        if not is_open(cell.filled, box):
            continue
        filled = cell.filled | 1 << box
        if box >= UPPER_BOXES:
            reach(table, Cell(cell.side, filled, cell.upper), need - fewest[box])
            if box == model.yahtzee_box:
                reach(table, Cell(model.sides - 1, filled, cell.upper), need - fewest_paid[box])
            continue
        for dice in range(6):
            earned = dice * (box + 1)
            upper = min(cell.upper + earned, model.threshold)
            if cell.upper < upper == model.threshold:
                earned += model.upper_bonus
            reach(table, Cell(cell.side, filled, upper), need - earned)

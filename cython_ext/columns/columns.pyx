"""The rules of a card with columns, as numbers that are checked once. See columns.pxd."""

cimport cython
from libc.string cimport memset

import numpy as np

from yahtzee_solver._native.kernel cimport (MAX_COLUMNS, MAX_ROLLS_A_TURN, MAX_TIMES, MAX_TURNS,
                                            check_shape, is_all_alike)
from yahtzee_solver._native.rules cimport (UPPER_BITS, UPPER_BOXES, Cell, RuleTables, merged,
                                           read_cell, within)


@cython.final
cdef class ColumnRules:
    """`columns` has each one's order, multiplier and throws. `spread` has the bits of its boxes."""

    def __cinit__(
        self, RuleTables rules not None, columns, spread, int last_turn_rolls, int never_struck
    ):
        check_shape(rules.spares == 1, "rules")
        self.rules, self.never_struck = rules, never_struck & ~UPPER_BITS
        self.count = within("columns", len(columns), 1, MAX_COLUMNS)
        self.turns = within("turns", self.count * rules.boxes, 1, MAX_TURNS)
        self.last_turn_rolls = within("rolls", last_turn_rolls, 1, MAX_ROLLS_A_TURN)
        for index in range(self.count):
            order, times, takes = columns[index]
            self.order[index] = within("order", order, FREE, REVERSED)
            self.times[index] = within("times", times, 1, MAX_TIMES)
            self.takes[index] = within("takes", takes, 1, FIRST_THROW | ANNOUNCED)
        check_shape(sum([self.takes[i] >= ANNOUNCED for i in range(self.count)]) < 2, "columns")
        self.high_bit, self.low_bit, self.factor_bit = spread
        self.spread_bits = self.high_bit | self.low_bit | self.factor_bit
        check_spread(self)
        list_slots(self)
        self.fours = np.array(list_fours(self), np.uint16)

    cdef Column checked_column(self, Column column) except *:
        cdef Cell cell = column.cell
        column.cell = merged(self.rules, read_cell(self.rules, cell.filled, cell.upper, cell.carry))
        within("gap", column.gap, -MAX_SUM, MAX_SUM)
        within("factor", column.factor, 0, MAX_SUM)
        return column

    cdef int read_card(self, tuple columns, Card* card) except -1:
        """Read each column's (filled, upper, carry, gap, factor), and return the turns left."""
        cdef int index, filled, upper, carry, gap, factor
        check_shape(columns is not None and len(columns) == self.count, "card")
        memset(card, 0, sizeof(Card))
        for index in range(self.count):
            filled, upper, carry, gap, factor = columns[index]
            card.columns[index] = Column(Cell(filled, upper, carry), gap, factor)
            card.columns[index] = self.checked_column(card.columns[index])
        return turns_left(self, card)


cdef class Later:
    """The points to come after a turn: none. It serves one thread."""

    def __cinit__(self, ColumnRules game not None, *others):
        self.game = game

    cdef void begin(self, const Card* card, int turns_after) noexcept nogil:
        pass

    cdef void choose_box(self, int column, int box) noexcept nogil:
        pass

    cdef double after(self, const Column* filled) noexcept nogil:
        """Return them for the card, once the chosen box has left its column like this."""
        return 0


cdef check_spread(ColumnRules game):
    lower = [1 << box for box in range(UPPER_BOXES, game.rules.boxes)]
    is_whole = game.high_bit in lower and game.low_bit in lower and game.high_bit != game.low_bit
    is_whole &= game.factor_bit in (0, 1, 2, 4, 8, 16, 32)
    check_shape(is_whole or not game.spread_bits, "spread")


cdef list_slots(ColumnRules game):
    cdef RuleTables rules = game.rules
    cdef int box, roll, slot = 0
    for box in range(rules.boxes):
        rolls_by_score = {}
        for roll in range(rules.lattice.rolls):
            is_extra = rules.has_extra_yahtzees and is_all_alike(rules.lattice, roll)
            first = rules.points[rules.has_first_roll_points][roll][box]
            score = (1 + roll) * is_extra, rules.points[0][roll][box], first
            rolls_by_score.setdefault(score, []).append(roll)
        for score in sorted(rolls_by_score):
            game.roll_in[within("slots", slot, 0, MAX_SLOTS - 1)] = rolls_by_score[score][0]
            for roll in rolls_by_score[score]:
                game.slot_of[roll][box] = slot
            slot += 1
        game.first_slot[box + 1] = slot


cdef list list_fours(ColumnRules game):
    """Group the boxes, then the groups. Rolls that score alike in a group share its maximum."""
    cdef int box, slots = game.first_slot[game.rules.boxes]
    sizes = [(game.first_slot[box + 1] - game.first_slot[box], box)
             for box in range(UPPER_BOXES, game.rules.boxes)]
    boxes = [0, 1, 2, 2, 3, 4, 5, 5] + [pair[1] for pair in sorted(sizes)]
    places = [[game.slot_of[at][box] for box in boxes] for at in range(game.rules.lattice.rolls)]
    place_of = {}
    while len(places[0]) > 4:
        places = [
            [place_of.setdefault(tuple((row[at:at + 4] * 4)[:4]), slots + len(place_of))
             for at in range(0, len(row), 4)]
            for row in places
        ]
    return list(place_of) + [(row * 4)[:4] for row in places]

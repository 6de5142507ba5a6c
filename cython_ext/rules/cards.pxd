cimport cython

from yahtzee_solver._native.kernel cimport MAX_BOXES
from yahtzee_solver._native.rules cimport (Cell, RuleTables, carry_count, carry_number,
                                           carry_numbered, make_cell)

cdef enum:
    HALF = MAX_BOXES // 2


@cython.final
cdef class CardIndex:
    cdef RuleTables rules
    cdef readonly int root
    cdef int count
    cdef int stride[MAX_BOXES]  # what filling each box adds to the row
    cdef int row_by_half[2][1 << HALF]

    cdef int check_places(self) except -1
    cdef Cell checked_cell(self, cell) except *


cdef inline bint has_card(CardIndex cards, int filled) noexcept nogil:
    return filled & cards.root == cards.root


cdef inline int row_of(CardIndex cards, int filled) noexcept nogil:
    """Return the card's row. Any set of the rules' boxes gives one inside the table."""
    return cards.row_by_half[0][filled & (1 << HALF) - 1] + cards.row_by_half[1][filled >> HALF]


cdef inline int card_in(CardIndex cards, int row) noexcept nogil:
    cdef int box, filled = cards.root
    if cards.rules.is_forced:
        return ((filled + 1 << row) - 1) & cards.rules.all_filled
    if filled == 0:
        return row
    for box in range(cards.rules.boxes):
        filled |= ((row & cards.stride[box]) != 0) << box
    return filled


# A cell as one number: its place in a flattened array of them all. See `check_places`.
cdef inline int place_count(CardIndex cards) noexcept nogil:
    return carry_count(cards.rules) * cards.count * (cards.rules.threshold + 1)


cdef inline int place_of(CardIndex cards, Cell cell) noexcept nogil:
    cdef int row = carry_number(cards.rules, cell) * cards.count + row_of(cards, cell.filled)
    return row * (cards.rules.threshold + 1) + cell.upper


cdef inline Cell cell_at(CardIndex cards, unsigned int place) noexcept nogil:
    cdef unsigned int subtotals = cards.rules.threshold + 1, count = cards.count
    cdef unsigned int row = place // subtotals
    cdef int carry = carry_numbered(cards.rules, row // count)
    return make_cell(cards.rules, card_in(cards, row % count), place % subtotals, carry)

# A card with columns, as the kernels read it. game/column_card.py is the Python twin.

cimport cython
from libc.stdint cimport int64_t, uint16_t

from yahtzee_solver._native.kernel cimport (MAX_BOXES, MAX_COLUMNS, MAX_DICE, MAX_DISTINCT_ROLLS,
                                            MAX_WAYS_TO_FILL)
from yahtzee_solver._native.rules cimport Cell, Filling, RuleTables, boxes_in, merged, write

cdef enum:
    FREE, FORCED, REVERSED

# What a column takes, as bits. A throw is the bits of the columns that take it.
cdef enum:
    ANY = 1
    WHOLE = 2
    FIRST = 4
    ANNOUNCED = 8
    WHOLE_THROW = ANY | WHOLE
    FIRST_THROW = ANY | WHOLE | FIRST

cdef enum:
    MAX_SLOTS = MAX_WAYS_TO_FILL + 6 * MAX_BOXES
    MAX_SUM = 6 * MAX_DICE


# Until the spread is paid, `gap` is its high entry less its low one, and `factor` its multiplier.
cdef struct Column:
    Cell cell
    int gap
    int factor


cdef struct Card:
    Column columns[MAX_COLUMNS]


@cython.final
cdef class ColumnRules:
    cdef RuleTables rules
    cdef int count, turns, last_turn_rolls
    cdef int order[MAX_COLUMNS]
    cdef int times[MAX_COLUMNS]
    cdef int takes[MAX_COLUMNS]
    cdef int high_bit, low_bit, factor_bit, spread_bits
    cdef int never_struck  # the bits of the boxes in which less is better

    # The rolls that score alike in a box share a slot. A box's slots are in order of their points.
    cdef int first_slot[MAX_BOXES + 1]
    cdef uint16_t slot_of[MAX_DISTINCT_ROLLS][MAX_BOXES]
    cdef uint16_t roll_in[MAX_SLOTS]
    # For the kernel's `fold`, from the slots to each roll's best box.
    cdef const uint16_t[:, ::1] fours

    cdef Column checked_column(self, Column column) except *
    cdef int read_card(self, tuple columns, Card* card) except -1


# The points to come after a turn. These are none; a subclass has others.
cdef class Later:
    cdef ColumnRules game

    cdef void begin(self, const Card* card, int turns_after) noexcept nogil
    cdef void choose_box(self, int column, int box) noexcept nogil
    cdef double after(self, const Column* filled) noexcept nogil


cdef inline int turns_left(ColumnRules game, const Card* card) noexcept nogil:
    cdef int column, turns = game.turns
    for column in range(game.count):
        turns -= boxes_in(card.columns[column].cell.filled)
    return turns


cdef inline int playable_in(ColumnRules game, int column, int filled) noexcept nogil:
    cdef int boxes = game.rules.all_filled & ~filled
    if game.order[column] == REVERSED:
        while boxes & boxes - 1:
            boxes &= boxes - 1
    return boxes & -boxes if game.order[column] == FORCED else boxes


cdef inline int enter(
    ColumnRules game, Column* column, int box, int points, bint has_bonus
) noexcept nogil:
    """Put points in a box, and return what that earns before the column's multiplier."""
    cdef Filling filling = write(game.rules, column.cell, box, points, has_bonus)
    cdef int bit = 1 << box, earned = filling.earned, spread_open
    column.cell = merged(game.rules, filling.cell)
    if bit & game.spread_bits:
        if bit == game.factor_bit:
            column.factor = points
        else:
            column.gap += points if bit == game.high_bit else -points
            column.gap = min(max(column.gap, -MAX_SUM), MAX_SUM)  # whatever Python gave
            earned -= points
        spread_open = game.spread_bits & ~column.cell.filled
        if not spread_open & ~game.factor_bit:
            column.gap = max(column.gap, 0)
        if not spread_open:
            earned += column.gap * (column.factor if game.factor_bit else 1)
            column.gap = column.factor = 0
    return earned


cdef inline int64_t key_of(const Column* column) noexcept nogil:
    """One number for the column, which rises as it is filled."""
    cdef int rest = (column.cell.upper * 2 + column.cell.carry) * 64 + column.factor
    return <int64_t>column.cell.filled << 32 | rest * 128 + column.gap + MAX_SUM


cdef inline Column column_of(int64_t key) noexcept nogil:
    cdef Cell cell = Cell(key >> 32, key >> 14 & 127, key >> 13 & 1)
    return Column(cell, (key & 127) - MAX_SUM, key >> 7 & 63)

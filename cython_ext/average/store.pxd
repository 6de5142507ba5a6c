# The values lie by the Yahtzee flag, then the card, then the spare rolls, and then in a slot for
# the subtotal. A whole table has a slot for every subtotal. A compact one has a slot for each class
# of subtotals that a game can reach, and no cards whose flag is impossible.

cimport cython
from libc.stdint cimport int64_t, uint8_t, uint32_t

from yahtzee_solver._native.cards cimport CardIndex, has_card, row_of
from yahtzee_solver._native.kernel cimport MAX_SUBTOTAL
from yahtzee_solver._native.rules cimport (UNCAPPED_SUBTOTALS, UPPER_BITS, Cell, RuleTables,
                                           holds_50, spare_of)


# For one set of filled upper boxes.
cdef struct Slots:
    int count
    int spare_stride
    uint8_t subtotal[MAX_SUBTOTAL + 1]  # that each slot stands for, in rising order
    uint8_t slot_of[UNCAPPED_SUBTOTALS]
    uint8_t is_held[MAX_SUBTOTAL + 1]  # by subtotal. One that is not has slot 0


@cython.final
cdef class ValueStore:
    cdef RuleTables rules
    cdef readonly CardIndex cards
    cdef readonly bint is_whole
    cdef bint ignores_spare
    cdef readonly int64_t size
    cdef Slots slots[UPPER_BITS + 1]
    cdef int boxes_that_matter  # to the slots. In a whole table none do, which spares the cache
    cdef uint32_t[::1] starts  # by the flag and the card's row
    cdef size_t card_size  # 0 if they differ
    cdef object array
    cdef double* wide  # one of these two is NULL
    cdef float* narrow
    cdef bint is_writable

    cdef check_values(self)


cdef inline const Slots* slots_of(ValueStore store, int filled) noexcept nogil:
    return &store.slots[filled & store.boxes_that_matter]


cdef inline size_t index_of(ValueStore store, Cell cell) noexcept nogil:
    return holds_50(cell) * store.cards.count + row_of(store.cards, cell.filled)


cdef inline size_t card_start(
    const uint32_t* starts, size_t card_size, size_t index
) noexcept nogil:
    """Return where a card's values begin. Where all have one size, multiplying is faster."""
    return index * card_size if card_size else starts[index]


cdef inline size_t start_of(ValueStore store, Cell cell) noexcept nogil:
    """Where the slots of the cell's card and carry begin."""
    cdef size_t card = card_start(&store.starts[0], store.card_size, index_of(store, cell))
    return card + spare_of(cell) * slots_of(store, cell.filled).spare_stride


cdef inline double value_at(ValueStore store, size_t at) noexcept nogil:
    return store.wide[at] if store.wide else store.narrow[at]


cdef inline const char* address_of(ValueStore store, size_t at) noexcept nogil:
    return <const char*>(store.wide + at) if store.wide else <const char*>(store.narrow + at)


cdef inline double value_of(ValueStore store, Cell cell) noexcept nogil:
    return value_at(store, start_of(store, cell) + slots_of(store, cell.filled).slot_of[cell.upper])


cdef inline bint has_cell(ValueStore store, Cell cell) noexcept nogil:
    return has_card(store.cards, cell.filled) & slots_of(store, cell.filled).is_held[cell.upper]


cdef inline int check_held(ValueStore store, Cell cell) except -1 nogil:
    """Raise unless the table holds the cell, and so all that can follow it."""
    if not has_cell(store, cell):
        raise ValueError("there is no such cell in the table")
    return 0

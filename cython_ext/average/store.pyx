"""Where each state's expected points lie in one flat array. See store.pxd."""

cimport cython
from libc.stdint cimport UINT32_MAX, int32_t, uint8_t
from libc.string cimport memset

import numpy as np

from yahtzee_solver._native.cards cimport CardIndex, card_in
from yahtzee_solver._native.kernel cimport MAX_DICE, MAX_SUBTOTAL, check_shape
from yahtzee_solver._native.rules cimport (UPPER_BITS, UPPER_BOXES, Cell, RuleTables, capped,
                                           make_cell, most_spare, read_cell)


@cython.final
cdef class ValueStore:
    """Lays out a table, and knows its size. Give it an array with `hold` before it is read.

    With `ignores_spare`, one value stands for every count of spare rolls.
    """

    def __cinit__(self, CardIndex cards not None, bint is_whole, bint ignores_spare=False):
        self.rules, self.cards = cards.rules, cards
        self.is_whole, self.ignores_spare = is_whole, ignores_spare
        if cards.count == 1 and cards.root != self.rules.all_filled:
            check_shape(is_whole and ignores_spare, "a table of one row")
        self.boxes_that_matter = 0 if is_whole else UPPER_BITS
        cdef int filled, flag, row, spares
        cdef Slots* slots
        for filled in range(UPPER_BITS + 1):
            slots = &self.slots[filled]
            (list_every_subtotal if is_whole else list_classes)(self.rules, filled, slots)
            slots.spare_stride = 0 if ignores_spare else slots.count
        self.starts = np.empty(self.rules.flags * cards.count + 1, np.uint32)
        for flag in range(self.rules.flags):
            for row in range(cards.count):
                self.starts[flag * cards.count + row] = self.size
                filled = card_in(cards, row)
                spares = 1 if ignores_spare else most_spare(self.rules, filled) + 1
                if is_whole or make_cell(self.rules, filled, 0, flag).carry == flag:
                    self.size += spares * slots_of(self, filled).count
        self.starts[self.rules.flags * cards.count] = self.size
        if is_whole and (ignores_spare or not self.rules.saves_rolls):
            self.card_size = self.starts[1]

    def hold(self, array):
        """Take `size` floats or doubles."""
        cdef const double[::1] wide
        cdef const float[::1] narrow
        if self.array is not None:
            raise ValueError("the store has its values already")
        check_shape(array.shape == (self.size,) and self.size <= UINT32_MAX, "values")
        if array.dtype == np.float32:
            narrow = array
            check_shape(narrow.shape[0] == self.size, "values")
            self.array, self.narrow = narrow, <float*>&narrow[0]
        else:
            wide = array
            check_shape(wide.shape[0] == self.size, "values")
            self.array, self.wide = wide, <double*>&wide[0]
        self.is_writable = array.flags.writeable

    def card_starts(self, int step):
        """Return where every so many cards begin, and then the size."""
        starts = np.asarray(self.starts)[:len(self.starts) - 1:step]
        return np.append(starts, np.int64(self.size))

    def subtotal_slots(self):
        """Return each subtotal's slot, or -1, by the filled upper boxes."""
        cdef int filled, upper
        cdef const Slots* slots
        found = np.empty((UPPER_BITS + 1, self.rules.threshold + 1), np.int8)
        cdef signed char[:, ::1] out = found
        for filled in range(UPPER_BITS + 1):
            slots = &self.slots[filled]
            for upper in range(self.rules.threshold + 1):
                out[filled, upper] = slots.slot_of[upper] if slots.is_held[upper] else -1
        return found

    def has(self, cell):
        return has_cell(self, self.rules.checked_cell(cell))

    def read(self, const int32_t[:, ::1] cells not None):
        """Return the values of (3, n) cells."""
        self.check_values()
        check_shape(cells.shape[0] == 3, "cells")
        found = np.empty(cells.shape[1])
        cdef double[::1] out = found
        cdef Py_ssize_t index
        cdef Cell cell
        for index in range(cells.shape[1]):
            cell = read_cell(self.rules, cells[0, index], cells[1, index], cells[2, index])
            check_held(self, cell)
            out[index] = value_of(self, cell)
        return found

    cdef check_values(self):
        if self.array is None:
            raise ValueError("the store has no values")


cdef void list_every_subtotal(RuleTables rules, int filled, Slots* slots) noexcept:
    cdef int upper
    slots.count = rules.threshold + 1
    for upper in range(slots.count):
        slots.subtotal[upper], slots.is_held[upper] = upper, True
    for upper in range(rules.threshold + 1 + 6 * MAX_DICE):
        slots.slot_of[upper] = capped(rules, upper)


cdef void list_classes(RuleTables rules, int filled, Slots* slots) noexcept:
    """Give a slot to each class that a game can reach. That with no bonus left comes last."""
    cdef uint8_t can_make[MAX_SUBTOTAL + 1]
    cdef uint8_t is_reached[MAX_SUBTOTAL + 1]  # by class
    cdef uint8_t slot_of_class[MAX_SUBTOTAL + 1]
    cdef const uint8_t* class_of = rules.class_of[filled]
    cdef int box, upper, dice, group
    memset(can_make, 0, sizeof(can_make))
    memset(is_reached, 0, sizeof(is_reached))
    memset(slot_of_class, 0, sizeof(slot_of_class))
    can_make[0] = True
    for box in range(UPPER_BOXES):
        for upper in range(rules.threshold if filled >> box & 1 else -1, -1, -1):
            for dice in range(1, rules.lattice.dice + 1):
                can_make[capped(rules, upper + dice * (box + 1))] |= can_make[upper]
    for upper in range(rules.threshold + 1):
        is_reached[class_of[upper]] |= can_make[upper]
    for group in range(rules.class_count[filled] - 1, -1, -1):
        if is_reached[group]:
            slots.subtotal[slots.count] = rules.class_subtotal[filled][group]
            slot_of_class[group] = slots.count
            slots.count += 1
    for upper in range(rules.threshold + 1):
        slots.is_held[upper] = is_reached[class_of[upper]]
    for upper in range(rules.threshold + 1 + 6 * MAX_DICE):
        slots.slot_of[upper] = slot_of_class[class_of[capped(rules, upper)]]

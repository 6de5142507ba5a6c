# The kernel reads the values of the states that can follow from rows, one number a lane:
#
#     0 to 35      upper box b with n dice of its face, at 6 * b + n
#     36 to 47     each lower box
#     WON_ROW      the Yahtzee box, when it pays
#     EMPTY_ROW    zeros, which stand in for the filled upper boxes
#     50 to 55     five alike of each face, when the lanes differ in what the joker allows
#
# A plan turns the rows into ways, with as few steps as it can:
#
#     1 to 30      upper box b with n = 1 to 5 dice, at 5 * b + n; the sweep knows who uses which
#     then         a chain that finds the best box to put a zero in
#     then         a trie over the lower boxes, so that rolls which score alike share their steps
#     last         a chain for each five alike
#
# Every roll is offered the best zero, even in a box that would pay it. That is harmless: the same
# box with its points is never worse.

cimport cython

from .kernel cimport Program
from .model cimport UPPER_BOXES, Model

cdef enum:
    LOWER_ROW = 36
    WON_ROW = 48
    EMPTY_ROW = 49
    FIVE_ALIKE_ROW = 50
    ROWS = 56


@cython.final
cdef class Plan:
    cdef Model model
    cdef Program program
    cdef int stride  # numbers from one row to the next
    cdef void* work  # the kernel's scratch vectors
    cdef void* rows

    cdef int lower_filled, zero_way, shared_ways
    cdef unsigned short* newest_child
    cdef object memory

    cdef void* allocate(self, size_t size) except NULL
    cdef void for_card(self, int filled, int side) noexcept nogil
    cdef void for_given_rolls(self) noexcept nogil
    cdef void for_mixed_cards(self) noexcept nogil


cdef inline int row_of(Model model, int box, int points) noexcept nogil:
    if box < UPPER_BOXES:
        return 6 * box + points // (box + 1)
    return WON_ROW if box == model.yahtzee_box and points else LOWER_ROW + box - UPPER_BOXES

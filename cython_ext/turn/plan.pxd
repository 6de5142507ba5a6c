# The kernel reads the worth of the states that can follow from rows, one number a lane:
#
#     from 0       upper box b with n dice of its face, at UPPER_ROWS * b + n
#     LOWER_ROW    and on: each lower box
#     PAID_ROW     and on: the Yahtzee box and those that need it, when they pay
#     EMPTY_ROW    zeros, which stand in for the upper boxes that cannot be filled
#     ALIKE_ROW    and on: dice all alike of each face, when the lanes differ in what a joker allows
#
# There is a block of these rows for each count of spare rolls that can be carried over.
#
# A plan scores every roll from those rows, in as few candidates as it can:
#
#     first        upper box b with n = 1 or more dice; the sweep knows which roll uses which
#     then         a chain that finds the best box to put a zero in
#     then         a trie over the lower boxes, so that rolls which score alike share candidates
#     last         what each roll that is all alike still lacks: its upper box, or with extra
#                  Yahtzees in the rules, a chain of every box
#
# Every roll is offered the best zero, even in a box that would pay it. That is harmless: the same
# box with its points is never worse. In a box that subtracts, its lowest entry stands for the zero.

cimport cython
from libc.stdint cimport uint16_t

from yahtzee_solver._native.kernel cimport MAX_BOXES, MAX_DICE, Program
from yahtzee_solver._native.rules cimport UPPER_BOXES, Cell, RuleTables

cdef enum:
    UPPER_ROWS = MAX_DICE + 1
    LOWER_ROW = UPPER_BOXES * UPPER_ROWS
    PAID_ROW = LOWER_ROW + MAX_BOXES - UPPER_BOXES
    EMPTY_ROW = PAID_ROW + MAX_BOXES - UPPER_BOXES
    ALIKE_ROW = EMPTY_ROW + 1
    ROWS = ALIKE_ROW + 6


@cython.final
cdef class Plan:
    cdef RuleTables rules
    cdef Program program
    cdef int lift  # added to every gain
    cdef int stride  # numbers from one row to the next
    cdef void* work  # the kernel's scratch vectors
    cdef void* rows
    cdef list memory

    cdef int lower_boxes, zero_candidate, shared_candidates, shared_first_rolls
    cdef uint16_t alike_candidate[6]  # where the trie ends for each roll that is all alike
    cdef uint16_t* newest_child

    cdef void for_card(self, Cell card) noexcept nogil
    cdef void for_mixed_cards(self) noexcept nogil


cdef inline bint has_paid_row(RuleTables rules, int box) noexcept nogil:
    return (rules.yahtzee_bit | rules.lockable_boxes) >> box & 1


cdef inline int plan_row(RuleTables rules, int box, int points) noexcept nogil:
    if box < UPPER_BOXES:
        return UPPER_ROWS * box + points // (box + 1)
    return (PAID_ROW if points and has_paid_row(rules, box) else LOWER_ROW) + box - UPPER_BOXES

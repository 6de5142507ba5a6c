# A turn on a card with columns. Each way to play it is a lane of the kernel's vectors:
#
#     0            with no announcement, after keeping some dice
#     `whole`      the same after a whole throw. It is lane 0 too, if no open column cares
#     `struck`     only the boxes' worths when struck, if that can happen
#     `announced`  one for each box that can be announced
#
# There is a *pass* for each vector of lanes. The sweeps take nothing negative, so every worth here
# has `lift` in it, and 0 is a box that may not be filled.
#
# An action is a node to keep, then a box of a column to score, then a box to announce.

cimport cython
from libc.stdint cimport uint16_t

from yahtzee_solver._native.columns cimport MAX_SLOTS, Card, ColumnRules, Later
from yahtzee_solver._native.kernel cimport MAX_BOXES, MAX_COLUMNS, MAX_SUBSETS, MAX_TURNS
from yahtzee_solver._native.rules cimport Cell, RuleTables
from yahtzee_solver._native.ties cimport lowest_tie

cdef enum:
    LATER_ROLL, FIRST_ROLL, STRUCK, ENTRY_KINDS

cdef enum:
    MAX_MOVES = MAX_TURNS + MAX_SUBSETS + MAX_BOXES
    MAX_WAYS = 3 + MAX_BOXES


cdef struct Position:
    int roll
    int rolls_left
    int throw
    int announced  # a box, or -1


cdef struct Moves:
    int count
    int kind  # of the entry, for those that score
    uint16_t actions[MAX_MOVES]
    double values[MAX_MOVES]


@cython.final
cdef class ColumnTurn:
    cdef ColumnRules game
    cdef RuleTables rules
    cdef Later later
    cdef bint in_doubles
    cdef int lanes, vector_bytes, kept_start, pass_size
    cdef void* work
    cdef list memory

    cdef Card card
    cdef Cell everywhere  # what holds in every column
    cdef int top, passes, ways, whole, struck, announced_column
    cdef bint must_announce
    cdef double lift
    cdef int playable[MAX_COLUMNS]
    cdef int announced[MAX_BOXES]
    cdef int way_start[MAX_WAYS]  # the index in `work` of its lane of the first vector
    cdef char is_barred[MAX_SLOTS]
    cdef double worth[ENTRY_KINDS][MAX_COLUMNS][MAX_SLOTS]

    cdef void solve(self, const Card* card) noexcept nogil
    cdef double before_first_roll(self) noexcept nogil
    cdef void list_moves(self, const Position* position, Moves* moves) noexcept nogil
    cdef int points(self, int kind, int column, int box, int roll) noexcept nogil


cdef inline double best_value(const Moves* moves) noexcept nogil:
    cdef double best = 0
    cdef int index
    for index in range(moves.count):
        best = max(best, moves.values[index])
    return best


cdef inline int first_best(const Moves* moves) noexcept nogil:
    """Return the first action within a tie of the best."""
    cdef double enough = lowest_tie(best_value(moves), False)
    cdef int index = 0
    while index < moves.count - 1 and not moves.values[index] >= enough:
        index += 1
    return moves.actions[index]

cimport cython

from yahtzee_solver._native.cards cimport CardIndex, has_card, place_of
from yahtzee_solver._native.kernel cimport MAX_BOXES
from yahtzee_solver._native.rules cimport Cell, RuleTables, merged


cdef struct Reached:
    Cell cell
    int certain  # of the points to come
    int possible
    int least  # of the points earned on the way here
    int most


@cython.final
cdef class Reach:
    cdef RuleTables rules
    cdef CardIndex cards
    cdef int turns
    cdef int first_after[MAX_BOXES + 2]  # by turns taken: where those states start
    cdef Reached* states
    cdef int[::1] state_at  # by place, or -1
    cdef list memory


cdef inline int state_of(Reach reach, Cell cell) noexcept nogil:
    """The state that stands for a cell, or -1 if no game from the root has one."""
    if not has_card(reach.cards, cell.filled):
        return -1
    return reach.state_at[place_of(reach.cards, merged(reach.rules, cell))]

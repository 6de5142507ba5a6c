# Which of several equally good moves is played. engine/ties.py is the Python twin, and choose.h
# does the same for a vector of states.
#
# Moves whose chances tie go on to be compared by their points. Of moves whose points tie, the first
# is played: boxes in card order, then keeps of more dice, then of lower faces.

from libc.stdint cimport uint16_t

from yahtzee_solver._native.kernel cimport CHANCE_TIE, POINTS_TIE


cdef inline double lowest_tie(double best, bint is_chance) noexcept nogil:
    """Return the lowest value that ties with the best. Nothing less ties with a chance of 1."""
    return best - (best * CHANCE_TIE * (best != 1) if is_chance else POINTS_TIE)


cdef inline int drop_worse(
    uint16_t* actions, const double* values, int count, bint are_chances
) noexcept nogil:
    """Leave, in their order, the actions that tie with the best, and return how many."""
    cdef double best = 0
    cdef int index, tied = 0
    for index in range(count):
        best = max(best, values[index])
    for index in range(count):
        if values[index] >= lowest_tie(best, are_chances):
            actions[tied] = actions[index]
            tied += 1
    return tied

cimport cython

from .kernel cimport MAX_BOXES, TIE, Entry
from .lattice cimport NODES, ROLL_FACES, ROLL_KEEP_COUNT, ROLL_KEEPS, ROLLS, is_five_alike
from .model cimport JOKER_CASES, Cell, Model, joker_case
from .plan cimport Plan

cdef extern from *:
    """
    #ifndef __GNUC__
    #define __builtin_prefetch(address)
    #endif
    """
    void prefetch_line "__builtin_prefetch"(const void*) nogil


@cython.final
cdef class Lookup:
    cdef Model model
    cdef Plan plan
    cdef const double[:, :, ::1] values
    cdef int lanes
    cdef Entry entries[ROLLS][MAX_BOXES]
    cdef Entry five_alike_entries[JOKER_CASES][6][MAX_BOXES]

    cdef void prefetch(self, Cell cell) noexcept nogil
    cdef void load(self, int lane, Cell cell) noexcept nogil
    cdef void load_for_keeps(self, int lane, Cell cell) noexcept nogil
    cdef void value_keeps(self, int rolls_left) noexcept nogil


cdef inline double node_value(Lookup lookup, int lane, int node) noexcept nogil:
    return (<double*>lookup.plan.work)[node * lookup.lanes + lane]


cdef inline void value_boxes(
    Lookup lookup, int lane, Cell cell, int roll, double* values
) noexcept nogil:
    """Write the value of scoring the roll in each box, or -inf, once the lane is loaded."""
    cdef const double* rows = <double*>lookup.plan.rows + lane
    cdef const Entry* entries = lookup.entries[roll]
    cdef int box, own_box = ROLL_FACES[roll][0] - 1
    cdef double bonus = 0
    if is_five_alike(roll):
        entries = lookup.five_alike_entries[joker_case(lookup.model, cell.filled, own_box)][own_box]
        bonus = cell.side * lookup.model.yahtzee_bonus
    for box in range(lookup.model.boxes):
        values[box] = rows[entries[box].at] + (entries[box].gain + bonus)


cdef inline int first_best(
    Lookup lookup, int lane, Cell cell, int roll, int rolls_left
) noexcept nogil:
    """The first action within a tie of the best, once the lane's keeps have been valued."""
    cdef double by_box[MAX_BOXES]
    cdef double best = 0
    cdef int index, keeps = ROLL_KEEP_COUNT[roll] if rolls_left else 0
    value_boxes(lookup, lane, cell, roll, by_box)
    for index in range(lookup.model.boxes):
        best = max(best, by_box[index])
    for index in range(keeps):
        best = max(best, node_value(lookup, lane, ROLL_KEEPS[roll][index]))
    for index in range(lookup.model.boxes):
        if by_box[index] >= best - TIE:
            return NODES + index
    for index in range(keeps):
        if node_value(lookup, lane, ROLL_KEEPS[roll][index]) >= best - TIE:
            return ROLL_KEEPS[roll][index]
    return NODES  # only if the table holds what no solve can produce

cimport cython

from yahtzee_solver._native.cards cimport CardIndex
from yahtzee_solver._native.kernel cimport MAX_BOXES, Entry, Lattice, is_all_alike
from yahtzee_solver._native.plan cimport Plan
from yahtzee_solver._native.rules cimport (JOKER_CASES, Cell, RuleTables, holds_50, is_first_roll,
                                           joker_case)
from yahtzee_solver._native.ties cimport lowest_tie


@cython.final
cdef class Lookup:
    cdef RuleTables rules
    cdef CardIndex cards
    cdef Plan plan
    cdef const double[:, :, ::1] values
    cdef int lanes
    cdef Entry* entries[2]  # by [is first][roll][box]
    cdef Entry alike_entries[2][JOKER_CASES][6][MAX_BOXES]

    cdef void prefetch(self, Cell cell) noexcept nogil
    cdef void load(self, int lane, Cell cell) noexcept nogil
    cdef void load_for_keeps(self, int lane, Cell cell) noexcept nogil
    cdef void value_keeps(self, int rolls_left) noexcept nogil


@cython.final
cdef class Policy:
    cdef RuleTables rules
    cdef Lookup lookup
    cdef void* spare
    cdef double* choices

    cdef void choose(self, const Cell* cells, int count) noexcept nogil


cdef inline double* choice_of(Policy policy, int lane, int rolls_left, int roll) noexcept nogil:
    cdef int position = rolls_left * policy.rules.lattice.rolls + roll
    return policy.choices + position * policy.lookup.lanes + lane


cdef inline double node_value(Lookup lookup, int lane, int node) noexcept nogil:
    return (<double*>lookup.plan.work)[node * lookup.lanes + lane]


cdef inline void value_boxes(
    Lookup lookup, int lane, Cell cell, int roll, int rolls_left, double* values
) noexcept nogil:
    """Write the value of scoring the roll in each box, or -inf, once the lane is loaded."""
    cdef const double* rows = <double*>lookup.plan.rows + lane
    cdef bint is_first = is_first_roll(lookup.rules, rolls_left)
    cdef const Entry* entries = lookup.entries[is_first] + roll * lookup.rules.boxes
    cdef int box, case, own_box = lookup.rules.lattice.faces[roll][0] - 1
    cdef double bonus = 0
    if is_all_alike(lookup.rules.lattice, roll):
        case = joker_case(lookup.rules, cell.filled, own_box)
        entries = lookup.alike_entries[is_first][case][own_box]
        bonus = holds_50(cell) * lookup.rules.yahtzee_bonus
    for box in range(lookup.rules.boxes):
        values[box] = rows[entries[box].at] + (entries[box].gain + bonus)


cdef struct Best:
    int action
    double value


cdef inline double best_value(
    Lookup lookup, int lane, int roll, int rolls_left, const double* by_box
) noexcept nogil:
    cdef const Lattice* lattice = lookup.rules.lattice
    cdef double best = 0
    cdef int index
    for index in range(lookup.rules.boxes):
        best = max(best, by_box[index])
    for index in range(lattice.keep_count[roll] if rolls_left else 0):
        best = max(best, node_value(lookup, lane, lattice.keeps_of[roll][index]))
    return best


cdef inline Best first_best(
    Lookup lookup, int lane, Cell cell, int roll, int rolls_left
) noexcept nogil:
    """The first action within a tie of the best, once the lane's keeps have been valued."""
    cdef const Lattice* lattice = lookup.rules.lattice
    cdef double by_box[MAX_BOXES]
    cdef int index, keeps = lattice.keep_count[roll] if rolls_left else 0
    value_boxes(lookup, lane, cell, roll, rolls_left, by_box)
    cdef double best = best_value(lookup, lane, roll, rolls_left, by_box)
    cdef double enough = lowest_tie(best, False)
    for index in range(lookup.rules.boxes):
        if by_box[index] >= enough:
            return Best(lattice.nodes + index, best)
    for index in range(keeps):
        if node_value(lookup, lane, lattice.keeps_of[roll][index]) >= enough:
            return Best(lattice.keeps_of[roll][index], best)
    return Best(lattice.nodes, best)  # only if the table holds what no solve can produce

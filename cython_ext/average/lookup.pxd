# Every value here has the rules' `lift` in it.

cimport cython

from yahtzee_solver._native.kernel cimport MAX_BOXES, Entry, Lattice, is_all_alike
from yahtzee_solver._native.plan cimport Plan
from yahtzee_solver._native.rules cimport (JOKER_CASES, PAYOUTS, Cell, RuleTables, alike_bonus,
                                           carried_over, is_first_roll, joker_case, payouts_for)
from yahtzee_solver._native.store cimport ValueStore
from yahtzee_solver._native.ties cimport lowest_tie


@cython.final
cdef class Lookup:
    cdef RuleTables rules
    cdef ValueStore store
    cdef Plan plan
    cdef int lanes
    cdef const Entry* entries[PAYOUTS]  # each by [roll][box]
    cdef Entry alike_entries[PAYOUTS][JOKER_CASES][6][MAX_BOXES]

    cdef void prefetch(self, Cell cell) noexcept nogil
    cdef void value_moves(
        self, const Cell* cells, int count, int level, double* kept
    ) noexcept nogil


@cython.final
cdef class Policy:
    cdef RuleTables rules
    cdef Lookup lookup
    cdef double* kept  # vectors, by [level][keep]
    cdef double* choices  # and by [level][roll]

    cdef void choose(self, const Cell* cells, int count) noexcept nogil


cdef inline double* choice_of(Policy policy, int lane, int level, int roll) noexcept nogil:
    cdef int position = level * policy.rules.lattice.rolls + roll
    return policy.choices + position * policy.lookup.lanes + lane


cdef inline double node_value(Lookup lookup, int lane, int node) noexcept nogil:
    return (<double*>lookup.plan.work)[node * lookup.lanes + lane]


cdef inline void value_boxes(
    Lookup lookup, int lane, Cell cell, int roll, int level, double* values
) noexcept nogil:
    """Write the value of scoring the roll in each box, or -inf, once the lane is loaded."""
    cdef int block = carried_over(lookup.rules, cell, level) * lookup.plan.program.block
    cdef const double* rows = <double*>lookup.plan.rows + block + lane
    cdef int payouts = payouts_for(lookup.rules, cell, is_first_roll(lookup.rules, cell, level))
    cdef const Entry* entries = lookup.entries[payouts] + roll * lookup.rules.boxes
    cdef int box, case, own_box = lookup.rules.lattice.faces[roll][0] - 1
    cdef double bonus = 0
    if is_all_alike(lookup.rules.lattice, roll):
        case = joker_case(lookup.rules, cell.filled, own_box)
        entries = lookup.alike_entries[payouts][case][own_box]
        bonus = alike_bonus(lookup.rules, cell)
    for box in range(lookup.rules.boxes):
        values[box] = rows[entries[box].at] + (entries[box].gain + bonus)


cdef inline double best_value(
    Lookup lookup, int roll, int keeps, const double* by_box, const double* by_keep
) noexcept nogil:
    """`by_keep` points at one lane of the keeps' vectors. The roll has `keeps` of them."""
    cdef double best = 0
    cdef int index
    for index in range(lookup.rules.boxes):
        best = max(best, by_box[index])
    for index in range(keeps):
        best = max(best, by_keep[lookup.rules.lattice.keeps_of[roll][index] * lookup.lanes])
    return best


cdef inline int first_tie(
    Lookup lookup, int roll, int keeps, const double* by_box, const double* by_keep, double best
) noexcept nogil:
    """The first action within a tie of what `best_value` gave for the same arguments."""
    cdef const Lattice* lattice = lookup.rules.lattice
    cdef double enough = lowest_tie(best, False)
    cdef int index, node
    cdef int action = lattice.nodes  # that stays only if the table holds what no solve makes
    for index in range(keeps - 1, -1, -1):  # backward, since leaving early is a branch that misses
        node = lattice.keeps_of[roll][index]
        action += (node - action) & -<int>(by_keep[node * lookup.lanes] >= enough)
    for index in range(lookup.rules.boxes - 1, -1, -1):
        action += (lattice.nodes + index - action) & -<int>(by_box[index] >= enough)
    return action


cdef inline int first_best(
    Lookup lookup, int lane, Cell cell, int roll, int level, const void* kept
) noexcept nogil:
    """The first action within a tie of the best. `kept` has the keeps' vectors at this level."""
    cdef const double* by_keep = <const double*>kept + lane
    cdef double by_box[MAX_BOXES]
    cdef int keeps = lookup.rules.lattice.keep_count[roll] if level else 0
    value_boxes(lookup, lane, cell, roll, level, by_box)
    cdef double best = best_value(lookup, roll, keeps, by_box, by_keep)
    return first_tie(lookup, roll, keeps, by_box, by_keep, best)


cdef inline int best_in_turn(
    Policy policy, int lane, Cell cell, int roll, int level
) noexcept nogil:
    """The best action, once `kept` has been filled. The cell is that of the turn's start."""
    cdef const double* kept = policy.kept + level * policy.rules.lattice.keeps * policy.lookup.lanes
    return first_best(policy.lookup, lane, cell, roll, level, kept)

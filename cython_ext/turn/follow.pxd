# A turn played forward: from a player's moves to the chance of each ending.

from libc.stdint cimport uint16_t
from libc.string cimport memset

from yahtzee_solver._native.kernel cimport MAX_BOXES, MAX_NODES, Lattice
from yahtzee_solver._native.rules cimport Cell, RuleTables, carried_over, is_first_roll


cdef inline void roll_again(const Lattice* lattice, double* chance) noexcept nogil:
    """Pass the chance of each keep on to the rolls, one die at a time."""
    cdef int node, face
    cdef double share
    for node in range(lattice.keeps):
        share = chance[node] * (1.0 / 6)
        chance[node] = 0
        for face in range(6):
            chance[lattice.one_more[node][face]] += share


cdef inline int follow_turn(
    RuleTables rules,
    Cell cell,
    const uint16_t* policy,
    int kept,
    int rolls_to_make,
    double* chance_of,
    int* found,
) except -1 nogil:
    """Add each ending's chance to `chance_of`, which was zero. List them, and return how many.

    `policy` holds actions by [level][roll]. `found` needs room for every ending, and one more.
    """
    cdef const Lattice* lattice = rules.lattice
    cdef int nodes = lattice.nodes, rolls = lattice.rolls, last_action = nodes + rules.boxes - 1
    cdef double chance[2][MAX_NODES + MAX_BOXES]
    cdef double* following = chance[rolls_to_make & 1]
    cdef double* now
    cdef double one_throw = 1.0
    cdef const uint16_t* actions
    cdef int level, roll, box, ending, first_ending, is_first, count = 0
    memset(chance[0], 0, (last_action + 1) * sizeof(double))
    memset(chance[1], 0, (last_action + 1) * sizeof(double))
    if kept:
        following[kept] = 1
        roll_again(lattice, following)
    else:
        for _ in range(lattice.dice):
            one_throw *= 6
        one_throw = 1 / one_throw
        for roll in range(rolls):
            following[lattice.keeps + roll] = lattice.orderings[roll] * one_throw

    for level in range(rolls_to_make - 1, -1, -1):
        now, following = following + lattice.keeps, chance[level & 1]
        actions, is_first = policy + level * rolls, is_first_roll(rules, cell, level)
        first_ending = carried_over(rules, cell, level) * rules.ending_count
        for roll in range(rolls):
            if (level and actions[roll] < nodes) or now[roll] == 0:
                continue
            box = actions[roll] - nodes
            if not 0 <= box < rules.boxes:
                raise ValueError(f"there is no box {box} to fill")
            found[count] = ending = first_ending + rules.ending_of[is_first][roll][box]
            count += chance_of[ending] == 0
            chance_of[ending] += now[roll]
        if level:
            for roll in range(rolls):
                following[min(actions[roll], last_action)] += now[roll]
            memset(now, 0, rolls * sizeof(double))
            roll_again(lattice, following)
    return count

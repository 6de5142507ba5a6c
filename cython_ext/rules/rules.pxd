# The rules as the kernels read them. rules/scoring.py is the Python twin of the functions here.

cimport cython
from libc.stdint cimport uint8_t, uint16_t

from yahtzee_solver._native.kernel cimport (MAX_BOXES, MAX_DISTINCT_ROLLS, MAX_SUBTOTAL, Kernel,
                                            Lattice, is_all_alike)

cdef enum:
    UPPER_BOXES = 6
    UPPER_BITS = 63
    MAX_ENDINGS = 2 * MAX_DISTINCT_ROLLS * MAX_BOXES

# What dice that are all alike may do depends on the card in these four ways only.
cdef enum:
    YAHTZEE_BOX_OPEN, OWN_BOX_OPEN, LOWER_BOX_OPEN, ONLY_UPPER_OPEN, JOKER_CASES


# A state. Only `make_cell`, `holds_50` and `write` know how its carry is packed.
cdef struct Cell:
    int filled
    int upper
    int carry


# A way for a turn to end. One roll stands for all those that score alike in the box.
cdef struct Ending:
    uint16_t roll
    uint8_t box
    uint8_t is_first


# What one entry on the card leads to, and which bonuses it earns.
cdef struct Filling:
    Cell cell
    int points
    int earned
    bint upper_bonus
    bint yahtzee_bonus


@cython.final
cdef class RuleTables:
    cdef const Kernel* kernel
    cdef const Lattice* lattice
    cdef int boxes, all_filled, rolls_a_turn, threshold, upper_bonus
    cdef int yahtzee_bit, yahtzee_bonus
    cdef int carries  # how many a table has
    cdef bint is_forced, has_extra_yahtzees, has_first_roll_points

    # The first index is 1 straight after the turn's first roll, if that makes a difference.
    cdef short points[2][MAX_DISTINCT_ROLLS][MAX_BOXES]
    cdef short alike_points[2][JOKER_CASES][6][MAX_BOXES]  # -1 where the box is not allowed
    cdef uint16_t ending_of[2][MAX_DISTINCT_ROLLS][MAX_BOXES]
    cdef Ending endings[MAX_ENDINGS]
    cdef int ending_count

    # For planning: the rolls that pay in each lower box, by their points, and those boxes with the
    # most such rolls first. Left out are extra Yahtzees, and first rolls that pay no more.
    cdef int lower_order[MAX_BOXES]
    cdef int paying_count[2][MAX_BOXES]
    cdef uint16_t paying_rolls[2][MAX_BOXES][MAX_DISTINCT_ROLLS]

    # Subtotals that play alike, by the filled upper boxes. Class 0 has no bonus to play for.
    cdef int class_count[64]
    cdef uint8_t class_of[64][MAX_SUBTOTAL + 1]
    cdef uint8_t class_subtotal[64][MAX_SUBTOTAL + 1]

    cdef Cell checked_cell(self, cell) except *


cdef inline bint is_cell(
    RuleTables rules, long long filled, long long upper, long long carry
) noexcept nogil:
    return (
        0 <= filled <= rules.all_filled
        and 0 <= upper <= rules.threshold
        and 0 <= carry <= 1
        and not (rules.is_forced and filled & (filled + 1))
    )


cdef inline check_same_cells(RuleTables one, RuleTables other):
    if one is None or (one.boxes, one.threshold, one.carries) != (
        other.boxes, other.threshold, other.carries
    ):
        raise ValueError("the tables are for different rules")


cdef inline Cell make_cell(RuleTables rules, int filled, int upper, int carry) noexcept nogil:
    """Leave out of the carry what the card cannot hold, or the rules do not pay for."""
    cdef bint can_hold_50 = (rules.yahtzee_bonus > 0) & ((filled & rules.yahtzee_bit) != 0)
    return Cell(filled, upper, carry & can_hold_50)


cdef inline bint holds_50(Cell cell) noexcept nogil:
    """Whether another Yahtzee would earn the bonus."""
    return cell.carry & 1


cdef inline Cell read_cell(
    RuleTables rules, long long filled, long long upper, long long carry
) except * nogil:
    if not is_cell(rules, filled, upper, carry):
        raise ValueError("there is no such cell")
    return make_cell(rules, filled, upper, carry)


cdef inline Cell merged(RuleTables rules, Cell cell) noexcept nogil:
    """The cell whose subtotal stands for this one's class."""
    cdef int upper_boxes = cell.filled & UPPER_BITS
    cell.upper = rules.class_subtotal[upper_boxes][rules.class_of[upper_boxes][cell.upper]]
    return cell


cdef inline int playable(RuleTables rules, int filled) noexcept nogil:
    """The bits of the boxes that may be filled next."""
    cdef int open_boxes = rules.all_filled & ~filled
    return open_boxes & -open_boxes if rules.is_forced else open_boxes


cdef inline bint is_first_roll(RuleTables rules, int rolls_left) noexcept nogil:
    return rules.has_first_roll_points & (rolls_left == rules.rolls_a_turn - 1)


cdef inline int joker_case(RuleTables rules, int filled, int own_box) noexcept nogil:
    """Each case is the one before with more boxes filled, so counting them needs no branch."""
    cdef int is_extra = (filled & rules.yahtzee_bit) != 0
    cdef int is_joker = is_extra & filled >> own_box
    return is_extra + is_joker + (is_joker & (filled | UPPER_BITS == rules.all_filled))


cdef inline const short* entries(
    RuleTables rules, int filled, int roll, bint is_first
) noexcept nogil:
    """What each box pays for the roll, or -1 if a joker forbids it. Filled boxes are included."""
    cdef int own_box = rules.lattice.faces[roll][0] - 1
    if is_all_alike(rules.lattice, roll):
        return rules.alike_points[is_first][joker_case(rules, filled, own_box)][own_box]
    return rules.points[is_first][roll]


cdef inline bint may_fill(RuleTables rules, int filled, int box, int roll) noexcept nogil:
    return (
        0 <= box < rules.boxes
        and playable(rules, filled) >> box & 1
        and entries(rules, filled, roll, False)[box] >= 0
    )


cdef inline int capped(RuleTables rules, int subtotal) noexcept nogil:
    return min(subtotal, rules.threshold)


cdef inline bint has_upper_bonus(RuleTables rules, int subtotal) noexcept nogil:
    return subtotal >= rules.threshold


cdef inline bint earns_upper_bonus(RuleTables rules, int before, int after) noexcept nogil:
    return has_upper_bonus(rules, after) > has_upper_bonus(rules, before)


cdef inline Filling write(
    RuleTables rules, Cell cell, int box, int points, bint all_alike
) noexcept nogil:
    """Put points in a box."""
    cdef Filling result
    result.points = points
    result.yahtzee_bonus = holds_50(cell) & all_alike
    result.upper_bonus = False
    if box < UPPER_BOXES:
        result.upper_bonus = earns_upper_bonus(rules, cell.upper, cell.upper + points)
        cell.upper = capped(rules, cell.upper + points)
    elif 1 << box == rules.yahtzee_bit and points:
        cell.carry |= rules.yahtzee_bonus > 0
    cell.filled |= 1 << box
    result.cell = cell
    result.earned = (
        points + result.upper_bonus * rules.upper_bonus + result.yahtzee_bonus * rules.yahtzee_bonus
    )
    return result


cdef inline Filling fill(
    RuleTables rules, Cell cell, int box, int roll, bint is_first
) noexcept nogil:
    """Put a roll in a box that it may fill."""
    cdef int points = max(0, entries(rules, cell.filled, roll, is_first)[box])
    return write(rules, cell, box, points, is_all_alike(rules.lattice, roll))

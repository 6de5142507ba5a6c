# The rules as the kernels read them. rules/scoring.py is the Python twin of the functions here.

cimport cython
from libc.stdint cimport uint8_t, uint16_t

from yahtzee_solver._native.kernel cimport (BARRED, MAX_BOXES, MAX_DICE, MAX_DISTINCT_ROLLS,
                                            MAX_SUBTOTAL, Kernel, Lattice, is_all_alike)

cdef enum:
    UPPER_BOXES = 6
    UPPER_BITS = 63
    UNCAPPED_SUBTOTALS = MAX_SUBTOTAL + 1 + 6 * MAX_DICE  # a capped one, and then an entry
    MAX_ENDINGS = 2 * MAX_DISTINCT_ROLLS * MAX_BOXES

# What dice that are all alike may do depends on the card in these four ways only.
cdef enum:
    YAHTZEE_BOX_OPEN, OWN_BOX_OPEN, LOWER_BOX_OPEN, ONLY_UPPER_OPEN, JOKER_CASES


# What a box pays depends on these two, as bits. LOCKED: the Yahtzee box does not hold its points.
cdef enum:
    FIRST_ROLL = 1
    LOCKED = 2
    PAYOUTS = 4


# A state. Only this file knows that its carry is the Yahtzee flag, with the spare rolls above it.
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
    bint upper_bonus  # its lowest tier
    bint yahtzee_bonus


@cython.final
cdef class RuleTables:
    cdef const Kernel* kernel
    cdef const Lattice* lattice
    cdef int boxes, all_filled, rolls_a_turn
    cdef int first_tier, threshold  # the subtotals for the lowest upper bonus, and for the highest
    cdef int upper_bonus_at[UNCAPPED_SUBTOTALS]
    cdef int yahtzee_bit, yahtzee_bonus
    cdef int lockable_boxes  # the bits of those that pay only once the Yahtzee box holds its points
    cdef int extra_rolls
    cdef int flags, spares  # how many values of each a cell can have
    cdef bint saves_rolls, is_forced, has_extra_yahtzees, has_first_roll_points

    cdef short points[PAYOUTS][MAX_DISTINCT_ROLLS][MAX_BOXES]
    cdef short alike_points[PAYOUTS][JOKER_CASES][6][MAX_BOXES]  # or BARRED
    cdef int highest_entry
    cdef int least[MAX_BOXES]  # a box's lowest entry if it can subtract, and else 0
    # The most that a card can lose. It is added wherever a number must not be negative, such as to
    # every ending in the sweeps, and is taken off again before Python sees the number.
    cdef readonly int lift
    cdef uint16_t ending_of[2][MAX_DISTINCT_ROLLS][MAX_BOXES]  # first by whether it is a first roll
    cdef Ending endings[MAX_ENDINGS]
    cdef int ending_count

    # For planning: the rolls that pay over its least in each lower box, by their points, and those
    # boxes with the most such rolls first. Left out are extra Yahtzees, and first rolls that
    # pay no more.
    cdef int lower_order[MAX_BOXES]
    cdef int paying_count[2][MAX_BOXES]
    cdef uint16_t paying_rolls[2][MAX_BOXES][MAX_DISTINCT_ROLLS]

    # Subtotals that play alike, by the filled upper boxes. Class 0 has no bonus to play for.
    cdef int class_count[64]
    cdef uint8_t class_of[64][MAX_SUBTOTAL + 1]
    cdef uint8_t class_subtotal[64][MAX_SUBTOTAL + 1]

    cdef Cell checked_cell(self, cell) except *


cdef inline int within(str name, long long number, int low, int high) except? -2:
    if not low <= number <= high:
        raise ValueError(f"found {number} for {name}, expected {low} to {high}")
    return number


cdef inline int boxes_in(int filled) noexcept nogil:
    cdef int count = 0
    while filled:
        filled, count = filled & (filled - 1), count + 1
    return count


cdef inline int most_spare(RuleTables rules, int filled) noexcept nogil:
    if rules.saves_rolls:
        return rules.extra_rolls + (rules.rolls_a_turn - 1) * boxes_in(filled)
    return rules.extra_rolls


cdef inline bint is_cell(
    RuleTables rules, long long filled, long long upper, long long carry
) noexcept nogil:
    return (
        0 <= filled <= rules.all_filled
        and 0 <= upper <= rules.threshold
        and 0 <= carry >> 1 <= most_spare(rules, filled)
        and not (rules.is_forced and filled & (filled + 1))
    )


cdef inline check_same_cells(RuleTables one, RuleTables other):
    if one is None or (one.boxes, one.threshold, one.yahtzee_bit, one.flags, one.is_forced) != (
        other.boxes, other.threshold, other.yahtzee_bit, other.flags, other.is_forced
    ) or (one.lattice.dice, one.rolls_a_turn, one.extra_rolls, one.saves_rolls) != (
        other.lattice.dice, other.rolls_a_turn, other.extra_rolls, other.saves_rolls
    ):
        raise ValueError("the tables are for different rules")


cdef inline Cell make_cell(RuleTables rules, int filled, int upper, int carry) noexcept nogil:
    """Make a cell, and clear its Yahtzee flag if the box is open or the flag never matters."""
    cdef bint can_hold_50 = (rules.flags > 1) & ((filled & rules.yahtzee_bit) != 0)
    return Cell(filled, upper, carry & (~1 | can_hold_50))


cdef inline bint holds_50(Cell cell) noexcept nogil:
    """Whether the Yahtzee box holds its points, where that matters."""
    return cell.carry & 1


cdef inline int spare_of(Cell cell) noexcept nogil:
    return cell.carry >> 1


cdef inline Cell with_spare(Cell cell, int spare) noexcept nogil:
    return Cell(cell.filled, cell.upper, holds_50(cell) | spare << 1)


# The carries that the rules have, numbered from 0 without gaps.
cdef inline int carry_count(RuleTables rules) noexcept nogil:
    return rules.flags * rules.spares


cdef inline int carry_number(RuleTables rules, Cell cell) noexcept nogil:
    return cell.carry >> (rules.flags == 1)


cdef inline int carry_numbered(RuleTables rules, int number) noexcept nogil:
    return number << (rules.flags == 1)


# A level is the number of rolls in hand: the turn's own rerolls, and the spare ones.
cdef inline int top_level(RuleTables rules, Cell cell) noexcept nogil:
    return spare_of(cell) + rules.rolls_a_turn - 1


cdef inline int carried_over(RuleTables rules, Cell cell, int level) noexcept nogil:
    """The spare rolls that are left after scoring at this level."""
    return level if rules.saves_rolls else min(level, spare_of(cell))


cdef inline int most_carried(RuleTables rules, Cell cell) noexcept nogil:
    return carried_over(rules, cell, top_level(rules, cell))


cdef inline Cell read_cell(
    RuleTables rules, long long filled, long long upper, long long carry
) except * nogil:
    if not is_cell(rules, filled, upper, carry):
        raise ValueError("there is no such cell")
    return make_cell(rules, filled, upper, carry)


cdef inline int check_open(RuleTables rules, Cell cell) except -1 nogil:
    if cell.filled == rules.all_filled:
        raise ValueError("there is no move to make")
    return 0


cdef inline Cell merged(RuleTables rules, Cell cell) noexcept nogil:
    """The cell whose subtotal stands for this one's class."""
    cdef int upper_boxes = cell.filled & UPPER_BITS
    cell.upper = rules.class_subtotal[upper_boxes][rules.class_of[upper_boxes][cell.upper]]
    return cell


cdef inline int playable(RuleTables rules, int filled) noexcept nogil:
    """The bits of the boxes that may be filled next."""
    cdef int open_boxes = rules.all_filled & ~filled
    return open_boxes & -open_boxes if rules.is_forced else open_boxes


cdef inline bint is_first_roll(RuleTables rules, Cell cell, int level) noexcept nogil:
    return rules.has_first_roll_points & (level == top_level(rules, cell))


cdef inline int locked_boxes(RuleTables rules, Cell cell) noexcept nogil:
    return 0 if holds_50(cell) else rules.lockable_boxes


cdef inline int payouts_for(RuleTables rules, Cell cell, bint is_first) noexcept nogil:
    return is_first * FIRST_ROLL + (locked_boxes(rules, cell) != 0) * LOCKED


cdef inline int joker_case(RuleTables rules, int filled, int own_box) noexcept nogil:
    """Return which of the JOKER_CASES holds. Each implies the last, so they can be counted."""
    cdef int is_extra = (filled & rules.yahtzee_bit) != 0
    cdef int is_joker = is_extra & filled >> own_box
    return is_extra + is_joker + (is_joker & (filled | UPPER_BITS == rules.all_filled))


cdef inline const short* entries(
    RuleTables rules, Cell cell, int roll, bint is_first
) noexcept nogil:
    """What each box pays for the roll, or BARRED by a joker. Filled boxes are included."""
    cdef int own_box = rules.lattice.faces[roll][0] - 1
    cdef int payouts = payouts_for(rules, cell, is_first)
    if is_all_alike(rules.lattice, roll):
        return rules.alike_points[payouts][joker_case(rules, cell.filled, own_box)][own_box]
    return rules.points[payouts][roll]


cdef inline bint may_fill(RuleTables rules, int filled, int box, int roll) noexcept nogil:
    return (
        0 <= box < rules.boxes
        and playable(rules, filled) >> box & 1
        and entries(rules, Cell(filled, 0, 0), roll, False)[box] != BARRED
    )


cdef inline int capped(RuleTables rules, int subtotal) noexcept nogil:
    return min(subtotal, rules.threshold)


cdef inline int alike_bonus(RuleTables rules, Cell cell) noexcept nogil:
    """The Yahtzee bonus that dice all alike earn on this card, in any box."""
    return holds_50(cell) * rules.yahtzee_bonus


cdef inline Filling write(
    RuleTables rules, Cell cell, int box, int points, bint all_alike
) noexcept nogil:
    """Put points in a box, and return the next cell and what is earned."""
    cdef Filling result
    cdef int bonus = all_alike * alike_bonus(rules, cell)
    result.points, result.yahtzee_bonus, result.upper_bonus = points, bonus > 0, False
    if box < UPPER_BOXES:
        result.upper_bonus = cell.upper < rules.first_tier <= cell.upper + points
        bonus += rules.upper_bonus_at[cell.upper + points] - rules.upper_bonus_at[cell.upper]
        cell.upper = capped(rules, cell.upper + points)
    elif 1 << box == rules.yahtzee_bit and points:
        cell.carry |= rules.flags > 1
    cell.filled |= 1 << box
    result.cell, result.earned = cell, points + bonus
    return result


cdef inline Filling fill(
    RuleTables rules, Cell cell, int box, int roll, bint is_first
) noexcept nogil:
    """Put a roll in a box that it may fill. The cell has the spare rolls to carry over."""
    cdef int points = max(rules.least[box], entries(rules, cell, roll, is_first)[box])
    return write(rules, cell, box, points, is_all_alike(rules.lattice, roll))


# A turn has the rules' endings once for each count of spare rolls that it can carry over.
cdef inline int ending_number(
    RuleTables rules, Cell cell, int level, int roll, int box
) noexcept nogil:
    cdef int ending = rules.ending_of[is_first_roll(rules, cell, level)][roll][box]
    return carried_over(rules, cell, level) * rules.ending_count + ending


cdef inline bint may_end(RuleTables rules, Cell cell, int carried, Ending ending) noexcept nogil:
    return may_fill(rules, cell.filled, ending.box, ending.roll) and (
        not ending.is_first or carried == most_carried(rules, cell)
    )


cdef inline Filling end(RuleTables rules, Cell cell, int carried, Ending ending) noexcept nogil:
    return fill(rules, with_spare(cell, carried), ending.box, ending.roll, ending.is_first)

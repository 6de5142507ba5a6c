cimport cython

from .kernel cimport MAX_BOXES, Kernel
from .lattice cimport ROLL_FACES, ROLLS, is_five_alike

cdef enum:
    UPPER_BOXES = 6
    UPPER_BITS = 63
    MAX_ROLLS = 10
    MAX_POINTS = 1000
    MAX_SUBTOTAL = 105

# What five alike may do depends on the card in these four ways only.
cdef enum:
    YAHTZEE_BOX_OPEN, OWN_BOX_OPEN, LOWER_BOX_OPEN, ONLY_UPPER_OPEN, JOKER_CASES


# A state's place in the table. `side` is 1 only if another Yahtzee would earn the bonus.
cdef struct Cell:
    int side
    int filled
    int upper


# What one entry on the card leads to, and which bonuses it earns.
cdef struct Filling:
    Cell cell
    int points
    int earned
    bint upper_bonus
    bint yahtzee_bonus


@cython.final
cdef class Model:
    cdef const Kernel* kernel
    cdef readonly int boxes, sides, threshold, rolls
    cdef int all_filled, yahtzee_box, upper_bonus, yahtzee_bonus
    cdef bint has_extra_yahtzees
    cdef short points[ROLLS][MAX_BOXES]
    cdef short five_alike_points[JOKER_CASES][6][MAX_BOXES]  # -1 where the box is not allowed

    # For planning: the lower boxes, coarsest first, and each box's paying rolls by their points.
    cdef int lower_order[MAX_BOXES]
    cdef int paying_count[MAX_BOXES]
    cdef unsigned char paying_rolls[MAX_BOXES][ROLLS]

    # Subtotals that play alike, by the filled upper boxes. Class 0 has no bonus to play for.
    cdef int class_count[64]
    cdef unsigned char class_of[64][MAX_SUBTOTAL + 1]
    cdef unsigned char class_subtotal[64][MAX_SUBTOTAL + 1]

    cdef check_table(self, const double[:, :, ::1] values)
    cdef Cell checked_cell(self, tuple cell) except *


cdef inline bint is_open(int filled, int box) noexcept nogil:
    return not filled >> box & 1


cdef inline bint in_table(
    Model model, long long filled, long long upper, long long yahtzee_50
) noexcept nogil:
    return (
        0 <= filled <= model.all_filled and 0 <= upper <= model.threshold and 0 <= yahtzee_50 <= 1
    )


cdef inline Cell make_cell(Model model, int filled, int upper, bint yahtzee_50) noexcept nogil:
    cdef Cell cell
    cell.side = yahtzee_50 & (model.sides - 1) & (filled >> model.yahtzee_box)
    cell.filled = filled
    cell.upper = upper
    return cell


cdef inline int joker_case(Model model, int filled, int own_box) noexcept nogil:
    """Each case is the one before with more boxes filled, so counting them needs no branch."""
    cdef int is_extra = filled >> model.yahtzee_box & 1
    cdef int is_joker = is_extra & filled >> own_box
    return is_extra + is_joker + (is_joker & (filled | UPPER_BITS == model.all_filled))


cdef inline const short* entries(Model model, int filled, int roll) noexcept nogil:
    """What each box pays for the roll, or -1 if a joker forbids it. Filled boxes are included."""
    cdef int own_box = ROLL_FACES[roll][0] - 1
    if is_five_alike(roll):
        return model.five_alike_points[joker_case(model, filled, own_box)][own_box]
    return model.points[roll]


cdef inline bint may_fill(Model model, int filled, int box, int roll) noexcept nogil:
    return (
        0 <= box < model.boxes and is_open(filled, box) and entries(model, filled, roll)[box] >= 0
    )


cdef inline Filling fill(Model model, Cell cell, int box, int roll) noexcept nogil:
    """Write the roll in a box that it may fill."""
    cdef Filling result
    result.points = entries(model, cell.filled, roll)[box]
    result.yahtzee_bonus = cell.side & is_five_alike(roll)
    result.upper_bonus = False
    if box < UPPER_BOXES:
        result.upper_bonus = cell.upper < model.threshold <= cell.upper + result.points
        cell.upper = min(cell.upper + result.points, model.threshold)
    elif box == model.yahtzee_box and result.points:
        cell.side = model.sides - 1
    cell.filled |= 1 << box
    result.cell = cell
    result.earned = (
        result.points
        + result.upper_bonus * model.upper_bonus
        + result.yahtzee_bonus * model.yahtzee_bonus
    )
    return result


# A cell as one number of 26 bits, from the top: side (1), filled (18), upper (7).
cdef inline int key_of(Cell cell) noexcept nogil:
    return cell.side << 25 | cell.filled << 7 | cell.upper


cdef inline Cell cell_of(Model model, long long key) noexcept nogil:
    """Any number gives a cell inside the table."""
    return make_cell(
        model, key >> 7 & model.all_filled, min(key & 127, model.threshold), key >> 25 & 1
    )

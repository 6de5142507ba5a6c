"""A rule set as the kernels see it: numbers only, checked once so that they can be trusted."""

cimport cython
from cpython.pycapsule cimport PyCapsule_GetPointer
from libc.string cimport memset

from .kernel cimport MAX_BOXES, Kernel
from .lattice cimport ROLLS, is_five_alike


@cython.final
cdef class Model:
    """`points` is [box][roll], and `five_alike_points` is [joker case][face - 1][box]."""

    def __cinit__(
        self,
        kernel,
        points,
        five_alike_points,
        int yahtzee_box,
        int rolls,
        int threshold,
        int upper_bonus,
        int yahtzee_bonus,
    ):
        self.kernel = <const Kernel*>PyCapsule_GetPointer(kernel, "turn kernel")
        self.boxes = within(len(points), UPPER_BOXES + 1, MAX_BOXES)
        self.yahtzee_box = within(yahtzee_box, UPPER_BOXES, self.boxes - 1)
        self.rolls = within(rolls, 1, MAX_ROLLS)
        self.threshold = within(threshold, 1, MAX_SUBTOTAL)
        self.upper_bonus = within(upper_bonus, 0, MAX_POINTS)
        self.yahtzee_bonus = within(yahtzee_bonus, 0, MAX_POINTS)
        self.sides = 2 if yahtzee_bonus else 1
        self.all_filled = (1 << self.boxes) - 1
        read_points(self, points)
        read_five_alike(self, five_alike_points)
        for filled in range(64):
            merge_subtotals(self, filled)

    cdef check_table(self, const double[:, :, ::1] values):
        expected = (self.sides, self.all_filled + 1, self.threshold + 1)
        if values is None or (values.shape[0], values.shape[1], values.shape[2]) != expected:
            raise ValueError(f"expected a table of shape {expected}")

    cdef Cell checked_cell(self, tuple cell) except *:
        cdef long long filled, upper
        cdef bint yahtzee_50
        filled, upper, yahtzee_50 = cell
        if not in_table(self, filled, upper, yahtzee_50):
            raise ValueError(f"the cell {cell} is outside the table")
        return make_cell(self, filled, upper, yahtzee_50)


cdef int within(long long number, int low, int high) except? -2:
    if not low <= number <= high:
        raise ValueError(f"found {number} in the rules, expected {low} to {high}")
    return number


cdef int checked_points(int box, long long points, int lowest) except? -2:
    """An upper box's points choose a row of the plan, so they must count dice of its face."""
    if box < UPPER_BOXES and points > 0 and points % (box + 1):
        raise ValueError(f"found {points} in upper box {box}, expected a multiple of its face")
    return within(points, lowest, 5 * (box + 1) if box < UPPER_BOXES else MAX_POINTS)


cdef read_points(Model model, points):
    cdef int box, roll
    distinct = []
    for box in range(model.boxes):
        row = points[box]
        paying = []
        for roll in range(ROLLS):
            model.points[roll][box] = checked_points(box, row[roll], 0)
            if model.points[roll][box] and not is_five_alike(roll):
                paying.append(model.points[roll][box] * ROLLS + roll)
        model.paying_count[box] = len(paying)
        for index, key in enumerate(sorted(paying)):
            model.paying_rolls[box][index] = key % ROLLS
        distinct.append((len(set(row)), len(paying), box))
    for index, (_, _, box) in enumerate(sorted(distinct[UPPER_BOXES:])):
        model.lower_order[index] = box


cdef read_five_alike(Model model, points):
    cdef int case, face, box, found
    model.has_extra_yahtzees = model.yahtzee_bonus > 0
    for case in range(JOKER_CASES):
        for face in range(6):
            for box in range(model.boxes):
                found = checked_points(box, points[case][face][box], -1)
                model.five_alike_points[case][face][box] = found
                if case == OWN_BOX_OPEN or case == LOWER_BOX_OPEN:
                    if box != face and box != model.yahtzee_box:
                        model.has_extra_yahtzees |= found != model.five_alike_points[0][face][box]


cdef void merge_subtotals(Model model, int filled) noexcept:
    """Group the subtotals that no sum of the open upper boxes can tell apart.

    With only sixes open, needing 7 and needing 12 both mean two sixes. Needing 31 is like having
    the bonus already: nothing more will come of it.
    """
    cdef char can_make[MAX_SUBTOTAL + 1]
    cdef int box, total, dice, need, most = 0, count = 1
    memset(can_make, 0, sizeof(can_make))
    can_make[0] = True
    for box in range(UPPER_BOXES):
        if is_open(filled, box) and model.upper_bonus:
            for total in range(most, -1, -1):
                for dice in range(1, 6):
                    can_make[total + dice * (box + 1)] |= can_make[total]
            most += 5 * (box + 1)
    model.class_subtotal[filled][0] = model.threshold
    for need in range(1, min(most, model.threshold) + 1):
        if can_make[need - 1]:
            model.class_subtotal[filled][count] = model.threshold - need
            count += 1
        model.class_of[filled][model.threshold - need] = count - 1
    model.class_count[filled] = count

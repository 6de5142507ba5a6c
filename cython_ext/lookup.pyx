"""The values of one position's actions, from the table and one run of the turn kernel."""

cimport cython
from libc.math cimport INFINITY

from .kernel cimport AVERAGE_LUCK, MAX_BOXES, MAX_LANES, TIE, Entry
from .lattice cimport KEEPS, NODES, ONE_MORE, ROLL_KEEP_COUNT, ROLL_KEEPS, ROLLS
from .model cimport JOKER_CASES, UPPER_BOXES, Cell, Model, joker_case
from .plan cimport FIVE_ALIKE_ROW, LOWER_ROW, WON_ROW, Plan, row_of

TIE_TOLERANCE = TIE

# Adding one of these shuts out a box, without a branch that mixed positions make unpredictable.
cdef double[2] SHUT = [0, -INFINITY]


def plain_roll(dice):
    """Return the index of five plain digits or ints, or -1 if the dice need real parsing."""
    cdef int node = 0
    cdef Py_UCS4 digit
    if type(dice) is str and len(<str>dice) == 5:
        for digit in <str>dice:
            if not "1" <= digit <= "6":
                return -1
            node = ONE_MORE[node][<int>digit - ord("1")]
    elif (type(dice) is tuple or type(dice) is list) and len(dice) == 5:
        for face in dice:
            if type(face) is not int or face < 1 or face > 6:
                return -1
            node = ONE_MORE[node][<int>face - 1]
    else:
        return -1
    return node - KEEPS


@cython.final
cdef class Lookup:
    """Puts any states in the kernel's lanes. `values` is (sides, 2**boxes, threshold + 1).

    The methods that Python sees hold the GIL while they use the scratch space, so threads may
    share one. An action is numbered as in lattice.pxd.
    """

    def __cinit__(self, Model model not None, const double[:, :, ::1] values):
        model.check_table(values)
        self.model = model
        self.values = values
        self.lanes = model.kernel.lanes
        self.plan = Plan(model, self.lanes)
        self.plan.for_mixed_cards()
        list_entries(self)

    def best_action(self, tuple cell not None, int roll, int rolls_left):
        return first_best(self, 0, prepare(self, cell, roll, rolls_left), roll, rolls_left)

    def action_values(self, tuple cell not None, int roll, int rolls_left):
        """Return {action: value} for the legal actions in tie order, with keeping all five last."""
        cdef double by_box[MAX_BOXES]
        cdef double by_keep[32]
        cdef int index, keeps = ROLL_KEEP_COUNT[roll] if rolls_left and 0 <= roll < ROLLS else 0
        value_boxes(self, 0, prepare(self, cell, roll, rolls_left), roll, by_box)
        # Copied first: making Python objects can let another thread in.
        for index in range(keeps):
            by_keep[index] = node_value(self, 0, ROLL_KEEPS[roll][index])
        by_keep[keeps] = node_value(self, 0, KEEPS + roll)
        values = {}
        for index in range(self.model.boxes):
            if by_box[index] > -INFINITY:
                values[NODES + index] = by_box[index]
        for index in range(keeps):
            values[ROLL_KEEPS[roll][index]] = by_keep[index]
        if rolls_left:
            values[KEEPS + roll] = by_keep[keeps]
        return values

    def turn_value(self, tuple cell not None):
        """Return the value before the first roll, computed from the states that follow."""
        cdef double values[MAX_LANES]
        self.load_for_keeps(0, self.model.checked_cell(cell))
        self.model.kernel.turn_values(
            &self.plan.program, <double*>self.plan.rows, 1, AVERAGE_LUCK, self.plan.work, values
        )
        return values[0]

    cdef void prefetch(self, Cell cell) noexcept nogil:
        """Start to fetch what `load` will read."""
        cdef const double* following
        cdef int box
        for box in range(self.model.boxes):
            following = &self.values[cell.side, cell.filled | 1 << box, cell.upper]
            prefetch_line(following)
            if box < UPPER_BOXES:
                prefetch_line(following + 8)
                prefetch_line(following + 16)

    cdef void load(self, int lane, Cell cell) noexcept nogil:
        """Write the values of the states that can follow the cell into one lane of the rows."""
        cdef double* rows = <double*>self.plan.rows + lane
        cdef const double* following
        cdef Py_ssize_t lanes = self.lanes
        cdef int threshold = self.model.threshold
        cdef double[2] bonus = [0, self.model.upper_bonus * (cell.upper < threshold)]
        cdef double shut
        cdef int box, dice, upper
        for box in range(UPPER_BOXES):
            shut = SHUT[cell.filled >> box & 1]
            following = &self.values[cell.side, cell.filled | 1 << box, 0]
            for dice in range(6):
                upper = min(cell.upper + dice * (box + 1), threshold)
                rows[(6 * box + dice) * lanes] = following[upper] + bonus[upper == threshold] + shut
        for box in range(UPPER_BOXES, self.model.boxes):
            rows[(LOWER_ROW + box - UPPER_BOXES) * lanes] = SHUT[cell.filled >> box & 1] + (
                self.values[cell.side, cell.filled | 1 << box, cell.upper]
            )
        box = self.model.yahtzee_box
        rows[WON_ROW * lanes] = SHUT[cell.filled >> box & 1] + (
            self.values[self.model.sides - 1, cell.filled | 1 << box, cell.upper]
        )

    cdef void load_for_keeps(self, int lane, Cell cell) noexcept nogil:
        """Load the lane, and add what only the kernel needs."""
        self.load(lane, cell)
        if self.model.has_extra_yahtzees:
            load_five_alike(self, <double*>self.plan.rows + lane, cell)

    cdef void value_keeps(self, int rolls_left) noexcept nogil:
        self.model.kernel.keep_values(
            &self.plan.program, <double*>self.plan.rows, rolls_left, self.plan.work
        )


cdef Cell prepare(Lookup lookup, tuple cell, int roll, int rolls_left) except *:
    """Check one position, and value its keeps in lane 0."""
    cdef Cell checked = lookup.model.checked_cell(cell)
    if not (0 <= roll < ROLLS and 0 <= rolls_left < lookup.model.rolls):
        raise ValueError(f"there is no roll {roll} with {rolls_left} rolls left")
    if rolls_left:
        lookup.load_for_keeps(0, checked)
        lookup.value_keeps(rolls_left)
    else:
        lookup.load(0, checked)
    return checked


cdef void list_entries(Lookup lookup) noexcept:
    cdef Model model = lookup.model
    cdef int roll, case, own_box, box
    for box in range(model.boxes):
        for roll in range(ROLLS):
            lookup.entries[roll][box] = make_entry(lookup, box, model.points[roll][box])
        for case in range(JOKER_CASES):
            for own_box in range(6):
                lookup.five_alike_entries[case][own_box][box] = make_entry(
                    lookup, box, model.five_alike_points[case][own_box][box]
                )


cdef Entry make_entry(Lookup lookup, int box, int points) noexcept:
    cdef int row = row_of(lookup.model, box, max(points, 0))
    return Entry(row * lookup.lanes, points + SHUT[points < 0])


cdef void load_five_alike(Lookup lookup, double* rows, Cell cell) noexcept nogil:
    cdef const Entry* entries[6]
    cdef double best[6]  # side by side, since each maximum waits for the one before
    cdef int own_box, box
    for own_box in range(6):
        best[own_box] = 0
        entries[own_box] = lookup.five_alike_entries[
            joker_case(lookup.model, cell.filled, own_box)
        ][own_box]
    for box in range(lookup.model.boxes):
        for own_box in range(6):
            best[own_box] = max(
                best[own_box], rows[entries[own_box][box].at] + entries[own_box][box].gain
            )
    for own_box in range(6):
        rows[(FIVE_ALIKE_ROW + own_box) * lookup.lanes] = (
            best[own_box] + cell.side * lookup.model.yahtzee_bonus
        )

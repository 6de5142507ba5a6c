"""The values of one position's actions, from the table and one run of the turn kernel."""

cimport cython
from libc.math cimport INFINITY

from .kernel cimport MAX_LANES
from .lattice cimport KEEPS, NODES, ONE_MORE, ROLL_KEEP_COUNT, ROLL_KEEPS, ROLLS
from .model cimport UPPER_BOXES, Cell, Model, entry, fill, five_alike_entries, is_open
from .plan cimport FIVE_ALIKE_ROW, WON_ROW, Plan, row_of

TIE_TOLERANCE = TIE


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

    def best_action(self, tuple cell not None, int roll, int rolls_left):
        cdef Actions actions
        self.list_actions(cell, roll, rolls_left, &actions)
        return first_best(&actions)

    def action_values(self, tuple cell not None, int roll, int rolls_left):
        """Return {action: value} in tie order, with keeping all five last."""
        cdef Actions actions
        self.list_actions(cell, roll, rolls_left, &actions)
        cdef double keep_all = node_value(self, 0, KEEPS + roll)
        values = {actions.action[index]: actions.value[index] for index in range(actions.count)}
        if rolls_left:
            values[KEEPS + roll] = keep_all
        return values

    def turn_value(self, tuple cell not None):
        """Return the value before the first roll, computed from the states that follow."""
        cdef double values[MAX_LANES]
        self.load(0, self.model.checked_cell(cell))
        self.model.kernel.turn_values(
            &self.plan.program, <double*>self.plan.rows, 1, self.plan.work, values
        )
        return values[0]

    cdef void list_actions(self, tuple cell, int roll, int rolls_left, Actions* actions) except *:
        cdef Cell checked = self.model.checked_cell(cell)
        if not (0 <= roll < ROLLS and 0 <= rolls_left < self.model.rolls):
            raise ValueError(f"there is no roll {roll} with {rolls_left} rolls left")
        self.list_boxes(checked, roll, actions)
        if actions.count == 0:
            raise ValueError("there is no box to fill")
        if rolls_left:
            self.load(0, checked)
            self.value_keeps(rolls_left)
            self.list_keeps(0, roll, actions)

    cdef void load(self, int lane, Cell cell) noexcept nogil:
        """Write the values of the states that can follow the cell into one lane of the rows."""
        cdef double* rows = <double*>self.plan.rows + lane
        cdef const double* following
        cdef Py_ssize_t lanes = self.lanes
        cdef int threshold = self.model.threshold
        cdef double bonus = self.model.upper_bonus if cell.upper < threshold else 0
        cdef double shut
        cdef int box, dice, upper
        for box in range(self.model.boxes):
            # Adding -inf is cheaper than a branch that random positions make unpredictable.
            shut = SHUT[cell.filled >> box & 1]
            following = &self.values[cell.side, cell.filled | 1 << box, 0]
            if box >= UPPER_BOXES:
                rows[row_of(self.model, box, 0) * lanes] = following[cell.upper] + shut
                continue
            for dice in range(6):
                upper = min(cell.upper + dice * (box + 1), threshold)
                rows[(6 * box + dice) * lanes] = (
                    following[upper] + bonus * (upper == threshold) + shut
                )
        box = self.model.yahtzee_box
        rows[WON_ROW * lanes] = SHUT[cell.filled >> box & 1] + self.values[
            self.model.sides - 1, cell.filled | 1 << box, cell.upper
        ]
        if self.model.has_extra_yahtzees:
            load_five_alike(self.model, rows, lanes, cell)

    cdef void value_keeps(self, int rolls_left) noexcept nogil:
        self.model.kernel.keep_values(
            &self.plan.program, <double*>self.plan.rows, rolls_left, self.plan.work
        )

    cdef void list_boxes(self, Cell cell, int roll, Actions* actions) noexcept nogil:
        cdef Cell following
        cdef int box, points, earned
        actions.count = 0
        for box in range(self.model.boxes):
            points = entry(self.model, cell.filled, box, roll) if is_open(cell.filled, box) else -1
            if points >= 0:
                following = cell
                earned = fill(self.model, &following, box, points, roll)
                actions.action[actions.count] = NODES + box
                actions.value[actions.count] = (
                    earned + self.values[following.side, following.filled, following.upper]
                )
                actions.count += 1

    cdef void list_keeps(self, int lane, int roll, Actions* actions) noexcept nogil:
        cdef int index, count = actions.count
        for index in range(ROLL_KEEP_COUNT[roll]):
            actions.action[count + index] = ROLL_KEEPS[roll][index]
            actions.value[count + index] = node_value(self, lane, ROLL_KEEPS[roll][index])
        actions.count = count + ROLL_KEEP_COUNT[roll]


cdef double[2] SHUT = [0, -INFINITY]


cdef void load_five_alike(Model model, double* rows, Py_ssize_t lanes, Cell cell) noexcept nogil:
    cdef const short* points
    cdef double best
    cdef int own_box, box
    for own_box in range(6):
        points = five_alike_entries(model, cell.filled, own_box)
        best = 0
        for box in range(model.boxes):
            if points[box] >= 0:
                best = max(best, rows[row_of(model, box, points[box]) * lanes] + points[box])
        rows[(FIVE_ALIKE_ROW + own_box) * lanes] = best + cell.side * model.yahtzee_bonus

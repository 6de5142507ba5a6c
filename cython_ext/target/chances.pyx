"""The best chance of reaching each target: backward induction with the targets in the lanes."""

cimport cython
from libc.float cimport FLT_EPSILON, FLT_MIN
from libc.stdint cimport int32_t
from libc.string cimport memcpy, memset

from yahtzee_solver._native.kernel cimport MAX_LANES, Offer, allocate, check_shape
from yahtzee_solver._native.needs cimport NeedIndex, NeedRange, range_of, stored_count
from yahtzee_solver._native.plan cimport ROWS, Plan, plan_row
from yahtzee_solver._native.rules cimport (MAX_POINTS, UPPER_BITS, UPPER_BOXES, Cell, Filling,
                                           RuleTables, is_cell, make_cell, playable, write)

cdef enum:
    MOST_SHIFT = 2 * MAX_POINTS  # a box's points and the Yahtzee bonus
    SLACK = 4 * MAX_LANES  # the kernel works in whole vectors

# Rounding must never make a chance look certain or impossible.
cdef float ALMOST_ONE = 1 - FLT_EPSILON / 2


def read_chances(
    NeedIndex needs not None,
    const float[::1] chances not None,
    int need,
    const int32_t[:, ::1] endings not None,
    double[::1] out not None,
):
    """`endings` is (4, n): the points earned towards the need, and the cell that they lead to."""
    check_shape(chances.shape[0] == needs.size, "chances")
    check_shape(endings.shape[0] == 4 and endings.shape[1] == out.shape[0], "endings")
    cdef Py_ssize_t index
    cdef long long rest
    cdef int filled, upper, yahtzee_50
    cdef const NeedRange* known
    for index in range(out.shape[0]):
        rest, filled = <long long>need - endings[0, index], endings[1, index]
        upper, yahtzee_50 = endings[2, index], endings[3, index]
        if not is_cell(needs.rules, filled, upper, yahtzee_50):
            raise ValueError(f"there is no cell {filled, upper, yahtzee_50}")
        known = range_of(needs, make_cell(needs.rules, filled, upper, yahtzee_50))
        if rest <= known.certain:
            out[index] = 1
        elif rest > known.certain + stored_count(known):
            out[index] = 0
        else:
            out[index] = chances[known.start + rest - known.certain - 1]


@cython.final
cdef class TargetSolver:
    """One thread's share of a solve. A card's successors must come before it in `order`."""

    cdef RuleTables rules
    cdef NeedIndex needs
    cdef Plan plan
    cdef float[::1] chances
    cdef const int[::1] order
    cdef float* solved
    cdef int least_shift[ROWS]
    cdef int most_shift[ROWS]

    def __cinit__(
        self, NeedIndex needs not None, float[::1] chances not None, const int[::1] order not None
    ):
        check_shape(chances.shape[0] == needs.size, "chances")
        self.rules, self.needs, self.chances, self.order = needs.rules, needs, chances, order
        self.plan = Plan(self.rules, MOST_SHIFT + needs.widest + SLACK)
        self.solved = <float*>allocate(self.plan.memory, (needs.widest + SLACK) * sizeof(float))

    def __call__(self, Py_ssize_t start, Py_ssize_t stop):
        """Solve `order[start:stop]`."""
        cdef Py_ssize_t index
        cdef int filled, yahtzee_50
        if not 0 <= start <= stop <= self.order.shape[0]:
            raise ValueError(f"there are no cards {start} to {stop}")
        with nogil:
            for index in range(start, stop):
                filled = self.order[index]
                if 0 <= filled < self.rules.all_filled:
                    for yahtzee_50 in range(self.rules.yahtzee_states):
                        self.solve_card(filled, yahtzee_50)

    cdef void solve_card(self, int filled, int yahtzee_50) noexcept nogil:
        cdef int row, index, upper
        cdef Offer* offer
        self.plan.for_card(filled, yahtzee_50)
        for row in range(ROWS):
            self.least_shift[row], self.most_shift[row] = MOST_SHIFT, 0
        for index in range(1, self.plan.program.offer_count):
            offer = &self.plan.program.offers[index]
            row = offer.at // self.plan.stride
            self.least_shift[row] = min(self.least_shift[row], <int>offer.gain)
            self.most_shift[row] = max(self.most_shift[row], <int>offer.gain)
        for index in range(self.rules.class_count[filled & UPPER_BITS]):
            upper = self.rules.class_subtotal[filled & UPPER_BITS][index]
            self.solve_state(Cell(filled, upper, yahtzee_50))

    cdef void solve_state(self, Cell cell) noexcept nogil:
        cdef const NeedRange* known = range_of(self.needs, cell)
        cdef int count = stored_count(known), first = known.certain + 1
        cdef int box, dice, index, boxes = playable(self.rules, cell.filled)
        if count == 0:
            return
        for box in range(self.rules.boxes):
            if not boxes >> box & 1:
                continue
            self.write_row(cell, box, 0, first, count)
            if box < UPPER_BOXES:
                for dice in range(1, self.rules.lattice.dice + 1):
                    self.write_row(cell, box, dice * (box + 1), first, count)
            elif 1 << box == self.rules.yahtzee_bit:
                self.write_row(cell, box, 1, first, count)
        self.rules.kernel.turn_chances(
            &self.plan.program,
            <float*>self.plan.rows + MOST_SHIFT,
            count,
            self.plan.work,
            self.solved,
        )
        cdef float* chances = &self.chances[known.start]
        cdef float almost_one = ALMOST_ONE
        for index in range(count):
            chances[index] = max(min(self.solved[index], almost_one), FLT_MIN)

    cdef void write_row(self, Cell cell, int box, int points, int first, int count) noexcept nogil:
        """Write the chances after an entry, with need `first` in lane 0, as far as offers read.

        The offers shift the row by the box's points, so only a bonus is allowed for here.
        """
        cdef Filling filling = write(self.rules, cell, box, points, False)
        cdef const NeedRange* known = range_of(self.needs, filling.cell)
        cdef int row = plan_row(self.rules, box, points)
        cdef float* lane_0 = <float*>self.plan.rows + MOST_SHIFT + row * self.plan.stride
        cdef int start = -self.most_shift[row], stop = count - self.least_shift[row]
        if start >= stop:
            return
        # The lane of the first stored chance.
        cdef int stored = known.certain + 1 - first + filling.earned - points
        cdef int ones_end = min(max(stored, start), stop)
        cdef int stored_end = min(max(stored + stored_count(known), start), stop)
        cdef int lane
        for lane in range(start, ones_end):
            lane_0[lane] = 1
        if ones_end < stored_end:
            memcpy(
                lane_0 + ones_end,
                &self.chances[known.start + ones_end - stored],
                (stored_end - ones_end) * sizeof(float),
            )
        memset(lane_0 + stored_end, 0, (stop - stored_end) * sizeof(float))

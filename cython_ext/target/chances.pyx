"""The best chance of reaching each target: backward induction with the targets in the lanes."""

cimport cython
from libc.float cimport FLT_MIN
from libc.stdint cimport int32_t
from libc.string cimport memcpy, memset

from yahtzee_solver._native.kernel cimport (ALMOST_ONE, MAX_DICE, MAX_LANES, Candidate, allocate,
                                            check_shape)
from yahtzee_solver._native.needs cimport Curve, NeedIndex, chance_in, curve_of
from yahtzee_solver._native.plan cimport ROWS, Plan, has_paid_row, plan_row
from yahtzee_solver._native.rules cimport (UPPER_BITS, UPPER_BOXES, Cell, Filling, RuleTables,
                                           carry_count, carry_numbered, is_cell, locked_boxes,
                                           most_carried, playable, read_cell, spare_of, with_spare,
                                           write)

cdef enum:
    SLACK = 4 * MAX_LANES  # the kernel works in whole vectors


def read_chances(
    NeedIndex needs not None,
    const float[::1] chances not None,
    int need,
    const int32_t[:, ::1] endings not None,
    double[::1] out not None,
):
    """Write the chance of the need after each of (4, n) endings: points earned, and a cell."""
    check_shape(chances.shape[0] == needs.size, "chances")
    check_shape(endings.shape[0] == 4 and endings.shape[1] == out.shape[0], "endings")
    cdef Py_ssize_t index
    cdef Cell cell
    cdef const float* stored = &chances[0] if needs.size else NULL
    cdef Curve curve
    for index in range(out.shape[0]):
        cell = read_cell(needs.rules, endings[1, index], endings[2, index], endings[3, index])
        curve = curve_of(needs, stored, cell)
        out[index] = chance_in(curve, <long long>need - endings[0, index])


cdef class ChanceSolver:
    """One turn, for a run of needs. A subclass says where the next states' chances are."""

    cdef make_room(self, RuleTables rules, int widest):
        self.margin = rules.highest_entry + rules.yahtzee_bonus + 6 * MAX_DICE
        self.rules, self.plan = rules, Plan(rules, self.margin + widest + rules.lift + SLACK)
        # The plan's rows are for doubles, so they hold two sets of floats.
        self.needs_now.rows = <float*>self.plan.rows + self.margin
        self.earlier.rows = self.needs_now.rows + <size_t>rules.spares * self.plan.program.block
        cdef size_t size = (widest + SLACK) * sizeof(float)
        self.needs_now.chances = <float*>allocate(self.plan.memory, size)
        self.earlier.chances = <float*>allocate(self.plan.memory, size)

    cdef Curve curve_after(self, Cell cell) noexcept nogil:
        return Curve(NULL, 0, 0)

    cdef void plan_card(self, Cell cell) noexcept nogil:
        cdef int row, index
        cdef Candidate* candidate
        self.plan.for_card(cell)
        self.needs_now.count = 0
        for row in range(ROWS):
            self.least_shift[row], self.most_shift[row] = self.margin, 0
        for index in range(1, self.plan.program.candidate_count):
            candidate = &self.plan.program.candidates[index]
            row = candidate.at // self.plan.stride
            self.least_shift[row] = min(self.least_shift[row], <int>candidate.gain)
            self.most_shift[row] = max(self.most_shift[row], <int>candidate.gain)

    cdef const float* solve_needs(self, Cell cell, int first, int count) noexcept nogil:
        """Return the chances of `count` needs from `first`, on the planned card."""
        cdef int carried, box, dice, boxes = playable(self.rules, cell.filled)
        cdef Cell ending
        self.earlier, self.needs_now = self.needs_now, self.earlier
        count += -count & 2 * self.rules.kernel.lanes - 1  # whole vectors
        self.needs_now.first, self.needs_now.count = first, count
        for carried in range(most_carried(self.rules, cell) + 1):
            ending = with_spare(cell, carried)
            for box in range(self.rules.boxes):
                if not boxes >> box & 1:
                    continue
                write_row(self, ending, box, 0, first, count)
                if box < UPPER_BOXES:
                    for dice in range(1, self.rules.lattice.dice + 1):
                        write_row(self, ending, box, dice * (box + 1), first, count)
                elif has_paid_row(self.rules, box):
                    write_row(self, ending, box, 1, first, count)
        self.rules.kernel.turn_chances(
            &self.plan.program, &self.needs_now, &self.earlier, spare_of(cell), self.plan.work
        )
        return self.needs_now.chances


cdef inline void write_row(
    ChanceSolver solver, Cell cell, int box, int points, int first, int count
) noexcept nogil:
    """Write the chances after an entry, with need `first` in lane 0, as far as the candidates read.

    They shift the row by the box's points, so only a bonus is allowed for here.
    """
    cdef int row = plan_row(solver.rules, box, points)
    cdef int start = -solver.most_shift[row], stop = count - solver.least_shift[row]
    if solver.least_shift[row] > solver.most_shift[row]:  # no candidate reads it
        return
    cdef Filling filling = write(solver.rules, cell, box, points, False)
    cdef Curve curve = solver.curve_after(filling.cell)
    if points and locked_boxes(solver.rules, cell) >> box & 1:
        curve = Curve(NULL, -(1 << 30), 0)
    cdef size_t block = <size_t>spare_of(cell) * solver.plan.program.block
    cdef float* lane_0 = solver.needs_now.rows + block + row * solver.plan.stride
    cdef int stored = curve.first - first + filling.earned - points  # the lane of the curve's first
    cdef int ones_end = min(max(stored, start), stop)
    cdef int stored_end = min(max(stored + curve.count, start), stop)
    cdef int lane
    for lane in range(start, ones_end):
        lane_0[lane] = 1
    if ones_end < stored_end:
        memcpy(
            lane_0 + ones_end,
            curve.chances + (ones_end - stored),
            (stored_end - ones_end) * sizeof(float),
        )
    memset(lane_0 + stored_end, 0, (stop - stored_end) * sizeof(float))


@cython.final
cdef class TargetSolver(ChanceSolver):
    """One thread's share of a solve. A card's successors must come before it in `order`."""

    cdef NeedIndex needs
    cdef float[::1] array
    cdef float* chances
    cdef const int[::1] order

    def __cinit__(
        self, NeedIndex needs not None, float[::1] chances not None, const int[::1] order not None
    ):
        check_shape(chances.shape[0] == needs.size, "chances")
        self.needs, self.array, self.order = needs, chances, order
        self.chances = &chances[0] if needs.size else NULL
        self.make_room(needs.rules, needs.widest)

    def __call__(self, Py_ssize_t start, Py_ssize_t stop):
        """Solve `order[start:stop]`."""
        cdef Py_ssize_t index
        cdef int filled, number, carry
        if not 0 <= start <= stop <= self.order.shape[0]:
            raise ValueError(f"there are no cards {start} to {stop}")
        with nogil:
            for index in range(start, stop):
                filled = self.order[index]
                if 0 <= filled < self.rules.all_filled:
                    for number in range(carry_count(self.rules)):
                        carry = carry_numbered(self.rules, number)
                        if is_cell(self.rules, filled, 0, carry):
                            self.solve_card(Cell(filled, 0, carry))

    cdef Curve curve_after(self, Cell cell) noexcept nogil:
        return curve_of(self.needs, self.chances, cell)

    cdef void solve_card(self, Cell cell) noexcept nogil:
        cdef int group, lane, upper_boxes = cell.filled & UPPER_BITS
        cdef Curve curve
        cdef const float* solved
        cdef float* out
        self.plan_card(cell)
        for group in range(self.rules.class_count[upper_boxes]):
            cell.upper = self.rules.class_subtotal[upper_boxes][group]
            curve = curve_of(self.needs, self.chances, cell)
            if curve.count:
                solved = self.solve_needs(cell, curve.first, curve.count)
                out = <float*>curve.chances
                for lane in range(curve.count):  # never rounded to certain or impossible
                    out[lane] = max(min(solved[lane], <float>ALMOST_ONE), FLT_MIN)

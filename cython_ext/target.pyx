"""The best chance of reaching each target: backward induction with the targets in the lanes."""

cimport cython
from libc.float cimport FLT_EPSILON, FLT_MIN
from libc.string cimport memcpy, memset

from .kernel cimport MAX_LANES, Step
from .lattice cimport NODES, ROLL_KEEP_COUNT, ROLL_KEEPS, ROLLS
from .model cimport (MAX_POINTS, UPPER_BITS, UPPER_BOXES, Cell, Filling, Model, fill, is_open,
                     may_fill)
from .plan cimport ROWS, WON_ROW, Plan, row_of
from .spans cimport Span, Spans, span_of, stored_count

cdef enum:
    MOST_SHIFT = 2 * MAX_POINTS  # a box's points and the Yahtzee bonus
    SLACK = 2 * MAX_LANES  # the kernel works in whole vectors

# Rounding must never make a chance look certain or impossible.
cdef float ALMOST_ONE = 1 - FLT_EPSILON / 2


cdef check_size(Spans spans, Py_ssize_t found):
    if found != spans.size:
        raise ValueError(f"found {found} chances, expected {spans.size}")


@cython.final
cdef class TargetSolver:
    """One thread's share of a solve. A card's successors must come before it in `cards`."""

    cdef Model model
    cdef Spans spans
    cdef Plan plan
    cdef float[::1] chances
    cdef int[::1] cards
    cdef float* solved
    cdef int least_shift[ROWS]
    cdef int most_shift[ROWS]

    def __cinit__(self, Spans spans not None, float[::1] chances not None, int[::1] cards not None):
        check_size(spans, chances.shape[0])
        self.model, self.spans, self.chances, self.cards = spans.model, spans, chances, cards
        self.plan = Plan(self.model, MOST_SHIFT + spans.widest + SLACK)
        self.solved = <float*>self.plan.allocate((spans.widest + SLACK) * sizeof(float))

    def __call__(self, Py_ssize_t start, Py_ssize_t stop):
        """Solve `cards[start:stop]`."""
        cdef Py_ssize_t index
        cdef int filled, side, root = self.spans.root_filled
        if not 0 <= start <= stop <= self.cards.shape[0]:
            raise ValueError(f"there are no cards {start} to {stop}")
        with nogil:
            for index in range(start, stop):
                filled = self.cards[index]
                if 0 <= filled < self.model.all_filled and filled & root == root:
                    for side in range(self.model.sides):
                        self.solve_card(filled, side)

    cdef void solve_card(self, int filled, int side) noexcept nogil:
        cdef int row, index, upper
        cdef Step* step
        self.plan.for_card(filled, side)
        for row in range(ROWS):
            self.least_shift[row], self.most_shift[row] = MOST_SHIFT, 0
        for index in range(1, self.plan.program.ways):
            step = &self.plan.program.steps[index]
            row = step.at // self.plan.stride
            self.least_shift[row] = min(self.least_shift[row], <int>step.gain)
            self.most_shift[row] = max(self.most_shift[row], <int>step.gain)
        for index in range(self.model.class_count[filled & UPPER_BITS]):
            upper = self.model.class_subtotal[filled & UPPER_BITS][index]
            self.solve_state(Cell(side, filled, upper))

    cdef void solve_state(self, Cell cell) noexcept nogil:
        cdef const Span* span = span_of(self.spans, cell)
        cdef int count = stored_count(span), first = span.certain + 1
        cdef int box, dice, index, bonus, threshold = self.model.threshold
        cdef Cell following
        if count == 0:
            return
        for box in range(self.model.boxes):
            if not is_open(cell.filled, box):
                continue
            following = Cell(cell.side, cell.filled | 1 << box, cell.upper)
            if box < UPPER_BOXES:
                for dice in range(6):
                    following.upper = min(cell.upper + dice * (box + 1), threshold)
                    bonus = self.model.upper_bonus * (cell.upper < following.upper == threshold)
                    self.write_row(6 * box + dice, following, first - bonus, count)
            else:
                self.write_row(row_of(self.model, box, 0), following, first, count)
                if box == self.model.yahtzee_box:
                    following.side = self.model.sides - 1
                    self.write_row(WON_ROW, following, first, count)
        self.model.kernel.turn_chances(
            &self.plan.program,
            <float*>self.plan.rows + MOST_SHIFT,
            count,
            self.plan.work,
            self.solved,
        )
        cdef float* chances = &self.chances[span.start]
        cdef float almost_one = ALMOST_ONE
        for index in range(count):
            chances[index] = max(min(self.solved[index], almost_one), FLT_MIN)

    cdef void write_row(self, int row, Cell cell, int first, int count) noexcept nogil:
        """Write a state's chances, with need `first` in lane 0, as far as the steps will read."""
        cdef const Span* span = span_of(self.spans, cell)
        cdef float* lane_0 = <float*>self.plan.rows + MOST_SHIFT + row * self.plan.stride
        cdef int start = -self.most_shift[row], stop = count - self.least_shift[row]
        if start >= stop:
            return
        cdef int stored = span.certain + 1 - first  # the lane of the first stored chance
        cdef int ones_end = min(max(stored, start), stop)
        cdef int stored_end = min(max(stored + stored_count(span), start), stop)
        cdef int lane
        for lane in range(start, ones_end):
            lane_0[lane] = 1
        if ones_end < stored_end:
            memcpy(
                lane_0 + ones_end,
                &self.chances[span.start + ones_end - stored],
                (stored_end - ones_end) * sizeof(float),
            )
        memset(lane_0 + stored_end, 0, (stop - stored_end) * sizeof(float))


@cython.final
cdef class TargetLookup:
    """Answers from solved chances. Threads may share one: it holds the GIL over its scratch."""

    cdef Model model
    cdef Spans spans
    cdef Plan plan
    cdef const float[::1] chances

    def __cinit__(self, Spans spans not None, const float[::1] chances not None):
        check_size(spans, chances.shape[0])
        self.model, self.spans, self.chances = spans.model, spans, chances
        self.plan = Plan(self.model, ROLLS + MAX_LANES)
        self.plan.for_given_rolls()

    def chance(self, tuple cell not None, int need):
        return self.chance_of(self.covered_cell(cell, need), need)

    def action_chances(self, tuple cell not None, int need, int roll, int rolls_left):
        """Return {action: chance} in tie order, without keeping all five."""
        cdef Cell checked = self.covered_cell(cell, need)
        if not (0 <= roll < ROLLS and 0 <= rolls_left < self.model.rolls):
            raise ValueError(f"there is no roll {roll} with {rolls_left} rolls left")
        cdef double by_keep[32]
        cdef int box, index, keeps = ROLL_KEEP_COUNT[roll] if rolls_left else 0
        if rolls_left:
            self.value_keeps(checked, need, roll, rolls_left, by_keep)
        chances = {}
        for box in range(self.model.boxes):
            if may_fill(self.model, checked.filled, box, roll):
                chances[NODES + box] = self.chance_after(checked, need, box, roll)
        for index in range(keeps):
            chances[ROLL_KEEPS[roll][index]] = by_keep[index]
        return chances

    cdef Cell covered_cell(self, tuple cell, int need) except *:
        if not (-2**30 < need < 2**30 and self.spans.covers(cell, need)):
            raise ValueError(f"there are no chances for {cell} and a need of {need}")
        return self.model.checked_cell(cell)

    cdef double chance_of(self, Cell cell, int need) noexcept:
        cdef const Span* span = span_of(self.spans, cell)
        if need <= span.certain:
            return 1
        if need > span.certain + stored_count(span):
            return 0
        return self.chances[span.start + need - span.certain - 1]

    cdef double chance_after(self, Cell cell, int need, int box, int roll) noexcept:
        cdef Filling filling = fill(self.model, cell, box, roll)
        return self.chance_of(filling.cell, need - filling.earned)

    cdef void value_keeps(
        self, Cell cell, int need, int roll, int rolls_left, double* by_keep
    ) noexcept:
        cdef double* scored = <double*>self.plan.rows
        cdef const double* nodes = <double*>self.plan.work
        cdef int box, other, index, lanes = self.model.kernel.lanes
        for other in range(ROLLS):
            scored[other] = 0
            for box in range(self.model.boxes):
                if may_fill(self.model, cell.filled, box, other):
                    scored[other] = max(scored[other], self.chance_after(cell, need, box, other))
        self.model.kernel.keep_values(&self.plan.program, scored, rolls_left, self.plan.work)
        for index in range(ROLL_KEEP_COUNT[roll]):
            by_keep[index] = min(nodes[ROLL_KEEPS[roll][index] * lanes], ALMOST_ONE)

        # A keep is certain only if each roll that it allows is: a bad one can come every time.
        for other in range(ROLLS):
            scored[other] = scored[other] == 1
        self.model.kernel.keep_values(&self.plan.program, scored, 1, self.plan.work)
        for index in range(ROLL_KEEP_COUNT[roll]):
            if nodes[ROLL_KEEPS[roll][index] * lanes] > 1 - 0.5 / 7776:
                by_keep[index] = 1

"""Backward induction over a table: a card's classes of upper subtotals share the lanes."""

cimport cython
from libc.stdint cimport uint8_t
from libc.string cimport memcpy

from yahtzee_solver._native.cards cimport CardIndex, row_of
from yahtzee_solver._native.kernel cimport (AVERAGE_DICE, BEST_DICE, MAX_DICE, MAX_LANES,
                                            MAX_SUBTOTAL, WORST_DICE, prefetch_line)
from yahtzee_solver._native.plan cimport UPPER_ROWS, Plan, plan_row
from yahtzee_solver._native.rules cimport (UPPER_BITS, UPPER_BOXES, Cell, Filling, RuleTables,
                                           make_cell, playable, write)

cdef enum:
    # Room for every subtotal in whole vectors. A power of two would crowd the rows in the cache.
    STRIDE = (MAX_SUBTOTAL // MAX_LANES + 2) * MAX_LANES

AVERAGE, WORST, BEST = AVERAGE_DICE, WORST_DICE, BEST_DICE


# Which subtotal each lane holds, for one set of filled upper boxes. Lane 0 plays for no bonus.
cdef struct Lanes:
    int count
    bint is_run  # the other lanes hold consecutive subtotals, so rows are copied, not picked from
    uint8_t subtotal[MAX_SUBTOTAL + 1]
    uint8_t lane_of[MAX_SUBTOTAL + 1]


@cython.final
cdef class Solver:
    """One thread's share of a solve. `values` has the shape of `cards`.

    `order` lists sets of filled boxes, and a card's successors must be solved before it. With
    `dice_fall` WORST or BEST, a value is the points that are certain, or the most there can be.
    """

    cdef RuleTables rules
    cdef CardIndex cards
    cdef Plan plan
    cdef double[:, :, ::1] values
    cdef const int[::1] order
    cdef int dice_fall
    cdef double upper_bonus
    cdef Lanes lanes[UPPER_BITS + 1]

    def __cinit__(
        self,
        CardIndex cards not None,
        double[:, :, ::1] values,
        const int[::1] order not None,
        int dice_fall=AVERAGE_DICE,
        double extra_bonus=0,
    ):
        cards.check_table(values)
        self.rules, self.cards, self.values, self.order = cards.rules, cards, values, order
        self.plan = Plan(self.rules, STRIDE)
        self.dice_fall = dice_fall
        self.upper_bonus = self.rules.upper_bonus + extra_bonus
        for upper_boxes in range(UPPER_BITS + 1):
            assign_lanes(self.rules, upper_boxes, &self.lanes[upper_boxes])

    def __call__(self, Py_ssize_t start, Py_ssize_t stop):
        """Solve `order[start:stop]`."""
        cdef Py_ssize_t index
        cdef int filled, upcoming
        if not 0 <= start <= stop <= self.order.shape[0]:
            raise ValueError(f"there are no cards {start} to {stop}")
        with nogil:
            for index in range(start, stop):
                filled, upcoming = self.order[index], self.order[min(index + 1, stop - 1)]
                if 0 <= filled < self.rules.all_filled:
                    self.solve_card(filled, upcoming & self.rules.all_filled)

    cdef inline double* values_of(self, Cell cell) noexcept nogil:
        """The card's values, by subtotal."""
        return &self.values[cell.carry, row_of(self.cards, cell.filled), 0]

    cdef void solve_card(self, int filled, int upcoming) noexcept nogil:
        cdef int carry
        cdef Cell card
        for carry in range(self.rules.carries):
            card = make_cell(self.rules, filled, 0, carry)
            if card.carry == carry:
                self.solve_subtotals(card, upcoming)
            else:  # a carry that the card cannot have is ignored
                memcpy(
                    self.values_of(Cell(filled, 0, carry)),
                    self.values_of(card),
                    self.values.shape[2] * sizeof(double),
                )

    cdef void solve_subtotals(self, Cell card, int upcoming) noexcept nogil:
        cdef double by_lane[STRIDE]
        cdef const Lanes* lanes = &self.lanes[card.filled & UPPER_BITS]
        cdef int box, boxes = playable(self.rules, card.filled)
        for box in range(self.rules.boxes):
            if not boxes >> box & 1:
                continue
            if box < UPPER_BOXES:
                self.gather_upper(lanes, card, box)
            else:
                self.gather_lower(lanes, card, box, 0)
                if 1 << box == self.rules.yahtzee_bit:
                    self.gather_lower(lanes, card, box, 1)
        self.prefetch(Cell(upcoming, 0, card.carry))
        self.plan.for_card(card)
        self.rules.kernel.turn_values(
            &self.plan.program,
            <double*>self.plan.rows,
            lanes.count,
            self.dice_fall,
            self.plan.work,
            by_lane,
        )
        scatter(lanes, by_lane, self.rules.threshold, self.values_of(card))

    cdef void prefetch(self, Cell card) noexcept nogil:
        """Start to fetch what a card will read and write, while the one before it is solved."""
        cdef int box, line, boxes = playable(self.rules, card.filled)
        cdef int lowest = self.lanes[card.filled & UPPER_BITS].subtotal[1]
        cdef const double* values = self.values_of(card)
        for line in range(self.rules.threshold // 8 + 1):
            prefetch_line(values + 8 * line)
        for box in range(self.rules.boxes):
            if boxes >> box & 1:
                values = self.values_of(Cell(card.filled | 1 << box, 0, card.carry))
                for line in range((self.rules.threshold - lowest) // 8 + 1):
                    prefetch_line(values + lowest + 8 * line)
                prefetch_line(values + self.rules.threshold)

    cdef void gather_lower(self, const Lanes* lanes, Cell card, int box, int points) noexcept nogil:
        cdef const double* following = self.values_of(write(self.rules, card, box, points, 0).cell)
        cdef double* row = <double*>self.plan.rows + plan_row(self.rules, box, points) * STRIDE
        gather(lanes, following, following[self.rules.threshold], row)

    cdef void gather_upper(self, const Lanes* lanes, Cell card, int box) noexcept nogil:
        cdef const double* following = self.values_of(write(self.rules, card, box, 0, 0).cell)
        cdef double* row = <double*>self.plan.rows + UPPER_ROWS * box * STRIDE
        cdef int dice, upper, threshold = self.rules.threshold

        # The worth of going from below the threshold to each subtotal.
        cdef double reaching[MAX_SUBTOTAL + 6 * MAX_DICE]
        card.upper = threshold - 1
        cdef Filling crossing = write(self.rules, card, box, box + 1, False)
        cdef double with_bonus = (
            following[crossing.cell.upper] + crossing.upper_bonus * self.upper_bonus
        )
        memcpy(reaching, following, threshold * sizeof(double))
        for upper in range(threshold, threshold + self.rules.lattice.dice * (box + 1)):
            reaching[upper] = with_bonus
        for dice in range(self.rules.lattice.dice + 1):
            gather(lanes, reaching + dice * (box + 1), following[threshold], row + dice * STRIDE)


cdef inline void gather(
    const Lanes* lanes, const double* by_subtotal, double without_bonus, double* row
) noexcept nogil:
    cdef int lane
    row[0] = without_bonus
    if lanes.is_run:
        memcpy(row + 1, by_subtotal + lanes.subtotal[1], (lanes.count - 1) * sizeof(double))
    else:
        for lane in range(1, lanes.count):
            row[lane] = by_subtotal[lanes.subtotal[lane]]


cdef inline void scatter(
    const Lanes* lanes, const double* row, int threshold, double* by_subtotal
) noexcept nogil:
    cdef int upper, copied = lanes.count - 1 if lanes.is_run else 0
    for upper in range(threshold - copied):
        by_subtotal[upper] = row[lanes.lane_of[upper]]
    memcpy(by_subtotal + threshold - copied, row + 1, copied * sizeof(double))
    by_subtotal[threshold] = row[0]


cdef void assign_lanes(RuleTables rules, int upper_boxes, Lanes* lanes) noexcept:
    """Give each class of subtotals a lane, or each subtotal if that takes no more vectors."""
    cdef const uint8_t* class_of = rules.class_of[upper_boxes]
    cdef int upper, at_stake = 0, width = rules.kernel.lanes
    for upper in range(rules.threshold):
        at_stake += class_of[upper] != 0
    lanes.is_run = at_stake // width == (rules.class_count[upper_boxes] - 1) // width
    lanes.count = 1
    for upper in range(rules.threshold - at_stake, rules.threshold):
        if lanes.is_run or lanes.count == 1 or class_of[upper] != class_of[upper - 1]:
            lanes.subtotal[lanes.count] = upper
            lanes.count += 1
        lanes.lane_of[upper] = lanes.count - 1

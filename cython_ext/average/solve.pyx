"""Backward induction over a table: a card's classes of upper subtotals share the lanes."""

cimport cython
from libc.stdint cimport uint8_t
from libc.string cimport memcpy

from yahtzee_solver._native.cards cimport CardIndex, row_of
from yahtzee_solver._native.kernel cimport AVERAGE_LUCK, BEST_LUCK, MAX_DICE, WORST_LUCK
from yahtzee_solver._native.plan cimport UPPER_ROWS, Plan, plan_row
from yahtzee_solver._native.rules cimport (MAX_SUBTOTAL, UPPER_BITS, UPPER_BOXES, Cell, RuleTables,
                                           capped, earns_upper_bonus, playable, write)

cdef enum:
    # Room for every subtotal in whole vectors. A power of two would crowd the rows in the cache.
    STRIDE = 136

AVERAGE, WORST, BEST = AVERAGE_LUCK, WORST_LUCK, BEST_LUCK


@cython.final
cdef class Solver:
    """One thread's share of a solve. `values` has the shape of `cards`.

    `order` lists sets of filled boxes, and a card's successors must be solved before it. With
    `luck` WORST or BEST, a value is the points that can be made sure of, or the most there can be.
    """

    cdef RuleTables rules
    cdef CardIndex cards
    cdef Plan plan
    cdef double[:, :, ::1] values
    cdef const int[::1] order
    cdef int luck
    cdef double upper_bonus

    def __cinit__(
        self,
        CardIndex cards not None,
        double[:, :, ::1] values,
        const int[::1] order not None,
        int luck=AVERAGE_LUCK,
        double extra_bonus=0,
    ):
        cards.check_table(values)
        self.rules, self.cards, self.values, self.order = cards.rules, cards, values, order
        self.plan = Plan(self.rules, STRIDE)
        self.luck = luck
        self.upper_bonus = self.rules.upper_bonus + extra_bonus

    def __call__(self, Py_ssize_t start, Py_ssize_t stop):
        """Solve `order[start:stop]`."""
        cdef Py_ssize_t index
        cdef int filled
        if not 0 <= start <= stop <= self.order.shape[0]:
            raise ValueError(f"there are no cards {start} to {stop}")
        with nogil:
            for index in range(start, stop):
                filled = self.order[index]
                if 0 <= filled < self.rules.all_filled:
                    self.solve_card(filled)

    cdef inline double* values_of(self, Cell cell) noexcept nogil:
        """The card's values, by subtotal."""
        return &self.values[cell.yahtzee_50, row_of(self.cards, cell.filled), 0]

    cdef void solve_card(self, int filled) noexcept nogil:
        self.solve_subtotals(Cell(filled, 0, 0))
        if self.rules.yahtzee_states == 1:
            return
        if filled & self.rules.yahtzee_bit:
            self.solve_subtotals(Cell(filled, 0, 1))
        else:  # an open box holds no 50, so the flag is ignored
            memcpy(
                self.values_of(Cell(filled, 0, 1)),
                self.values_of(Cell(filled, 0, 0)),
                self.values.shape[2] * sizeof(double),
            )

    cdef void solve_subtotals(self, Cell card) noexcept nogil:
        cdef double by_class[STRIDE]
        cdef const uint8_t* class_of = self.rules.class_of[card.filled & UPPER_BITS]
        cdef double* values = self.values_of(card)
        cdef int box, upper, boxes = playable(self.rules, card.filled)
        for box in range(self.rules.boxes):
            if not boxes >> box & 1:
                continue
            if box < UPPER_BOXES:
                self.gather_upper(card, box)
            else:
                self.gather_lower(card, box, 0)
                if 1 << box == self.rules.yahtzee_bit:
                    self.gather_lower(card, box, 1)
        self.plan.for_card(card.filled, card.yahtzee_50)
        self.rules.kernel.turn_values(
            &self.plan.program,
            <double*>self.plan.rows,
            self.rules.class_count[card.filled & UPPER_BITS],
            self.luck,
            self.plan.work,
            by_class,
        )
        for upper in range(self.rules.threshold + 1):
            values[upper] = by_class[class_of[upper]]

    cdef void gather_lower(self, Cell card, int box, int points) noexcept nogil:
        cdef const uint8_t* subtotal = self.rules.class_subtotal[card.filled & UPPER_BITS]
        cdef const double* following = self.values_of(write(self.rules, card, box, points, 0).cell)
        cdef double* lanes = <double*>self.plan.rows + plan_row(self.rules, box, points) * STRIDE
        cdef int lane
        for lane in range(self.rules.class_count[card.filled & UPPER_BITS]):
            lanes[lane] = following[subtotal[lane]]

    cdef void gather_upper(self, Cell card, int box) noexcept nogil:
        cdef const uint8_t* subtotal = self.rules.class_subtotal[card.filled & UPPER_BITS]
        cdef const double* following = self.values_of(write(self.rules, card, box, 0, 0).cell)
        cdef int classes = self.rules.class_count[card.filled & UPPER_BITS]
        cdef int threshold = self.rules.threshold
        cdef int lane, dice, upper
        cdef double* lanes

        # The worth of going from below the threshold to each subtotal, looked up in the loop below.
        cdef double reaching[MAX_SUBTOTAL + 6 * MAX_DICE]
        memcpy(reaching, following, threshold * sizeof(double))
        for upper in range(threshold, threshold + self.rules.lattice.dice * (box + 1)):
            reaching[upper] = (
                following[capped(self.rules, upper)]
                + earns_upper_bonus(self.rules, 0, upper) * self.upper_bonus
            )

        for dice in range(self.rules.lattice.dice + 1):
            lanes = <double*>self.plan.rows + (UPPER_ROWS * box + dice) * STRIDE
            lanes[0] = following[threshold]  # class 0 earns no bonus
            for lane in range(1, classes):
                lanes[lane] = reaching[subtotal[lane] + dice * (box + 1)]

"""Backward induction over the table: a card's classes of upper subtotals share the lanes."""

cimport cython
from libc.string cimport memcpy

from .kernel cimport AVERAGE_LUCK, BEST_LUCK, WORST_LUCK
from .model cimport MAX_SUBTOTAL, UPPER_BITS, UPPER_BOXES, Model, is_open
from .plan cimport WON_ROW, Plan, row_of

cdef enum:
    STRIDE = 112  # MAX_SUBTOTAL + 1, in whole vectors

WORST, BEST = WORST_LUCK, BEST_LUCK


@cython.final
cdef class Solver:
    """One thread's share of a solve. `values` is (sides, 2**boxes, threshold + 1).

    `cards` lists sets of filled boxes, and a card's successors must be solved before it. With
    `luck` WORST or BEST, a value is the points that can be made sure of, or the most there can be.
    """

    cdef Model model
    cdef Plan plan
    cdef double[:, :, ::1] values
    cdef int[::1] cards
    cdef int luck
    cdef double upper_bonus

    def __cinit__(
        self,
        Model model not None,
        double[:, :, ::1] values,
        int[::1] cards not None,
        int luck=AVERAGE_LUCK,
        double extra_bonus=0,
    ):
        model.check_table(values)
        self.model = model
        self.plan = Plan(model, STRIDE)
        self.values = values
        self.cards = cards
        self.luck = luck
        self.upper_bonus = model.upper_bonus + extra_bonus

    def __call__(self, Py_ssize_t start, Py_ssize_t stop):
        """Solve `cards[start:stop]`."""
        cdef Py_ssize_t index
        cdef int filled
        if not 0 <= start <= stop <= self.cards.shape[0]:
            raise ValueError(f"there are no cards {start} to {stop}")
        with nogil:
            for index in range(start, stop):
                filled = self.cards[index]
                if 0 <= filled < self.model.all_filled:
                    self.solve_card(filled)

    cdef void solve_card(self, int filled) noexcept nogil:
        self.solve_side(filled, 0)
        if self.model.sides == 1:
            return
        if is_open(filled, self.model.yahtzee_box):  # an open box holds no 50: the sides agree
            memcpy(
                &self.values[1, filled, 0],
                &self.values[0, filled, 0],
                self.values.shape[2] * sizeof(double),
            )
        else:
            self.solve_side(filled, 1)

    cdef void solve_side(self, int filled, int side) noexcept nogil:
        cdef double by_class[STRIDE]
        cdef const unsigned char* class_of = self.model.class_of[filled & UPPER_BITS]
        cdef double* values = &self.values[side, filled, 0]
        cdef int box, upper
        for box in range(self.model.boxes):
            if not is_open(filled, box):
                continue
            if box < UPPER_BOXES:
                self.gather_upper(filled, side, box)
            else:
                self.gather_lower(filled, side, box, row_of(self.model, box, 0))
                if box == self.model.yahtzee_box:
                    self.gather_lower(filled, self.model.sides - 1, box, WON_ROW)
        self.plan.for_card(filled, side)
        self.model.kernel.turn_values(
            &self.plan.program,
            <double*>self.plan.rows,
            self.model.class_count[filled & UPPER_BITS],
            self.luck,
            self.plan.work,
            by_class,
        )
        for upper in range(self.model.threshold + 1):
            values[upper] = by_class[class_of[upper]]

    cdef void gather_lower(self, int filled, int side, int box, int row) noexcept nogil:
        cdef const unsigned char* subtotal = self.model.class_subtotal[filled & UPPER_BITS]
        cdef const double* following = &self.values[side, filled | 1 << box, 0]
        cdef double* lanes = <double*>self.plan.rows + row * STRIDE
        cdef int lane
        for lane in range(self.model.class_count[filled & UPPER_BITS]):
            lanes[lane] = following[subtotal[lane]]

    cdef void gather_upper(self, int filled, int side, int box) noexcept nogil:
        cdef const unsigned char* subtotal = self.model.class_subtotal[filled & UPPER_BITS]
        cdef const double* following = &self.values[side, filled | 1 << box, 0]
        cdef double* lanes = <double*>self.plan.rows + 6 * box * STRIDE
        cdef int threshold = self.model.threshold
        cdef int lane, dice, upper

        # Padding the row with the bonus spares the loop below a cap and a branch.
        cdef double padded[MAX_SUBTOTAL + 30]
        cdef double with_bonus = following[threshold] + self.upper_bonus
        memcpy(padded, following, threshold * sizeof(double))
        for upper in range(30):
            padded[threshold + upper] = with_bonus

        for dice in range(6):
            lanes[dice * STRIDE] = following[threshold]  # class 0 earns no bonus
        for lane in range(1, self.model.class_count[filled & UPPER_BITS]):
            upper = subtotal[lane]
            for dice in range(6):
                lanes[dice * STRIDE + lane] = padded[upper + dice * (box + 1)]

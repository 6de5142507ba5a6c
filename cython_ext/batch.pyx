"""Many positions at once, without the GIL: those with equal rolls left share the lanes."""

cimport cython
from libc.math cimport INFINITY
from libc.stdint cimport int64_t

from .kernel cimport MAX_LANES
from .lattice cimport KEEPS, NODES, ONE_MORE
from .lookup cimport Lookup, first_best, node_value, prefetch_line, value_boxes
from .model cimport MAX_ROLLS, Cell, Model, in_table, make_cell

cdef enum:
    FILLED, UPPER, YAHTZEE_50, ROLLS_LEFT, FIRST_DIE
    FIELDS = 9
    KEEP_COLUMNS = 32


cdef struct Position:
    Py_ssize_t row
    Cell cell
    int rolls_left
    int faces[5]  # from 0


@cython.final
cdef class Batch:
    """One thread's share of a batch.

    `fields` is (9, n): filled, upper, yahtzee_50, rolls left and the five dice. Each method
    returns the first row that is out of range, or -1 when all were answered.
    """

    cdef Model model
    cdef Lookup lookup
    cdef double[:, ::1] all_values
    cdef int64_t[::1] best_columns
    cdef bint wants_values

    def __cinit__(self, Model model not None, values):
        self.model = model
        self.lookup = Lookup(model, values)

    def state_values(self, const int64_t[:, ::1] fields not None, double[::1] out not None):
        """`fields` needs its first three rows only, and `out` is (n,)."""
        check_shape(fields.shape[0] >= 3 and fields.shape[1] == out.shape[0])
        cdef const double[:, :, ::1] values = self.lookup.values
        cdef Py_ssize_t row, bad_row = -1
        cdef Cell cell
        with nogil:
            for row in range(out.shape[0]):
                if not self.read_cell(fields, row, &cell):
                    bad_row = row
                    break
                out[row] = values[cell.side, cell.filled, cell.upper]
        return bad_row

    def action_values(self, const int64_t[:, ::1] fields not None, double[:, ::1] out not None):
        """`out` is (n, 32 + boxes)."""
        check_shape(out.shape[1] == KEEP_COLUMNS + self.model.boxes)
        self.all_values, self.wants_values = out, True
        return self.answer(fields, out.shape[0])

    def best_actions(self, const int64_t[:, ::1] fields not None, int64_t[::1] out not None):
        """`out` is (n,)."""
        self.best_columns, self.wants_values = out, False
        return self.answer(fields, out.shape[0])

    cdef answer(self, const int64_t[:, ::1] fields, Py_ssize_t rows):
        check_shape(fields.shape[0] == FIELDS and fields.shape[1] == rows)
        cdef Position waiting[MAX_ROLLS][MAX_LANES]  # by rolls left
        cdef int count[MAX_ROLLS]
        cdef Position position
        cdef Py_ssize_t row, bad_row = -1
        cdef int left
        with nogil:
            for left in range(self.model.rolls):
                count[left] = 0
            for row in range(rows):
                if not self.read_position(fields, row, &position):
                    bad_row = row
                    break
                self.prefetch(&position)
                left = position.rolls_left
                waiting[left][count[left]] = position
                count[left] += 1
                if count[left] == self.lookup.lanes:
                    self.answer_lanes(waiting[left], count[left], left)
                    count[left] = 0
            for left in range(self.model.rolls):
                self.answer_lanes(waiting[left], count[left], left)
        return bad_row

    cdef inline bint read_cell(
        self, const int64_t[:, ::1] fields, Py_ssize_t row, Cell* cell
    ) noexcept nogil:
        cdef int64_t filled = fields[<int>FILLED, row]
        cdef int64_t upper = fields[<int>UPPER, row]
        cdef int64_t yahtzee_50 = fields[<int>YAHTZEE_50, row]
        cell[0] = make_cell(self.model, filled, upper, yahtzee_50 != 0)
        return in_table(self.model, filled, upper, yahtzee_50)

    cdef inline bint read_position(
        self, const int64_t[:, ::1] fields, Py_ssize_t row, Position* position
    ) noexcept nogil:
        cdef int64_t face, rolls_left = fields[<int>ROLLS_LEFT, row]
        cdef int die
        for die in range(5):
            face = fields[FIRST_DIE + die, row]
            if not 1 <= face <= 6:
                return False
            position.faces[die] = face - 1
        position.row = row
        position.rolls_left = rolls_left
        return (
            0 <= rolls_left < self.model.rolls
            and self.read_cell(fields, row, &position.cell)
            and position.cell.filled != self.model.all_filled
        )

    cdef inline void prefetch(self, const Position* position) noexcept nogil:
        """Memory is what a batch waits for, so fetch it while the lanes fill up."""
        cdef int column
        self.lookup.prefetch(position.cell)
        if self.wants_values:
            for column in range(0, self.all_values.shape[1], 8):
                prefetch_line(&self.all_values[position.row, column])

    cdef void answer_lanes(self, const Position* lanes, int count, int rolls_left) noexcept nogil:
        cdef int lane
        for lane in range(count):
            if rolls_left:
                self.lookup.load_for_keeps(lane, lanes[lane].cell)
            else:
                self.lookup.load(lane, lanes[lane].cell)
        if rolls_left and count:
            self.lookup.value_keeps(rolls_left)
        for lane in range(count):
            if self.wants_values:
                self.write_values(lane, &lanes[lane])
            else:
                self.write_best(lane, &lanes[lane])

    cdef void write_values(self, int lane, const Position* position) noexcept nogil:
        cdef double* out = &self.all_values[position.row, 0]
        cdef unsigned short kept[KEEP_COLUMNS]
        cdef int column, roll = find_keeps(position, kept)
        value_boxes(self.lookup, lane, position.cell, roll, out + KEEP_COLUMNS)
        if position.rolls_left:
            for column in range(KEEP_COLUMNS):
                out[column] = node_value(self.lookup, lane, kept[column])
        else:
            for column in range(KEEP_COLUMNS):
                out[column] = -INFINITY

    cdef void write_best(self, int lane, const Position* position) noexcept nogil:
        cdef unsigned short kept[KEEP_COLUMNS]
        cdef int roll = find_keeps(position, kept)
        cdef int action = first_best(self.lookup, lane, position.cell, roll, position.rolls_left)
        cdef int column = 0
        if action >= NODES:
            column = KEEP_COLUMNS + action - NODES
        else:
            while kept[column] != action:
                column += 1
        self.best_columns[position.row] = column


cdef check_shape(bint fits):
    if not fits:
        raise ValueError("the arrays do not match in shape")


cdef inline int find_keeps(const Position* position, unsigned short* kept) noexcept nogil:
    """Write the node that each keep column holds, and return the roll."""
    cdef int die, column
    kept[0] = 0
    for die in range(5):
        for column in range(1 << die):
            kept[(1 << die) + column] = ONE_MORE[kept[column]][position.faces[die]]
    return kept[KEEP_COLUMNS - 1] - KEEPS

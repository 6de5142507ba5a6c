"""Many positions at once, without the GIL: those with equal rolls left share the lanes."""

cimport cython
from libc.math cimport INFINITY
from libc.stdint cimport int64_t, uint8_t, uint16_t

from yahtzee_solver._native.cards cimport CardIndex, has_card, row_of
from yahtzee_solver._native.kernel cimport (MAX_BOXES, MAX_COLUMNS, MAX_DICE, MAX_LANES,
                                            MAX_ROLLS_A_TURN, Lattice, check_shape, column_nodes,
                                            prefetch_line)
from yahtzee_solver._native.lookup cimport (Best, Lookup, best_value, first_best, node_value,
                                            value_boxes)
from yahtzee_solver._native.rules cimport Cell, RuleTables, is_cell, make_cell
from yahtzee_solver._native.step cimport Game, read_game

cdef enum:
    FILLED, UPPER, CARRY, FIRST_DIE

cdef enum:  # the questions, as bits
    ALL_VALUES = 1
    BEST_COLUMN = 2
    LOSS = 4
    BEST_NUMBER = 8


cdef struct Position:
    Py_ssize_t row
    Cell cell
    int rolls_left
    uint8_t faces[MAX_DICE]  # from a row of fields
    int roll, action  # from a game


@cython.final
cdef class Batch:
    """One thread's share of a batch.

    `fields` is (4 + dice, n): filled, upper, carry, each die and the rolls left. Each method
    returns the first row that is out of range, or -1 when all were answered.
    """

    cdef RuleTables rules
    cdef const Lattice* lattice
    cdef Lookup lookup
    cdef int questions
    cdef double[:, ::1] all_values
    cdef double[::1] losses
    cdef int64_t[::1] moves
    cdef const Game[::1] games

    def __cinit__(self, CardIndex cards not None, values):
        self.rules, self.lattice = cards.rules, cards.rules.lattice
        self.lookup = Lookup(cards, values)

    def state_values(self, const int64_t[:, ::1] fields not None, double[::1] out not None):
        """`fields` needs its first three rows only, and `out` is (n,)."""
        check_shape(fields.shape[0] >= 3 and fields.shape[1] == out.shape[0], "fields")
        cdef const double[:, :, ::1] values = self.lookup.values
        cdef Py_ssize_t row, bad_row = -1
        cdef Cell cell
        with nogil:
            for row in range(out.shape[0]):
                if not self.read_state(fields, row, &cell):
                    bad_row = row
                    break
                out[row] = values[
                    cell.carry, row_of(self.lookup.cards, cell.filled), cell.upper
                ]
        return bad_row

    def action_values(self, const int64_t[:, ::1] fields not None, double[:, ::1] out not None):
        """`out` is (n, columns)."""
        check_shape(out.shape[1] == (1 << self.lattice.dice) + self.rules.boxes, "out")
        self.all_values, self.questions = out, ALL_VALUES
        return self.answer(fields, out.shape[0])

    def best_actions(self, const int64_t[:, ::1] fields not None, int64_t[::1] out not None):
        """`out` is (n,), and gets columns."""
        self.moves, self.questions = out, BEST_COLUMN
        return self.answer(fields, out.shape[0])

    def label(
        self,
        const int64_t[:, ::1] fields not None,
        double[:, ::1] values not None,
        int64_t[::1] best not None,
    ):
        """Write both `action_values` and `best_actions`, from one solve of each turn."""
        check_shape(values.shape[0] == best.shape[0], "best")
        check_shape(values.shape[1] == (1 << self.lattice.dice) + self.rules.boxes, "values")
        self.all_values, self.moves, self.questions = values, best, ALL_VALUES | BEST_COLUMN
        return self.answer(fields, best.shape[0])

    def judge(self, const Game[::1] games not None, double[::1] losses not None, int64_t[::1] best):
        """Write what each game's action loses and, unless `best` is None, the best one's number."""
        check_shape(games.shape[0] == losses.shape[0], "losses")
        check_shape(best is None or best.shape[0] == losses.shape[0], "best")
        self.games, self.moves, self.losses = games, best, losses
        self.questions = LOSS if best is None else LOSS | BEST_NUMBER
        return self.answer(None, losses.shape[0])

    cdef answer(self, const int64_t[:, ::1] fields, Py_ssize_t rows):
        cdef int field_count = FIRST_DIE + self.lattice.dice + 1
        cdef bint has_fields = fields is not None
        if has_fields:
            check_shape(fields.shape[0] == field_count and fields.shape[1] == rows, "fields")
        cdef Position waiting[MAX_ROLLS_A_TURN][MAX_LANES]  # by rolls left
        cdef int count[MAX_ROLLS_A_TURN]
        cdef Position position
        cdef Py_ssize_t row, bad_row = -1
        cdef int left
        with nogil:
            for left in range(self.rules.rolls_a_turn):
                count[left] = 0
            for row in range(rows):
                if not (
                    self.read_position(fields, row, &position)
                    if has_fields
                    else self.read_decision(row, &position)
                ):
                    bad_row = row
                    break
                self.prefetch(&position)
                left = position.rolls_left
                waiting[left][count[left]] = position
                count[left] += 1
                if count[left] == self.lookup.lanes:
                    self.answer_lanes(waiting[left], count[left], left)
                    count[left] = 0
            for left in range(self.rules.rolls_a_turn):
                self.answer_lanes(waiting[left], count[left], left)
        return bad_row

    cdef inline bint read_state(
        self, const int64_t[:, ::1] fields, Py_ssize_t row, Cell* cell
    ) noexcept nogil:
        cdef int64_t filled = fields[<int>FILLED, row]
        cdef int64_t upper = fields[<int>UPPER, row]
        cdef int64_t carry = fields[<int>CARRY, row]
        cell[0] = make_cell(self.rules, filled, upper, carry)
        return is_cell(self.rules, filled, upper, carry) & has_card(self.lookup.cards, filled)

    cdef inline bint read_position(
        self, const int64_t[:, ::1] fields, Py_ssize_t row, Position* position
    ) noexcept nogil:
        cdef int64_t face, rolls_left = fields[FIRST_DIE + self.lattice.dice, row]
        cdef int die
        for die in range(self.lattice.dice):
            face = fields[FIRST_DIE + die, row]
            if not 1 <= face <= 6:
                return False
            position.faces[die] = face
        position.row = row
        position.rolls_left = rolls_left
        return (
            0 <= rolls_left < self.rules.rolls_a_turn
            and self.read_state(fields, row, &position.cell)
            and position.cell.filled != self.rules.all_filled
        )

    cdef inline bint read_decision(self, Py_ssize_t row, Position* position) except -1 nogil:
        cdef Game game
        read_game(self.rules, &self.games[row], &game)
        position.row, position.cell, position.rolls_left = row, game.cell, game.rolls_left
        position.roll, position.action = game.roll, game.action
        return has_card(self.lookup.cards, game.cell.filled) & (
            game.cell.filled != self.rules.all_filled
        )

    cdef inline void prefetch(self, const Position* position) noexcept nogil:
        """Memory is what a batch waits for, so fetch it while the lanes fill up."""
        cdef int column
        self.lookup.prefetch(position.cell)
        if self.questions & ALL_VALUES:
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
            if self.questions & ALL_VALUES:
                self.write_values(lane, &lanes[lane])
            if self.questions & BEST_COLUMN:
                self.write_best(lane, &lanes[lane])
            if self.questions & LOSS:
                self.write_loss(lane, &lanes[lane])

    cdef void write_values(self, int lane, const Position* position) noexcept nogil:
        cdef double* out = &self.all_values[position.row, 0]
        cdef uint16_t kept[MAX_COLUMNS]
        cdef int column, keeps = 1 << self.lattice.dice
        cdef int roll = column_nodes(self.lattice, position.faces, kept)
        value_boxes(self.lookup, lane, position.cell, roll, position.rolls_left, out + keeps)
        if position.rolls_left:
            for column in range(keeps):
                out[column] = node_value(self.lookup, lane, kept[column])
        else:
            for column in range(keeps):
                out[column] = -INFINITY

    cdef void write_best(self, int lane, const Position* position) noexcept nogil:
        cdef uint16_t kept[MAX_COLUMNS]
        cdef int column = 0, roll = column_nodes(self.lattice, position.faces, kept)
        cdef Best best = first_best(self.lookup, lane, position.cell, roll, position.rolls_left)
        if best.action >= self.lattice.nodes:
            column = (1 << self.lattice.dice) + best.action - self.lattice.nodes
        else:
            while kept[column] != best.action:
                column += 1
        self.moves[position.row] = column

    cdef void write_loss(self, int lane, const Position* position) noexcept nogil:
        cdef double by_box[MAX_BOXES]
        cdef int roll = position.roll, left = position.rolls_left
        cdef Best best
        cdef int box = position.action - self.lattice.nodes
        value_boxes(self.lookup, lane, position.cell, roll, left, by_box)
        cdef double own = node_value(self.lookup, lane, position.action) if box < 0 else by_box[box]
        self.losses[position.row] = best_value(self.lookup, lane, roll, left, by_box) - own
        if self.questions & BEST_NUMBER:
            best = first_best(self.lookup, lane, position.cell, roll, left)
            self.moves[position.row] = best.action

"""Many positions at once, without the GIL: those at the same level share the lanes."""

cimport cython
from libc.math cimport INFINITY
from libc.stdint cimport int64_t, uint8_t, uint16_t, uint64_t

from yahtzee_solver._native.kernel cimport (MAX_BOXES, MAX_SUBSETS, MAX_DICE, MAX_LANES, MAX_NODES,
                                            MAX_SPARE, Lattice, allocate, check_shape, column_nodes,
                                            prefetch_line)
from yahtzee_solver._native.lookup cimport (Lookup, best_value, first_best, first_tie, node_value,
                                            value_boxes)
from yahtzee_solver._native.rules cimport Cell, RuleTables, is_cell, make_cell, spare_of, with_spare
from yahtzee_solver._native.step cimport Game, level_of, read_game
from yahtzee_solver._native.store cimport has_cell, value_of

cdef enum:
    FILLED, UPPER, FLAG, SPARE, FIRST_DIE

cdef enum:  # the questions, as bits
    ALL_VALUES = 1
    BEST_COLUMN = 2
    LOSS = 4
    BEST_NUMBER = 8


cdef struct Position:
    Py_ssize_t row
    Cell cell
    int level
    uint8_t faces[MAX_DICE]  # from a row of fields
    int roll, action  # from a game


# Positions wait for a second vector of them, which gives their memory time to arrive.
cdef struct Waiting:
    int first, count
    Position positions[2 * MAX_LANES]


@cython.final
cdef class Batch:
    """One thread's share of a batch.

    `fields` is (5 + dice, n): filled, upper, the flag, the spare rolls, each die and the rolls
    left. Each method returns the first row that the table lacks, or -1 when all were answered.
    """

    cdef RuleTables rules
    cdef const Lattice* lattice
    cdef Lookup lookup
    cdef Waiting* waiting  # by level
    cdef int face_counts[MAX_NODES + MAX_BOXES]  # of each node, in four bits for each face
    cdef int questions
    cdef double[:, ::1] all_values
    cdef double[::1] losses
    cdef int64_t[::1] moves
    cdef const Game[::1] games

    def __cinit__(self, RuleTables rules not None, store):
        self.rules, self.lattice, self.lookup = rules, rules.lattice, Lookup(rules, store)
        cdef size_t levels = rules.spares + rules.rolls_a_turn
        self.waiting = <Waiting*>allocate(self.lookup.plan.memory, levels * sizeof(Waiting))
        cdef int node, face
        for node in range(self.lattice.keeps):
            for face in range(6):
                self.face_counts[self.lattice.one_more[node][face]] = (
                    self.face_counts[node] + (16 << 4 * face)
                )

    def state_values(self, const int64_t[:, ::1] fields not None, double[::1] out not None):
        """Write each state's value. `fields` needs its first four rows only."""
        check_shape(fields.shape[0] >= FIRST_DIE and fields.shape[1] == out.shape[0], "fields")
        cdef Py_ssize_t row, bad_row = -1
        cdef Cell cell
        with nogil:
            for row in range(out.shape[0]):
                if not self.read_state(fields, row, &cell):
                    bad_row = row
                    break
                out[row] = value_of(self.lookup.store, cell)
        return bad_row

    def action_values(self, const int64_t[:, ::1] fields not None, double[:, ::1] out not None):
        """Write the value of every move, as (n, columns)."""
        check_shape(out.shape[1] == (1 << self.lattice.dice) + self.rules.boxes, "out")
        self.all_values, self.questions = out, ALL_VALUES
        return self.answer(fields, out.shape[0])

    def best_actions(self, const int64_t[:, ::1] fields not None, int64_t[::1] out not None):
        """Write the column of each position's best move."""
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
        cdef Waiting* waiting
        cdef Position position
        cdef Py_ssize_t row, bad_row = -1
        cdef int level, levels = self.rules.spares + self.rules.rolls_a_turn
        with nogil:
            for level in range(levels):
                self.waiting[level].first = self.waiting[level].count = 0
            for row in range(rows):
                if not (
                    self.read_position(fields, row, &position)
                    if has_fields
                    else self.read_decision(row, &position)
                ):
                    bad_row = row
                    break
                self.prefetch(&position)
                waiting = &self.waiting[position.level]
                waiting.positions[waiting.first + waiting.count & 2 * MAX_LANES - 1] = position
                waiting.count += 1
                if waiting.count == 2 * self.lookup.lanes:
                    self.answer_lanes(position.level)
            for level in range(levels):
                while self.waiting[level].count:
                    self.answer_lanes(level)
        return bad_row

    cdef inline bint read_state(
        self, const int64_t[:, ::1] fields, Py_ssize_t row, Cell* cell
    ) noexcept nogil:
        cdef int64_t filled = fields[<int>FILLED, row]
        cdef int64_t upper = fields[<int>UPPER, row]
        cdef uint64_t flag = fields[<int>FLAG, row], spare = fields[<int>SPARE, row]
        if flag > 1 or spare > MAX_SPARE:
            return False
        cdef int carry = with_spare(Cell(0, 0, flag), spare).carry
        cell[0] = make_cell(self.rules, filled, upper, carry)
        return is_cell(self.rules, filled, upper, carry) and has_cell(self.lookup.store, cell[0])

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
        if not 0 <= rolls_left < self.rules.rolls_a_turn:
            return False
        if not self.read_state(fields, row, &position.cell):
            return False
        position.level = rolls_left + spare_of(position.cell)
        return position.cell.filled != self.rules.all_filled

    cdef inline bint read_decision(self, Py_ssize_t row, Position* position) except -1 nogil:
        cdef Game game
        read_game(self.rules, &self.games[row], &game)
        position.row, position.cell, position.level = row, game.cell, level_of(&game)
        position.roll, position.action = game.roll, game.action
        return has_cell(self.lookup.store, game.cell) & (game.cell.filled != self.rules.all_filled)

    cdef inline void prefetch(self, const Position* position) noexcept nogil:
        """Start to fetch the position's memory, which is what a batch waits for."""
        cdef int column
        self.lookup.prefetch(position.cell)
        if self.questions & ALL_VALUES:
            for column in range(0, self.all_values.shape[1], 8):
                prefetch_line(&self.all_values[position.row, column])

    cdef void answer_lanes(self, int level) noexcept nogil:
        cdef Waiting* waiting = &self.waiting[level]
        cdef const Position* lanes = waiting.positions + waiting.first
        cdef Cell cells[MAX_LANES]
        cdef int lane, count = min(waiting.count, self.lookup.lanes)
        waiting.first = waiting.first + count & 2 * MAX_LANES - 1
        waiting.count -= count
        for lane in range(count):
            cells[lane] = lanes[lane].cell
        self.lookup.value_moves(cells, count, level, NULL)
        for lane in range(count):
            if self.questions & ALL_VALUES:
                self.write_values(lane, &lanes[lane])
            if self.questions & BEST_COLUMN:
                self.write_best(lane, &lanes[lane])
            if self.questions & LOSS:
                self.write_loss(lane, &lanes[lane])

    cdef void write_values(self, int lane, const Position* position) noexcept nogil:
        cdef double* out = &self.all_values[position.row, 0]
        cdef uint16_t kept[MAX_SUBSETS]
        cdef int column, keeps = 1 << self.lattice.dice
        cdef int roll = column_nodes(self.lattice, position.faces, kept)
        value_boxes(self.lookup, lane, position.cell, roll, position.level, out + keeps)
        if position.level:
            for column in range(keeps):
                out[column] = node_value(self.lookup, lane, kept[column])
        else:
            for column in range(keeps):
                out[column] = -INFINITY
        for column in range(keeps + self.rules.boxes if self.rules.lift else 0):
            out[column] -= self.rules.lift

    cdef void write_best(self, int lane, const Position* position) noexcept nogil:
        cdef const uint8_t* faces = position.faces
        cdef int die, is_kept, column = 0, roll = 0
        for die in range(self.lattice.dice):
            roll = self.lattice.one_more[roll][faces[die] - 1]
        roll -= self.lattice.keeps
        cdef const void* kept = self.lookup.plan.work
        cdef int best = first_best(self.lookup, lane, position.cell, roll, position.level, kept)
        cdef int wanted = self.face_counts[best]
        for die in range(self.lattice.dice):  # of equal dice, the first are kept
            is_kept = (wanted >> 4 * faces[die] & 15) != 0
            wanted -= is_kept << 4 * faces[die]
            column |= is_kept << die
        if best >= self.lattice.nodes:
            column = (1 << self.lattice.dice) + best - self.lattice.nodes
        self.moves[position.row] = column

    cdef void write_loss(self, int lane, const Position* position) noexcept nogil:
        cdef double by_box[MAX_BOXES]
        cdef int roll = position.roll, level = position.level
        cdef int box = position.action - self.lattice.nodes
        cdef int keeps = self.lattice.keep_count[roll] if level else 0
        cdef const double* by_keep = <double*>self.lookup.plan.work + lane
        value_boxes(self.lookup, lane, position.cell, roll, level, by_box)
        cdef double own = node_value(self.lookup, lane, position.action) if box < 0 else by_box[box]
        cdef double best = best_value(self.lookup, roll, keeps, by_box, by_keep)
        self.losses[position.row] = best - own
        if self.questions & BEST_NUMBER:
            self.moves[position.row] = first_tie(self.lookup, roll, keeps, by_box, by_keep, best)

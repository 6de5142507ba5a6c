"""One state's turn, for any goal: from the worth of each ending to the value of each move."""

cimport cython
from libc.math cimport INFINITY
from libc.stdint cimport int32_t, uint16_t

import numpy as np

from yahtzee_solver._native.follow cimport follow_turn
from yahtzee_solver._native.kernel cimport (ALMOST_ONE, MAX_BOXES, MAX_COLUMNS, Lattice, allocate,
                                            check_shape)
from yahtzee_solver._native.rules cimport (MAX_ENDINGS, Cell, Ending, Filling, RuleTables, fill,
                                           is_first_roll, may_fill, playable)

# Less than the chance of any one throw of the dice, and more than any rounding.
cdef double UNDER_ONE_THROW = 1e-6


@cython.final
cdef class TurnSolver:
    """Read the endings, give their worths to `solve`, and then ask for values."""

    def __cinit__(self, RuleTables rules not None, cell):
        cdef size_t endings = rules.ending_count, levels = rules.rolls_a_turn
        self.rules, self.memory = rules, []
        self.possible = <uint16_t*>allocate(self.memory, endings * sizeof(uint16_t))
        self.fillings = <Filling*>allocate(self.memory, endings * sizeof(Filling))
        self.worth = <double*>allocate(self.memory, endings * sizeof(double))
        self.keeps = <double*>allocate(self.memory, levels * rules.lattice.nodes * sizeof(double))
        self.scored = <double*>allocate(self.memory, 2 * rules.lattice.rolls * sizeof(double))
        self.nodes = <double*>allocate(self.memory, rules.kernel.work_bytes(rules.lattice, 0))
        self.begin(rules.checked_cell(cell))

    def endings(self):
        """Return (6, n): each ending's box, its entry, all that it earns, and the next cell."""
        found = np.empty((6, self.count), np.int32)
        cdef int32_t[:, ::1] out = found
        cdef const Filling* filling
        cdef int index
        for index in range(self.count):
            filling = &self.fillings[index]
            out[0, index] = self.rules.endings[self.possible[index]].box
            out[1, index], out[2, index] = filling.points, filling.earned
            out[3, index], out[4, index] = filling.cell.filled, filling.cell.upper
            out[5, index] = filling.cell.carry
        return found

    def solve(self, const double[::1] worths not None, bint are_chances):
        """Return the value before the first roll. A chance is 1 only if it is certain."""
        check_shape(worths.shape[0] == self.count, "worths")
        cdef int index
        for index in range(self.count):
            self.worth[self.possible[index]] = worths[index]
        return self.run(are_chances)

    def action_values(self, int roll, int rolls_left):
        """Return {action: value} for the legal moves in tie order, with keeping every die last."""
        check_position(self.rules, roll, rolls_left)
        cdef uint16_t actions[MAX_BOXES + MAX_COLUMNS]
        cdef double values[MAX_BOXES + MAX_COLUMNS]
        cdef int index, every_die = self.rules.lattice.keeps + roll
        found = {}
        for index in range(self.list_moves(roll, rolls_left, actions, values)):
            found[actions[index]] = values[index]
        if rolls_left:
            found[every_die] = keeps_with(self, rolls_left)[every_die]
        return found

    def every_move(self, int rolls_left):
        """Return actions and their values, as (roll, move in tie order), padded with -inf."""
        check_position(self.rules, 0, rolls_left)
        cdef const Lattice* lattice = self.rules.lattice
        cdef int roll
        shape = lattice.rolls, self.rules.boxes + (1 << lattice.dice if rolls_left else 0)
        found = np.zeros(shape, np.uint16), np.full(shape, -INFINITY)
        cdef uint16_t[:, ::1] actions = found[0]
        cdef double[:, ::1] values = found[1]
        for roll in range(lattice.rolls):
            self.list_moves(roll, rolls_left, &actions[roll, 0], &values[roll, 0])
        return found

    def ending_chances(
        self, int roll, int rolls_left, int action, const uint16_t[:, ::1] policy not None
    ):
        """Return the chance of each ending after a move. `policy` is (rolls left, roll)."""
        cdef const Lattice* lattice = self.rules.lattice
        check_position(self.rules, roll, rolls_left)
        check_shape(policy.shape[0] >= rolls_left and policy.shape[1] == lattice.rolls, "policy")
        cdef uint16_t found[MAX_ENDINGS + 1]
        cdef double[::1] chance_of = np.zeros(self.rules.ending_count)
        if 0 <= action < lattice.nodes and rolls_left:
            follow_turn(self.rules, &policy[0, 0], action, rolls_left, &chance_of[0], found)
        elif lattice.nodes <= action < lattice.nodes + self.rules.boxes:
            chance_of[endings_of(self, roll, rolls_left)[action - lattice.nodes]] = 1
        else:
            raise ValueError(f"there is no action {action} with {rolls_left} rolls left")
        return np.array([chance_of[self.possible[index]] for index in range(self.count)])

    cdef void begin(self, Cell cell) noexcept:
        """List the state's endings. Each then needs its `worth`."""
        cdef int number
        cdef Ending ending
        self.cell, self.count = cell, 0
        for number in range(self.rules.ending_count):
            self.worth[number] = -INFINITY
            ending = self.rules.endings[number]
            if may_fill(self.rules, cell.filled, ending.box, ending.roll):
                self.possible[self.count] = number
                self.fillings[self.count] = fill(
                    self.rules, cell, ending.box, ending.roll, ending.is_first
                )
                self.count += 1

    cdef double run(self, bint are_chances) noexcept:
        cdef const Lattice* lattice = self.rules.lattice
        cdef int roll, rolls_left, node, lanes = self.rules.kernel.lanes
        cdef int rolls = self.rules.rolls_a_turn
        cdef double* rolled = self.nodes + lattice.keeps * lanes
        cdef const double* scored
        cdef double* keeps
        cdef double kept
        for rolls_left in range(rolls):
            if rolls_left:
                self.rules.kernel.maximise_rolls(lattice, self.nodes)
            if rolls_left == 0 or is_first_roll(self.rules, rolls_left):
                scored = score_rolls(self, rolls_left)
                for roll in range(lattice.rolls):
                    kept = rolled[roll * lanes] if rolls_left else 0
                    rolled[roll * lanes] = max(kept, scored[roll])
            self.rules.kernel.average_keeps(lattice, self.nodes)
            keeps = keeps_with(self, rolls_left + 1)
            for node in range(lattice.nodes):
                keeps[node] = self.nodes[node * lanes]
        if are_chances and may_be_certain(self):
            mark_certain(self)
        return keeps_with(self, rolls)[0]

    cdef int list_moves(self, int roll, int rolls_left, uint16_t* actions, double* values) noexcept:
        """List the legal moves in tie order, without keeping every die, and return how many."""
        cdef const Lattice* lattice = self.rules.lattice
        cdef const uint16_t* ending = endings_of(self, roll, rolls_left)
        cdef int index, count = 0
        for index in range(self.rules.boxes):
            if self.worth[ending[index]] > -INFINITY:
                actions[count], values[count] = lattice.nodes + index, self.worth[ending[index]]
                count += 1
        for index in range(lattice.keep_count[roll] if rolls_left else 0):
            actions[count] = lattice.keeps_of[roll][index]
            values[count] = keeps_with(self, rolls_left)[actions[count]]
            count += 1
        return count


cdef check_position(RuleTables rules, int roll, int rolls_left):
    if not (0 <= roll < rules.lattice.rolls and 0 <= rolls_left < rules.rolls_a_turn):
        raise ValueError(f"there is no roll {roll} with {rolls_left} rolls left")


cdef const double* score_rolls(TurnSolver turn, int rolls_left) noexcept:
    cdef int roll, box, count = 0, rolls = turn.rules.lattice.rolls
    cdef int boxes[MAX_BOXES]
    cdef const uint16_t* ending
    cdef double best
    cdef bint is_first = is_first_roll(turn.rules, rolls_left)
    cdef double* scored = turn.scored + is_first * rolls
    for box in range(turn.rules.boxes):
        if playable(turn.rules, turn.cell.filled) >> box & 1:
            boxes[count], count = box, count + 1
    for roll in range(rolls):
        best, ending = 0, turn.rules.ending_of[is_first][roll]
        for box in range(count):
            best = max(best, turn.worth[ending[boxes[box]]])
        scored[roll] = best
    return scored


cdef bint may_be_certain(TurnSolver turn) noexcept:
    """Or be rounded up to it."""
    cdef int index
    for index in range(turn.count):
        if turn.worth[turn.possible[index]] >= ALMOST_ONE:
            return True
    return False


cdef void mark_certain(TurnSolver turn) noexcept:
    """A keep is certain only if each roll that it allows is: a bad one can come every time."""
    cdef const Lattice* lattice = turn.rules.lattice
    cdef int roll, rolls_left, node, lanes = turn.rules.kernel.lanes
    cdef bint is_first, is_certain
    cdef double* keeps
    for rolls_left in range(turn.rules.rolls_a_turn):
        is_first = is_first_roll(turn.rules, rolls_left)
        if rolls_left == 0 or is_first:
            for roll in range(lattice.rolls):
                turn.nodes[(lattice.keeps + roll) * lanes] = (
                    turn.scored[is_first * lattice.rolls + roll] == 1
                )
            turn.rules.kernel.average_keeps(lattice, turn.nodes)
        keeps = keeps_with(turn, rolls_left + 1)
        for node in range(lattice.nodes):
            is_certain = turn.nodes[node * lanes] > 1 - UNDER_ONE_THROW
            keeps[node] = 1 if is_certain else min(keeps[node], ALMOST_ONE)

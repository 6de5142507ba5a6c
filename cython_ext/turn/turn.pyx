"""One state's turn, for any objective: from the worth of each ending to the value of each move."""

cimport cython
from libc.float cimport FLT_EPSILON
from libc.math cimport INFINITY
from libc.stdint cimport int32_t, uint16_t

import numpy as np

from yahtzee_solver._native.follow cimport follow_turn
from yahtzee_solver._native.kernel cimport Lattice, allocate, check_shape
from yahtzee_solver._native.rules cimport (MAX_ENDINGS, Cell, Ending, Filling, RuleTables, fill,
                                           is_first_roll, may_fill, playable)

# Rounding must never make a chance look certain.
cdef float ALMOST_ONE = 1 - FLT_EPSILON / 2
# Less than the chance of any one throw of the dice, and more than any rounding.
cdef double UNDER_ONE_THROW = 1e-6


@cython.final
cdef class TurnSolver:
    """Read `endings`, give their worths to `solve`, and then ask for values.

    `endings` is (6, n): each one's box, its points there, all that it earns, and the next cell.
    """

    cdef RuleTables rules
    cdef Cell cell
    cdef list memory
    cdef int count
    cdef uint16_t* possible  # the number that each of those endings has in the rules
    cdef double* worth  # by that number
    cdef double* keeps  # by [rolls left - 1][node]
    cdef double* nodes  # the kernel's vectors, of which one lane is used
    cdef readonly object endings

    def __cinit__(self, RuleTables rules not None, tuple cell not None):
        cdef int number, index
        cdef Ending ending
        cdef Filling filling
        self.rules, self.cell, self.memory = rules, rules.checked_cell(cell), []
        self.possible = <uint16_t*>allocate(self.memory, rules.ending_count * sizeof(uint16_t))
        self.worth = <double*>allocate(self.memory, rules.ending_count * sizeof(double))
        self.keeps = <double*>allocate(
            self.memory, rules.rolls_a_turn * rules.lattice.nodes * sizeof(double)
        )
        self.nodes = <double*>allocate(self.memory, rules.kernel.work_bytes(rules.lattice, 0))
        for number in range(rules.ending_count):
            self.worth[number] = -INFINITY
            ending = rules.endings[number]
            if may_fill(rules, self.cell.filled, ending.box, ending.roll):
                self.possible[self.count] = number
                self.count += 1
        self.endings = np.empty((6, self.count), np.int32)
        cdef int32_t[:, ::1] out = self.endings
        for index in range(self.count):
            ending = rules.endings[self.possible[index]]
            filling = fill(rules, self.cell, ending.box, ending.roll, ending.is_first)
            out[0, index], out[1, index], out[2, index] = ending.box, filling.points, filling.earned
            out[3, index], out[4, index] = filling.cell.filled, filling.cell.upper
            out[5, index] = filling.cell.yahtzee_50

    def solve(self, const double[::1] worths not None, bint are_chances):
        """Return the value before the first roll. A chance is 1 only if it is certain."""
        check_shape(worths.shape[0] == self.count, "worths")
        cdef const Lattice* lattice = self.rules.lattice
        cdef int index, rolls_left, node, lanes = self.rules.kernel.lanes
        cdef int first_roll = self.rules.rolls_a_turn - 1
        for index in range(self.count):
            self.worth[self.possible[index]] = worths[index]
        for rolls_left in range(self.rules.rolls_a_turn):
            if rolls_left:
                self.rules.kernel.maximise_rolls(lattice, self.nodes)
            if rolls_left == 0 or is_first_roll(self.rules, rolls_left):
                self.score_rolls(rolls_left)
            self.rules.kernel.average_keeps(lattice, self.nodes)
            for node in range(lattice.nodes):
                self.keeps[rolls_left * lattice.nodes + node] = self.nodes[node * lanes]
        if are_chances:
            self.mark_certain(0, max(first_roll, 1), 0)
            self.mark_certain(first_roll, first_roll + 1, first_roll)
        return self.keeps[first_roll * lattice.nodes]

    def action_values(self, int roll, int rolls_left):
        """Return {action: value} for the legal moves in tie order, with keeping every die last."""
        cdef const Lattice* lattice = self.rules.lattice
        self.check_position(roll, rolls_left)
        cdef const uint16_t* ending = self.endings_of(roll, rolls_left)
        cdef const double* keeps
        cdef int index
        values = {}
        for index in range(self.rules.boxes):
            if self.worth[ending[index]] > -INFINITY:
                values[lattice.nodes + index] = self.worth[ending[index]]
        if rolls_left:
            keeps = self.keeps + (rolls_left - 1) * lattice.nodes
            for index in range(lattice.keep_count[roll]):
                values[lattice.keeps_of[roll][index]] = keeps[lattice.keeps_of[roll][index]]
            values[lattice.keeps + roll] = keeps[lattice.keeps + roll]
        return values

    def every_move(self, int rolls_left):
        """Return actions and their values, as (roll, move in tie order). No move is worth -inf."""
        cdef const Lattice* lattice = self.rules.lattice
        self.check_position(0, rolls_left)
        cdef int roll, index, node, boxes = self.rules.boxes
        shape = lattice.rolls, boxes + (1 << lattice.dice if rolls_left else 0)
        found = np.zeros(shape, np.uint16), np.full(shape, -INFINITY)
        cdef uint16_t[:, ::1] actions = found[0]
        cdef double[:, ::1] values = found[1]
        for roll in range(lattice.rolls):
            for index in range(boxes):
                actions[roll, index] = lattice.nodes + index
                values[roll, index] = self.worth[self.endings_of(roll, rolls_left)[index]]
            for index in range(lattice.keep_count[roll] if rolls_left else 0):
                actions[roll, boxes + index] = node = lattice.keeps_of[roll][index]
                values[roll, boxes + index] = self.keeps[(rolls_left - 1) * lattice.nodes + node]
        return found

    def ending_chances(
        self, int roll, int rolls_left, int action, const uint16_t[:, ::1] policy not None
    ):
        """Return the chance of each ending after a move. `policy` is (rolls left, roll)."""
        cdef const Lattice* lattice = self.rules.lattice
        self.check_position(roll, rolls_left)
        check_shape(policy.shape[0] >= rolls_left and policy.shape[1] == lattice.rolls, "policy")
        cdef uint16_t found[MAX_ENDINGS + 1]
        cdef double[::1] chance_of = np.zeros(self.rules.ending_count)
        if 0 <= action < lattice.nodes and rolls_left:
            follow_turn(self.rules, &policy[0, 0], action, rolls_left, &chance_of[0], found)
        elif lattice.nodes <= action < lattice.nodes + self.rules.boxes:
            chance_of[self.endings_of(roll, rolls_left)[action - lattice.nodes]] = 1
        else:
            raise ValueError(f"there is no action {action} with {rolls_left} rolls left")
        return np.array([chance_of[self.possible[index]] for index in range(self.count)])

    cdef check_position(self, int roll, int rolls_left):
        if not (0 <= roll < self.rules.lattice.rolls and 0 <= rolls_left < self.rules.rolls_a_turn):
            raise ValueError(f"there is no roll {roll} with {rolls_left} rolls left")

    cdef inline const uint16_t* endings_of(self, int roll, int rolls_left) noexcept:
        return self.rules.ending_of[is_first_roll(self.rules, rolls_left)][roll]

    cdef inline double best_box(self, int roll, int rolls_left) noexcept:
        cdef const uint16_t* ending = self.endings_of(roll, rolls_left)
        cdef int box, boxes = playable(self.rules, self.cell.filled)
        cdef double best = 0
        for box in range(self.rules.boxes):
            if boxes >> box & 1:
                best = max(best, self.worth[ending[box]])
        return best

    cdef void score_rolls(self, int rolls_left) noexcept:
        cdef double* value
        cdef int roll
        for roll in range(self.rules.lattice.rolls):
            value = self.nodes + (self.rules.lattice.keeps + roll) * self.rules.kernel.lanes
            value[0] = max(value[0] if rolls_left else 0, self.best_box(roll, rolls_left))

    cdef void mark_certain(self, int first_level, int stop, int rolls_left) noexcept:
        """A keep is certain only if each roll that it allows is: a bad one can come every time."""
        cdef const Lattice* lattice = self.rules.lattice
        cdef int roll, level, node, lanes = self.rules.kernel.lanes
        cdef double* keeps
        for roll in range(lattice.rolls):
            self.nodes[(lattice.keeps + roll) * lanes] = self.best_box(roll, rolls_left) == 1
        self.rules.kernel.average_keeps(lattice, self.nodes)
        for level in range(first_level, stop):
            keeps = self.keeps + level * lattice.nodes
            for node in range(lattice.nodes):
                if self.nodes[node * lanes] > 1 - UNDER_ONE_THROW:
                    keeps[node] = 1
                else:
                    keeps[node] = min(keeps[node], ALMOST_ONE)

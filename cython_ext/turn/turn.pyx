"""One state's turn, for any goal: from the worth of each ending to the value of each move."""

cimport cython
from libc.math cimport INFINITY
from libc.stdint cimport int32_t, uint16_t

import numpy as np

from yahtzee_solver._native.follow cimport follow_turn
from yahtzee_solver._native.kernel cimport (ALMOST_ONE, MAX_BOXES, MAX_SUBSETS, Lattice, Turn,
                                            allocate, check_shape)
from yahtzee_solver._native.rules cimport (Cell, Ending, Filling, RuleTables, carried_over,
                                           check_open, end, ending_number, is_first_roll, may_end,
                                           most_carried, playable, top_level)

# Less than the chance of any one throw of the dice, and more than any rounding.
cdef double UNDER_ONE_THROW = 1e-6


@cython.final
cdef class TurnSolver:
    """Read the endings, give their worths to `solve`, and then ask for values.

    A level is the number of rolls in hand, the spare ones included.
    """

    def __cinit__(self, RuleTables rules not None, cell):
        cdef size_t endings = rules.spares * rules.ending_count
        cdef size_t levels = rules.spares + rules.rolls_a_turn - 1
        self.rules, self.memory = rules, []
        self.possible = <int*>allocate(self.memory, endings * sizeof(int))
        self.fillings = <Filling*>allocate(self.memory, endings * sizeof(Filling))
        self.worth = <double*>allocate(self.memory, endings * sizeof(double))
        self.keeps = <double*>allocate(self.memory, levels * rules.lattice.nodes * sizeof(double))
        self.scored = <double*>allocate(self.memory, levels * rules.lattice.rolls * sizeof(double))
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
            out[0, index] = self.rules.endings[self.possible[index] % self.rules.ending_count].box
            out[1, index], out[2, index] = filling.points, filling.earned
            out[3, index], out[4, index] = filling.cell.filled, filling.cell.upper
            out[5, index] = filling.cell.carry
        return found

    def solve(self, const double[::1] worths not None, bint are_chances):
        """Return the value before the first roll. A chance is 1 only if it is certain."""
        check_shape(worths.shape[0] == self.count, "worths")
        cdef int index
        self.lift = 0
        for index in range(self.count):
            if worths[index] > -INFINITY:
                self.lift = max(self.lift, -worths[index])
        for index in range(self.count):
            self.worth[self.possible[index]] = worths[index] + self.lift
        return self.run(are_chances) - self.lift

    def action_values(self, int roll, int level):
        """Return {action: value} for the legal moves in tie order, with keeping every die last."""
        check_position(self, roll, level)
        cdef uint16_t actions[MAX_BOXES + MAX_SUBSETS]
        cdef double values[MAX_BOXES + MAX_SUBSETS]
        cdef int index, every_die = self.rules.lattice.keeps + roll
        found = {}
        for index in range(self.list_moves(roll, level, actions, values)):
            found[actions[index]] = values[index]
        if level:
            found[every_die] = keeps_with(self, level)[every_die] - self.lift
        return found

    def every_move(self, int level):
        """Return actions and their values, as (roll, move in tie order), padded with -inf."""
        check_position(self, 0, level)
        cdef const Lattice* lattice = self.rules.lattice
        cdef int roll
        shape = lattice.rolls, self.rules.boxes + (1 << lattice.dice if level else 0)
        found = np.zeros(shape, np.uint16), np.full(shape, -INFINITY)
        cdef uint16_t[:, ::1] actions = found[0]
        cdef double[:, ::1] values = found[1]
        for roll in range(lattice.rolls):
            self.list_moves(roll, level, &actions[roll, 0], &values[roll, 0])
        return found

    def ending_chances(
        self, int roll, int level, int action, const uint16_t[:, ::1] policy not None
    ):
        """Return the chance of each ending after a move. `policy` is (level, roll)."""
        cdef const Lattice* lattice = self.rules.lattice
        check_position(self, roll, level)
        check_shape(policy.shape[0] >= level and policy.shape[1] == lattice.rolls, "policy")
        cdef double[::1] chance_of = np.zeros(self.rules.spares * self.rules.ending_count)
        cdef int[::1] found = np.empty(chance_of.shape[0] + 1, np.intc)
        if 0 <= action < lattice.nodes and level:
            follow_turn(
                self.rules, self.cell, &policy[0, 0], action, level, &chance_of[0], &found[0]
            )
        elif lattice.nodes <= action < lattice.nodes + self.rules.boxes:
            chance_of[ending_number(self.rules, self.cell, level, roll, action - lattice.nodes)] = 1
        else:
            raise ValueError(f"there is no action {action} with {level} rolls in hand")
        return np.array([chance_of[self.possible[index]] for index in range(self.count)])

    cdef void begin(self, Cell cell) noexcept:
        """List the state's endings. Each then needs its `worth`."""
        cdef int carried, index, number = 0
        cdef Ending ending
        self.cell, self.count = cell, 0
        for carried in range(min(most_carried(self.rules, cell) + 1, self.rules.spares)):
            for index in range(self.rules.ending_count):
                self.worth[number], ending = -INFINITY, self.rules.endings[index]
                if may_end(self.rules, cell, carried, ending):
                    self.possible[self.count] = number
                    self.fillings[self.count] = end(self.rules, cell, carried, ending)
                    self.count += 1
                number += 1

    cdef double run(self, bint are_chances) noexcept:
        cdef int levels = top_level(self.rules, self.cell) + 1
        cdef Turn turn = Turn(self.rules.lattice, score_rolls, note_keeps, <void*>self)
        self.rules.kernel.climb(&turn, 0, levels, self.nodes)
        if are_chances and may_be_certain(self):
            mark_certain(self)
        return keeps_with(self, levels)[0]

    cdef int list_moves(self, int roll, int level, uint16_t* actions, double* values) noexcept:
        """List the legal moves in tie order, without keeping every die, and return how many."""
        cdef const Lattice* lattice = self.rules.lattice
        cdef double worth
        cdef int index, count = 0
        for index in range(self.rules.boxes):
            worth = self.worth[ending_number(self.rules, self.cell, level, roll, index)]
            if worth > -INFINITY:
                actions[count], values[count] = lattice.nodes + index, worth - self.lift
                count += 1
        for index in range(lattice.keep_count[roll] if level else 0):
            actions[count] = lattice.keeps_of[roll][index]
            values[count] = keeps_with(self, level)[actions[count]] - self.lift
            count += 1
        return count


cdef check_position(TurnSolver turn, int roll, int level):
    cdef int top = top_level(turn.rules, turn.cell)
    if not (0 <= roll < turn.rules.lattice.rolls and 0 <= level <= top):
        raise ValueError(f"there is no roll {roll} with {level} rolls in hand")
    check_open(turn.rules, turn.cell)


cdef inline bint has_own_endings(TurnSolver turn, int level) noexcept nogil:
    """Whether scoring at this level leads to other endings than at the level below."""
    return carried_over(turn.rules, turn.cell, level) == level or is_first_roll(
        turn.rules, turn.cell, level
    )


cdef void score_rolls(const Turn* turn, int level, void* work) noexcept nogil:
    if has_own_endings(<TurnSolver>turn.context, level):
        score_at_level(<TurnSolver>turn.context, level)


cdef void score_at_level(TurnSolver turn, int level) noexcept nogil:
    cdef int roll, box, count = 0, rolls = turn.rules.lattice.rolls, lanes = turn.rules.kernel.lanes
    cdef int boxes[MAX_BOXES]
    cdef const uint16_t* ending
    cdef const double* worth = (
        turn.worth + carried_over(turn.rules, turn.cell, level) * turn.rules.ending_count
    )
    cdef bint is_first = is_first_roll(turn.rules, turn.cell, level)
    cdef double best
    for box in range(turn.rules.boxes):
        if playable(turn.rules, turn.cell.filled) >> box & 1:
            boxes[count], count = box, count + 1
    for roll in range(rolls):
        best, ending = 0, turn.rules.ending_of[is_first][roll]
        for box in range(count):
            best = max(best, worth[ending[boxes[box]]])
        turn.scored[level * rolls + roll] = best
        turn.nodes[(turn.rules.lattice.keeps + roll) * lanes] = best


cdef void note_keeps(const Turn* turn, int level, void* work) noexcept nogil:
    cdef double* keeps = keeps_with(<TurnSolver>turn.context, level + 1)
    cdef int node, lanes = (<TurnSolver>turn.context).rules.kernel.lanes
    for node in range(turn.lattice.nodes):
        keeps[node] = (<double*>work)[node * lanes]


cdef bint may_be_certain(TurnSolver turn) noexcept:
    """Whether any ending is certain, or so nearly that a mean could be rounded up to 1."""
    cdef int index
    for index in range(turn.count):
        if turn.worth[turn.possible[index]] >= ALMOST_ONE:
            return True
    return False


cdef void mark_certain(TurnSolver turn) noexcept:
    """Give the value 1 to each keep whose every roll is certain, and less to all others."""
    cdef const Lattice* lattice = turn.rules.lattice
    cdef int roll, level, node, lanes = turn.rules.kernel.lanes
    cdef bint is_certain
    cdef double* keeps
    for level in range(top_level(turn.rules, turn.cell) + 1):
        if has_own_endings(turn, level):
            for roll in range(lattice.rolls):
                turn.nodes[(lattice.keeps + roll) * lanes] = (
                    turn.scored[level * lattice.rolls + roll] == 1
                )
            turn.rules.kernel.average_keeps(lattice, turn.nodes)
        keeps = keeps_with(turn, level + 1)
        for node in range(lattice.nodes):
            is_certain = turn.nodes[node * lanes] > 1 - UNDER_ONE_THROW
            keeps[node] = 1 if is_certain else min(keeps[node], ALMOST_ONE)

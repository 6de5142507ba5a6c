"""Two players, both playing to win: the target solver, with the points behind in the lanes.

A ply is all the positions after so many turns. A position is a state of the player who has just
moved, a state of the other, and the need of the first: how far they are behind. Its chance is
stored for that player, who is the one to ask about it. Only needs that some game can lead to, and
that are neither sure to win nor sure to lose, are stored.
"""

cimport cython
from libc.float cimport FLT_MIN
from libc.stdint cimport int64_t

import numpy as np

from yahtzee_solver._native.chances cimport ChanceSolver
from yahtzee_solver._native.kernel cimport ALMOST_ONE, MAX_BOXES, check_shape
from yahtzee_solver._native.needs cimport Curve, chance_in
from yahtzee_solver._native.reach cimport Reach, Reached, state_of
from yahtzee_solver._native.rules cimport Cell
from yahtzee_solver._native.step cimport Game
from yahtzee_solver._native.winning cimport WinChances


# Each pair of numbers here is by player.
cdef struct Ply:
    int moved
    int to_move  # the same player if the other's card is full, and -1 if both are
    int first[2]  # of their states
    int count[2]
    int64_t first_pair
    int64_t first_task  # a task is one state of the player to move


@cython.final
cdef class DuelIndex:
    """Lays out a duel's chances. The first player is to move, and is `need` points behind."""

    cdef Reach first_player, second_player
    cdef const Reached* states[2]
    cdef int need
    cdef Ply plies[2 * MAX_BOXES + 1]
    cdef int ply_count, widest
    cdef readonly int64_t size, pairs
    cdef int64_t[::1] starts  # by pair of states

    def __cinit__(self, Reach first_player not None, Reach second_player not None, int need):
        if first_player.rules is not second_player.rules or not first_player.turns:
            raise ValueError("there is no duel between these cards")
        if not -(1 << 20) < need < 1 << 20:
            raise ValueError(f"the need {need} is out of range")
        self.first_player, self.second_player, self.need = first_player, second_player, need
        self.states[0], self.states[1] = first_player.states, second_player.states
        self.starts = np.zeros(0, np.int64)
        self.list_plies()
        self.measure()

    def start_of_each_pair(self):
        """Return where each pair's chances begin. Until this is called, only the size is known."""
        if self.starts.shape[0] == 0:
            self.starts = np.empty(self.pairs, np.int64)
            self.measure()
        return np.array(self.starts)

    def layers(self):
        """Return each ply's tasks and how many pairs a task has, in the order to solve them."""
        cdef Ply* ply
        found = []
        for index in reversed(range(self.ply_count)):
            ply = &self.plies[index]
            stop = self.plies[index + 1].first_task
            found.append((ply.first_task, stop, ply.count[1 - max(ply.to_move, 0)]))
        return found

    def covers(self, mine, theirs, int need):
        """Whether the chances after each move of mine are among these."""
        cdef int state
        cdef Cell my_cell = self.first_player.rules.checked_cell(mine)
        cdef Cell their_cell = self.first_player.rules.checked_cell(theirs)
        return self.find_ply(my_cell, their_cell, need, &state) >= 0

    cdef void list_plies(self) noexcept:
        cdef int[2] taken = [0, 0]
        cdef int[2] turns = [self.first_player.turns, self.second_player.turns]
        cdef const int* first_after[2]
        cdef int player, mover = 0
        cdef int64_t tasks = 0
        cdef Ply* ply
        first_after[0] = self.first_player.first_after
        first_after[1] = self.second_player.first_after
        while mover >= 0:
            ply = &self.plies[self.ply_count]
            self.ply_count += 1
            taken[mover] += 1
            ply.moved = mover
            if taken[1 - mover] < turns[1 - mover]:
                mover = 1 - mover
            elif taken[mover] == turns[mover]:
                mover = -1
            ply.to_move, ply.first_pair, ply.first_task = mover, self.pairs, tasks
            for player in range(2):
                ply.first[player] = first_after[player][taken[player]]
                ply.count[player] = first_after[player][taken[player] + 1] - ply.first[player]
            self.pairs += <int64_t>ply.count[0] * ply.count[1]
            tasks += ply.count[max(mover, 0)]
        self.plies[self.ply_count].first_task = tasks

    cdef void measure(self) noexcept:
        cdef int index, mine, theirs, count, moved, other
        cdef int64_t size = 0, pair = 0
        cdef const Ply* ply
        for index in range(self.ply_count):
            ply = &self.plies[index]
            moved, other = ply.moved, 1 - ply.moved
            for mine in range(ply.first[moved], ply.first[moved] + ply.count[moved]):
                for theirs in range(ply.first[other], ply.first[other] + ply.count[other]):
                    if self.starts.shape[0]:
                        self.starts[pair] = size
                    count = self.stored_needs(moved, mine, theirs).count
                    self.widest = max(self.widest, count)
                    size, pair = size + count, pair + 1
        self.size = size

    cdef inline (int, int) reachable_needs(self, int player, int mine, int theirs) noexcept nogil:
        cdef const Reached* me = self.states[player] + mine
        cdef const Reached* them = self.states[1 - player] + theirs
        cdef int need = -self.need if player else self.need
        return need - me.most + them.least, need - me.least + them.most

    cdef inline Curve stored_needs(self, int player, int mine, int theirs) noexcept nogil:
        cdef const Reached* me = self.states[player] + mine
        cdef const Reached* them = self.states[1 - player] + theirs
        cdef int low, high
        low, high = self.reachable_needs(player, mine, theirs)
        low, high = max(low, me.certain - them.possible), min(high, me.possible - them.certain)
        return Curve(NULL, low, max(0, high - low + 1))

    cdef inline Curve curve(
        self, const float* chances, const Ply* ply, int mine, int theirs
    ) noexcept nogil:
        """The chances of the player who has just moved. A state that is not in the ply has none."""
        cdef int64_t row = mine - ply.first[ply.moved]
        if not 0 <= row < ply.count[ply.moved]:
            return Curve(NULL, -(1 << 30), 0)
        cdef Curve curve = self.stored_needs(ply.moved, mine, theirs)
        row = row * ply.count[1 - ply.moved] + theirs - ply.first[1 - ply.moved]
        curve.chances = chances + self.starts[ply.first_pair + row]
        return curve

    cdef inline int state(self, int player, Cell cell) noexcept nogil:
        return state_of(self.second_player, cell) if player else state_of(self.first_player, cell)

    cdef int find_ply(self, Cell my_cell, Cell their_cell, int need, int* theirs) noexcept:
        """The ply that my move leads to, or -1. The other card's state goes in `theirs`."""
        cdef int index, moved, mine, low, high
        cdef int[2] before = [0, 0]  # where each player's states started, a turn earlier
        cdef const Ply* ply
        for index in range(self.ply_count):
            ply = &self.plies[index]
            moved = ply.moved
            mine, theirs[0] = self.state(moved, my_cell), self.state(1 - moved, their_cell)
            if before[moved] <= mine < ply.first[moved]:
                if 0 <= theirs[0] - ply.first[1 - moved] < ply.count[1 - moved]:
                    low, high = self.reachable_needs(moved, mine, theirs[0])
                    if low <= need <= high:
                        return index
            before[moved] = ply.first[moved]
        return -1

    cdef const float* checked(self, const float[::1] chances) except? NULL:
        check_shape(chances.shape[0] == self.size and self.starts.shape[0] == self.pairs, "chances")
        return &chances[0] if self.size else NULL


@cython.final
cdef class DuelSolver(ChanceSolver):
    """One thread's share of a solve. `tie` is what a tie is worth to the last player to move."""

    cdef DuelIndex index
    cdef float[::1] array
    cdef const float* chances
    cdef float tie
    cdef const Ply* next_ply
    cdef int waiting  # the state of the player who is not to move

    def __cinit__(self, DuelIndex index not None, float[::1] chances not None, float tie):
        self.index, self.array, self.chances, self.tie = index, chances, index.checked(chances), tie
        self.make_room(index.first_player.rules, index.widest)

    def __call__(self, int64_t start, int64_t stop):
        """Solve some tasks of one ply."""
        cdef const Ply* ply = self.index.plies
        cdef int64_t task
        if not 0 <= start < stop <= self.index.plies[self.index.ply_count].first_task:
            raise ValueError(f"there are no tasks {start} to {stop}")
        with nogil:
            for task in range(start, stop):
                while ply[1].first_task <= task:
                    ply += 1
                self.solve_task(ply, task - ply.first_task)

    cdef Curve curve_after(self, Cell cell) noexcept nogil:
        cdef int mine = self.index.state(self.next_ply.moved, cell)
        return self.index.curve(self.chances, self.next_ply, mine, self.waiting)

    cdef void solve_task(self, const Ply* ply, int task) noexcept nogil:
        cdef int mover = max(ply.to_move, 0), waiter = 1 - mover, state = ply.first[mover] + task
        cdef Cell cell = self.index.states[mover][state].cell
        cdef int other, lane
        cdef Curve curve
        cdef const float* solved
        cdef float* out
        self.next_ply = ply + 1
        self.plan_card(cell)
        for other in range(ply.first[waiter], ply.first[waiter] + ply.count[waiter]):
            self.waiting = other
            if ply.moved == mover:
                curve = self.index.curve(self.chances, ply, state, other)
            else:
                curve = self.index.curve(self.chances, ply, other, state)
            out = <float*>curve.chances
            if curve.count == 0:
                continue
            if ply.to_move < 0:  # the game is over, and it is neither won nor lost
                out[0] = self.tie
            elif ply.moved == mover:
                solved = self.solve_needs(cell, curve.first, curve.count)
                for lane in range(curve.count):
                    out[lane] = max(min(solved[lane], <float>ALMOST_ONE), FLT_MIN)
            else:  # one player's need is the other's lead
                solved = self.solve_needs(cell, 1 - curve.first - curve.count, curve.count)
                for lane in range(curve.count):
                    out[lane] = max(
                        min(1 - solved[curve.count - 1 - lane], <float>ALMOST_ONE), FLT_MIN
                    )


@cython.final
cdef class DuelChances(WinChances):
    cdef DuelIndex index
    cdef const float[::1] array
    cdef const float* chances
    cdef const Ply* ply
    cdef int theirs, their_total

    def __cinit__(self, DuelIndex index not None, const float[::1] chances not None):
        self.index, self.array, self.chances = index, chances, index.checked(chances)
        self.rules = index.first_player.rules

    cdef int face(self, const Game* mine, const Game* others, int count) except -1:
        check_shape(count == 1, "players")
        cdef int ply = self.index.find_ply(
            mine.cell, others.cell, others.score - mine.score, &self.theirs
        )
        if ply < 0:
            raise ValueError("there are no chances for this position")
        self.ply, self.their_total = &self.index.plies[ply], others.score
        return 0

    cdef double after(self, Cell cell, int total) noexcept:
        cdef int mine = self.index.state(self.ply.moved, cell)
        cdef Curve curve = self.index.curve(self.chances, self.ply, mine, self.theirs)
        return chance_in(curve, self.their_total - total)

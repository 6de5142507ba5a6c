"""An estimate of the chance of winning, from each card's best chance of each target.

An opponent's curve is read as the distribution of their final score. That gives my share of the win
for each final score of mine, and an ending is worth my best chance of each, times what it adds.
"""

cimport cython
from libc.float cimport FLT_MIN

from yahtzee_solver._native.kernel cimport ALMOST_ONE, allocate, check_shape
from yahtzee_solver._native.needs cimport Curve, NeedIndex, chance_in, curve_of, is_complete
from yahtzee_solver._native.rules cimport Cell, RuleTables, check_same_cells
from yahtzee_solver._native.step cimport Game
from yahtzee_solver._native.winning cimport MAX_OPPONENTS, WinChances

cdef enum:
    SUMS = 8  # side by side, so that they make a vector, and round alike on every processor

# A tail of the opponents' scores that is this unlikely is left out.
cdef double NEGLIGIBLE = 1e-7


@cython.final
cdef class Estimate(WinChances):
    """Estimates from `tables`: each player's (NeedIndex, chances), or None, with mine first."""

    cdef list memory
    cdef list needs
    cdef NeedIndex my_needs
    cdef const float* chances[1 + MAX_OPPONENTS]
    cdef int lowest, highest  # a final score below the one loses, and the other is sure to win
    cdef int count, unlikely  # scores from `lowest`, and how many of them are left out
    cdef double* share  # of the win, by my final score from `lowest`
    cdef float* gain  # what that score adds to the share

    def __cinit__(self, RuleTables rules not None, list tables not None):
        check_shape(2 <= len(tables) <= 1 + MAX_OPPONENTS, "tables")
        cdef const float[::1] chances
        cdef NeedIndex needs
        cdef int player, widest = 0
        self.rules, self.memory, self.needs = rules, [], []
        for player, table in enumerate(tables):
            needs = None
            if table is not None:
                needs, chances = table
                check_shape(needs is not None and chances is not None, "tables")
                check_shape(chances.shape[0] == needs.size, "chances")
                check_same_cells(needs.rules, rules)
                self.chances[player] = &chances[0] if needs.size else NULL
                self.memory.append(chances)
                widest = max(widest, needs.widest)
            self.needs.append(needs)
        self.my_needs = self.needs[0]
        self.share = <double*>allocate(self.memory, (widest + 2) * sizeof(double))
        self.gain = <float*>allocate(self.memory, (widest + 2) * sizeof(float))

    cdef Curve curve(self, int player, const Game* game) except *:
        """The player's best chance of each final score."""
        cdef NeedIndex needs = self.needs[player]
        cdef Curve curve = Curve(NULL, 1, 0)
        if game.cell.filled != self.rules.all_filled:
            if needs is None or not is_complete(needs, game.cell):
                raise ValueError(f"there are no chances for player {player}")
            curve = curve_of(needs, self.chances[player], game.cell)
        curve.first += game.score
        return curve

    cdef int face(self, const Game* mine, const Game* others, int count) except -1:
        check_shape(count == len(self.needs) - 1, "players")
        cdef Curve curves[MAX_OPPONENTS]
        cdef int other
        cdef double share, before = 0
        self.curve(0, mine)
        self.lowest = self.highest = -(1 << 30) - (1 << 20)  # below any score
        self.count = self.unlikely = 0
        for other in range(count):
            curves[other] = self.curve(1 + other, others + other)
            self.lowest = max(self.lowest, curves[other].first - 1)
            self.highest = max(self.highest, curves[other].first + curves[other].count)
        while self.lowest + self.count <= self.highest and before < 1 - NEGLIGIBLE:
            share = max(before, share_of_win(curves, count, self.lowest + self.count))
            if share < NEGLIGIBLE:
                share, self.unlikely = 0, self.count + 1
            self.share[self.count], self.gain[self.count], before = share, share - before, share
            self.count += 1
        return 0

    cdef double after(self, Cell cell, int total) noexcept:
        cdef Curve mine = Curve(NULL, 1, 0)
        if self.my_needs is not None and cell.filled != self.rules.all_filled:
            mine = curve_of(self.my_needs, self.chances[0], cell)
        mine.first += total
        if mine.first > self.highest:
            return 1
        if mine.first + mine.count <= self.lowest:
            return 0
        cdef int unsure = mine.first - self.lowest  # the first of the scores that I may miss
        cdef int start = max(unsure, self.unlikely), stop = min(unsure + mine.count, self.count)
        cdef double chance = self.share[min(unsure, self.count) - 1] if unsure > 0 else 0
        if start < stop:
            chance += dot(self.gain + start, mine.chances + start - unsure, stop - start)
        return max(min(chance, ALMOST_ONE), FLT_MIN)


cdef inline double share_of_win(const Curve* curves, int count, int score) noexcept:
    """What finishing on this score is worth: 1/k of a win, if k players share first place."""
    cdef double with_ties[1 + MAX_OPPONENTS]  # the chance that nobody is ahead, and so many level
    cdef double level, behind, share = 0
    cdef int other, ties
    if count == 1:
        return 1 - (<double>chance_in(curves[0], score) + chance_in(curves[0], score + 1)) / 2
    with_ties[0] = 1
    for other in range(count):
        behind = 1 - chance_in(curves[other], score)
        level = 1 - chance_in(curves[other], score + 1) - behind
        with_ties[other + 1] = 0
        for ties in range(other + 1, 0, -1):
            with_ties[ties] = with_ties[ties] * behind + with_ties[ties - 1] * level
        with_ties[0] *= behind
    for ties in range(count + 1):
        share += with_ties[ties] / (1 + ties)
    return share


cdef inline double dot(const float* a, const float* b, int count) noexcept:
    cdef float sums[SUMS]
    cdef float rest = 0
    cdef int lane, at, whole = count - count % SUMS
    for lane in range(SUMS):
        sums[lane] = 0
    for at in range(whole // SUMS):
        for lane in range(SUMS):
            sums[lane] += a[at * SUMS + lane] * b[at * SUMS + lane]
    for at in range(whole, count):
        rest += a[at] * b[at]
    for lane in range(4):
        sums[lane] += sums[lane + 4]
    return <double>sums[0] + sums[1] + (<double>sums[2] + sums[3]) + rest

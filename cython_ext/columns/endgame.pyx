"""The exact points to come, for every card with columns that can follow one."""

cimport cython
from libc.stdint cimport int64_t

import numpy as np

from yahtzee_solver._native.column_turn cimport ColumnTurn
from yahtzee_solver._native.columns cimport (Card, Column, ColumnRules, Later, column_of, enter,
                                             key_of, playable_in, turns_left)
from yahtzee_solver._native.kernel cimport MAX_COLUMNS, check_shape
from yahtzee_solver._native.rules cimport within


def column_states(ColumnRules game not None, tuple card, int column, Py_ssize_t most):
    """Return the sorted keys of all that a column can become, or None if there are over `most`."""
    cdef Card read
    cdef Column state, following
    cdef int box, slot, playable, points, is_first
    cdef int64_t key, last
    game.read_card(card, &read)
    cdef list found = [key_of(&read.columns[within("column", column, 0, game.count - 1)])]
    cdef set seen = set(found)
    for key in found:
        state, last = column_of(key), key
        playable = playable_in(game, column, state.cell.filled)
        for box in range(game.rules.boxes):
            if not playable >> box & 1:
                continue
            for is_first in range(1 + game.rules.has_first_roll_points):
                # The slot before the first stands for a zero, as a joker or a strike can give.
                for slot in range(game.first_slot[box] - 1, game.first_slot[box + 1]):
                    points, following = 0, state
                    if slot >= game.first_slot[box]:
                        points = game.rules.points[is_first][game.roll_in[slot]][box]
                    enter(game, &following, box, points, False)
                    if key_of(&following) != last:
                        last = key_of(&following)
                        if last not in seen:
                            seen.add(last)
                            found.append(last)
        if len(found) > most:
            return None
    return np.sort(np.array(found, np.int64))


@cython.final
cdef class Endgame(Later):
    """`values` has an axis for each column, along its `states`. A move never goes back on one."""

    cdef list states
    cdef double[::1] values
    cdef const int64_t* keys[MAX_COLUMNS]
    cdef Py_ssize_t sizes[MAX_COLUMNS]
    cdef Py_ssize_t strides[MAX_COLUMNS]
    cdef Py_ssize_t places[MAX_COLUMNS]
    cdef Py_ssize_t index
    cdef int column

    def __cinit__(self, ColumnRules game not None, states, double[::1] values not None):
        cdef const int64_t[::1] keys
        cdef int column
        self.states, self.values, size = [np.array(each) for each in states], values, 1
        check_shape(len(self.states) == game.count, "states")
        for column in range(game.count):
            keys = self.states[column]
            check_shape(keys.shape[0] > 0, "states")
            for key in self.states[column].tolist():
                game.checked_column(column_of(key))
            self.keys[column], self.sizes[column] = &keys[0], keys.shape[0]
            self.strides[column], size = size, size * keys.shape[0]
        check_shape(size == values.shape[0], "values")

    def covers(self, tuple card):
        cdef Card read
        cdef int column
        self.game.read_card(card, &read)
        self.begin(&read, 0)
        for column in range(self.game.count):
            if self.keys[column][self.places[column]] != key_of(&read.columns[column]):
                return False
        return True

    def solve(self, ColumnTurn turn not None, Py_ssize_t start, Py_ssize_t stop):
        """Solve these cards, which are counted from the fullest."""
        check_shape(turn.later is self and 0 <= start <= stop <= self.values.shape[0], "range")
        cdef Card card
        cdef Py_ssize_t index, last = self.values.shape[0] - 1
        cdef int column
        with nogil:
            for index in range(last - start, last - stop, -1):
                for column in range(self.game.count):
                    card.columns[column] = column_of(
                        self.keys[column][index // self.strides[column] % self.sizes[column]]
                    )
                if turns_left(self.game, &card):
                    turn.solve(&card)
                    self.values[index] = turn.before_first_roll()

    cdef Py_ssize_t place_of(self, int column, const Column* state) noexcept nogil:
        cdef Py_ssize_t half, place = 0, size = self.sizes[column]
        cdef int64_t key = key_of(state)
        while size > 1:
            half = size // 2
            place += half * (self.keys[column][place + half] <= key)
            size -= half
        return place

    cdef void begin(self, const Card* card, int turns_after) noexcept nogil:
        cdef int column
        self.index = 0
        for column in range(self.game.count):
            self.places[column] = self.place_of(column, &card.columns[column])
            self.index += self.places[column] * self.strides[column]

    cdef void choose_box(self, int column, int box) noexcept nogil:
        self.column = column

    cdef double after(self, const Column* filled) noexcept nogil:
        cdef Py_ssize_t steps = self.place_of(self.column, filled) - self.places[self.column]
        return self.values[self.index + steps * self.strides[self.column]]

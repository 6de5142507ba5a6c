"""The exact distribution of a player's score, forward from one state, a turn at a time.

Each state in a layer holds the chance of being there with each number of points so far. A turn
has a few dozen endings, and each adds a shifted, scaled copy of that row to a state of the next.
"""

cimport cython
from libc.stdint cimport int32_t, int64_t, uint8_t, uint16_t
from libc.string cimport memset

import numpy as np

from yahtzee_solver._native.cards cimport CardIndex, cell_at, place_count, place_of
from yahtzee_solver._native.follow cimport follow_turn, roll_again
from yahtzee_solver._native.kernel cimport MAX_BOXES, MAX_NODES, Lattice, check_shape
from yahtzee_solver._native.rules cimport (Cell, Ending, Filling, RuleTables, end, may_fill, merged,
                                           top_level)
from yahtzee_solver._native.step cimport Game


cdef struct Transition:
    int state
    int next_place
    int earned
    double chance


# The points so far that a state can be reached with, plus the lift, and where their chances start.
cdef struct Window:
    int64_t start
    int32_t low
    int32_t stop


WINDOW = np.dtype([("start", np.int64), ("low", np.int32), ("stop", np.int32)])
BYTES_A_PLACE = sizeof(Window) + 2 * sizeof(double)


def next_rolls(
    RuleTables rules not None,
    const uint16_t[:, :] actions not None,
    uint8_t[:, ::1] can_occur not None,
):
    """Given which rolls can occur in each state and the action for each, mark those that follow."""
    cdef const Lattice* lattice = rules.lattice
    check_shape(actions.shape[0] == can_occur.shape[0], "actions")
    check_shape(actions.shape[1] == can_occur.shape[1] == lattice.rolls, "can_occur")
    cdef double chance[MAX_NODES]
    cdef Py_ssize_t state
    cdef int roll, action
    for state in range(can_occur.shape[0]):
        memset(chance, 0, lattice.nodes * sizeof(double))
        for roll in range(lattice.rolls):
            action = actions[state, roll]
            if can_occur[state, roll] and action < lattice.nodes:
                chance[action] = 1
        roll_again(lattice, chance)
        for roll in range(lattice.rolls):
            can_occur[state, roll] = chance[lattice.keeps + roll] > 0


@cython.final
cdef class ForwardPass:
    """Carries the chances forward. For each turn, call `add_turns` and then `next_layer`.

    With `merge`, subtotals that optimal play treats alike count as one state.
    """

    cdef RuleTables rules
    cdef CardIndex cards
    cdef bint merge
    cdef double[::1] ending_chance  # zero between turns
    cdef int[::1] endings_found

    cdef int32_t[::1] places
    cdef Window[::1] windows
    cdef double[::1] chances
    cdef double[:, ::1] reached  # the chance of each state: at all, and with no Yahtzee bonus
    cdef Py_ssize_t states_done

    cdef list transition_blocks
    cdef Window[::1] next_windows  # by place
    cdef double[:, ::1] next_reached

    cdef readonly double box_points[MAX_BOXES]
    cdef readonly double box_zeros[MAX_BOXES]
    cdef readonly double upper_bonuses, yahtzee_bonuses, first_yahtzee_bonuses

    def __cinit__(self, RuleTables rules not None, cell, bint merge):
        cdef Cell start = rules.checked_cell(cell)
        self.rules, self.cards, self.merge = rules, CardIndex(rules, start.filled), merge
        self.cards.check_places()
        self.ending_chance = np.zeros(rules.spares * rules.ending_count)
        self.endings_found = np.empty(rules.spares * rules.ending_count + 1, np.intc)
        self.places = np.array([place_of(self.cards, start)], np.int32)
        self.windows = np.array([(0, rules.lift, rules.lift + 1)], WINDOW)
        self.chances = np.ones(1)
        self.reached = np.ones((1, 2))
        self.start_layer()

    @property
    def state_count(self):
        return self.places.shape[0]

    def write_states(self, Game[::1] out not None):
        """Write the cells of this layer. Those that differ in the subtotal alone come together."""
        check_shape(out.shape[0] == self.places.shape[0], "out")
        cdef Py_ssize_t state
        for state in range(out.shape[0]):
            out[state].cell = cell_at(self.cards, self.places[state])

    def add_turns(
        self, const uint16_t[:, :, ::1] policies not None, const int64_t[::1] policy_of not None
    ):
        """Play the next states' turns. `policies` is (any, level, roll) and holds actions."""
        cdef Py_ssize_t row, count = 0
        cdef int rolls = self.rules.lattice.rolls, levels = policies.shape[1]
        check_shape(policies.shape[2] == rolls, "policies")
        if len(policy_of) > len(self.places) - self.states_done:
            raise ValueError("there are no more states in this layer")
        most = len(policy_of) * min(rolls * levels, self.ending_chance.shape[0])
        cdef uint8_t[::1] block = np.empty(most * sizeof(Transition) + 1, np.uint8)
        for row in range(policy_of.shape[0]):
            if not 0 <= policy_of[row] < policies.shape[0]:
                raise ValueError(f"there is no policy {policy_of[row]}")
            count += self.play_turn(
                &policies[policy_of[row], 0, 0], levels, <Transition*>&block[0] + count
            )
            self.states_done += 1
        self.transition_blocks.append((<char*>&block[0])[:count * sizeof(Transition)])

    def next_layer(self, int64_t most_bytes):
        """Move on by a turn. Returns 0, or the bytes that it would need if that is too many."""
        windows = np.asarray(self.next_windows)
        places = np.flatnonzero(windows["stop"])
        widths = windows["stop"][places] - windows["low"][places]
        size = int(widths.sum(dtype=np.int64))
        if 8 * size > most_bytes:
            return 8 * size
        windows["start"][places] = np.cumsum(widths, dtype=np.int64) - widths
        cdef double[::1] chances = np.zeros(size)
        for block in self.transition_blocks:
            self.add_rows(block, chances)

        self.places = places.astype(np.int32)
        self.windows = windows[places]
        self.reached = np.asarray(self.next_reached)[places]
        self.chances = chances
        self.start_layer()
        return 0

    def pmf(self):
        """Return the chance of each number of points so far, starting from minus the lift."""
        windows, chances = np.asarray(self.windows), np.asarray(self.chances)
        total = np.zeros(windows["stop"].max(initial=0))
        for start, low, stop in windows.tolist():
            total[low:stop] += chances[start:start + stop - low]
        return total

    cdef start_layer(self):
        self.next_windows = np.zeros(place_count(self.cards), WINDOW)
        self.next_reached = np.zeros((place_count(self.cards), 2))
        self.transition_blocks = []
        self.states_done = 0

    cdef int play_turn(self, const uint16_t* policy, int levels, Transition* out) except -1:
        """Play the next state's turn, write where it can lead, and return in how many ways."""
        cdef int* found = &self.endings_found[0]
        cdef Cell cell = cell_at(self.cards, self.places[self.states_done])
        cdef int rolls = top_level(self.rules, cell) + 1
        check_shape(rolls <= levels and cell.filled != self.rules.all_filled, "policies")
        cdef int index, count = follow_turn(
            self.rules, cell, policy, 0, rolls, &self.ending_chance[0], found
        )
        for index in range(count):
            out[index].chance = self.ending_chance[found[index]]
            self.ending_chance[found[index]] = 0
            self.settle(&out[index], cell, found[index])
        return count

    cdef int settle(self, Transition* transition, Cell cell, int number) except -1 nogil:
        """Work out where an ending leads, and count it in the figures."""
        cdef Py_ssize_t state = self.states_done
        cdef int carried = number // self.rules.ending_count if self.rules.spares > 1 else 0
        cdef Ending ending = self.rules.endings[number - carried * self.rules.ending_count]
        if not may_fill(self.rules, cell.filled, ending.box, ending.roll):
            raise ValueError(f"there is no box {ending.box} to fill")
        cdef Filling filling = end(self.rules, cell, carried, ending)
        cdef int place = place_of(
            self.cards, merged(self.rules, filling.cell) if self.merge else filling.cell
        )
        transition.state, transition.next_place, transition.earned = state, place, filling.earned

        cdef Window* window = &self.next_windows[place]
        cdef int low = self.windows[state].low + filling.earned
        window.low = min(window.low, low) if window.stop else low
        window.stop = max(window.stop, self.windows[state].stop + filling.earned)

        cdef double chance = self.reached[state, 0] * transition.chance
        cdef double without_bonus = self.reached[state, 1] * transition.chance
        self.next_reached[place, 0] += chance
        self.next_reached[place, 1] += without_bonus * (not filling.yahtzee_bonus)
        self.box_points[ending.box] += chance * filling.points
        self.box_zeros[ending.box] += chance * (filling.points == 0)
        self.upper_bonuses += chance * filling.upper_bonus
        self.yahtzee_bonuses += chance * filling.yahtzee_bonus
        self.first_yahtzee_bonuses += without_bonus * filling.yahtzee_bonus
        return 0

    cdef void add_rows(self, bytes block, double[::1] chances) noexcept:
        cdef const Transition* transitions = <const Transition*><const char*>block
        cdef Window source, target
        cdef size_t index
        for index in range(len(block) // sizeof(Transition)):
            source = self.windows[transitions[index].state]
            target = self.next_windows[transitions[index].next_place]
            self.rules.kernel.add_scaled(
                &chances[target.start + source.low + transitions[index].earned - target.low],
                &self.chances[source.start],
                source.stop - source.low,
                transitions[index].chance,
            )

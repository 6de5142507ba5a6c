"""The exact distribution of a player's score, forward from one state, a turn at a time.

Each state in a layer holds the chance of being there with each number of points so far. A turn
has a few dozen endings, and each adds a shifted, scaled copy of that row to a state of the next.
"""

cimport cython
from libc.stdint cimport int32_t, int64_t, uint16_t
from libc.string cimport memset

import numpy as np

from .kernel cimport MAX_BOXES
from .lattice cimport KEEPS, NODES, ONE_MORE, ROLL_ORDERINGS, ROLLS, is_five_alike
from .model cimport UPPER_BITS, Cell, Filling, Model, cell_of, fill, key_of, may_fill


cdef struct Ending:
    int state
    int place  # the next state, as a flat index of the table
    int earned
    double chance


# The points so far that a state can be reached with, and where their chances start.
cdef struct Window:
    int64_t start
    int32_t low
    int32_t stop


WINDOW = np.dtype([("start", np.int64), ("low", np.int32), ("stop", np.int32)])


cdef void roll_again(double* chance) noexcept nogil:
    """Pass the chance of each keep on to the rolls, one die at a time."""
    cdef int node, face
    cdef double share
    for node in range(KEEPS):
        share = chance[node] * (1.0 / 6)
        chance[node] = 0
        for face in range(6):
            chance[ONE_MORE[node][face]] += share


@cython.boundscheck(True)
def next_rolls(const uint16_t[:, :] actions not None, unsigned char[:, ::1] can_occur not None):
    """Given which rolls can occur in each state and the action for each, mark those that follow."""
    cdef double chance[NODES]
    cdef Py_ssize_t state
    cdef int roll, action
    for state in range(can_occur.shape[0]):
        memset(chance, 0, sizeof(chance))
        for roll in range(ROLLS):
            action = actions[state, roll]
            if can_occur[state, roll] and action < NODES:
                chance[action] = 1
        roll_again(chance)
        for roll in range(ROLLS):
            can_occur[state, roll] = chance[KEEPS + roll] > 0


@cython.final
cdef class Spread:
    """Call `add_turns` for all of `keys()`, in order, and then `next_layer`, once for each turn.

    With `merge`, subtotals that optimal play treats alike count as one state.
    """

    cdef Model model
    cdef bint merge
    cdef unsigned char same_points[MAX_BOXES][ROLLS]  # the first roll that scores alike
    cdef double ending_chance[MAX_BOXES][ROLLS]  # zero between turns

    cdef int32_t[::1] state_keys
    cdef Window[::1] windows
    cdef double[::1] chances
    cdef double[:, ::1] reached  # the chance of each state: at all, and with no Yahtzee bonus
    cdef Py_ssize_t states_done

    cdef list ending_blocks
    cdef Window[::1] next_windows  # by place
    cdef double[:, ::1] next_reached

    cdef readonly double box_points[MAX_BOXES]
    cdef readonly double box_zeros[MAX_BOXES]
    cdef readonly double upper_bonuses, yahtzee_bonuses, first_yahtzee_bonuses

    def __cinit__(self, Model model not None, tuple cell not None, bint merge):
        self.model, self.merge = model, merge
        self.state_keys = np.array([key_of(model.checked_cell(cell))], np.int32)
        self.windows = np.array([(0, 0, 1)], WINDOW)
        self.chances = np.ones(1)
        self.reached = np.ones((1, 2))
        self.start_layer()
        cdef int box, roll
        for box in range(model.boxes):
            first = {}
            for roll in range(ROLLS):
                points = -1 - roll if is_five_alike(roll) else model.points[roll][box]
                self.same_points[box][roll] = first.setdefault(points, roll)

    def keys(self):
        """Return the states of this layer, in rising order."""
        return np.array(self.state_keys)

    def add_turns(
        self, const uint16_t[:, :, ::1] policies not None, const int64_t[::1] policy_of not None
    ):
        """Play the next states' turns. `policies` is (any, rolls left, roll) and holds actions."""
        cdef Py_ssize_t row, count = 0
        if (policies.shape[1], policies.shape[2]) != (self.model.rolls, ROLLS):
            raise ValueError("the arrays do not match in shape")
        if len(policy_of) > len(self.state_keys) - self.states_done:
            raise ValueError("there are no more states in this layer")
        most = len(policy_of) * ROLLS * self.model.rolls
        cdef unsigned char[::1] block = np.empty(most * sizeof(Ending) + 1, np.uint8)
        for row in range(policy_of.shape[0]):
            if not 0 <= policy_of[row] < policies.shape[0]:
                raise ValueError(f"there is no policy {policy_of[row]}")
            count += self.list_endings(&policies[policy_of[row], 0, 0], <Ending*>&block[0] + count)
            self.states_done += 1
        self.ending_blocks.append((<char*>&block[0])[:count * sizeof(Ending)])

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
        for block in self.ending_blocks:
            self.add_rows(block, chances)

        cards, upper = np.divmod(places, self.model.threshold + 1)
        side, filled = np.divmod(cards, self.model.all_filled + 1)
        self.state_keys = (side << 25 | filled << 7 | upper).astype(np.int32)
        self.windows = windows[places]
        self.reached = np.asarray(self.next_reached)[places]
        self.chances = chances
        self.start_layer()
        return 0

    def pmf(self):
        """Return the chance of each number of points so far."""
        windows = np.asarray(self.windows)
        total = np.zeros(windows["stop"].max(initial=0))
        for start, low, stop in windows.tolist():
            total[low:stop] += self.chances[start:start + stop - low]
        return total

    cdef start_layer(self):
        places = self.model.sides * (self.model.all_filled + 1) * (self.model.threshold + 1)
        self.next_windows = np.zeros(places, WINDOW)
        self.next_reached = np.zeros((places, 2))
        self.ending_blocks = []
        self.states_done = 0

    cdef int list_endings(self, const uint16_t* policy, Ending* endings) except -1:
        """Play the next state's turn, write its distinct endings, and return how many there are."""
        cdef double chance[2][NODES + MAX_BOXES]
        cdef double* now
        cdef double* following = chance[self.model.rolls & 1]
        cdef short found[MAX_BOXES * ROLLS + 1]  # as 256 * box + roll
        cdef double* total
        cdef const uint16_t* actions
        cdef int rolls_left, roll, box, index, count = 0
        cdef int last_action = NODES + self.model.boxes - 1
        memset(chance, 0, sizeof(chance))
        for roll in range(ROLLS):
            following[KEEPS + roll] = ROLL_ORDERINGS[roll] * (1.0 / 7776)

        for rolls_left in range(self.model.rolls - 1, -1, -1):
            now, following = following + KEEPS, chance[rolls_left & 1]
            actions = policy + rolls_left * ROLLS
            for roll in range(ROLLS):
                if (rolls_left and actions[roll] < NODES) or now[roll] == 0:
                    continue
                box = actions[roll] - NODES
                if not 0 <= box < self.model.boxes:
                    raise ValueError(f"there is no box {box} to fill")
                total = &self.ending_chance[box][self.same_points[box][roll]]
                found[count] = 256 * box + self.same_points[box][roll]
                count += total[0] == 0
                total[0] += now[roll]
            if rolls_left:
                for roll in range(ROLLS):
                    following[min(actions[roll], last_action)] += now[roll]
                memset(now, 0, ROLLS * sizeof(double))
                roll_again(following)

        for index in range(count):
            box, roll = found[index] >> 8, found[index] & 255
            endings[index].chance = self.ending_chance[box][roll]
            self.ending_chance[box][roll] = 0
            self.settle(&endings[index], box, roll)
        return count

    cdef int settle(self, Ending* ending, int box, int roll) except -1:
        """Work out where an ending leads, and count it in the figures."""
        cdef Py_ssize_t state = self.states_done
        cdef Cell cell = cell_of(self.model, self.state_keys[state])
        if not may_fill(self.model, cell.filled, box, roll):
            raise ValueError(f"there is no box {box} to fill")
        cdef Filling filling = fill(self.model, cell, box, roll)
        cell = filling.cell
        cdef int upper_boxes = cell.filled & UPPER_BITS
        if self.merge:
            cell.upper = self.model.class_subtotal[upper_boxes][
                self.model.class_of[upper_boxes][cell.upper]
            ]
        ending.state = state
        ending.earned = filling.earned
        ending.place = (
            (cell.side << self.model.boxes | cell.filled) * (self.model.threshold + 1) + cell.upper
        )

        cdef Window* window = &self.next_windows[ending.place]
        cdef int low = self.windows[state].low + filling.earned
        window.low = min(window.low, low) if window.stop else low
        window.stop = max(window.stop, self.windows[state].stop + filling.earned)

        cdef double chance = self.reached[state, 0] * ending.chance
        cdef double without_bonus = self.reached[state, 1] * ending.chance
        self.next_reached[ending.place, 0] += chance
        self.next_reached[ending.place, 1] += without_bonus * (not filling.yahtzee_bonus)
        self.box_points[box] += chance * filling.points
        self.box_zeros[box] += chance * (filling.points == 0)
        self.upper_bonuses += chance * filling.upper_bonus
        self.yahtzee_bonuses += chance * filling.yahtzee_bonus
        self.first_yahtzee_bonuses += without_bonus * filling.yahtzee_bonus
        return 0

    cdef void add_rows(self, bytes block, double[::1] chances) noexcept:
        cdef const Ending* endings = <const Ending*><const char*>block
        cdef Window source, target
        cdef size_t index
        for index in range(len(block) // sizeof(Ending)):
            source = self.windows[endings[index].state]
            target = self.next_windows[endings[index].place]
            self.model.kernel.add_scaled(
                &chances[target.start + source.low + endings[index].earned - target.low],
                &self.chances[source.start],
                source.stop - source.low,
                endings[index].chance,
            )

"""Seeded dice, and playing many games a step at a time.

The five dice drawn for a roll depend only on the seed, the game, the turn and the rolls left. A
player who rolls n dice gets the first n. So games can be played in any order, anywhere, and
different players get the same dice as far as their choices allow.
"""

cimport cython
from libc.stdint cimport int32_t, int64_t, uint64_t

from .kernel cimport MAX_LANES
from .lattice cimport KEEPS, NODES, ONE_MORE, ROLL_FACES, ROLLS, node_size
from .model cimport Cell, Filling, Model, cell_of, fill, key_of, may_fill
from .policy cimport Policy, chosen

# A game in play is one number, so that sorting brings equal states together. From the top:
# the cell's key (26 bits), the game (21), whether it has had a Yahtzee bonus (1), its score (16).
cdef enum:
    BONUS_SHIFT = 16
    GAME_SHIFT = 17
    KEY_SHIFT = 38
    GAME_MASK = (1 << 21) - 1

PACKING = BONUS_SHIFT, GAME_SHIFT, GAME_MASK


cdef inline uint64_t scramble(uint64_t state, uint64_t step) noexcept nogil:
    """The output of SplitMix64 at this step."""
    cdef uint64_t bits = state + (step + 1) * 0x9E3779B97F4A7C15ULL
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9ULL
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EBULL
    return bits ^ bits >> 31


cdef inline uint64_t stream_of(uint64_t seed, uint64_t game) noexcept nogil:
    return scramble(scramble(seed, 0), game)


cdef inline int complete(uint64_t stream, int turn, int rolls_left, int node) noexcept nogil:
    """Roll the dice that the node lacks, and return the roll."""
    cdef uint64_t fraction = scramble(stream, <uint64_t>turn * 16 + rolls_left) >> 3
    for _ in range(5 - node_size(node)):  # each die is the next base-6 digit of the fraction
        fraction *= 6
        node = ONE_MORE[node][fraction >> 61]
        fraction &= (1ULL << 61) - 1
    return node - KEEPS


def roll_dice(uint64_t seed, uint64_t game, int turn, int rolls_left, int kept):
    """Return the roll that follows keeping this node."""
    if not 0 <= kept < NODES:
        raise ValueError(f"there is no node {kept}")
    return complete(stream_of(seed, game), turn, rolls_left, kept)


@cython.boundscheck(True)
def roll_many(
    uint64_t seed, const int64_t[::1] games not None, int turn, int rolls_left, int32_t[::1] nodes
):
    """Replace each kept node by the roll that follows it."""
    cdef Py_ssize_t row
    for row in range(games.shape[0]):
        if nodes is None or not 0 <= nodes[row] < NODES:
            raise ValueError(f"there is no node in row {row}")
        nodes[row] = complete(stream_of(seed, games[row]), turn, rolls_left, nodes[row])


@cython.boundscheck(True)
def read_columns(
    Model model not None,
    const int32_t[::1] keys not None,
    const int32_t[::1] rolls not None,
    int rolls_left,
    const int64_t[::1] columns not None,
    int32_t[::1] actions not None,
):
    """Turn columns for sorted dice into actions. Returns the first illegal row, or -1."""
    cdef Py_ssize_t row
    cdef int64_t column
    cdef int roll, die, node
    for row in range(keys.shape[0]):
        roll, column = checked_roll(rolls[row]), columns[row]
        if 0 <= column < 32 and rolls_left:
            node = 0
            for die in range(5):
                if column >> die & 1:
                    node = ONE_MORE[node][ROLL_FACES[roll][die] - 1]
            actions[row] = node
        elif 32 <= column < 64 and may_fill(
            model, cell_of(model, keys[row]).filled, column - 32, roll
        ):
            actions[row] = NODES + column - 32
        else:
            return row
    return -1


@cython.boundscheck(True)
def fill_many(
    Model model not None,
    int32_t[::1] keys not None,
    const int32_t[::1] rolls not None,
    const int32_t[::1] boxes not None,
    int32_t[:, ::1] entries not None,
    int32_t[::1] yahtzee_bonuses not None,
):
    """Write each game's roll in its box, and move its key on."""
    cdef Py_ssize_t row
    cdef Cell cell
    cdef Filling filling
    for row in range(keys.shape[0]):
        cell = cell_of(model, keys[row])
        if not may_fill(model, cell.filled, boxes[row], checked_roll(rolls[row])):
            raise ValueError(f"there is no box {boxes[row]} to fill in row {row}")
        filling = fill(model, cell, boxes[row], rolls[row])
        keys[row] = key_of(filling.cell)
        entries[row, boxes[row]] = filling.points
        yahtzee_bonuses[row] += filling.yahtzee_bonus


cdef inline int checked_roll(int roll) except -1:
    if not 0 <= roll < ROLLS:
        raise ValueError(f"there is no roll {roll}")
    return roll


@cython.final
cdef class TableGames:
    """Plays by a table, solving each state's turn once for all the games that are in it.

    `counts` is (2, boxes + 1). Its rows get each box's points and zeros, and then the number of
    upper bonuses and of Yahtzee bonuses.
    """

    cdef Policy policy
    cdef uint64_t seed, first_game
    cdef int64_t[:, ::1] counts

    def __cinit__(
        self,
        Policy policy not None,
        uint64_t seed,
        uint64_t first_game,
        int64_t[:, ::1] counts not None,
    ):
        if (counts.shape[0], counts.shape[1]) != (2, policy.model.boxes + 1):
            raise ValueError("the arrays do not match in shape")
        self.policy, self.seed, self.first_game, self.counts = policy, seed, first_game, counts

    def play_turn(self, uint64_t[::1] games not None, int turn):
        """Play one turn of each packed game. They should be sorted."""
        cdef Cell cells[MAX_LANES]
        cdef Py_ssize_t ends[MAX_LANES]
        cdef Py_ssize_t row = 0, end = 0
        cdef uint64_t key
        cdef int lane, count
        with nogil:
            while row < games.shape[0]:
                count = 0
                while count < self.policy.lookup.lanes and end < games.shape[0]:
                    key = games[end] >> KEY_SHIFT
                    end += 1
                    while end < games.shape[0] and games[end] >> KEY_SHIFT == key:
                        end += 1
                    cells[count], ends[count] = cell_of(self.policy.model, key), end
                    count += 1
                self.policy.choose(cells, count)
                for lane in range(count):
                    while row < ends[lane]:
                        games[row] = self.play(games[row], turn, lane, cells[lane])
                        row += 1

    cdef inline uint64_t play(self, uint64_t game, int turn, int lane, Cell cell) noexcept nogil:
        cdef uint64_t stream = stream_of(
            self.seed, self.first_game + (game >> GAME_SHIFT & GAME_MASK)
        )
        cdef int rolls_left = self.policy.model.rolls, action = 0, roll = 0
        while action < NODES:  # with no roll left, the policy holds only boxes
            rolls_left -= 1
            roll = complete(stream, turn, rolls_left, action)
            action = chosen(self.policy, lane, rolls_left, roll)

        cdef int box = action - NODES, last = self.policy.model.boxes
        cdef Filling filling = fill(self.policy.model, cell, box, roll)
        self.counts[0, box] += filling.points
        self.counts[1, box] += filling.points == 0
        self.counts[0, last] += filling.upper_bonus
        self.counts[1, last] += filling.yahtzee_bonus
        game = (game & (1ULL << KEY_SHIFT) - 1 | filling.yahtzee_bonus << BONUS_SHIFT)
        return <uint64_t>key_of(filling.cell) << KEY_SHIFT | game + filling.earned

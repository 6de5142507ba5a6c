"""Seeded games: rolling and stepping arrays of them, and playing them by a table. See step.pxd."""

cimport cython
from libc.stdint cimport int64_t, uint8_t, uint64_t

from yahtzee_solver._native.cards cimport CardIndex, cell_at, place_of
from yahtzee_solver._native.kernel cimport MAX_BOXES, MAX_COLUMNS, MAX_LANES, Lattice, check_shape
from yahtzee_solver._native.lookup cimport Policy, choice_of
from yahtzee_solver._native.rules cimport Cell, RuleTables, may_fill
from yahtzee_solver._native.step cimport (Game, action_in_column, read_game, scramble, step,
                                          stream_of, throw_dice)

# Between turns a game is packed in one number, so that sorting brings equal states together.
# From the top: the cell's place (27 bits), the game (20), any Yahtzee bonus (1), the score (16).
cdef enum:
    BONUS_SHIFT = 16
    GAME_SHIFT = 17
    PLACE_SHIFT = 37
    GAME_MASK = (1 << 20) - 1
    SCORE_MASK = (1 << BONUS_SHIFT) - 1

PACKING = BONUS_SHIFT, GAME_SHIFT, GAME_MASK


@cython.final
cdef class GameDice:
    """The dice of one game of a seed."""

    cdef const Lattice* lattice
    cdef uint64_t stream

    def __cinit__(self, RuleTables rules not None, uint64_t seed, uint64_t game):
        self.lattice, self.stream = rules.lattice, stream_of(seed, game)

    def roll(self, int turn, int rolls_left, int held):
        """Return the roll that follows holding this node."""
        checked_node(self.lattice, held)
        return throw_dice(self.lattice, self.stream, turn, rolls_left, held)


def roll_games(RuleTables rules not None, uint64_t seed, uint64_t first, Game[::1] games not None):
    """Give each game the roll that follows holding its action."""
    cdef Py_ssize_t row
    cdef Game* game
    with nogil:
        for row in range(games.shape[0]):
            game = &games[row]
            game.roll = throw_dice(
                rules.lattice,
                stream_of(seed, first + game.number),
                game.turn,
                game.rolls_left,
                checked_node(rules.lattice, game.action),
            )


def read_columns(
    RuleTables rules not None, Game[::1] games not None, const int64_t[::1] columns not None
):
    """Set each action from a column for the sorted dice. Return the first illegal row, or -1."""
    check_shape(columns.shape[0] == games.shape[0], "columns")
    cdef Py_ssize_t row
    cdef int action
    cdef Game game
    for row in range(games.shape[0]):
        read_game(rules, &games[row], &game)
        action = action_in_column(rules, &game, columns[row])
        if action < 0:
            return row
        games[row].action = action
    return -1


def move_at_random(
    RuleTables rules not None,
    uint64_t seed,
    uint64_t first,
    double share,
    Game[::1] games not None,
    uint8_t[::1] is_random not None,
):
    """Replace this share of the actions with any legal one. Like the dice, the draw is seeded."""
    check_shape(is_random.shape[0] == games.shape[0], "is_random")
    cdef const Lattice* lattice = rules.lattice
    cdef int legal[MAX_COLUMNS + MAX_BOXES]
    cdef Py_ssize_t row
    cdef int index, count
    cdef uint64_t bits
    cdef Game game
    for row in range(games.shape[0]):
        read_game(rules, &games[row], &game)
        bits = scramble(~stream_of(seed, first + game.number), game.turn * 16ULL + game.rolls_left)
        is_random[row] = (bits >> 32) < share * 2.0**32
        if not is_random[row]:
            continue
        count = lattice.keep_count[game.roll] if game.rolls_left else 0
        for index in range(count):
            legal[index] = lattice.keeps_of[game.roll][index]
        for index in range(rules.boxes):
            if may_fill(rules, game.cell.filled, index, game.roll):
                legal[count] = lattice.nodes + index
                count += 1
        if not count:
            raise ValueError("there is no such move")
        games[row].action = legal[(bits & 0xFFFFFFFFULL) * count >> 32]


def step_games(
    RuleTables rules not None, Game[::1] games not None, int64_t[:, ::1] counts not None
):
    """Make each game's action. `counts` is (2, boxes + 1), as in step.pxd."""
    check_counts(rules, counts)
    cdef Py_ssize_t row
    cdef int box
    cdef Game game
    with nogil:
        for row in range(games.shape[0]):
            read_game(rules, &games[row], &game)
            box = game.action - rules.lattice.nodes
            if not (may_fill(rules, game.cell.filled, box, game.roll) or box < 0 < game.rolls_left):
                raise ValueError("there is no such move")
            step(rules, &game, &counts[0, 0])
            games[row] = game


cdef inline int checked_node(const Lattice* lattice, int node) except -1 nogil:
    if not 0 <= node < lattice.nodes:
        raise ValueError("there is no such node")
    return node


cdef check_counts(RuleTables rules, int64_t[:, ::1] counts):
    check_shape(counts.shape[0] == 2 and counts.shape[1] == rules.boxes + 1, "counts")


@cython.final
cdef class TableGames:
    """Plays by a table, solving each state's turn once for all the games that are in it."""

    cdef RuleTables rules
    cdef CardIndex cards
    cdef Policy policy
    cdef uint64_t seed, first
    cdef int64_t[:, ::1] counts

    def __cinit__(
        self, Policy policy not None, uint64_t seed, uint64_t first, int64_t[:, ::1] counts not None
    ):
        check_counts(policy.rules, counts)
        self.rules, self.cards, self.policy = policy.rules, CardIndex(policy.rules), policy
        self.seed, self.first, self.counts = seed, first, counts

    def packed(self, cell):
        """Return the bits that stand for the cell in a packed game."""
        return <uint64_t>place_of(self.cards, self.rules.checked_cell(cell)) << PLACE_SHIFT

    def play_turn(self, uint64_t[::1] games not None, int turn):
        """Play one turn of each packed game. They should be sorted."""
        cdef Cell cells[MAX_LANES]
        cdef Py_ssize_t ends[MAX_LANES]
        cdef Py_ssize_t row = 0, end = 0
        cdef uint64_t place
        cdef int lane, count
        with nogil:
            while row < games.shape[0]:
                count = 0
                while count < self.policy.lookup.lanes and end < games.shape[0]:
                    place = games[end] >> PLACE_SHIFT
                    end += 1
                    while end < games.shape[0] and games[end] >> PLACE_SHIFT == place:
                        end += 1
                    cells[count], ends[count] = cell_at(self.cards, place), end
                    count += 1
                self.policy.choose(cells, count)
                for lane in range(count):
                    while row < ends[lane]:
                        games[row] = self.play(games[row], turn & 255, lane, cells[lane])
                        row += 1

    cdef inline uint64_t play(self, uint64_t packed, int turn, int lane, Cell cell) noexcept nogil:
        cdef uint64_t number = packed >> GAME_SHIFT & GAME_MASK
        cdef uint64_t stream = stream_of(self.seed, self.first + number)
        cdef Game game
        game.cell, game.turn, game.rolls_left = cell, turn, self.rules.rolls_a_turn - 1
        game.action, game.score = 0, packed & SCORE_MASK
        game.yahtzee_bonuses = packed >> BONUS_SHIFT & 1
        while game.turn == turn:  # with no roll left, the policy holds only boxes
            game.roll = throw_dice(self.rules.lattice, stream, turn, game.rolls_left, game.action)
            game.action = <int>choice_of(self.policy, lane, game.rolls_left, game.roll)[0]
            step(self.rules, &game, &self.counts[0, 0])
        return (
            <uint64_t>place_of(self.cards, game.cell) << PLACE_SHIFT
            | number << GAME_SHIFT
            | (game.yahtzee_bonuses > 0) << BONUS_SHIFT
            | game.score & SCORE_MASK
        )

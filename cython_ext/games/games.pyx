"""Seeded games: rolling and stepping arrays of them, and playing them by a table. See step.pxd."""

cimport cython
from libc.stdint cimport int32_t, int64_t, uint8_t, uint64_t

import numpy as np

from yahtzee_solver._native.kernel cimport MAX_BOXES, MAX_LANES, Lattice, check_shape, prefetch_line
from yahtzee_solver._native.lookup cimport Policy, best_in_turn, choice_of
from yahtzee_solver._native.rules cimport (Cell, RuleTables, boxes_in, check_open, playable,
                                           spare_of, top_level)
from yahtzee_solver._native.step cimport (Game, action_in_column, check_counts, is_legal, level_of,
                                          read_game, roll_game, step, stray, stream_of)
from yahtzee_solver._native.store cimport check_held, value_of

# Between turns a game is packed in one number, so that sorting brings equal states together.
# From the top: the cell's carry, boxes and subtotal, the game's number, and any Yahtzee bonus.
cdef enum:
    UPPER_SHIFT = 21
    FILLED_SHIFT = UPPER_SHIFT + 7
    CARRY_SHIFT = FILLED_SHIFT + MAX_BOXES
    # With fewer games than this in a vector of states, choosing for every roll is wasted.
    FEW_GAMES = 64

MOST_GAMES = 1 << UPPER_SHIFT - 1


def roll_games(RuleTables rules not None, uint64_t seed, uint64_t first, Game[::1] games not None):
    """Give each game the roll that follows holding its action."""
    cdef Py_ssize_t row
    cdef Game* game
    with nogil:
        for row in range(games.shape[0]):
            game = &games[row]
            checked_node(rules.lattice, game.action)
            roll_game(rules.lattice, stream_of(seed, first + game.number), game)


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
    cdef Py_ssize_t row
    cdef Game game
    for row in range(games.shape[0]):
        read_game(rules, &games[row], &game)
        is_random[row] = stray(rules, stream_of(seed, first + game.number), share, &game)
        games[row].action = game.action


def step_games(
    RuleTables rules not None, Game[::1] games not None, int64_t[:, ::1] counts not None
):
    """Make each game's action. `counts` is (2, boxes + 1), as in step.pxd."""
    check_counts(rules, counts)
    cdef Py_ssize_t row
    cdef Game game
    with nogil:
        for row in range(games.shape[0]):
            read_game(rules, &games[row], &game)
            if not is_legal(rules, &game, game.action):
                raise ValueError("there is no such move")
            step(rules, &game, &counts[0, 0])
            games[row] = game


cdef inline int checked_node(const Lattice* lattice, int node) except -1 nogil:
    if not 0 <= node < lattice.nodes:
        raise ValueError("there is no such node")
    return node


@cython.final
cdef class TableGames:
    """Plays by a table, solving each state's turn once for all the games that are in it.

    Each game starts at the cell, and adds what it earns to its place in `scores`.
    """

    cdef RuleTables rules
    cdef Policy policy
    cdef uint64_t seed, first
    cdef int64_t[:, ::1] counts
    cdef int32_t[::1] scores
    cdef uint64_t[::1] games

    def __cinit__(
        self,
        Policy policy not None,
        cell,
        uint64_t seed,
        uint64_t first,
        int32_t[::1] scores not None,
        int64_t[:, ::1] counts not None,
    ):
        check_counts(policy.rules, counts)
        check_shape(scores.shape[0] <= 1 << UPPER_SHIFT - 1, "scores")
        self.rules, self.policy, self.seed, self.first = policy.rules, policy, seed, first
        self.scores, self.counts = scores, counts
        check_held(policy.lookup.store, self.rules.checked_cell(cell))
        games = np.arange(0, 2 * scores.shape[0], 2, np.uint64)
        games |= np.uint64(packed(self.rules.checked_cell(cell)))
        self.games = games

    def with_yahtzee_bonus(self):
        """Count the games that have earned one."""
        return int(np.count_nonzero(np.asarray(self.games).astype(np.uint8) & 1))

    def expected_scores(self):
        """Return each game's score so far, plus its value by the table."""
        found = np.array(self.scores, np.float64)
        cdef double[::1] out = found
        cdef uint64_t game
        for game in self.games:
            out[number_of(game)] += value_of(self.policy.lookup.store, cell_of(game))
        return found

    def play_turn(self):
        cdef uint64_t[::1] games = self.games
        cdef Cell cells[MAX_LANES]
        cdef Py_ssize_t ends[MAX_LANES]
        cdef Py_ssize_t row = 0, end = 0
        cdef uint64_t state
        cdef int lane, count, top
        cdef bint is_chosen
        if games.shape[0]:
            check_open(self.rules, cell_of(games[0]))
        np.asarray(games).sort()
        with nogil:
            while row < games.shape[0]:
                count = 0
                while count < self.policy.lookup.lanes and end < games.shape[0]:
                    if games[end] >> CARRY_SHIFT != games[row] >> CARRY_SHIFT:
                        break
                    state, cells[count] = games[end] >> UPPER_SHIFT, cell_of(games[end])
                    while end < games.shape[0] and games[end] >> UPPER_SHIFT == state:
                        end += 1
                    ends[count], count = end, count + 1
                top = top_level(self.rules, cells[0])
                is_chosen = end - row > FEW_GAMES * (1 + spare_of(cells[0]))
                if is_chosen:
                    self.policy.choose(cells, count)
                else:
                    self.policy.lookup.value_moves(cells, count, top, self.policy.kept)
                for lane in range(count):
                    while row < ends[lane]:
                        games[row] = self.play(games[row], lane, cells[lane], is_chosen)
                        row += 1

    cdef inline uint64_t play(
        self, uint64_t before, int lane, Cell cell, bint is_chosen
    ) noexcept nogil:
        cdef uint64_t number = number_of(before), stream = stream_of(self.seed, self.first + number)
        cdef int turn = boxes_in(cell.filled)
        cdef Game game
        game.cell, game.turn, game.rolls_left = cell, turn, self.rules.rolls_a_turn - 1
        game.action = game.score = game.yahtzee_bonuses = game.spent = 0
        prefetch_line(&self.scores[number])
        while game.turn == turn:  # with no roll left, the policy holds only boxes
            roll_game(self.rules.lattice, stream, &game)
            if is_chosen:
                game.action = <int>choice_of(self.policy, lane, level_of(&game), game.roll)[0]
            else:
                game.action = best_in_turn(self.policy, lane, cell, game.roll, level_of(&game))
            if game.action >= self.rules.lattice.nodes:
                game.action = legal_box(self.rules, cell.filled, game.action)
            step(self.rules, &game, &self.counts[0, 0])
        self.scores[number] += game.score
        return packed(game.cell) | number << 1 | before & 1 | (game.yahtzee_bonuses > 0)


cdef inline int legal_box(RuleTables rules, int filled, int action) noexcept nogil:
    """Return the action, or the first open box if a damaged table chose one that is not."""
    cdef int boxes = playable(rules, filled)
    if boxes >> action - rules.lattice.nodes & 1:
        return action
    return rules.lattice.nodes + boxes_in((boxes & -boxes) - 1)


cdef inline uint64_t packed(Cell cell) noexcept nogil:
    return (
        <uint64_t>cell.carry << CARRY_SHIFT
        | <uint64_t>cell.filled << FILLED_SHIFT
        | <uint64_t>cell.upper << UPPER_SHIFT
    )


cdef inline Cell cell_of(uint64_t game) noexcept nogil:
    cdef int filled = game >> FILLED_SHIFT & (1 << MAX_BOXES) - 1
    return Cell(filled, game >> UPPER_SHIFT & 127, game >> CARRY_SHIFT)


cdef inline uint64_t number_of(uint64_t game) noexcept nogil:
    return (game & (1 << UPPER_SHIFT) - 1) >> 1

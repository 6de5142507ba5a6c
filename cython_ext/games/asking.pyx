"""Asking a player that is written in Python, with no Python between its moves."""

cimport cython
from libc.stdint cimport int64_t, uint64_t

from yahtzee_solver._native.kernel cimport check_shape
from yahtzee_solver._native.rules cimport RuleTables
from yahtzee_solver._native.step cimport (Game, check_counts, is_legal, read_game, roll_game, step,
                                          stray, stream_of)


@cython.final
cdef class Asker:
    """Asks for moves, and numbers them by `moves`. If the player fails, `position` is where."""

    cdef RuleTables rules
    cdef object moves, keep_type, score_type, make_cell
    cdef tuple rolls
    cdef dict plain_moves
    cdef readonly tuple position

    def __cinit__(self, RuleTables rules not None, moves):
        self.rules, self.moves, self.make_cell = rules, moves, moves.make_cell
        self.rolls, self.plain_moves = moves.rolls, moves.plain_moves
        self.keep_type, self.score_type = moves.kinds
        check_shape(self.rolls is not None and len(self.rolls) == rules.lattice.rolls, "rolls")

    def ask(self, decide, list states not None, Game[::1] positions not None):
        """Set the action of each position, whose `number` is the index of its state."""
        cdef Py_ssize_t row
        cdef Game game
        for row in range(positions.shape[0]):
            read_game(self.rules, &positions[row], &game)
            check_shape(0 <= game.number < len(states), "states")
            positions[row].action = self.action_of(decide, states[game.number], &game)

    cdef int action_of(self, decide, state, const Game* game) except -1:
        cdef object dice = self.rolls[game.roll], number = None
        try:
            move = decide(state, dice, game.rolls_left)
            if type(move) is self.keep_type:
                number = self.plain_moves.get(move.dice)
            elif type(move) is self.score_type and move.column is None:
                number = self.plain_moves.get(move.spelling)
            if number is None or not is_legal(self.rules, game, number):
                number = self.moves.checked_number(state, dice, game.rolls_left, move)
                if not is_legal(self.rules, game, number):
                    raise ValueError("there is no such move")
        except BaseException:
            self.position = state, dice, game.rolls_left
            raise
        return number


@cython.final
cdef class Seat:
    """One player's games, which start as the rows of `games` and end there.

    Unless it is None, `log` gets the bytes of each decision. `share` is that of random moves.
    """

    cdef Asker asker
    cdef Game[::1] games
    cdef int64_t[:, ::1] counts
    cdef uint64_t seed, first
    cdef double share
    cdef bytearray log

    def __cinit__(
        self,
        Asker asker not None,
        Game[::1] games not None,
        int64_t[:, ::1] counts not None,
        uint64_t seed,
        uint64_t first,
        double share,
        bytearray log,
    ):
        check_counts(asker.rules, counts)
        self.asker, self.games, self.counts = asker, games, counts
        self.seed, self.first, self.share, self.log = seed, first, share, log

    def play_turns(self, decide, card, Py_ssize_t row, int turns):
        """Return the game's card after so many more turns."""
        cdef RuleTables rules = self.asker.rules
        cdef Game game, before
        check_shape(0 <= row < self.games.shape[0], "games")
        read_game(rules, &self.games[row], &game)
        cdef uint64_t stream = stream_of(self.seed, self.first + game.number)
        game.action = 0
        while turns > 0:
            game.entry = 0
            roll_game(rules.lattice, stream, &game)
            game.action = self.asker.action_of(decide, card, &game)
            stray(rules, stream, self.share, &game)
            if self.log is not None:
                self.log += (<char*>&game)[:sizeof(Game)]
            before = game
            step(rules, &game, &self.counts[0, 0])
            if game.turn > before.turn or game.spent:
                cell = self.asker.make_cell((game.cell.filled, game.cell.upper, game.cell.carry))
                if game.spent:
                    card = card.with_cell(cell)
                    continue
                has_bonus = game.yahtzee_bonuses > before.yahtzee_bonuses
                box = before.action - rules.lattice.nodes
                card, turns = card.with_entry(cell, box, game.entry, has_bonus), turns - 1
        self.games[row] = game
        return card

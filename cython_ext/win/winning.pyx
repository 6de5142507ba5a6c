"""What an ending is worth to someone who plays to win, and playing many such turns at once."""

from libc.stdint cimport int32_t, int64_t, uint16_t, uint64_t

from yahtzee_solver._native.kernel cimport MAX_BOXES, MAX_SUBSETS, check_shape
from yahtzee_solver._native.lookup cimport Lookup, Policy, node_value, value_boxes
from yahtzee_solver._native.rules cimport (Cell, Filling, RuleTables, check_open, check_same_cells,
                                           read_cell)
from yahtzee_solver._native.step cimport (Game, check_counts, level_of, read_game, roll_game, step,
                                          stream_of)
from yahtzee_solver._native.store cimport check_held
from yahtzee_solver._native.ties cimport drop_worse
from yahtzee_solver._native.turn cimport TurnSolver


cdef class WinChances:
    """A subclass says how likely a win is once my turn has ended. It holds the GIL throughout."""

    cdef int face(self, const Game* mine, const Game* others, int count) except -1:
        """Take up a position, in which I am to move."""
        raise ValueError("there are no chances")

    cdef double after(self, Cell cell, int total) noexcept:
        """The chance once my card stands so."""
        return 0

    def read(
        self,
        const Game[::1] players not None,
        const int32_t[:, ::1] endings not None,
        double[::1] out not None,
    ):
        """Write the first player's chance after each of (4, n) endings: points, and a cell."""
        check_shape(2 <= players.shape[0] <= 1 + MAX_OPPONENTS, "players")
        check_shape(endings.shape[0] == 4 and endings.shape[1] == out.shape[0], "endings")
        cdef Game games[1 + MAX_OPPONENTS]
        cdef Py_ssize_t index
        cdef Cell cell
        if self.rules is None:
            raise ValueError("there are no chances")
        for index in range(players.shape[0]):
            read_game(self.rules, &players[index], &games[index])
        self.face(games, games + 1, players.shape[0] - 1)
        for index in range(out.shape[0]):
            if not -(1 << 16) < endings[0, index] < 1 << 16:
                raise ValueError(f"no ending earns {endings[0, index]}")
            cell = read_cell(self.rules, endings[1, index], endings[2, index], endings[3, index])
            out[index] = self.after(cell, games[0].score + endings[0, index])


def play_turns(
    WinChances chances not None,
    Policy averages not None,
    uint64_t seed,
    uint64_t first,
    Game[::1] games not None,
    const Game[::1] opponents not None,
    int64_t[:, ::1] counts not None,
):
    """Play a turn of each game against its one opponent. `averages` breaks the ties."""
    cdef RuleTables rules = averages.rules
    check_same_cells(chances.rules, rules)
    check_shape(opponents.shape[0] == games.shape[0], "opponents")
    check_counts(rules, counts)
    cdef TurnSolver turn = TurnSolver(rules, (0, 0, 0))
    cdef const Filling* filling
    cdef Game game, opponent
    cdef Py_ssize_t row
    cdef int index, this_turn
    cdef uint64_t stream
    for row in range(games.shape[0]):
        read_game(rules, &games[row], &game)
        read_game(rules, &opponents[row], &opponent)
        check_open(rules, game.cell)
        check_held(averages.lookup.store, game.cell)
        chances.face(&game, &opponent, 1)
        turn.begin(game.cell)
        for index in range(turn.count):
            filling = &turn.fillings[index]
            turn.worth[turn.possible[index]] = chances.after(
                filling.cell, game.score + filling.earned
            )
        turn.run(True)
        stream, this_turn, game.action = stream_of(seed, first + game.number), game.turn, 0
        while game.turn == this_turn:
            roll_game(rules.lattice, stream, &game)
            game.action = best_move(turn, averages.lookup, game.roll, level_of(&game))
            step(rules, &game, &counts[0, 0])
        games[row] = game


cdef int best_move(TurnSolver turn, Lookup averages, int roll, int level) except -1:
    """Return the action with the best chance, and of those the one with the best average."""
    cdef uint16_t actions[MAX_BOXES + MAX_SUBSETS]
    cdef double values[MAX_BOXES + MAX_SUBSETS]
    cdef double by_box[MAX_BOXES]
    cdef int index, nodes = turn.rules.lattice.nodes
    cdef int count = turn.list_moves(roll, level, actions, values)
    count = drop_worse(actions, values, count, True)
    if count > 1:
        averages.value_moves(&turn.cell, 1, level, NULL)
        value_boxes(averages, 0, turn.cell, roll, level, by_box)
        for index in range(count):
            if actions[index] < nodes:
                values[index] = node_value(averages, 0, actions[index])
            else:
                values[index] = by_box[actions[index] - nodes]
        count = drop_worse(actions, values, count, False)
    if count == 0:
        raise ValueError("there is no move to make")
    return actions[0]

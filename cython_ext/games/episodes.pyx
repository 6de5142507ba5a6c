"""Games that never run out: each row starts its next game as soon as one ends."""

cimport cython
from libc.stdint cimport int64_t, uint8_t, uint16_t, uint64_t
from libc.string cimport memcpy, memset

from yahtzee_solver._native.kernel cimport (BARRED, MAX_BOXES, MAX_SUBSETS, MAX_DICE,
                                            MAX_DISTINCT_ROLLS, check_shape, column_nodes)
from yahtzee_solver._native.rules cimport (RuleTables, entries, holds_50, is_first_roll, playable,
                                           spare_of)
from yahtzee_solver._native.step cimport (Game, action_in_column, level_of, read_game,
                                          roll_game, step, stream_of)


# One row of an array of episodes. engine/episodes.py has its NumPy type.
cdef struct Episode:
    uint64_t seed
    uint64_t number
    int illegal_in_a_row
    int has_ended


# The rows of a step's `flags`.
cdef enum:
    TERMINATED, TRUNCATED, ILLEGAL, MOVED, FLAGS


@cython.final
cdef class Observer:
    """Writes positions as features and masks. engine/observations.py has the layout."""

    cdef RuleTables rules
    cdef int features, columns
    cdef float highest_entry
    cdef int box_bits[MAX_BOXES]  # a table, since shifts by the index would not be vectorised
    cdef float dice_features[MAX_DISTINCT_ROLLS][6 * (MAX_DICE + 1)]
    cdef uint8_t distinct_keeps[2][MAX_DISTINCT_ROLLS][MAX_SUBSETS]  # by whether a roll is left

    def __cinit__(self, RuleTables rules not None, int highest_entry):
        cdef int dice = rules.lattice.dice, roll, die, face, column
        cdef uint16_t kept[MAX_SUBSETS]
        self.rules, self.highest_entry = rules, max(highest_entry, 1)
        self.box_bits = [1 << box for box in range(MAX_BOXES)]
        self.features = 2 * rules.boxes + 2 + rules.rolls_a_turn + 6 * (dice + 1)
        self.features += rules.spares > 1
        self.columns = (1 << dice) + rules.boxes
        for roll in range(rules.lattice.rolls):
            for die in range(dice):
                face = rules.lattice.faces[roll][die] - 1
                self.dice_features[roll][6 * die + face] = 1
                self.dice_features[roll][6 * dice + face] += 1
            for face in range(6):
                self.dice_features[roll][6 * dice + face] /= dice
            column_nodes(rules.lattice, rules.lattice.faces[roll], kept)
            seen = set()
            for column in range(1 << dice):
                self.distinct_keeps[1][roll][column] = kept[column] not in seen
                seen.add(kept[column])

    def observe(
        self,
        const Game[::1] games not None,
        float[:, ::1] features not None,
        uint8_t[:, ::1] masks not None,
    ):
        """Write each game's row of `features` and of `masks`."""
        cdef Py_ssize_t row, rows = games.shape[0]
        check_shape(features.shape[0] == rows and features.shape[1] == self.features, "features")
        check_shape(masks.shape[0] == rows and masks.shape[1] == self.columns, "masks")
        cdef Game game
        with nogil:
            for row in range(rows):
                read_game(self.rules, &games[row], &game)
                self.write(&game, &features[row, 0], &masks[row, 0])

    cdef inline void write(self, const Game* game, float* out, uint8_t* mask) noexcept nogil:
        cdef int boxes = self.rules.boxes, dice = self.rules.lattice.dice, index
        cdef int filled = game.cell.filled, may_play = playable(self.rules, filled)
        cdef bint is_first = is_first_roll(self.rules, game.cell, level_of(game))
        cdef const short* points = entries(self.rules, game.cell, game.roll, is_first)
        cdef float* would_score = out + self.features - boxes - (self.rules.spares > 1)
        cdef float highest_entry = self.highest_entry
        cdef int is_legal[MAX_BOXES]
        memcpy(mask, self.distinct_keeps[level_of(game) > 0][game.roll], 1 << dice)
        for index in range(boxes):
            is_legal[index] = ((may_play & self.box_bits[index]) != 0) & (points[index] != BARRED)
            out[index] = (filled & self.box_bits[index]) != 0
            would_score[index] = (points[index] & -is_legal[index]) / highest_entry
        for index in range(boxes):
            mask[(1 << dice) + index] = is_legal[index]
        if self.rules.spares > 1:
            would_score[boxes] = <float>spare_of(game.cell) / (self.rules.spares - 1)
        out += boxes
        out[0] = <float>game.cell.upper / max(self.rules.threshold, 1)
        out[1] = holds_50(game.cell)
        out += 2
        for index in range(self.rules.rolls_a_turn):
            out[index] = index == game.rolls_left
        out += self.rules.rolls_a_turn
        memcpy(out, self.dice_features[game.roll], 6 * (dice + 1) * sizeof(float))


def begin_episodes(
    RuleTables rules not None, Episode[::1] episodes not None, Game[::1] games not None
):
    """Give each game, which is at its start, the first roll of its episode."""
    check_shape(games.shape[0] == episodes.shape[0], "games")
    cdef Py_ssize_t row
    for row in range(episodes.shape[0]):
        begin(rules, &episodes[row], &games[row], &games[row])


def step_episodes(
    RuleTables rules not None,
    int most_illegal,
    Episode[::1] episodes not None,
    const Game[::1] starts not None,
    Game[::1] games not None,
    const int64_t[::1] columns not None,
    Game[::1] moves not None,
    int64_t[:, ::1] points not None,
    uint8_t[:, ::1] flags not None,
):
    """Play a column in each row, but for those whose episode ended with the last step.

    `moves` gets each position and its action, `points` (2, n) what was earned and the total, and
    `flags` (4, n) whether the row terminated, was truncated, was illegal, and moved.
    """
    cdef Py_ssize_t row, rows = episodes.shape[0]
    check_shape(starts.shape[0] == rows and games.shape[0] == rows, "games")
    check_shape(columns.shape[0] == rows and moves.shape[0] == rows, "columns")
    check_shape(points.shape[0] == 2 and points.shape[1] == rows, "points")
    check_shape(flags.shape[0] == FLAGS and flags.shape[1] == rows, "flags")
    cdef int64_t counts[2 * (MAX_BOXES + 1)]
    cdef Episode* episode
    cdef Game game
    cdef int action
    cdef bint is_waiting, is_over
    memset(counts, 0, sizeof(counts))
    with nogil:
        for row in range(rows):
            episode = &episodes[row]
            is_waiting = episode.has_ended
            if is_waiting:
                begin(rules, episode, &starts[row], &games[row])
            read_game(rules, &games[row], &game)
            action = -1 if is_waiting else action_in_column(rules, &game, columns[row])
            game.action = max(action, 0)
            moves[row] = game
            if action >= 0:
                step(rules, &game, counts)
                roll(rules, episode, &game)
                games[row] = game
            episode.illegal_in_a_row = (
                0 if is_waiting or action >= 0 else min(episode.illegal_in_a_row, 1 << 30) + 1
            )
            is_over = game.cell.filled == rules.all_filled
            points[0, row], points[1, row] = game.score - moves[row].score, game.score
            flags[<int>TERMINATED, row] = is_over
            flags[<int>TRUNCATED, row] = episode.illegal_in_a_row >= most_illegal
            flags[<int>ILLEGAL, row] = episode.illegal_in_a_row > 0
            flags[<int>MOVED, row] = action >= 0
            if is_over or episode.illegal_in_a_row >= most_illegal:
                episode.number += rows
                if is_over:  # a full card has no legal action, so the row shows the next game
                    begin(rules, episode, &starts[row], &games[row])
                episode.has_ended = True


cdef inline int begin(
    RuleTables rules, Episode* episode, const Game* start, Game* out
) except -1 nogil:
    cdef Game game
    read_game(rules, start, &game)
    game.action, episode.illegal_in_a_row, episode.has_ended = 0, 0, False
    roll(rules, episode, &game)
    out[0] = game
    return 0


cdef inline void roll(RuleTables rules, const Episode* episode, Game* game) noexcept nogil:
    roll_game(rules.lattice, stream_of(episode.seed, episode.number), game)

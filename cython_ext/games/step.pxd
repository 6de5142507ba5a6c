# The step: what one move does to a game. Every move made without Python goes through it.
# Its twin is game/step.py.
#
# The dice drawn for a roll depend only on the seed, the game, the turn and which of its rolls it
# is. A player who rolls n dice gets the first n. So games can be played in any order, anywhere, and
# different players get the same dice as far as their choices allow.

from libc.stdint cimport int64_t, uint64_t

from yahtzee_solver._native.kernel cimport MAX_BOXES, MAX_SUBSETS, Lattice, check_shape
from yahtzee_solver._native.rules cimport (Cell, Filling, RuleTables, carried_over, check_open,
                                           fill, is_cell, is_first_roll, make_cell, may_fill,
                                           spare_of, with_spare)


# One row of an array of games. engine/games.py has its NumPy type, and says what the fields mean.
cdef struct Game:
    Cell cell
    int number
    int turn
    int rolls_left
    int roll
    int action
    int entry
    int score
    int yahtzee_bonuses
    int spent


cdef inline int level_of(const Game* game) noexcept nogil:
    return game.rolls_left + spare_of(game.cell)


cdef inline void step(RuleTables rules, Game* game, int64_t* counts) noexcept nogil:
    """Make the game's action, which is legal, and leave as its action the dice that are held.

    `counts` is [2][boxes + 1]. Its rows get each box's points and zeros, and then the number of
    upper bonuses and of Yahtzee bonuses.
    """
    cdef int box = game.action - rules.lattice.nodes, boxes = rules.boxes
    if box < 0:
        if game.rolls_left:
            game.rolls_left -= 1
        else:
            game.cell, game.spent = with_spare(game.cell, spare_of(game.cell) - 1), game.spent + 1
        return
    cdef bint is_first = is_first_roll(rules, game.cell, level_of(game))
    cdef Cell cell = with_spare(game.cell, carried_over(rules, game.cell, level_of(game)))
    cdef Filling filling = fill(rules, cell, box, game.roll, is_first)
    game.cell, game.entry, game.spent = filling.cell, filling.points, 0
    game.score += filling.earned
    game.yahtzee_bonuses += filling.yahtzee_bonus
    game.turn, game.rolls_left, game.action = game.turn + 1, rules.rolls_a_turn - 1, 0
    counts[box] += filling.points
    counts[boxes] += filling.upper_bonus
    counts[boxes + 1 + box] += filling.points == 0
    counts[boxes + 1 + boxes] += filling.yahtzee_bonus


cdef inline check_counts(RuleTables rules, const int64_t[:, ::1] counts):
    check_shape(counts.shape[0] == 2 and counts.shape[1] == rules.boxes + 1, "counts")


cdef inline bint is_legal(RuleTables rules, const Game* game, int action) noexcept nogil:
    cdef const Lattice* lattice = rules.lattice
    cdef int index
    if action >= lattice.nodes:
        return may_fill(rules, game.cell.filled, action - lattice.nodes, game.roll)
    for index in range(lattice.keep_count[game.roll]):
        if action == lattice.keeps_of[game.roll][index]:
            return level_of(game) > 0
    return action == lattice.keeps + game.roll and level_of(game) > 0


cdef inline int action_in_column(RuleTables rules, const Game* game, int64_t column) noexcept nogil:
    """Return the action that a column means for the sorted dice, or -1 if it is illegal."""
    cdef const Lattice* lattice = rules.lattice
    cdef int keeps = 1 << lattice.dice, node = 0, die, with_die
    if 0 <= column < keeps and level_of(game):
        for die in range(lattice.dice):  # arithmetic, since a branch on the bit is a coin toss
            with_die = lattice.one_more[node][lattice.faces[game.roll][die] - 1]
            node += (with_die - node) & -<int>(column >> die & 1)
        return node
    if keeps <= column < keeps + rules.boxes and may_fill(
        rules, game.cell.filled, column - keeps, game.roll
    ):
        return lattice.nodes + column - keeps
    return -1


cdef inline uint64_t scramble(uint64_t state, uint64_t step) noexcept nogil:
    """The output of SplitMix64 at this step."""
    cdef uint64_t bits = state + (step + 1) * 0x9E3779B97F4A7C15ULL
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9ULL
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EBULL
    return bits ^ bits >> 31


cdef inline double fraction(uint64_t state, uint64_t step) noexcept nogil:
    """The same, as a number from 0 up to 1."""
    return (scramble(state, step) >> 11) * 2.0**-53


cdef inline uint64_t stream_of(uint64_t seed, uint64_t game) noexcept nogil:
    return scramble(scramble(seed, 0), game)


cdef inline uint64_t roll_number(uint64_t turn, int rolls_left, int spent) noexcept nogil:
    """Each roll of a game has its own. `spent` counts the turn's spare rolls, this one included."""
    return turn * 16 + rolls_left + (<uint64_t>spent << 40)


cdef inline void roll_game(const Lattice* lattice, uint64_t stream, Game* game) noexcept nogil:
    """Give the game the roll that follows holding its action."""
    cdef uint64_t number = roll_number(game.turn, game.rolls_left, game.spent)
    game.roll = throw_dice(lattice, stream, number, game.action)


cdef inline int throw_dice(
    const Lattice* lattice, uint64_t stream, uint64_t number, int held
) noexcept nogil:
    """Roll the dice that the held node lacks, and return the roll."""
    cdef uint64_t digits = scramble(stream, number) >> 3
    for _ in range(lattice.dice - lattice.size[held]):  # each die is the next base-6 digit
        digits *= 6
        held = lattice.one_more[held][digits >> 61]
        digits &= (1ULL << 61) - 1
    return held - lattice.keeps


cdef inline bint stray(RuleTables rules, uint64_t stream, double share, Game* game) except -1:
    """So often, replace the action with any legal one. Like the dice, the draw is seeded."""
    cdef uint64_t bits = scramble(~stream, roll_number(game.turn, game.rolls_left, game.spent))
    if not (bits >> 32) < share * 2.0**32:
        return False
    cdef int legal[MAX_SUBSETS + MAX_BOXES]
    cdef int index, count = rules.lattice.keep_count[game.roll] if level_of(game) else 0
    check_open(rules, game.cell)
    for index in range(count):
        legal[index] = rules.lattice.keeps_of[game.roll][index]
    for index in range(rules.boxes):
        if may_fill(rules, game.cell.filled, index, game.roll):
            legal[count] = rules.lattice.nodes + index
            count += 1
    if not count:
        raise ValueError("there is no such move")
    game.action = legal[(bits & 0xFFFFFFFFULL) * count >> 32]
    return True


cdef inline int read_game(RuleTables rules, const Game* given, Game* game) except -1 nogil:
    """Copy a row that came from Python, if it is safe to use."""
    game[0] = given[0]
    if not (
        is_cell(rules, game.cell.filled, game.cell.upper, game.cell.carry)
        and 0 <= game.roll < rules.lattice.rolls
        and 0 <= game.rolls_left < rules.rolls_a_turn
        and 0 <= game.action < rules.lattice.nodes + rules.boxes
        and 0 <= game.turn | game.yahtzee_bonuses | game.spent < 1 << 30
        and -(1 << 30) < game.score < 1 << 30
    ):
        raise ValueError("there is no such position")
    game.cell = make_cell(rules, game.cell.filled, game.cell.upper, game.cell.carry)
    return 0

# The step: what one move does to a game. Every move made without Python goes through it.
# Its twin is game/step.py.
#
# The dice drawn for a roll depend only on the seed, the game, the turn and the rolls left. A player
# who rolls n dice gets the first n. So games can be played in any order, anywhere, and different
# players get the same dice as far as their choices allow.

from libc.stdint cimport int64_t, uint64_t

from yahtzee_solver._native.kernel cimport Lattice
from yahtzee_solver._native.rules cimport (Cell, Filling, RuleTables, fill, is_cell, is_first_roll,
                                           make_cell, may_fill)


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


cdef inline void step(RuleTables rules, Game* game, int64_t* counts) noexcept nogil:
    """Make the game's action, which is legal, and leave as its action the dice that are held.

    `counts` is [2][boxes + 1]. Its rows get each box's points and zeros, and then the number of
    upper bonuses and of Yahtzee bonuses.
    """
    cdef int box = game.action - rules.lattice.nodes, boxes = rules.boxes
    if box < 0:
        game.rolls_left -= 1
        return
    cdef bint is_first = is_first_roll(rules, game.rolls_left)
    cdef Filling filling = fill(rules, game.cell, box, game.roll, is_first)
    game.cell, game.entry = filling.cell, filling.points
    game.score += filling.earned
    game.yahtzee_bonuses += filling.yahtzee_bonus
    game.turn, game.rolls_left, game.action = game.turn + 1, rules.rolls_a_turn - 1, 0
    counts[box] += filling.points
    counts[boxes] += filling.upper_bonus
    counts[boxes + 1 + box] += filling.points == 0
    counts[boxes + 1 + boxes] += filling.yahtzee_bonus


cdef inline int action_in_column(RuleTables rules, const Game* game, int64_t column) noexcept nogil:
    """Return the action that a column means for the sorted dice, or -1 if it is illegal."""
    cdef const Lattice* lattice = rules.lattice
    cdef int keeps = 1 << lattice.dice, node = 0, die, with_die
    if 0 <= column < keeps and game.rolls_left:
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


cdef inline uint64_t stream_of(uint64_t seed, uint64_t game) noexcept nogil:
    return scramble(scramble(seed, 0), game)


cdef inline int throw_dice(
    const Lattice* lattice, uint64_t stream, int turn, int rolls_left, int held
) noexcept nogil:
    """Roll the dice that the held node lacks, and return the roll."""
    cdef uint64_t fraction = scramble(stream, <uint64_t>turn * 16 + rolls_left) >> 3
    for _ in range(lattice.dice - lattice.size[held]):  # each die is the next base-6 digit
        fraction *= 6
        held = lattice.one_more[held][fraction >> 61]
        fraction &= (1ULL << 61) - 1
    return held - lattice.keeps


cdef inline int read_game(RuleTables rules, const Game* given, Game* game) except -1 nogil:
    """Copy a row that came from Python, if it is safe to use."""
    game[0] = given[0]
    if not (
        is_cell(rules, game.cell.filled, game.cell.upper, game.cell.carry)
        and 0 <= game.roll < rules.lattice.rolls
        and 0 <= game.rolls_left < rules.rolls_a_turn
        and 0 <= game.action < rules.lattice.nodes + rules.boxes
        and 0 <= game.turn | game.score | game.yahtzee_bonuses < 1 << 30
    ):
        raise ValueError("there is no such position")
    game.cell = make_cell(rules, game.cell.filled, game.cell.upper, game.cell.carry)
    return 0

"""Seeded games on a card with columns, and learning from them. The dice are those of step.pxd."""

cimport cython
from libc.stdint cimport int16_t, uint64_t
from libc.string cimport memset

from yahtzee_solver._native.column_turn cimport ColumnTurn, Moves, Position, first_best
from yahtzee_solver._native.columns cimport (ANY, WHOLE_THROW, Card, ColumnRules, enter,
                                             turns_left)
from yahtzee_solver._native.kernel cimport MAX_TURNS, Lattice, allocate, check_shape, is_all_alike
from yahtzee_solver._native.network cimport Network
from yahtzee_solver._native.rules cimport merged, within
from yahtzee_solver._native.step cimport fraction, roll_number, stream_of, throw_dice


cdef struct Ending:
    int column
    int box
    int points
    bint has_bonus
    double later  # the points to come after it
    double worth


cdef struct Lesson:
    Card card
    double target


cdef double CARRIED = 0.7  # the share of a misjudgement that is passed to the turn before
cdef uint64_t A_PRIME = 1_000_003


def throw(ColumnRules rules not None, uint64_t seed, uint64_t game, int turn, int left, int held):
    """Return the roll that follows holding a node, and that leaves so many rolls."""
    cdef const Lattice* lattice = rules.rules.lattice
    within("node", held, 0, lattice.keeps - 1)
    return throw_dice(lattice, stream_of(seed, game), roll_number(turn, left, 0), held)


def play(
    ColumnTurn turn not None,
    tuple card,
    uint64_t seed,
    uint64_t first,
    int16_t[:, :, ::1] sheets not None,
    double[::1] luck,
):
    """Play games from a card, into `sheets`: by column, each box's entry and the Yahtzee bonuses.

    Unless it is None, `luck` gets how much more each game's turns brought than was expected.
    """
    cdef Card start, now
    cdef Ending ending
    cdef int boxes = turn.rules.boxes, turns = turn.game.read_card(card, &start)
    cdef Py_ssize_t game
    cdef bint wants_luck = luck is not None
    check_shape(sheets.shape[1] == turn.game.count and sheets.shape[2] == boxes + 1, "sheets")
    check_shape(not wants_luck or luck.shape[0] == sheets.shape[0], "luck")
    with nogil:
        for game in range(sheets.shape[0]):
            now = start
            for _ in range(turns):
                ending = play_turn(turn, &now, stream_of(seed, first + game), 0)
                sheets[game, ending.column, ending.box] = ending.points
                sheets[game, ending.column, boxes] += ending.has_bonus
                if wants_luck:
                    luck[game] += ending.worth - turn.before_first_roll()


@cython.final
cdef class Lessons:
    """Two rounds of games from the empty card: one is played while a student learns the other.

    A lesson is a card and what it seems to be worth. That is the value of its exact turn, plus a
    share of how far the next card was misjudged.
    """

    cdef Network student
    cdef uint64_t seed
    cdef int round_size, count
    cdef Lesson* lessons
    cdef int* uses
    cdef list memory

    def __cinit__(self, Network student not None, uint64_t seed, int round_size):
        self.student, self.seed, self.memory = student, ~seed, []  # apart from the graded games
        self.round_size = within("games", round_size, 1, 1024)
        self.count = round_size * student.game.turns
        self.lessons = <Lesson*>allocate(self.memory, 2 * self.count * sizeof(Lesson))
        self.uses = <int*>allocate(self.memory, (student.row_count + 1) * sizeof(int))

    def play(self, ColumnTurn turn not None, unsigned start, unsigned stop, double noisy_share):
        """Play these games. In a share of the turns, noise is added to each move's value."""
        check_shape(turn.game is self.student.game, "turn")
        cdef Card card
        cdef Lesson* lesson
        cdef double later[MAX_TURNS]
        cdef double noise
        cdef int index, turns = turn.game.turns
        cdef uint64_t game, stream
        with nogil:
            for game in range(start, stop):
                stream = stream_of(self.seed, game)
                lesson = self.lessons + game % (2 * self.round_size) * turns
                memset(&card, 0, sizeof(Card))
                for index in range(turn.game.count):
                    card.columns[index].cell = merged(turn.rules, card.columns[index].cell)
                for index in range(turns):
                    lesson[index].card = card
                    noise = self.student.scale * (fraction(stream + 1, index) < noisy_share)
                    later[index] = play_turn(turn, &card, stream, noise).later
                    lesson[index].target = turn.before_first_roll()
                for index in range(turns - 2, -1, -1):
                    lesson[index].target += CARRIED * (lesson[index + 1].target - later[index])

    def teach(self, unsigned round_number, double rate):
        """Show the student each lesson of a round once, in a mixed order."""
        cdef const Lesson* lesson
        cdef uint64_t index
        with nogil:
            for index in range(<uint64_t>self.count):
                lesson = self.lessons + round_number % 2 * self.count
                lesson += (round_number + index) * A_PRIME % self.count
                self.student.learn(&lesson.card, lesson.target, rate, self.uses)


cdef Ending play_turn(ColumnTurn turn, Card* card, uint64_t stream, double noise) noexcept nogil:
    """Solve the card's turn, roll and move until it ends, and fill the box."""
    cdef const Lattice* lattice = turn.rules.lattice
    cdef Moves moves
    cdef Ending ending
    cdef int index, action = 0, number = turn.game.turns - turns_left(turn.game, card)
    cdef uint64_t roll = 0
    turn.solve(card)
    cdef Position position = Position(0, turn.top + 1, ANY, -1)
    while not lattice.nodes <= action < lattice.nodes + turn.game.turns:
        if action < lattice.nodes:
            position.rolls_left -= 1
            roll = roll_number(number, position.rolls_left, 0)
            position.roll = throw_dice(lattice, stream, roll, action)
            position.throw = ANY if action else WHOLE_THROW
        else:
            position.announced = action - lattice.nodes - turn.game.turns
        turn.list_moves(&position, &moves)
        for index in range(moves.count if noise else 0):
            moves.values[index] += noise * fraction(~stream, roll << 16 | moves.actions[index])
        action = first_best(&moves)
    ending.column = (action - lattice.nodes) // turn.rules.boxes
    ending.box = (action - lattice.nodes) % turn.rules.boxes
    ending.points = turn.points(moves.kind, ending.column, ending.box, position.roll)
    ending.has_bonus = is_all_alike(lattice, position.roll) and (
        turn.everywhere.carry and turn.rules.yahtzee_bonus > 0
    )
    index = turn.game.slot_of[position.roll][ending.box]
    ending.worth = turn.worth[moves.kind][ending.column][index]
    ending.later = ending.worth - turn.game.times[ending.column] * enter(
        turn.game, &card.columns[ending.column], ending.box, ending.points, ending.has_bonus
    )
    return ending

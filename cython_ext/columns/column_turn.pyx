"""One turn on a card with columns, solved exactly from what comes after it. See column_turn.pxd."""

cimport cython
from cython cimport floating
from libc.math cimport INFINITY
from libc.stdint cimport int64_t
from libc.string cimport memcmp, memcpy, memset

from yahtzee_solver._native.columns cimport (ANNOUNCED, ANY, FIRST, FIRST_THROW, WHOLE, WHOLE_THROW,
                                             Card, Column, Later, enter, key_of, playable_in,
                                             turns_left)
from yahtzee_solver._native.kernel cimport (BARRED, Lattice, Turn, allocate,
                                            check_shape, is_all_alike, lowest_bit)
from yahtzee_solver._native.rules cimport Cell, entries, payouts_for, within

cdef double FLOAT_TIE = 4e-6  # relative, and above the rounding of a turn in floats


@cython.final
cdef class ColumnTurn:
    """A card is a tuple, as `ColumnRules.read_card` takes it. The last card's turn is kept."""

    def __cinit__(self, Later later not None, bint in_doubles):
        self.game, self.rules, self.later = later.game, later.game.rules, later
        self.in_doubles, self.memory = in_doubles, []
        self.lanes = self.rules.kernel.lanes if in_doubles else self.rules.kernel.float_lanes
        self.vector_bytes = self.lanes * (sizeof(double) if in_doubles else sizeof(float))
        # A pass has vectors for the nodes, the slots, what `fold` makes, and each level's keeps.
        cdef const Lattice* lattice = self.rules.lattice
        cdef int way, levels = max(self.rules.rolls_a_turn, self.game.last_turn_rolls)
        self.kept_start = lattice.keeps + self.game.first_slot[self.rules.boxes]
        self.kept_start += self.game.fours.shape[0]
        self.pass_size = self.kept_start + levels * lattice.keeps
        for way in range(MAX_WAYS):
            self.way_start[way] = way // self.lanes * self.pass_size * self.lanes + way % self.lanes
        cdef size_t passes = (MAX_WAYS - 1) // self.lanes + 1
        self.work = allocate(self.memory, passes * self.pass_size * self.vector_bytes)

    def value(self, tuple card):
        """Return the points to come before the turn's first roll."""
        cdef Card read
        if not self.game.read_card(card, &read):
            return 0.0
        self.solve(&read)
        return self.before_first_roll()

    def action_values(self, tuple card, int roll, int rolls_left, bint is_whole, int announced):
        """Return {action: value} for the legal moves, in tie order."""
        cdef Moves moves
        ask(self, card, Position(roll, rolls_left, ANY | WHOLE * is_whole, announced), &moves)
        return {moves.actions[i]: moves.values[i] - self.lift for i in range(moves.count)}

    def best_action(self, tuple card, int roll, int rolls_left, bint is_whole, int announced):
        cdef Moves moves
        ask(self, card, Position(roll, rolls_left, ANY | WHOLE * is_whole, announced), &moves)
        return first_best(&moves)

    cdef void solve(self, const Card* card) noexcept nogil:
        """Find the value of every keep, in every way to play. The card has a box open."""
        cdef int level, turns = turns_left(self.game, card)
        self.card = card[0]
        self.top = (self.rules.rolls_a_turn if turns > 1 else self.game.last_turn_rolls) - 1
        value_endings(self, turns)
        for level in range(self.top):
            if self.in_doubles:
                climb_level(self, <double*>self.work, level)
            else:
                climb_level(self, <float*>self.work, level)

    cdef double before_first_roll(self) noexcept nogil:
        """Finish the turn that `solve` began. This can be done once."""
        if self.in_doubles:
            return mean_of_first_roll(self, <double*>self.work) - self.lift
        return mean_of_first_roll(self, <float*>self.work) - self.lift

    cdef void list_moves(self, const Position* position, Moves* moves) noexcept nogil:
        cdef int box, column, index, roll = position.roll, level = position.rolls_left
        cdef int first_announcing = self.rules.lattice.nodes + self.game.turns
        cdef bint may_announce = position.announced < 0 and level == self.top
        cdef Position announcing = position[0]
        cdef Moves later
        cdef double best
        moves.count = 0
        moves.kind = FIRST_ROLL if level == self.top and self.rules.has_first_roll_points else 0
        if position.announced >= 0:
            add_score(self, moves, self.announced_column, position.announced, roll)
            add_keeps(self, moves, self.announced[position.announced], roll, level)
        elif not (may_announce and self.must_announce):
            for column in range(self.game.count):
                if self.game.takes[column] & (FIRST_THROW if may_announce else position.throw):
                    add_scores(self, moves, column, roll)
            if not (moves.count or level):
                moves.kind = STRUCK
                for column in range(self.game.count):
                    add_scores(self, moves, column, roll)
            add_keeps(self, moves, 0, roll, level)
        for box in range(self.rules.boxes * may_announce):
            if self.announced[box]:
                announcing.announced = box
                self.list_moves(&announcing, &later)
                add_move(moves, first_announcing + box, best_value(&later))
        if not self.in_doubles:  # a keep that is sure of a box must tie with scoring it
            best = best_value(moves)
            for index in range(moves.count):
                if moves.values[index] > best * (1 - FLOAT_TIE):
                    moves.values[index] = best

    cdef int points(self, int kind, int column, int box, int roll) noexcept nogil:
        """Return the entry. In a box that a joker bars, it is what the dice plainly pay."""
        cdef Cell cell = Cell(self.everywhere.filled, 0, self.card.columns[column].cell.carry)
        cdef bint is_first = kind == FIRST_ROLL
        cdef int points = entries(self.rules, cell, roll, is_first)[box]
        if kind == STRUCK and not self.game.never_struck >> box & 1:
            return 0
        if points == BARRED:
            return self.rules.points[payouts_for(self.rules, cell, is_first)][roll][box]
        return points


cdef int ask(ColumnTurn turn, tuple card, Position position, Moves* moves) except -1:
    cdef Card read
    within("turns", turn.game.read_card(card, &read), 1, turn.game.turns)
    if not turn.ways or memcmp(&read, &turn.card, sizeof(Card)):
        turn.solve(&read)
    within("roll", position.roll, 0, turn.rules.lattice.rolls - 1)
    within("rolls left", position.rolls_left, 0, turn.top)
    within("announced", position.announced, -1, turn.rules.boxes - 1)
    check_shape(position.announced < 0 or turn.announced[position.announced], "announced")
    turn.list_moves(&position, moves)
    return 0


cdef void value_endings(ColumnTurn turn, int turns) noexcept nogil:
    """Find what each entry in each playable box is worth, and give out the lanes."""
    cdef int column, box, face, roll, taken = 0
    cdef bint is_barred, may_strike = False
    cdef Cell cell
    turn.everywhere = Cell(turn.rules.all_filled, 0, 1)
    turn.announced_column, turn.must_announce = -1, True
    for column in range(turn.game.count):
        cell = turn.card.columns[column].cell
        turn.everywhere.filled &= cell.filled
        turn.everywhere.carry &= cell.carry
        turn.playable[column] = playable_in(turn.game, column, cell.filled)
        if turn.playable[column]:
            taken |= turn.game.takes[column]
            if turn.game.takes[column] & ANNOUNCED:
                turn.announced_column = column
            else:
                turn.must_announce = False
    for face in range(6 * turn.rules.has_extra_yahtzees):
        roll = turn.rules.lattice.all_alike[face]
        for box in range(turn.rules.boxes):
            is_barred = entries(turn.rules, turn.everywhere, roll, False)[box] == BARRED
            turn.is_barred[turn.game.slot_of[roll][box]] = is_barred
            may_strike |= is_barred and not turn.everywhere.filled >> box & 1

    turn.whole = taken & (WHOLE | FIRST) != 0
    turn.struck = (turn.whole + 1) * (may_strike or not taken & ANY)
    turn.ways = max(turn.whole, turn.struck) + 1
    for box in range(turn.rules.boxes):
        turn.announced[box] = 0
        if turn.announced_column >= 0 and turn.playable[turn.announced_column] >> box & 1:
            turn.announced[box], turn.ways = turn.ways, turn.ways + 1
    turn.passes = (turn.ways - 1) // turn.lanes + 1

    turn.lift = -INFINITY
    turn.later.begin(&turn.card, turns - 1)
    for column in range(turn.game.count):
        for box in range(turn.rules.boxes):
            if turn.playable[column] >> box & 1:
                turn.later.choose_box(column, box)
                value_box(turn, LATER_ROLL, column, box)
                if turn.rules.has_first_roll_points:
                    value_box(turn, FIRST_ROLL, column, box)
                if turn.struck:
                    value_box(turn, STRUCK, column, box)


cdef inline void value_box(ColumnTurn turn, int kind, int column, int box) noexcept nogil:
    cdef int slot, roll, earned
    cdef bint has_bonus
    cdef int64_t key = -1
    cdef double worth, later = 0, lift = turn.lift
    cdef Column filled
    for slot in range(turn.game.first_slot[box], turn.game.first_slot[box + 1]):
        roll, filled = turn.game.roll_in[slot], turn.card.columns[column]
        has_bonus = turn.everywhere.carry and is_all_alike(turn.rules.lattice, roll)
        earned = enter(turn.game, &filled, box, turn.points(kind, column, box, roll), has_bonus)
        if key_of(&filled) != key:
            key, later = key_of(&filled), turn.later.after(&filled)
        turn.worth[kind][column][slot] = worth = earned * turn.game.times[column] + later
        lift = max(lift, 1 - worth)
    turn.lift = lift


cdef inline floating* lane(ColumnTurn turn, floating* work, int way, int vector) noexcept nogil:
    return work + turn.way_start[way] + vector * turn.lanes


cdef void offer(
    ColumnTurn turn, floating* work, int way, int kind, int column, unsigned boxes
) noexcept nogil:
    """Let a way fill these boxes of a column."""
    cdef floating* slots = lane(turn, work, way, turn.rules.lattice.nodes)
    cdef const double* worth = turn.worth[kind][column]
    cdef int box, slot, lanes = turn.lanes
    cdef bint heeds_joker = way <= turn.whole
    while boxes:
        box, boxes = lowest_bit(boxes), boxes & boxes - 1
        for slot in range(turn.game.first_slot[box], turn.game.first_slot[box + 1]):
            if not heeds_joker & turn.is_barred[slot]:
                slots[slot * lanes] = max(slots[slot * lanes], <floating>(worth[slot] + turn.lift))


cdef void score_rolls(ColumnTurn turn, floating* work, bint is_first) noexcept nogil:
    """Give each roll the worth of its best box, in each way."""
    cdef int kind = FIRST_ROLL if is_first and turn.rules.has_first_roll_points else LATER_ROLL
    cdef const Lattice* lattice = turn.rules.lattice
    cdef int column, box, each, slots = turn.game.first_slot[turn.rules.boxes]
    cdef int groups = turn.game.fours.shape[0] - lattice.rolls
    cdef floating* table
    fold = turn.rules.kernel.fold if floating is double else turn.rules.kernel.fold_floats
    for each in range(turn.passes):
        memset(lane(turn, work, each * turn.lanes, lattice.nodes), 0, slots * turn.vector_bytes)
    for column in range(turn.game.count):
        if turn.whole and turn.game.takes[column] & ANY:
            offer(turn, work, 0, kind, column, turn.playable[column])
        if turn.game.takes[column] & (FIRST_THROW if is_first else WHOLE_THROW):
            offer(turn, work, turn.whole, kind, column, turn.playable[column])
        if turn.struck:
            offer(turn, work, turn.struck, STRUCK, column, turn.playable[column])
    for box in range(turn.rules.boxes):
        if turn.announced[box]:
            offer(turn, work, turn.announced[box], kind, turn.announced_column, 1 << box)
    for each in range(turn.passes):
        table = lane(turn, work, each * turn.lanes, lattice.nodes)
        fold(table, &turn.game.fours[0, 0], groups, table + slots * turn.lanes)
        fold(table, &turn.game.fours[groups, 0], lattice.rolls, table - lattice.rolls * turn.lanes)


cdef void already_scored(const Turn* turn, int level, void* work) noexcept nogil:
    pass


cdef void climb_level(ColumnTurn turn, floating* work, int level) noexcept nogil:
    """Leave the value of each roll with so many rolls left, and of each keep with one more."""
    cdef const Lattice* lattice = turn.rules.lattice
    cdef Turn sweeps = Turn(lattice, already_scored, NULL, NULL)
    cdef int each, way, node, lanes = turn.lanes, keeps = lattice.keeps, rolls = lattice.rolls
    cdef floating* some
    cdef floating* other
    # With the same boxes on offer, a roll's value one level down will do for its best box.
    if level == 0 or turn.struck or (level == turn.top and has_own_first_roll(turn)):
        score_rolls(turn, work, level == turn.top)
    for way in range(turn.whole + 1 if turn.struck and level == 0 else 0):
        some, other = lane(turn, work, way, keeps), lane(turn, work, turn.struck, keeps)
        for node in range(rolls):
            if some[node * lanes] == 0:
                some[node * lanes] = other[node * lanes]
    for each in range(turn.passes):
        (turn.rules.kernel.climb if floating is double else turn.rules.kernel.climb_floats)(
            &sweeps, level, level + 1, lane(turn, work, each * lanes, 0)
        )
    if level == turn.top:
        return
    # Keeping nothing leads to a whole throw, and any other keep does not.
    some, other = lane(turn, work, 0, 0), lane(turn, work, turn.whole, 0)
    some[0] = other[0]
    for node in range(keeps * turn.whole):
        other[node * lanes] = some[node * lanes]
    for each in range(turn.passes):
        some = lane(turn, work, each * lanes, 0)
        memcpy(some + (turn.kept_start + level * keeps) * lanes, some, keeps * turn.vector_bytes)


cdef bint has_own_first_roll(ColumnTurn turn) noexcept nogil:
    cdef int column, taken = 0
    for column in range(turn.game.count):
        taken |= turn.game.takes[column]
    return turn.rules.has_first_roll_points or taken & FIRST


cdef double mean_of_first_roll(ColumnTurn turn, floating* work) noexcept nogil:
    cdef const Lattice* lattice = turn.rules.lattice
    cdef const floating* ways[MAX_WAYS]
    cdef floating even, odd
    cdef double total = 0
    cdef int way, roll, count = 1, lanes = turn.lanes
    climb_level(turn, work, turn.top)
    if turn.announced_column < 0:
        return lane(turn, work, turn.whole, 0)[0]
    ways[0] = lane(turn, work, turn.ways - 1 if turn.must_announce else turn.whole, lattice.keeps)
    for way in range(max(turn.whole, turn.struck) + 1, turn.ways):
        ways[count], count = lane(turn, work, way, lattice.keeps), count + 1
    ways[count] = ways[0]
    for roll in range(lattice.rolls):
        even = odd = 0  # two maxima run side by side
        for way in range(0, count, 2):
            even, odd = max(even, ways[way][roll * lanes]), max(odd, ways[way + 1][roll * lanes])
        total += <double>max(even, odd) * lattice.orderings[roll]
    return total / 6.0**lattice.dice


cdef inline void add_move(Moves* moves, int action, double value) noexcept nogil:
    moves.actions[moves.count], moves.values[moves.count] = action, value
    moves.count += 1


cdef inline void add_score(
    ColumnTurn turn, Moves* moves, int column, int box, int roll
) noexcept nogil:
    cdef double worth = turn.worth[moves.kind][column][turn.game.slot_of[roll][box]]
    add_move(moves, turn.rules.lattice.nodes + column * turn.rules.boxes + box, worth + turn.lift)


cdef inline void add_scores(ColumnTurn turn, Moves* moves, int column, int roll) noexcept nogil:
    cdef int box
    cdef unsigned boxes = turn.playable[column]
    while boxes:
        box, boxes = lowest_bit(boxes), boxes & boxes - 1
        if moves.kind == STRUCK or not turn.is_barred[turn.game.slot_of[roll][box]]:
            add_score(turn, moves, column, box, roll)


cdef inline void add_keeps(
    ColumnTurn turn, Moves* moves, int way, int roll, int level
) noexcept nogil:
    cdef const Lattice* lattice = turn.rules.lattice
    cdef const double* doubles = <double*>turn.work
    cdef const float* floats = <float*>turn.work
    cdef int index, node, at, start = turn.kept_start + (level - 1) * lattice.keeps
    for index in range(lattice.keep_count[roll] if level else 0):
        node = lattice.keeps_of[roll][index]
        at = turn.way_start[way] + (start + node) * turn.lanes
        add_move(moves, node, doubles[at] if turn.in_doubles else floats[at])

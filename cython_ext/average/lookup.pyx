"""The quick way to the best average: any states side by side in the lanes of the turn kernel."""

cimport cython
from libc.math cimport INFINITY
from libc.stdint cimport uint16_t

from yahtzee_solver._native.cards cimport CardIndex, row_of
from yahtzee_solver._native.kernel cimport (MAX_BOXES, MAX_COLUMNS, MAX_DICE, MAX_LANES,
                                            VECTOR_BYTES, Entry, Lattice, allocate, check_shape,
                                            prefetch_line)
from yahtzee_solver._native.plan cimport ALIKE_ROW, UPPER_ROWS, Plan, plan_row
from yahtzee_solver._native.rules cimport (JOKER_CASES, UPPER_BOXES, Cell, RuleTables, capped,
                                           earns_upper_bonus, holds_50, joker_case, playable, write)
from yahtzee_solver._native.step cimport Game, read_game

# Adding one of these shuts out a box, without a branch that mixed positions make unpredictable.
cdef double[2] UNLESS = [-INFINITY, 0]


@cython.final
cdef class Lookup:
    """`values` has the shape of `cards`.

    The methods that Python sees hold the GIL while they use the scratch space, so threads may
    share one. An action is numbered as in kernel.h.
    """

    def __cinit__(self, CardIndex cards not None, const double[:, :, ::1] values):
        cards.check_table(values)
        self.rules, self.cards, self.values = cards.rules, cards, values
        self.lanes = self.rules.kernel.lanes
        self.plan = Plan(self.rules, self.lanes)
        self.plan.for_mixed_cards()
        for is_first in range(1 + self.rules.has_first_roll_points):
            list_entries(self, is_first)

    def best_action(self, cell, dice, rolls_left):
        """Return the action, or -1 unless all is plain: ints or digits, and a move to make."""
        cdef int roll = plain_roll(self.rules.lattice, dice), left = self.rules.rolls_a_turn - 1
        if rolls_left is not None:
            left = small_int(rolls_left) if small_int(rolls_left) <= left else -1
        cdef Cell checked = self.cards.checked_cell(cell)
        if roll < 0 or left < 0 or checked.filled == self.rules.all_filled:
            return -1
        prepare(self, checked, left)
        return first_best(self, 0, checked, roll, left).action

    def action_values(self, cell, int roll, int rolls_left):
        """Return {action: value} for the legal moves in tie order, with keeping every die last."""
        cdef const Lattice* lattice = self.rules.lattice
        cdef Cell checked = self.cards.checked_cell(cell)
        if not (0 <= roll < lattice.rolls and 0 <= rolls_left < self.rules.rolls_a_turn):
            raise ValueError(f"there is no roll {roll} with {rolls_left} rolls left")
        cdef double by_box[MAX_BOXES]
        cdef double by_keep[MAX_COLUMNS]
        cdef int index, keeps = lattice.keep_count[roll] if rolls_left else 0
        prepare(self, checked, rolls_left)
        value_boxes(self, 0, checked, roll, rolls_left, by_box)
        # Copied first: making Python objects can let another thread in.
        for index in range(keeps):
            by_keep[index] = node_value(self, 0, lattice.keeps_of[roll][index])
        by_keep[keeps] = node_value(self, 0, lattice.keeps + roll)
        values = {}
        for index in range(self.rules.boxes):
            if by_box[index] > -INFINITY:
                values[lattice.nodes + index] = by_box[index]
        for index in range(keeps):
            values[lattice.keeps_of[roll][index]] = by_keep[index]
        if rolls_left:
            values[lattice.keeps + roll] = by_keep[keeps]
        return values

    cdef void prefetch(self, Cell cell) noexcept nogil:
        """Start to fetch what `load` will read."""
        cdef const double* following
        cdef int box, row = row_of(self.cards, cell.filled)
        for box in range(self.rules.boxes):
            following = &self.values[
                cell.carry, row_after(self, cell.filled, row, box), cell.upper
            ]
            prefetch_line(following)
            if box < UPPER_BOXES:
                prefetch_line(following + 8)
                prefetch_line(following + 16)

    cdef void load(self, int lane, Cell cell) noexcept nogil:
        """Write the values of the states that can follow the cell into one lane of the rows."""
        cdef double* rows = <double*>self.plan.rows + lane
        cdef const double* following
        cdef Py_ssize_t lanes = self.lanes
        cdef double[2] bonus = [0, self.rules.upper_bonus]
        cdef double shut
        cdef int box, dice, upper, next_row, carry
        cdef int most_dice = self.rules.lattice.dice
        cdef int boxes = playable(self.rules, cell.filled), row = row_of(self.cards, cell.filled)
        for box in range(UPPER_BOXES):
            shut = UNLESS[boxes >> box & 1]
            following = &self.values[cell.carry, row_after(self, cell.filled, row, box), 0]
            for dice in range(MAX_DICE + 1):  # a bound that the compiler knows
                if dice <= most_dice:
                    upper = capped(self.rules, cell.upper + dice * (box + 1))
                    rows[(UPPER_ROWS * box + dice) * lanes] = (
                        following[upper] + bonus[earns_upper_bonus(self.rules, cell.upper, upper)]
                        + shut
                    )
        for box in range(UPPER_BOXES, self.rules.boxes):
            shut, next_row = UNLESS[boxes >> box & 1], row_after(self, cell.filled, row, box)
            rows[plan_row(self.rules, box, 0) * lanes] = (
                shut + self.values[cell.carry, next_row, cell.upper]
            )
            if 1 << box == self.rules.yahtzee_bit:
                carry = write(self.rules, cell, box, 1, False).cell.carry
                rows[plan_row(self.rules, box, 1) * lanes] = (
                    shut + self.values[carry, next_row, cell.upper]
                )

    cdef void load_for_keeps(self, int lane, Cell cell) noexcept nogil:
        """Load the lane, and add what only the kernel needs."""
        self.load(lane, cell)
        if self.rules.has_extra_yahtzees:
            load_all_alike(self, <double*>self.plan.rows + lane, cell)

    cdef void value_keeps(self, int rolls_left) noexcept nogil:
        self.rules.kernel.keep_values(
            &self.plan.program, <double*>self.plan.rows, rolls_left, self.plan.work
        )


@cython.final
cdef class Policy:
    """The best action for every roll of a turn. For one thread at a time."""

    def __cinit__(self, CardIndex cards not None, values):
        self.rules, self.lookup = cards.rules, Lookup(cards, values)
        cdef size_t positions = self.rules.rolls_a_turn * self.rules.lattice.rolls
        self.spare = allocate(self.lookup.plan.memory, self.rules.lattice.nodes * VECTOR_BYTES)
        self.choices = <double*>allocate(self.lookup.plan.memory, positions * VECTOR_BYTES)

    def write(self, const Game[::1] states not None, uint16_t[:, :, ::1] out not None):
        """Fill `out`, which is (states, rolls left, roll), with actions."""
        cdef int rolls = self.rules.lattice.rolls, levels = self.rules.rolls_a_turn
        shape = len(states), levels, rolls
        check_shape((out.shape[0], out.shape[1], out.shape[2]) == shape, "out")
        cdef Cell cells[MAX_LANES]
        cdef Game state
        cdef Py_ssize_t first = 0
        cdef int lane, count, position
        cdef uint16_t* actions
        cdef const double* choices
        with nogil:
            while first < states.shape[0]:
                count = min(self.lookup.lanes, states.shape[0] - first)
                for lane in range(count):
                    read_game(self.rules, &states[first + lane], &state)
                    cells[lane] = state.cell
                self.choose(cells, count)
                for lane in range(count):
                    actions, choices = &out[first + lane, 0, 0], choice_of(self, lane, 0, 0)
                    for position in range(levels * rolls):
                        actions[position] = <int>choices[position * self.lookup.lanes]
                first += count

    cdef void choose(self, const Cell* cells, int count) noexcept nogil:
        cdef int lane
        for lane in range(count):
            self.lookup.load_for_keeps(lane, cells[lane])
        self.rules.kernel.choose(
            &self.lookup.plan.program,
            <double*>self.lookup.plan.rows,
            self.lookup.entries[0],
            self.rules.boxes,
            self.lookup.plan.work,
            self.spare,
            self.choices,
        )
        if self.rules.has_extra_yahtzees:
            for lane in range(count):
                place_all_alike(self, lane, cells[lane])
        if self.rules.has_first_roll_points:
            choose_first_rolls(self, cells, count)


cdef inline int row_after(Lookup lookup, int filled, int row, int box) noexcept nogil:
    return row + lookup.cards.stride[box] * (~filled >> box & 1)


cdef inline int small_int(number) except -2:
    """The number, if it is an int from 0 to 99, and else -1."""
    return number if type(number) is int and 0 <= number < 100 else -1


cdef int plain_roll(const Lattice* lattice, dice) except -2:
    """The index of a roll given as plain digits or ints, or -1 if it needs real parsing."""
    cdef int face, node = 0
    cdef bint is_text = type(dice) is str
    if not (is_text or type(dice) is tuple or type(dice) is list) or len(dice) != lattice.dice:
        return -1
    for index in range(lattice.dice):
        face = ord(dice[index]) - ord("0") if is_text else small_int(dice[index])
        if not 1 <= face <= 6:
            return -1
        node = lattice.one_more[node][face - 1]
    return node - lattice.keeps


cdef void prepare(Lookup lookup, Cell cell, int rolls_left) noexcept:
    """Value one position's keeps, in lane 0."""
    if rolls_left:
        lookup.load_for_keeps(0, cell)
        lookup.value_keeps(rolls_left)
    else:
        lookup.load(0, cell)


cdef list_entries(Lookup lookup, int is_first):
    cdef RuleTables rules = lookup.rules
    cdef size_t size = rules.lattice.rolls * rules.boxes * sizeof(Entry)
    cdef Entry* entries = <Entry*>allocate(lookup.plan.memory, size)
    cdef int roll, case, own_box, box
    lookup.entries[is_first] = entries
    for box in range(rules.boxes):
        for roll in range(rules.lattice.rolls):
            entries[roll * rules.boxes + box] = make_entry(
                lookup, box, rules.points[is_first][roll][box]
            )
        for case in range(JOKER_CASES):
            for own_box in range(6):
                lookup.alike_entries[is_first][case][own_box][box] = make_entry(
                    lookup, box, rules.alike_points[is_first][case][own_box][box]
                )


cdef Entry make_entry(Lookup lookup, int box, int points) noexcept:
    cdef int row = plan_row(lookup.rules, box, max(points, 0))
    return Entry(row * lookup.lanes, points + UNLESS[points >= 0])


cdef void load_all_alike(Lookup lookup, double* rows, Cell cell) noexcept nogil:
    cdef const Entry* entries[6]
    cdef double best[6]  # side by side, since each maximum waits for the one before
    cdef int own_box, box
    for own_box in range(6):
        best[own_box] = 0
        entries[own_box] = lookup.alike_entries[0][
            joker_case(lookup.rules, cell.filled, own_box)
        ][own_box]
    for box in range(lookup.rules.boxes):
        for own_box in range(6):
            best[own_box] = max(
                best[own_box], rows[entries[own_box][box].at] + entries[own_box][box].gain
            )
    for own_box in range(6):
        rows[(ALIKE_ROW + own_box) * lookup.lanes] = (
            best[own_box] + holds_50(cell) * lookup.rules.yahtzee_bonus
        )


cdef void place_all_alike(Policy policy, int lane, Cell cell) noexcept nogil:
    """The kernel knows when to score dice that are all alike, but not where a joker sends them."""
    cdef int face, roll, rolls_left, box_action
    cdef double* choice
    for face in range(6):
        roll = policy.rules.lattice.all_alike[face]
        box_action = first_best(policy.lookup, lane, cell, roll, 0).action
        for rolls_left in range(policy.rules.rolls_a_turn):
            choice = choice_of(policy, lane, rolls_left, roll)
            if choice[0] >= policy.rules.lattice.nodes:
                choice[0] = box_action


cdef void choose_first_rolls(Policy policy, const Cell* cells, int count) noexcept nogil:
    """Nor does it know that some boxes pay more straight after the first roll."""
    cdef int lane, roll, rolls_left = policy.rules.rolls_a_turn - 1
    policy.lookup.value_keeps(rolls_left)
    for lane in range(count):
        for roll in range(policy.rules.lattice.rolls):
            choice_of(policy, lane, rolls_left, roll)[0] = first_best(
                policy.lookup, lane, cells[lane], roll, rolls_left
            ).action

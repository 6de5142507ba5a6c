"""The fast way to the best average: any states side by side in the lanes of the turn kernel."""

cimport cython
from cpython.long cimport PyLong_AsLongAndOverflow
from libc.math cimport INFINITY
from libc.stdint cimport uint8_t, uint16_t, uint32_t

from yahtzee_solver._native.kernel cimport (BARRED, MAX_BOXES, MAX_SUBSETS, MAX_DICE, MAX_LANES,
                                            VECTOR_BYTES, Entry, Lattice, allocate, check_shape,
                                            lowest_bit, prefetch_line)
from yahtzee_solver._native.plan cimport ALIKE_ROW, LOWER_ROW, PAID_ROW, UPPER_ROWS, Plan, plan_row
from yahtzee_solver._native.rules cimport (JOKER_CASES, LOCKED, UPPER_BITS, UPPER_BOXES, Cell,
                                           RuleTables, alike_bonus, carried_over, check_open,
                                           check_same_cells, holds_50, is_first_roll, joker_case,
                                           locked_boxes, most_carried, payouts_for, playable,
                                           spare_of, top_level, write)
from yahtzee_solver._native.step cimport Game, read_game
from yahtzee_solver._native.store cimport (Slots, ValueStore, address_of, card_start, check_held,
                                           has_cell, index_of, slots_of)

# Adding one of these shuts out a box, without a branch that mixed positions make unpredictable.
cdef double[2] UNLESS = [-INFINITY, 0]


@cython.final
cdef class Lookup:
    """Values the moves of positions from a store. `rules` may be for any variant of the kernel.

    The methods that Python sees hold the GIL while they use the scratch space, so threads may
    share one. An action is numbered as in kernel.h.
    """

    def __cinit__(self, RuleTables rules not None, ValueStore store not None):
        check_same_cells(rules, store.rules)
        store.check_values()
        self.rules, self.store = rules, store
        self.lanes = self.rules.kernel.lanes
        self.plan = Plan(self.rules, self.lanes, rules.lift)
        self.plan.for_mixed_cards()
        for is_first in range(1 + self.rules.has_first_roll_points):
            list_entries(self, is_first)
            if rules.lockable_boxes:
                list_entries(self, is_first + LOCKED)

    def best_action(self, cell, dice, rolls_left):
        """Return the action, or -1 unless all is plain: ints or digits, and a move to make."""
        cdef int roll = plain_roll(self.rules.lattice, dice), left = self.rules.rolls_a_turn - 1
        if rolls_left is not None:
            left = small_int(rolls_left)
        cdef Cell checked = checked_cell(self, cell)
        if roll < 0 or not 0 <= left < self.rules.rolls_a_turn:
            return -1
        if checked.filled == self.rules.all_filled:
            return -1
        cdef int level = left + spare_of(checked)
        self.value_moves(&checked, 1, level, NULL)
        return first_best(self, 0, checked, roll, level, self.plan.work)

    def action_values(self, cell, int roll, int rolls_left):
        """Return {action: value} for the legal moves in tie order, with keeping every die last."""
        cdef const Lattice* lattice = self.rules.lattice
        cdef Cell checked = checked_cell(self, cell)
        if not (0 <= roll < lattice.rolls and 0 <= rolls_left < self.rules.rolls_a_turn):
            raise ValueError(f"there is no roll {roll} with {rolls_left} rolls left")
        check_open(self.rules, checked)
        cdef double by_box[MAX_BOXES]
        cdef double by_keep[MAX_SUBSETS]
        cdef int level = rolls_left + spare_of(checked)
        cdef int index, keeps = lattice.keep_count[roll] if level else 0
        self.value_moves(&checked, 1, level, NULL)
        value_boxes(self, 0, checked, roll, level, by_box)
        # Copied first: making Python objects can let another thread in.
        for index in range(keeps):
            by_keep[index] = node_value(self, 0, lattice.keeps_of[roll][index])
        by_keep[keeps] = node_value(self, 0, lattice.keeps + roll)
        values = {}
        for index in range(self.rules.boxes):
            if by_box[index] > -INFINITY:
                values[lattice.nodes + index] = by_box[index] - self.rules.lift
        for index in range(keeps):
            values[lattice.keeps_of[roll][index]] = by_keep[index] - self.rules.lift
        if level:
            values[lattice.keeps + roll] = by_keep[keeps] - self.rules.lift
        return values

    cdef void prefetch(self, Cell cell) noexcept nogil:
        """Start to fetch what `load` will read."""
        cdef int box, boxes = playable(self.rules, cell.filled)
        cdef const char* values = address_of(
            self.store, slots_of(self.store, cell.filled).slot_of[cell.upper]
        )
        cdef const char* following
        cdef const int* stride = self.store.cards.stride
        cdef const uint32_t* starts = &self.store.starts[0]
        cdef size_t card = index_of(self.store, cell), size = self.store.card_size
        cdef size_t width = sizeof(double) if self.store.wide else sizeof(float)
        for box in range(UPPER_BOXES):
            following = values + width * card_start(starts, size, card + stride[box] * (boxes & 1))
            boxes >>= 1
            prefetch_line(following)
            prefetch_line(following + 64)
            if box >= 2:
                prefetch_line(following + 128)
        for box in range(UPPER_BOXES, self.rules.boxes):
            following = values + width * card_start(starts, size, card + stride[box] * (boxes & 1))
            boxes >>= 1
            prefetch_line(following)

    cdef void value_moves(
        self, const Cell* cells, int count, int level, double* kept
    ) noexcept nogil:
        """Load a lane for each cell, and value the keeps at a level. `kept` is as in kernel.h."""
        cdef int carried = load_lanes(self, cells, count, level)
        if level:
            self.rules.kernel.keep_values(
                &self.plan.program, <double*>self.plan.rows, carried, level, self.plan.work, kept
            )


@cython.final
cdef class Policy:
    """The best action for every roll of a turn. For one thread at a time."""

    def __cinit__(self, RuleTables rules not None, store):
        self.rules, self.lookup = rules, Lookup(rules, store)
        cdef size_t level_bytes = (rules.spares + rules.rolls_a_turn) * VECTOR_BYTES
        self.kept = <double*>allocate(self.lookup.plan.memory, level_bytes * rules.lattice.keeps)
        self.choices = <double*>allocate(self.lookup.plan.memory, level_bytes * rules.lattice.rolls)

    def write(self, const Game[::1] states not None, uint16_t[:, :, ::1] out not None):
        """Fill `out`, which is (states, level, roll), with actions up to each state's top level."""
        cdef int rolls = self.rules.lattice.rolls, lanes = self.lookup.lanes
        check_shape(out.shape[0] == states.shape[0] and out.shape[2] == rolls, "out")
        cdef Cell cells[MAX_LANES]
        cdef Game state
        cdef Py_ssize_t first = 0, stride = out.shape[1] * rolls
        cdef int lane, count, levels
        cdef uint16_t* actions
        cdef const double* choices
        with nogil:
            while first < states.shape[0]:
                count = 0
                while count < min(lanes, states.shape[0] - first):
                    read_game(self.rules, &states[first + count], &state)
                    check_open(self.rules, state.cell)
                    check_held(self.lookup.store, state.cell)
                    if count and state.cell.carry != cells[0].carry:
                        break
                    cells[count], count = state.cell, count + 1
                levels = top_level(self.rules, cells[0]) + 1
                if levels > out.shape[1]:
                    raise ValueError("out has the wrong shape")
                self.choose(cells, count)
                actions, choices = &out[first, 0, 0], self.choices
                for _ in range(levels * rolls):
                    for lane in range(count):
                        actions[lane * stride] = <int>choices[lane]
                    actions, choices = actions + 1, choices + lanes
                first += count

    cdef void choose(self, const Cell* cells, int count) noexcept nogil:
        """Find the best action for every roll, in cells that have the same carry."""
        cdef int lane
        load_lanes(self.lookup, cells, count, max(top_level(self.rules, cells[0]), 1))
        self.rules.kernel.choose(
            &self.lookup.plan.program,
            <double*>self.lookup.plan.rows,
            spare_of(cells[0]),
            self.lookup.entries + payouts_for(self.rules, cells[0], False),
            self.rules.boxes,
            self.lookup.plan.work,
            self.kept,
            self.choices,
        )
        for lane in range(count if self.rules.has_extra_yahtzees else 0):
            place_all_alike(self, lane, cells[lane])


cdef Cell checked_cell(Lookup lookup, cell) except *:
    cdef Cell checked = lookup.rules.checked_cell(cell)
    if not has_cell(lookup.store, checked):
        raise ValueError(f"the cell {cell} is outside the table")
    return checked


cdef int load_lanes(Lookup lookup, const Cell* cells, int count, int level) noexcept nogil:
    """Load the rows that scoring at any level up to this one reads, and return their last block."""
    cdef int lane, block, at, own, most = 0
    cdef double* rows
    for lane in range(count):
        most = max(most, carried_over(lookup.rules, cells[lane], level))
    most = min(most, lookup.rules.spares - 1)
    for block in range(most + 1):  # shut every box, so that only the open ones need loading
        rows = <double*>lookup.plan.rows + block * lookup.plan.program.block
        for at in range((LOWER_ROW + lookup.rules.boxes - UPPER_BOXES) * lookup.lanes):
            rows[at] = -INFINITY
    for lane in range(count):
        own = min(most_carried(lookup.rules, cells[lane]), most)
        for block in range(most + 1):
            rows = <double*>lookup.plan.rows + block * lookup.plan.program.block + lane
            if lookup.store.wide:
                load(lookup, lookup.store.wide, rows, cells[lane], min(block, own))
            else:
                load(lookup, lookup.store.narrow, rows, cells[lane], min(block, own))
            if level and lookup.rules.has_extra_yahtzees:
                load_all_alike(lookup, rows, cells[lane])
    return most


ctypedef fused Number:
    double
    float


cdef inline void load(
    Lookup lookup, const Number* values, double* rows, Cell cell, int carried
) noexcept nogil:
    """Write the values of the states that can follow the cell."""
    cdef Py_ssize_t box, dice, lanes = lookup.lanes, most_dice = lookup.rules.lattice.dice
    cdef const int* bonus = lookup.rules.upper_bonus_at + cell.upper
    cdef const Number* following
    cdef const uint8_t* slot_of
    cdef const Slots* slots
    cdef double* row
    cdef int is_open, flag, boxes = playable(lookup.rules, cell.filled)
    cdef Py_ssize_t points
    cdef const int* stride = lookup.store.cards.stride
    cdef const uint32_t* starts = &lookup.store.starts[0]
    cdef size_t start, card = index_of(lookup.store, cell), size = lookup.store.card_size
    cdef unsigned left = boxes & UPPER_BITS
    while left:
        box, left = lowest_bit(left), left & left - 1
        slots = slots_of(lookup.store, cell.filled | 1 << box)
        start = card_start(starts, size, card + stride[box])
        following = values + start + carried * slots.spare_stride
        slot_of, row, points = slots.slot_of + cell.upper, rows + UPPER_ROWS * box * lanes, 0
        for dice in range(MAX_DICE + 1):  # a bound that the compiler knows
            if dice <= most_dice:
                row[0] = <double>following[slot_of[points]] + (bonus[points] - bonus[0])
                row, points = row + lanes, points + box + 1
    slots = slots_of(lookup.store, cell.filled)
    values, carried = values + slots.slot_of[cell.upper], carried * slots.spare_stride
    left = boxes & ~UPPER_BITS
    while left:
        box, left = lowest_bit(left), left & left - 1
        start = card_start(starts, size, card + stride[box])
        rows[(LOWER_ROW + box - UPPER_BOXES) * lanes] = values[start + carried]

    cdef int paying = boxes & ~locked_boxes(lookup.rules, cell), cards = lookup.store.cards.count
    left = lookup.rules.yahtzee_bit | lookup.rules.lockable_boxes
    while left:  # a shut one reads the cell's own value
        box, left = lowest_bit(left), left & left - 1
        is_open = boxes >> box & 1
        flag = holds_50(write(lookup.rules, cell, box, 1, False).cell) - holds_50(cell)
        start = card_start(starts, size, card + (stride[box] + flag * cards & -is_open))
        rows[(PAID_ROW + box - UPPER_BOXES) * lanes] = (
            UNLESS[paying >> box & 1] + values[start + (carried & -is_open)]
        )


cdef inline int small_int(number) except -2:
    """The number, if it is an int from 0 to 99, and else -1."""
    cdef int overflow
    cdef long found = PyLong_AsLongAndOverflow(number, &overflow) if type(number) is int else -1
    return found if 0 <= found < 100 else -1


cdef int plain_roll(const Lattice* lattice, dice) except -2:
    """The index of a roll given as plain digits or ints, or -1 if it needs real parsing."""
    cdef int index, face, node = 0
    cdef bint is_text = type(dice) is str
    if not (is_text or type(dice) is tuple or type(dice) is list) or len(dice) != lattice.dice:
        return -1
    cdef tuple faces = tuple(dice)
    for index in range(lattice.dice):
        face = ord(faces[index]) - ord("0") if is_text else small_int(faces[index])
        if not 1 <= face <= 6:
            return -1
        node = lattice.one_more[node][face - 1]
    return node - lattice.keeps


cdef list_entries(Lookup lookup, int payouts):
    cdef RuleTables rules = lookup.rules
    cdef size_t size = rules.lattice.rolls * rules.boxes * sizeof(Entry)
    cdef Entry* entries = <Entry*>allocate(lookup.plan.memory, size)
    cdef int roll, case, own_box, box
    lookup.entries[payouts] = entries
    for box in range(rules.boxes):
        for roll in range(rules.lattice.rolls):
            entries[roll * rules.boxes + box] = make_entry(
                lookup, box, rules.points[payouts][roll][box]
            )
        for case in range(JOKER_CASES):
            for own_box in range(6):
                lookup.alike_entries[payouts][case][own_box][box] = make_entry(
                    lookup, box, rules.alike_points[payouts][case][own_box][box]
                )


cdef Entry make_entry(Lookup lookup, int box, int points) noexcept:
    cdef int row = plan_row(lookup.rules, box, max(points, 0))
    return Entry(row * lookup.lanes, points + lookup.rules.lift + UNLESS[points != BARRED])


cdef void load_all_alike(Lookup lookup, double* rows, Cell cell) noexcept nogil:
    """Write the worth of the best box for each roll that is all alike.

    In another face's upper box the dice score 0, so the best of those is shared. That may be the
    own box, which is harmless: with its points it is never worse.
    """
    cdef const Entry* entries[6]
    cdef double best[6]  # side by side, since each maximum waits for the one before
    cdef double zero = -INFINITY
    cdef int own_box, box, payouts = payouts_for(lookup.rules, cell, False)
    for box in range(UPPER_BOXES):
        zero = max(zero, rows[UPPER_ROWS * box * lookup.lanes])
    for own_box in range(6):
        entries[own_box] = lookup.alike_entries[payouts][
            joker_case(lookup.rules, cell.filled, own_box)
        ][own_box]
        best[own_box] = max(
            max(0.0, zero + entries[own_box][(own_box + 1) % 6].gain),  # -inf if a joker bars them
            rows[entries[own_box][own_box].at] + entries[own_box][own_box].gain,
        )
    cdef unsigned left = playable(lookup.rules, cell.filled) & ~UPPER_BITS
    while left:
        box, left = lowest_bit(left), left & left - 1
        for own_box in range(6):
            best[own_box] = max(
                best[own_box], rows[entries[own_box][box].at] + entries[own_box][box].gain
            )
    for own_box in range(6):
        rows[(ALIKE_ROW + own_box) * lookup.lanes] = best[own_box] + alike_bonus(lookup.rules, cell)


cdef void place_all_alike(Policy policy, int lane, Cell cell) noexcept nogil:
    """Correct the choices for dice that are all alike, since the kernel knows no jokers."""
    cdef int face, roll, level, box_action
    cdef double* choice
    for face in range(6):
        roll = policy.rules.lattice.all_alike[face]
        box_action = best_in_turn(policy, lane, cell, roll, 0)
        for level in range(top_level(policy.rules, cell) + 1):
            choice = choice_of(policy, lane, level, roll)
            if carried_over(policy.rules, cell, level) or is_first_roll(policy.rules, cell, level):
                choice[0] = best_in_turn(policy, lane, cell, roll, level)
            elif choice[0] >= policy.rules.lattice.nodes:
                choice[0] = box_action

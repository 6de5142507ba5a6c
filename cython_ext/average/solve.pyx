"""Backward induction over a table: the lanes are classes of upper subtotals."""

cimport cython
from libc.math cimport INFINITY
from libc.stdint cimport uint8_t
from libc.string cimport memcpy, memset

from yahtzee_solver._native.cards cimport has_card
from yahtzee_solver._native.kernel cimport (AVERAGE_DICE, BEST_DICE, MAX_LANES, MAX_SUBTOTAL,
                                            WORST_DICE, allocate, lowest_bit, prefetch_line)
from yahtzee_solver._native.plan cimport ROWS, UPPER_ROWS, Plan, has_paid_row, plan_row
from yahtzee_solver._native.rules cimport (UNCAPPED_SUBTOTALS, UPPER_BITS, UPPER_BOXES, Cell,
                                           RuleTables, boxes_in, is_cell, locked_boxes, make_cell,
                                           most_carried, most_spare, playable, with_spare, write)
from yahtzee_solver._native.store cimport Slots, ValueStore, address_of, slots_of, start_of

cdef enum:
    MOST_LANES = (MAX_SUBTOTAL // MAX_LANES + 1) * MAX_LANES  # every subtotal, in whole vectors
    STRIDE = MOST_LANES + MAX_LANES  # a power of two would crowd the rows in the cache

AVERAGE, WORST, BEST = AVERAGE_DICE, WORST_DICE, BEST_DICE


# What each lane solves, for one set of filled upper boxes.
cdef struct Lanes:
    int count
    bint is_run  # the lanes hold the last slots in order, so rows are copied, not picked from
    uint8_t slot[MAX_SUBTOTAL + 1]
    uint8_t subtotal[MAX_SUBTOTAL + 1]
    uint8_t lane_of[MAX_SUBTOTAL + 1]  # by slot


# Cards that are solved together, so that the next fills the vector that one has begun.
cdef struct Group:
    int count
    int filled_on_every_card
    int filled[MOST_LANES]
    int first_lane[MOST_LANES + 1]  # of each card, and then the count of lanes


@cython.final
cdef class Solver:
    """One thread's share of a solve.

    `order` lists sets of filled boxes, and a card's successors must be solved before it. With
    `dice_fall` WORST or BEST, a value is the points that are certain, or the most there can be.
    """

    cdef RuleTables rules
    cdef ValueStore store
    cdef Plan plan
    cdef const int[::1] order
    cdef int dice_fall
    cdef double bonus_at[UNCAPPED_SUBTOTALS]  # with any extra
    cdef double* solved  # by [spare rolls][lane]
    cdef Lanes lanes[UPPER_BITS + 1]
    cdef double not_allowed[MOST_LANES]

    def __cinit__(
        self,
        ValueStore store not None,
        const int[::1] order not None,
        int dice_fall=AVERAGE_DICE,
        double extra_bonus=0,
    ):
        if not store.is_writable:
            raise ValueError("the store has no values to write")
        self.rules, self.store, self.order = store.rules, store, order
        self.plan = Plan(self.rules, STRIDE, self.rules.lift)
        cdef size_t size = self.rules.spares * STRIDE * sizeof(double)
        self.solved = <double*>allocate(self.plan.memory, size)
        self.dice_fall = dice_fall
        for upper in range(UNCAPPED_SUBTOTALS):
            extra = extra_bonus * (upper >= self.rules.first_tier)
            self.bonus_at[upper] = self.rules.upper_bonus_at[upper] + extra
        for upper_boxes in range(UPPER_BITS + 1):
            assign_lanes(store, upper_boxes, &self.lanes[upper_boxes])
        for lane in range(MOST_LANES):
            self.not_allowed[lane] = -INFINITY

    def __call__(self, Py_ssize_t start, Py_ssize_t stop):
        """Solve `order[start:stop]`."""
        cdef Group groups[2]
        cdef Group* group = &groups[0]
        cdef Group* upcoming = &groups[1]
        if not 0 <= start <= stop <= self.order.shape[0]:
            raise ValueError(f"there are no cards {start} to {stop}")
        with nogil:
            start = self.take_cards(group, start, stop)
            while group.count:
                start = self.take_cards(upcoming, start, stop)
                self.solve_group(group, upcoming)
                group, upcoming = upcoming, group

    cdef Py_ssize_t take_cards(
        self, Group* group, Py_ssize_t start, Py_ssize_t stop
    ) noexcept nogil:
        """Fill the group from `order[start:stop]`, and return where the next one starts."""
        cdef Py_ssize_t index
        cdef int filled, lanes
        group.count = group.first_lane[0] = 0
        group.filled_on_every_card = self.rules.all_filled
        for index in range(start, stop):
            filled = self.order[index]
            if not (is_cell(self.rules, filled, 0, 0) and has_card(self.store.cards, filled)):
                continue
            if filled == self.rules.all_filled:
                continue
            lanes = group.first_lane[group.count] + self.lanes[filled & UPPER_BITS].count
            if group.count and (lanes > MOST_LANES or not may_join(self.rules, group, filled)):
                return index
            group.filled[group.count] = filled
            group.filled_on_every_card &= filled
            group.count += 1
            group.first_lane[group.count] = lanes
        return stop

    cdef void solve_group(self, const Group* group, const Group* upcoming) noexcept nogil:
        cdef int flag, spare, index, filled = group.filled[0]
        cdef int most = 0 if self.store.ignores_spare else most_spare(self.rules, filled)
        for flag in range(self.rules.flags):
            if make_cell(self.rules, filled, 0, flag).carry == flag:
                self.solve_lanes(group, flag, most, upcoming)
            elif not self.store.is_whole:  # in which a flag that the card cannot have is ignored
                continue
            for index in range(group.count):
                for spare in range(most + 1):
                    self.scatter(
                        self.solved + spare * STRIDE + group.first_lane[index],
                        with_spare(Cell(group.filled[index], 0, flag), spare),
                    )

    cdef void solve_lanes(
        self, const Group* group, int flag, int most, const Group* upcoming
    ) noexcept nogil:
        cdef Cell common = Cell(group.filled_on_every_card, 0, flag)
        cdef int index, carried, planned = playable(self.rules, common.filled)
        for index in range(group.count):
            for carried in range(most_carried(self.rules, with_spare(common, most)) + 1):
                self.gather(
                    with_spare(Cell(group.filled[index], 0, flag), carried),
                    planned,
                    <double*>self.plan.rows + carried * ROWS * STRIDE + group.first_lane[index],
                )
        for index in range(upcoming.count):
            self.prefetch(make_cell(self.rules, upcoming.filled[index], 0, flag))
        self.plan.for_card(common)
        self.rules.kernel.turn_values(
            &self.plan.program,
            <double*>self.plan.rows,
            group.first_lane[group.count],
            most,
            self.dice_fall,
            self.plan.work,
            self.solved,
            STRIDE,
        )
        for carried in range(most + 1 if self.rules.lift else 0):
            for index in range(group.first_lane[group.count]):
                self.solved[carried * STRIDE + index] -= self.rules.lift

    cdef void gather(self, Cell card, unsigned planned, double* rows) noexcept nogil:
        """Write the card's lanes in the rows of each planned box."""
        cdef const Lanes* lanes = &self.lanes[card.filled & UPPER_BITS]
        cdef int box, row
        while planned:
            box, planned = lowest_bit(planned), planned & planned - 1
            if card.filled >> box & 1:  # an upper box, as the group shares its lower ones
                for row in range(UPPER_ROWS * box, UPPER_ROWS * box + self.rules.lattice.dice + 1):
                    self.shut_out(lanes, rows + row * STRIDE)
            elif box < UPPER_BOXES:
                self.gather_upper(lanes, card, box, rows + UPPER_ROWS * box * STRIDE)
            else:
                self.gather_lower(lanes, card, box, 0, rows)
                if has_paid_row(self.rules, box):
                    self.gather_lower(lanes, card, box, 1, rows)

    cdef inline void shut_out(self, const Lanes* lanes, double* row) noexcept nogil:
        memcpy(row, self.not_allowed, lanes.count * sizeof(double))

    cdef void prefetch(self, Cell card) noexcept nogil:
        """Start to fetch what a card will read and write, while the one before it is solved."""
        cdef int box, left = playable(self.rules, card.filled)
        cdef int lowest = self.lanes[card.filled & UPPER_BITS].slot[0] * self.store.is_whole
        self.prefetch_slots(card, 0)
        while left:
            box, left = lowest_bit(left), left & left - 1
            self.prefetch_slots(Cell(card.filled | 1 << box, 0, card.carry), lowest)

    cdef inline void prefetch_slots(self, Cell card, int lowest) noexcept nogil:
        cdef size_t start = start_of(self.store, card)
        cdef const char* line = address_of(self.store, start + lowest)
        cdef int count = slots_of(self.store, card.filled).count
        cdef const char* end = address_of(self.store, start + count)
        while line < end:
            prefetch_line(line)
            line += 64
        prefetch_line(end - 1)

    cdef inline const double* values_of(self, Cell card, double* widened) noexcept nogil:
        """The card's values, by slot."""
        cdef size_t slot, start = start_of(self.store, card)
        if self.store.wide:
            return self.store.wide + start
        for slot in range(<size_t>slots_of(self.store, card.filled).count):
            widened[slot] = self.store.narrow[start + slot]
        return widened

    cdef void gather_lower(
        self, const Lanes* lanes, Cell card, int box, int points, double* rows
    ) noexcept nogil:
        cdef double widened[MAX_SUBTOTAL + 1]
        cdef double* row = rows + plan_row(self.rules, box, points) * STRIDE
        cdef const double* following = self.values_of(
            write(self.rules, card, box, points, False).cell, widened
        )
        cdef int lane
        if points and locked_boxes(self.rules, card) >> box & 1:
            self.shut_out(lanes, row)
        elif lanes.is_run:
            memcpy(row, following + lanes.slot[0], lanes.count * sizeof(double))
        else:
            for lane in range(lanes.count):
                row[lane] = following[lanes.slot[lane]]

    cdef void gather_upper(
        self, const Lanes* lanes, Cell card, int box, double* row
    ) noexcept nogil:
        cdef double widened[MAX_SUBTOTAL + 1]
        cdef Cell after = write(self.rules, card, box, 0, False).cell
        cdef const double* following = self.values_of(after, widened)
        cdef const uint8_t* slot_of = slots_of(self.store, after.filled).slot_of
        cdef int dice, upper, lane, first_tier = self.rules.first_tier
        cdef int lowest = lanes.subtotal[0], last = lanes.count - 1

        # The worth of going from below the first tier to each subtotal.
        cdef double reaching[UNCAPPED_SUBTOTALS]
        cdef int highest = lanes.subtotal[last] + self.rules.lattice.dice * (box + 1)
        cdef const double* shifted
        if self.store.is_whole and lowest < first_tier:
            memcpy(reaching + lowest, following + lowest, (first_tier - lowest) * sizeof(double))
        else:
            for upper in range(lowest, min(first_tier, highest + 1)):
                reaching[upper] = following[slot_of[upper]]
        for upper in range(first_tier, highest + 1):
            reaching[upper] = following[slot_of[upper]] + self.bonus_at[upper]
        for dice in range(self.rules.lattice.dice + 1):
            shifted = reaching + dice * (box + 1)
            if lanes.subtotal[last] - lowest == last:
                memcpy(row, shifted + lowest, lanes.count * sizeof(double))
            else:
                for lane in range(lanes.count):
                    row[lane] = shifted[lanes.subtotal[lane]]
            lane = last
            while lane >= 0 and lanes.subtotal[lane] >= first_tier:  # these earn only the rise
                upper = lanes.subtotal[lane] + dice * (box + 1)
                row[lane] = following[slot_of[upper]] + (
                    self.bonus_at[upper] - self.bonus_at[lanes.subtotal[lane]]
                )
                lane -= 1
            row += STRIDE

    cdef void scatter(self, const double* row, Cell card) noexcept nogil:
        cdef const Lanes* lanes = &self.lanes[card.filled & UPPER_BITS]
        cdef size_t start = start_of(self.store, card)
        cdef int slot, count = slots_of(self.store, card.filled).count
        cdef int copied = lanes.count if lanes.is_run else 0
        if self.store.narrow:
            for slot in range(count):
                self.store.narrow[start + slot] = row[lanes.lane_of[slot]]
            return
        for slot in range(count - copied):
            self.store.wide[start + slot] = row[lanes.lane_of[slot]]
        memcpy(self.store.wide + start + count - copied, row, copied * sizeof(double))


cdef inline bint may_join(RuleTables rules, const Group* group, int filled) noexcept nogil:
    """Whether the card can fill up the group's last vector, for which it must share its plan."""
    return (
        group.first_lane[group.count] % rules.kernel.lanes != 0
        and not rules.has_extra_yahtzees
        and filled >> UPPER_BOXES == group.filled[0] >> UPPER_BOXES
        and boxes_in(filled) == boxes_in(group.filled[0])
    )


cdef void assign_lanes(ValueStore store, int upper_boxes, Lanes* lanes) noexcept:
    """Give each class of subtotals a lane, or each slot if that takes no more vectors."""
    cdef const uint8_t* class_of = store.rules.class_of[upper_boxes]
    cdef const Slots* slots = slots_of(store, upper_boxes)
    cdef int slot, class_, before = -1, hopeless = 0, width = store.rules.kernel.lanes
    while hopeless < slots.count - 1 and class_of[slots.subtotal[hopeless]] == 0:
        hopeless += 1
    cdef int classes = min(slots.count, store.rules.class_count[upper_boxes])
    lanes.is_run = (slots.count - hopeless - 1) // width == (classes - 1) // width
    for slot in range(hopeless, slots.count):
        class_ = class_of[slots.subtotal[slot]]
        if lanes.is_run or class_ != before:
            lanes.slot[lanes.count], lanes.subtotal[lanes.count] = slot, slots.subtotal[slot]
            lanes.count += 1
        lanes.lane_of[slot], before = lanes.count - 1, class_
    memset(lanes.lane_of, lanes.count - 1, hopeless)

"""The offers that score every roll on one card, and the memory to run them in. See plan.pxd."""

cimport cython
from libc.stdint cimport uint16_t
from libc.string cimport memset

from yahtzee_solver._native.kernel cimport MAX_ROLLS, FirstRoll, Offer, allocate
from yahtzee_solver._native.rules cimport UPPER_BOXES, RuleTables, entries, playable


@cython.final
cdef class Plan:
    """One thread's scratch space, with rows of `stride` doubles."""

    def __cinit__(self, RuleTables rules not None, int stride):
        if not 0 < stride <= 1 << 16:
            raise ValueError(f"found a stride of {stride}, expected 1 to 65536")
        cdef int box, offers = 1 + UPPER_BOXES * rules.lattice.dice + (1 + 2 * 6) * rules.boxes
        for box in range(UPPER_BOXES, rules.boxes):
            offers += rules.paying_count[0][box] + rules.paying_count[1][box]
        # One allocation each, so that a checked build notices a write from one into the next.
        self.memory = []
        self.work = allocate(self.memory, rules.kernel.work_bytes(rules.lattice, offers))
        self.rows = allocate(self.memory, ROWS * stride * sizeof(double))
        self.program.offers = <Offer*>allocate(self.memory, offers * sizeof(Offer))
        self.newest_child = <uint16_t*>allocate(self.memory, offers * sizeof(uint16_t))
        self.rules = rules
        self.stride = stride
        self.program.lattice = rules.lattice
        self.program.rolls_a_turn = rules.rolls_a_turn
        self.lower_boxes = -1

    cdef void for_card(self, int filled, int yahtzee_50) noexcept nogil:
        """Plan for lanes that share their open boxes. A run of equal lower boxes is cheapest."""
        plan_boxes(self, playable(self.rules, filled), filled, yahtzee_50)

    cdef void for_mixed_cards(self) noexcept nogil:
        """Plan for every box. A lane shuts out some with -inf in their rows."""
        cdef int own_box
        plan_boxes(self, self.rules.all_filled, 0, 0)
        if self.rules.has_extra_yahtzees:
            self.program.offer_count = self.shared_offers
            self.program.first_roll_count = 0
            for own_box in range(6):
                self.program.roll_offer[self.rules.lattice.all_alike[own_box]] = add_offer(
                    self, 0, ALIKE_ROW + own_box, 0
                )


cdef void plan_boxes(Plan plan, int boxes, int filled, int yahtzee_50) noexcept nogil:
    cdef int own_box, roll, offer, bonus = yahtzee_50 * plan.rules.yahtzee_bonus
    cdef const short* points
    if boxes >> UPPER_BOXES != plan.lower_boxes:
        plan.lower_boxes = boxes >> UPPER_BOXES
        plan_lower_boxes(plan, boxes)
    plan_upper_boxes(plan, boxes)
    plan.program.offer_count = plan.shared_offers
    plan.program.first_roll_count = plan.shared_first_rolls
    for own_box in range(6):
        roll = plan.rules.lattice.all_alike[own_box]
        points = entries(plan.rules, filled, roll, False)
        if not plan.rules.has_extra_yahtzees:
            offer = plan.alike_offer[own_box]
            if boxes >> own_box & 1:
                offer = add_entry(plan, offer, own_box, points[own_box], 0)
            plan.program.roll_offer[roll] = offer
            continue
        plan.program.roll_offer[roll] = plan_one_roll(plan, boxes, points, bonus)
        if plan.rules.has_first_roll_points:
            points = entries(plan.rules, filled, roll, True)
            add_first_roll(plan, roll, plan_one_roll(plan, boxes, points, bonus))


cdef inline int add_offer(Plan plan, int parent, int row, int points) noexcept nogil:
    cdef int index = plan.program.offer_count
    plan.program.offers[index] = Offer(parent, row * plan.stride, points)
    plan.newest_child[index] = 0
    plan.program.offer_count += 1
    return index


cdef inline int add_entry(Plan plan, int parent, int box, int points, int bonus) noexcept nogil:
    return add_offer(plan, parent, plan_row(plan.rules, box, points), points + bonus)


cdef inline void add_first_roll(Plan plan, int roll, int offer) noexcept nogil:
    plan.program.first_rolls[plan.program.first_roll_count] = FirstRoll(roll, offer)
    plan.program.first_roll_count += 1


cdef void plan_upper_boxes(Plan plan, int boxes) noexcept nogil:
    cdef int box, dice, is_open, row, most = plan.rules.lattice.dice, stride = plan.stride
    cdef Offer* offers = plan.program.offers
    cdef int zeros = 1 + UPPER_BOXES * most
    for box in range(UPPER_BOXES):
        is_open = boxes >> box & 1
        row = UPPER_ROWS * box if is_open else EMPTY_ROW
        for dice in range(1, most + 1):
            offers[box * most + dice].at = (row + is_open * dice) * stride
            offers[box * most + dice].gain = is_open * dice * (box + 1)
        offers[zeros + box].parent = zeros + box - 1 if box else 0
        offers[zeros + box].at = row * stride


cdef void plan_lower_boxes(Plan plan, int boxes) noexcept nogil:
    cdef uint16_t first_roll_offer[MAX_ROLLS]
    cdef int box, roll
    plan.zero_offer = UPPER_BOXES * (plan.rules.lattice.dice + 1)
    plan.program.offer_count = plan.zero_offer + 1
    plan.newest_child[0] = plan.newest_child[plan.zero_offer] = 0
    for box in range(UPPER_BOXES, plan.rules.boxes):
        if boxes >> box & 1:
            plan.zero_offer = add_entry(plan, plan.zero_offer, box, 0, 0)
    for roll in range(plan.rules.lattice.rolls):
        plan.program.roll_offer[roll] = plan.zero_offer
    grow_trie(plan, boxes, False, plan.program.roll_offer)
    for box in range(6):
        plan.alike_offer[box] = plan.program.roll_offer[plan.rules.lattice.all_alike[box]]

    plan.program.first_roll_count = 0
    if plan.rules.has_first_roll_points:
        memset(first_roll_offer, 0, sizeof(first_roll_offer))
        grow_trie(plan, boxes, True, first_roll_offer)
        for roll in range(plan.rules.lattice.rolls):
            if first_roll_offer[roll]:
                add_first_roll(plan, roll, first_roll_offer[roll])
    plan.shared_offers = plan.program.offer_count
    plan.shared_first_rolls = plan.program.first_roll_count


cdef void grow_trie(Plan plan, int boxes, bint is_first, uint16_t* roll_offer) noexcept nogil:
    """Rolls that shared an offer, and score the same in the next box, share the next offer too."""
    cdef int place, box, index, roll, parent, points, first_with_points = 0
    for place in range(plan.rules.boxes - UPPER_BOXES):
        box, points = plan.rules.lower_order[place], 0
        for index in range(plan.rules.paying_count[is_first][box] * (boxes >> box & 1)):
            roll = plan.rules.paying_rolls[is_first][box][index]
            if plan.rules.points[is_first][roll][box] != points:
                points = plan.rules.points[is_first][roll][box]
                first_with_points = plan.program.offer_count
            parent = roll_offer[roll]
            if plan.newest_child[parent] < first_with_points:
                plan.newest_child[parent] = add_entry(plan, parent, box, points, 0)
            roll_offer[roll] = plan.newest_child[parent]


cdef int plan_one_roll(Plan plan, int boxes, const short* points, int bonus) noexcept nogil:
    """Chain the boxes that take the roll, and return the last offer."""
    cdef bint shares_zero = bonus == 0
    cdef int box, offer
    for box in range(plan.rules.boxes):
        shares_zero &= not boxes >> box & 1 or points[box] >= 0
    offer = plan.zero_offer if shares_zero else 0
    for box in range(plan.rules.boxes):
        if points[box] >= shares_zero and boxes >> box & 1:
            offer = add_entry(plan, offer, box, points[box], bonus)
    return offer

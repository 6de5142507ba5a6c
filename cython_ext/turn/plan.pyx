"""The candidates that score every roll on one card, and the memory to run them in. See plan.pxd."""

cimport cython
from libc.stdint cimport uint16_t
from libc.string cimport memset

from yahtzee_solver._native.kernel cimport (BARRED, MAX_DISTINCT_ROLLS, FirstRoll, Candidate,
                                            allocate, lowest_bit)
from yahtzee_solver._native.rules cimport (UPPER_BOXES, Cell, RuleTables, alike_bonus, entries,
                                           playable)


@cython.final
cdef class Plan:
    """One thread's scratch space, with rows of `stride` doubles."""

    def __cinit__(self, RuleTables rules not None, int stride, int lift=0):
        if not 0 < stride <= 1 << 16:
            raise ValueError(f"found a stride of {stride}, expected 1 to 65536")
        cdef int box, candidates = 1 + UPPER_BOXES * rules.lattice.dice + (1 + 2 * 6) * rules.boxes
        for box in range(UPPER_BOXES, rules.boxes):
            candidates += rules.paying_count[0][box] + rules.paying_count[1][box]
        # One allocation each, so that a checked build notices a write from one into the next.
        self.memory = []
        self.work = allocate(self.memory, rules.kernel.work_bytes(rules.lattice, candidates))
        self.rows = allocate(self.memory, rules.spares * (ROWS * stride * sizeof(double)))
        self.program.candidates = <Candidate*>allocate(self.memory, candidates * sizeof(Candidate))
        self.newest_child = <uint16_t*>allocate(self.memory, candidates * sizeof(uint16_t))
        self.rules = rules
        self.stride, self.lift = stride, lift
        self.program.lattice = rules.lattice
        self.program.rolls_a_turn = rules.rolls_a_turn
        self.program.saves_rolls = rules.saves_rolls
        self.program.block = ROWS * stride
        self.lower_boxes = -1

    cdef void for_card(self, Cell card) noexcept nogil:
        """Plan for lanes that share their open boxes. A run of equal lower boxes is cheapest."""
        plan_boxes(self, playable(self.rules, card.filled), card)

    cdef void for_mixed_cards(self) noexcept nogil:
        """Plan for every box. A lane shuts out some with -inf in their rows."""
        cdef int own_box
        plan_boxes(self, self.rules.all_filled, Cell(0, 0, self.rules.flags - 1))
        if self.rules.has_extra_yahtzees:
            self.program.candidate_count = self.shared_candidates
            self.program.first_roll_count = self.shared_first_rolls
            for own_box in range(6):
                self.program.roll_candidate[self.rules.lattice.all_alike[own_box]] = add_candidate(
                    self, 0, ALIKE_ROW + own_box, 0
                )


cdef void plan_boxes(Plan plan, int boxes, Cell card) noexcept nogil:
    cdef int own_box, roll, candidate, bonus = alike_bonus(plan.rules, card)
    cdef const short* points
    if boxes >> UPPER_BOXES != plan.lower_boxes:
        plan.lower_boxes = boxes >> UPPER_BOXES
        plan_lower_boxes(plan, boxes)
    plan_upper_boxes(plan, boxes)
    plan.program.candidate_count = plan.shared_candidates
    plan.program.first_roll_count = plan.shared_first_rolls
    for own_box in range(6):
        roll = plan.rules.lattice.all_alike[own_box]
        points = entries(plan.rules, card, roll, False)
        if not plan.rules.has_extra_yahtzees:
            candidate = plan.alike_candidate[own_box]
            if boxes >> own_box & 1:
                candidate = add_entry(plan, candidate, own_box, points[own_box], 0)
            plan.program.roll_candidate[roll] = candidate
            continue
        plan.program.roll_candidate[roll] = plan_one_roll(plan, boxes, points, bonus)
        if plan.rules.has_first_roll_points:
            points = entries(plan.rules, card, roll, True)
            add_first_roll(plan, roll, plan_one_roll(plan, boxes, points, bonus))


cdef inline int add_candidate(Plan plan, int parent, int row, int points) noexcept nogil:
    cdef int index = plan.program.candidate_count
    plan.program.candidates[index] = Candidate(parent, row * plan.stride, points)
    plan.newest_child[index] = 0
    plan.program.candidate_count += 1
    return index


cdef inline int add_entry(Plan plan, int parent, int box, int points, int bonus) noexcept nogil:
    cdef int row = plan_row(plan.rules, box, points)
    return add_candidate(plan, parent, row, points + bonus + plan.lift)


cdef inline void add_first_roll(Plan plan, int roll, int candidate) noexcept nogil:
    plan.program.first_rolls[plan.program.first_roll_count] = FirstRoll(roll, candidate)
    plan.program.first_roll_count += 1


cdef void plan_upper_boxes(Plan plan, int boxes) noexcept nogil:
    cdef int box, dice, is_open, row, most = plan.rules.lattice.dice, stride = plan.stride
    cdef Candidate* candidates = plan.program.candidates
    cdef int zeros = 1 + UPPER_BOXES * most
    for box in range(UPPER_BOXES):
        is_open = boxes >> box & 1
        row = UPPER_ROWS * box if is_open else EMPTY_ROW
        for dice in range(1, most + 1):
            candidates[box * most + dice].at = (row + is_open * dice) * stride
            candidates[box * most + dice].gain = is_open * (dice * (box + 1) + plan.lift)
        candidates[zeros + box].parent = zeros + box - 1 if box else 0
        candidates[zeros + box].at = row * stride
        candidates[zeros + box].gain = is_open * plan.lift


cdef void plan_lower_boxes(Plan plan, int boxes) noexcept nogil:
    cdef uint16_t first_roll_candidate[MAX_DISTINCT_ROLLS]
    cdef int box, roll
    plan.zero_candidate = UPPER_BOXES * (plan.rules.lattice.dice + 1)
    plan.program.candidate_count = plan.zero_candidate + 1
    plan.newest_child[0] = plan.newest_child[plan.zero_candidate] = 0
    for box in range(UPPER_BOXES, plan.rules.boxes):
        if boxes >> box & 1:
            plan.zero_candidate = add_entry(
                plan, plan.zero_candidate, box, plan.rules.least[box], 0
            )
    for roll in range(plan.rules.lattice.rolls):
        plan.program.roll_candidate[roll] = plan.zero_candidate
    grow_trie(plan, boxes, False, plan.program.roll_candidate)
    for box in range(6):
        plan.alike_candidate[box] = plan.program.roll_candidate[plan.rules.lattice.all_alike[box]]

    plan.program.first_roll_count = 0
    if plan.rules.has_first_roll_points:
        memset(first_roll_candidate, 0, sizeof(first_roll_candidate))
        grow_trie(plan, boxes, True, first_roll_candidate)
        for roll in range(plan.rules.lattice.rolls):
            if first_roll_candidate[roll]:
                add_first_roll(plan, roll, first_roll_candidate[roll])
    plan.shared_candidates = plan.program.candidate_count
    plan.shared_first_rolls = plan.program.first_roll_count


cdef void grow_trie(Plan plan, int boxes, bint is_first, uint16_t* roll_candidate) noexcept nogil:
    """Add each roll's paying lower boxes. Rolls share candidates while they score alike."""
    cdef int place, box, index, roll, parent, points, first_with_points = 0
    for place in range(plan.rules.boxes - UPPER_BOXES):
        box, points = plan.rules.lower_order[place], BARRED
        for index in range(plan.rules.paying_count[is_first][box] * (boxes >> box & 1)):
            roll = plan.rules.paying_rolls[is_first][box][index]
            if plan.rules.points[is_first][roll][box] != points:
                points = plan.rules.points[is_first][roll][box]
                first_with_points = plan.program.candidate_count
            parent = roll_candidate[roll]
            if plan.newest_child[parent] < first_with_points:
                plan.newest_child[parent] = add_entry(plan, parent, box, points, 0)
            roll_candidate[roll] = plan.newest_child[parent]


cdef int plan_one_roll(Plan plan, int boxes, const short* points, int bonus) noexcept nogil:
    """Chain the boxes that take the roll, and return the last candidate."""
    cdef bint shares_zero = bonus == 0
    cdef int box, candidate, allowed = 0, paying = 0
    cdef unsigned left = boxes
    while left:
        box, left = lowest_bit(left), left & left - 1
        allowed |= (points[box] != BARRED) << box
        paying |= (points[box] > plan.rules.least[box]) << box
    shares_zero &= allowed == boxes
    candidate = plan.zero_candidate if shares_zero else 0
    left = paying if shares_zero else allowed
    while left:
        box, left = lowest_bit(left), left & left - 1
        candidate = add_entry(plan, candidate, box, points[box], bonus)
    return candidate

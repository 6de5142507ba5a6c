"""The steps that score every roll on one card, and the memory to run them in. See plan.pxd."""

cimport cython
from libc.stdint cimport uint16_t
from libc.string cimport memset

from yahtzee_solver._native.kernel cimport MAX_ROLLS, FirstRoll, Step, allocate
from yahtzee_solver._native.rules cimport UPPER_BOXES, RuleTables, entries, playable


@cython.final
cdef class Plan:
    """One thread's scratch space, with rows of `stride` doubles."""

    def __cinit__(self, RuleTables rules not None, int stride):
        if not 0 < stride <= 1 << 16:
            raise ValueError(f"found a stride of {stride}, expected 1 to 65536")
        cdef int box, steps = 1 + UPPER_BOXES * rules.lattice.dice + (1 + 2 * 6) * rules.boxes
        for box in range(UPPER_BOXES, rules.boxes):
            steps += rules.paying_count[0][box] + rules.paying_count[1][box]
        # One allocation each, so that a checked build notices a write from one into the next.
        self.memory = []
        self.work = allocate(self.memory, rules.kernel.work_bytes(rules.lattice, steps))
        self.rows = allocate(self.memory, ROWS * stride * sizeof(double))
        self.program.steps = <Step*>allocate(self.memory, steps * sizeof(Step))
        self.newest_child = <uint16_t*>allocate(self.memory, steps * sizeof(uint16_t))
        self.rules = rules
        self.stride = stride
        self.program.lattice = rules.lattice
        self.program.rolls_a_turn = rules.rolls_a_turn
        self.lower_boxes = -1

    cdef void for_card(self, int filled, int yahtzee_50) noexcept nogil:
        """Plan for lanes that share their open boxes. A run of equal lower boxes is cheapest."""
        plan_boxes(self, playable(self.rules, filled), filled, yahtzee_50)

    cdef void for_mixed_cards(self) noexcept nogil:
        """Plan for every box. A lane shuts out those that it cannot fill, with -inf in their rows."""
        cdef int own_box
        plan_boxes(self, self.rules.all_filled, 0, 0)
        if self.rules.has_extra_yahtzees:
            self.program.step_count = self.shared_steps
            self.program.first_roll_count = 0
            for own_box in range(6):
                self.program.roll_step[self.rules.lattice.all_alike[own_box]] = add_step(
                    self, 0, ALIKE_ROW + own_box, 0
                )


cdef void plan_boxes(Plan plan, int boxes, int filled, int yahtzee_50) noexcept nogil:
    cdef int own_box, roll, bonus = yahtzee_50 * plan.rules.yahtzee_bonus
    cdef const short* points
    if boxes >> UPPER_BOXES != plan.lower_boxes:
        plan.lower_boxes = boxes >> UPPER_BOXES
        plan_lower_boxes(plan, boxes)
    plan_upper_boxes(plan, boxes)
    plan.program.step_count = plan.shared_steps
    plan.program.first_roll_count = plan.shared_first_rolls
    for own_box in range(6):
        roll = plan.rules.lattice.all_alike[own_box]
        points = entries(plan.rules, filled, roll, False)
        plan.program.roll_step[roll] = plan_one_roll(plan, boxes, points, bonus)
        if plan.rules.has_first_roll_points:
            points = entries(plan.rules, filled, roll, True)
            add_first_roll(plan, roll, plan_one_roll(plan, boxes, points, bonus))


cdef inline int add_step(Plan plan, int parent, int row, int points) noexcept nogil:
    cdef int index = plan.program.step_count
    plan.program.steps[index] = Step(parent, row * plan.stride, points)
    plan.newest_child[index] = 0
    plan.program.step_count += 1
    return index


cdef inline void add_first_roll(Plan plan, int roll, int step) noexcept nogil:
    plan.program.first_rolls[plan.program.first_roll_count] = FirstRoll(roll, step)
    plan.program.first_roll_count += 1


cdef void plan_upper_boxes(Plan plan, int boxes) noexcept nogil:
    cdef int box, dice, zero = 0
    plan.program.step_count = 1
    for box in range(UPPER_BOXES):
        for dice in range(1, plan.rules.lattice.dice + 1):
            if boxes >> box & 1:
                add_step(plan, 0, UPPER_ROWS * box + dice, dice * (box + 1))
            else:
                add_step(plan, 0, EMPTY_ROW, 0)
    for box in range(UPPER_BOXES):
        zero = add_step(plan, zero, UPPER_ROWS * box if boxes >> box & 1 else EMPTY_ROW, 0)


cdef void plan_lower_boxes(Plan plan, int boxes) noexcept nogil:
    cdef uint16_t first_roll_step[MAX_ROLLS]
    cdef int box, roll
    plan.zero_step = UPPER_BOXES * (plan.rules.lattice.dice + 1)
    plan.program.step_count = plan.zero_step + 1
    plan.newest_child[0] = plan.newest_child[plan.zero_step] = 0
    for box in range(UPPER_BOXES, plan.rules.boxes):
        if boxes >> box & 1:
            plan.zero_step = add_step(plan, plan.zero_step, plan_row(plan.rules, box, 0), 0)
    for roll in range(plan.rules.lattice.rolls):
        plan.program.roll_step[roll] = plan.zero_step
    grow_trie(plan, boxes, False, plan.program.roll_step)

    plan.program.first_roll_count = 0
    if plan.rules.has_first_roll_points:
        memset(first_roll_step, 0, sizeof(first_roll_step))
        grow_trie(plan, boxes, True, first_roll_step)
        for roll in range(plan.rules.lattice.rolls):
            if first_roll_step[roll]:
                add_first_roll(plan, roll, first_roll_step[roll])
    plan.shared_steps = plan.program.step_count
    plan.shared_first_rolls = plan.program.first_roll_count


cdef void grow_trie(Plan plan, int boxes, bint is_first, uint16_t* roll_step) noexcept nogil:
    """Rolls that shared a step, and score the same in the next box, share the next step too."""
    cdef int place, box, index, roll, parent, points, first_with_points = 0
    for place in range(plan.rules.boxes - UPPER_BOXES):
        box, points = plan.rules.lower_order[place], 0
        for index in range(plan.rules.paying_count[is_first][box] * (boxes >> box & 1)):
            roll = plan.rules.paying_rolls[is_first][box][index]
            if plan.rules.points[is_first][roll][box] != points:
                points = plan.rules.points[is_first][roll][box]
                first_with_points = plan.program.step_count
            parent = roll_step[roll]
            if plan.newest_child[parent] < first_with_points:
                plan.newest_child[parent] = add_step(
                    plan, parent, plan_row(plan.rules, box, points), points
                )
            roll_step[roll] = plan.newest_child[parent]


cdef int plan_one_roll(Plan plan, int boxes, const short* points, int bonus) noexcept nogil:
    """Chain the boxes that take the roll, and return the last step."""
    cdef bint shares_zero = bonus == 0
    cdef int box, step
    for box in range(plan.rules.boxes):
        shares_zero &= not boxes >> box & 1 or points[box] >= 0
    step = plan.zero_step if shares_zero else 0
    for box in range(plan.rules.boxes):
        if points[box] >= shares_zero and boxes >> box & 1:
            step = add_step(plan, step, plan_row(plan.rules, box, points[box]), points[box] + bonus)
    return step

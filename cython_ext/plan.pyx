"""The steps that score every roll on one card, and the memory to run them in. See plan.pxd."""

cimport cython

from .kernel cimport VECTOR_BYTES, Step
from .lattice cimport FIVE_ALIKE, NODES, ROLLS
from .model cimport UPPER_BOXES, Model, entries, is_open

cdef enum:
    UPPER_WAYS = 30


@cython.final
cdef class Plan:
    """One thread's scratch space, with rows of `stride` doubles."""

    def __cinit__(self, Model model not None, int stride):
        if not 0 < stride <= 1 << 16:
            raise ValueError(f"found a stride of {stride}, expected 1 to 65536")
        cdef size_t ways = 1 + UPPER_WAYS + 7 * model.boxes + ROLLS
        for box in range(UPPER_BOXES, model.boxes):
            ways += model.paying_count[box]
        # One allocation each, so that a checked build notices a write from one into the next.
        self.memory = []
        self.work = self.allocate((NODES + ways) * VECTOR_BYTES)
        self.rows = self.allocate(ROWS * stride * sizeof(double))
        self.program.steps = <Step*>self.allocate(ways * sizeof(Step))
        self.newest_child = <unsigned short*>self.allocate(ways * sizeof(short))
        self.model = model
        self.stride = stride
        self.program.rolls = model.rolls
        self.lower_filled = -1

    cdef void* allocate(self, size_t size) except NULL:
        """Return zeroed, aligned memory that lives as long as the plan."""
        block = bytearray(size + VECTOR_BYTES - 1)
        self.memory.append(block)
        cdef char* start = block
        return start + (-<size_t>start) % VECTOR_BYTES

    cdef void for_card(self, int filled, int side) noexcept nogil:
        """Plan for lanes that share their open boxes. A run of equal lower boxes is cheapest."""
        cdef int own_box
        if filled >> UPPER_BOXES != self.lower_filled:
            self.lower_filled = filled >> UPPER_BOXES
            plan_lower_boxes(self, filled)
        plan_upper_boxes(self, filled)
        self.program.ways = self.shared_ways
        for own_box in range(6):
            plan_five_alike(self, filled, own_box, side * self.model.yahtzee_bonus)

    cdef void for_given_rolls(self) noexcept nogil:
        """Plan for rolls that are already scored: roll r's value is number r of row 0."""
        cdef int roll
        self.lower_filled = -1
        plan_upper_boxes(self, self.model.all_filled)
        for roll in range(ROLLS):
            self.program.roll_way[roll] = add_step(self, 0, 0, 0)
            self.program.steps[self.program.roll_way[roll]].at = roll

    cdef void for_mixed_cards(self) noexcept nogil:
        """Plan for every box. A lane shuts out its filled ones with -inf in their rows."""
        cdef int own_box
        self.for_card(0, 0)
        if self.model.has_extra_yahtzees:
            self.program.ways = self.shared_ways
            for own_box in range(6):
                self.program.roll_way[FIVE_ALIKE[own_box]] = add_step(
                    self, 0, FIVE_ALIKE_ROW + own_box, 0
                )


cdef inline int add_step(Plan plan, int parent, int row, int points) noexcept nogil:
    cdef Step* step = &plan.program.steps[plan.program.ways]
    step.parent = parent
    step.at = row * plan.stride
    step.gain = points
    plan.newest_child[plan.program.ways] = 0
    plan.program.ways += 1
    return plan.program.ways - 1


cdef void plan_upper_boxes(Plan plan, int filled) noexcept nogil:
    cdef int box, dice, zero = 0
    plan.program.ways = 1
    for box in range(UPPER_BOXES):
        for dice in range(1, 6):
            if is_open(filled, box):
                add_step(plan, 0, 6 * box + dice, dice * (box + 1))
            else:
                add_step(plan, 0, EMPTY_ROW, 0)
    for box in range(UPPER_BOXES):
        zero = add_step(plan, zero, 6 * box if is_open(filled, box) else EMPTY_ROW, 0)


cdef void plan_lower_boxes(Plan plan, int filled) noexcept nogil:
    cdef int box, index, roll
    plan.zero_way = UPPER_WAYS + UPPER_BOXES
    plan.program.ways = plan.zero_way + 1
    plan.newest_child[plan.zero_way] = 0
    for box in range(UPPER_BOXES, plan.model.boxes):
        if is_open(filled, box):
            plan.zero_way = add_step(plan, plan.zero_way, row_of(plan.model, box, 0), 0)
    for roll in range(ROLLS):
        plan.program.roll_way[roll] = plan.zero_way
    for index in range(plan.model.boxes - UPPER_BOXES):
        if is_open(filled, plan.model.lower_order[index]):
            extend_trie(plan, plan.model.lower_order[index])
    plan.shared_ways = plan.program.ways


cdef void extend_trie(Plan plan, int box) noexcept nogil:
    """Rolls that shared a way, and score the same in this box, share the next one too."""
    cdef int index, roll, parent, points = 0, first_with_points = 0
    for index in range(plan.model.paying_count[box]):
        roll = plan.model.paying_rolls[box][index]
        if plan.model.points[roll][box] != points:
            points = plan.model.points[roll][box]
            first_with_points = plan.program.ways
        parent = plan.program.roll_way[roll]
        if plan.newest_child[parent] < first_with_points:
            plan.newest_child[parent] = add_step(
                plan, parent, row_of(plan.model, box, points), points
            )
        plan.program.roll_way[roll] = plan.newest_child[parent]


cdef void plan_five_alike(Plan plan, int filled, int own_box, int bonus) noexcept nogil:
    cdef const short* points = entries(plan.model, filled, FIVE_ALIKE[own_box])
    cdef bint shares_zero = bonus == 0
    cdef int box, way
    for box in range(plan.model.boxes):
        shares_zero &= not is_open(filled, box) or points[box] >= 0
    way = plan.zero_way if shares_zero else 0
    for box in range(plan.model.boxes):
        if points[box] >= shares_zero and is_open(filled, box):
            way = add_step(plan, way, row_of(plan.model, box, points[box]), points[box] + bonus)
    plan.program.roll_way[FIVE_ALIKE[own_box]] = way

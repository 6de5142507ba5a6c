"""The best action for every roll of a turn, as a table of values would have it."""

cimport cython
from libc.stdint cimport int32_t, uint16_t

from .kernel cimport MAX_LANES, VECTOR_BYTES
from .lattice cimport FIVE_ALIKE, NODES, ROLLS
from .lookup cimport Lookup, first_best
from .model cimport Cell, Model, cell_of


@cython.final
cdef class Policy:
    """For one thread at a time."""

    def __cinit__(self, Model model not None, values):
        self.model = model
        self.lookup = Lookup(model, values)
        self.spare = self.lookup.plan.allocate(NODES * VECTOR_BYTES)
        self.choices = <double*>self.lookup.plan.allocate(model.rolls * ROLLS * VECTOR_BYTES)

    def write(self, const int32_t[::1] keys not None, uint16_t[:, :, ::1] out not None):
        """Fill `out`, which is (states, rolls left, roll), with actions."""
        if (out.shape[0], out.shape[1], out.shape[2]) != (len(keys), self.model.rolls, ROLLS):
            raise ValueError("the arrays do not match in shape")
        cdef Cell cells[MAX_LANES]
        cdef Py_ssize_t first = 0
        cdef int lane, count, rolls_left, roll
        cdef uint16_t* actions
        with nogil:
            while first < keys.shape[0]:
                count = min(self.lookup.lanes, keys.shape[0] - first)
                for lane in range(count):
                    cells[lane] = cell_of(self.model, keys[first + lane])
                self.choose(cells, count)
                for rolls_left in range(self.model.rolls):
                    for lane in range(count):
                        actions = &out[first + lane, rolls_left, 0]
                        for roll in range(ROLLS):
                            actions[roll] = chosen(self, lane, rolls_left, roll)
                first += count

    cdef void choose(self, const Cell* cells, int count) noexcept nogil:
        cdef int lane
        for lane in range(count):
            self.lookup.load_for_keeps(lane, cells[lane])
        self.model.kernel.choose(
            &self.lookup.plan.program,
            <double*>self.lookup.plan.rows,
            &self.lookup.entries[0][0],
            self.model.boxes,
            self.lookup.plan.work,
            self.spare,
            self.choices,
        )
        if self.model.has_extra_yahtzees:
            for lane in range(count):
                place_five_alike(self, lane, cells[lane])


cdef void place_five_alike(Policy policy, int lane, Cell cell) noexcept nogil:
    """The kernel knows when to score five alike, but not where a joker sends it."""
    cdef int face, rolls_left, box_action
    cdef double* choice
    for face in range(6):
        box_action = first_best(policy.lookup, lane, cell, FIVE_ALIKE[face], 0)
        for rolls_left in range(policy.model.rolls):
            choice = policy.choices + (rolls_left * ROLLS + FIVE_ALIKE[face]) * policy.lookup.lanes
            if choice[lane] >= NODES:
                choice[lane] = box_action

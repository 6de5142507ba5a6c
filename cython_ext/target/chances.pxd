from yahtzee_solver._native.kernel cimport Needs
from yahtzee_solver._native.needs cimport Curve
from yahtzee_solver._native.plan cimport ROWS, Plan
from yahtzee_solver._native.rules cimport Cell, RuleTables


cdef class ChanceSolver:
    cdef RuleTables rules
    cdef Plan plan
    cdef Needs needs_now, earlier
    cdef int margin  # before each row's first lane, for the most that a box shifts it
    cdef int least_shift[ROWS]
    cdef int most_shift[ROWS]

    cdef make_room(self, RuleTables rules, int widest)
    cdef Curve curve_after(self, Cell cell) noexcept nogil
    cdef void plan_card(self, Cell cell) noexcept nogil
    cdef const float* solve_needs(self, Cell cell, int first, int count) noexcept nogil

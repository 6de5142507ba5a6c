cimport cython
from libc.stdint cimport int32_t, int64_t

from yahtzee_solver._native.cards cimport CardIndex, place_of
from yahtzee_solver._native.rules cimport Cell, RuleTables


# What is known of one state. A need up to `certain` is sure, and one over `possible` is lost. Those
# between, up to `limit`, have their chances stored in order from `start`.
cdef struct NeedRange:
    int64_t start
    int32_t certain
    int32_t possible
    int32_t limit
    int32_t reached


@cython.final
cdef class NeedIndex:
    cdef RuleTables rules
    cdef CardIndex cards
    cdef NeedRange[::1] ranges  # by place
    cdef readonly int64_t size
    cdef int widest


cdef inline NeedRange* range_of(NeedIndex needs, Cell cell) noexcept nogil:
    return &needs.ranges[place_of(needs.cards, cell)]


cdef inline int stored_count(const NeedRange* needs) noexcept nogil:
    return max(0, min(needs.limit, needs.possible) - needs.certain)

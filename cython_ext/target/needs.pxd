cimport cython
from libc.stdint cimport int32_t, int64_t

from yahtzee_solver._native.cards cimport CardIndex, has_card, place_of
from yahtzee_solver._native.rules cimport Cell, RuleTables


# What is known of one state. A need up to `certain` is sure, and one over `possible` is lost. Those
# between, up to `limit`, have their chances stored in order from `start`.
cdef struct NeedRange:
    int64_t start
    int32_t certain
    int32_t possible
    int32_t limit
    int32_t reached


# Chances by the need: 1 below `first`, then `count` stored ones, and then 0.
cdef struct Curve:
    const float* chances
    int first
    int count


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


cdef inline Curve curve_of(NeedIndex needs, const float* chances, Cell cell) noexcept nogil:
    cdef const NeedRange* known = range_of(needs, cell)
    return Curve(chances + known.start, known.certain + 1, stored_count(known))


cdef inline bint is_complete(NeedIndex needs, Cell cell) noexcept nogil:
    """Whether every need of the state is known, and so of all that can follow it."""
    cdef const NeedRange* known = range_of(needs, cell)
    return has_card(needs.cards, cell.filled) and known.reached and known.limit >= known.possible


cdef inline double chance_in(Curve curve, long long need) noexcept nogil:
    if need < curve.first:
        return 1
    return curve.chances[need - curve.first] if need - curve.first < curve.count else 0

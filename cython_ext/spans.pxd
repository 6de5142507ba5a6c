cimport cython
from libc.stdint cimport int32_t, int64_t

from .model cimport Cell, Model


# What is known of one state. A need up to `certain` is sure, and one over `possible` is lost. Those
# between, up to `limit`, have their chances stored in order from `start`.
cdef struct Span:
    int64_t start
    int32_t certain
    int32_t possible
    int32_t limit
    int32_t reached


@cython.final
cdef class Spans:
    cdef Model model
    cdef int root_filled
    cdef int[::1] cards
    cdef int[::1] row_of_card
    cdef Span[:, :, ::1] spans
    cdef readonly int64_t size
    cdef int widest


cdef inline Span* span_of(Spans table, Cell cell) noexcept nogil:
    """The cell's filled boxes must include the root's."""
    return &table.spans[cell.side, table.row_of_card[cell.filled], cell.upper]


cdef inline int stored_count(const Span* span) noexcept nogil:
    return max(0, min(span.limit, span.possible) - span.certain)

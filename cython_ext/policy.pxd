cimport cython

from .lattice cimport ROLLS
from .lookup cimport Lookup
from .model cimport Cell, Model


@cython.final
cdef class Policy:
    cdef Model model
    cdef Lookup lookup
    cdef void* spare
    cdef double* choices

    cdef void choose(self, const Cell* cells, int count) noexcept nogil


cdef inline int chosen(Policy policy, int lane, int rolls_left, int roll) noexcept nogil:
    return <int>policy.choices[(rolls_left * ROLLS + roll) * policy.lookup.lanes + lane]

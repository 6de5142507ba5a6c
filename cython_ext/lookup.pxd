cimport cython

from .model cimport MAX_BOXES, Cell, Model
from .plan cimport Plan

cdef extern from *:
    """#define TIE 1e-9"""
    const double TIE


# The legal actions of one position and their values, in tie order.
cdef struct Actions:
    int count
    int action[MAX_BOXES + 32]
    double value[MAX_BOXES + 32]


@cython.final
cdef class Lookup:
    cdef Model model
    cdef Plan plan
    cdef const double[:, :, ::1] values
    cdef int lanes

    cdef void load(self, int lane, Cell cell) noexcept nogil
    cdef void value_keeps(self, int rolls_left) noexcept nogil
    cdef void list_boxes(self, Cell cell, int roll, Actions* actions) noexcept nogil
    cdef void list_keeps(self, int lane, int roll, Actions* actions) noexcept nogil
    cdef void list_actions(self, tuple cell, int roll, int rolls_left, Actions* actions) except *


cdef inline double node_value(Lookup lookup, int lane, int node) noexcept nogil:
    return (<double*>lookup.plan.work)[node * lookup.lanes + lane]


cdef inline int first_best(const Actions* actions) noexcept nogil:
    """The first action within a tie of the best."""
    cdef double best = actions.value[0]
    cdef int index
    for index in range(1, actions.count):
        best = max(best, actions.value[index])
    index = 0
    while actions.value[index] < best - TIE:
        index += 1
    return actions.action[index]

cimport cython
from libc.stdint cimport uint16_t

from yahtzee_solver._native.kernel cimport Lattice
from yahtzee_solver._native.rules cimport Cell, Filling, RuleTables


@cython.final
cdef class TurnSolver:
    cdef RuleTables rules
    cdef Cell cell
    cdef list memory
    cdef int count
    cdef int* possible  # the `ending_number` of each of this turn's endings
    cdef Filling* fillings  # what each of them leads to
    cdef double lift  # in every worth and value here, since the sweeps take nothing negative
    cdef double* worth  # by that number
    cdef double* keeps  # by [level - 1][node]
    cdef double* scored  # by [level][roll]: the worth of its best box
    cdef double* nodes  # the kernel's vectors, of which one lane is used

    cdef void begin(self, Cell cell) noexcept
    cdef double run(self, bint are_chances) noexcept
    cdef int list_moves(self, int roll, int level, uint16_t* actions, double* values) noexcept


cdef inline double* keeps_with(TurnSolver turn, int level) noexcept nogil:
    cdef const Lattice* lattice = turn.rules.lattice
    return turn.keeps + (level - 1) * lattice.nodes

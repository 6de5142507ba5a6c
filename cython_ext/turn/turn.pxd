cimport cython
from libc.stdint cimport uint16_t

from yahtzee_solver._native.kernel cimport Lattice
from yahtzee_solver._native.rules cimport Cell, Filling, RuleTables, is_first_roll


@cython.final
cdef class TurnSolver:
    cdef RuleTables rules
    cdef Cell cell
    cdef list memory
    cdef int count
    cdef uint16_t* possible  # the number that each of this turn's endings has in the rules
    cdef Filling* fillings  # what each of them leads to
    cdef double* worth  # by its number in the rules
    cdef double* keeps  # by [rolls left - 1][node]
    cdef double* scored  # by [is first][roll]: the worth of its best box
    cdef double* nodes  # the kernel's vectors, of which one lane is used

    cdef void begin(self, Cell cell) noexcept
    cdef double run(self, bint are_chances) noexcept
    cdef int list_moves(self, int roll, int rolls_left, uint16_t* actions, double* values) noexcept


cdef inline const uint16_t* endings_of(TurnSolver turn, int roll, int rolls_left) noexcept:
    return turn.rules.ending_of[is_first_roll(turn.rules, rolls_left)][roll]


cdef inline double* keeps_with(TurnSolver turn, int rolls_left) noexcept:
    cdef const Lattice* lattice = turn.rules.lattice
    return turn.keeps + (rolls_left - 1) * lattice.nodes

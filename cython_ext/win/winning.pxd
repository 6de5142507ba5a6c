from yahtzee_solver._native.kernel cimport MAX_PLAYERS
from yahtzee_solver._native.rules cimport Cell, RuleTables
from yahtzee_solver._native.step cimport Game

cdef enum:
    MAX_OPPONENTS = MAX_PLAYERS - 1


cdef class WinChances:
    cdef RuleTables rules

    cdef int face(self, const Game* mine, const Game* others, int count) except -1
    cdef double after(self, Cell cell, int total) noexcept

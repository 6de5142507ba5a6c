"""One turn, for a vector of states at once. Built once for each instruction set.

Given the value of each way to fill a box, it finds the value of every roll and every keep:

    score_rolls      a roll is worth its best box
    average_keeps    a keep is worth the mean of its six one-die extensions (five dice down to none)
    maximise_*       a roll is worth its best subset (one die up to five)
"""

from cpython.pycapsule cimport PyCapsule_New
from libc.string cimport memset

from .kernel cimport Kernel, Program, Step
from .lattice cimport KEEPS, NODES


cdef extern from "lanes.h" nogil:
    ctypedef void hot "HOT"
    ctypedef struct Doubles:
        pass
    const bint SUPPORTED

    Doubles add "add_doubles"(Doubles, Doubles)
    Doubles larger "max_doubles"(Doubles, Doubles)
    Doubles splat "splat_doubles"(double)
    Doubles load "load_doubles"(const double*)
    void store "store_doubles"(double*, Doubles)

    ctypedef void Sweep(Doubles* node, const Doubles* way, const unsigned short* roll_way) noexcept
    Sweep score_rolls "score_rolls_doubles"
    Sweep average_keeps "average_keeps_doubles"
    Sweep maximise_keeps "maximise_keeps_doubles"
    Sweep maximise_rolls "maximise_rolls_doubles"
    Sweep average_first_roll "average_first_roll_doubles"


cdef hot value_last_roll(const Program* program, const double* rows, Doubles* node) noexcept nogil:
    cdef Doubles* way = node + NODES
    cdef const Step* steps = program.steps
    cdef int i
    way[0] = splat(0)
    for i in range(1, program.ways):
        way[i] = larger(way[steps[i].parent], add(load(rows + steps[i].at), splat(steps[i].gain)))
    score_rolls(node, way, program.roll_way)


cdef hot keep_values(
    const Program* program, const double* rows, int rolls_left, void* work
) noexcept nogil:
    cdef Doubles* node = <Doubles*>work
    value_last_roll(program, rows, node)
    average_keeps(node, NULL, NULL)
    for _ in range(rolls_left - 1):
        maximise_keeps(node, NULL, NULL)
        maximise_rolls(node, NULL, NULL)
        average_keeps(node, NULL, NULL)


cdef hot turn_values(
    const Program* program, const double* rows, int count, void* work, double* values
) noexcept nogil:
    cdef Doubles* node = <Doubles*>work
    cdef int first = 0
    while first < count:
        if program.rolls > 1:
            keep_values(program, rows + first, program.rolls - 1, work)
            maximise_keeps(node, NULL, NULL)
        else:
            value_last_roll(program, rows + first, node)
            memset(node, 0, KEEPS * sizeof(Doubles))  # no reroll, so no keep may win
        average_first_roll(node, NULL, NULL)
        store(values + first, node[0])
        first += kernel.lanes


cdef Kernel kernel
kernel.lanes = sizeof(Doubles) // sizeof(double)
kernel.turn_values = turn_values
kernel.keep_values = keep_values

# None if this processor, or the compiler, lacks the instructions.
KERNEL = PyCapsule_New(&kernel, "turn kernel", NULL) if SUPPORTED else None

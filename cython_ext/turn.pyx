"""One turn, for a vector of states at once. Built once for each instruction set.

Given the value of each way to fill a box, it finds the value of every roll and every keep:

    score_rolls      a roll is worth its best box
    average_keeps    a keep is worth the mean of its six one-die extensions (five dice down to none)
    maximise_*       a roll is worth its best subset (one die up to five)
"""

from cpython.pycapsule cimport PyCapsule_New
from libc.string cimport memcpy, memset

from .kernel cimport MAX_BOXES, TIE, Entry, Kernel, Program, Step
from .lattice cimport KEEPS, NODES, ROLL_KEEP_COUNT, ROLL_KEEPS, ROLLS


cdef extern from "lanes.h" nogil:
    ctypedef void hot "HOT"
    ctypedef struct Doubles:
        pass
    const bint SUPPORTED

    Doubles add "add_doubles"(Doubles, Doubles)
    Doubles multiply "mul_doubles"(Doubles, Doubles)
    Doubles if_at_least(Doubles a, Doubles b, Doubles yes, Doubles no)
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


cdef hot choose(
    const Program* program,
    const double* rows,
    const Entry* entries,
    int boxes,
    void* work,
    void* spare,
    void* out,
) noexcept nogil:
    """Tries the actions in reverse tie order, so that the first one within a tie remains."""
    cdef Doubles* node = <Doubles*>work
    cdef Doubles* before = <Doubles*>spare  # the keeps before maximising; the rolls when scored
    cdef Doubles* best_box = <Doubles*>out
    cdef Doubles enough, value, choice
    cdef const Entry* entry
    cdef int roll, box, index, keep, rolls_left

    value_last_roll(program, rows, node)
    for roll in range(ROLLS):
        before[KEEPS + roll] = node[KEEPS + roll]
        enough = add(node[KEEPS + roll], splat(-TIE))
        choice = splat(NODES)
        for box in range(boxes - 1, -1, -1):
            entry = &entries[roll * MAX_BOXES + box]
            value = add(load(rows + entry.at), splat(entry.gain))
            choice = if_at_least(value, enough, splat(NUMBERS[NODES + box]), choice)
        best_box[roll] = choice

    for rolls_left in range(1, program.rolls):
        average_keeps(node, NULL, NULL)
        memcpy(before, node, KEEPS * sizeof(Doubles))
        maximise_keeps(node, NULL, NULL)
        maximise_rolls(node, NULL, NULL)
        for roll in range(ROLLS):
            enough = add(node[KEEPS + roll], splat(-TIE))
            choice = splat(0)
            for index in range(ROLL_KEEP_COUNT[roll] - 2, -1, -1):
                keep = ROLL_KEEPS[roll][index]
                choice = if_at_least(before[keep], enough, splat(NUMBERS[keep]), choice)
            best_box[rolls_left * ROLLS + roll] = if_at_least(
                before[KEEPS + roll], enough, best_box[roll], choice
            )


cdef hot add_scaled(double* sums, const double* terms, int count, double factor) noexcept nogil:
    cdef int lanes = sizeof(Doubles) // sizeof(double)
    cdef int i = 0
    while i + lanes <= count:
        store(sums + i, add(load(sums + i), multiply(load(terms + i), splat(factor))))
        i += lanes
    while i < count:
        sums[i] += terms[i] * factor
        i += 1


# Loading a number is quicker than converting it.
cdef double NUMBERS[NODES + MAX_BOXES]
for number in range(NODES + MAX_BOXES):
    NUMBERS[number] = number

cdef Kernel kernel
kernel.lanes = sizeof(Doubles) // sizeof(double)
kernel.turn_values = turn_values
kernel.keep_values = keep_values
kernel.choose = choose
kernel.add_scaled = add_scaled

# None if this processor, or the compiler, lacks the instructions.
KERNEL = PyCapsule_New(&kernel, "turn kernel", NULL) if SUPPORTED else None

"""One turn, for a vector of states at once. Built once for each instruction set.

Given the value of each way to fill a box, it finds the value of every roll and every keep:

    score_rolls      a roll is worth its best box
    average_keeps    a keep is worth the mean of its six one-die extensions (five dice down to none)
    maximise_*       a roll is worth its best subset (one die up to five)
"""

from cpython.pycapsule cimport PyCapsule_New
from libc.string cimport memcpy, memset

from .kernel cimport AVERAGE_LUCK, MAX_BOXES, TIE, WORST_LUCK, Entry, Kernel, Program, Step
from .lattice cimport KEEPS, NODES, ROLL_KEEP_COUNT, ROLL_KEEPS, ROLLS


cdef extern from "lanes.h" nogil:
    ctypedef void hot "HOT"
    ctypedef struct Doubles:
        pass
    ctypedef struct Floats:
        pass
    const bint SUPPORTED

    Doubles add "DOUBLES(add)"(Doubles, Doubles)
    Doubles multiply "DOUBLES(mul)"(Doubles, Doubles)
    Doubles larger "DOUBLES(max)"(Doubles, Doubles)
    Doubles smaller "DOUBLES(min)"(Doubles, Doubles)
    Doubles if_at_least(Doubles a, Doubles b, Doubles yes, Doubles no)
    Doubles splat "DOUBLES(set1)"(double)
    Doubles load "DOUBLES(loadu)"(const double*)
    void store "DOUBLES(storeu)"(double*, Doubles)

    Floats larger_floats "FLOATS(max)"(Floats, Floats)
    Floats splat_floats "FLOATS(set1)"(float)
    Floats load_floats "FLOATS(loadu)"(const float*)
    void store_floats "FLOATS(storeu)"(float*, Floats)

    # These take the nodes, of either type.
    void score_rolls(...)
    void average_keeps(...)
    void maximise_keeps(...)
    void maximise_rolls(...)
    void average_first_roll(...)

ctypedef fused Lanes:
    Doubles
    Floats


cdef hot value_last_roll(const Program* program, const double* rows, Doubles* node) noexcept nogil:
    """For an expected score, a box's points add to the value of the next state."""
    cdef Doubles* way = node + NODES
    cdef const Step* steps = program.steps
    cdef int i
    way[0] = splat(0)
    for i in range(1, program.ways):
        way[i] = larger(way[steps[i].parent], add(load(rows + steps[i].at), splat(steps[i].gain)))
    score_rolls(node, way, program.roll_way)


cdef hot chance_last_roll(const Program* program, const float* rows, Floats* node) noexcept nogil:
    """For a chance, the lanes are targets, and the points shift the next state's row."""
    cdef Floats* way = node + NODES
    cdef const Step* steps = program.steps
    cdef int i
    way[0] = splat_floats(0)
    for i in range(1, program.ways):
        way[i] = larger_floats(
            way[steps[i].parent], load_floats(rows + steps[i].at - <int>steps[i].gain)
        )
    score_rolls(node, way, program.roll_way)


cdef hot back_to_keeps(Lanes* node, int rolls_left) noexcept nogil:
    """From the values of the last roll, find those of the keeps with this many rolls left."""
    average_keeps(node)
    for _ in range(rolls_left - 1):
        maximise_keeps(node)
        maximise_rolls(node)
        average_keeps(node)


cdef hot back_to_start(Lanes* node, int rolls) noexcept nogil:
    """From the values of the last roll, find the turn's, and leave it in node 0."""
    if rolls > 1:
        back_to_keeps(node, rolls - 1)
        maximise_keeps(node)
    else:
        memset(node, 0, KEEPS * sizeof(Lanes))  # no reroll, so no keep may win
    average_first_roll(node)


cdef hot keep_values(
    const Program* program, const double* rows, int rolls_left, void* work
) noexcept nogil:
    value_last_roll(program, rows, <Doubles*>work)
    back_to_keeps(<Doubles*>work, rolls_left)


cdef hot turn_values(
    const Program* program, const double* rows, int count, int luck, void* work, double* values
) noexcept nogil:
    cdef Doubles* node = <Doubles*>work
    cdef int roll, first = 0
    while first < count:
        value_last_roll(program, rows + first, node)
        if luck == AVERAGE_LUCK:
            back_to_start(node, program.rolls)
        else:  # the worst or best roll can come every time, so rerolls change nothing
            node[0] = node[KEEPS]
            for roll in range(KEEPS + 1, NODES):
                if luck == WORST_LUCK:
                    node[0] = smaller(node[0], node[roll])
                else:
                    node[0] = larger(node[0], node[roll])
        store(values + first, node[0])
        first += kernel.lanes


cdef hot turn_chances(
    const Program* program, const float* rows, int count, void* work, float* chances
) noexcept nogil:
    cdef Floats* node = <Floats*>work
    cdef int first = 0
    while first < count:
        chance_last_roll(program, rows + first, node)
        back_to_start(node, program.rolls)
        store_floats(chances + first, node[0])
        first += sizeof(Floats) // sizeof(float)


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
        average_keeps(node)
        memcpy(before, node, KEEPS * sizeof(Doubles))
        maximise_keeps(node)
        maximise_rolls(node)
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
kernel.turn_chances = turn_chances
kernel.choose = choose
kernel.add_scaled = add_scaled

# None if this processor, or the compiler, lacks the instructions.
KERNEL = PyCapsule_New(&kernel, "turn kernel", NULL) if SUPPORTED else None

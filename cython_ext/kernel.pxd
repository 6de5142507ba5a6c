# What the rest of the code knows of the turn kernel, whichever instruction set it was built for.

cdef enum:
    MAX_LANES = 8
    MAX_BOXES = 18
    VECTOR_BYTES = 64

cdef enum:
    AVERAGE_LUCK, WORST_LUCK, BEST_LUCK

cdef extern from *:
    """#define TIE 1e-9"""
    const double TIE


# way[i] = max(way[parent], rows[at + lane] + gain), where way[0] is 0. No value is negative.
cdef struct Step:
    int parent
    int at
    double gain


cdef struct Program:
    int rolls
    int ways  # steps[1] to steps[ways - 1] are run, in order
    Step* steps
    unsigned short roll_way[252]  # each roll's best way, upper boxes apart


# Scoring a roll in a box is worth rows[at] + gain. A box that a joker forbids gains -inf.
cdef struct Entry:
    int at
    float gain


# `work` is aligned, and has room for a vector per node and then a vector per way.
cdef struct Kernel:
    int lanes
    # Writes the value before the first roll for `count` lanes, rounded up to whole vectors.
    # It takes the rows, the count, the luck, `work` and the output.
    void (*turn_values)(const Program*, const double*, int, int, void*, double*) noexcept nogil
    # The same for chances, with twice the lanes. A step's gain moves it back along its row.
    void (*turn_chances)(const Program*, const float*, int, void*, float*) noexcept nogil
    # Leaves in each node of `work` the value of keeping those dice, with that many rolls left.
    void (*keep_values)(const Program*, const double*, int, void*) noexcept nogil
    # Writes each roll's best action, as a vector, for each number of rolls left. It takes the
    # entries as [roll][MAX_BOXES], the number of boxes, `work`, and a second vector per node.
    void (*choose)(
        const Program*, const double*, const Entry*, int, void*, void*, void*
    ) noexcept nogil
    # Adds `count` numbers, times a factor, to others.
    void (*add_scaled)(double*, const double*, int, double) noexcept nogil

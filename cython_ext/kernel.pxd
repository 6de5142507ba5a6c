# What the rest of the code knows of the turn kernel, whichever instruction set it was built for.

cdef enum:
    MAX_LANES = 8
    VECTOR_BYTES = 64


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


# `work` is aligned, and has room for a vector per node and then a vector per way.
cdef struct Kernel:
    int lanes
    # Writes the value before the first roll for `count` lanes, rounded up to whole vectors.
    void (*turn_values)(const Program*, const double*, int, void*, double*) noexcept nogil
    # Leaves in each node of `work` the value of keeping those dice, with that many rolls left.
    void (*keep_values)(const Program*, const double*, int, void*) noexcept nogil

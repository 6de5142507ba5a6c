# kernel.h, which says what each of these means.

from libc.stdint cimport uint8_t, uint16_t


cdef extern from "kernel.h" nogil:
    enum:
        MIN_DICE, MAX_DICE, MAX_BOXES, MAX_ROLLS_A_TURN, MAX_POINTS, MAX_SUBTOTAL, MAX_PLAYERS
        MAX_EXTRA_ROLLS, MAX_SPARE, MAX_KEEPS, MAX_DISTINCT_ROLLS, MAX_NODES, MAX_SUBSETS
        BARRED, MAX_PLACES, MAX_LANES, VECTOR_BYTES, UNITS
        MAX_COLUMNS, MAX_TIMES, MAX_TURNS, MAX_WAYS_TO_FILL
        AVERAGE_DICE, WORST_DICE, BEST_DICE

    const double POINTS_TIE, CHANCE_TIE, ALMOST_ONE

    ctypedef struct Lattice:
        int dice, keeps, rolls, nodes
        uint8_t size[MAX_NODES]
        uint16_t one_more[MAX_KEEPS][6]
        uint8_t faces[MAX_DISTINCT_ROLLS][MAX_DICE]
        uint16_t orderings[MAX_DISTINCT_ROLLS]
        uint8_t keep_count[MAX_DISTINCT_ROLLS]
        uint16_t keeps_of[MAX_DISTINCT_ROLLS][MAX_SUBSETS]
        uint16_t all_alike[6]

    ctypedef struct Candidate:
        int parent
        int at
        double gain

    ctypedef struct FirstRoll:
        uint16_t roll
        uint16_t candidate

    ctypedef struct Program:
        const Lattice* lattice
        int rolls_a_turn, saves_rolls, block
        int candidate_count
        Candidate* candidates
        uint16_t roll_candidate[MAX_DISTINCT_ROLLS]
        int first_roll_count
        FirstRoll first_rolls[MAX_DISTINCT_ROLLS]

    ctypedef struct Entry:
        int at
        float gain

    ctypedef struct Needs:
        int first, count
        float* rows
        float* chances

    ctypedef struct Turn:
        const Lattice* lattice
        void (*score)(const Turn*, int, void*) noexcept nogil
        void (*visit)(const Turn*, int, void*) noexcept nogil
        void* context

    ctypedef float Row[UNITS]

    ctypedef struct Kernel:
        int lanes, float_lanes
        size_t (*work_bytes)(const Lattice*, int) noexcept nogil
        void (*climb)(const Turn*, int, int, void*) noexcept nogil
        void (*climb_floats)(const Turn*, int, int, void*) noexcept nogil
        void (*fold)(const void*, const uint16_t*, int, void*) noexcept nogil
        void (*fold_floats)(const void*, const uint16_t*, int, void*) noexcept nogil
        void (*turn_values)(
            const Program*, const double*, int, int, int, void*, double*, int
        ) noexcept nogil
        void (*turn_chances)(const Program*, const Needs*, const Needs*, int, void*) noexcept nogil
        void (*keep_values)(const Program*, const double*, int, int, void*, void*) noexcept nogil
        void (*average_keeps)(const Lattice*, void*) noexcept nogil
        void (*choose)(
            const Program*, const double*, int, const Entry**, int, void*, void*, void*
        ) noexcept nogil
        void (*add_scaled)(double*, const double*, int, double) noexcept nogil
        void (*sum_rows)(const Row*, const float*, const int*, int, int, float*) noexcept nogil
        float (*output)(const Row*, const float*, const int*, int, const float*) noexcept nogil
        void (*add_to_rows)(Row*, const int*, const float*, int, const float*) noexcept nogil

    const Lattice* lattice_for(int dice)
    const Kernel* kernel_named(const char* name)


cdef extern from *:
    """
    #ifdef __GNUC__ /* without the asm, GCC drops a loop that only prefetches */
    #define prefetch_line(at) do { __builtin_prefetch(at); __asm__ volatile(""); } while (0)
    #define lowest_bit __builtin_ctz
    #else
    #define prefetch_line(at)
    static int lowest_bit(unsigned bits) { return bits & 1 ? 0 : 1 + lowest_bit(bits >> 1); }
    #endif
    """
    void prefetch_line(const void* address) noexcept nogil
    int lowest_bit(unsigned bits) noexcept nogil  # its place. The bits are not 0


cdef inline bint is_all_alike(const Lattice* lattice, int roll) noexcept nogil:
    return lattice.faces[roll][0] == lattice.faces[roll][lattice.dice - 1]


cdef inline int column_nodes(
    const Lattice* lattice, const uint8_t* faces, uint16_t* nodes
) noexcept nogil:
    """Write the node that each keep column holds, for dice in this order, and return the roll."""
    cdef int die, column
    nodes[0] = 0
    for die in range(lattice.dice):
        for column in range(1 << die):
            nodes[(1 << die) + column] = lattice.one_more[nodes[column]][faces[die] - 1]
    return nodes[(1 << lattice.dice) - 1] - lattice.keeps


cdef inline void* allocate(list owner, size_t size) except NULL:
    """Return zeroed, aligned memory that lives as long as the list."""
    block = bytearray(size + VECTOR_BYTES - 1)
    owner.append(block)
    cdef char* start = block
    return start + (-<size_t>start) % VECTOR_BYTES


cdef inline check_shape(bint fits, str array):
    if not fits:
        raise ValueError(f"{array} has the wrong shape")

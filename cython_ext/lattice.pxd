# The lattice of multisets of dice. generate/lattice.py defines the tables and their order.

cdef enum:
    KEEPS = 210  # nodes 0 to 209 hold zero to four dice; node 0 holds none
    ROLLS = 252  # roll r is node KEEPS + r
    NODES = 462  # an action is a node to keep, or NODES + b to score box b

cdef extern from "lattice.h" nogil:
    const unsigned char ROLL_FACES[ROLLS][5]
    const unsigned char ROLL_ORDERINGS[ROLLS]
    const unsigned char ROLL_KEEP_COUNT[ROLLS]
    const unsigned char ROLL_KEEPS[ROLLS][32]  # a roll's distinct keeps, in tie order
    const unsigned short ONE_MORE[KEEPS][6]  # the node with one more die, by face - 1
    const unsigned char FIVE_ALIKE[6]  # the roll of five alike, by face - 1


cdef inline int node_size(int node) noexcept nogil:
    """The number of dice in a node."""
    return (node >= 1) + (node >= 7) + (node >= 28) + (node >= 84) + (node >= KEEPS)


cdef inline bint is_five_alike(int roll) noexcept nogil:
    return ROLL_FACES[roll][0] == ROLL_FACES[roll][4]

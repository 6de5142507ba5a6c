cimport cython

from yahtzee_solver._native.columns cimport Card, Later
from yahtzee_solver._native.kernel cimport MAX_BOXES, MAX_COLUMNS, UNITS, Row

cdef enum:
    UPPER, LEAD, SPREAD, FACTOR, LOWER, COLUMN_INPUTS


@cython.final
cdef class Network(Later):
    cdef readonly object weights
    cdef Row* layer
    cdef float* direct  # a weight straight from each input to the output
    cdef double scale  # the points that an output of 1 stands for
    cdef int row_count, first_output, first_box, first_open, first_column, column_rows
    cdef int starts[COLUMN_INPUTS]  # of each kind of input, within a column's rows
    cdef int first_class[64]
    cdef int par[64]

    # What `begin` and `choose_box` leave.
    cdef float card_sums[UNITS]
    cdef float box_sums[UNITS]
    cdef float card_direct, box_direct
    cdef const float* output_weights
    cdef int column, first_changed, changed, turns_after
    cdef int box_inputs[MAX_BOXES]
    cdef int column_inputs[MAX_COLUMNS][COLUMN_INPUTS]

    cdef void learn(self, const Card* card, double target, float rate, int* uses) noexcept nogil

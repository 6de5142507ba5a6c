"""The learnt points to come on a card with columns: one layer of rectified units.

Each input is 0 or 1, and has a row of weights. These are the inputs that are 1:

    the number of turns left
    each open box of each column
    for each box, the set of columns in which it is filled
    for each column, one of each kind: UPPER, its upper boxes with their subtotal; LEAD, how far
    that is ahead of par; SPREAD and FACTOR, the spread's entries so far; LOWER, its lower boxes

An entry changes only a few inputs, so its value takes only a few rows. Stored weights depend on
this layout, so a change to it needs a new version of their file.
"""

cimport cython
from libc.math cimport sqrtf
from libc.stdint cimport uint64_t
from libc.string cimport memset

import numpy as np

from yahtzee_solver._native.columns cimport MAX_SUM, Card, Column, ColumnRules, Later, turns_left
from yahtzee_solver._native.kernel cimport (MAX_DICE, MAX_TURNS, VECTOR_BYTES, check_shape,
                                            lowest_bit)
from yahtzee_solver._native.rules cimport UPPER_BITS, UPPER_BOXES
from yahtzee_solver._native.step cimport fraction

cdef enum:
    PHASES = 4  # each part of the game has its own output weights
    MOST_LEAD = 24
    STAGES = 4  # of the spread: whether its high box is filled, and its low one
    FACTORS = MAX_DICE + 2  # that box is open, or holds so many dice
    GAPS = MAX_SUM + 1
    LOWER_CARDS = 128  # only the first seven lower boxes count
    MAX_INPUTS = 1 + MAX_TURNS + MAX_BOXES + MAX_COLUMNS * COLUMN_INPUTS

# These were tuned on the three built-in games. Halving or doubling one costs under two points.
cdef double FIRST_WEIGHTS = 0.04, FIRST_OUTPUTS = 0.15
cdef float DIRECT_STEP = 0.1, OUTPUT_STEP = 0.2, LONGEST_STEP = 50, LARGEST_ERROR = 1


@cython.final
cdef class Network(Later):
    """`weights` has the rows, and then the direct weights. By default they are new, and 0."""

    def __cinit__(self, ColumnRules game not None, weights=None):
        lay_out(self, game)
        size = self.row_count * (UNITS + 1)
        if weights is None:
            weights = np.zeros(size + VECTOR_BYTES, np.float32)
            weights = weights[-weights.ctypes.data % VECTOR_BYTES // 4:][:size]
        cdef float[::1] numbers = weights
        check_shape(numbers.shape[0] == size, "weights")
        self.weights = np.asarray(numbers)
        self.layer, self.direct = <Row*>&numbers[0], &numbers[self.row_count * UNITS]
        guesses = sum([abs(guess(game, box)) for box in range(game.rules.boxes)])
        self.scale = 1 + guesses * sum([game.times[i] for i in range(game.count)]) / game.turns

    def draw(self, uint64_t seed):
        """Draw the first weights, and let the direct ones add up to a guess for each open box."""
        cdef ColumnRules game = self.game
        cdef int row, unit, box, column
        for unit in range(UNITS):
            for row in range(self.first_output, self.first_box):
                self.layer[row][unit] = FIRST_OUTPUTS * (2 * fraction(seed, unit) - 1)
            for row in range(self.first_box, self.first_column):
                self.layer[row][unit] = FIRST_WEIGHTS * (2 * fraction(seed, row * UNITS + unit) - 1)
        for column in range(game.count):
            for box in range(game.rules.boxes):
                if not 1 << box & (game.high_bit | game.low_bit):
                    row = open_row(self, column, box)
                    self.direct[row] = guess(game, box) * game.times[column] / self.scale
            if game.spread_bits:
                guess_spread(self, column)

    cdef void begin(self, const Card* card, int turns_after) noexcept nogil:
        cdef int rows[MAX_INPUTS]
        cdef int count = list_inputs(self, card, turns_after, rows)
        self.turns_after, self.output_weights = turns_after, output_weights(self, turns_after)
        self.card_direct = sum_inputs(self, rows, count, self.card_sums)

    cdef void choose_box(self, int column, int box) noexcept nogil:
        cdef int rows[3 + COLUMN_INPUTS]
        cdef bint in_spread = 1 << box & self.game.spread_bits
        cdef int index
        cdef int stop = COLUMN_INPUTS if box >= UPPER_BOXES else LOWER if in_spread else SPREAD
        self.first_changed = UPPER if box < UPPER_BOXES else SPREAD if in_spread else LOWER
        self.column, self.changed = column, stop - self.first_changed
        rows[0] = self.box_inputs[box] + (1 << column)  # this one is added, and the rest go
        rows[1], rows[2] = self.box_inputs[box], open_row(self, column, box)
        for index in range(self.changed):
            rows[3 + index] = self.column_inputs[column][self.first_changed + index]
        self.game.rules.kernel.sum_rows(
            self.layer, self.card_sums, rows, 1, 3 + self.changed, self.box_sums
        )
        self.box_direct = self.card_direct + self.direct[rows[0]]
        for index in range(1, 3 + self.changed):
            self.box_direct -= self.direct[rows[index]]

    cdef double after(self, const Column* filled) noexcept nogil:
        cdef int inputs[COLUMN_INPUTS]
        cdef const int* rows = inputs + self.first_changed
        cdef float value = self.box_direct
        cdef int index, stop = self.first_changed + self.changed
        list_column_inputs(self, self.column, filled, self.first_changed, stop, inputs)
        for index in range(self.changed):
            value += self.direct[rows[index]]
        value += self.game.rules.kernel.output(
            self.layer, self.box_sums, rows, self.changed, self.output_weights
        )
        return self.scale * value if self.turns_after else 0

    cdef void learn(self, const Card* card, double target, float rate, int* uses) noexcept nogil:
        """Move the card's value toward the target, by `rate` times the gap.

        Rows that are seldom used take most of the step. `uses` counts each row's, and then all.
        """
        cdef int rows[MAX_INPUTS]
        cdef float steps[MAX_INPUTS]
        cdef float sums[UNITS]
        cdef float slopes[UNITS]
        cdef int index, turns = turns_left(self.game, card)
        cdef int count = list_inputs(self, card, turns, rows)
        cdef float* weights = output_weights(self, turns)
        cdef float error = target / self.scale - sum_inputs(self, rows, count, sums)
        cdef float all_steps = 0, row_effect = DIRECT_STEP, output_effect = 0
        error -= self.game.rules.kernel.output(self.layer, sums, rows, 0, weights)
        uses[self.row_count] += 1
        for index in range(count):
            uses[rows[index]] += 1
            steps[index] = uses[self.row_count] / <float>uses[rows[index]]
        for index in range(count):
            steps[index] = min(sqrtf(steps[index]), LONGEST_STEP)
            all_steps += steps[index]
        for index in range(UNITS):
            slopes[index] = weights[index] * (sums[index] > 0)
            sums[index] = max(sums[index], <float>0)
            row_effect += slopes[index] * slopes[index]
            output_effect += OUTPUT_STEP * sums[index] * sums[index]
        error = min(max(error, -LARGEST_ERROR), LARGEST_ERROR)
        error *= rate / (all_steps * row_effect + output_effect)
        for index in range(count):
            steps[index] *= error
            self.direct[rows[index]] += DIRECT_STEP * steps[index]
        for index in range(UNITS):
            weights[index] += OUTPUT_STEP * error * sums[index]
        self.game.rules.kernel.add_to_rows(self.layer, rows, steps, count, slopes)


cdef void lay_out(Network net, ColumnRules game) noexcept:
    cdef int box, filled, classes = 0
    for filled in range(64):
        net.first_class[filled], classes = classes, classes + game.rules.class_count[filled]
        for box in range(UPPER_BOXES):
            net.par[filled] += (filled >> box & 1) * (box + 1) * game.rules.first_tier
        net.par[filled] //= 1 + 2 + 3 + 4 + 5 + 6
    net.starts[LEAD] = classes
    net.starts[SPREAD] = classes + 2 * MOST_LEAD + 2
    net.starts[FACTOR] = net.starts[SPREAD] + (STAGES * FACTORS * GAPS if game.spread_bits else 1)
    net.starts[LOWER] = net.starts[FACTOR] + STAGES * FACTORS
    net.column_rows = net.starts[LOWER] + 2 * LOWER_CARDS
    net.first_output = game.turns + 1
    net.first_box = net.first_output + PHASES
    net.first_open = net.first_box + (game.rules.boxes << game.count)
    net.first_column = net.first_open + game.turns
    net.row_count = net.first_column + game.count * net.column_rows


cdef inline int open_row(Network net, int column, int box) noexcept nogil:
    return net.first_open + column * net.game.rules.boxes + box


cdef inline float* output_weights(Network net, int turns) noexcept nogil:
    return net.layer[net.first_output + max(turns - 1, 0) * PHASES // net.game.turns]


cdef inline void list_column_inputs(
    Network net, int column, const Column* state, int first, int stop, int* rows
) noexcept nogil:
    """Write the rows of the kinds of input from `first` up to `stop`."""
    cdef int filled = state.cell.filled, upper_boxes = filled & UPPER_BITS
    cdef int start = net.first_column + column * net.column_rows
    cdef int lead, upper_class, stage = 0, factor = 0, gap = 0
    if first == UPPER:
        lead = min(max(state.cell.upper - net.par[upper_boxes], -MOST_LEAD), MOST_LEAD)
        upper_class = net.game.rules.class_of[upper_boxes][state.cell.upper]
        rows[UPPER] = start + net.first_class[upper_boxes] + upper_class
        rows[LEAD] = start + net.starts[LEAD] + (lead + MOST_LEAD + 1) * (upper_class != 0)
    if first <= SPREAD < stop:
        if net.game.spread_bits & ~filled:
            stage = (filled & net.game.high_bit != 0) + 2 * (filled & net.game.low_bit != 0)
            gap = max(state.gap, -state.gap)
            if filled & net.game.factor_bit:
                factor = 1 + min(state.factor // (1 + lowest_bit(net.game.factor_bit)), MAX_DICE)
        elif net.game.spread_bits:  # a spread that is paid is like one that will pay nothing
            stage, factor = STAGES - 1, 1
        rows[SPREAD] = start + net.starts[SPREAD] + (stage * FACTORS + factor) * GAPS + gap
        rows[FACTOR] = start + net.starts[FACTOR] + stage * FACTORS + factor
    filled = filled >> UPPER_BOXES & LOWER_CARDS - 1
    rows[LOWER] = start + net.starts[LOWER] + 2 * filled + state.cell.carry


cdef int list_inputs(Network net, const Card* card, int turns, int* rows) noexcept nogil:
    """List the rows of the card's inputs, and return how many there are."""
    cdef int box, column, kind, is_filled, count = 1
    rows[0] = turns
    for box in range(net.game.rules.boxes):
        net.box_inputs[box] = net.first_box + (box << net.game.count)
        for column in range(net.game.count):
            is_filled = card.columns[column].cell.filled >> box & 1
            net.box_inputs[box] += is_filled << column
            rows[count], count = open_row(net, column, box), count + 1 - is_filled
        rows[count], count = net.box_inputs[box], count + 1
    for column in range(net.game.count):
        list_column_inputs(net, column, &card.columns[column], UPPER, COLUMN_INPUTS, rows + count)
        for kind in range(COLUMN_INPUTS):
            net.column_inputs[column][kind], count = rows[count], count + 1
    return count


cdef inline float sum_inputs(Network net, const int* rows, int count, float* sums) noexcept nogil:
    """Write the sum of the rows, and return that of their direct weights."""
    cdef float direct = 0
    cdef int index
    memset(sums, 0, sizeof(Row))
    net.game.rules.kernel.sum_rows(net.layer, sums, rows, count, count, sums)
    for index in range(count):
        direct += net.direct[rows[index]]
    return direct


cdef double guess(ColumnRules game, int box) except? -1:
    """Return an entry halfway from a box's mean to its best."""
    points = [game.rules.points[0][roll][box] for roll in range(game.rules.lattice.rolls)]
    best = min(points) if 1 << box == game.low_bit else max(points)
    return (sum(points) / <double>len(points) + best) / 2


cdef guess_spread(Network net, int column):
    cdef ColumnRules game = net.game
    cdef int face = 1 + lowest_bit(game.factor_bit) if game.factor_bit else 0
    cdef int row = net.first_column + column * net.column_rows + net.starts[SPREAD]
    high, low = guess(game, lowest_bit(game.high_bit)), guess(game, lowest_bit(game.low_bit))
    factors = [guess(game, face - 1) if face else 1] + [face * n for n in range(FACTORS - 1)]
    for stage in range(STAGES):
        for factor in factors:
            for gap in range(GAPS):
                spread = max((high - low, gap - low, high - gap, gap)[stage], 0) * factor
                net.direct[row], row = spread * game.times[column] / net.scale, row + 1

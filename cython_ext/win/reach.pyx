"""The states that one card can pass through, by the turn, with bounds on their points."""

cimport cython
from libc.stdint cimport uint16_t

import numpy as np

from yahtzee_solver._native.cards cimport CardIndex, card_in, cell_at, place_count, place_of
from yahtzee_solver._native.kernel cimport MAX_BOXES, allocate, check_shape
from yahtzee_solver._native.rules cimport (UPPER_BITS, Cell, Filling, RuleTables, boxes_in,
                                           carry_count, carry_numbered, end, may_end, merged,
                                           most_carried, spare_of, with_spare)

BYTES_A_PLACE = 3 * sizeof(int) + sizeof(Reached)


@cython.final
cdef class Reach:
    """Lists the states after the root. `certain` and `possible` are its bounds, plus the lift.

    Subtotals that play alike are one state. Those of a turn come in the order of their places.
    """

    def __cinit__(
        self,
        RuleTables rules not None,
        root,
        const uint16_t[::1] certain not None,
        const uint16_t[::1] possible not None,
    ):
        cdef Cell cell = merged(rules, rules.checked_cell(root))
        self.rules, self.cards, self.memory = rules, CardIndex(rules, cell.filled), []
        self.cards.check_places()
        cdef int place, index, places = place_count(self.cards)
        check_shape(certain.shape[0] == possible.shape[0] == places, "certain or possible")
        self.turns = rules.boxes - boxes_in(cell.filled)
        cdef int[::1] least = np.full(places, 1 << 20, np.intc), most = np.full(places, -1, np.intc)
        for index in range(spare_of(cell) + 1):  # some may be spent in the first turn
            place = place_of(self.cards, with_spare(cell, index))
            least[place] = most[place] = rules.lift
        pass_points_forward(self, least, most)

        cdef int next_index[MAX_BOXES + 1]
        for place in range(places):
            if most[place] >= 0:
                self.first_after[turns_to(self, cell_at(self.cards, place)) + 1] += 1
        for index in range(self.turns + 1):
            next_index[index] = self.first_after[index]
            self.first_after[index + 1] += self.first_after[index]
        self.states = <Reached*>allocate(
            self.memory, self.first_after[self.turns + 1] * sizeof(Reached)
        )
        self.state_at = np.full(places, -1, np.intc)
        for place in range(places):
            if most[place] >= 0:
                cell = cell_at(self.cards, place)
                self.state_at[place] = index = next_index[turns_to(self, cell)]
                next_index[turns_to(self, cell)] += 1
                self.states[index] = Reached(
                    cell,
                    certain[place] - rules.lift,
                    possible[place] - rules.lift,
                    least[place] - rules.lift,
                    most[place] - rules.lift,
                )


cdef inline int turns_to(Reach reach, Cell cell) noexcept:
    return boxes_in(cell.filled & ~reach.cards.root)


cdef void pass_points_forward(Reach reach, int[::1] least, int[::1] most) noexcept:
    """Find the fewest and the most points with which each state can be reached."""
    cdef RuleTables rules = reach.rules
    cdef int row, filled, number, carry, group, upper
    for row in range(reach.cards.count):
        filled = card_in(reach.cards, row)
        for number in range(carry_count(rules)):
            for group in range(rules.class_count[filled & UPPER_BITS]):
                upper = rules.class_subtotal[filled & UPPER_BITS][group]
                carry = carry_numbered(rules, number)
                pass_on(reach, Cell(filled, upper, carry), &least[0], &most[0])


cdef void pass_on(Reach reach, Cell cell, int* least, int* most) noexcept:
    cdef int carried, index, following, place = place_of(reach.cards, cell)
    cdef Filling filling
    for carried in range(most_carried(reach.rules, cell) + 1 if most[place] >= 0 else 0):
        for index in range(reach.rules.ending_count):
            if may_end(reach.rules, cell, carried, reach.rules.endings[index]):
                filling = end(reach.rules, cell, carried, reach.rules.endings[index])
                following = place_of(reach.cards, merged(reach.rules, filling.cell))
                least[following] = min(least[following], least[place] + filling.earned)
                most[following] = max(most[following], most[place] + filling.earned)

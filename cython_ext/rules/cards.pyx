"""Which sets of filled boxes a table holds, and the row of each."""

cimport cython

from yahtzee_solver._native.kernel cimport MAX_PLACES
from yahtzee_solver._native.rules cimport Cell, RuleTables, carry_count


@cython.final
cdef class CardIndex:
    """The cards that can follow `root`, in rising order.

    With `one_row`, they all share a row, as suits a table in which they are worth the same.
    """

    def __cinit__(self, RuleTables rules not None, root=0, bint one_row=False):
        cdef int box, half, bits, bit
        self.rules = rules
        self.root = rules.checked_cell((root, 0, 0)).filled
        self.count = 1
        for box in range(rules.boxes):
            if not (one_row or self.root >> box & 1):
                self.stride[box] = 1 if rules.is_forced else self.count
                self.count += self.stride[box]
        for half in range(2):
            for bit in range(HALF):
                for bits in range(1 << bit):
                    self.row_by_half[half][1 << bit | bits] = (
                        self.row_by_half[half][bits] + self.stride[half * HALF + bit]
                    )

    @property
    def shape(self):
        """The axes of the places: the carry's number, the card's row, and upper."""
        return carry_count(self.rules), self.count, self.rules.threshold + 1

    cdef int check_places(self) except -1:
        cdef long long rows = carry_count(self.rules) * <long long>self.count
        if rows * (self.rules.threshold + 1) > MAX_PLACES:
            raise ValueError(f"a table of {self.count} cards is too large")
        return 0

    cdef Cell checked_cell(self, cell) except *:
        cdef Cell checked = self.rules.checked_cell(cell)
        if not has_card(self, checked.filled):
            raise ValueError(f"the cell {cell} is outside the table")
        return checked

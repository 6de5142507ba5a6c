"""A rule set as the kernels see it: numbers only, checked once so that they can be trusted."""

cimport cython
from cpython.long cimport PyLong_AsLongLong
from cpython.tuple cimport PyTuple_GetItem
from libc.string cimport memset

from yahtzee_solver._native.kernel cimport (BARRED, MAX_BOXES, MAX_DICE, MAX_EXTRA_ROLLS,
                                            MAX_POINTS, MAX_ROLLS_A_TURN, MAX_SUBTOTAL, MIN_DICE,
                                            is_all_alike, kernel_named, lattice_for)


def has_kernel(str name not None):
    """Whether this processor can run that variant of the turn kernel."""
    return kernel_named(name.encode()) != NULL


@cython.final
cdef class RuleTables:
    """`points` is [is first][box][roll], and `alike_points` [is first][joker case][face - 1][box].

    Both have one entry if the first roll pays like any other, and else two. They are for a card
    whose Yahtzee box holds its points. `upper_bonuses` has the bonus at each capped subtotal.
    """

    def __cinit__(
        self,
        str kernel not None,
        int dice,
        int rolls_a_turn,
        bint is_forced,
        upper_bonuses,
        int yahtzee_bit,
        int yahtzee_bonus,
        bint has_joker,
        points,
        alike_points,
        int lockable_boxes=0,
        int extra_rolls=0,
        bint saves_rolls=False,
    ):
        self.kernel = kernel_named(kernel.encode())
        if self.kernel == NULL:
            raise ValueError(f"there is no kernel {kernel} here")
        self.lattice = lattice_for(within("dice", dice, MIN_DICE, MAX_DICE))
        self.boxes = within("boxes", len(points[0]), UPPER_BOXES, MAX_BOXES)
        self.all_filled = (1 << self.boxes) - 1
        self.rolls_a_turn = within("rolls", rolls_a_turn, 1, MAX_ROLLS_A_TURN)
        self.is_forced = is_forced
        read_upper_bonuses(self, upper_bonuses)
        if yahtzee_bit not in [0] + [1 << box for box in range(UPPER_BOXES, self.boxes)]:
            raise ValueError(f"the Yahtzee bit {yahtzee_bit} is no lower box")
        self.yahtzee_bit = yahtzee_bit
        self.yahtzee_bonus = within("Yahtzee bonus", yahtzee_bonus, 0, MAX_POINTS)
        self.lockable_boxes = lockable_boxes & self.all_filled & ~UPPER_BITS & ~yahtzee_bit
        self.flags = 2 if yahtzee_bonus or self.lockable_boxes else 1
        self.extra_rolls = within("extra rolls", extra_rolls, 0, MAX_EXTRA_ROLLS)
        self.saves_rolls = saves_rolls
        self.spares = most_spare(self, self.all_filled) + 1
        self.has_extra_yahtzees = has_joker or yahtzee_bonus > 0
        self.has_first_roll_points = len(points) > 1 and rolls_a_turn > 1
        for is_first in range(1 + self.has_first_roll_points):
            read_points(self, is_first, points[is_first], alike_points[is_first])
        self.lift = -sum(self.least)
        for is_first in range(1 + self.has_first_roll_points):
            list_paying_rolls(self, is_first)
            list_endings(self, is_first)
        widest_first = [(-self.paying_count[0][box], box) for box in range(UPPER_BOXES, self.boxes)]
        for index, (_, box) in enumerate(sorted(widest_first)):
            self.lower_order[index] = box
        for filled in range(64):
            merge_subtotals(self, filled)

    def subtotal_classes(self, int upper_boxes):
        """Return, for each subtotal, the one that stands for all that play like it."""
        return [
            merged(self, Cell(upper_boxes, upper, 0)).upper for upper in range(self.threshold + 1)
        ]

    cdef Cell checked_cell(self, cell) except *:
        if not isinstance(cell, tuple) or len(<tuple>cell) != 3:
            raise TypeError("expected a Cell")
        return read_cell(self, field(cell, 0), field(cell, 1), field(cell, 2))


cdef inline long long field(cell, int index) except? -1:
    """Read a field of a named tuple, faster than indexing does."""
    return PyLong_AsLongLong(<object>PyTuple_GetItem(cell, index))


cdef read_upper_bonuses(RuleTables rules, bonuses):
    cdef int upper, bonus = 0
    rules.first_tier = rules.threshold = within("threshold", len(bonuses) - 1, 1, MAX_SUBTOTAL)
    for upper in range(UNCAPPED_SUBTOTALS):
        if upper <= rules.threshold:
            bonus = within("upper bonus", bonuses[upper], bonus, MAX_POINTS if upper else 0)
        rules.upper_bonus_at[upper] = bonus
        if bonus:
            rules.first_tier = min(rules.first_tier, upper)


cdef int noted_points(RuleTables rules, int box, long long points) except? -2:
    """Return an entry if its box can hold it, and count it among the lowest and the highest."""
    cdef int most = rules.lattice.dice * (box + 1) if box < UPPER_BOXES else MAX_POINTS
    cdef bint may_subtract = not (UPPER_BITS | rules.yahtzee_bit | rules.lockable_boxes) >> box & 1
    within("points", points, -MAX_POINTS * may_subtract, most)
    if box < UPPER_BOXES and points % (box + 1):  # they choose a row of the plan
        raise ValueError(f"found {points} in upper box {box}, expected a multiple of its face")
    rules.least[box] = min(rules.least[box], points)
    rules.highest_entry = max(rules.highest_entry, points)
    return points


cdef read_points(RuleTables rules, int is_first, points, alike_points):
    cdef int box, roll, case, face, pays, locked = is_first + LOCKED
    cdef bint is_lockable
    for box in range(rules.boxes):
        row, is_lockable = points[box], rules.lockable_boxes >> box & 1
        for roll in range(rules.lattice.rolls):
            rules.points[is_first][roll][box] = pays = noted_points(rules, box, row[roll])
            rules.points[locked][roll][box] = 0 if is_lockable else pays
        for case in range(JOKER_CASES):
            for face in range(6):
                given = alike_points[case][face][box]
                pays = BARRED if given == BARRED else noted_points(rules, box, given)
                rules.alike_points[is_first][case][face][box] = pays
                rules.alike_points[locked][case][face][box] = min(pays, 0) if is_lockable else pays


cdef list_paying_rolls(RuleTables rules, int is_first):
    cdef int box, roll, points, index, key, rolls = rules.lattice.rolls
    for box in range(UPPER_BOXES, rules.boxes):
        paying = []
        for roll in range(rolls):
            points = rules.points[is_first][roll][box]
            if points > (rules.points[0][roll][box] if is_first else rules.least[box]):
                if not (rules.has_extra_yahtzees and is_all_alike(rules.lattice, roll)):
                    paying.append((points + MAX_POINTS) * rolls + roll)
        rules.paying_count[is_first][box] = len(paying)
        for index, key in enumerate(sorted(paying)):
            rules.paying_rolls[is_first][box][index] = key % rolls


cdef void list_endings(RuleTables rules, int is_first) noexcept:
    """Give the rolls that score alike in a box one ending. Dice all alike get their own."""
    cdef int ending_with[2 * MAX_POINTS + 1]
    cdef int box, roll, points, ending
    for box in range(rules.boxes):
        memset(ending_with, -1, sizeof(ending_with))
        for roll in range(rules.lattice.rolls):
            points = rules.points[is_first][roll][box] + MAX_POINTS
            ending = -1 if is_all_alike(rules.lattice, roll) else ending_with[points]
            if ending < 0:
                ending = rules.ending_count
                rules.endings[ending] = Ending(roll, box, is_first)
                rules.ending_count += 1
            if not is_all_alike(rules.lattice, roll):
                ending_with[points] = ending
            rules.ending_of[is_first][roll][box] = ending


cdef void merge_subtotals(RuleTables rules, int filled) noexcept:
    """Group the subtotals that no sum of the open upper boxes can tell apart.

    With only sixes open, needing 7 and needing 12 both mean two sixes. Needing more than the dice
    can give is like having the highest tier already: nothing more will come of it.
    """
    cdef char can_make[MAX_SUBTOTAL + 1]
    cdef int box, total, dice, upper, most = 0, count = 1
    memset(can_make, 0, sizeof(can_make))
    can_make[0] = True
    for box in range(UPPER_BOXES):
        if rules.upper_bonus_at[rules.threshold] and not filled >> box & 1:
            for total in range(most, -1, -1):
                for dice in range(1, rules.lattice.dice + 1):
                    can_make[total + dice * (box + 1)] |= can_make[total]
            most += rules.lattice.dice * (box + 1)
    rules.class_subtotal[filled][0] = rules.threshold
    cdef int lowest_in_reach = max(rules.first_tier - most, 0) if most else rules.threshold
    for upper in range(rules.threshold - 1, lowest_in_reach - 1, -1):
        if is_one_short(rules, upper, can_make):
            rules.class_subtotal[filled][count] = upper
            count += 1
        rules.class_of[filled][upper] = count - 1
    rules.class_count[filled] = count


cdef bint is_one_short(RuleTables rules, int upper, const char* can_make) noexcept:
    """Whether some sum leaves this subtotal one short of a tier, so that one more plays better."""
    cdef int end
    for end in range(upper, rules.threshold):
        if can_make[end - upper] and rules.upper_bonus_at[end + 1] > rules.upper_bonus_at[end]:
            return True
    return upper == rules.threshold - 1

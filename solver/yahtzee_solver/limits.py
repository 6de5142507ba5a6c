"""The limits on games and on what users give, and when two values tie.

The build gives these to the kernels, and the page gets those that its forms need.
"""

MIN_DICE = 3
MAX_DICE = 6
MAX_ROLLS_A_TURN = 10
MAX_BOXES = 20
MAX_COLUMNS = 6
MAX_TIMES = 10  # a column's multiplier
MAX_TURNS = 100  # of a game with columns
MAX_WAYS_TO_FILL = 1000  # its boxes, counted once for each entry that they can hold
MAX_EXTRA_ROLLS = 10
MAX_SPARE = MAX_EXTRA_ROLLS + MAX_BOXES * (MAX_ROLLS_A_TURN - 1)
MAX_POINTS = 1000  # of one entry, or one bonus
MAX_SUBTOTAL = MAX_DICE * sum(range(1, 7))
MAX_CELLS = 100_000_000  # of a table of averages
MAX_TABLE_BYTES = 4 * 10**9  # the same with spare rolls, as it is stored
MAX_PLACES = 2**27  # of the states that a table of chances spans
MAX_PLAYERS = 8
MAX_KEEP_RULES = 40  # of a strategy
MAX_NEED = 10**9  # and a target, and a lead
MAX_NAME_LENGTH = 40  # of a box or a player
MAX_TEXT_BYTES = 256 * 1024
BARRED = -MAX_POINTS - 1  # in place of the points, in a box that a joker forbids

POINTS_TIE = 1e-9
# This one is relative, so that a one-in-a-billion win is not thrown away. It is above the rounding
# of a float.
CHANCE_TIE = 1e-6

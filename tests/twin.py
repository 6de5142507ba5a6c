"""A plain Python solver, written from the definitions. It shares only the game with the kernels."""

from collections import Counter, defaultdict
from fractions import Fraction
from functools import cache
from itertools import combinations, combinations_with_replacement, product

import numpy as np

import yahtzee_solver as ys

UPPER = ("ones", "twos", "threes", "fours", "fives", "sixes")


@cache
def rolls(dice):
    return list(combinations_with_replacement(range(1, 7), dice))


@cache
def throws(dice):
    return Counter(tuple(sorted(throw)) for throw in product(range(1, 7), repeat=dice))


@cache
def outcomes(keep, dice, number=float):
    """[(roll, chance)] after keeping some of this many dice."""
    thrown = dice - len(keep)
    return [
        (tuple(sorted(keep + throw)), number(Fraction(count, 6**thrown)))
        for throw, count in throws(thrown).items()
    ]


@cache
def keeps(roll):
    return sorted({keep for size in range(len(roll) + 1) for keep in combinations(roll, size)})


@cache
def all_keeps(dice):
    return sorted({keep for roll in rolls(dice) for keep in keeps(roll)})


@cache
def transitions(dice):
    """The chance of each roll after each keep, as a matrix."""
    by_keep = (dict(outcomes(keep, dice)) for keep in all_keeps(dice))
    return np.array([[chances.get(roll, 0) for roll in rolls(dice)] for chances in by_keep])


def means(values, dice, number):
    """{keep: the mean value of the rolls that can follow it}."""
    if number is float:
        found = transitions(dice) @ np.array([*values.values()], float)
        return dict(zip(all_keeps(dice), found if found.ndim > 1 else found.tolist(), strict=True))
    return {
        keep: sum(chance * values[roll] for roll, chance in outcomes(keep, dice, number))
        for keep in all_keeps(dice)
    }


@cache
def upper_bonus(rules, subtotal):
    return max((bonus for at, bonus in rules.upper_tiers.items() if subtotal >= at), default=0)


@cache
def endings(state, roll, rolls_left=0):
    """{box: (points earned with bonuses, next state)}."""
    rules = state.rules
    found = {}
    for box, points in state.options(roll, rolls_left).items():
        if box in UPPER:
            points += upper_bonus(rules, state.upper + points) - upper_bonus(rules, state.upper)
        if state.yahtzee_50 and len(set(roll)) == 1:
            points += rules.yahtzee_bonus
        found[box] = points, state.after(box, roll, rolls_left)
    return found


class Turn:
    """One turn, given `worth(points earned, next state)`."""

    def __init__(self, state, worth, number=float, best_of=max):
        rules, worth = state.rules, cache(worth)
        self._state = state

        @cache
        def boxes(position, rolls_left):
            ends = {roll: endings(position, roll, rolls_left) for roll in rolls(rules.dice)}
            return {roll: {box: worth(*end) for box, end in ends[roll].items()} for roll in ends}

        @cache
        def kept(position, rolls_left):
            """What each keep is worth, if the next roll is made in this position."""
            best = {
                r: best_of([*moves(position, r, rolls_left).values()]) for r in rolls(rules.dice)
            }
            return means(best, rules.dice, number)

        def moves(position, roll, rolls_left):
            matters = rules.save_rolls or rolls_left == rules.rolls - 1
            found = dict(boxes(position, rolls_left * matters)[roll])
            if rolls_left or position.spare:
                values = kept(*after_a_keep(position, rolls_left))
                found |= {keep: values[keep] for keep in keeps(roll)}
            return found

        self._moves, self.value = moves, kept(state, rules.rolls - 1)[()]

    def action_values(self, dice, rolls_left):
        moves = self._moves(self._state, tuple(sorted(dice)), rolls_left)
        return {(ys.Score if type(m) is str else ys.Keep)(m): value for m, value in moves.items()}


@cache
def after_a_keep(state, rolls_left):
    """The turn's own rolls go first, and then the spare ones."""
    if rolls_left:
        return state, rolls_left - 1
    return ys.states_from_arrays(*ys.states_to_arrays([state]), state.rules, state.spare - 1)[0], 0


@cache
def expected(state, number=float):
    if not state.open:
        return number(0)
    return Turn(state, lambda earned, after: earned + expected(after, number), number).value


BELOW = 80  # no endgame of the tests can lose more


def chances(state, size):
    """The best chance of each need below `size`, with all of them side by side in an array."""
    return chances_from_below(state, size)[BELOW:-BELOW]


@cache
def chances_from_below(state, size):
    """They start at a need of -BELOW, and run as far past `size`."""
    if not state.open:
        return 1.0 * (np.arange(-BELOW, size + BELOW) <= 0)
    return chance_turn(state, size, from_below=True).value


def shifted(row, earned):
    """Move a row of chances along. Its ends go on as they are."""
    return row[np.clip(np.arange(len(row)) - earned, 0, len(row) - 1)]


def chance_turn(state, size, from_below=False):
    def worth(earned, after):
        row = shifted(chances_from_below(after, size), earned)
        return row if from_below else row[BELOW:-BELOW]

    return Turn(state, worth, best_of=lambda rows: np.max(rows, axis=0))


def played_turn(state, player, holding=(), rolls_left=None):
    """Return {(box, points earned, next state): chance}, and the positions met.

    The turn is played from its start, or from holding some dice with `rolls_left`.
    """
    found, met, holding = defaultdict(float), set(), {holding: 1.0}
    rolls_left = state.rules.rolls if rolls_left is None else rolls_left
    while holding:
        state, rolls_left = after_a_keep(state, rolls_left)
        rolled, was_holding, holding = defaultdict(float), holding, defaultdict(float)
        for keep, chance in was_holding.items():
            for roll, share in outcomes(keep, state.rules.dice):
                rolled[roll] += chance * share
        for roll, chance in rolled.items():
            met.add((state, roll, rolls_left))
            move = player(state, roll, rolls_left)
            if isinstance(move, ys.Keep):
                holding[move.dice] += chance
            else:
                found[move.box, *endings(state, roll, rolls_left)[move.box]] += chance
    return found, met


def distribution(start, player):
    """Return {points: chance} and the positions met."""
    met = set()

    @cache
    def to_come(state):
        if not state.open:
            return {0: 1.0}
        found, positions = played_turn(state, player)
        met.update(positions)
        pmf = defaultdict(float)
        for (_, earned, after), chance in found.items():
            for points, share in to_come(after).items():
                pmf[earned + points] += chance * share
        return pmf

    return to_come(start), met


REACH = 400  # no endgame of the tests can swing further
LEADS = np.arange(-REACH, REACH + 1)


@cache
def win_chances(mine, theirs):
    """My chance for each of `LEADS`, with me to move and both playing to win."""
    if mine.open:
        return win_turn(mine, theirs).value
    return 1 - win_chances(theirs, mine)[::-1] if theirs.open else (np.sign(LEADS) + 1) / 2


def win_turn(mine, theirs):
    def worth(earned, after):
        return shifted(1 - win_chances(theirs, after)[::-1], -earned)

    return Turn(mine, worth, best_of=lambda rows: np.max(rows, axis=0))


def estimated_win_turn(mine, others, leads):
    """Each opponent's best chances stand for their distribution, and I aim at each in turn."""
    scores = np.arange(-REACH, 2 * REACH)  # as points to come of mine
    share = np.zeros(len(scores))

    def curve_of(state, needs):
        return np.append(chances_from_below(state, REACH)[:-BELOW], 0).take(
            needs + BELOW, mode="clip"
        )

    for levels in product([False, True], repeat=len(others)):
        chance = 1 / (1 + sum(levels))
        for is_level, other, lead in zip(levels, others, leads, strict=True):
            reaches, beats = (curve_of(other, scores + lead + more) for more in (0, 1))
            chance = chance * (reaches - beats if is_level else 1 - reaches)
        share += chance
    gains = np.diff(share, prepend=0)

    def worth(earned, after):
        return gains @ curve_of(after, scores - earned)

    return Turn(mine, worth)

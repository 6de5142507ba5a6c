"""What a player sees of a position, and the form of a word that is about it."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from yahtzee_solver.engine.games import Games
from yahtzee_solver.errors import joined
from yahtzee_solver.notation.dice import Dice
from yahtzee_solver.rules.boxes import UPPER_BITS, UPPER_BOXES, Pattern
from yahtzee_solver.rules.lattice import FACES
from yahtzee_solver.rules.rules import Rules
from yahtzee_solver.rules.scoring import holds_50

Numbers: TypeAlias = NDArray[Any]

ALL_FACES = np.array(FACES)
# By the bits of some upper boxes, with an axis for the rolls: 1 for each face that is among them.
OPEN_FACES = np.arange(UPPER_BITS + 1)[:, None, None] >> np.arange(UPPER_BOXES) & 1
_FACES_SUMMED = (OPEN_FACES[:, 0] * ALL_FACES).sum(axis=1)
_BITS_SET = np.array([bits.bit_count() for bits in range(1024)])


class Seen(NamedTuple):
    """The arrays broadcast against each other."""

    open: Numbers  # bits of the boxes that may be filled
    boxes_left: Numbers
    need: Numbers  # for the upper bonus, or 0
    reach: Numbers  # what the open upper boxes bring, with `dice_in_reach` each
    is_behind: Numbers
    has_50: Numbers
    roll: Numbers
    rolls_left: Numbers

    @property
    def is_at_stake(self) -> Any:
        return (self.need > 0) & (self.need <= self.reach)


class Word(NamedTuple):
    """A phrase, and what it does to arrays.

    A condition gives flags, and a keep gives the lattice's nodes. A kind of entry is also given
    the points of each box, and flags the boxes.
    """

    phrase: str
    apply: Callable[..., Numbers]
    meanings: tuple[str, ...] = ()  # sentences, if the phrase alone leaves any doubt
    effort: float = 1  # to remember it. The search never tries a word whose effort is infinite
    boxes: int = 0  # the bits of the boxes that it looks at
    stands_alone: bool = True  # a reader needs no more than the phrase, but for ties


def see(
    rules: Rules,
    filled: Numbers,
    upper: Numbers,
    carry: Numbers,
    roll: Numbers,
    rolls_left: Numbers,
) -> Seen:
    open_boxes = rules.all_filled & ~filled
    boxes_left = _BITS_SET[open_boxes & 1023] + _BITS_SET[open_boxes >> 10]
    reach = _FACES_SUMMED[open_boxes & UPPER_BITS] * dice_in_reach(rules)
    if rules.order == "forced":
        open_boxes = open_boxes & -open_boxes
    need = np.maximum(rules.first_tier - upper, 0) * bool(rules.upper_bonus)
    par = _FACES_SUMMED[filled & UPPER_BITS] * rules.first_tier
    is_behind = (upper * sum(FACES) < par) & (need > 0)
    return Seen(open_boxes, boxes_left, need, reach, is_behind, holds_50(carry), roll, rolls_left)


def see_games(rules: Rules, games: Games) -> Seen:
    fields = ("filled", "upper", "carry", "roll", "rolls_left")
    return see(rules, *(np.ascontiguousarray(games[name]) for name in fields))


def dice_at_par(rules: Rules) -> int:
    """Return the dice that the upper bonus asks of each box. Without one, that is about half."""
    share = rules.first_tier / sum(FACES) if rules.upper_bonus else rules.dice / 2
    return min(max(int(share + 0.5), 1), rules.dice)


def dice_in_reach(rules: Rules) -> int:
    """Return the dice that a player may still hope for in each upper box."""
    return min(dice_at_par(rules) + 1, rules.dice)


def on_the_bonus(rules: Rules) -> str:
    return (
        f"The bonus is within reach if you lack it, and {dice_in_reach(rules)} dice in each open "
        "upper box would make it."
    )


def counts_in(sets: Iterable[Dice]) -> Numbers:
    """Return how many dice show each face, for each of these sets of dice."""
    return np.array([[dice.count(face) for face in FACES] for dice in sets])


def face_counts(rules: Rules) -> Numbers:
    """Return those counts by the roll. Get this through `rules.derived`."""
    return counts_in(rules.lattice.rolls)


def dice_lacking(rules: Rules) -> Numbers:
    """Return how many dice must show another face before a box pays, by the box and the roll."""
    counts = rules.derived(face_counts).astype(np.int8)
    apart = np.maximum(counts[:, None] - counts, 0).sum(axis=-1)
    pays = np.array(rules.payouts[0].by_roll) > 0
    return np.array([apart[paying].min(axis=0, initial=rules.dice + 1) for paying in pays])


def straights(rules: Rules) -> dict[int, tuple[tuple[int, ...], ...]]:
    """Return the runs that each straight takes, by its box's place."""
    boxes = enumerate(rules.settings.boxes.values(), UPPER_BOXES)
    return {place: box.runs for place, box in boxes if isinstance(box, Pattern) and box.runs}


def on_the_straights(rules: Rules) -> str:
    return f"The straights are {joined(rules.labels[rules.boxes[n]] for n in straights(rules))}."


def looking_up(table: Numbers) -> Callable[[Seen], Numbers]:
    """The table is by the roll, or by the open upper boxes and the roll."""
    if table.ndim == 1:
        return lambda seen: table.take(seen.roll)
    return lambda seen: table.take((seen.open & UPPER_BITS) * table.shape[1] + seen.roll)

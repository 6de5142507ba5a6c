"""The conditions that a rule may have. Each is followed by its opposite."""

from collections.abc import Callable, Iterator
from functools import partial, reduce
from math import inf
from operator import or_
from typing import Any

import numpy as np

from yahtzee_solver.players.playbook.keeps import longest_run
from yahtzee_solver.players.playbook.seen import (
    ALL_FACES,
    OPEN_FACES,
    Numbers,
    Seen,
    Word,
    dice_lacking,
    face_counts,
    looking_up,
    on_the_bonus,
    on_the_straights,
    straights,
)
from yahtzee_solver.rules.boxes import UPPER_BITS, UPPER_BOXES
from yahtzee_solver.rules.lattice import FACES
from yahtzee_solver.rules.rules import Rules
from yahtzee_solver.rules.scoring import remembers_50

# A rule of exclusions does not say what it is for, so it is harder to remember.
_DENIAL = 3.0
_OR_MORE = "More will do: 4 alike are also 3 alike, and a pair."
_ON_STATES = {
    "made": "A box is made if it is open and the dice would score in it.",
    "within one die": "A box is within one die if it is open, and the dice would score in it if "
    "at most one showed another face.",
}


def about_the_card(rules: Rules) -> Iterator[Word]:
    yes, no = ("is next", "is not next") if rules.order == "forced" else ("is open", "is filled")
    for box, label in enumerate(rules.labels.values()):
        efforts = (1, 1.5) if box >= UPPER_BOXES else (inf, inf)
        phrases = f"{label} {yes}", f"{label} {no}"
        yield from _pair(phrases, _any_open(1 << box), (), efforts, 1 << box)
    if len(straights(rules)) > 1:
        boxes = sum(1 << box for box in straights(rules))
        phrases = f"a straight {yes}", f"no straight {yes}"
        yield from _pair(phrases, _any_open(boxes), (on_the_straights(rules),), (1, 1.5), boxes)
    phrases = f"an upper box {yes}", f"no upper box {yes}"
    yield from _pair(phrases, _any_open(UPPER_BITS), (), (1, 1.5))
    for most in (1, 2, 3, *range(4, len(rules.boxes) - 1, 2)):
        phrases = f"{most} boxes or fewer are left", f"more than {most} boxes are left"
        if most == 1:
            phrases = "one box is left", "more than one box is left"
        yield from _pair(phrases, lambda seen, most=most: seen.boxes_left <= most, (), (1.25, 1.25))
    if rules.upper_bonus:
        phrases = "you have the upper bonus", "you lack the upper bonus"
        yield from _pair(phrases, lambda seen: seen.need == 0, (), (1, 1))
        phrases = "the bonus is within reach", "the bonus is made or out of reach"
        yield from _pair(phrases, lambda seen: seen.is_at_stake, (on_the_bonus(rules),))
        dice = rules.first_tier / sum(FACES)
        share = f"{dice:g}" if dice.is_integer() else f"{rules.first_tier}/{sum(FACES)}"
        meaning = (
            "You are behind if, before you score, you lack the upper bonus and your filled upper "
            f"boxes hold less than {share} dice of each of their faces would."
        )
        phrases = "you are behind for the bonus", "you are not behind for the bonus"
        yield from _pair(phrases, lambda seen: seen.is_behind, (meaning,), (1.5, _DENIAL))
    if remembers_50(rules):
        label = rules.labels["yahtzee"]
        phrases = f"you have scored {label}", f"you have not scored {label}"
        meaning = f"You have scored {label} if it holds points, and not a zero."
        yield from _pair(phrases, lambda seen: seen.has_50, (meaning,), boxes=rules.yahtzee_bit)


def about_the_rerolls(rules: Rules) -> Iterator[Word]:
    """A spare roll counts as the last reroll."""
    if rules.rolls > 2:
        phrases = "one reroll is left", "more than one reroll is left"
        yield from _pair(phrases, lambda seen: seen.rolls_left <= 1, (), (1, 1))


def about_the_dice(rules: Rules) -> Iterator[Word]:
    counts, dice = rules.derived(face_counts), rules.dice

    def having(one: str, none: str, flags: Numbers, effort: float = 1) -> Iterator[Word]:
        phrases, efforts = (f"you have {one}", f"you have {none}"), (effort, effort * _DENIAL)
        meanings = (_OR_MORE,) * ("pair" in one or "alike" in one)
        return _pair(phrases, looking_up(flags), meanings, efforts)

    for least in range(2, dice + 1):
        has, one = counts >= least, "a pair" if least == 2 else f"{least} alike"
        none = "no pair" if least == 2 else f"no {least} alike"
        kinds: list[tuple[str, Any, float]] = [("", True, 1)]
        if least < 4:
            kinds += [(" whose upper box is open", OPEN_FACES > 0, 1)]
            kinds += [(f" of {face}s or higher", face <= ALL_FACES, 1.25) for face in (3, 4, 5)]
            kinds += [(f" of {face}s", face == ALL_FACES, inf) for face in FACES]
        for which, faces, effort in kinds:
            yield from having(one + which, none + which, (has & faces).any(axis=-1), effort)
    if dice >= 4:
        yield from having("two pairs", "no two pairs", (counts >= 2).sum(axis=1) >= 2)
    in_a_row = np.array([len(longest_run(roll)) for roll in rules.lattice.rolls])
    for least in range(3, dice + 1) if straights(rules) else ():
        yield from having(f"{least} in a row", f"no {least} in a row", in_a_row >= least)
    for least in (2, 3) if straights(rules) else ():
        which, flags = f"{least} of the faces 2 to 5", (counts[:, 1:5] > 0).sum(axis=1) >= least
        yield from having(f"at least {which}", f"fewer than {which}", flags, 1.5)


def about_the_boxes(rules: Rules) -> Iterator[Word]:
    labels, lacking = list(rules.labels.values()), rules.derived(dice_lacking)
    for state, flags in [("made", lacking == 0), ("within one die", lacking <= 1)]:
        meanings = (_ON_STATES[state] + " A joker does not count." * (rules.joker != "none"),)
        for box in range(UPPER_BOXES, len(labels)):
            if 0 < flags[box].mean() < 0.9:
                phrases = f"{labels[box]} is {state}", f"{labels[box]} is not {state}"
                test = partial(_is_open_and, {box: flags[box]})
                yield from _pair(phrases, test, meanings, (1, inf), 1 << box)
        if len(straights(rules)) > 1:
            test = partial(_is_open_and, {box: flags[box] for box in straights(rules)})
            phrases = f"a straight is {state}", f"no straight is {state}"
            boxes = sum(1 << box for box in straights(rules))
            yield from _pair(phrases, test, (on_the_straights(rules), *meanings), (1, inf), boxes)


def _pair(
    phrases: tuple[str, str],
    test: Callable[..., Numbers],
    meanings: tuple[str, ...],
    efforts: tuple[float, float] = (1, _DENIAL),
    boxes: int = 0,
) -> Iterator[Word]:
    yield Word(phrases[0], test, meanings, efforts[0], boxes)
    yield Word(phrases[1], lambda seen: ~test(seen), meanings, efforts[1], boxes)


def _any_open(boxes: int) -> Callable[[Seen], Numbers]:
    return lambda seen: seen.open & boxes != 0


def _is_open_and(by_box: dict[int, Numbers], seen: Seen) -> Any:
    each = ((seen.open >> box & 1 == 1) & by_roll[seen.roll] for box, by_roll in by_box.items())
    return reduce(or_, each)

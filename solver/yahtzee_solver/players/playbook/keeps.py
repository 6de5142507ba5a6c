"""The words for what to keep. Strategies and the advice on habits share them."""

from collections.abc import Callable, Iterator
from functools import reduce
from math import inf
from typing import Any, TypeAlias

import numpy as np

from yahtzee_solver.errors import counted, joined
from yahtzee_solver.notation.dice import Dice
from yahtzee_solver.players.playbook.seen import (
    ALL_FACES,
    OPEN_FACES,
    Numbers,
    Seen,
    Word,
    counts_in,
    dice_at_par,
    dice_lacking,
    face_counts,
    looking_up,
    straights,
)
from yahtzee_solver.rules.boxes import UPPER_BOXES, Pattern
from yahtzee_solver.rules.lattice import FACES
from yahtzee_solver.rules.rules import Rules

TOWARDS = "the dice towards "  # which a sentence gives as "go for"
_ON_FACES = (
    "To keep a face is to keep every die of it. Of faces that tie, take one whose upper box is "
    "open, and then the higher. If no face that shows will do, keep nothing."
)
_ON_RUNS = (
    "A run has one die of each of some faces in a row, and may be a single die. Of runs as long, "
    "take the one whose middle is nearest to 3.5, and then the higher."
)
_ON_A_TIE = "take the one that keeps fewer 1s and 6s, and then the higher"
_ON_A_RUN = f"one die of each face of the run that lacks the fewest. Of runs that tie, {_ON_A_TIE}"
_ON_A_SET = f"as many dice as you can of one set that pays there. Of sets that tie, {_ON_A_TIE}"
_TO_THE_HIGHER = "Here a tie always goes to the higher"

_BoxOf: TypeAlias = Callable[[Seen], Any]


def keep_words(rules: Rules) -> dict[str, Word]:
    """Get this through `rules.derived`."""
    codes = [sum(7 ** (face - 1) for face in node) for node in rules.lattice.nodes]
    node_of = np.zeros(7 ** len(FACES), np.int16)
    node_of[codes] = range(len(codes))
    rolls = len(rules.lattice.rolls)

    def nodes(counts: Numbers) -> Numbers:
        return np.asarray(node_of[counts @ 7 ** (ALL_FACES - 1)])

    def towards(box_of: _BoxOf, kept: list[Numbers]) -> Callable[[Seen], Numbers]:
        # By the box, by whether this is the last reroll, and by the roll.
        table = np.array([np.broadcast_to(nodes(each), (2, rolls)) for each in kept])
        return lambda seen: table.take(
            (2 * box_of(seen) + (seen.rolls_left <= 1)) * rolls + seen.roll
        )

    words = [
        Word(phrase, looking_up(nodes(counts)), (meaning,) * bool(meaning), effort)
        for phrase, counts, meaning, effort in _by_the_dice(rules)
    ]
    ways = rules.derived(ways_to_boxes)
    for box, label in enumerate(list(rules.labels.values())[UPPER_BOXES:], UPPER_BOXES):
        kept, way = ways[box]
        effort = inf if way.startswith(("the commonest", "the face")) else 0  # as a plainer word
        if runs := straights(rules).get(box):  # a named straight keeps a 1 or a 6 from the start
            kept, way = _nearest(rules, runs), _ON_A_RUN
            effort = inf if len(runs) > 1 and len(straights(rules)) > 1 else 0
        apply, meaning = towards(lambda _: 0, [kept]), f"To go for {label}, keep {way}."
        words.append(Word(TOWARDS + label, apply, (meaning,), effort, 1 << box, bool(runs)))
    for which, box_of, meanings, effort in _choices_of_box(rules):
        apply = towards(box_of, [kept for kept, _ in ways])
        words.append(Word(TOWARDS + which, apply, meanings, effort, stands_alone=False))
    return {word.phrase: word for word in words}


def instruction(phrase: str) -> str:
    """Word a keep as what to do."""
    if phrase.startswith(TOWARDS):
        return f"go for {phrase.removeprefix(TOWARDS)}"
    return "reroll all" if phrase == "no dice" else f"keep {phrase}"


def longest_run(roll: Dice) -> Dice:
    runs = [tuple(range(low, high + 1)) for high in FACES for low in range(1, high + 1)]
    held = [run for run in runs if set(run) <= set(roll)]
    return max(held, key=lambda run: (len(run), -abs(run[0] + run[-1] - 7), run))


def _by_the_dice(rules: Rules) -> Iterator[tuple[str, Numbers, str, float]]:
    """Yield a phrase, how many of each face it keeps by the roll, its meaning and its effort."""
    counts, is_open, faces = rules.derived(face_counts), OPEN_FACES, ALL_FACES

    def best_face(worth: Numbers) -> Numbers:
        return _best_face(counts, 2 * worth + is_open)

    commonest, with_box, sums = best_face(counts), counts + is_open, counts * faces
    by_box = "the commonest face, counting its open upper box as one more die"
    by_sum = "the face that adds up to most"
    for phrase, kept, effort in [
        ("the commonest face", commonest, 0),
        (by_box, best_face(with_box), 1),
        (f"{by_box} and the 1s as one fewer", best_face(with_box - (faces == 1)), 3),
        (f"{by_box} and the 1s and the 2s as one fewer", best_face(with_box - (faces <= 2)), 3),
        ("the commonest face whose upper box is open", best_face(counts * is_open) * is_open, 0),
        (by_sum, best_face(sums), 0),
        (
            f"{by_sum}, counting it double if its upper box is open",
            best_face(sums * (1 + is_open)),
            1,
        ),
        ("the commonest face, and any 5s and 6s", np.where(faces >= 5, counts, commonest), 1),
        ("the commonest face, and any 4s, 5s and 6s", np.where(faces >= 4, counts, commonest), 1),
        ("3 or more dice alike", commonest * (counts >= 3), inf),
    ]:
        yield phrase, kept, _ON_FACES, effort
    yield "all the dice", counts, "", 0
    yield "no dice", counts * 0, "", 0
    yield "every die that is part of a pair", counts * (counts >= 2), "", 0
    yield "every die that is part of a pair, but no 1s", counts * (counts >= 2) * (faces > 1), "", 1
    yield "the 5s and 6s", counts * (faces >= 5), "", 0
    yield "the 4s, 5s and 6s", counts * (faces >= 4), "", 0
    for face in FACES:
        yield f"the {face}s", counts * (faces == face), "", inf
    if straights(rules):
        runs = counts_in(list(map(longest_run, rules.lattice.rolls)))
        yield "the longest run", runs, _ON_RUNS, 0.5
        yield "any run of 4 or more", runs * (runs.sum(axis=1, keepdims=True) > 3), _ON_RUNS, inf
        yield "one each of the faces 2 to 5", (counts > 0) & (faces > 1) & (faces < 6), "", 0.5


def _choices_of_box(rules: Rules) -> Iterator[tuple[str, _BoxOf, tuple[str, ...], float]]:
    """Yield which box to go for, how to find it in a position, what that means and its effort."""
    labels, ways = list(rules.labels.values()), [way for _, way in rules.derived(ways_to_boxes)]
    said: dict[str, list[str]] = {"its face": ["an upper box"]}
    for box in range(UPPER_BOXES, len(labels)):
        said.setdefault(ways[box], []).append(labels[box])
    sentences = {way: f"To go for {joined(said[way], 'or')}, keep {way}." for way in said}
    if len(straights(rules)) > 1:
        bits, last = sum(1 << box for box in straights(rules)), max(straights(rules))

        def straight(seen: Seen) -> Numbers:
            return _last(np.where(seen.open & bits, seen.open & bits, 1 << last))

        which = f"To go for a straight is to go for {labels[last]}, unless only another is open."
        yield "a straight", straight, (which, *(sentences[ways[n]] for n in straights(rules))), 0
    which = "The last open box is the one furthest down the card."
    yield "the last open box", lambda seen: _last(seen.open), (which, *sentences.values()), 0
    lacking = rules.derived(dice_lacking)
    for_any_dice = [label for label, row in zip(labels, lacking, strict=True) if not row.any()]
    nearest = (
        "The nearest open box is the one that lacks the fewest dice. Count an upper box as needing "
        f"{counted(dice_at_par(rules), 'die')}. Of those that tie, take the one furthest down "
        "the card."
    )
    if for_any_dice:
        nearest += f" Take {joined(for_any_dice, 'or')} only if no other is open."
    yield "the nearest open box", _nearest_box(rules), (nearest, *sentences.values()), 0.5


def _nearest_box(rules: Rules) -> _BoxOf:
    lacking, count = rules.derived(dice_lacking).copy(), len(rules.boxes)
    lacking[lacking.max(axis=1) == 0] = rules.dice + 1
    lacking[:UPPER_BOXES] = np.maximum(dice_at_par(rules) - rules.derived(face_counts).T, 0)
    nearness = ((rules.dice + 2 - lacking) * count + np.arange(count)[:, None]).astype(np.uint8)

    def box_of(seen: Seen) -> Numbers:
        each = (
            by_roll.take(seen.roll) * (seen.open >> box & 1 == 1)
            for box, by_roll in enumerate(nearness)
        )
        return np.asarray(reduce(np.maximum, each) % count, np.intp)

    return box_of


def ways_to_boxes(rules: Rules) -> list[tuple[Numbers, str]]:
    """Get this through `rules.derived`."""
    return [way_to(rules, box) for box in range(len(rules.boxes))]


def way_to(rules: Rules, place: int) -> tuple[Numbers, str]:
    """Return how many of each face a person keeps for one box alone, and that in words."""
    counts, rolls, faces = rules.derived(face_counts), rules.lattice.rolls, ALL_FACES
    if place < UPPER_BOXES:
        return counts * (faces == place + 1), "its face"
    box = rules.settings.boxes[rules.boxes[place]]
    if not isinstance(box, Pattern) or ((box.subtracts or box.colours) and not box.runs):
        points = rules.payouts[0].by_roll[place]
        least = min(max(points), 1)  # a box that subtracts is at its best when it takes least
        paying = (roll for roll, own in zip(rolls, points, strict=True) if own >= least)
        sets = {box.fitting(roll) or roll if isinstance(box, Pattern) else roll for roll in paying}
        return _nearest(rules, tuple(sets)), _ON_A_SET
    if box.runs:
        kept = _nearest(rules, box.runs)
        if len(box.runs) == 1:
            return kept, "one die of each face that it needs"
        kept[rules.derived(dice_lacking)[place] > 1, ::5] = 0
        return kept, f"{_ON_A_RUN}. If that run lacks two dice or more, reroll its 1 or 6 too"
    if not box.alike:
        kept = counts * (faces >= np.array([5, 4])[:, None, None])
        return kept, "the 5s and 6s, and on the last reroll the 4s too"
    if len(box.alike) > 1:
        kept = np.minimum(counts, max(box.alike)) * (counts >= 2)
        way = f"each face that shows twice or more, up to {max(box.alike)} dice of it"
        pays = np.array(rules.payouts[0].by_roll[place]) > 0
        is_cut = pays & (kept.sum(axis=1) < sum(box.alike))  # as when all alike are a full house
        if is_cut.any():
            kept[is_cut] = counts[is_cut]
            way += ". If that would spoil dice that score, keep them all"
        return kept, way
    if box.alike[0] < 3 and not isinstance(box.pays, int):
        kept = _best_face(counts, counts * faces)
        return kept, f"the face that adds up to most. {_TO_THE_HIGHER}"
    return _best_face(counts, counts), f"the commonest face. {_TO_THE_HIGHER}"


def _best_face(counts: Numbers, worth: Numbers) -> Numbers:
    order = np.where(counts > 0, worth * 7 + ALL_FACES, 0)
    return np.where(order == order.max(axis=-1, keepdims=True), counts, 0)


def _last(boxes: Numbers) -> Numbers:
    return np.asarray(np.frexp(boxes)[1] - 1)


def _nearest(rules: Rules, runs: tuple[Dice, ...]) -> Numbers:
    """Return the dice of each roll that belong to the run that lacks the fewest."""
    wanted = counts_in(sorted(runs, key=lambda run: run[::-1]))
    kept = np.minimum(rules.derived(face_counts)[:, None], wanted)
    merit = 8 * (kept - wanted).sum(axis=-1) - kept[..., 0] - kept[..., -1]
    return np.asarray(kept[range(len(kept)), (merit * len(runs) + range(len(runs))).argmax(axis=1)])

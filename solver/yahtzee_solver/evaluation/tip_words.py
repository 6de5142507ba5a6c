"""The words that a tip is made of: when, what to do, and in place of what.

Each phrase stands beside what it means for an array of decisions, so the words are the rule.
"""

from collections.abc import Iterator
from itertools import groupby
from typing import Any

import numpy as np
from numpy.typing import NDArray

from yahtzee_solver.engine.games import Games, batch_arrays, cell_of
from yahtzee_solver.errors import counted, joined
from yahtzee_solver.evaluation.habit_traits import Flags, Moves, Numbers, Traits
from yahtzee_solver.game.action_columns import keep_columns
from yahtzee_solver.rules.lattice import FACES
from yahtzee_solver.rules.rules import Rules
from yahtzee_solver.rules.scoring import has_upper_bonus, legal_points

NO_MOVE = -1


def occasions(rules: Rules, decisions: Games) -> Iterator[tuple[str, Flags]]:
    """Yield each way to begin a tip, plainest first, with the decisions that it holds for."""
    yield "", np.ones(len(decisions), np.bool_)
    for left in range(1, rules.rolls):
        yield f"with {counted(left, 'roll')} left", decisions["rolls_left"] == left
    open_boxes = len(rules.boxes) - decisions["turn"]
    for count in range(3, len(rules.boxes) - 1, 3):
        yield f"with more than {count} boxes open", open_boxes > count
        yield f"with at most {count} boxes open", open_boxes <= count
    if rules.upper_bonus:
        is_earned = has_upper_bonus(rules, decisions["upper"])
        yield "until the upper bonus is earned", ~is_earned
        yield "once the upper bonus is earned", is_earned
    for box, label in enumerate(rules.labels.values()):
        is_filled = decisions["filled"] >> box & 1 > 0
        yield f"while {label} is open", ~is_filled
        yield f"once {label} is filled", is_filled


def remedies(rules: Rules, decisions: Games) -> Iterator[tuple[str, Numbers]]:
    """Yield each thing to do, with its column in each decision, or `NO_MOVE` if it has none."""
    dice, has_roll = batch_arrays(rules, decisions)[3], decisions["rolls_left"] > 0
    alike = (dice[:, :, None] == dice[:, None, :]).sum(axis=2)
    is_open = decisions["filled"][:, None] >> (dice - 1) & 1 == 0
    keeps = [("reroll all", np.zeros(len(dice), np.int64))]
    for words, kept in _keeps(dice, alike, is_open):
        is_some = kept.any(axis=1) & ~kept.all(axis=1)
        keeps.append((words, np.where(is_some, kept @ (1 << np.arange(rules.dice)), NO_MOVE)))
    for words, columns in keeps:
        yield words, np.where(has_roll, columns, NO_MOVE)
        if rules.has_spare_rolls:
            yield f"spend a spare roll and {words}", np.where(has_roll, NO_MOVE, columns)

    first_box = keep_columns(rules)
    for least in range(2, rules.dice):
        face = _commonest(dice, alike * is_open * (alike >= least))
        words = f"score {least} or more dice alike in their upper box"
        yield words, np.where(face > 0, first_box + face - 1, NO_MOVE)
    entries = _entries(rules, decisions, dice)
    for box, label in enumerate(rules.labels.values()):
        paid = sorted(set(rules.payouts[0].by_roll[box]) - {0})
        choices = [
            (f"zero {label}", entries[:, box] == 0),
            (f"score {label}", entries[:, box] != 0),
        ]
        if min(rules.payouts[0].by_roll[box]) == 0:
            choices[1] = f"score {label}, if it pays,", choices[1][1]
            choices.append((f"score {label}, even for 0,", entries[:, box] >= 0))
        choices += [
            (f"score {label} for {least} or more", entries[:, box] >= least)
            for least in paid[1 :: -(-len(paid) // 5) or 1]
        ]
        for words, fits in choices:
            yield words, np.where(fits, first_box + box, NO_MOVE)


def sorts_of_move(
    rules: Rules, played: Moves, boxes: Numbers
) -> tuple[list[tuple[str, str]], Numbers]:
    """Return the sorts, each as a verb and its object, and the sort of each move played.

    `boxes` has the place of the box that each move scores, if it does.
    """
    par, labels = rules.derived(Traits).dice_at_par, list(rules.labels.values())
    sorts = [
        ("spending", "a spare roll", played.spends),
        ("rerolling", "all", ~played.scores & (played.size == 0)),
        ("keeping", "every die", played.keeps_all),
        ("keeping", "one die", played.size == 1),
        ("keeping", "unlike dice", played.alike == 1),
        ("keeping", "two groups", played.groups > 1),
        ("keeping", "a group with odd dice", played.size > played.alike),
        ("keeping", "a pair", played.alike == 2),
        ("keeping", "3 or more alike", played.alike > 2),
    ]
    for verb, fits in [
        ("zeroing", played.zero),
        (f"scoring fewer than {par} dice in", played.thin_upper),
        (f"scoring {counted(par, 'die')} or more in", played.upper),
        ("taking points in", played.scores),
    ]:
        sorts += [(verb, label, fits & (boxes == box)) for box, label in enumerate(labels)]
    return [sort[:2] for sort in sorts], np.argmax([sort[2] for sort in sorts], axis=0)


def tip(occasion: str, remedy: str, sorts: list[tuple[str, str]]) -> str:
    groups = {
        verb: joined([what for _, what in group], "or")
        for verb, group in groupby(sorts, key=lambda sort: sort[0])
    }
    others = "instead of " + ", or ".join(f"{verb} {what}" for verb, what in groups.items())
    if remedy.startswith("zero ") and list(groups) == ["zeroing"]:
        others = f"before {groups['zeroing']}"
    elif remedy.startswith("keep ") and set(groups) - {"keeping", "rerolling"}:
        others = f"and roll again, {others}"
    return f"{occasion}, {remedy} {others}." if occasion else f"{remedy} {others}."


def in_order(tips: list[str]) -> str:
    words = " Otherwise, ".join(tips)
    return words[:1].upper() + words[1:]


def _keeps(dice: Numbers, alike: Numbers, is_open: Flags) -> Iterator[tuple[str, Flags]]:
    for words, counts in [
        ("keep the commonest face", alike),
        ("keep the commonest face whose upper box is open", alike * is_open),
        ("keep the largest group of dice alike", alike * (alike > 1)),
        ("keep the largest group whose upper box is open", alike * is_open * (alike > 1)),
        ("keep 3 or more dice alike", alike * (alike > 2)),
    ]:
        yield words, dice == _commonest(dice, counts)[:, None]
    yield "keep two pairs", (alike == 2) & ((alike == 2).sum(axis=1, keepdims=True) == 4)
    is_first = np.diff(dice, prepend=0) > 0
    shown = np.bitwise_or.reduce(1 << dice, axis=1, keepdims=True)
    for length in range(3, min(dice.shape[1], 5)):
        kept = np.zeros_like(is_first)
        for low in FACES[: 1 - length]:
            run = ((1 << length) - 1) << low
            kept = np.where(shown & run == run, is_first & (run >> dice & 1 > 0), kept)
        yield f"keep a run of {length}", kept
    yield "keep one each of any 2, 3, 4 and 5", is_first & (dice > 1) & (dice < 6)
    yield "keep the 5s and 6s", dice > 4
    yield "keep the 4s, 5s and 6s", dice > 3
    for face in FACES:
        yield f"keep the {face}s", dice == face


def _commonest(dice: Numbers, counts: NDArray[Any]) -> Numbers:
    """Return the face with the highest count, or 0 if none counts. Of equals, the higher."""
    return np.asarray(np.where(counts > 0, 8 * counts + dice, 0).max(axis=1) % 8)


def _entries(rules: Rules, decisions: Games, dice: Numbers) -> Numbers:
    """Return what each box would be filled with, by decision and box, if it may be."""
    by_roll = np.array([payout.by_roll for payout in rules.payouts]).transpose(0, 2, 1)
    is_first_roll = decisions["rolls_left"] == rules.rolls - 1
    entries: Numbers = by_roll[is_first_roll.astype(np.intp), decisions["roll"]]
    for row in np.flatnonzero(dice[:, 0] == dice[:, -1]):  # these may be jokers
        roll, left = rules.lattice.rolls[decisions["roll"][row]], int(decisions["rolls_left"][row])
        for box, points in legal_points(rules, cell_of(decisions[row]), roll, left).items():
            entries[row, box] = points
    return entries

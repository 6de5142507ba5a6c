"""The words that a tip is made of: when, what to do, and in place of what.

The conditions and keeps are a strategy's. Each phrase stands beside what it means for an array of
decisions, so the words are the rule.
"""

from collections.abc import Iterator
from math import isfinite
from typing import NamedTuple

import numpy as np

from yahtzee_solver.engine.games import Games, columns_of
from yahtzee_solver.errors import counted, joined
from yahtzee_solver.evaluation.habit_traits import Flags, Moves, Numbers
from yahtzee_solver.game.action_columns import keep_columns
from yahtzee_solver.players.playbook.conditions import about_the_card, about_the_rerolls
from yahtzee_solver.players.playbook.entries import entries_of
from yahtzee_solver.players.playbook.keeps import instruction, keep_words
from yahtzee_solver.players.playbook.seen import ALL_FACES, dice_at_par, see_games
from yahtzee_solver.rules.boxes import UPPER_BOXES
from yahtzee_solver.rules.rules import Rules

NO_MOVE = -1
_LONGEST_KEEP = 8  # in words


class Sort(NamedTuple):
    """A sort of move. A `family`, such as "scoring", has all the sorts of some verbs."""

    family: str
    verb: str
    what: str


def occasions(rules: Rules, decisions: Games) -> Iterator[tuple[str, Flags]]:
    """Yield each condition that a tip may have, with the decisions that it holds for."""
    yield "", np.ones(len(decisions), np.bool_)
    seen = see_games(rules, decisions)
    for word in about_the_card(rules):
        # There is no room to explain a phrase.
        if isfinite(word.effort) and (word.boxes or not word.meanings):
            yield word.phrase, word.apply(seen)
    for word in about_the_rerolls(rules):
        yield word.phrase, word.apply(seen) & (seen.rolls_left > 0)


def remedies(rules: Rules, decisions: Games) -> Iterator[tuple[str, Numbers]]:
    """Yield each thing to do, with its column in each decision, or `NO_MOVE` if it has none."""
    seen, moved = see_games(rules, decisions), decisions.copy()
    has_roll, first_box = decisions["rolls_left"] > 0, keep_columns(rules)
    for phrase, word in rules.derived(keep_words).items():
        if len(phrase.split()) <= _LONGEST_KEEP and word.stands_alone:
            moved["action"] = word.apply(seen)
            columns = columns_of(rules, moved)
            is_meant = (columns < first_box - 1) & ((columns > 0) | (phrase == "no dice"))
            is_meant &= seen.open & word.boxes == word.boxes
            yield instruction(phrase), np.where(is_meant & has_roll, columns, NO_MOVE)
            if rules.has_spare_rolls:
                words = f"spend a spare roll and {instruction(phrase)}"
                yield words, np.where(is_meant & ~has_roll, columns, NO_MOVE)

    entries = entries_of(rules, decisions)
    is_open = seen.open[:, None] >> np.arange(UPPER_BOXES) & 1 > 0
    alike = np.where(is_open, entries[:, :UPPER_BOXES], 0) / ALL_FACES
    commonest = (8 * alike + ALL_FACES).argmax(axis=1)
    for least in range(2, rules.dice):
        words = f"score {least} or more dice alike in their upper box"
        yield words, np.where(alike.max(axis=1) >= least, first_box + commonest, NO_MOVE)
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


def sorts_of_move(rules: Rules, played: Moves, boxes: Numbers) -> tuple[list[Sort], Numbers]:
    """Return the sorts, and the sort of each move played.

    `boxes` has the place of the box that each move scores, if it does.
    """
    par, labels = dice_at_par(rules), list(rules.labels.values())
    keeping = "keeping anything else", "keeping"
    sorts = [
        (Sort("", "spending", "a spare roll"), played.spends),
        (Sort("", "rerolling", "all"), ~played.scores & (played.size == 0)),
        (Sort(*keeping, "every die"), played.keeps_all),
        (Sort(*keeping, "one die"), played.size == 1),
        (Sort(*keeping, "unlike dice"), played.alike == 1),
        (Sort(*keeping, "two groups"), played.groups > 1),
        (Sort(*keeping, "a group with odd dice"), played.size > played.alike),
        (Sort(*keeping, "a pair"), played.alike == 2),
        (Sort(*keeping, "3 or more alike"), played.alike > 2),
    ]
    for family, verb, fits in [
        ("taking a zero", "zeroing", played.zero),
        ("taking points", f"scoring fewer than {par} dice in", played.thin_upper),
        ("taking points", f"scoring {counted(par, 'die')} or more in", played.upper),
        ("taking points", "taking points in", played.scores),
    ]:
        sorts += [(Sort(family, verb, name), fits & (boxes == n)) for n, name in enumerate(labels)]
    return [sort for sort, _ in sorts], np.argmax([fits for _, fits in sorts], axis=0)


def replaced(sorts: list[Sort]) -> str:
    """Word some sorts that have one verb."""
    return f"{sorts[0].verb} {joined((sort.what for sort in sorts), 'or')}"


def tip(occasion: str, remedy: str, others: str) -> str:
    """`others` are the moves that it replaces."""
    if remedy.startswith("zero ") and others.startswith(("zeroing ", "taking a zero")):
        boxes = "you zero any other box" if others == "taking a zero" else others[len("zeroing ") :]
        words = f"{remedy} before {boxes}"
    elif remedy.startswith("keep ") and not others.startswith(("keeping", "rerolling")):
        words = f"{remedy} and roll again, instead of {others}"
    else:
        words = f"{remedy} instead of {others}"
    return f"If {occasion}, {words}." if occasion else f"{words[0].upper()}{words[1:]}."

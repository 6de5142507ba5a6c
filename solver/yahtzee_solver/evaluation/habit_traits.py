"""What moves look like to a player: a pair, a draw to a straight, a thin upper box."""

from collections import Counter
from itertools import compress
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from yahtzee_solver.engine.games import Games, no_counts, step_games
from yahtzee_solver.notation.dice import Dice
from yahtzee_solver.players.playbook.seen import dice_at_par
from yahtzee_solver.rules.boxes import UPPER_BOXES, Box, Pattern
from yahtzee_solver.rules.lattice import FACES
from yahtzee_solver.rules.rules import Rules

Flags: TypeAlias = NDArray[np.bool_]
Numbers: TypeAlias = NDArray[np.int64]


class Moves(NamedTuple):
    """One row for each move. A move that scores keeps no dice."""

    kept: Numbers  # a bit for each die, so that a part of a keep has a part of its bits
    size: Numbers
    keeps_all: Flags
    spends: Flags  # a spare roll
    groups: Numbers  # how many faces it keeps two or more of
    groups_wanted: Flags  # a box that needs two groups, as a full house does, can be scored
    face: Numbers  # the commonest that it keeps; of equals, the higher
    alike: Numbers  # how many of that face it keeps
    face_is_open: Flags  # that face's upper box can be scored
    straight: Flags  # it draws to a straight that can be scored; one die does if only those can
    dead_straight: Flags  # it keeps three or more in a row, of a straight that cannot

    scores: Flags
    zero: Flags
    chance: Flags  # it scores in a box that any dice fit
    upper: Flags  # it scores in an upper box, with the dice that the bonus asks of each, or half
    thin_upper: Flags  # with fewer, but not none
    combination: Flags  # it scores in a lower box that asks for something, and has it

    def holds_all_of(self, other: "Moves") -> Flags:
        return np.asarray(other.kept & ~self.kept == 0)


class Traits:
    """What each numbered action is under one rule set, read from its boxes' patterns."""

    def __init__(self, rules: Rules) -> None:
        self._dice, self._is_forced = rules.dice, rules.order == "forced"
        self._first_box = len(rules.lattice.nodes)
        lower = dict(enumerate(rules.settings.boxes.values(), UPPER_BOXES))
        runs = [(1 << place, run) for place, box in lower.items() for run in _runs(box)]
        self._other_boxes = rules.all_filled & ~sum({bit for bit, _ in runs})
        keeps = [*rules.lattice.nodes, *[()] * len(rules.boxes)]
        shown = [Counter(keep) for keep in keeps]

        self._kept = np.array(
            [sum(((1 << n) - 1) << rules.dice * face for face, n in c.items()) for c in shown]
        )
        self._size = np.array([len(keep) for keep in keeps])
        self._groups = np.array([sum(n > 1 for n in counts.values()) for counts in shown])
        self._alike = np.array([max(counts.values(), default=0) for counts in shown])
        self._in_a_row = np.array([len(k) > 2 and k[-1] - k[0] < len(k) for k in keeps])
        self._face = np.array([max(reversed(keep), key=keep.count, default=0) for keep in keeps])
        self._straight_boxes = np.array([_straights_drawn_to(keep, runs) for keep in keeps])
        self._two_group_boxes = sum(
            1 << box
            for box, points in enumerate(rules.payouts[0].by_roll)
            if _needs_two_groups(list(compress(rules.lattice.rolls, points)))
        )

        self._is_chance = np.zeros(len(keeps), np.bool_)
        self._is_chance[self._first_box + UPPER_BOXES :] = [
            min(points) > 0 for points in rules.payouts[0].by_roll[UPPER_BOXES:]
        ]
        self._par = np.zeros(len(keeps), np.int64)  # 0 but for the upper boxes
        self._par[self._first_box :][:UPPER_BOXES] = [face * dice_at_par(rules) for face in FACES]

    def of(self, decisions: Games, actions: NDArray[Any], entries: NDArray[Any]) -> Moves:
        """Describe an action in each position, given the entry that it writes if it scores."""
        playable = ~decisions["filled"].astype(np.int64)
        if self._is_forced:
            playable &= -playable
        face, straights = self._face[actions], self._straight_boxes[actions]
        size, chance, par = self._size[actions], self._is_chance[actions], self._par[actions]
        scores = actions >= self._first_box
        pays = scores & (entries > 0)
        return Moves(
            kept=self._kept[actions],
            size=size,
            keeps_all=size == self._dice,
            spends=~scores & (decisions["rolls_left"] == 0),
            groups=self._groups[actions],
            groups_wanted=playable & self._two_group_boxes > 0,
            face=face,
            alike=self._alike[actions],
            face_is_open=(playable << 1) >> face & 1 > 0,
            straight=(straights & playable > 0) | (size == 1) & (playable & self._other_boxes == 0),
            dead_straight=self._in_a_row[actions] & (straights > 0) & (straights & playable == 0),
            scores=scores,
            zero=scores & (entries == 0),
            chance=chance,
            upper=(par > 0) & (entries >= par),
            thin_upper=pays & (entries < par),
            combination=pays & (par == 0) & ~chance,
        )


def described(rules: Rules, decisions: Games, actions: NDArray[Any]) -> Moves:
    made = decisions.take(np.arange(len(decisions)))  # `copy` goes a field at a time
    made["action"] = actions
    step_games(rules, made, no_counts(rules))
    return rules.derived(Traits).of(decisions, actions, made["entry"])


def _needs_two_groups(paying: list[Dice]) -> bool:
    """Some rules let dice that are all alike count as two groups."""
    groups = [sum(n > 1 for n in Counter(roll).values()) for roll in paying if len(set(roll)) > 1]
    return min(groups, default=0) > 1


def _runs(box: Box) -> list[Dice]:
    """A box that lists its rolls is a straight if none of them has more than one spare die."""
    if isinstance(box, Pattern):
        return list(box.runs)
    paying = [roll for roll, points in box.items() if points]
    return paying if all(len(set(roll)) >= max(len(roll) - 1, 3) for roll in paying) else []


def _straights_drawn_to(keep: Dice, runs: list[tuple[int, Dice]]) -> int:
    """Return the bits of those boxes. Two dice are a draw only if they are open at both ends."""
    faces = set(keep)
    if len(faces) < max(len(keep), 2):
        return 0
    at_an_end = len(keep) == 2 and bool(faces & {FACES[0], FACES[-1]})
    return sum({bit for bit, run in runs if faces <= set(run) and not (at_an_end and len(run) > 3)})

"""What a player has answered in drills, and when each missed position comes back.

Time is counted in answers under the same rules, so a month away piles nothing up.
"""

import json
from dataclasses import dataclass, field
from hashlib import sha256
from typing import NamedTuple

from yahtzee_solver.coach.drill_history import (
    GAPS,
    DamagedProgressError,
    History,
    Missed,
    Outcome,
    Tally,
)
from yahtzee_solver.errors import YahtzeeError
from yahtzee_solver.game.record import write_card
from yahtzee_solver.game.scorecard import Scorecard
from yahtzee_solver.game.state import checked_rolls_left
from yahtzee_solver.notation.dice import Dice, write_dice
from yahtzee_solver.rules.rules import Rules, name_to_write


class Position(NamedTuple):
    card: Scorecard
    dice: Dice  # sorted
    rolls_left: int

    @staticmethod
    def read(rules: Rules, card: str, dice: str, rolls_left: int) -> "Position":
        found = Scorecard(rules, card)
        return Position(found, rules.sorted_roll(dice), checked_rolls_left(found, rolls_left))

    def written(self) -> tuple[str, str, int]:
        return write_card(self.card), write_dice(self.dice), self.rolls_left


@dataclass
class Progress:
    """A history as seen under one rule set. What it holds for the others is carried along."""

    rules: Rules
    history: History = field(default_factory=History)

    def __post_init__(self) -> None:
        self._key = self.rules.derived(_rules_key)
        try:
            self.missed = {
                Position.read(self.rules, row.card, row.dice, row.rolls_left): row
                for row in self.history.missed.values()
                if row.rules == self._key
            }
        except YahtzeeError as error:
            raise DamagedProgressError(str(error)) from None

    @staticmethod
    def parse(text: str | bytes, rules: Rules) -> "Progress":
        """Raises `DamagedProgressError`, or another `YahtzeeError` if it is of a later version."""
        return Progress(rules, History.parse(text))

    def to_text(self) -> str:
        return self.history.to_text()

    @property
    def tallies(self) -> list[Tally]:
        return self.history.tallies(self._key)

    @property
    def answers(self) -> int:
        return self.history.asked(self._key)

    def due(self, within: int) -> dict[Position, Missed]:
        """Return the positions that fall due within so many answers, the longest waiting first."""
        rows, last = sorted(self.missed.items(), key=lambda row: row[1].due), self.answers + within
        return {position: row for position, row in rows if not row.is_learnt and row.due <= last}

    def note(self, position: Position, habit: str, is_right: bool, was_missed: bool) -> None:
        """Count an answer. `was_missed` says that the player once got it wrong in a game."""
        stored, answer = self.history.missed, self.history.add(Outcome(self._key, habit, is_right))
        if before := self.missed.pop(position, None):
            del stored[before.key]
        if before or was_missed or not is_right:
            streak = (before.streak + 1 if before else 1) * is_right
            due = self.answers + GAPS[min(streak, len(GAPS) - 1)]
            row = Missed(self._key, *position.written(), habit, streak, due, answer)
            self.missed[position] = stored[row.key] = row
        self.history.make_room()
        self.missed = {at: row for at, row in self.missed.items() if row.key in stored}


def _rules_key(rules: Rules) -> str:
    """Cards are written with the boxes' labels, so those count as well as the scoring."""
    if name := name_to_write(rules):
        return name
    return sha256(json.dumps([rules.digest, rules.labels]).encode()).hexdigest()[:16]

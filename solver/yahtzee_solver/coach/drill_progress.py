"""What a player has answered in drills, and when each missed position comes back.

Time is counted in answers under the same rules, so a month away piles nothing up.
"""

import json
from dataclasses import dataclass, field, fields
from hashlib import sha256
from typing import Any, NamedTuple, TypeVar

from yahtzee_solver.errors import NotationError, YahtzeeError, quoted, whole_number
from yahtzee_solver.game.record import write_card
from yahtzee_solver.game.scorecard import Scorecard
from yahtzee_solver.game.state import checked_rolls_left
from yahtzee_solver.limits import MAX_TEXT_BYTES
from yahtzee_solver.notation.dice import Dice, write_dice
from yahtzee_solver.rules.rules import Rules

VERSION = 1
# Answers until a position is due, by how often in a row it was got right. After that it is learnt.
GAPS = (10, 30, 80, 200)
MOST_BYTES = MAX_TEXT_BYTES // 2  # so that it fits in a request of the page, beside some records


class DamagedProgressError(YahtzeeError):
    """The caller should set it aside, and start afresh."""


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
class Tally:
    rules: str
    habit: str
    asked: int = 0
    right: int = 0


@dataclass
class Missed:
    rules: str
    card: str
    dice: str
    rolls_left: int
    habit: str
    streak: int
    due: int

    @property
    def is_learnt(self) -> bool:
        return self.streak >= len(GAPS)


_Row = TypeVar("_Row", Tally, Missed)


@dataclass
class Progress:
    """Seen under one rule set. What it holds for the others is carried along."""

    rules: Rules
    _tallies: list[Tally] = field(default_factory=list)
    _missed: dict[Position | int, Missed] = field(default_factory=dict)  # others' are numbered

    @staticmethod
    def parse(text: str | bytes, rules: Rules) -> "Progress":
        """Raises `DamagedProgressError`, or another `YahtzeeError` if it is of a later version."""
        try:
            data = json.loads(text)
            if not isinstance(data, dict):
                raise NotationError(f"found {quoted(data)}, expected a JSON object")
            version = whole_number(data.get("version"), "its version", 1, 10**9)
            if version == VERSION:
                return Progress._from_json(data, rules)
        except (ValueError, RecursionError) as error:
            raise DamagedProgressError(str(error)) from None
        raise YahtzeeError(
            f"the progress is of version {version}, and this release reads {VERSION}: upgrade it"
        )

    @staticmethod
    def _from_json(data: dict[str, Any], rules: Rules) -> "Progress":
        found = Progress(rules, _rows(data, "habits", Tally))
        if any(tally.right > tally.asked for tally in found._tallies):
            raise NotationError("a habit has more right answers than were asked")
        for number, row in enumerate(_rows(data, "positions", Missed)):
            is_ours, written = row.rules == found._key, (row.card, row.dice, row.rolls_left)
            found._missed[Position.read(rules, *written) if is_ours else number] = row
        return found

    def to_text(self) -> str:
        rows = {"habits": self._tallies, "positions": list(self._missed.values())}
        return json.dumps({"version": VERSION, **rows}, default=vars)

    @property
    def tallies(self) -> list[Tally]:
        return [tally for tally in self._tallies if tally.rules == self._key]

    @property
    def missed(self) -> dict[Position, Missed]:
        return {key: row for key, row in self._missed.items() if isinstance(key, Position)}

    @property
    def answers(self) -> int:
        return sum(tally.asked for tally in self.tallies)

    def due(self, within: int) -> dict[Position, Missed]:
        """Return the positions that fall due within so many answers, the longest waiting first."""
        rows, last = sorted(self.missed.items(), key=lambda row: row[1].due), self.answers + within
        return {position: row for position, row in rows if not row.is_learnt and row.due <= last}

    def note(self, position: Position, habit: str, is_right: bool, was_missed: bool) -> None:
        """Count an answer. `was_missed` says that the player once got it wrong in a game."""
        tally = next((tally for tally in self.tallies if tally.habit == habit), None)
        if tally is None:
            self._tallies.append(tally := Tally(self._key, habit))
        tally.asked, tally.right = tally.asked + 1, tally.right + is_right
        before = self._missed.pop(position, None)
        if before or was_missed or not is_right:
            streak = (before.streak + 1 if before else 1) * is_right
            due = self.answers + GAPS[min(streak, len(GAPS) - 1)]
            self._missed[position] = Missed(self._key, *position.written(), habit, streak, due)
        while self._missed and len(self.to_text()) > MOST_BYTES:
            # The best known position goes, and of equals the oldest.
            del self._missed[max(self._missed, key=lambda key: self._missed[key].streak)]

    @property
    def _key(self) -> str:
        return self.rules.derived(_rules_key)


def _rules_key(rules: Rules) -> str:
    """Cards are written with the boxes' labels, so those count as well as the scoring."""
    if rules.preset and Rules.load(rules.preset).labels == rules.labels:
        return rules.preset
    return sha256(json.dumps([rules.digest, rules.labels]).encode()).hexdigest()[:16]


def _rows(data: dict[str, Any], name: str, kind: type[_Row]) -> list[_Row]:
    rows, types = data.get(name), {each.name: each.type for each in fields(kind)}
    if not isinstance(rows, list):
        raise NotationError(f"found {quoted(rows)} as its {name}, expected a list")
    for row in rows:
        if not isinstance(row, dict) or {key: type(row[key]) for key in row} != types:
            raise NotationError(f"found {quoted(row)} in its {name}, expected {', '.join(types)}")
        for key in row:
            if types[key] is int:
                whole_number(row[key], key, 0, 10**12)
    return [kind(**row) for row in rows]

"""Drill answers under all rules, as they are stored, and joining two such histories.

Each answer has a random id, so one that is in both histories counts once.
"""

import json
from collections import Counter
from dataclasses import dataclass, field
from hashlib import sha256
from secrets import token_urlsafe
from typing import Any, NamedTuple, TypeVar, get_type_hints

from yahtzee_solver.errors import NotationError, YahtzeeError, quoted, whole_number
from yahtzee_solver.limits import MAX_TEXT_BYTES

VERSION = 2
# Answers until a position is due, by how often in a row it was got right. After that it is learnt.
GAPS = (10, 30, 80, 200)
MOST_BYTES = MAX_TEXT_BYTES // 2 - 100  # as a JSON string, so that two fit in a request of the page
FEWEST_KEPT = 200  # positions, however little room is left
_ID_LENGTH = 5  # 30 bits, to tell apart the answers of one outcome


class DamagedProgressError(YahtzeeError):
    """The text is damaged, or was never drill progress."""


class Outcome(NamedTuple):
    rules: str
    habit: str
    is_right: bool


class Tally(NamedTuple):
    rules: str
    habit: str
    asked: int
    right: int


class Missed(NamedTuple):
    rules: str
    card: str
    dice: str
    rolls_left: int
    habit: str
    streak: int
    due: int
    answer: str  # the id of the latest, or nothing if that is from version 1

    @property
    def is_learnt(self) -> bool:
        return self.streak >= len(GAPS)

    @property
    def key(self) -> str:
        """It stands for the position, whatever was answered."""
        return sha256(json.dumps(self[:4]).encode()).hexdigest()[:10]


class Counts(NamedTuple):
    """The answers of a file of version 1, which have no ids."""

    tallies: list[Tally]  # in the order that their habits first came up
    missed: list[str]  # the positions' keys

    def continues(self, other: "Counts") -> bool:
        """Whether more answers could have made this out of the other."""
        has_grown = len(self.tallies) >= len(other.tallies) and all(
            new[:2] == old[:2] and 0 <= new.right - old.right <= new.asked - old.asked
            for new, old in zip(self.tallies, other.tallies, strict=False)
        )
        may_have_made_room = len(self.missed) >= FEWEST_KEPT
        return has_grown and (may_have_made_room or set(other.missed) <= set(self.missed))


@dataclass
class History:
    counts: list[Counts] = field(default_factory=list)
    answers: dict[Outcome, list[str]] = field(default_factory=dict)  # their ids
    missed: dict[str, Missed] = field(default_factory=dict)  # by key, the oldest first

    @staticmethod
    def parse(text: str | bytes) -> "History":
        """Raises `DamagedProgressError`, or another `YahtzeeError` if it is of a later version."""
        try:
            data = json.loads(text)
            if not isinstance(data, dict):
                raise NotationError(f"found {quoted(data)}, expected a JSON object")
            version = whole_number(data.get("version"), "its version", 1, 10**9)
            if version <= VERSION:
                return _from_json(_upgraded(data) if version == 1 else data)
        except json.JSONDecodeError as error:
            raise DamagedProgressError(f"it is not JSON, from line {error.lineno}") from None
        except (ValueError, RecursionError) as error:
            raise DamagedProgressError(str(error)) from None
        raise YahtzeeError(
            f"the progress is of version {version}, and this release reads {VERSION}: upgrade it"
        )

    def to_text(self) -> str:
        answers = [(*outcome, "".join(ids)) for outcome, ids in self.answers.items()]
        rows = {"counts": self.counts, "answers": answers, "positions": list(self.missed.values())}
        return json.dumps({"version": VERSION, **rows}, separators=(",", ":"))

    def tallies(self, rules: str) -> list[Tally]:
        rows = [tally for counts in self.counts for tally in counts.tallies]
        rows += [Tally(*o[:2], len(ids), len(ids) * o.is_right) for o, ids in self.answers.items()]
        asked, right = Counter[str](), Counter[str]()
        for row in rows:
            if row.rules == rules:
                asked[row.habit] += row.asked
                right[row.habit] += row.right
        return [Tally(rules, habit, asked[habit], right[habit]) for habit in asked]

    def asked(self, rules: str) -> int:
        return sum(tally.asked for tally in self.tallies(rules))

    def add(self, outcome: Outcome) -> str:
        """Count an answer, and return its id."""
        ids = self.answers.setdefault(outcome, [])
        while (new := token_urlsafe()[:_ID_LENGTH]) in ids:
            pass
        ids.append(new)
        return new

    def make_room(self) -> None:
        """The best known positions go, and of equals the oldest."""
        excess = len(json.dumps(self.to_text())) - MOST_BYTES
        for row in sorted(self.missed.values(), key=lambda row: -row.streak)[:-FEWEST_KEPT]:
            if excess > 0:
                excess -= len(json.dumps(row, separators=(",", ":")))
                del self.missed[row.key]

    def joined(self, other: "History") -> "History":
        """Return the answers of both. Joining either of them again changes nothing."""
        news = [counts for counts in other.counts if not self._holds(counts)]
        both = History([c for c in self.counts if not any(n.continues(c) for n in news)] + news)
        for outcome in self.answers | other.answers:
            ids = [*self.answers.get(outcome, ()), *other.answers.get(outcome, ())]
            both.answers[outcome] = list(dict.fromkeys(ids))
        copies: dict[str, list[tuple[bool, int, Missed]]] = {}
        for side, rival in ((self, other), (other, self)):
            played = {row.rules for row in side.missed.values()}
            gained = {rules: both.asked(rules) - side.asked(rules) for rules in played}
            for key, row in side.missed.items():
                is_old = rival._has_seen(row, side)
                if side is self or key in copies or not is_old:  # else it has had to make room
                    as_far_off = row._replace(due=row.due + gained[row.rules])
                    copies.setdefault(key, []).append((is_old, row.streak, as_far_off))
        # The later answer stands. If neither followed the other, the one that asks again sooner.
        both.missed = {key: min(rows)[-1] for key, rows in copies.items()}
        both.make_room()
        return both

    def _holds(self, counts: Counts) -> bool:
        return any(own.continues(counts) for own in self.counts)

    def _has_seen(self, row: Missed, source: "History") -> bool:
        if not row.answer:
            key = row.key
            return all(self._holds(counts) for counts in source.counts if key in counts.missed)
        return row.answer in self.answers.get(Outcome(row.rules, row.habit, row.streak > 0), ())


_Row = TypeVar("_Row", Outcome, Tally, Missed)


def _upgraded(data: dict[str, Any]) -> dict[str, Any]:
    def values(name: str, keys: tuple[str, ...]) -> list[list[object]]:
        for row in (rows := _listed(data.get(name), name)):
            if not isinstance(row, dict) or set(row) != set(keys):
                raise NotationError(
                    f"found {quoted(row)} in its {name}, expected {', '.join(keys)}"
                )
        return [[row[key] for key in keys] for row in rows]

    tallies = values("habits", Tally._fields)
    missed = [[*row, ""] for row in values("positions", Missed._fields[:-1])]
    counts = [[tallies, [_row(Missed, row).key for row in missed]]]
    return {"counts": counts, "answers": [], "positions": missed}


def _from_json(data: dict[str, Any]) -> History:
    found = History()
    for counts in _listed(data.get("counts"), "counts"):
        rows, keys = (_listed(part, "counts") for part in _listed(counts, "counts"))
        found.counts.append(Counts([_row(Tally, row) for row in rows], list(map(str, keys))))
        if any(tally.right > tally.asked for tally in found.counts[-1].tallies):
            raise NotationError("a habit has more right answers than were asked")
    for answers in _listed(data.get("answers"), "answers"):
        *outcome, ids = _listed(answers, "answers")
        if not isinstance(ids, str) or len(ids) % _ID_LENGTH:
            raise NotationError(f"found {quoted(ids)} in its answers, expected their ids")
        starts = range(0, len(ids), _ID_LENGTH)
        found.answers[_row(Outcome, outcome)] = [ids[at : at + _ID_LENGTH] for at in starts]
    positions = (_row(Missed, row) for row in _listed(data.get("positions"), "positions"))
    found.missed = {row.key: row for row in positions}
    return found


def _listed(found: object, name: str) -> list[Any]:
    if not isinstance(found, list):
        raise NotationError(f"found {quoted(found)} as its {name}, expected a list")
    return found


def _row(kind: type[_Row], row: object) -> _Row:
    types = get_type_hints(kind)
    if not isinstance(row, list) or list(map(type, row)) != list(types.values()):
        raise NotationError(f"found {quoted(row)}, expected {', '.join(types)}")
    for name, value in zip(types, row, strict=True):
        if types[name] is int:
            whole_number(value, name, 0, 10**12)
    return kind(*row)

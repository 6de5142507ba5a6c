"""The words of a strategy under one rule set, and reading them as people type them."""

import re
from collections.abc import Iterable
from functools import reduce
from operator import or_
from typing import Any

from yahtzee_solver.errors import NotationError, quoted
from yahtzee_solver.notation.keywords import misspelt, signs_in
from yahtzee_solver.notation.names import squash
from yahtzee_solver.players.playbook.conditions import (
    about_the_boxes,
    about_the_card,
    about_the_dice,
)
from yahtzee_solver.players.playbook.entries import kinds_of_entry
from yahtzee_solver.players.playbook.keeps import TOWARDS, keep_words
from yahtzee_solver.players.playbook.seen import Seen, Word
from yahtzee_solver.rules.rules import Rules

_DIGITS = {"two": "2", "three": "3", "four": "4", "five": "5", "six": "6", "eight": "8"}
_LONGEST_PHRASE = 200
_OR = re.compile(r"\s+or\s+", re.IGNORECASE)


class Vocabulary:
    """Get this through `rules.derived`. A *clause* is a condition, or several joined by "or"."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        conditions = [*about_the_card(rules), *about_the_dice(rules), *about_the_boxes(rules)]
        self.conditions = {word.phrase: word for word in conditions}
        self.keeps = rules.derived(keep_words)
        self.entries = {word.phrase: word for word in kinds_of_entry(rules)}

    def conditions_in(self, clause: str) -> list[Word]:
        """Return none if the clause is not in these words."""
        if clause in self.conditions:
            return [self.conditions[clause]]
        for gap in _OR.finditer(clause):
            first = self.conditions.get(clause[: gap.start()])
            if first and (others := self.conditions_in(clause[gap.end() :])):
                return [first, *others]
        return []

    def hold(self, clauses: Iterable[str], seen: Seen) -> Any:
        fits: Any = True
        for clause in clauses:
            fits = fits & reduce(or_, (word.apply(seen) for word in self.conditions_in(clause)))
        return fits

    def read(self, text: object, words: dict[str, Word]) -> str:
        """Return the phrase that the text means. Boxes and numbers may be spelt in any way."""
        is_clause = words is self.conditions
        kind = "condition" if is_clause else "keep" if words is self.keeps else "box"
        if not isinstance(text, str):
            raise NotationError(f"found {quoted(text)}, expected a {kind} in quotes")
        found = self._find_clause(text) if is_clause else [*filter(None, [self._find(text, words)])]
        if found:
            return " or ".join(found)
        raise NotationError(
            f"unknown {kind} {quoted(text)}{self._hint(text, words)}; `yahtzee strategy --rules "
            f"{self.rules.preset or 'FILE'} --words` lists those of its rules"
        )

    def _find_clause(self, text: str) -> list[str]:
        if found := self._find(text, self.conditions):
            return [found]
        for gap in _OR.finditer(text) if len(text) <= _LONGEST_PHRASE else ():
            first, rest = text[: gap.start()], text[gap.end() :]
            found = self._find(first, self.conditions)
            is_box = self.rules.names.find(first)  # as in "fives or sixes is open"
            if (found or is_box) and (others := self._find_clause(rest)):
                found = found or self._find(
                    f"{first} is {others[0].rpartition(' is ')[2]}", self.conditions
                )
                return [found, *others] if found else []
        return []

    def _find(self, text: str, words: dict[str, Word]) -> str | None:
        if len(text) > _LONGEST_PHRASE:
            return None
        text = re.sub(r"(?<=\d)\+(?= (alike|in a row))", "", text)  # more will do anyway
        # As the printed page has them.
        plain = re.sub(r"(?i)^\s*(if |keep |either )+", "", text)
        plain = re.sub(
            r"(?i)^(go|play) for ", TOWARDS, re.sub(r"(?i)^reroll all$", "no dice", plain)
        )
        parts = plain.split()
        forms = [text, plain, " ".join(_DIGITS.get(part.lower(), part) for part in parts)]
        for stop in range(len(parts) + 1):
            for start in range(stop):
                if box := self.rules.names.find(" ".join(parts[start:stop])):
                    forms.append(" ".join([*parts[:start], self.rules.labels[box], *parts[stop:]]))
        spelt = {_spelling(phrase): phrase for phrase in words}
        found = next((spelt[key] for key in map(_spelling, forms) if key in spelt), None)
        return found if found and signs_in(text) <= signs_in(found) else None

    def _hint(self, text: str, words: dict[str, Word]) -> str:
        parts, meant = text.lower().split(), misspelt(text, words)
        if words is self.conditions and "and" in parts:
            return ' (write two conditions as ["...", "..."])'
        if words is self.conditions and "not" in parts:
            parts.remove("not")
            if denied := self._find(" ".join(parts), words):
                meant = [*words][[*words].index(denied) ^ 1]
        if meant:
            return f" (did you mean {meant}?)"
        sign = next(iter(signs_in(text)), None)
        return f" (write it in words, without {quoted(sign)})" if sign else ""


def _spelling(phrase: str) -> tuple[str, ...]:
    """The numbers stay apart, since "1-2 boxes" are not 12."""
    return squash(phrase), *re.findall(r"\d+", phrase)

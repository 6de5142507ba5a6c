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
    about_the_rerolls,
)
from yahtzee_solver.players.playbook.entries import kinds_of_entry
from yahtzee_solver.players.playbook.keeps import TOWARDS, keep_words
from yahtzee_solver.players.playbook.seen import Seen, Word
from yahtzee_solver.rules.boxes import UPPER_NAMES
from yahtzee_solver.rules.rules import Rules

_DIGITS = {"two": "2", "three": "3", "four": "4", "five": "5", "six": "6", "eight": "8"}
_LONGEST_PHRASE = 200
_OR = re.compile(r",?\s+or\s+(?!higher|fewer|out of)|,\s*", re.IGNORECASE)
_ARTICLE = re.compile(r"\b(an?|the)\s+", re.IGNORECASE)
# What the printed page and people say, and what the phrases have for it.
_REWORDINGS = [
    (r"^\s*((if|keep|either)\s+)+", ""),
    (r"^(reroll all|none|nothing)$", "no dice"),
    (r"^all$", "all the dice"),
    (r"^(go|play) for ", TOWARDS),
    (r"\bare (?=open|filled|made)", "is "),
]
_FACES = {name: f"{face}s" for face, name in enumerate(UPPER_NAMES, 1)}


class Vocabulary:
    """Get this through `rules.derived`. A *clause* is a condition, or several joined by "or"."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        kinds = about_the_card, about_the_rerolls, about_the_dice, about_the_boxes
        self.conditions = {word.phrase: word for kind in kinds for word in kind(rules)}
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

    def _find_clause(self, text: str, start: str = "") -> list[str]:
        """A choice may leave out the end of those after it, or the `start` of those before it.

        Examples are "fives or sixes is open", and "you have a pair of 5s or 6s".
        """
        words = self.conditions
        if found := self._find(text, words) or (start and self._find(f"{start} {text}", words)):
            return [found]
        end = "".join(re.findall(r" (?:is|are) \w.*?$", _OR.split(text)[-1])[:1])
        for gap in _OR.finditer(text) if len(text) <= _LONGEST_PHRASE else ():
            first = text[: gap.start()]
            forms = first, first + end, f"{start} {first}"
            if found := next(filter(None, (self._find(form, words) for form in forms)), None):
                others = self._find_clause(text[gap.end() :], found.rpartition(" ")[0])
                return [found, *others] if others else []
        return []

    def _find(self, text: str, words: dict[str, Word]) -> str | None:
        if text in words or len(text) > _LONGEST_PHRASE:
            return text if text in words else None
        plain = text = re.sub(r"(?<=\d)\+(?= (alike|in a row))", "", text)  # more will do anyway
        for said, meant in _REWORDINGS:
            plain = re.sub(said, meant, plain.strip(), flags=re.IGNORECASE)
        parts, names = plain.split(), self.rules.names
        in_digits = " ".join((_DIGITS | _FACES).get(part.lower(), part) for part in parts)
        forms = [text, plain, in_digits, *re.findall(rf"{TOWARDS}(?:the )?(\ds)$", in_digits)]
        for stop in range(len(parts) + 1):
            for start in range(stop):
                name = " ".join(parts[start:stop])
                boxes = [*filter(None, [names.find(name)])] or names.translations(name)
                if len(boxes) == 1:
                    forms.append(" ".join([*parts[:start], names.labels[boxes[0]], *parts[stop:]]))
        forms += [_ARTICLE.sub("", form) for form in forms]
        spelt = {_spelling(_ARTICLE.sub("", phrase)): phrase for phrase in words}
        spelt |= {_spelling(phrase): phrase for phrase in words}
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

"""The words of a strategy under one rule set. Each is both a phrase and what it does to arrays."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from yahtzee_solver.errors import NotationError, joined, quoted
from yahtzee_solver.notation.dice import Dice
from yahtzee_solver.notation.keywords import misspelt, signs_in
from yahtzee_solver.notation.names import squash
from yahtzee_solver.rules.boxes import UPPER_BITS, UPPER_BOXES, Pattern
from yahtzee_solver.rules.lattice import FACES, one_fewer, one_more
from yahtzee_solver.rules.rules import Rules
from yahtzee_solver.rules.scoring import has_upper_bonus

Numbers: TypeAlias = NDArray[Any]

_FACES = np.array(FACES)
_ON_FACES = (
    "To keep a face, choose among those that show, and keep every die of it. If none qualifies, "
    "keep no dice. Of faces that tie, take one whose upper box is open, and then the higher."
)
_DIGITS = {"two": "2", "three": "3", "four": "4", "five": "5", "six": "6", "eight": "8"}
_LONGEST_PHRASE = 200
_OPEN_FACES = np.arange(UPPER_BITS + 1)[:, None, None] >> np.arange(UPPER_BOXES) & 1


class Seen(NamedTuple):
    """What a player sees. The arrays broadcast against each other."""

    open: Numbers  # bits of the boxes that may be filled
    boxes_left: Numbers
    has_bonus: Numbers
    is_behind: Numbers
    roll: Numbers
    rolls_left: Numbers


class Word(NamedTuple):
    """A condition gives flags, and a kind of keep gives the lattice's nodes."""

    phrase: str
    apply: Callable[[Seen], Numbers]
    meanings: tuple[str, ...] = ()  # sentences, if the phrase alone leaves any doubt
    boxes: int = 0  # the bits of the lower boxes that it looks at
    is_hard: bool = False  # it denies two things at once


class Vocabulary:
    """Get this through `rules.derived`. Each condition is followed by its opposite."""

    def __init__(self, rules: Rules) -> None:
        self.rules, self._rolls = rules, rules.lattice.rolls
        self._counts = np.array([[roll.count(face) for face in FACES] for roll in self._rolls])
        patterns = enumerate(rules.settings.boxes.values(), UPPER_BOXES)
        self._runs = {n: b.runs for n, b in patterns if isinstance(b, Pattern) and b.runs}
        self._labels = list(rules.names.labels.values())
        conditions = [*self._about_the_card(), *self._about_the_dice(), *self._about_the_boxes()]
        self.conditions = {word.phrase: word for word in conditions}
        self.keeps = {word.phrase: word for word in self._kinds_of_keep()}

    def see(self, filled: Numbers, upper: Numbers, roll: Numbers, rolls_left: Numbers) -> Seen:
        rules = self.rules
        open_boxes = rules.all_filled & ~filled
        boxes_left = _BITS_SET[open_boxes & 1023] + _BITS_SET[open_boxes >> 10]
        if rules.order == "forced":
            open_boxes = open_boxes & -open_boxes
        has_bonus = has_upper_bonus(rules, upper) | (not rules.upper_bonus)
        par = _FACES_SUMMED[filled & UPPER_BITS] * rules.first_tier
        is_behind = (upper * sum(FACES) < par) & ~has_bonus
        return Seen(open_boxes, boxes_left, has_bonus, is_behind, roll, rolls_left)

    def read(self, text: object, words: dict[str, Word]) -> str:
        """Return the phrase that the text means. Boxes and numbers may be spelt in any way."""
        kind = "condition" if words is self.conditions else "keep"
        if not isinstance(text, str):
            raise NotationError(f"found {quoted(text)}, expected a {kind} in quotes")
        if found := self._find(text, words):
            return found
        raise NotationError(
            f"unknown {kind} {quoted(text)}{self._hint(text, words)}; `yahtzee strategy --rules "
            f"{self.rules.preset or 'FILE'} --words` lists those of its rules"
        )

    def _find(self, text: str, words: dict[str, Word]) -> str | None:
        if len(text) > _LONGEST_PHRASE:
            return None
        text = re.sub(r"(?<=\d)\+(?= (alike|in a row))", "", text)  # more will do anyway
        parts = text.split()
        if parts and parts[0].lower() in ("if", "keep"):  # as the printed page has it
            del parts[0]
        forms = [text, " ".join(parts), " ".join(_DIGITS.get(p.lower(), p) for p in parts)]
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

    def _about_the_card(self) -> Iterator[Word]:
        rules = self.rules
        yes, no = (
            ("is next", "is not next") if rules.order == "forced" else ("is open", "is filled")
        )
        for box, label in enumerate(self._labels):
            yield from _pair(f"{label} {yes}", f"{label} {no}", _any_open(1 << box), boxes=1 << box)
        straights = sum(1 << box for box in self._runs)
        for name, boxes in [
            ("straight", straights * (len(self._runs) > 1)),
            ("upper box", UPPER_BITS),
        ]:
            if boxes:
                article = "an" if boxes == UPPER_BITS else "a"
                meaning = ""
                if boxes == straights:
                    meaning = f"The straights are {joined(self._labels[n] for n in self._runs)}."
                phrases = f"{article} {name} {yes}", f"no {name} {yes}"
                yield from _pair(*phrases, _any_open(boxes), meaning, boxes)
        for most in range(2, len(rules.boxes) - 1, 2):
            phrases = f"{most} boxes or fewer are left", f"more than {most} boxes are left"
            yield from _pair(*phrases, lambda seen, most=most: seen.boxes_left <= most)
        if rules.upper_bonus:
            yield from _pair(
                "you have the upper bonus", "you lack the upper bonus", lambda seen: seen.has_bonus
            )
            dice = rules.first_tier / sum(FACES)
            share = f"{dice:g}" if dice.is_integer() else f"{rules.first_tier}/{sum(FACES)}"
            meaning = (
                "You are behind if you lack the upper bonus, and your filled upper boxes hold less "
                f"than {share} dice of each of their faces would."
            )
            phrases = "you are behind for the bonus", "you are not behind for the bonus"
            yield from _pair(*phrases, lambda seen: seen.is_behind, meaning)
        if rules.rolls > 2:
            phrases = "one reroll is left", "more than one reroll is left"
            yield from _pair(*phrases, lambda seen: seen.rolls_left <= 1)

    def _about_the_dice(self) -> Iterator[Word]:
        counts, dice = self._counts, self.rules.dice
        in_a_row = np.array([len(_longest_run(roll)) for roll in self._rolls])
        or_more = "More will do: 3 alike are also a pair, and 5 in a row are also 4 in a row."
        for least in range(2, dice):
            has, one = counts >= least, "a pair" if least == 2 else f"{least} alike"
            none = "no pair" if least == 2 else f"no {least} alike"
            by_faces = {" whose upper box is open": has & _OPEN_FACES.astype(bool)}
            by_faces |= {f" of {face}s or higher": has & (face <= _FACES) for face in (3, 4, 5)}
            for which, flags in {"": has, **(by_faces if least < 4 else {})}.items():
                test = _looking_up(flags.any(axis=-1))
                yield from _pair(f"you have {one}{which}", f"you have {none}{which}", test, or_more)
        if dice >= 4:
            test, meaning = (
                _looking_up((counts >= 2).sum(axis=1) >= 2),
                "Two pairs are of two faces.",
            )
            yield from _pair(
                "you have two pairs", "you have no two pairs", test, f"{meaning}\n{or_more}"
            )
        for least in range(3, dice + 1) if self._runs else ():
            phrases = f"you have {least} in a row", f"you have no {least} in a row"
            yield from _pair(*phrases, _looking_up(in_a_row >= least), or_more)
        for least in (2, 3) if self._runs else ():
            which = f"{least} of the faces 2 to 5"
            test = _looking_up((counts[:, 1:5] > 0).sum(axis=1) >= least)
            yield from _pair(f"you have at least {which}", f"you have fewer than {which}", test)

    def _about_the_boxes(self) -> Iterator[Word]:
        rules, index = self.rules, self.rules.lattice.roll_index
        neighbours = [
            [index[other] for part in one_fewer(roll) for other in one_more(part)]
            for roll in self._rolls
        ]
        meaning = (
            "A box is made if it is open and the dice would score in it, not counting a joker. It "
            "is within one die if it is open and is made, or would be if one die showed another "
            "face. A box that is not open is neither."
        )
        for box, label in list(enumerate(self._labels))[UPPER_BOXES:]:
            pays = np.array(rules.payouts[0].by_roll[box]) > 0
            is_near = np.array([pays[rolls].any() for rolls in neighbours])
            for state, flags in [("made", pays), ("within one die", is_near)]:
                if 0 < flags.mean() < 0.9:
                    test = partial(_is_open_and, 1 << box, flags)
                    phrases = f"{label} is {state}", f"{label} is not {state}"
                    yield from _pair(*phrases, test, meaning, 1 << box, is_double=True)

    def _kinds_of_keep(self) -> Iterator[Word]:
        counts, is_open = self._counts, _OPEN_FACES

        def best_face(worth: Numbers) -> Numbers:
            order = np.where(counts > 0, (2 * worth + is_open) * 7 + _FACES, 0)
            return np.where(order == order.max(axis=-1, keepdims=True), counts, 0)

        commonest = best_face(counts)
        by_box = "the commonest face, counting its open upper box as one more die"
        by_face = {
            "the commonest face": commonest,
            by_box: best_face(counts + is_open),
            f"{by_box} and the 1s as one fewer":
                best_face(counts + is_open - (_FACES == 1)),
            f"{by_box} and the 1s and the 2s as one fewer":
                best_face(counts + is_open - (_FACES <= 2)),
            "the commonest face whose upper box is open": best_face(counts + 9 * is_open) * is_open,
            "the face that adds up to most": best_face(counts * _FACES),
            "the face that adds up to most, counting it double if its upper box is open":
                best_face(counts * _FACES * (1 + is_open)),
            "the commonest face, and any 5s and 6s": np.where(_FACES >= 5, counts, commonest),
            "the commonest face, and any 4s, 5s and 6s": np.where(_FACES >= 4, counts, commonest),
        }  # fmt: skip
        for phrase, kept in by_face.items():
            yield self._keep(phrase, kept, _ON_FACES)
        yield self._keep("all the dice", counts)
        yield self._keep("no dice", counts * 0)
        yield self._keep("every die that is part of a pair", counts * (counts >= 2))
        yield self._keep(
            "every die that is part of a pair, but no 1s", counts * (counts >= 2) * (_FACES > 1)
        )
        yield self._keep("the 5s and 6s", counts * (_FACES >= 5))
        yield self._keep("the 4s, 5s and 6s", counts * (_FACES >= 4))
        if not self._runs:
            return
        runs = [[run.count(face) for face in FACES] for run in map(_longest_run, self._rolls)]
        meaning = (
            "A run has one die of each of some faces in a row, and may be a single die. Of runs as "
            "long, take the one whose middle is nearest to 3.5, and then the higher."
        )
        yield self._keep("the longest run", np.array(runs), meaning)
        yield self._keep("one each of the faces 2 to 5", (counts > 0) & (_FACES > 1) & (_FACES < 6))
        for box, listed in self._runs.items():
            nearest = [_nearest(roll, listed) for roll in self._rolls]
            meaning = (
                "To keep the dice towards a straight, pick the run of it that lacks the fewest "
                "dice, and keep one die of each face that belongs to it. Of runs that tie, pick "
                "the one that keeps fewer 1s and 6s, and then the higher."
            )
            kept = np.array([[dice.count(face) for face in FACES] for dice in nearest])
            yield self._keep(f"the dice towards {self._labels[box]}", kept, meaning)

    def _keep(self, phrase: str, counts: Numbers, meaning: str = "") -> Word:
        """`counts` has how many of each face are kept, by the roll."""
        codes = [sum(7 ** (face - 1) for face in node) for node in self.rules.lattice.nodes]
        node_of = np.zeros(7 ** len(FACES), np.int16)
        node_of[codes] = range(len(codes))
        return Word(phrase, _looking_up(node_of[counts @ 7 ** (_FACES - 1)]), _sentences(meaning))


def _spelling(phrase: str) -> tuple[str, ...]:
    """The numbers stay apart, since "1-2 boxes" are not 12."""
    return squash(phrase), *re.findall(r"\d+", phrase)


def _pair(
    phrase: str,
    opposite: str,
    test: Callable[..., Numbers],
    meaning: str = "",
    boxes: int = 0,
    is_double: bool = False,
) -> Iterator[Word]:
    yield Word(phrase, test, _sentences(meaning), boxes & ~UPPER_BITS)
    yield Word(
        opposite, lambda seen: ~test(seen), _sentences(meaning), boxes & ~UPPER_BITS, is_double
    )


def _sentences(meaning: str) -> tuple[str, ...]:
    return tuple(meaning.splitlines())


def _any_open(boxes: int) -> Callable[[Seen], Numbers]:
    return lambda seen: seen.open & boxes != 0


def _is_open_and(box: int, by_roll: Numbers, seen: Seen) -> Any:
    return (seen.open & box != 0) & by_roll[seen.roll]


def _looking_up(table: Numbers) -> Callable[[Seen], Numbers]:
    """The table is by the roll, or by the open upper boxes and the roll."""
    if table.ndim == 1:
        return lambda seen: table.take(seen.roll)
    return lambda seen: table.take((seen.open & UPPER_BITS) * table.shape[1] + seen.roll)


def _longest_run(roll: Dice) -> Dice:
    runs = [tuple(range(low, high + 1)) for high in FACES for low in range(1, high + 1)]
    held = [run for run in runs if set(run) <= set(roll)]
    return max(held, key=lambda run: (len(run), -abs(run[0] + run[-1] - 7), run))


def _nearest(roll: Dice, runs: tuple[Dice, ...]) -> Dice:
    def towards(run: Dice) -> tuple[int, int, Dice, Dice]:
        kept = tuple(face for face in FACES for _ in range(min(run.count(face), roll.count(face))))
        return len(kept) - len(run), -kept.count(1) - kept.count(6), run[::-1], kept

    return max(map(towards, runs))[-1]


_BITS_SET = np.array([bits.bit_count() for bits in range(1024)])
_FACES_SUMMED = (_OPEN_FACES[:, 0] * _FACES).sum(axis=1)

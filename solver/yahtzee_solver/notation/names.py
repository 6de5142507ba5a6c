"""Box names, in any case and spacing and with the usual abbreviations."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from functools import lru_cache, partial  # noqa: TID251 (each BoxNames owns its own)
from typing import NamedTuple

from yahtzee_solver.errors import NotationError, joined, quoted
from yahtzee_solver.lazy import cached_property
from yahtzee_solver.notation.languages import read_languages, unaccented
from yahtzee_solver.notation.words import squash as squash
from yahtzee_solver.notation.words import words_of

_ALIASES = {
    "ones": "aces ace one 1 1s",
    "twos": "deuces two 2 2s",
    "threes": "treys three 3 3s",
    "fours": "four 4 4s",
    "fives": "five 5 5s",
    "sixes": "six 6 6s",
    "one_pair": "pair 1pair 1p",
    "two_pairs": "twopair 2pairs 2pair 2p",
    "three_of_a_kind": "3ofakind threeofkind 3ofkind threekind 3kind 3oak 3k 3x toak trips",
    "four_of_a_kind": "4ofakind fourofkind 4ofkind fourkind 4kind 4oak 4k 4x foak quads",
    "five_of_a_kind": "5ofakind 5kind 5oak 5k",
    "full_house": "fh house",
    "small_straight": "smstraight smlstraight sstraight shortstraight lowstraight littlestraight "
    "smallstr smstr small sm ss",
    "large_straight": "lgstraight lrgstraight lstraight longstraight highstraight bigstraight "
    "largestr lgstr large lg ls",
    "yahtzee": "yatzy yahtzy yatzee yacht y",
    "chance": "choice ch",
}
STANDARD_BOXES = frozenset(_ALIASES)
_LONGEST_NAME_IN_WORDS = 8
_MOST_LISTS_KEPT = 2**15
_LIKE_ENOUGH_TO_SUGGEST = 0.6
_LIKE_ENOUGH_TO_BE_MEANT = 0.8

# A comparison, a "not" or a minus. An arrow, and the mark in "Yahtzee!", are decoration.
_SIGN = re.compile(r"[<≤≥≠¬]|(?<![-=])>|(?<!\S)(?:[-\u2212](?=\w)|!(?! *$))")

_STANDARD_NAMES = {
    alias: box for box, aliases in _ALIASES.items() for alias in [squash(box), *aliases.split()]
}


def tidy_name(name: object) -> str:
    """Return a standard box's own name, or any other name in snake case."""
    if not isinstance(name, str) or not squash(name):
        raise NotationError(f"found {quoted(name)}, expected the name of a box")
    return _STANDARD_NAMES.get(squash(name)) or "_".join(words_of(name))


def box_meant(name: object) -> str:
    """Return the box that a move names, as far as that can be told without the rules."""
    tidied = tidy_name(name)
    return "yahtzee" if tidied == "five_of_a_kind" != name else tidied  # as in most games


def has_sign(name: str) -> bool:
    return _SIGN.search(name) is not None


def is_standard_name(name: str) -> bool:
    return squash(name) in _STANDARD_NAMES


def plain_label(box: str) -> str:
    """Return a box's name as it is written in a sentence, where its game has no other word."""
    return box.replace("_", " ")


class Printed(NamedTuple):
    """What a printed card may say of one of its lines, beside the name."""

    figures: Set[int | str] = frozenset({"sum"})  # "sum" if the line adds something up
    pay: int | None = None  # if it is a box that pays a fixed number
    sign: int = 1  # -1 if the box can only subtract, and 0 if it can also add


class BoxNames:
    """The boxes of one card: each has a name in code, a label for people, and other spellings.

    A card's own names and labels win over the general ones, and those over other languages.
    """

    def __init__(
        self,
        labels: Mapping[str, str],
        printed: Callable[[str], Printed],
        yahtzee_is_five_alike: bool,
        is_new_yacht: bool,
        columns: Mapping[str, Sequence[str]],
    ) -> None:
        self.printed = printed
        self.columns = columns  # the traits of each, for column_names.py
        self.labels = dict(labels)
        self.boxes = tuple(labels)
        self.own_spellings = {squash(text): box for box in labels for text in (box, labels[box])}
        self._own_box = {box: box for box in labels}  # by the name of a box that it serves as
        if yahtzee_is_five_alike and "yahtzee" in labels:
            self._own_box.setdefault("five_of_a_kind", "yahtzee")
        # These are other boxes in traditional Yacht, so they may well mean that game.
        self._old_yachts = {"littlestraight", "bigstraight"} if is_new_yacht else set()
        self._spellings = {
            alias: self._own_box[box]
            for alias, box in _STANDARD_NAMES.items()
            if box in self._own_box and alias not in self._old_yachts
        }
        self._spellings |= self.own_spellings
        self._index = {box: index for index, box in enumerate(self.boxes)}
        # The boxes whose bits are set. Players ask for these on every move.
        self.in_bits = lru_cache(_MOST_LISTS_KEPT)(partial(_in_bits, self.boxes))

    def find(self, name: str) -> str | None:
        """Return the box that `name` means in English or in the card's own words, if any."""
        box = self._spellings.get(squash(name))
        return box if box and {*_SIGN.findall(name)} <= {*self.labels[box]} else None

    def meanings(self, name: str) -> set[str]:
        """Return the keys under which languages.toml lists `name`."""
        return set() if has_sign(name) else self._languages.get(unaccented(name), set())

    def translations(self, name: str) -> list[str]:
        """Return the boxes that `name` may mean in other languages, or without its accents."""
        if not has_sign(name) and (own := self._unaccented_spellings.get(unaccented(name))):
            return own
        meant = {self._own_box.get(box) for box in self.meanings(name)}
        return [box for box in self.boxes if box in meant]

    def read(self, name: object) -> str:
        """Return the box that `name` means, or raise `NotationError`."""
        tidy_name(name)  # which refuses what is no name at all
        text = str(name)
        if box := self.find(text):
            return box
        boxes = self.translations(text)
        if len(boxes) == 1:
            return boxes[0]
        if boxes:
            either = joined((self.labels[box] for box in boxes), "or")
            raise NotationError(f"{quoted(name)} can mean {either} under these rules; write which")
        raise self._unknown(text)

    def is_misspelt(self, name: str) -> bool:
        return self._likest(name)[0] >= _LIKE_ENOUGH_TO_BE_MEANT

    def index(self, name: str) -> int:
        """Return the place on the card of the box that `name` means."""
        try:
            return self._index[name]
        except (KeyError, TypeError):
            return self._index[self.read(name)]

    def read_many(self, names: str | Iterable[str]) -> list[str]:
        """Read a list of names, or one string such as "aces, full house chance"."""
        if isinstance(names, str):
            return [box for part in re.split(r"[,;\n]", names) for box in self._read_words(part)]
        if not isinstance(names, Iterable) or isinstance(names, Mapping):
            raise NotationError(f"found {quoted(names)}, expected a list of box names")
        return [self.read(name) for name in names]

    def join(self, boxes: Iterable[str], separator: str = ", ") -> str:
        return separator.join(self.labels[box] for box in boxes)

    def to_read_back(self, box: str) -> str:
        """Return the label without any punctuation, which has meanings of its own in a record."""
        label = self.labels[box]
        return label if label.replace(" ", "").isalnum() else " ".join(words_of(label))

    @cached_property
    def _languages(self) -> dict[str, set[str]]:
        return read_languages()

    @cached_property
    def _unaccented_spellings(self) -> dict[str, list[str]]:
        spellings: dict[str, list[str]] = {}
        for box, label in self.labels.items():
            for key in {unaccented(box), unaccented(label)}:
                spellings.setdefault(key, []).append(box)
        return spellings

    @cached_property
    def _foreign_spellings(self) -> dict[str, str]:
        return {key: boxes[0] for key in self._languages if (boxes := self.translations(key))}

    def _unknown(self, name: str) -> NotationError:
        if sign := _SIGN.search(name):
            problem = f"{quoted(name)} is no box, because of its {quoted(sign[0])}"
        elif squash(name) in self._old_yachts:
            problem = f"{quoted(name)} is of traditional Yacht, where the rules are classic-yacht"
        elif "double_generala" in self.meanings(name):
            problem = f"these rules have no box {quoted(name)}, as the rules generala-doble do"
        elif is_standard_name(name) or self.meanings(name) & _ALIASES.keys():
            problem = f"these rules have no box {quoted(name)}"
        else:
            _, box = self._likest(name)
            hint = f" (did you mean {self.labels[box]}?)" if box else ""
            problem = f"unknown box {quoted(name)}{hint}"
        return NotationError(f"{problem}; the boxes are {self.join(self.boxes)}")

    def _likest(self, name: str) -> tuple[float, str]:
        """Among so many foreign names, a loose likeness to one would be chance."""
        at_home = _closest(squash(name), self._spellings, _LIKE_ENOUGH_TO_SUGGEST)
        abroad = _closest(unaccented(name), self._foreign_spellings, _LIKE_ENOUGH_TO_BE_MEANT)
        return max(at_home, abroad)

    def _read_words(self, text: str) -> list[str]:
        """Read names that only spaces separate, in other languages if English will not do."""
        words = [word for word in text.split() if squash(word) or word in ("!", "<", ">")]
        for is_name in (self.find, lambda name: self.find(name) or self.translations(name)):
            found, unread = _longest_names(words, is_name)
            if unread == len(words):
                return [self.read(name) for name in found]
        raise self._unknown(self._misspelt_name(words, unread))

    def _misspelt_name(self, words: list[str], unread: int) -> str:
        """Of the runs of words around the one that cannot be read, pick the likest to a name."""
        runs = [
            " ".join(words[start:stop])
            for start in range(max(unread - 3, 0), unread + 1)
            for stop in range(unread + 1, start + 5)
        ]
        spellings = _STANDARD_NAMES | self._spellings
        return max(runs, key=lambda run: _closest(squash(run), spellings)[0])


def _longest_names(words: list[str], is_name: Callable[[str], object]) -> tuple[list[str], int]:
    """Take the longest name that fits, again and again. Also return how many words were used."""
    found, start = [], 0
    while start < len(words):
        stops = range(min(len(words), start + _LONGEST_NAME_IN_WORDS), start, -1)
        stop = next((stop for stop in stops if is_name(" ".join(words[start:stop]))), None)
        if stop is None:
            break
        found.append(" ".join(words[start:stop]))
        start = stop
    return found, start


def _closest(key: str, spellings: dict[str, str], least: float = 0) -> tuple[float, str]:
    """Return how like a known spelling the key is, from 0 to 1, and that spelling's box, if any."""
    from difflib import SequenceMatcher, get_close_matches

    for spelling in get_close_matches(key[:60], spellings, n=1, cutoff=least):
        return SequenceMatcher(None, spelling, key[:60]).ratio(), spellings[spelling]
    return 0, ""


def _in_bits(boxes: Sequence[str], bits: int) -> tuple[str, ...]:
    return tuple(box for index, box in enumerate(boxes) if bits >> index & 1)

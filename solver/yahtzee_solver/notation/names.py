"""Box names, in any case and spacing and with the usual abbreviations."""

import re
import unicodedata
from collections.abc import Iterable, Mapping

from yahtzee_solver.errors import NotationError, quoted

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
_LONGEST_NAME_IN_WORDS = 8
_MOST_LISTS_KEPT = 2**15


def squash(name: str) -> str:
    """Reduce a name to its letters and digits, in lower case."""
    return "".join(_words(name))


def _words(name: str) -> list[str]:
    if name.isascii():
        return re.findall(r"[a-z0-9]+", name.lower())
    folded = unicodedata.normalize("NFKC", name).casefold()
    return "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in folded).split()


_STANDARD_NAMES = {
    alias: box for box, aliases in _ALIASES.items() for alias in [squash(box), *aliases.split()]
}


def tidy_name(name: object) -> str:
    """Return a standard box's own name, or any other name in snake case."""
    if type(name) is str and name in _ALIASES:
        return name
    if not isinstance(name, str) or not squash(name):
        raise NotationError(f"found {quoted(name)}, expected the name of a box")
    return _STANDARD_NAMES.get(squash(name)) or "_".join(_words(name))


def is_standard_name(name: str) -> bool:
    return squash(name) in _STANDARD_NAMES


def plain_label(box: str) -> str:
    """Return a box's name as it is written in a sentence, where its game has no other word."""
    return box.replace("_", " ")


class BoxNames:
    """The boxes of one card: each has a name in code, a label for people, and other spellings.

    A card's own names and labels win over the general ones.
    """

    def __init__(self, labels: Mapping[str, str], yahtzee_is_five_alike: bool = True) -> None:
        self.labels = dict(labels)
        self.boxes = tuple(labels)
        self.own_spellings = {squash(text): box for box in labels for text in (box, labels[box])}
        stand_ins = {"five_of_a_kind": "yahtzee"} if yahtzee_is_five_alike else {}
        general = {
            alias: box if box in labels else stand_ins.get(box, box)
            for alias, box in _STANDARD_NAMES.items()
        }
        self._spellings = {alias: box for alias, box in general.items() if box in labels}
        self._spellings |= self.own_spellings
        self._index = {box: index for index, box in enumerate(self.boxes)}
        self._lists: dict[int, tuple[str, ...]] = {}

    def find(self, name: str) -> str | None:
        return self._spellings.get(squash(name))

    def read(self, name: object) -> str:
        """Return the box that `name` means, or raise `NotationError`."""
        tidy = tidy_name(name)
        if box := self.find(str(name)):
            return box
        if squash(str(name)) == squash(tidy) and tidy in _ALIASES:
            problem = f"these rules have no box {quoted(name)}"
        else:
            likeness, box = _closest(squash(str(name)), self._spellings)
            hint = f" (did you mean {self.labels[box]}?)" * (likeness >= 0.6)
            problem = f"unknown box {quoted(name)}{hint}"
        raise NotationError(f"{problem}; the boxes are {self.join(self.boxes)}")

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

    def in_bits(self, bits: int) -> tuple[str, ...]:
        """Return the boxes whose bits are set. Players ask for these on every move."""
        boxes = self._lists.get(bits)
        if boxes is None:
            if len(self._lists) >= _MOST_LISTS_KEPT:
                self._lists.clear()
            boxes = tuple(box for index, box in enumerate(self.boxes) if bits >> index & 1)
            self._lists[bits] = boxes
        return boxes

    def join(self, boxes: Iterable[str], separator: str = ", ") -> str:
        return separator.join(self.labels[box] for box in boxes)

    def to_read_back(self, box: str) -> str:
        """Return the label without any punctuation, which has meanings of its own in a record."""
        label = self.labels[box]
        return label if label.replace(" ", "").isalnum() else " ".join(_words(label))

    def _read_words(self, text: str) -> list[str]:
        """Read names that only spaces separate, taking the longest that fits each time."""
        words = [word for word in text.split() if squash(word)]
        found = []
        start = 0
        while start < len(words):
            for stop in range(min(len(words), start + _LONGEST_NAME_IN_WORDS), start, -1):
                if box := self.find("".join(words[start:stop])):
                    found.append(box)
                    start = stop
                    break
            else:
                return [self.read(self._misspelt_name(words, start))]
        return found

    def _misspelt_name(self, words: list[str], unread: int) -> str:
        """Of the runs of words around the one that cannot be read, pick the likest to a name."""
        runs = [
            " ".join(words[start:stop])
            for start in range(max(unread - 3, 0), unread + 1)
            for stop in range(unread + 1, start + 5)
        ]
        spellings = _STANDARD_NAMES | self._spellings
        return max(runs, key=lambda run: _closest(squash(run), spellings)[0])


def _closest(key: str, spellings: dict[str, str]) -> tuple[float, str]:
    """Return how like a known spelling the key is, from 0 to 1, and that spelling's box."""
    from difflib import SequenceMatcher

    return max((SequenceMatcher(None, key[:60], s).ratio(), box) for s, box in spellings.items())

"""Box names, in any case and spacing and with the usual abbreviations."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence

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
    "full_house": "fh house",
    "small_straight": "smstraight smlstraight sstraight shortstraight lowstraight littlestraight "
    "smallstr smstr small sm ss",
    "large_straight": "lgstraight lrgstraight lstraight longstraight highstraight bigstraight "
    "largestr lgstr large lg ls",
    "yahtzee": "yatzy yahtzy yatzee yacht fiveofakind 5ofakind 5kind 5oak 5k y",
    "chance": "choice ch",
}
_LONGEST_NAME_IN_WORDS = 8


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


def read_box(name: object, boxes: Sequence[str]) -> str:
    """Return the one of `boxes` that `name` means."""
    if isinstance(name, str) and name in boxes:
        return str(name)
    key = squash(tidy_name(name))
    spellings = _spellings(boxes)
    if key in spellings:
        return spellings[key]
    if key in (squash(box) for box in _ALIASES):
        problem = f"these rules have no box {quoted(name)}"
    else:
        likeness, box = _closest(key, spellings)
        problem = f"unknown box {quoted(name)}" + f" (did you mean {box}?)" * (likeness >= 0.6)
    raise NotationError(f"{problem}; the boxes are {', '.join(boxes)}")


def read_boxes(names: str | Iterable[str], boxes: Sequence[str]) -> list[str]:
    """Read several names, from a list or from one string such as "aces, full house chance"."""
    if not isinstance(names, str):
        if not isinstance(names, Iterable) or isinstance(names, Mapping):
            raise NotationError(f"found {quoted(names)}, expected a list of box names")
        return [read_box(name, boxes) for name in names]
    return [box for part in re.split(r"[,;\n]", names) for box in _read_words(part, boxes)]


def label(box: str) -> str:
    """Return a box's name as it is written in a sentence."""
    return box.replace("_", " ")


def _spellings(boxes: Sequence[str]) -> dict[str, str]:
    standard = {alias: box for alias, box in _STANDARD_NAMES.items() if box in boxes}
    return standard | {squash(box): box for box in boxes}


def _closest(key: str, spellings: dict[str, str]) -> tuple[float, str]:
    """Return how like a known spelling the key is, from 0 to 1, and that spelling's box."""
    from difflib import SequenceMatcher

    return max((SequenceMatcher(None, key[:60], s).ratio(), box) for s, box in spellings.items())


def _read_words(text: str, boxes: Sequence[str]) -> list[str]:
    """Read names that only spaces separate, taking the longest that fits each time."""
    spellings = _spellings(boxes)
    words = [word for word in text.split() if squash(word)]
    found = []
    start = 0
    while start < len(words):
        for stop in range(min(len(words), start + _LONGEST_NAME_IN_WORDS), start, -1):
            if box := spellings.get(squash("".join(words[start:stop]))):
                found.append(box)
                start = stop
                break
        else:
            return [read_box(_misspelt_name(words, start, boxes), boxes)]
    return found


def _misspelt_name(words: list[str], unread: int, boxes: Sequence[str]) -> str:
    """Of the runs of words around the one that cannot be read, pick the likest to a name."""
    runs = [
        " ".join(words[start:stop])
        for start in range(max(unread - 3, 0), unread + 1)
        for stop in range(unread + 1, start + 5)
    ]
    spellings = _STANDARD_NAMES | _spellings(boxes)
    return max(runs, key=lambda run: _closest(squash(run), spellings)[0])

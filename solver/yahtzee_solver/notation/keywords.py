"""The fixed words of rules and strategies. Case and punctuation are free, but a sign is not."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable

from yahtzee_solver.notation.words import squash, words_of

# These are listed, and not the signs, since any other symbol may stand for a minus or a "not".
_PUNCTUATION = re.compile(
    r"""[_,.:;?#'"()\[\]\u2018\u2019\u201c\u201d]|(?<=\w)(?:[-\u2010-\u2013](?=\w)|!(?!\S))"""
)
_LIKE_ENOUGH = 0.6


def signs_in(text: str) -> Counter[str]:
    """Count the symbols that `squash` would drop although they may carry meaning."""
    return Counter(c for c in _PUNCTUATION.sub("", text) if unicodedata.category(c)[0] in "PS")


def keyword(given: object) -> str:
    """Return the letters and digits of a text, or nothing if it has a sign or is no text."""
    return squash(given) if isinstance(given, str) and not signs_in(given) else ""


def misspelt(text: str, phrases: Iterable[str]) -> str | None:
    """Return the phrase that the text is but for slips of the pen, if there is one.

    The likest phrase may well be the opposite one, so each word must stand for itself.
    """
    typed, signs = words_of(text), signs_in(text)
    for phrase in phrases:
        words = words_of(phrase)
        is_like = len(typed) == len(words) and all(map(_is_slip, typed, words))
        if is_like and signs <= signs_in(phrase):
            return phrase
    return None


def _is_slip(typed: str, word: str) -> bool:
    """A slip adds no "un" or "n't", and is not in a number, a "no" or a "not"."""
    from difflib import SequenceMatcher

    if typed == word or len(word) < 3 or word == "not" or word.isdecimal():
        return typed == word
    is_as_long = abs(len(typed) - len(word)) <= 1
    return is_as_long and SequenceMatcher(None, typed, word).ratio() >= _LIKE_ENOUGH

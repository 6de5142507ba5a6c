"""The words of languages.toml, by the ways in which they get typed."""

import tomllib
import unicodedata
from pathlib import Path

from yahtzee_solver.notation.words import squash

_BARE_LETTERS = str.maketrans({"ø": "o", "æ": "ae"})
_TWO_LETTERS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ø": "oe", "å": "aa"})


def unaccented(name: str) -> str:
    """Squash a name, and take the accents off its Latin letters."""
    key = squash(name)
    if key.isascii():
        return key
    return "".join(_unaccented_letter(letter) for letter in key.translate(_BARE_LETTERS))


def read_languages() -> dict[str, set[str]]:
    """Return the keys under which each unaccented name is listed."""
    text = Path(__file__).with_name("languages.toml").read_text(encoding="utf-8")
    meanings: dict[str, set[str]] = {}
    for language in tomllib.loads(text).values():
        for meaning, names in language.items():
            for name in names.lower().split(","):
                for typed in {name, name.translate(_TWO_LETTERS)}:
                    meanings.setdefault(unaccented(typed), set()).add(meaning)
    return meanings


def _unaccented_letter(letter: str) -> str:
    base = unicodedata.normalize("NFD", letter)[0]
    return base if base.isascii() else letter

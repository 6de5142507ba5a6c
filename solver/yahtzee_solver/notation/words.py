"""The words of a name, whatever its case, spacing and punctuation."""

import re
import unicodedata

_LONGEST_NAME = 200


def squash(name: str) -> str:
    """Reduce a name to its letters and digits, in lower case."""
    return "".join(words_of(name))


def words_of(name: str) -> list[str]:
    if name.isascii():
        return re.findall(r"[a-z0-9]+", name.lower())
    if len(name) > _LONGEST_NAME:  # it names nothing, and normalizing takes quadratic time
        return [name[: _LONGEST_NAME + 1]]
    folded = unicodedata.normalize("NFKC", name).casefold()
    return "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in folded).split()

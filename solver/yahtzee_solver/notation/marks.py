"""What gets written in a box: points, a dash, a cross, or a word for nothing yet."""

import re
from typing import Literal, TypeAlias

Mark: TypeAlias = int | Literal["-", "/", "x"] | None  # None is an open box

_FACE = "[⚀-⚅][\ufe0e\ufe0f]?"
# Three bare digits could be points.
DICE = (
    rf"{_FACE}(?: ?{_FACE}){{2,5}}|[1-6]{{4,6}}|[1-6](?:-[1-6]){{2,5}}"
    r"|[(\[][1-6](?:[ ,-]{0,2}[1-6]){2,5}[)\]]"
)
UNIT = r"(?:points?|pts?)\.?"

_MARK = re.compile(
    r"(?:(?P<points>[-\u2212\u2013]?\d{1,9})(?:[.,]00?)?"
    r"|(?P<dash>--|[-\u2013\u2014\u2212])|(?P<slash>/)|(?P<cross>[x\xd7✗✘]))"
    rf"(?: ?{UNIT})?(?: (?:{DICE}))?|null|none|nan|n/?a|open|_*",
    re.IGNORECASE,
)


def is_mark(text: str) -> bool:
    return _match(text) is not None


def is_dice(text: str) -> bool:
    return re.fullmatch(rf"{DICE}|[1-6](?:[ ,] ?[1-6]){{2,5}}", text) is not None


def read_mark(text: str) -> Mark:
    """Text that is no mark gives None, as an open box does."""
    found = _match(text)
    if found is None or found.lastgroup is None:
        return None
    if found["points"]:
        return int(re.sub(r"\D", "-", found["points"]))
    return "-" if found["dash"] else "/" if found["slash"] else "x"


def _match(text: str) -> re.Match[str] | None:
    spaced = " ".join(text.split())
    return _MARK.fullmatch(spaced.strip("*'`") or spaced)  # in bold, or in quotes

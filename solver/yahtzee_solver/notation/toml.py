"""TOML as people type it, in any case and with a word processor's quotes, and as it is printed."""

import re
import tomllib
from collections.abc import Iterable, Mapping
from typing import Any

from yahtzee_solver.errors import RulesError, quoted
from yahtzee_solver.notation.text import tidy_text

# tomllib's time and memory grow with the square of a dotted key's length.
_MOST_DOTS_IN_A_LINE = 100
_STRAIGHT_QUOTES = str.maketrans("\u201c\u201d\u2018\u2019", "\"\"''")
_STRING_OR_CAPITALS = re.compile(r"""("(?:\\.|[^"\\\n])*+"?|'[^'\n]*+'?|#.*)|[A-Z]+""")


def read_toml(text: str, example: str = 'rolls = 3 or joker = "free"') -> dict[str, Any]:
    text = tidy_text(text)
    if any(line.count(".") > _MOST_DOTS_IN_A_LINE for line in text.split("\n")):
        raise RulesError(f"a line has more than {_MOST_DOTS_IN_A_LINE} dots")
    # People write True and [Points]. What is between quotes keeps its case.
    folded = _STRING_OR_CAPITALS.sub(
        lambda found: found[1] or found[0].lower(), text.translate(_STRAIGHT_QUOTES)
    )
    try:
        return tomllib.loads(folded)
    except (ValueError, RecursionError) as error:
        place = re.search(r"at line (\d+)", str(error))
        line = text.split("\n")[int(place[1]) - 1] if place else text.rstrip().rpartition("\n")[2]
        raise RulesError(
            f"not valid TOML: {error}: found {quoted(line.strip())}, "
            f"expected lines such as {example}"
        ) from None


def write_toml(table: Mapping[str, Any], inline: Iterable[str] = ()) -> str:
    """Return the text, with a blank line before every section, so that texts can be joined.

    A table under a key in `inline` stays on one line.
    """
    import tomlkit

    for key in inline:
        if isinstance(table.get(key), Mapping):
            (in_line := tomlkit.inline_table()).update(table[key])
            table = {**table, key: in_line}
    text = tomlkit.dumps(table)
    return f"\n{text}" if text.startswith("[") else text

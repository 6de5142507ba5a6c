"""House rules as TOML text, in and out."""

import json
import re

from yahtzee_solver.errors import RulesError, quoted
from yahtzee_solver.game.settings import PLAIN_KEYS, Settings, from_dict, to_dict
from yahtzee_solver.game.text_files import tidy_text

# tomllib's time and memory grow with the square of a dotted key's length.
_MOST_DOTS_IN_A_LINE = 100
_STRAIGHT_QUOTES = str.maketrans("\u201c\u201d\u2018\u2019", "\"\"''")


def read_toml(text: str) -> Settings:
    import tomllib

    if any(line.count(".") > _MOST_DOTS_IN_A_LINE for line in text.split("\n")):
        raise RulesError(f"a line has more than {_MOST_DOTS_IN_A_LINE} dots")
    text = tidy_text(text)
    try:
        given = tomllib.loads(text.translate(_STRAIGHT_QUOTES).lower())
    except (ValueError, RecursionError) as error:
        place = re.search(r"at line (\d+)", str(error))
        line = text.split("\n")[int(place[1]) - 1] if place else text.rstrip().rpartition("\n")[2]
        raise RulesError(
            f"not valid TOML: {error}: found {quoted(line.strip())}, "
            'expected lines such as rolls = 3 or joker = "free"'
        ) from None
    return from_dict(given)


def write_toml(settings: Settings) -> str:
    """Return a file that states every setting, and reads back as the same rules."""
    full = to_dict(settings)
    lines = [f"{key} = {json.dumps(full[key])}" for key in ("base", *PLAIN_KEYS)]
    lines += ["", "[points]"]
    for name, award in full["points"].items():
        lines.append(f"{f'{name} = {json.dumps(award)}':<30}# for {settings.card[name].pattern}")
    for name, points in full["boxes"].items():
        lines += ["", f"[boxes.{name if name.isascii() else json.dumps(name, ensure_ascii=False)}]"]
        lines += [f"{roll} = {pay}" for roll, pay in points.items()]
    return "\n".join(lines) + "\n"

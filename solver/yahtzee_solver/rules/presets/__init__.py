"""The built-in rule sets. Each is a house-rules file in this folder, which starts by saying what
it is. Stored tables and records name them as their base, so what one scores never changes.
"""

from collections.abc import Mapping
from pathlib import Path

from yahtzee_solver.errors import RulesError, quoted
from yahtzee_solver.lazy import cached_property
from yahtzee_solver.notation.keywords import keyword, misspelt
from yahtzee_solver.notation.names import squash
from yahtzee_solver.notation.toml import read_toml
from yahtzee_solver.rules.house_rules import changed, tidy_keys
from yahtzee_solver.rules.settings import Settings


class Preset:
    def __init__(self, name: str) -> None:
        self.name = name

    @cached_property
    def text(self) -> str:
        return Path(__file__).with_name(f"{self.name}.toml").read_text(encoding="utf-8")

    @property
    def description(self) -> str:
        return self.text.partition("\n")[0].removeprefix("# ")

    @cached_property
    def settings(self) -> Settings:
        keys = read_toml(self.text)
        if self.name == "basic":  # every other game builds on it, and it on a bare card
            return changed(Settings(), keys)
        return read_settings(keys)._replace(base=self.name)


PLAIN_PRESETS = (
    *("basic", "official", "free-joker", "no-joker", "kniffel"),
    *("yatzy", "forced-yatzy", "maxi-yatzy", "yacht", "classic-yacht", "generala"),
    *("bonus-roll", "maxi-yatzy-saved", "generala-doble", "kismet"),
)
COLUMN_PRESETS = ("triple-yahtzee", "yams", "yamb")
PRESETS = {name: Preset(name) for name in (*PLAIN_PRESETS, *COLUMN_PRESETS)}


def read_settings(given: Mapping[str, object]) -> Settings:
    """Read the keys of a house-rules file, `base` among them."""
    keys = tidy_keys(given)
    base = keys.pop("base", "basic")
    name = preset_name(base)
    if name is None:
        raise RulesError(f"base: {unknown_rules(base)}")
    return changed(PRESETS[name].settings, keys)


def preset_name(name: object) -> str | None:
    """Return the built-in rule set that `name` means, in any case and spacing."""
    if isinstance(name, str) and not set(name) & set("./\\"):
        return {squash(known): known for known in PRESETS}.get(keyword(name))
    return None


def unknown_rules(name: object) -> str:
    text = name if isinstance(name, str) else ""
    # "yahtzee" is spelt much like "yatzy", which is another game.
    is_boxed_game = keyword(text) in ("yahtzee", "standard", "classic", "hasbro")
    meant = "official" if is_boxed_game else misspelt(text, PRESETS)
    hint = f" (did you mean {meant}?)" if meant else ""
    return f"unknown rules {quoted(name)}{hint}; the built-in ones are {', '.join(PRESETS)}"

"""What the title of a card or a record says of the rules."""

import re

from yahtzee_solver.errors import RulesError, quoted
from yahtzee_solver.notation.card_lines import YAHTZEE, find_line
from yahtzee_solver.notation.words import squash, words_of
from yahtzee_solver.rules.presets import COLUMN_PRESETS, PRESETS
from yahtzee_solver.rules.rules import Rules


def preset_in(title: str) -> str | None:
    words = words_of(re.sub(r"(?i)basic section", "", title))  # Kismet's upper one
    runs = {"".join(words[at : at + size]) for at in range(len(words)) for size in (1, 2, 3)}
    return max((name for name in PRESETS if squash(name) in runs), key=len, default=None)


def check_game(title: str, rules: Rules) -> None:
    """Refuse a title that names another game. "Yatzy" will do for forced-yatzy, of its family."""
    family = {rules.preset, *words_of(rules.settings.base), rules.settings.base}
    family |= {*words_of(rules.yahtzee_word), None}
    name, words = preset_in(title), words_of(title)
    if name in COLUMN_PRESETS and not (rules.columns and rules.preset):  # each has many editions
        name = None
    # Most games have the name of their best box.
    games = {word for word in words if word[1:] and find_line(word, rules.names) == YAHTZEE}
    is_other = name not in family and not (name and f"{name}-" in rules.settings.base)
    is_other |= "triple" in words and not rules.columns
    is_other |= not name and "joker" in words and rules.joker == "none"
    if is_other or (rules.preset and not games <= family):
        raise RulesError(
            f"{quoted(title)} names another game than {rules}; give its rules, or remove the name"
        )

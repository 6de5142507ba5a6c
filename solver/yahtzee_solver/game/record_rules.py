"""The rules of a record: its rules line, columns and titles, which must all agree."""

import re
from bisect import bisect_left

from yahtzee_solver.errors import NotationError, RulesError, quoted
from yahtzee_solver.notation.names import has_sign
from yahtzee_solver.notation.records import Line, WrittenRecord, naming_line, split_roll
from yahtzee_solver.notation.words import squash, words_of
from yahtzee_solver.rules.presets import PRESETS
from yahtzee_solver.rules.rules import Rules, house_rules, preset_rules
from yahtzee_solver.rules.titles import check_game, preset_in

# Beside a game's name, any other word might make it another game, as in "Yatzy with saved rolls".
_PLAIN_WORDS = "yahtzee game rules record log score scores sheet night my our family of"


def read_rules(written: WrittenRecord, given: Rules | None) -> Rules:
    """Return the rules that the record states, or else those given, or else basic."""
    own = _read_house_rules(written.rules) if isinstance(written.rules, list) else None
    named = [written.rules] if isinstance(written.rules, Line) else []
    for line in named + _column("rules", written):
        with naming_line(line):
            if has_sign(line.text):
                raise RulesError(f"found {quoted(line.text)}, expected the name of the rules")
            if own not in (None, rules := preset_rules(line.text)):
                raise RulesError(f"the row is under {rules}, but the record is under {own}")
            own = own or rules
    if own and given and given != own:
        raise RulesError(f"the record is under {own}, but the rules given are {given}")
    own = own or given
    titles = written.titles + _column("game", written)[:1]
    for line in titles:
        with naming_line(line):
            own = own or _set_by_title(line.text)
    rules = own or preset_rules("basic")
    for line in titles:
        with naming_line(line):
            check_game(line.text, rules)
            if line in written.titles:
                _check_title(line, rules, written.has_header)
    return rules


def _column(meaning: str, written: WrittenRecord) -> list[Line]:
    return [Line(row.number, row.cells[meaning]) for row in written.rolls if meaning in row.cells]


def _set_by_title(title: str) -> Rules | None:
    if (name := preset_in(title)) is None:
        return None
    plain = {*_PLAIN_WORDS.split(), *words_of(name), squash(name)}
    if has_sign(title) or not all(word in plain or word.isdigit() for word in words_of(title)):
        raise RulesError(
            f"{quoted(title)} may name the rules; state them in a line such as 'rules {name}'"
        )
    return preset_rules(name)


def _check_title(line: Line, rules: Rules, has_header: bool) -> None:
    from yahtzee_solver.notation.headings import is_title

    if not (has_header or preset_in(line.text) or "yahtzee" in words_of(line.text)):
        split_roll(line.text)  # which says what a line should hold
    if "-".join(line.text.lower().split()) not in PRESETS and not is_title(line.text, rules.names):
        raise NotationError(
            f"found {quoted(line.text)} above the rolls, expected a title. Write filled boxes in a "
            "line such as 'card ones=3, sixes=24', and put # before a comment"
        )


def _read_house_rules(block: list[Line]) -> Rules:
    found = _rules_or_error(block)
    if isinstance(found, Rules):
        return found
    # The line at fault is the first with which the block fails in this way.
    first = bisect_left(
        range(len(block)), True, key=lambda n: _rules_or_error(block[: n + 1]) == found
    )
    raise RulesError(f"line {block[first].number}: {found}")


def _rules_or_error(block: list[Line]) -> Rules | str:
    try:
        return house_rules("".join(f"{line.text}\n" for line in block))
    except RulesError as error:
        return re.sub(r" \(at (line \d+, column \d+|end of document)\)", "", str(error))

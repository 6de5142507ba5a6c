"""Checking what is written on a card against the rules, and saying what is wrong in its words."""

import re
from collections.abc import Mapping
from typing import TypeAlias

from yahtzee_solver.errors import PositionError, counted, joined, quoted, whole_number
from yahtzee_solver.limits import MAX_BOXES, MAX_POINTS
from yahtzee_solver.notation.cards import Sum, WrittenCard
from yahtzee_solver.notation.names import plain_label
from yahtzee_solver.rules.column_scoring import Parts
from yahtzee_solver.rules.lattice import FACES
from yahtzee_solver.rules.rules import Rules
from yahtzee_solver.rules.scoring import as_entry, possible_entries
from yahtzee_solver.rules.titles import check_game

Entries: TypeAlias = tuple[int | None, ...]  # in card order; None is an open box

_MOST_WRITTEN = 10**9


def check_titles(rules: Rules, written: WrittenCard) -> None:
    for title in written.titles:
        label = re.split("[:,]", title)[0]
        if not rules.names.meanings(label) & {"player", "section"}:  # "Name: Kismet"
            check_game(title, rules)


def checked_entries(rules: Rules, written: WrittenCard, may_be_struck: int = 0) -> Entries:
    entries: list[int | None] = [None] * len(rules.boxes)
    for name, entry in written.points.items():
        box = rules.names.index(name)
        is_struck = may_be_struck >> box & 1 and type(entry) is int and entry == 0
        entries[box] = 0 if is_struck else checked_entry(rules, box, entry)
    for name in rules.names.in_bits(rules.lockable_bits):
        if written.points.get(name) and not written.points.get("yahtzee"):
            raise PositionError(
                f"{rules.names.labels[name]} holds {written.points[name]}, but it pays only once "
                f"the {rules.yahtzee_word} box holds its points"
            )
    return tuple(entries)


def check_sheet(rules: Rules, sheet: Mapping[str, WrittenCard]) -> None:
    """Refuse cards that cannot be those of one match, in which players take turns."""
    turns = {player: len(card.points) for player, card in sheet.items()}
    playing = sorted((p for p in turns if turns[p] < len(rules.boxes)), key=turns.__getitem__)
    if playing and turns[last := playing[0]] + 1 < turns[first := playing[-1]]:
        raise PositionError(
            f"{quoted(first)} has filled {counted(turns[first], 'box')} and {quoted(last)} "
            f"{turns[last]}, but players are never more than a turn apart; write 0 in each box "
            "that was crossed out, and remove any column that is not a player's card"
        )


def check_fields(rules: Rules, written: WrittenCard) -> None:
    """Check each entry alone, for a form. Its errors say nothing of how to write a card as text."""
    for name, entry in written.points.items():
        checked_entry(rules, rules.names.index(name), entry, in_a_form=True)


def checked_entry(rules: Rules, box: int, entry: object, in_a_form: bool = False) -> int:
    label = rules.names.labels[rules.boxes[box]]
    written = whole_number(entry, label, -MAX_POINTS, MAX_POINTS, PositionError)
    points = as_entry(rules, box, written)
    if points not in (possible := possible_entries(rules, box)):
        raise PositionError(
            f"{label} cannot hold {points}, expected {_listed(possible)}"
            + _on_bonus_in_box(rules, box, points, in_a_form)
        )
    return points


def written_bonuses(rules: Rules, lines: Mapping[str, object]) -> int:
    """Count the Yahtzee bonuses, from lines that give their points or how many."""
    word = rules.yahtzee_word
    count = None
    if "extra_yahtzees" in lines:
        count = _bonus_count(rules, lines["extra_yahtzees"])
    if "yahtzee_bonus" not in lines:
        return count or 0
    name = f"the {word} bonus"
    written = whole_number(lines["yahtzee_bonus"], name, 0, MAX_BOXES * MAX_POINTS, PositionError)
    if rules.yahtzee_bonus and written % rules.yahtzee_bonus == 0:
        written //= rules.yahtzee_bonus
    elif written >= MAX_BOXES:
        expected = f"a multiple of {rules.yahtzee_bonus}" if rules.yahtzee_bonus else "0"
        raise PositionError(f"{name} is {written}, expected {expected} under {rules.name}")
    if count not in (None, written):
        raise PositionError(f"{name} and the extra {word}s do not agree")
    return written


def checked_bonuses(rules: Rules, entries: Entries, extra_yahtzees: int) -> int:
    count = _bonus_count(rules, extra_yahtzees)
    if count == 0:
        return 0
    word = rules.yahtzee_word
    name = f"the number of extra {word}s"
    if not rules.yahtzee_bonus:
        raise PositionError(f"{name} is {count}, but {rules.name} pays no {word} bonus")
    yahtzee_box = rules.names.index("yahtzee")
    if not entries[yahtzee_box]:
        raise PositionError(f"{name} is {count}, but a bonus needs points in the {word} box")
    most = sum(entry in entries_with_bonus(rules, box) for box, entry in enumerate(entries))
    if count > most:
        raise PositionError(
            f"{name} is {count}, but only {most} of the other entries could be dice all alike; "
            f"each extra {word} also fills a box"
        )
    return count


def entries_with_bonus(rules: Rules, box: int) -> set[int]:
    """Return what an extra Yahtzee can score in a box, where it earns a bonus."""
    if not rules.yahtzee_bonus or 1 << box == rules.yahtzee_bit:
        return set()
    all_alike = [rules.lattice.roll_index[rules.lattice.all_alike(face)] for face in FACES]
    return {
        entry
        for by_roll, as_joker in rules.payouts
        for entry in (*as_joker[box], *(by_roll[box][roll] for roll in all_alike))
    }


def check_sum(rules: Rules, written: Sum, parts: Parts, card_total: int, times: int = 1) -> None:
    """Cards differ on their sections, and on whether a sum has its bonus and its multiplier."""
    name = f"the {plain_label(written.line)}"
    number = whole_number(written.written, name, -_MOST_WRITTEN, _MOST_WRITTEN, PositionError)
    upper, bonus, spread, lower, extra = parts
    sections = [spread, lower] if rules.settings.spread else []
    made = {
        "upper_subtotal": [upper, upper + bonus],
        "upper_bonus": [bonus],
        "upper_total": [upper, upper + bonus],
        "lower_total": [*sections, spread + lower, spread + lower + extra],
        "total": [sum(parts)],
        "grand_total": [sum(parts)],
    }
    sums = {total * by for line in written.meanings for total in made[line] for by in (1, times)}
    possible = sorted(sums | {card_total} if written.line == "grand_total" else sums)
    if number not in possible:
        problem = f"{name} is {number}, but the entries make {joined(map(str, possible), 'or')}"
        if written.line == "upper_bonus" and number and number % (rules.yahtzee_bonus or 100) == 0:
            line = f"{rules.yahtzee_word} bonus"
            problem += f". If it is the {line}, call it '{line.lower()}'"
            if not rules.yahtzee_bonus:
                problem += f", under rules that pay one: {rules.name} does not"
        raise PositionError(problem)


def _bonus_count(rules: Rules, count: object) -> int:
    name = f"the number of extra {rules.yahtzee_word}s"
    return whole_number(count, name, 0, MAX_BOXES - 1, PositionError)


def _on_bonus_in_box(rules: Rules, box: int, points: int, in_a_form: bool) -> str:
    """People add a Yahtzee bonus to the Yahtzee box, or to the box that the dice filled."""
    word, label = rules.yahtzee_word, rules.names.to_read_back(rules.boxes[box])
    possible, is_yahtzee_box = possible_entries(rules, box), 1 << box == rules.yahtzee_bit
    if not rules.yahtzee_bonus:
        is_multiple = is_yahtzee_box and points > possible[-1] > 0 and points % possible[-1] == 0
        return f"; {rules.name} pays no {word} bonus, as the rules official do" * is_multiple
    line = f"{rules.names.to_read_back('yahtzee')} bonus"

    def apart(entry: int, bonus: int) -> str:
        if in_a_form:
            return f". A bonus has its own line: put {entry} here, and {bonus} in {word} bonus"
        return f". A bonus has its own line: write '{label}={entry}, {line}={bonus}'"

    if is_yahtzee_box and points > possible[-1]:
        bonus = max((points - possible[-1]) // rules.yahtzee_bonus, 1) * rules.yahtzee_bonus
        return f"{apart(possible[-1], bonus)}, with the box that each extra {word} filled"
    for entry in reversed(possible):
        if points > entry and (points - entry) % rules.yahtzee_bonus == 0:
            return apart(entry, points - entry)
    return ""


def _listed(numbers: list[int]) -> str:
    """Write rising numbers briefly: "0 or 5 to 30"."""
    runs: list[list[int]] = []
    for number in numbers:
        if runs and runs[-1][-1] == number - 1:
            runs[-1].append(number)
        else:
            runs.append([number])
    parts = ([f"{run[0]} to {run[-1]}"] if len(run) > 2 else map(str, run) for run in runs)
    return joined((part for run in parts for part in run), "or")

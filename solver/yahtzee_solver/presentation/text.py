"""Plain-text tables and sentences, for a terminal."""

import textwrap
from collections.abc import Collection, Iterable, Mapping, Sequence

from yahtzee_solver.errors import counted, printable
from yahtzee_solver.game.actions import in_column
from yahtzee_solver.game.column_card import ColumnCard
from yahtzee_solver.game.state import State
from yahtzee_solver.notation.dice import Dice, write_dice
from yahtzee_solver.rules.boxes import UPPER_NAMES
from yahtzee_solver.rules.rules import Rules
from yahtzee_solver.rules.scoring import remembers_50

_MOST_PLACES_NAMED = 6


def table(rows: Iterable[Sequence[str]], left: Collection[int] = (0,)) -> str:
    """Align the columns: those in `left` flush left, and the others flush right."""
    rows = [[*map(printable, row)] for row in rows]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join(
        "  ".join(
            cell.ljust(width) if column in left else cell.rjust(width)
            for column, (cell, width) in enumerate(zip(row, widths, strict=True))
        ).rstrip()
        for row in rows
    )


def facts(named: Mapping[str, object]) -> str:
    return table(([f"{name}:", str(fact)] for name, fact in named.items()), left=(0, 1))


def sentences(listed: Iterable[str]) -> str:
    return "\n".join(textwrap.fill(sentence, 80, subsequent_indent="  ") for sentence in listed)


def paragraphs(*parts: str | None) -> str:
    return "\n\n".join(filter(None, parts))


def describe_roll(dice: Dice, rolls_left: int, link: str = ",") -> str:
    return f"{write_dice(dice, ' ')}{link} {counted(rolls_left, 'roll')} left"


def describe_card(state: State) -> str:
    if isinstance(state, ColumnCard):
        return _describe_columns(state)
    spare = [counted(state.spare, "spare roll")] * state.rules.has_spare_rolls
    if not state.filled:
        return "; ".join(["empty", *spare])
    if not state.open:
        return "full"
    rules = state.rules
    shorter = "open" if len(state.open) <= len(state.filled) else "filled"
    parts = [f"{rules.names.join(getattr(state, shorter))} {shorter}"]
    is_under_way = set(state.filled) & set(UPPER_NAMES) and set(state.open) & set(UPPER_NAMES)
    if rules.upper_bonus and is_under_way:
        reached = state.upper == rules.upper_threshold
        parts.append("upper bonus earned" if reached else f"upper total {state.upper}")
    if remembers_50(rules) and "yahtzee" in state.filled:
        parts.append(f"{rules.yahtzee_word} {'scored' if state.yahtzee_50 else 'zeroed'}")
    return "; ".join(parts + spare)


def _describe_columns(card: ColumnCard) -> str:
    labels, shorter = card.rules.names.labels, min(card.open, card.filled, key=len)
    places = ", ".join(labels[box] + in_column(column) for box, column in shorter)
    if len(shorter) > _MOST_PLACES_NAMED:
        places = counted(len(shorter), "box")
    parts = [f"{places} {'open' if shorter == card.open else 'filled'}"]
    if not shorter:
        parts = ["empty" if card.open else "full"]
    if card.announced:
        parts.append(f"{labels[card.announced]} announced")
    if card.kept is not None:
        parts.append(f"{write_dice(card.kept, ' ') or 'nothing'} kept")
    return "; ".join(parts)


def learnt_note(rules: Rules, *players: str) -> str | None:
    if rules.columns and "optimal" in players:
        return "With columns, optimal names our best play, which is learnt in all but small games."
    return None

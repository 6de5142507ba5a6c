"""Plain-text tables and JSON for the commands."""

import json
from collections.abc import Collection, Iterable, Sequence


def print_table(rows: Iterable[Sequence[str]], left: Collection[int] = (0,)) -> None:
    """Print aligned columns: those in `left` flush left, and the others flush right."""
    rows = list(rows)
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        cells = (
            cell.ljust(width) if column in left else cell.rjust(width)
            for column, (cell, width) in enumerate(zip(row, widths, strict=True))
        )
        print("  ".join(cells).rstrip())


def print_facts(facts: dict[str, object]) -> None:
    print_table(([f"{name}:", str(fact)] for name, fact in facts.items()), left=(0, 1))


def print_json(content: object) -> None:
    print(json.dumps(content, indent=2, allow_nan=False))


def small_points(points: float) -> str:
    """Never round a real difference down to nothing."""
    return "<0.01" if 0 < points < 0.005 else f"{points:.2f}"


def percent(chance: float) -> str:
    """Never round a chance to certain or impossible."""
    if 0 < chance < 0.001:
        return f"1 in {1 / chance:,.0f}" if chance > 1e-9 else f"1 in {1 / chance:.2e}"
    return ">99.99%" if 0.99995 <= chance < 1 - 1e-12 else f"{chance:.2%}"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"

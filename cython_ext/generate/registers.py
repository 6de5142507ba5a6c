"""Writes assignments as straight-line C, deciding which values stay in registers.

Left alone, compilers hold on to every value that they have loaded, run out of registers and spill
to the stack. A sweep's future is known, so this keeps the values that are needed soonest (Belady's
rule) and hides the rest from the compiler with FORGET.
"""

from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import count
from math import inf
from typing import NamedTuple


class Statement(NamedTuple):
    """An assignment in C. A target that is not in an array is a running sum."""

    target: str
    operation: str
    operands: tuple[str, ...]


def straight_line(statements: Sequence[Statement], registers: int) -> Iterator[str]:
    """Hold up to this many values in registers from one statement to the next."""
    variables = (f"v{number}" for number in count())
    held: dict[str, str] = {}
    next_read: dict[str, float] = {}
    for statement, reads in zip(statements, _next_reads(statements), strict=True):
        target, operation, operands = statement
        next_read |= reads
        wanted = [name for name in {**held, **reads} if next_read[name] < inf]
        kept = sorted(wanted, key=next_read.__getitem__)[:registers]
        for name in operands:
            if name in kept and name not in held and name != target:
                held[name] = next(variables)
                yield f"const LANES {held[name]} = {name};"
        value = _expression(operation, [held.get(name, name) for name in operands])
        held[target] = result = next(variables)
        yield f"const LANES {result} = {value};"
        yield f"{target} = {result};" if _in_memory(target) else f"ADD_TO({target}, {result});"
        yield "FORGET();"
        held = {name: held[name] for name in kept}


def _next_reads(statements: Sequence[Statement]) -> list[dict[str, float]]:
    """For each statement, when each value that it reads or writes is next read."""
    upcoming: dict[str, float] = {}
    backwards = []
    for time, (target, _, operands) in reversed(list(enumerate(statements))):
        backwards.append({name: upcoming.get(name, inf) for name in (*operands, target)})
        upcoming.pop(target, None)
        upcoming.update(dict.fromkeys(operands, time))
    return backwards[::-1]


def _expression(operation: str, operands: list[str]) -> str:
    if operation == "MEAN":
        return f"MEAN({', '.join(operands)})"
    registers_first = sorted(operands, key=_in_memory)
    return reduce(lambda left, right: f"{operation}({left}, {right})", registers_first)


def _in_memory(name: str) -> bool:
    return "[" in name

"""Writes the sweeps as straight-line C, deciding which values stay in registers.

Left alone, compilers hold on to every value that they have loaded, run out of registers and spill
to the stack. A sweep's future is known, so this keeps the values that are needed soonest (Belady's
rule) and hides the rest from the compiler with FORGET. PIN stops it from putting off the
additions to a running sum.
"""

from collections.abc import Iterator
from functools import reduce
from itertools import count
from math import inf

from .sweeps import SWEEPS, Assignment, first_roll

_SPARE_REGISTERS = 5  # for the operands and the constant of the assignment under way
_PARAMETERS = "LANES *node, const LANES *way, const unsigned short *roll_way"


def _next_reads(sweep: list[Assignment]) -> list[dict[str, float]]:
    """For each assignment, when each value that it reads or writes is next read."""
    upcoming: dict[str, float] = {}
    backwards = []
    for time, (target, _, operands) in reversed(list(enumerate(sweep))):
        backwards.append({name: upcoming.get(name, inf) for name in (*operands, target)})
        upcoming.pop(target, None)
        upcoming.update(dict.fromkeys(operands, time))
    return backwards[::-1]


def _expression(operation: str, operands: list[str]) -> str:
    if operation == "MEAN":
        return f"MEAN({', '.join(operands)})"
    registers_first = sorted(operands, key=lambda operand: "[" in operand)
    return reduce(lambda left, right: f"{operation}({left}, {right})", registers_first)


def _statements(sweep: list[Assignment], registers: int) -> Iterator[str]:
    variables = (f"v{number}" for number in count())
    held: dict[str, str] = {}
    next_read: dict[str, float] = {}
    for (target, operation, operands), reads in zip(sweep, _next_reads(sweep), strict=True):
        next_read |= reads
        wanted = [name for name in {**held, **reads} if next_read[name] < inf]
        keep = sorted(wanted, key=next_read.__getitem__)[: registers - _SPARE_REGISTERS]
        for name in operands:
            if name in keep and name not in held and name != target:
                held[name] = next(variables)
                yield f"const LANES {held[name]} = {name};"
        value = _expression(operation, [held.get(name, name) for name in operands])
        held[target] = result = next(variables)
        yield f"const LANES {result} = {value};"
        if "[" in target:
            yield f"{target} = {result};"
        else:
            yield f"{target} = ADD({target}, {result}); PIN({target});"
        yield "FORGET(node, way);"
        held = {name: held[name] for name in keep}


def _function(name: str, lines: list[str]) -> str:
    opening = f"SWEEP void NAMED({name})({_PARAMETERS}) {{"
    return "\n    ".join([opening, "LANES one = SPLAT(1); PIN(one);", *lines]) + "\n}\n"


def header(registers: int) -> str:
    """Return the sweeps for a processor with this many vector registers."""
    functions = [_function(name, [*_statements(SWEEPS[name], registers)]) for name in SWEEPS]
    sweep, sums, mean = first_roll()
    lines = [f"LANES {name} = SPLAT(0);" for name in sums]
    lines += [*_statements(sweep, registers - len(sums)), f"node[0] = {mean};"]
    return "\n".join([*functions, _function("average_first_roll", lines)])

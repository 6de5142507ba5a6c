"""Writes the sweeps as C functions, and the table of them that turn/sweeps.h describes."""

from collections.abc import Iterable

from . import sweeps
from .blocks import Block, cut
from .definition import lattice
from .registers import Statement, straight_line

_LOW_FACES = 2  # more would make less code, but more calls and loads
_BUSY_SUMS = 4  # the sums for the rarest rolls do not deserve a register
_TYPES = {"node": "LANES *", "best": "const LANES *", "roll_candidate": "const uint16_t *"}
_ARRAYS_OF = {
    sweeps.score_rolls: ["node", "best", "roll_candidate"],
    sweeps.average_keeps: ["node"],
    sweeps.maximise_keeps: ["node"],
    sweeps.maximise_rolls: ["node"],
}


def header(registers: int, uncut_dice: int | None = None) -> str:
    """Return the sweeps for a processor with this many vector registers.

    Those for `uncut_dice` are unrolled a whole size of handful at a time.
    """
    registers -= registers // 8  # for the operands and the constants of the statement under way
    blocks = _BlockFunctions(registers)
    functions, table = [], []
    for dice in lattice.DICE_COUNTS:
        low_faces = 0 if dice == uncut_dice else _LOW_FACES
        for sweep, arrays in _ARRAYS_OF.items():
            parameters = [_TYPES[array] + array for array in arrays]
            calls = map(blocks.call, cut(sweep(dice), dice, low_faces))
            functions.append(_function("SWEEP", f"{sweep.__name__}{dice}", parameters, calls))
        functions.append(_average_first_roll(dice, registers))
        names = [*(sweep.__name__ for sweep in _ARRAYS_OF), "average_first_roll"]
        table.append(", ".join(f".{name} = NAMED({name}{dice})" for name in names))
    rows = "".join(f"    {{{row}}},\n" for row in table)
    by_dice = f"static const NAMED(Sweeps) NAMED(SWEEPS_BY_DICE)[] = {{\n{rows}}};\n"
    return "\n".join([*blocks.functions, *functions, by_dice])


class _BlockFunctions:
    """One function for each distinct block."""

    def __init__(self, registers: int) -> None:
        self._registers = registers
        self._names: dict[tuple[Statement, ...], str] = {}
        self.functions: list[str] = []

    def call(self, block: Block) -> str:
        statements = tuple(block.statements)
        if statements not in self._names:
            self._names[statements] = name = f"block{len(self._names)}"
            kind = "INLINE_SWEEP" if len(statements) == 1 else "SWEEP"
            parameters = [_TYPES[array] + alias for (array, _), alias in block.pointers.items()]
            body = ["HOLD_ONE();", *straight_line(statements, self._registers)]
            self.functions.append(_function(kind, name, parameters, body))
        arguments = ", ".join(f"{array} + {start}" for array, start in block.pointers)
        return f"NAMED({self._names[statements]})({arguments});"


def _average_first_roll(dice: int, registers: int) -> str:
    """`maximise_rolls` and the mean over all rolls as one pass, which stores only node 0.

    Rolls that are equally likely share a running sum.
    """
    shape = lattice.LATTICES[dice]
    weights = sorted(set(map(lattice.orderings, shape.rolls)))
    statements = [
        Statement(
            f"sum{lattice.orderings(roll)}",
            "MAX",
            tuple(f"node[{shape.node_index[part]}]" for part in sweeps.with_one_fewer(roll)),
        )
        for roll in shape.rolls
    ]
    body = [
        "HOLD_ONE();",
        *(f"LANES sum{weight} = SPLAT(0);" for weight in weights),
        *straight_line(statements, registers - min(len(weights), _BUSY_SUMS)),
        *(f"sum1 = ADD(sum1, MUL(sum{weight}, SPLAT({weight})));" for weight in weights[1:]),
        f"node[0] = DIV(sum1, SPLAT({len(lattice.FACES) ** dice}));",
    ]
    return _function("SWEEP", f"average_first_roll{dice}", ["LANES *node"], body)


def _function(kind: str, name: str, parameters: list[str], body: Iterable[str]) -> str:
    signature = f"{kind} void NAMED({name})({', '.join(parameters)}) {{"
    return "\n    ".join([signature, *body]) + "\n}\n"

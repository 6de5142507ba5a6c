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
    functions, table = [], []
    names_of: dict[tuple[Statement, ...], str] = {}

    def call(block: Block) -> str:
        """Blocks that are alike share one function."""
        if (statements := block.statements) not in names_of:
            names_of[statements] = name = f"block{len(names_of)}"
            functions.append(_block_function(name, block, straight_line(statements, registers)))
        return _call(names_of[statements], block)

    for dice in lattice.DICE_COUNTS:
        low_faces = 0 if dice == uncut_dice else _LOW_FACES
        for sweep, arrays in _ARRAYS_OF.items():
            parameters = [_TYPES[array] + array for array in arrays]
            calls = map(call, cut(sweep(dice), dice, low_faces))
            functions.append(_function("SWEEP", f"{sweep.__name__}{dice}", parameters, calls))
        functions.append(_average_first_roll(dice, registers))
        names = [*(sweep.__name__ for sweep in _ARRAYS_OF), "average_first_roll"]
        table.append(", ".join(f".{name} = NAMED({name}{dice})" for name in names))
    rows = "".join(f"    {{{row}}},\n" for row in table)
    by_dice = f"static const NAMED(Sweeps) NAMED(SWEEPS_BY_DICE)[] = {{\n{rows}}};\n"
    return "\n".join([*functions, by_dice])


def _average_first_roll(dice: int, registers: int) -> str:
    """`maximise_rolls` and the mean over all rolls as one pass, which stores only node 0."""
    block = Block(sweeps.sum_first_rolls(dice), dice)
    weights = sorted(set(map(lattice.orderings, lattice.LATTICES[dice].rolls)))
    body = [
        *(f"LANES sum{weight} = SPLAT(0);" for weight in weights),
        *straight_line(block.statements, registers - min(len(weights), _BUSY_SUMS)),
        *(f"sum1 = ADD(sum1, MUL(sum{weight}, SPLAT({weight})));" for weight in weights[1:]),
        f"{block.in_c(sweeps.Node(()))} = DIV(sum1, SPLAT({len(lattice.FACES) ** dice}));",
    ]
    name = f"sum_first_rolls{dice}"
    outer = _function("SWEEP", f"average_first_roll{dice}", ["LANES *node"], [_call(name, block)])
    return _block_function(name, block, body) + outer


def _block_function(name: str, block: Block, body: Iterable[str]) -> str:
    kind = "INLINE_SWEEP" if len(block.statements) == 1 else "SWEEP"
    parameters = [_TYPES[array] + alias for (array, _), alias in block.pointers.items()]
    return _function(kind, name, parameters, ["HOLD_ONE();", *body])


def _call(name: str, block: Block) -> str:
    return f"NAMED({name})({', '.join(f'{array} + {start}' for array, start in block.pointers)});"


def _function(kind: str, name: str, parameters: list[str], body: Iterable[str]) -> str:
    signature = f"{kind} void NAMED({name})({', '.join(parameters)}) {{"
    return "\n    ".join([signature, *body]) + "\n}\n"

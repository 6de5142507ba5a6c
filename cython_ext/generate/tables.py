"""Writes the kernel's tables, chiefly each lattice as the `Lattice` of kernel.h."""

from .definition import lattice, limits


def _initialiser(dice: int) -> str:
    shape = lattice.LATTICES[dice]
    node = shape.node_index
    keeps_of = [[node[keep] for keep in lattice.keeps_in_tie_order(roll)] for roll in shape.rolls]
    fields = {
        "dice": dice,
        "keeps": len(shape.keeps),
        "rolls": len(shape.rolls),
        "nodes": len(shape.nodes),
        "size": [len(handful) for handful in shape.nodes],
        "one_more": [[node[more] for more in lattice.one_more(keep)] for keep in shape.keeps],
        "faces": [list(roll) for roll in shape.rolls],
        "orderings": [lattice.orderings(roll) for roll in shape.rolls],
        "keep_count": [len(keeps) for keeps in keeps_of],
        "keeps_of": keeps_of,
        "all_alike": [shape.roll_index[shape.all_alike(face)] for face in lattice.FACES],
    }
    lines = "".join(f"    .{name} = {value},\n" for name, value in fields.items())
    return f"[\n{lines}]".replace("[", "{").replace("]", "}")


def rule_limits() -> str:
    """Everything in limits.py, and the size of the largest lattice."""
    largest = lattice.LATTICES[limits.MAX_DICE]
    numbers = {name: number for name, number in vars(limits).items() if name.isupper()}
    numbers |= {"MAX_KEEPS": len(largest.keeps), "MAX_DISTINCT_ROLLS": len(largest.rolls)}
    return "".join(f"#define {name} {number}\n" for name, number in numbers.items())


def lattices() -> str:
    initialisers = ", ".join(map(_initialiser, lattice.DICE_COUNTS))
    return f"""#include "kernel.h"

static const Lattice LATTICES[MAX_DICE - MIN_DICE + 1] = {{{initialisers}}};

const Lattice *lattice_for(int dice) {{
    return MIN_DICE <= dice && dice <= MAX_DICE ? &LATTICES[dice - MIN_DICE] : NULL;
}}
"""


def keep_numbers() -> str:
    """Every keep's node, as a double."""
    keeps = lattice.LATTICES[limits.MAX_DICE].keeps
    numbers = ", ".join(map(str, range(len(keeps))))
    return f"static const double KEEP_NUMBERS[MAX_KEEPS] = {{{numbers}}};\n"

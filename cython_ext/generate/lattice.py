"""The lattice of the 462 multisets of zero to five dice, and its tables as a C header.

Nodes are numbered by size and then by faces, so the 210 keeps come first and the 252 rolls last.
"""

from collections import Counter
from collections.abc import Iterable
from itertools import combinations, combinations_with_replacement
from math import factorial, prod

Dice = tuple[int, ...]

FACES = range(1, 7)
LEVELS = [list(combinations_with_replacement(FACES, size)) for size in range(6)]
ROLLS = LEVELS[5]
KEEPS = [dice for level in LEVELS[:5] for dice in level]
NODE = {dice: node for node, dice in enumerate(KEEPS + ROLLS)}


def one_more(dice: Dice) -> list[Dice]:
    return [tuple(sorted((*dice, face))) for face in FACES]


def one_fewer(dice: Dice) -> list[Dice]:
    return list(dict.fromkeys(combinations(dice, len(dice) - 1)))


def keeps_in_tie_order(roll: Dice) -> list[Dice]:
    """More dice first, then lower faces. Keeping all five is left out."""
    return [keep for size in range(4, -1, -1) for keep in sorted(set(combinations(roll, size)))]


def orderings(roll: Dice) -> int:
    return factorial(5) // prod(map(factorial, Counter(roll).values()))


def _array(declaration: str, rows: Iterable[object]) -> str:
    body = ",\n".join(str(row).replace("[", "{").replace("]", "}") for row in rows)
    return f"static const {declaration} = {{\n{body}\n}};\n"


def header() -> str:
    choices = [[NODE[keep] for keep in keeps_in_tie_order(roll)] for roll in ROLLS]
    extensions = [[NODE[dice] for dice in one_more(keep)] for keep in KEEPS]
    return "\n".join(
        [
            "#pragma once",
            _array("unsigned char ROLL_FACES[252][5]", map(list, ROLLS)),
            _array("unsigned char ROLL_ORDERINGS[252]", map(orderings, ROLLS)),
            _array("unsigned char ROLL_KEEP_COUNT[252]", map(len, choices)),
            _array("unsigned char ROLL_KEEPS[252][32]", choices),
            _array("unsigned short ONE_MORE[210][6]", extensions),
            _array("unsigned char FIVE_ALIKE[6]", (ROLLS.index((face,) * 5) for face in FACES)),
        ]
    )

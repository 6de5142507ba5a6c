"""The order in which cards are solved: fullest first, a layer of equally full ones at a time."""

from functools import lru_cache
from itertools import accumulate, pairwise
from math import comb

import numpy as np
from numpy.typing import NDArray

from yahtzee_solver.engine.threads import Chunk, chunks


@lru_cache(maxsize=16)
def fullest_first(boxes: int, filled: int = 0) -> NDArray[np.intc]:
    """Return the cards that can follow `filled`, itself included.

    Within a layer the order is numeric, which keeps equal lower boxes together.
    """
    cards, open_boxes = np.array([filled], np.intc), np.zeros(1, np.uint8)
    for box in range(boxes):
        if not filled >> box & 1:
            cards = np.concatenate([cards, cards | 1 << box])
            open_boxes = np.concatenate([open_boxes + 1, open_boxes])
    return cards[np.argsort(open_boxes, kind="stable")]


def layers_of(cards: NDArray[np.intc], cards_per_chunk: int) -> list[list[Chunk]]:
    boxes = len(cards).bit_length() - 1
    ends = accumulate(comb(boxes, open_boxes) for open_boxes in range(boxes + 1))
    return [chunks(start, stop, cards_per_chunk) for start, stop in pairwise([0, *ends])]

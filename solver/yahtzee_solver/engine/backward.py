"""Backward induction for any goal, a layer of equally full cards at a time."""

from collections.abc import Callable
from itertools import accumulate, pairwise
from math import comb

import numpy as np
from numpy.typing import NDArray

from yahtzee_solver.engine.monitor import current_monitor, current_options
from yahtzee_solver.engine.progress import progress_bar
from yahtzee_solver.engine.threads import Chunk, Worker, checked_threads, chunks, run_layers
from yahtzee_solver.rules.rules import Rules


def solve_backward(
    rules: Rules,
    root: int,
    make_worker: Callable[[NDArray[np.intc]], Worker],
    cards_per_chunk: int,
    title: str,
) -> None:
    """Solve the cards that can follow `root`. Each worker is given their order, and then ranges."""
    order, layer_sizes = cards_after(rules, root)
    layers = [chunks(a, b, cards_per_chunk) for a, b in pairwise([0, *accumulate(layer_sizes)])]
    run_solve(layers, lambda: make_worker(order), title, "cards")


def run_solve(
    layers: list[list[Chunk]], make_worker: Callable[[], Worker], title: str, unit: str
) -> None:
    options = current_options()
    threads = min(checked_threads(options.threads), max(map(len, layers)))
    workers = [make_worker() for _ in range(threads)]
    total = sum(layer[-1][1] - layer[0][0] for layer in layers)
    monitor, so_far = current_monitor(), 0
    with progress_bar(options.progress, total, title, unit) as advance:

        def report(done: int) -> None:
            nonlocal so_far
            so_far += done
            monitor.during_solve(title, so_far / total)
            advance(done)

        run_layers(layers, workers, report)


def cards_after(rules: Rules, root: int) -> tuple[NDArray[np.intc], list[int]]:
    """Return the cards that can follow `root`, fullest first, and how many are in each layer.

    Within a layer the order is numeric, which keeps equal lower boxes together.
    """
    bits = [1 << box for box in range(len(rules.boxes)) if not root >> box & 1]
    if rules.order == "forced":
        in_order = [*accumulate(bits, initial=root)]
        return np.array(in_order[::-1], np.intc), [1] * len(in_order)
    cards, open_boxes = np.array([root], np.intc), np.zeros(1, np.uint8)
    for bit in bits:
        cards = np.concatenate([cards, cards | bit])
        open_boxes = np.concatenate([open_boxes + 1, open_boxes])
    sizes = [comb(len(bits), count) for count in range(len(bits) + 1)]
    return cards[np.argsort(open_boxes, kind="stable")], sizes

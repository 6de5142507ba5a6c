"""Replays Murray Keogh's *Simulation and the Game of Yahtzee* (2020), and explains its mean.

The post's player departs from the rules twice, and both quirks live only here: some boxes score
just the dice that are held, and a turn may end without filling a box.
"""

import argparse
import random
from functools import cache
from itertools import combinations_with_replacement, product
from pathlib import Path
from statistics import mean, stdev

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import NDArray

import yahtzee_solver as ys

Dice = tuple[int, ...]
Choice = tuple[Dice, int | None]  # the dice to hold, and the box to fill if the turn ends now

CARD = ys.State("basic")
BOXES = CARD.open
THREE, FOUR, HOUSE, SMALL, LARGE, YAHTZEE, CHANCE = range(6, 13)
ROLLS: list[Dice] = list(combinations_with_replacement(range(1, 7), 5))
POINTS = {dice: list(CARD.options(dice).values()) for dice in ROLLS}
REPORTED = {100: (189.1, 35.2), 1_000: (187.9, 36.7), 10_000: (187.6, 36.5)}


@cache
def priorities(dice: Dice) -> list[list[Choice]]:
    """The rows of the post's list that fit, once for each side of its coin between two pairs."""
    count = max(map(dice.count, dice))
    lists = []
    for face in sorted({face for face in dice if dice.count(face) == count})[:2]:
        alike = (face,) * count
        rows = [(dice, box) for box in (YAHTZEE, LARGE, SMALL, HOUSE) if POINTS[dice][box]]
        if count < 5:
            rows += [(alike, FOUR)] * (count == 4) + [(alike, THREE)] * (count == 3)
            rows += [(alike, face - 1)] * (count >= 2)
            rows += [(tuple(die for die in dice if die >= 3), CHANCE)]
        lists.append([*rows, (dice if count == 5 else (), None)])
    return lists


def first_open(rows: list[Choice], filled: int) -> Choice:
    return next((held, box) for held, box in rows if box is None or not filled >> box & 1)


def points(dice: Dice, held: Dice, box: int, held_only: bool) -> int:
    return sum(held) if held_only and box in (THREE, FOUR, CHANCE) else POINTS[dice][box]


def play(rng: random.Random) -> dict[int, int]:
    """Return one game's entries, by box."""
    card: dict[int, int] = {}
    for _ in BOXES:
        held: Dice = ()
        filled = sum(1 << box for box in card)
        for _ in range(3):
            dice = tuple(sorted([*held, *rng.choices(range(1, 7), k=5 - len(held))]))
            held, box = first_open(rng.choice(priorities(dice)), filled)
        if box is not None:
            card[box] = points(dice, held, box, held_only=True)
    return card


def total(card: dict[int, int]) -> int:
    return sum(card.values()) + 35 * (sum(card.get(box, 0) for box in range(6)) >= 63)


@cache
def after_holding(held: Dice) -> NDArray[np.float64]:
    throws = product(range(1, 7), repeat=5 - len(held))
    index = {dice: place for place, dice in enumerate(ROLLS)}
    counts = np.bincount([index[tuple(sorted(held + throw))] for throw in throws], minlength=252)
    return np.asarray(counts / counts.sum())


def exact_means() -> list[float]:
    """Return the player's exact mean as described, and with all five dice scored.

    A game is 13 turns whatever they fill, so a state is the filled boxes and the upper subtotal.
    """
    cards = np.arange(2 ** len(BOXES))
    # Each line is one roll and one side of the coin. What it holds and fills depends on the card.
    lines = [(roll, rows) for roll, dice in enumerate(ROLLS) for rows in priorities(dice)]
    holds = sorted({held for _, rows in lines for held, _ in rows})
    taken = []  # (roll, held, box, its chance on each card once the roll is made)
    for roll, rows in lines:
        left = np.full(len(cards), 1 / len(priorities(ROLLS[roll])))
        for held, box in rows:
            share = left if box is None else left * (~cards >> box & 1)
            taken.append((roll, held, box, share))
            left = left - share

    rolled = np.repeat(after_holding(())[:, None], len(cards), axis=1)
    for _ in range(2):
        holding = {held: np.zeros(len(cards)) for held in holds}
        for roll, held, _, share in taken:
            holding[held] += rolled[roll] * share
        rolled = np.array([after_holding(held) for held in holds]).T @ list(holding.values())

    means = []
    subtotals = np.arange(64)
    for held_only in (True, False):
        endings: dict[tuple[int, int], NDArray[np.float64]] = {}
        for roll, held, box, share in taken:
            ending = (
                (0, 0) if box is None else (1 << box, points(ROLLS[roll], held, box, held_only))
            )
            endings[ending] = endings.get(ending, 0) + rolled[roll] * share
        values = np.tile(35.0 * (subtotals == 63), (len(cards), 1))
        for _ in BOXES:
            before = np.zeros_like(values)
            for (bit, earned), chance in endings.items():
                following = values[cards | bit]
                if bit < 1 << 6:
                    following = following[:, np.minimum(subtotals + earned, 63)]
                before += chance[:, None] * (earned + following)
            values = before
        means.append(float(values[0, 0]))
    return means


def draw(runs: dict[int, list[dict[int, int]]], path: Path) -> None:
    figure = Figure(figsize=(11, 7.5), layout="constrained")
    *histograms, empty = figure.subplots(2, 2).flat
    for axes, (games, cards) in zip(histograms, runs.items(), strict=True):
        scores = [total(card) for card in cards]
        axes.hist(scores, bins=range(50, 351, 10), color="#0072b2", edgecolor="white")
        axes.set(title=f"{games:,} games: mean {mean(scores):.1f}", xlabel="Score", ylabel="Games")
    cards = runs[max(runs)]
    shares = [100 * mean(box not in card for card in cards) for box in range(len(BOXES))]
    bars = empty.barh([box.replace("_", " ") for box in BOXES], shares, color="#d55e00")
    empty.bar_label(bars, fmt="%.1f", padding=2)
    empty.set(title=f"Boxes left empty, {len(cards):,} games", xlabel="% of games", xlim=(0, 80))
    empty.invert_yaxis()
    path.parent.mkdir(parents=True, exist_ok=True)
    figure.savefig(path, dpi=110)


def explain_the_gap() -> None:
    as_described, all_dice = exact_means()
    legal = ys.score_distribution(CARD, ys.players.greedy).mean
    optimum = ys.expected_remaining(CARD)
    print(f"\n{'Exact means':<56}{'Mean':>9}{'Gain':>8}")
    print(f"{'the player as described':<56}{as_described:>9.4f}")
    for step, before, after in [
        ("quirk 1 removed: all five dice score", as_described, all_dice),
        ("quirk 2 removed: every turn fills a box (`greedy`)", all_dice, legal),
        ("the best decisions (`optimal`)", legal, optimum),
    ]:
        print(f"{step:<56}{after:>9.4f}{after - before:>8.2f}")
    print(
        f"\nOf the gap of {optimum - as_described:.2f}, the quirks cost {legal - as_described:.2f} "
        f"and the decisions {optimum - legal:.2f}.\n"
        "The second quirk helps the player: a lost turn leaves every box open for a better roll."
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--plot", type=Path, default=Path("greedy_blog.png"), metavar="FILE")
    options = parser.parse_args()
    rng = random.Random(options.seed)
    runs = {games: [play(rng) for _ in range(games)] for games in REPORTED}
    print(f"{'Games':>6}{'Mean':>8}{'SD':>6}    The post")
    for games, (their_mean, their_sd) in REPORTED.items():
        scores = [total(card) for card in runs[games]]
        print(f"{games:>6,}{mean(scores):>8.1f}{stdev(scores):>6.1f}    {their_mean} ({their_sd})")
    draw(runs, options.plot)
    print(f"The charts are in {options.plot}.", flush=True)
    explain_the_gap()


if __name__ == "__main__":
    main()

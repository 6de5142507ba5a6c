"""The column kernels in plain Python, on the package's own cards, and random games to try."""

import random
from collections import Counter
from contextlib import suppress
from functools import cache, lru_cache
from itertools import product

import numpy as np

import yahtzee_solver as ys
from yahtzee_solver.engine.counting import subtotal_classes
from yahtzee_solver.rules.lattice import keeps_in_tie_order

LOWER = ["3k", "4k", "full_house", "small_straight", "large_straight", "yahtzee", "chance"]
TAKES = ["any", "any", "whole throw", "first roll", ["whole throw", "first roll"]]


def small_rules(columns, **keys):
    """Three dice, and only the lower boxes that are given."""
    keys = {"dice": 3, "rolls": 2, "upper_threshold": 30, "upper_bonus": 20} | keys
    return ys.Rules.load("basic").replace(remove=LOWER, columns=columns, **keys)


def random_rules(seed):
    rng = random.Random(seed)
    columns = {
        name: {
            "order": rng.choice(["free", "free", "forced", "reversed"]),
            "times": rng.randint(1, 3),
            "takes": rng.choice(TAKES),
        }
        for name in "abc"[: rng.randint(1, 3)]
    }
    if rng.random() < 0.6:
        columns["a"]["takes"] = rng.choice([["announced"], ["announced", rng.choice(TAKES[:4])]])
    boxes = {
        "yahtzee": {"alike": [3], "pays": 30},
        "run": {"runs": ["123", "456"], "pays": 12, "first_roll": rng.choice([0, 5])},
        "minus": {"pays": "-sum"},
    }
    keys = {"rolls": rng.randint(1, 3), "upper_bonus": {20: 10, 30: 25}}
    if keys["rolls"] > 1:
        keys["last_turn_rolls"] = rng.randint(1, 4)
    if rng.random() < 0.5:
        boxes |= {"max": {"pays": "sum"}, "min": {"pays": "sum"}}
        keys["spread"] = {"high": "max", "low": "min"} | rng.choice([{}, {"times": "twos"}])
    if rng.random() < 0.3:
        boxes["again"] = {"alike": [3], "pays": 40, "needs": "yahtzee"}
    if rng.random() < 0.3:
        keys |= {"dice": 4, "counted": 3}
    else:
        keys |= {
            "joker": rng.choice(["none", "free", "forced"]),
            "yahtzee_bonus": rng.choice([0, 50]),
        }
    plain = ys.Rules.load("basic").replace(remove=LOWER, upper_threshold=30, dice=3)
    return plain.replace(columns=columns, boxes=boxes, **keys)


def legal_moves(card, dice, rolls_left):
    """Every move that the card allows, found by trying each."""
    scores = [ys.Score(*place) for place in card.open]
    keeps = map(ys.Keep, keeps_in_tie_order(dice))
    return allowed(card, dice, rolls_left, [*scores, *keeps]) + announcements(card, rolls_left)


@lru_cache(1000)
def announcements(card, rolls_left):
    """They do not depend on the dice."""
    return allowed(card, (1,) * card.rules.dice, rolls_left, map(ys.Announce, card.rules.boxes))


def allowed(card, dice, rolls_left, moves):
    found = []
    for move in moves:
        with suppress(ys.IllegalMoveError):
            found.append((move, card.after_move(dice, rolls_left, move)))
    return found


def random_game(rules, seed, turns_left=0):
    """Dice all alike come often, and go in the Yahtzee box if they may."""
    rng, game = random.Random(seed), ys.Game(ys.Scorecard(rules))
    while game.card.turns_left > turns_left:
        if not game.dice:
            kept, faces = game.kept or (), rng.choice([range(1, 7), [rng.randint(1, 6)]])
            game = game.roll([*kept, *rng.choices(faces, k=rules.dice - len(kept))])
        moves = [
            move for move, _ in legal_moves(game.card, tuple(sorted(game.dice)), game.rolls_left)
        ]
        wanted = [move for move in moves if getattr(move, "box", "") == "yahtzee"]
        game = game.play(rng.choice(wanted if wanted and len({*game.dice}) == 1 else moves))
    return game


class Twin:
    """A turn by its definition. `later(card)` is by default the twin's own exact value."""

    def __init__(self, later=None):
        self.later = cache(later or self.value)
        self.best = cache(lambda *position: max(self.action_values(*position).values()))
        self.after_keep = cache(self._after_keep)

    def value(self, card):
        return self.after_keep(card, card.rolls_in_turn) if card.turns_left else 0.0

    def action_values(self, card, dice, rolls_left):
        values = {}
        for move, after in legal_moves(card, dice, rolls_left):
            if isinstance(move, ys.Score):
                values[move] = after.total - card.total + self.later(after)
            elif isinstance(move, ys.Keep):
                values[move] = self.after_keep(after, rolls_left)
            else:
                values[move] = self.best(after, dice, rolls_left)
        return values

    def _after_keep(self, card, rolls_left):
        kept = card.kept or ()
        throws = product(range(1, 7), repeat=card.rules.dice - len(kept))
        rolls = Counter(tuple(sorted(kept + throw)) for throw in throws)
        total = 0
        for roll, count in rolls.items():
            # Once they are rolled, all that matters of the kept dice is whether there were any.
            rolled = card.after_keep(roll[:1]) if kept else card
            total += count * self.best(rolled, roll, rolls_left - 1)
        return total / rolls.total()


def network_value(weights, card):
    """The learnt value of a card, from the weights as network.pyx describes them."""
    rules, spread = card.rules, card.rules.settings.spread
    if not card.turns_left:
        return 0.0
    plain = {"columns": {}, "spread": None, "last_turn_rolls": 0}
    classes = subtotal_classes(ys.Rules(rules.settings._replace(**plain)))
    counts = [len({*each}) for each in classes]
    columns, boxes = len(rules.columns), len(rules.boxes)
    turns = columns * boxes
    start, rows = turns + 1 + 4, [card.turns_left]
    for box in range(boxes):
        filled = sum((entries[box] is not None) << at for at, entries in enumerate(card.sheet))
        rows.append(start + filled)
        start += 2**columns
    rows += [start + at for at, entry in enumerate(sum(card.sheet, ())) if entry is None]
    start += turns
    for points, (filled, upper, holds_50, gap, _) in zip(
        card.points.values(), card.column_states, strict=True
    ):
        upper_boxes, upper = filled % 64, classes[filled % 64][upper]
        rank = sorted({*classes[upper_boxes]}, reverse=True).index(upper)
        par = sum(face for face in range(1, 7) if filled >> face - 1 & 1) * rules.first_tier // 21
        stage = factor = 0
        if spread and all(box in points for box in spread if box):
            stage, factor = 3, 1
        elif spread:
            stage = (spread.high in points) + 2 * (spread.low in points)
            if spread.times in points:
                factor = 1 + points[spread.times] // (1 + rules.boxes.index(spread.times))
        for size, row in [
            (sum(counts), sum(counts[:upper_boxes]) + rank),
            (50, rank and 25 + np.clip(upper - par, -24, 24)),
            (4 * 8 * 37 if spread else 1, (stage * 8 + factor) * 37 + abs(gap)),
            (4 * 8, stage * 8 + factor),
            (256, filled // 64 % 128 * 2 + holds_50),
        ]:
            rows.append(start + row)
            start += size
    assert len(weights) == start * 65
    layer, direct = weights[: start * 64].reshape(-1, 64), weights[start * 64 :]
    output = layer[turns + 1 + (card.turns_left - 1) * 4 // turns]
    guesses = [
        (np.mean(pays) + (min if spread and box == spread.low else max)(pays)) / 2
        for box, pays in zip(rules.boxes, rules.payouts[0].by_roll, strict=True)
    ]
    scale = 1 + np.abs(guesses).sum() * sum(c.times for c in rules.columns.values()) / turns
    return float(scale * (direct[rows].sum() + np.maximum(layer[rows].sum(axis=0), 0) @ output))


def all_but(name, *places):
    """A card with a low entry in every box but these."""
    rules = ys.Rules.load(name)
    lowest = dict(
        zip(rules.boxes, rules.points_of[0][(1, 1, 2, 2, 4, 6)[: rules.dice]], strict=True)
    )
    points = {c: {b: n for b, n in lowest.items() if (b, c) not in places} for c in rules.columns}
    return ys.Scorecard(rules, points)

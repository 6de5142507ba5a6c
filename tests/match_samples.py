"""Seeded matches, for the tests of matches and their reviews."""

import random

import yahtzee_solver as ys


def card(*open_boxes, rules="generala", **points):
    """A card with only these boxes open, and zeros where no points are given."""
    boxes = ys.Rules.load(rules).boxes
    return ys.Scorecard(rules, {box: points.get(box, 0) for box in boxes if box not in open_boxes})


def careless(match):
    return ys.best_action(
        match.cards[match.to_move], match.dice, match.rolls_left, single_turn=True
    )


def history(match, seed, choose=careless):
    """Play to the end, and return the match after every roll and move."""
    rng, steps = random.Random(seed), [match]
    while not match.is_over:
        kept = list(match.kept or ())
        rolled = match.roll(kept + [rng.randint(1, 6) for _ in range(match.rules.dice - len(kept))])
        match = rolled.play(choose(rolled))
        steps += [rolled, match]
    return steps

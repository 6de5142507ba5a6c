"""Players as users write them."""

import numpy as np

import yahtzee_solver as ys


def high_dice(card, dice, rolls_left, low=5):
    if rolls_left:
        return ys.Keep([face for face in dice if face >= low])
    points = card.options(dice, rolls_left)
    return ys.Score(max(points, key=points.get))


class Bot:
    def __init__(self, low=3):
        self.low = low

    def __call__(self, card, dice, rolls_left):
        return high_dice(card, dice, rolls_left, self.low)

    def act(self, card, dice, rolls_left):
        return high_dice(card, dice, rolls_left, self.low + 1)


def load(low):
    return Bot(low)


def watchful(card, dice, rolls_left, against):
    return high_dice(card, dice, rolls_left, 4 if card.total > against[0].total else 6)


@ys.batched
def watchful_batch(filled, upper, yahtzee_50, dice, rolls_left, against):
    their_filled, their_upper, their_yahtzee_50, lead = against
    legal = ys.action_masks(filled, upper, yahtzee_50, dice, rolls_left, "generala")
    low = 3 + (lead + their_filled + their_upper + their_yahtzee_50) % 4
    keep = (dice >= low[:, None]) @ (1 << np.arange(5))
    return np.where(rolls_left > 0, keep, 32 + legal[:, 32:].argmax(axis=1))


def by_total(card, dice, rolls_left):
    return high_dice(card, dice, rolls_left if card.total % 2 else 0)


def moody(card, dice, rolls_left, rng):
    return high_dice(card, dice, rolls_left if rng.random() < 0.7 else 0)


@ys.batched
def batch(filled, upper, yahtzee_50, dice, rolls_left):
    legal = ys.action_masks(filled, upper, yahtzee_50, dice, rolls_left, "official")
    keep = (dice >= 5) @ (1 << np.arange(5))
    return np.where(rolls_left > 0, keep, 32 + legal[:, 32:].argmax(axis=1))


@ys.batched
def random_batch(filled, upper, yahtzee_50, dice, rolls_left, rng):
    legal = ys.action_masks(filled, upper, yahtzee_50, dice, rolls_left, "official")
    return np.where(legal, rng.random(legal.shape), -1).argmax(axis=1)


@ys.ignores_upper
class DeclaredClass:
    def __call__(self, card, dice, rolls_left):
        return high_dice(card, dice, rolls_left)


class DeclaredMethod:
    @ys.batched
    def play(self, filled, upper, yahtzee_50, dice, rolls_left):
        return batch(filled, upper, yahtzee_50, dice, rolls_left)


def illegal(card, dice, rolls_left):
    return ys.Keep(())

"""Players as a user of release 1.0.0 writes them."""

import numpy as np

import yahtzee_solver as ys


def high_dice(card, dice, rolls_left):
    if rolls_left:
        return ys.Keep([face for face in dice if face >= 5])
    points = card.options(dice)
    return ys.Score(max(points, key=points.get))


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


def interrupted(card, dice, rolls_left):
    raise KeyboardInterrupt

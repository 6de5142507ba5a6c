"""The words are the policy: a player written from the printed page alone makes the same moves."""

import random
from collections import Counter
from functools import cache

import yahtzee_solver as ys

FACES = range(1, 7)
UPPER = ("ones", "twos", "threes", "fours", "fives", "sixes")
PARS = dict(
    zip(ys.State("official").open, [4, 6, 9, 11, 13, 16, 21, 12, 17, 26, 29, 8, 26], strict=True)
)


@cache
def would_score(box, dice):
    return ys.State("official").options(dice)[box] > 0


@cache
def is_within_one_die(box, dice):
    changed = ((*dice[:n], face, *dice[n + 1 :]) for n in range(5) for face in FACES)
    return any(would_score(box, tuple(sorted(roll))) for roll in changed)


def longest_run(dice):
    runs = [range(low, high + 1) for high in FACES for low in range(1, high + 1)]
    held = [run for run in runs if set(run) <= set(dice)]
    return list(max(held, key=lambda run: (len(run), -abs((run[0] + run[-1]) / 2 - 3.5), run[0])))


def towards_large_straight(dice):
    higher_first = ([face for face in run if face in dice] for run in (range(2, 7), range(1, 6)))
    return max(higher_first, key=lambda kept: (len(kept), -kept.count(1) - kept.count(6)))


def what_to_keep(boxes, dice, rolls_left):
    """Return the number of the first rule that fits, and its dice."""
    count = Counter(dice)
    open_faces = [face for face in FACES if UPPER[face - 1] in boxes]

    def best_face(worth=count.get, among=FACES):
        showing = [face for face in count if face in among]
        best = max(showing, key=lambda face: (worth(face), face in open_faces, face), default=0)
        return [best] * count[best]

    def has(alike, among=FACES):
        return any(count[face] >= alike for face in among)

    def is_near(box):
        return box in boxes and is_within_one_die(box, dice)

    paired = [face for face in dice if count[face] > 1]
    open_pair = has(2, open_faces)
    small_is_filled = "small_straight" not in boxes
    straight_is_open = not small_is_filled or "large_straight" in boxes
    full_house_is_made = "full_house" in boxes and would_score("full_house", dice)

    if rolls_left == 1 and not has(3, [5, 6]) and full_house_is_made:
        return 1, paired
    if small_is_filled and open_pair and not has(3, [3, 4, 5, 6]):
        return 2, best_face(among=open_faces)
    if straight_is_open and len(longest_run(dice)) >= 4:
        return 3, longest_run(dice)
    if "three_of_a_kind" in boxes and has(2, [4, 5, 6]):
        return 4, best_face()
    if small_is_filled and not open_pair and is_near("large_straight"):
        return 5, towards_large_straight(dice)
    if len(boxes) <= 8 and not open_pair and is_near("full_house"):
        return 6, paired
    if "four_of_a_kind" not in boxes and open_faces and not has(4):
        return 7, best_face(among=open_faces)
    if straight_is_open and not open_faces and not has(3):
        return 8, [face for face in (2, 3, 4, 5) if face in dice]
    return 9, best_face(lambda face: count[face] + (face in open_faces) - (face == 1))


def reader(state, dice, rolls_left):
    if rolls_left and len(kept := what_to_keep(state.open, dice, rolls_left)[1]) < 5:
        return ys.Keep(kept)
    points = state.options(dice)

    def result(box):
        return (points[box] - PARS[box]) * (2.5 if box in UPPER and state.upper < 63 else 1)

    return ys.Score(max((box for box in PARS if box in points), key=result))


def test_the_same_moves_in_whole_games():
    strategy = ys.Strategy.load("official")

    def checked(state, dice, rolls_left):
        move = reader(state, dice, rolls_left)
        assert move == strategy(state, dice, rolls_left), (state, dice, rolls_left)
        return move

    ys.simulate(checked, 25, "official", workers=1)


def test_the_same_moves_on_random_cards_with_jokers():
    strategy, rng, rules_used = ys.Strategy.load("official"), random.Random(1), set()
    for n in range(1500):
        boxes = rng.sample(list(PARS), rng.randint(1, len(PARS)))
        upper = sum(face * rng.randint(1, 5) for face in FACES if UPPER[face - 1] not in boxes)
        has_50 = "yahtzee" not in boxes and rng.random() < 0.5
        state = ys.State("official", open=boxes, upper=min(upper, 63), yahtzee_50=has_50)
        dice = tuple(sorted(rng.choices(FACES, k=5))) if n % 5 else (rng.choice(FACES),) * 5
        position = state, dice, rng.randint(0, 2)
        assert reader(*position) == strategy(*position), position
        if position[2]:
            rules_used.add(what_to_keep(boxes, dice, position[2])[0])
    assert rules_used == set(range(1, 10))

"""The words are the policy: a player written from the printed page alone makes the same moves."""

import random
from collections import Counter

import pytest

import yahtzee_solver as ys

FACES = range(1, 7)
UPPER = dict(zip(["ones", "twos", "threes", "fours", "fives", "sixes"], FACES, strict=True))
ALIKE = {"one_pair": [2], "two_pairs": [2, 2], "three_of_a_kind": [3], "four_of_a_kind": [4]}
ALIKE |= {"full_house": [3, 2], "yahtzee": [5]}
RUNS = {
    "official": {
        "small_straight": [{1, 2, 3, 4}, {2, 3, 4, 5}, {3, 4, 5, 6}],
        "large_straight": [{1, 2, 3, 4, 5}, {2, 3, 4, 5, 6}],
    },
    "yatzy": {"small_straight": [{1, 2, 3, 4, 5}], "large_straight": [{2, 3, 4, 5, 6}]},
}
PARS = {
    "official": [4, 6, 8, 11, 14, 16, 21, 14, 15, 24, 20, 8, 25],
    "yatzy": [4, 6, 9, 11, 15, 17, 14, 18, 16, 9, 5, 7, 14, 25, 8],
}


def lacks(game, box, dice):
    """How many dice the box lacks. Chance comes last."""
    if box in UPPER:
        return max(0, 3 - dice.count(UPPER[box]))
    if box in ALIKE:
        counts = [*sorted(Counter(dice).values(), reverse=True), 0]
        return sum(max(0, want - have) for want, have in zip(ALIKE[box], counts, strict=False))
    return 9 if box == "chance" else min(len(run - set(dice)) for run in RUNS[game][box])


def go_for_nearest(game, state, dice, rolls_left):
    from_bottom = [box for box in reversed(state.rules.boxes) if box in state.open]
    box = min(from_bottom, key=lambda b: lacks(game, b, dice))
    if box == "chance":
        return [d for d in dice if d >= (4 if rolls_left == 1 else 5)]
    if box in ("two_pairs", "full_house"):
        return [f for f, n in Counter(dice).items() if n > 1 for _ in range(min(n, ALIKE[box][0]))]
    if box in RUNS[game]:
        have = set(dice)
        run = min(RUNS[game][box], key=lambda r: (len(r - have), len(r & have & {1, 6}), -max(r)))
        return run & have - ({1, 6} if game == "official" and len(run - have) > 1 else set())
    size = (lambda f: f * dice.count(f)) if box == "one_pair" else dice.count
    face = UPPER.get(box) or max(dice, key=lambda f: (size(f), f))
    return [face] * dice.count(face)


def within_reach(upper, faces):
    return upper < 63 <= upper + 4 * sum(faces)


def keep_rules(game, state, dice, rolls_left):
    """The page's rules in order, each as (whether it fits, what it keeps)."""
    faces = {f for box, f in UPPER.items() if box in state.open}
    count = dice.count

    def keep_face(among=dice, by=count):
        face = max(among, key=lambda f: (by(f), f in faces, f), default=0)
        return [face] * count(face)

    def within(box, missing):
        return box in state.open and lacks(game, box, dice) <= missing

    def alike(n, among=FACES):
        return any(count(f) >= n for f in among)

    nearest = go_for_nearest(game, state, dice, rolls_left)
    bonus = (within_reach(state.upper, faces), keep_face(faces))
    if game == "official":
        return [
            (lacks(game, "small_straight", dice) == 0, nearest),
            (alike(3, faces), keep_face()),
            (within("full_house", 0), dice),
            (alike(4) or within("four_of_a_kind", 1), keep_face()),
            ("three_of_a_kind" in state.open and alike(2, [4, 5, 6]), keep_face()),
            bonus,
            (state.yahtzee_50 and rolls_left > 1 and alike(3), keep_face()),
            (True, nearest),
        ]
    high = [d for d in dice if d >= 5]
    richest = keep_face(by=lambda f: f * count(f) * (2 if f in faces else 1))
    return [
        (alike(3, faces) or within("yahtzee", 1), keep_face()),
        (alike(3, [3, 4, 5, 6]) or any(within(box, 0) for box in RUNS[game]), nearest),
        ("two_pairs" in state.open and len(state.open) > 3 and alike(2, [5, 6]), high),
        ("three_of_a_kind" in state.open, richest),
        bonus,
        ("one_pair" in state.open, high),
        (True, nearest),
    ]


def legal_boxes(game, state, dice):
    """The boxes that may be filled and their points, by the joker paragraph."""
    plain = ys.State(game).options(dice)
    boxes = {box: points for box, points in plain.items() if box in state.open}
    if game == "yatzy" or "yahtzee" in state.open or len(set(dice)) > 1:
        return boxes
    full = {"full_house": 25, "small_straight": 30, "large_straight": 40}
    own = {box: points for box, points in boxes.items() if UPPER.get(box) == dice[0]}
    lower = {box: full.get(box, points) for box, points in boxes.items() if box not in UPPER}
    return own or lower or boxes


def where_to_score(game, state, dice):
    faces = {f for box, f in UPPER.items() if box in state.open}
    behind = state.upper < 3 * sum(set(FACES) - faces)
    times, gain, loss = (2, 6, 0 if behind else 15) if game == "official" else (2.5, 8, 12)
    points = legal_boxes(game, state, dice)
    results = {}
    for box in points:
        results[box] = points[box] - PARS[game][state.rules.boxes.index(box)]
        if box in UPPER and state.upper < 63:
            results[box] *= times
            after = state.upper + points[box]
            if after >= 63:
                results[box] += gain
            elif within_reach(state.upper, faces) and not within_reach(after, faces - {UPPER[box]}):
                results[box] -= loss
    return max(results, key=results.get)


def random_position(game, rng):
    boxes = ys.State(game).rules.boxes
    left = rng.sample(boxes, rng.randint(1, len(boxes)))
    upper = sum(f * rng.choice([0, 1, 2, 3, 3, 4, 5]) for b, f in UPPER.items() if b not in left)
    scored = game == "official" and "yahtzee" not in left and rng.random() < 0.5
    alike = rng.choice([1, 1, 1, 2, 3, 5])  # Fair dice would seldom bring a joker.
    dice = tuple(sorted([rng.choice(FACES)] * alike + rng.choices(FACES, k=5 - alike)))
    return ys.State(game, open=left, upper=upper, yahtzee_50=scored), dice, rng.randrange(3)


@pytest.mark.parametrize(("game", "rule_count"), [("official", 8), ("yatzy", 7)])
@pytest.mark.slow
def test_the_page_makes_the_same_moves(game, rule_count):
    strategy, used = ys.Strategy.load(game), set()

    def player(state, dice, rolls_left):
        kept = dice
        if rolls_left:
            rules = enumerate(keep_rules(game, state, dice, rolls_left), 1)
            number, kept = next((n, keep) for n, (fits, keep) in rules if fits)
            used.add(number)
        move = (
            ys.Keep(sorted(kept)) if len(kept) < 5 else ys.Score(where_to_score(game, state, dice))
        )
        assert legal_boxes(game, state, dice) == state.options(dice), (state, dice)
        assert move == strategy(state, dice, rolls_left), (state, dice, rolls_left)
        return move

    ys.simulate(player, 25, game, seed=1, workers=1)
    rng = random.Random(1)
    for _ in range(1500):
        player(*random_position(game, rng))
    assert used == set(range(1, rule_count + 1))

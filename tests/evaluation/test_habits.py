from collections import Counter

import pytest

import yahtzee_solver as ys
from yahtzee_solver.coach import drills
from yahtzee_solver.coach.drill_progress import Position
from yahtzee_solver.evaluation.habits import HABITS
from yahtzee_solver.rules.presets import PLAIN_PRESETS

BASIC = ys.Rules.load()
SMALL = BASIC.replace(remove=BASIC.boxes[6:], upper_bonus=0)
HOUSE_RULES = {
    "three dice": SMALL.replace(dice=3, upper_threshold=30, upper_bonus=20).with_box(
        "run", runs=["123", "456"], pays=20
    ),
    "four dice, one roll": SMALL.replace(dice=4, rolls=1).with_box("any", pays="sum"),
    "six dice, forced": SMALL.replace(dice=6, order="forced").with_box(
        "tower", alike=[4, 2], pays="sum"
    ),
    "listed": SMALL.with_box("odd", lambda dice: 30 * all(face % 2 for face in dice)),
}


def check_habits(found):
    costs = [habit.loss_per_game for habit in found.habits]
    assert sum(costs) == pytest.approx(found.loss)
    assert found.loss > 0
    assert costs == sorted(costs, reverse=True)
    assert sum(h.count for h in found.habits) == sum(mistake.count for mistake in found.mistakes)
    for habit in found.habits:
        assert 0 <= habit.advice_gain <= habit.loss_per_game + 1e-9
        assert 0 < habit.typical.example_loss <= habit.example_loss
    for habit in [*found.habits, *(habit.typical for habit in found.habits)]:
        goal = {} if found.target is None else {"need": found.target - habit.total}
        best = ys.rank_actions(habit.state, habit.dice, habit.rolls_left, **goal)[0]
        played = ys.action_value(habit.state, habit.dice, habit.action, habit.rolls_left, **goal)
        assert habit.better == best.action
        assert habit.example_loss == pytest.approx(best.value - played, abs=1e-6)


@pytest.mark.parametrize("name", [*PLAIN_PRESETS, *HOUSE_RULES])
@pytest.mark.sweep
def test_habits_account_for_all_of_the_loss(name):
    rules = HOUSE_RULES.get(name) or ys.Rules.load(name)
    if len(rules.boxes) > 15:  # Maxi Yatzy takes a minute to solve
        rules = rules.replace(remove=rules.boxes[6:-4], upper_bonus=0)
    check_habits(ys.grade("random", 20, rules, mistakes=10_000))


def test_habits_account_for_a_lost_chance():
    start = ys.Scorecard("generala", "1s=3, 2s=6, 3s=9, 4s=12, 5s=15")
    check_habits(ys.grade("greedy", 20, start=start, target=110, mistakes=10_000))


def commonest(dice):
    face = max(reversed(dice), key=dice.count)
    return [face] * dice.count(face)


def longest_run(dice):
    return max((sorted(set(dice) & set(range(low, low + 4))) for low in (2, 1, 3)), key=len)


def kept(move):
    return move.dice if isinstance(move, ys.Keep) else ()


def spare(dice, best):
    return list((Counter(dice) - Counter(kept(best))).elements())


# Each flaw gets the open boxes' points, the dice, the rolls left and the best move.
def never_rerolls_twice(points, dice, left, best):
    return left == 1 and ys.Score(max(points, key=points.get))


def always_rerolls(points, dice, left, best):
    return left and isinstance(best, ys.Score) and ys.Keep(dice[1:])


def zeroes_carelessly(points, dice, left, best):
    zeros = [box for box in points if not points[box]]
    return isinstance(best, ys.Score) and best.box in zeros and ys.Score(zeros[len(zeros) // 2])


def loves_straights(points, dice, left, best):
    is_open = any("straight" in box for box in points)
    return (
        left
        and is_open
        and len(longest_run(dice)) > 2
        and len(set(kept(best))) == 1
        and (ys.Keep(longest_run(dice)))
    )


def loves_pairs(points, dice, left, best):
    is_draw = len(set(kept(best))) == len(kept(best)) > 2
    return is_draw and len(commonest(dice)) > 1 and ys.Keep(commonest(dice))


def loves_chance(points, dice, left, best):
    return not left and "chance" in points and ys.Score("chance")


def ignores_two_pairs(points, dice, left, best):
    return len(kept(best)) == 4 and len(set(kept(best))) == 2 and ys.Keep(commonest(kept(best)))


def keeps_a_kicker(points, dice, left, best):
    is_set = len(set(kept(best))) == 1 and 1 < len(best.dice) < 4
    return is_set and ys.Keep([*best.dice, spare(dice, best)[0]])


def splits_sets(points, dice, left, best):
    return len(set(kept(best))) == 1 < len(best.dice) and ys.Keep(best.dice[1:])


def starts_afresh(points, dice, left, best):
    return 0 < len(kept(best)) < 3 and ys.Keep([])


def ignores_filled_faces(points, dice, left, best):
    alike = commonest(dice)
    is_filled = BASIC.boxes[alike[0] - 1] not in points
    return len(set(kept(best))) == 1 and is_filled and ys.Keep(alike)


def wastes_made_hands(points, dice, left, best):
    is_made = isinstance(best, ys.Score) and "straight" in best.box and points[best.box]
    upper = [box for box in BASIC.boxes[:6] if points.get(box)]
    return is_made and upper and not left and ys.Score(upper[0])


def with_flaw(flaw):
    def play(card, dice, left):
        best = ys.best_action(card, dice, left)
        return flaw(card.options(dice, left), dice, left, best) or best

    return play


@pytest.mark.parametrize("rules", ["official", "yatzy"])
@pytest.mark.parametrize(
    ("flaw", "name"),
    [
        (never_rerolls_twice, "scores when it should roll again"),
        (always_rerolls, "rolls again when it should score"),
        (zeroes_carelessly, "zeroes the wrong box"),
        (loves_straights, "breaks up a pair to chase a straight"),
        (loves_pairs, "keeps a pair instead of drawing to a straight"),
        (loves_chance, "spends its chance box too soon"),
        (ignores_two_pairs, "breaks up two pairs"),
        (keeps_a_kicker, "holds dice that it should reroll"),
        (splits_sets, "breaks up dice alike"),
        (wastes_made_hands, "passes up the best combination"),
        (starts_afresh, "rerolls everything and wastes good dice"),
        (ignores_filled_faces, "collects a face whose box is not open"),
    ],
)
@pytest.mark.sweep
def test_a_planted_flaw_is_the_top_habit(rules, flaw, name):
    found = ys.grade(with_flaw(flaw), 60, rules)
    assert found.habits[0].name == name
    # Chasing straights also breaks up three or more alike, which are no pair.
    names = {name, "breaks up dice alike"} if flaw is loves_straights else {name}
    assert sum(h.loss_per_game for h in found.habits if h.name in names) > found.loss / 2


@pytest.mark.parametrize(
    ("dice", "name"),
    [("34444", "breaks up dice alike"), ("13466", "breaks up a pair to chase a straight")],
)
def test_only_two_dice_alike_are_a_pair(dice, name):
    position = Position(ys.Scorecard("official"), tuple(map(int, dice)), 2)
    assert drills._habits([(position, ys.Keep([3, 4]), ys.best_action(*position))]) == [name]


@pytest.mark.slow
def test_kinds_come_from_patterns_and_not_from_names():
    def habits(rules):
        return [(habit.name, habit.count) for habit in ys.grade("random", 40, rules).habits]

    runs = ["12345", "23456"]
    usual = SMALL.with_box("large_straight", runs=runs, pays=40).with_box("chance", pays="sum")
    swapped = SMALL.with_box("chance", runs=runs, pays=40).with_box("large_straight", pays="sum")
    listed = SMALL.with_box("a", dict.fromkeys(runs, 40)).with_box("b", sum)
    assert habits(usual) == habits(swapped) == habits(listed)
    assert {"spends its chance box too soon", "misses the best draw to a straight"} <= {
        name for name, _ in habits(usual)
    }
    assert not [name for name, _ in habits(SMALL) if "straight" in name or "chance" in name]


def test_habits_speak_of_the_boxes_that_are_open():
    def names(player, *boxes):
        start = ys.Scorecard(BASIC, {b: 5 * (b == "chance") for b in BASIC.boxes if b not in boxes})
        return " ".join(habit.name for habit in ys.grade(player, 200, start=start).habits)

    def high(card, dice, left):
        return ys.Keep([face for face in dice if face > 3]) if left else ys.Score("chance")

    assert "straight" not in names(high, "chance")
    assert "low dice" not in names("chase-yahtzees", "small_straight", "large_straight")


@pytest.mark.slow
def test_every_kind_occurs():
    found = ys.grade("random", 300, "yatzy")
    kinds = {kind.name for kind in HABITS if "spare roll" not in kind.name}
    assert {habit.name for habit in found.habits} == kinds

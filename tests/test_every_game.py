"""Every feature, over every preset and over seeded random rule files, against the plain twin.

The twin can solve only a few boxes, so each game is checked from a late card. Whole games are then
played wherever the table is quick to solve.
"""

import json
import random
import re
from collections import Counter
from itertools import permutations, product

import gymnasium
import numpy as np
import pytest

import twin
import yahtzee_solver as ys
from samples import ROOT
from yahtzee_solver.players.loading import BUILT_IN
from yahtzee_solver.rules.presets import PLAIN_PRESETS, read_settings
from yahtzee_solver.web.coaching import advice_view
from yahtzee_solver.web.forms import rules_form
from yahtzee_solver.web.scorepad import Scorepad
from yahtzee_solver.web.views import game_view

pytestmark = pytest.mark.kernel

SEEDS = range(24)  # from 18, they have tiers and boxes that subtract
YAMS = "yams-solo"
NEEDS = 140
# `make test` takes one game of each kind, and leaves the others to `make test-slow`.
QUICK = ("official", "forced-yatzy", "generala", 0, 12, 18, 22)


def random_box(rng, dice):
    groups = rng.choice([g for g in ([2], [3], [2, 1], [2, 2], [3, 2], [4, 2]) if sum(g) <= dice])
    runs = ["".join(rng.sample("123456", rng.randint(2, dice))) for _ in range(rng.randint(1, 3))]
    return rng.choice([{"alike": groups}, {"runs": runs}, {}]) | {
        "pays": rng.choice(["sum", "matching", rng.randint(0, 40)]),
        "plus": rng.choice([0, 0, 7]),
        "first_roll": rng.choice([0, 0, 5, 30]),
    }


def random_file(seed):
    """Return the text of a house-rules file, and its boxes' keys."""
    rng, dice = random.Random(seed), 3 + seed % (4 if seed < 12 else 2)
    order = "forced" if seed % 3 == 2 else "free"
    boxes = {f"box_{letter}": random_box(rng, dice) for letter in "ab"[: rng.randint(1, 2)]}
    settings = {
        "dice": dice,
        "order": order,
        "rolls": rng.choice([1, 2, 3, 3, 4]),
        "upper_threshold": rng.randint(5, 9 * dice),
        "upper_bonus": rng.choice([0, 20, 35]),
        "remove": ys.Rules.load().boxes[6:],
    }
    if seed % 5 != 4:
        boxes["yahtzee"] = {"alike": [dice], "pays": 50, "first_roll": rng.choice([0, 11])}
        boxes = dict(rng.sample(list(boxes.items()), len(boxes)))
        jokers = ["none", "free", "forced"][: 2 if order == "forced" else 3]
        settings |= {"joker": rng.choice(jokers), "yahtzee_bonus": rng.choice([0, 25, 25])}
    if seed >= 18:
        low = settings.pop("upper_threshold")
        settings["upper_bonus"] = {low: 10, low + rng.randint(1, 5): 25, low + 12: 31}
        boxes["box_a"]["pays"] = rng.choice(["-sum", "-matching", -rng.randint(1, 30)])
    if 12 <= seed < 18 or seed == 22:
        settings |= {"rolls": 2 + seed % 2, "extra_rolls": seed % 3}
        settings |= {"save_rolls": seed % 3 == 0 or seed == 17}
        if "yahtzee" in boxes and seed % 2:
            boxes["box_a"]["needs"] = "yahtzee"
    lines = [f"{key} = {json.dumps(value).replace(':', ' =')}" for key, value in settings.items()]
    for name, keys in boxes.items():
        labelled = keys | {"label": f"Größe {name[-1].upper()}"}
        lines += [f"[boxes.{name}]", *(f"{k} = {json.dumps(v)}" for k, v in labelled.items())]
    return "\n".join(lines), boxes


@pytest.fixture(
    scope="module",
    params=[
        pytest.param(game, marks=[pytest.mark.slow] * (game not in QUICK))
        for game in (*PLAIN_PRESETS, YAMS, *SEEDS)
    ],
)
def source(request, tmp_path_factory):
    if request.param in PLAIN_PRESETS:
        return request.param
    if request.param == YAMS:
        return ROOT / "data" / f"{YAMS}.toml"
    path = tmp_path_factory.mktemp("rules") / f"random-{request.param}.toml"
    path.write_text(random_file(request.param)[0], encoding="utf-8")
    return path


@pytest.fixture(scope="module")
def rules(source):
    return ys.Rules.load(source)


@pytest.fixture(scope="module")
def card(rules):
    """Three boxes open, and the upper bonus at stake where the order allows."""
    last_three = ["sixes", "yahtzee" if "yahtzee" in rules.boxes else "twos", rules.boxes[6]]
    if rules.order == "forced" or len(set(last_three)) < 3:
        last_three = rules.boxes[-3:]
    elif unusual := rules.settings.lockable_boxes + rules.settings.subtracting_boxes:
        last_three[2] = unusual[0]
    if rules.save_rolls and rules.dice > 4:  # every count of spare rolls is a state for the twin
        last_three = last_three[:2]
    card = ys.Scorecard(rules)
    for face, box in enumerate(rules.boxes, 1):
        if box not in last_three:
            room = (rules.upper_threshold - 1 - card.upper) // face
            count = min(rules.dice - 2, max(room, 0))
            dice = [face] * count + [face % 6 + 1] * (rules.dice - count) if face <= 6 else None
            card = card.after(box, dice or range(1, rules.dice + 1))
    return ys.Scorecard(rules, card.points, spare=max(card.spare, int(rules.save_rolls)))


@pytest.fixture
def small_rules(rules):
    """Maxi Yatzy takes a minute to solve, so its whole games go without most of its boxes."""
    return rules.replace(remove=rules.boxes[6:-4]) if len(rules.boxes) > 15 else rules


def positions(state, count=12):
    rng, rules = random.Random(0), state.rules
    rolls = [*rng.sample(twin.rolls(rules.dice), count), (6,) * rules.dice, (2,) * rules.dice]
    rolls.append(tuple(range(1, rules.dice + 1)))
    return [(roll[::-1], left) for roll in rolls for left in range(rules.rolls)]


def plain_turn(state):
    return twin.Turn(state, lambda earned, after: earned + twin.expected(after))


def plain_points(keys, roll, is_first):
    if "alike" in keys:
        fits = [
            Counter(dict(zip(faces, keys["alike"], strict=True)))
            for faces in permutations(range(1, 7), len(keys["alike"]))
        ]
    else:
        fits = [Counter(map(int, run)) for run in keys.get("runs", [roll])]
    sums = [sum(fit.elements()) for fit in fits if fit <= Counter(roll)]
    if not sums:
        return 0
    awards = {"sum": sum(roll), "matching": max(sums), "-sum": -sum(roll), "-matching": -max(sums)}
    pays = awards.get(keys["pays"], keys["pays"])
    return pays + keys.get("plus", 0) + keys["first_roll"] * is_first if "needs" not in keys else 0


@pytest.mark.parametrize("seed", SEEDS)
def test_boxes_pay_what_their_keys_say(seed, tmp_path):
    text, boxes = random_file(seed)
    (tmp_path / "rules.toml").write_text(text, encoding="utf-8")
    state = ys.State(ys.Rules.load(tmp_path / "rules.toml").replace(order="free"))
    for roll, left in product(twin.rolls(state.rules.dice), range(state.rules.rolls)):
        is_first = left == state.rules.rolls - 1
        expected = {name: plain_points(keys, roll, is_first) for name, keys in boxes.items()}
        assert expected.items() <= state.options(roll, left).items()


def test_printed_rules_load_back_equal(source, rules, command, tmp_path):
    (tmp_path / "copy.toml").write_text(command("rules", source), encoding="utf-8")
    copy = ys.Rules.load(tmp_path / "copy.toml")
    assert (copy, copy.labels, copy.to_toml()) == (rules, rules.labels, rules.to_toml())


def test_look_ups(card):
    turn, alone = plain_turn(card.state), twin.Turn(card.state, lambda earned, after: earned)
    assert ys.expected_remaining(card) == pytest.approx(turn.value, abs=1e-10)
    assert ys.expected_remaining(card, single_turn=True) == pytest.approx(alone.value, abs=1e-10)
    for dice, left in positions(card):
        for plain, single_turn in [(turn, False), (alone, True)]:
            expected = plain.action_values(dice, left)
            expected.pop(ys.Keep(dice), None)
            ranking = ys.rank_actions(card, dice, left, single_turn=single_turn)
            assert {row.action: row.value for row in ranking} == pytest.approx(expected, abs=1e-10)
            assert ys.best_action(card, dice, left, single_turn=single_turn) == ranking[0].action


def test_targets(card):
    turn = twin.chance_turn(card.state, NEEDS)
    found = [ys.best_chance(card, need) for need in reversed(range(-twin.BELOW, NEEDS))][::-1]
    expected = twin.chances_from_below(card.state, NEEDS)[: len(found)]
    assert found == pytest.approx(expected, rel=1e-5, abs=0)
    for (dice, left), need in product(positions(card, 3), (9, 45, 70, NEEDS - 1)):
        expected = turn.action_values(dice, left)
        for row in ys.rank_actions(card, dice, left, need=need):
            assert row.value == pytest.approx(expected[row.action][need], rel=1e-5, abs=0)


@pytest.mark.parametrize("player", [ys.best_action, ys.players.single_turn, ys.players.greedy])
def test_distributions(card, player):
    expected, _ = twin.distribution(card.state, player)
    found = {
        row["points"]: row["chance"] for row in ys.score_distribution(card.state, player).records()
    }
    assert found == pytest.approx(expected, rel=1e-10, abs=0)


@pytest.mark.parametrize("need", [None, 45])
def test_explanations(card, need):
    def player(state, dice, rolls_left):
        return ys.best_action(state, dice, rolls_left, need=need)

    for dice, left in positions(card, 1)[-card.rules.rolls :]:
        ranking = ys.rank_actions(card, dice, left, need=need)
        move = ys.explain(card, dice, left, ranking[-1].action, need=need).first
        assert move.value == ranking[-1].value
        average = ys.action_value(card, dice, move.action, left)
        assert move.points_this_turn + move.points_later == pytest.approx(average)
        if isinstance(move.action, ys.Keep):
            expected, found = Counter(), Counter()
            ends, _ = twin.played_turn(card.state, player, move.action.dice, left)
            for (box, _, _), chance in ends.items():
                expected[box] += chance
            for ending in move.endings:
                found[ending.box] += ending.chance
            assert found == pytest.approx(expected)


def test_duels(card):
    """Against the same card, a turn later if it has two left."""
    mine = theirs = card
    while len(mine.open) > 2 - card.rules.save_rolls:
        mine = theirs = mine.after(mine.open[0], (6, 6, 6, 6, 5, 4)[-card.rules.dice :])
    if theirs.open[1:]:
        theirs = theirs.after(theirs.open[0], range(1, card.rules.dice + 1))
    turn, lead = twin.win_turn(mine.state, theirs.state), mine.total - theirs.total
    found = ys.win_chance(mine, theirs, exact=True).chance
    assert found == pytest.approx(turn.value[twin.REACH + lead], abs=1e-6)
    for dice, left in positions(mine, 1):
        expected = turn.action_values(dice, left)
        for row in ys.rank_actions(mine, dice, left, against=theirs, exact=True):
            assert row.value == pytest.approx(expected[row.action][twin.REACH + lead], abs=1e-6)


@pytest.mark.parametrize("more", [None, 45])
def test_records_reviews_and_the_page(card, more, engine):
    rng, rules, game = random.Random(1), card.rules, ys.Game(card)
    target = more and card.total + more
    while not game.is_over:
        kept = game.kept or ()
        game = game.roll([*rng.choices(range(1, 7), k=rules.dice - len(kept)), *kept])
        advice = advice_view(Scorepad(game), target or "average", None, tempting=True)
        view = game_view(Scorepad.parse(game.to_text()), averages=True)
        assert [box["label"] for box in view["boxes"]] == list(rules.labels.values())
        assert len(view["held"]) == len(advice["actions"][0]["marks"]) == rules.dice
        game = game.play(advice["actions"][0]["text"])
    assert ys.Game.parse(game.to_text()) == game
    last = game.card
    assert ys.Scorecard(rules, last.points, last.extra_yahtzees, spare=last.spare) == last
    found = ys.review(game, target=target)
    plain = (
        twin.chances(card.state, NEEDS)[more] if more else card.total + twin.expected(card.state)
    )
    outcome = float(found.score >= target) if more else found.score
    assert (found.optimum, found.loss) == (pytest.approx(plain, rel=1e-5), 0)
    assert found.optimum + found.luck == pytest.approx(outcome, abs=1e-5)


def test_batches_and_files(small_rules, tmp_path):
    ys.get_table(small_rules).save(tmp_path / "table.h5")
    table = ys.Table.load(tmp_path / "table.h5")
    assert (table.rules, table.rules.labels) == (small_rules, small_rules.labels)
    start = ys.State(small_rules)
    for state in (start, start.after("ones", [1] * small_rules.dice, small_rules.rolls - 1)):
        turn = twin.Turn(state, lambda earned, after: earned + table.expected_remaining(after))
        dice, left = zip(*positions(state), strict=True)
        arrays = *ys.states_to_arrays([state] * len(dice)), dice, left
        assert table.state_values(*arrays[:3], state.spare) == pytest.approx(turn.value)
        values, best = (
            ask(*arrays, state.spare) for ask in (table.action_values, table.best_actions)
        )
        assert np.array_equal(
            np.isfinite(values), ys.action_masks(*arrays, small_rules, state.spare)
        )
        for row, position in enumerate(zip(dice, left, strict=True)):
            expected = turn.action_values(*position)
            columns = range(2**small_rules.dice + len(small_rules.boxes))
            actions = [ys.action_from_column(column, dice[row], small_rules) for column in columns]
            assert values[row] == pytest.approx([expected.get(a, -np.inf) for a in actions])
            assert actions[best[row]] == ys.best_action(state, *position)


def test_both_steps_play_the_same_games(small_rules):
    runs = [
        ys.simulate(player, 120, small_rules, seed=3)
        for player in (
            lambda *position: ys.best_action(*position),
            ys.batched(ys.get_table(small_rules).best_actions),
            "optimal",
        )
    ]
    figures = [(r.scores.tolist(), r.box_means, r.upper_bonus_rate) for r in runs]
    assert figures[0] == figures[1] == figures[2]
    many = ys.simulate("optimal", 5000, small_rules)
    assert abs(many.mean - ys.expected_remaining(ys.State(small_rules))) < 4 * many.stderr


def test_built_in_players_are_graded_by_their_losses(small_rules):
    # box-means starts with an exact distribution.
    is_quick = len(small_rules.boxes) < 13 and not small_rules.save_rolls
    for name, player in BUILT_IN.items():
        if name == "box-means" and not is_quick:
            continue
        losses, rng = [], np.random.default_rng(0)

        def watched(*position, player=player, losses=losses, rng=rng):
            move = player(*position, *[rng] * (player is ys.players.random))
            card, dice, left = position
            best = ys.rank_actions(*position)[0].value
            losses.append(best - ys.action_value(card, dice, move, left))
            return move

        found = ys.grade(watched, 3, small_rules)
        assert found.loss == pytest.approx(sum(losses) / 3, abs=1e-7)
        assert all(" instead of " in str(mistake) for mistake in found.mistakes)
        if name != "random":
            assert ys.grade(name, 3, small_rules).loss == pytest.approx(found.loss)


def test_the_pages_form_gives_the_rules_back(rules):
    again = ys.Rules(read_settings(json.loads(json.dumps(rules_form(rules)))["settings"]))
    assert (again, again.labels) == (rules, rules.labels)


def test_the_environment(rules):
    env, state = gymnasium.make("yahtzee_solver.envs:Yahtzee-v1", rules=rules), ys.State(rules)
    env.action_space.seed(0)
    seen, info = env.reset(seed=0)
    while state.open:
        filled, upper, flag, [dice], [left], *spare = ys.observations_to_arrays(seen, rules)
        assert ys.states_from_arrays(filled, upper, flag, rules, *spare) == [state]
        column, dice, left = env.action_space.sample(info["action_mask"]), tuple(dice), int(left)
        move = ys.action_from_column(column, dice, rules)
        seen, reward, done, _, info = env.step(column)
        kept = isinstance(move, ys.Keep) and (0, twin.after_a_keep(state, left)[0])
        earned, state = kept or twin.endings(state, dice, left)[move.box]
        assert (reward, done) == (earned, not state.open)


def test_the_environment_the_log_and_the_grade_agree_from_a_late_card(card):
    rules, start = card.rules, {"start": card}
    log = ys.decisions("random", 1, **start)
    env = gymnasium.make("yahtzee_solver.envs:Yahtzee-v1", rules=rules)
    (seen, info), names = env.reset(seed=1, options=start), ("filled", "upper", "yahtzee_50")
    observations, masks = ys.observe(
        *(log[name] for name in (*names, "dice", "rolls_left")), rules, log.get("spare")
    )
    for row, action in enumerate(log["action"]):
        assert np.array_equal(seen, observations[row])
        assert np.array_equal(info["action_mask"], masks[row])
        assert masks[row, action]
        seen, _, done, _, info = env.step(action)
    assert done
    assert info["score"] == ys.simulate("random", 1, **start).scores[0]
    assert log["loss"].sum() == pytest.approx(ys.grade("random", 1, **start).loss)
    best = ys.decisions("optimal", 1, **start)
    final = ys.simulate("optimal", 1, **start).scores[0]
    assert ys.expected_final(card) + best["luck"].sum() == pytest.approx(final)


def test_the_commands_use_the_games_own_words(source, small_rules, card, command, tmp_path):
    rules, dice = card.rules, "6" * card.rules.dice
    (tmp_path / "small.toml").write_text(small_rules.to_toml(), encoding="utf-8")
    game = ys.Game(card).roll(dice).play(ys.best_action(card, dice, 0))
    game.save(tmp_path / "game.txt")
    late = ["--rules", source, "--card", ", ".join(f"{b}={p}" for b, p in card.points.items())]
    late += ["--spare", card.spare]
    shown = [
        command("advise", dice, *late, "--why", "--all"),
        command("advise", dice, *late, "--why", "--need", 45),
        command("stats", *late, "--targets"),
        command("review", tmp_path / "game.txt"),
        command("grade", "random", "--rules", tmp_path / "small.toml", "--games", 20),
    ]
    assert all(rules.labels[box] in shown[2] for box in rules.boxes)
    assert not re.search(r"[a-z]_[a-z]", "".join(shown))
    if rules.labels.get("yahtzee", "yahtzee") != "yahtzee":
        assert "yahtzee" not in "".join(shown).lower()

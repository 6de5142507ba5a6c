import hashlib
import random
from functools import partial
from itertools import islice

import numpy as np
import pytest

import yahtzee_solver as ys
from column_twin import Twin, network_value, random_game, random_rules, small_rules
from yahtzee_solver.engine.columns.endgame import endgame_states
from yahtzee_solver.engine.columns.goal import ColumnAverage
from yahtzee_solver.engine.columns.learning import learn
from yahtzee_solver.engine.monitor import SolveOptions
from yahtzee_solver.engine.ranking import rank

pytestmark = pytest.mark.kernel


def positions(card, seed):
    """Some of a turn's positions, with every kind of keep and announcement before them."""
    rng, dice = random.Random(seed), card.rules.dice
    for rolls_left in range(card.rolls_in_turn):
        is_first = rolls_left == card.rolls_in_turn - 1
        for box in (None, *card.announceable()[:2]):
            for faces in (range(1, 7), [rng.randint(1, 6)]):
                roll = tuple(sorted(rng.choices(faces, k=dice)))
                now = card.after_announcing(box) if box else card
                if is_first:
                    yield now, roll, rolls_left
                elif not now.must_announce:
                    yield from ((now.after_keep(roll[:n]), roll, rolls_left) for n in (0, 2))


def assert_like_twin(goal, twin, card, tolerance):
    assert goal.value(card) == pytest.approx(twin.value(card), abs=tolerance)
    for position in positions(card, 0):
        ranking = rank(goal, *position)
        found = {row.action: row.value for row in ranking}
        assert found == pytest.approx(twin.action_values(*position), abs=tolerance)
        assert goal.best_action(*position) == ranking[0].action


@pytest.mark.sweep
@pytest.mark.parametrize("seed", range(40))
def test_an_endgame_is_the_twins(seed):
    card = random_game(random_rules(seed), seed, turns_left=2).card
    goal = ColumnAverage.of(card)
    assert goal.exact
    assert_like_twin(goal, Twin(), card, 1e-9)


@pytest.mark.sweep
@pytest.mark.parametrize("seed", range(24))
def test_a_turn_with_learnt_values_is_the_twins(seed):
    rules = random_rules(seed)
    values = learn(rules, games=200)
    card = random_game(rules, seed, turns_left=random.Random(seed).randint(3, 9)).card
    twin = Twin(partial(network_value, values.weights))
    assert_like_twin(ColumnAverage(False, lambda card: values), twin, card, 2e-3)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["basic", "official"])
def test_one_plain_column_plays_the_plain_game(name):
    rules = ys.Rules.load(name).replace(columns={"only": {}})
    entries = {"ones": 2, "fours": 16, "yahtzee": 50}
    card, plain = ys.Scorecard(rules, {"only": entries}), ys.Scorecard(name, entries)
    assert ys.expected_final(card) == pytest.approx(ys.expected_final(plain), abs=1e-9)
    ours, theirs = (ys.simulate("optimal", 3000, start=start) for start in (card, plain))
    assert np.array_equal(ours.scores, theirs.scores)
    for figure in [
        "box_means",
        "box_zero_rates",
        "upper_bonus_rate",
        "upper_bonus_mean",
        "yahtzee_bonus_mean",
    ]:
        assert getattr(ours, figure) == pytest.approx(getattr(theirs, figure))


@pytest.mark.slow
@pytest.mark.parametrize(("column", "trial"), [("dry", 139.2), ("announced", 173.2)])
def test_a_column_of_yams_alone_is_a_little_above_what_was_learnt_for_it(column, trial):
    """clemexify/Yams reports 138 and 171, and a separate learner reached these."""
    yams = ys.Rules.load("yams")
    card = ys.Scorecard(yams.replace(remove=[name for name in yams.columns if name != column]))
    assert ys.rank_actions(card, "12345")[0].exact
    assert trial - 0.3 < ys.expected_final(card) < trial + 1


def test_learning_gives_the_same_bits_on_every_kernel_and_any_threads(kernel):
    hashes = set()
    for threads in (1, 3):
        with SolveOptions(threads).in_use():
            hashes.add(hashlib.sha256(learn(ys.Rules.load("yamb"), 130).weights).hexdigest()[:16])
    assert hashes == {"272d9582b80de326"}


def test_another_seed_learns_other_weights():
    first, second = (learn(random_rules(1), 130, seed).weights for seed in (1, 2))
    assert not np.array_equal(first, second)


@pytest.mark.slow
def test_the_learnt_player_comes_close_to_the_optimum_of_a_small_game(engine, monkeypatch):
    columns = {"free": {}, "down": {"order": "forced", "times": 2}}
    rules = small_rules(columns, boxes={"chance": {"pays": "sum"}})
    optimum = ys.expected_final(ys.Scorecard(rules))
    monkeypatch.setattr(engine.columns, "is_endgame", lambda card: False)
    grade = ys.grade("optimal", 4000, rules)
    assert not grade.exact
    assert 0.997 * optimum < grade.mean < optimum + 4 * grade.stderr
    assert grade.stderr < grade.raw_stderr / 10
    assert grade.mean == pytest.approx(grade.raw_mean, abs=4 * grade.raw_stderr)


@pytest.mark.parametrize("name", ["triple-yahtzee", "yams", "yamb"])
def test_once_a_game_is_exact_it_stays_so(name):
    game = random_game(ys.Rules.load(name), 3)
    cards = {decision.card.turns_left: decision.card for decision in game.decisions}
    exact = [endgame_states(card) is not None for card in cards.values()]
    assert exact == sorted(exact)
    assert 8 <= sum(exact) <= 30


def test_an_endgame_needs_no_learning_and_is_solved_once(engine, empty_store):
    game = random_game(ys.Rules.load("yamb"), 1)
    for card, dice, rolls_left, _ in islice(game.decisions, len(game.decisions) - 10, None):
        assert ys.rank_actions(card, dice, rolls_left)[0].exact
    assert len(engine.cache.tables) == 1
    assert not empty_store.exists()

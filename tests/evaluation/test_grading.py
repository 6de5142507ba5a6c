import dataclasses
import pickle

import numpy as np
import pytest

import yahtzee_solver as ys
from yahtzee_solver.evaluation.grading import without_luck
from yahtzee_solver.evaluation.habit_ledger import HabitLedger


def test_the_optimal_player_loses_nothing():
    found = ys.grade(ys.best_action, 200, "official")
    assert (found.mean, found.stderr, found.loss) == (found.optimum, 0, 0)
    assert (found.optimal_share, found.mistakes) == (1, [])
    assert found.raw_stderr > 3


def test_advice_is_sought_once_and_only_when_the_habits_are_read(monkeypatch):
    searches, advised = [], HabitLedger.advised
    monkeypatch.setattr(
        HabitLedger, "advised", lambda *given: searches.append(1) or advised(*given)
    )
    found = ys.grade("single-turn", 20)
    assert found.mean < found.optimum
    assert not searches
    unpickled = pickle.loads(pickle.dumps(found))
    assert found.habits[0].advice
    assert unpickled.habits == dataclasses.replace(found, mistakes=[]).habits == found.habits
    assert searches == [1]


def test_losses_match_the_single_look_ups():
    losses = []

    def watched(card, dice, rolls_left):
        move = ys.players.greedy(card, dice, rolls_left)
        ranking = ys.rank_actions(card, dice, rolls_left)
        loss = next(row.loss for row in ranking if row.action == move)
        kinds = type(move), type(ranking[0].action)
        losses.append((len(card.filled) + 1, 3 - rolls_left, kinds, loss))
        return move

    found = ys.grade(watched, 5, "official")  # too few games to fit a weight

    def lost(field, value):
        return pytest.approx(sum(row[-1] for row in losses if row[field] == value) / 5)

    assert found.loss_by_turn == {turn: lost(0, turn) for turn in range(1, 14)}
    assert found.loss_by_roll == {roll: lost(1, roll) for roll in (1, 2, 3)}
    assert found.loss_by_kind == {
        "wrong dice kept": lost(2, (ys.Keep, ys.Keep)),
        "rolled on instead of scoring": lost(2, (ys.Keep, ys.Score)),
        "scored too early": lost(2, (ys.Score, ys.Keep)),
        "wrong box": lost(2, (ys.Score, ys.Score)),
    }
    assert found.optimal_share == pytest.approx(np.mean([row[-1] == 0 for row in losses]))


def test_mistakes_come_with_true_examples():
    found = ys.grade("greedy", 300)
    assert sum(found.loss_by_kind.values()) == pytest.approx(found.loss)
    costs = [mistake.loss_per_game for mistake in found.mistakes]
    assert len(costs) == 10
    assert str(found.mistakes[0]) == "a zero in large straight instead of a zero in yahtzee"
    assert costs == sorted(costs, reverse=True)
    for mistake in found.mistakes:
        position = mistake.state, mistake.dice, mistake.rolls_left
        ranking = {row.action: row.loss for row in ys.rank_actions(*position)}
        assert ys.players.greedy(*position) == mistake.action
        assert ys.best_action(*position) == mistake.better
        assert ranking[mistake.action] == pytest.approx(mistake.example_loss)


@pytest.mark.parametrize("player", ["single-turn", "box-means"])
@pytest.mark.slow
def test_it_agrees_with_the_exact_mean_and_its_error_bars_cover(player):
    exact = ys.score_distribution(ys.State("yacht"), player).mean
    grades = [ys.grade(player, 100, "yacht", seed) for seed in range(150)]
    errors = np.array([(found.mean - exact) / found.stderr for found in grades])
    assert 0.89 < np.mean(np.abs(errors) < 1.96) < 0.995
    means = np.array([found.mean for found in grades])
    assert abs(means.mean() - exact) < 3.5 * means.std() / np.sqrt(len(means))
    assert means.std() < np.std([found.raw_mean for found in grades]) / 2


def test_a_random_player_is_no_noisier_than_its_raw_mean():
    found = ys.grade("random", 500)
    assert found.stderr < found.raw_stderr


def test_the_fitted_weight_adds_no_bias():
    """Skewed luck and few games: a weight fitted on the same games would be off by about 0.3."""
    luck = np.random.default_rng(0).exponential(size=(20_000, 12)) - 1
    estimates = [without_luck(row**2, row).mean() for row in luck]
    assert np.mean(estimates) == pytest.approx(1, abs=0.02)


def test_differences_are_paired():
    first, second = (ys.grade(player, 400) for player in ("single-turn", "greedy"))
    gap, error = first.difference(second)
    assert gap == first.mean - second.mean
    assert 0 < error < first.stderr + second.stderr
    assert first.difference(first) == (0, 0)
    with pytest.raises(ys.YahtzeeError, match="same rules, seed and games"):
        first.difference(ys.grade("greedy", 400, seed=2))


LATE = "1s=3, 2s=6, 3s=9, 4s=12, 5s=15, 3k=20, 4k=0, full house=25, ss=30, ls=0"


@pytest.mark.parametrize("target", [None, 190])
def test_from_a_card_the_figures_are_those_of_final_totals(target):
    card = ys.Scorecard("basic", LATE)
    found = ys.grade("greedy", 400, start=card, target=target)
    exact = ys.score_distribution(card, "greedy", final=True)
    if target is None:
        optimum, truth = ys.expected_final(card), exact.mean
    else:
        optimum, truth = ys.best_chance(card, target - card.total), exact.at_least(target)
    assert found.optimum == pytest.approx(optimum)
    assert abs(found.mean - truth) < 3.5 * found.stderr < found.loss
    assert (found.start, list(found.loss_by_turn)) == (card, [11, 12, 13])


def test_grades_from_other_cards_are_not_compared():
    cards = LATE, LATE.replace("3k=20", "3k=21")
    first, second = (ys.grade("greedy", 5, start=ys.Scorecard("basic", card)) for card in cards)
    with pytest.raises(ys.YahtzeeError, match="same card"):
        first.difference(second)


@pytest.mark.slow
def test_a_report_for_a_target_gives_chances(tmp_path):
    found = ys.grade("greedy", 30, start=ys.Scorecard("basic", LATE), target=190)
    found.report(tmp_path / "report.html")
    page = (tmp_path / "report.html").read_text("utf-8")
    assert f"Optimum: {found.optimum:.2%}" in page
    assert f"{found.habits[0].loss_per_game:.2%}" in page
    assert page.index(found.habits[0].advice) < page.index("<img")
    for path, cause in [(tmp_path, "not a regular file"), (None, "expected the path")]:
        with pytest.raises(ys.YahtzeeError, match=cause):
            found.report(path)

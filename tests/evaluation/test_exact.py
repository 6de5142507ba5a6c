from collections import Counter
from itertools import count

import numpy as np
import pytest

import twin
import yahtzee_solver as ys
from samples import EVERY_KIND
from yahtzee_solver.engine import forward

LATE = ys.State("official", open=["sixes", "yahtzee", "full house"], upper=45)
UPPER = ys.State(open=["fours", "sixes", "chance"], upper=39)


def as_dict(found):
    return {points: chance for points, chance in enumerate(found.pmf.tolist()) if chance}


@pytest.mark.kernel
@pytest.mark.parametrize("player", [ys.best_action, ys.players.greedy, ys.players.single_turn])
@pytest.mark.parametrize("name", EVERY_KIND)
@pytest.mark.sweep
def test_against_the_plain_distribution(name, player):
    rules = EVERY_KIND[name]
    upper = min(rules.upper_threshold - 1, 54)
    state = ys.State(rules, open=["fours", "yahtzee", "full house"], upper=upper)
    expected, _ = twin.distribution(state, player)
    assert as_dict(ys.score_distribution(state, player)) == pytest.approx(
        expected, rel=1e-10, abs=0
    )


@pytest.mark.kernel
def test_every_kernel_gives_the_same_bits(kernel, monkeypatch):
    found = ys.score_distribution(LATE).pmf
    monkeypatch.setenv("YAHTZEE_KERNEL", "baseline")
    assert np.array_equal(found, ys.score_distribution(LATE).pmf)


def test_verhoeffs_figures():
    found = ys.score_distribution(ys.State("free-joker"))
    assert found.mean == pytest.approx(254.5896094820, abs=1e-8)
    assert (round(found.std, 2), found.quantile(0.5)) == (59.61, 248)
    assert (found.minimum, found.maximum) == (12, 1575)
    tails = [found.at_least(points) for points in (200, 250, 300, 400, 500)]
    assert tails == pytest.approx([0.8636, 0.4837, 0.1433, 0.0384, 0.0072], abs=1e-4)
    upper = [1.88, 5.28, 8.57, 12.16, 15.69, 19.19]
    lower = [21.66, 13.10, 22.59, 29.46, 32.71, 16.87, 22.01]
    assert [round(mean, 2) for mean in found.box_means.values()] == upper + lower
    assert round(found.upper_bonus_rate, 4) == 0.6812
    assert round(found.yahtzee_bonus_mean, 2) == 9.58
    assert round(found.box_zero_rates["yahtzee"], 4) == 0.6626


@pytest.mark.slow
def test_the_basic_game():
    found = ys.score_distribution(ys.State())
    assert (round(found.std, 2), found.quantile(0.5), found.maximum) == (39.82, 247, 375)
    assert [found.at_least(points) for points in (-np.inf, 0, 376, np.inf)] == [1, 1, 0, 0]
    with pytest.raises(ys.YahtzeeError, match="expected 0 to 1"):
        found.quantile(50)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("player", "low", "high"), [("single-turn", 217, 219.5), ("box-means", 238, 244)]
)
def test_glenns_landmarks(player, low, high):
    assert low < ys.score_distribution(ys.State("free-joker"), player).mean < high


def test_a_final_distribution_includes_the_card():
    points = dict.fromkeys(LATE.filled, 0) | {"chance": 20, "fives": 25, "fours": 20}
    card = ys.Scorecard("official", points)
    found, to_come = ys.score_distribution(card, final=True), ys.score_distribution(card)
    assert found.at_least(150) == pytest.approx(to_come.at_least(150 - 65))
    bonuses = 35 * found.upper_bonus_rate + found.yahtzee_bonus_mean
    assert sum(found.box_means.values()) + bonuses == pytest.approx(ys.expected_final(card))
    assert as_dict(ys.score_distribution(ys.State(open=[]))) == {0: 1}
    with pytest.raises(ys.PositionError, match="needs a Scorecard"):
        ys.score_distribution(LATE, final=True)


def test_only_reachable_positions_are_asked():
    asked = set()

    def player(*position):
        asked.add(position)
        return ys.players.greedy(*position)

    ys.score_distribution(LATE, player)
    assert asked == twin.distribution(LATE, ys.players.greedy)[1]


def test_ignoring_the_upper_total_saves_the_questions():
    asked = Counter()

    @ys.ignores_upper
    def player(state, dice, rolls_left):
        asked[state.open] += 1
        return ys.players.greedy(state, dice, rolls_left)

    ys.score_distribution(UPPER, player)
    assert len(asked) == 7
    assert max(asked.values()) <= 3 * 252 + 48  # with the spot checks


def test_a_batched_player_is_called_for_thousands_of_positions():
    sizes = []

    @ys.batched
    def player(*arrays):
        sizes.append(len(arrays[0]))
        return ys.get_table().best_actions(*arrays)

    assert as_dict(ys.score_distribution(UPPER, player)) == pytest.approx(
        as_dict(ys.score_distribution(UPPER))
    )
    assert max(sizes) > 2000


def moody(calls=count()):  # noqa: B008
    return lambda state, dice, left: ys.Score(state.open[next(calls) % 11 % len(state.open)])


@pytest.mark.parametrize(
    ("player", "cause"),
    [
        ("random", "takes rng"),
        (lambda card, *rest: card.total, "reads the card's total"),
        (lambda card, *rest: getattr(card, "points", None), "reads the card's points"),
        (ys.ignores_upper(lambda state, *rest: state.upper), "reads upper"),
        (ys.ignores_upper(lambda *position: ys.best_action(*position)), "declares ignores_upper"),
        (ys.ignores_upper(ys.players.optimal), "declares ignores_upper"),
        (lambda card, *rest: ys.expected_final(card), "needs a Scorecard"),
        (moody(), "when asked again"),
    ],
)
def test_players_that_cannot_be_exact_are_sent_to_grade(player, cause):
    with pytest.raises(ys.PlayerError, match=f"{cause}.*use grade"):
        ys.score_distribution(UPPER, player)


def test_a_misspelt_attribute_is_reported_as_one_of_a_state():
    with pytest.raises(ys.PlayerError, match="'State' object has no attribute 'totl'"):
        ys.score_distribution(UPPER, lambda card, *rest: card.totl)


def test_a_long_run_shows_its_size_before_the_first_question(capsys):
    def player(*position):
        raise RuntimeError(capsys.readouterr().err)

    with pytest.raises(
        ys.PlayerError, match=r"up to 270,3\d\d,\d\d\d positions in 357,5\d\d states"
    ):
        ys.score_distribution(ys.State(), player)


def test_a_layer_over_the_memory_limit_is_refused(monkeypatch):
    monkeypatch.setattr(forward, "MAX_LAYER_BYTES", 1000)
    monkeypatch.setattr(forward, "check_size", lambda *_, **__: None)
    with pytest.raises(ys.YahtzeeError, match=r"needs 0\.0 GB, and the limit is"):
        ys.score_distribution(LATE)


@pytest.mark.parametrize("player", ["optimal", "single-turn"])
@pytest.mark.parametrize("name", EVERY_KIND)
def test_the_estimate_refuses_nothing_that_would_fit(name, player, monkeypatch):
    rules = EVERY_KIND[name]
    state = ys.State(rules, filled=["ones", "threes", "full house"], upper=0)
    monkeypatch.setattr(forward, "MAX_LAYER_BYTES", forward.likely_bytes(state))
    monkeypatch.setattr(forward, "check_size", lambda *_, **__: None)
    with pytest.raises(ys.YahtzeeError, match="the limit is"):
        ys.score_distribution(state, player)

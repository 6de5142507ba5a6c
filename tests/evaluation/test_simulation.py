import functools
import re
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import twin
import yahtzee_solver as ys
from samples import EVERY_KIND
from yahtzee_solver.engine.games import new_games, roll_games
from yahtzee_solver.game.step import step
from yahtzee_solver.players.loading import BUILT_IN


def first_box(card, dice, rolls_left):
    return ys.Score(next(iter(card.options(dice))))


def figures(found):
    return vars(found) | {"player": "", "pmf": found.pmf.tolist(), "scores": found.scores.tolist()}


@pytest.mark.kernel
@pytest.mark.parametrize("name", EVERY_KIND)
@pytest.mark.sweep
def test_the_kernel_arrays_and_python_play_the_same_games(name, kernel):
    rules = EVERY_KIND[name]
    one_by_one = ys.simulate(lambda *position: ys.best_action(*position), 150, rules, seed=0)
    in_step = ys.simulate(ys.batched(ys.get_table(rules).best_actions), 150, rules, seed=0)
    in_kernel = ys.simulate(ys.best_action, 150, rules, seed=0)
    assert figures(one_by_one) == figures(in_step) == figures(in_kernel)


@pytest.mark.kernel
@pytest.mark.parametrize("name", [*EVERY_KIND, "generala", "forced-yatzy", "kniffel"])
@pytest.mark.sweep
def test_a_python_player_is_shown_the_cards_of_the_python_step(name):
    """The kernel makes the moves, and builds each next card from its own figures."""
    start, seen = ys.Scorecard(EVERY_KIND.get(name, name)), []

    def watched(card, dice, rolls_left, rng):
        wants_alike = rolls_left and rng.random() < 0.9
        position = card, dice, rolls_left
        move = (
            ys.players.chase_yahtzees(*position)
            if wants_alike
            else ys.players.random(*position, rng)
        )
        seen.append((*position, move))
        return move

    scores = ys.simulate(watched, 150, start=start).scores
    card, left, totals = start, start.rules.rolls - 1, []
    for shown, dice, rolls_left, move in seen:
        assert (shown, shown.cell, shown.total, rolls_left) == (card, card.cell, card.total, left)
        card, _ = step(card, dice, rolls_left, move)
        left = left - 1 if isinstance(move, ys.Keep) else start.rules.rolls - 1
        if not card.open:
            totals.append(card.total)
            card = start
    assert totals == scores.tolist()
    assert any(shown.extra_yahtzees for shown, *_ in seen) == bool(start.rules.yahtzee_bonus) or (
        name == "worthless yahtzee"
    )


@pytest.mark.slow
@pytest.mark.kernel
def test_many_games_agree_with_the_exact_distribution():
    found = ys.simulate("optimal", 100_000, "official")
    exact = ys.score_distribution(ys.State("official"))
    assert abs(found.mean - exact.mean) < 4 * found.stderr
    assert found.box_means == pytest.approx(exact.box_means, abs=0.3)
    assert found.box_zero_rates == pytest.approx(exact.box_zero_rates, abs=0.006)
    assert found.yahtzee_bonus_rate == pytest.approx(exact.yahtzee_bonus_rate, abs=0.004)
    bonuses = 35 * found.upper_bonus_rate + found.yahtzee_bonus_mean
    assert sum(found.box_means.values()) + bonuses == pytest.approx(found.scores.mean())
    assert found.std == pytest.approx(found.scores.std())
    for share in (0, 0.1, 0.5, 1):
        assert found.quantile(share) == np.quantile(found.scores, share, method="inverted_cdf")


@pytest.mark.slow
def test_the_dice_follow_their_definition_and_are_fair():
    def splitmix(state, step):
        bits = (state + (step + 1) * 0x9E3779B97F4A7C15) % 2**64
        bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9 % 2**64
        bits = (bits ^ bits >> 27) * 0x94D049BB133111EB % 2**64
        return bits ^ bits >> 31

    rules, games = ys.Rules.load(), new_games(ys.Scorecard(), 1)

    def roll_dice(seed, game, turn, rolls_left, held):
        games[["turn", "rolls_left", "action"]] = turn, rolls_left, held
        roll_games(rules, seed, game, games)
        return games["roll"][0]

    rolls = twin.rolls(5)
    assert splitmix(0, 0) == 0xE220A8397B1DCDAF  # the reference generator's first output
    fraction = splitmix(splitmix(splitmix(7, 0), 3), 16 * 2 + 1) >> 3
    digits = [fraction * 6**place // 2**61 % 6 + 1 for place in range(1, 6)]
    assert rolls[roll_dice(7, 3, 2, 1, 0)] == tuple(sorted(digits))
    assert rolls[roll_dice(7, 3, 2, 1, 6)] == tuple(sorted([6, *digits[:4]]))  # node 6 holds a six

    seen = np.bincount([roll_dice(1, game // 13, game % 13, 2, 0) for game in range(77_760)])
    ways = np.bincount(
        [rolls.index(tuple(sorted(d + 1 for d in dice))) for dice in np.ndindex(*[6] * 5)]
    )
    assert 180 < np.sum((seen - 10 * ways) ** 2 / (10 * ways)) < 330  # chi-squared, 251 degrees


def test_seeds_and_first_games():
    games = ys.simulate("random", 20, seed=0).scores
    assert np.array_equal(ys.simulate("random", 5, seed=0, first_game=15).scores, games[15:])
    assert not np.array_equal(ys.simulate("random", 20, seed=1).scores, games)
    fresh = ys.simulate("greedy", 20, seed=None)
    assert np.array_equal(ys.simulate("greedy", 20, seed=fresh.seed).scores, fresh.scores)


def test_every_player_gets_the_same_first_rolls():
    def first_rolls(player):
        seen = []

        def watched(card, dice, rolls_left):
            assert isinstance(card, ys.Scorecard)
            seen.extend([dice] * (rolls_left == 2))
            return player(card, dice, rolls_left)

        ys.simulate(watched, 3)
        return seen

    assert first_rolls(first_box) == first_rolls(ys.players.greedy)


@pytest.mark.parametrize("name", BUILT_IN)
def test_built_in_players_are_legal_and_as_declared(name):
    player = getattr(ys.players, name.replace("-", "_"))
    for rules in (EVERY_KIND["own box"], EVERY_KIND["joker alone"]):
        found = ys.simulate(name, 100, rules)
        if name != "random":
            plain = ys.simulate(lambda *position: player(*position), 100, rules)
            assert np.array_equal(found.scores, plain.scores)
        assert found.mean < ys.expected_remaining(ys.State(rules)) + 4 * found.stderr


def trips_on_a_straight(card, dice, rolls_left):
    return 1 / 0 if dice == (2, 3, 4, 5, 6) and card.total > 30 else first_box(card, dice, 0)


@ys.batched
def keeps_on_a_straight(filled, upper, yahtzee_50, dice, rolls_left):
    columns = ys.get_table().best_actions(filled, upper, yahtzee_50, dice, rolls_left)
    return np.where((dice.sum(axis=1) == 29) & (filled == 1), 32, columns)


@pytest.mark.parametrize(
    ("player", "cause"),
    [
        (trips_on_a_straight, r"trips_on_a_straight.*Scorecard.*23456.*ZeroDivision.*\.py, line"),
        (lambda *_: ys.Score("chance"), "chance is already filled"),
        (lambda *_: ys.Keep(()), "no roll is left"),
        (lambda *_: ys.Keep("66"), "cannot keep 6 6"),
        (lambda *_: sys.exit(), "SystemExit"),
        (lambda *_: None, "found None, expected a Keep or a Score"),
        (keeps_on_a_straight, "56666.*ones is already filled"),
        (ys.batched(lambda filled, *_: filled + 99), "the column is 99"),
    ],
)
def test_a_failure_says_where_and_replays(player, cause):
    with pytest.raises(ys.PlayerError, match=cause) as caught:
        ys.simulate(player, 9000, seed=5)
    replay = re.search(r"simulate\(player, games=1,.*\)", str(caught.value))[0]
    with pytest.raises(ys.PlayerError) as again:
        eval(replay, {"simulate": ys.simulate, "player": player})
    assert str(again.value) == str(caught.value)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"player": "gredy"}, "did you mean greedy"),
        ({"player": 3}, "expected a player"),
        ({"player": lambda state: None}, r"takes \(state\), expected \(state, dice, rolls_left\)"),
        ({"player": ys.batched(lambda *_: [0.5])}, "expected integer columns"),
        ({"games": 0}, "number of games is 0"),
        ({"seed": -1}, "seed is -1"),
        ({"workers": 0}, "workers is 0"),
        ({"workers": 2, "executor": ThreadPoolExecutor()}, "both workers and executor"),
    ],
)
def test_bad_runs(arguments, cause):
    with pytest.raises(ys.YahtzeeError, match=cause):
        ys.simulate(**{"player": "greedy", **arguments})


@pytest.mark.parametrize("wrapped", [ys.best_action, ys.players.optimal, ys.players.box_means])
def test_a_wrapper_is_not_mistaken_for_what_it_wraps(wrapped):
    wrapper = functools.wraps(wrapped)(lambda *position: first_box(*position))
    assert ys.simulate(wrapper, 5).mean == ys.simulate(first_box, 5).mean


def test_declarations_on_methods_and_classes():
    def best(self, filled, upper, yahtzee_50, dice, rolls_left):
        return ys.get_table().best_actions(filled, upper, yahtzee_50, dice, rolls_left)

    class Agent:
        __call__ = act = ys.batched(best)

    @ys.batched
    class Declared:
        __call__ = best

    for player in (Agent(), Agent().act, Declared()):
        assert ys.simulate(player, 5).mean == ys.simulate("optimal", 5).mean
    with pytest.raises(ys.PlayerError, match="Agent is a class"):
        ys.simulate(Agent)


def test_every_way_of_playing_starts_from_the_card():
    start = ys.Scorecard(
        "official", "ones=5, fours=20, fives=20, sixes=24, yahtzee=50, large straight=0", 1
    )
    table = ys.get_table("official")
    in_kernel = ys.simulate("optimal", 200, start=start)
    for player in (lambda *position: table.best_action(*position), ys.batched(table.best_actions)):
        run = ys.simulate(player, 200, start=start)
        assert np.array_equal(run.scores, in_kernel.scores)
        assert (run.box_means, run.box_zero_rates) == (
            in_kernel.box_means,
            in_kernel.box_zero_rates,
        )
        assert run.yahtzee_bonus_mean == in_kernel.yahtzee_bonus_mean > 100
    assert in_kernel.upper_bonus_rate == in_kernel.yahtzee_bonus_rate == 1
    assert (in_kernel.box_means["fours"], in_kernel.box_zero_rates["large_straight"]) == (20, 1)
    many = ys.simulate("optimal", 50_000, start=start)
    assert abs(many.mean - ys.expected_final(start)) < 4 * many.stderr
    assert ys.simulate("greedy", 1, "yatzy", start="ones=3").box_means["ones"] == 3
    with pytest.raises(ys.PositionError, match=r"start card is under official .* under basic"):
        ys.simulate("optimal", 1, "basic", start=start)

import json
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import yahtzee_solver as ys
from yahtzee_solver import players

SMALL = ys.Rules.load("generala").replace(remove=["Escalera", "Full", "Poker"])
WITH_BONUSES = ys.Rules.load("official").replace(order="forced", joker="free", upper_threshold=42)


def in_python(player):
    return lambda card, dice, rolls_left, against: player(card, dice, rolls_left, against)


@pytest.mark.kernel
@pytest.mark.parametrize("player", [players.to_win, players.to_win_exact])
@pytest.mark.parametrize("rules", [SMALL, WITH_BONUSES])
def test_the_kernel_plays_the_games_that_python_does(player, rules):
    fast = ys.head_to_head(player, "optimal", 60, rules, seed=4)
    slow = ys.head_to_head(in_python(player), "optimal", 60, rules, seed=4)
    assert fast.scores.tolist() == slow.scores.tolist()
    average = ys.head_to_head("optimal", "optimal", 60, rules, seed=4)
    assert fast.scores[0].tolist() != average.scores[0].tolist()
    assert fast.scores[1].tolist() == average.scores[1].tolist()


@pytest.mark.slow
def test_whole_games_of_generala_agree_with_the_exact_chance(engine):
    start = ys.Scorecard("generala")
    exact = ys.win_chance(start, start, exact=True).chance
    assert exact == pytest.approx(0.494779, abs=1e-6)
    a, b = ys.head_to_head("to-win-exact", "to-win-exact", 100_000, "generala").scores
    first_leads = np.where(np.arange(len(a)) % 2, b - a, a - b)
    wins = (np.sign(first_leads) + 1) / 2
    # Three standard errors are less than the distance from a half.
    assert abs(wins.mean() - exact) < 3 * wins.std() / len(wins) ** 0.5 < 0.5 - exact


@pytest.mark.slow
def test_playing_to_win_wins_more_and_scores_less():
    result = ys.head_to_head("to-win", "optimal", 40_000, SMALL)
    assert result.win_rate > 0.5 + 3 * result.stderr
    assert result.scores[0].mean() < result.scores[1].mean()


def test_the_rates_and_the_dice():
    result = ys.head_to_head("optimal", "optimal", 20_000, SMALL)
    a, b = result.scores
    assert result.tie_rate == np.mean(a == b) > 0
    assert result.win_rate == pytest.approx(np.mean(a > b) + result.tie_rate / 2)
    assert result.stderr == pytest.approx(((1 - result.tie_rate) / 4 / 20_000) ** 0.5, rel=0.01)
    assert abs(np.corrcoef(a, b)[0, 1]) < 0.03


def test_the_seats_alternate():
    met = []

    def watcher(card, dice, rolls_left, against):
        if len(card.open) == len(SMALL.boxes):
            met.append(len(against[0].open))
        return ys.Score(card.open[0])

    ys.head_to_head(watcher, "greedy", 4, SMALL)
    assert met == [7, 6, 7, 6]


def test_a_batched_player_sees_the_other_cards_whoever_it_faces():
    table, seen = ys.get_table(SMALL), []

    @ys.batched
    def watcher(filled, upper, yahtzee_50, dice, rolls_left, against):
        seen.extend(zip(filled, rolls_left, against[0], against[3], strict=True))
        return table.best_actions(filled, upper, yahtzee_50, dice, rolls_left)

    in_step = ys.head_to_head(watcher, "optimal", 9, SMALL)
    seen_in_step, seen[:] = sorted(seen), []
    one_by_one = ys.head_to_head(watcher, lambda *position: ys.best_action(*position), 9, SMALL)
    assert in_step.scores.tolist() == one_by_one.scores.tolist()
    assert seen_in_step == sorted(seen)
    assert any(lead for *_, lead in seen)


@pytest.mark.slow
@pytest.mark.parametrize("pair", [("to-win", "optimal"), ("random", "to-win")])
def test_any_split_gives_the_same_games(pair):
    games = 9000 if pair[0] == "to-win" else 40
    whole = ys.head_to_head(*pair, games, SMALL).scores
    assert np.array_equal(ys.head_to_head(*pair, games, SMALL, workers=2).scores, whole)
    with ThreadPoolExecutor(2) as pool:
        assert np.array_equal(ys.head_to_head(*pair, games, SMALL, executor=pool).scores, whole)
    assert np.array_equal(ys.head_to_head(*pair, 3, SMALL, first_game=7).scores, whole[:, 7:10])


def test_a_failure_names_the_player_and_the_game():
    def stubborn(card, dice, rolls_left):
        return ys.Score("sixes")

    with pytest.raises(ys.PlayerError, match=r"player .*stubborn failed.*first_game=5"):
        ys.head_to_head("optimal", stubborn, 2, SMALL, first_game=5)


def test_a_player_that_needs_an_opponent_cannot_play_alone():
    with pytest.raises(ys.PlayerError, match="to-win needs an opponent: use head_to_head"):
        ys.simulate("to-win", games=1)


def test_the_command(command, refusal):
    arguments = ["versus", "optimal", "single-turn", "--rules", "generala", "--games", 500]
    result = ys.head_to_head("optimal", "single-turn", 500, "generala")
    assert f"{result.win_rate:.2%} +/- {result.stderr:.2%}" in command(*arguments)
    assert json.loads(command(*arguments, "--json"))["win_rate"] == result.win_rate
    assert "the budget is" in refusal("versus", "to-win-exact", "optimal")

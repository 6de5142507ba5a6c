import json
import signal
import subprocess
import sys
from functools import partial

import gymnasium
import h5py
import numpy as np
import pytest

import yahtzee_solver as ys
from column_twin import random_game, small_rules
from yahtzee_solver.engine.columns import learning
from yahtzee_solver.engine.columns.goal import ColumnAverage
from yahtzee_solver.engine.engine import Engine
from yahtzee_solver.engine.monitor import SolveMonitor
from yahtzee_solver.rules.presets import COLUMN_PRESETS

pytestmark = pytest.mark.usefixtures("brief_learning")

CARD = ys.Scorecard("yamb", "down: ones=4; free: max=27")
SMALL = small_rules(
    {"down": {"order": "forced"}, "said": {"takes": ["announced", "whole throw"], "times": 2}},
    boxes={"minus": {"pays": "-sum"}},
    upper_bonus=0,
)


def test_values_are_estimates_until_the_endgame(empty_store):
    ranking = ys.rank_actions(CARD, "112356")
    assert not ranking[0].exact
    assert {type(row.action) for row in ranking} == {ys.Keep, ys.Score, ys.Announce}
    assert ys.best_action(CARD, "112356") == ranking[0].action
    assert ys.action_value(CARD, "112356", ranking[5].action) == ranking[5].value
    assert ys.expected_final(CARD) == CARD.total + ys.expected_remaining(CARD)
    assert [*empty_store.iterdir()] == [ys.table_path("yamb")]
    assert ys.State("yamb") == ys.Scorecard("yamb")


def test_a_keep_that_is_sure_of_a_box_ties_with_scoring_it():
    card = CARD.after_announcing("yahtzee")
    first, second, *_ = ys.rank_actions(card, "666661")
    assert (first.action, second.action) == (ys.Score("yahtzee", "announced"), ys.Keep("66666"))
    assert second.loss == 0


def test_a_single_turn_is_exact_and_needs_no_learning(empty_store):
    best = ys.rank_actions(ys.Scorecard("triple-yahtzee"), "44455", 1, single_turn=True)[0]
    plain = ys.rank_actions(ys.State("official"), "44455", 1, single_turn=True)[0]
    assert (best.value, best.exact) == (pytest.approx(3 * plain.value), True)
    assert not empty_store.exists()


def test_an_explanation_follows_each_move_to_the_end_of_the_turn():
    why = ys.explain(CARD, "112356", None, "announce ones", "keep 11")
    assert not why.exact
    assert "estimates" in str(why)
    assert "about" in why.summary
    assert {(end.box, end.column) for end in why.first.endings} == {("ones", "announced")}
    for move in why.first, why.second:
        assert sum(ending.chance for ending in move.endings) == pytest.approx(1)
    last = random_game(SMALL, 2, turns_left=1).card
    why = ys.explain(last, "123")
    assert why.exact
    assert why.first.points_later == pytest.approx(0)


@pytest.mark.parametrize(
    "name", [pytest.param(name, marks=pytest.mark.slow) for name in COLUMN_PRESETS]
)
def test_a_review_adds_up(name):
    found = ys.review(random_game(ys.Rules.load(name), 1))
    assert not found.exact
    assert found.optimum + found.luck - found.loss == pytest.approx(found.score)
    assert len(found.decisions) == len(found.game.decisions)
    assert all(
        abs(roll.luck) < 1e-3
        for roll in found.rolls
        if roll.card.announced and roll.card.kept is None
    )
    assert "against our best play" in found._repr_html_()
    assert found.plot().axes
    assert "Column total" in found.game._repr_html_()


@pytest.mark.parametrize("name", COLUMN_PRESETS)
def test_the_kernel_and_a_python_player_play_the_same_games(name, engine):
    values = engine.columns.learnt(ys.Rules.load(name))
    player = ColumnAverage(False, lambda card: values).best_action
    ours, theirs = (ys.grade(each, 12, name) for each in ("optimal", player))
    assert np.array_equal(ours.simulation.scores, theirs.simulation.scores)
    assert ours.estimates == pytest.approx(theirs.estimates, abs=0.01)
    assert (ours.loss, theirs.loss, theirs.optimal_share, ours.exact) == (0, 0, 1, False)
    run = ours.simulation
    bonuses = run.upper_bonus_mean + run.yahtzee_bonus_mean
    assert sum(run.column_means.values()) == pytest.approx(run.mean)
    assert sum(run.box_means.values()) + bonuses == pytest.approx(run.mean)
    assert np.array_equal(ys.simulate("optimal", 2, name, first_game=10).scores, run.scores[10:])


@pytest.mark.slow
def test_a_grade_of_a_weak_player_is_unbiased_and_adds_up(tmp_path):
    grade = ys.grade("random", 400, SMALL)
    assert grade.exact
    assert grade.optimum == ys.expected_final(ys.Scorecard(SMALL))
    assert grade.mean == pytest.approx(grade.raw_mean, abs=3 * grade.raw_stderr)
    assert grade.stderr < grade.raw_stderr
    for losses in grade.loss_by_turn, grade.loss_by_roll, grade.loss_by_kind:
        assert sum(losses.values()) == pytest.approx(grade.loss)
    worst = grade.mistakes[0]
    position = worst.state, worst.dice
    values = [
        ys.action_value(*position, move, worst.rolls_left) for move in (worst.better, worst.action)
    ]
    assert values[0] - values[1] == pytest.approx(worst.example_loss)


@pytest.mark.slow
def test_workers_reports_and_charts(tmp_path):
    one, two = (ys.grade("random", 6, "yams", workers=count) for count in (1, 2))
    assert np.array_equal(one.estimates, two.estimates)
    one.report(tmp_path / "report.html")
    page = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert "Our best play" in page
    assert "Habits" not in page
    assert one.plot().axes
    assert one.simulation.plot().axes
    assert "not optimal" in one._repr_html_()


def test_each_seat_has_its_own_dice_whoever_sits_opposite():
    def watcher(card, dice, rolls_left, against):
        assert abs(against[0].turns_left - card.turns_left) <= 1
        return ys.best_action(card, dice, rolls_left)

    alone, watched = (ys.head_to_head("optimal", each, 20, SMALL) for each in ("optimal", watcher))
    assert np.array_equal(alone.scores, watched.scores)
    assert not np.array_equal(*alone.scores)


def test_a_players_illegal_move_can_be_replayed():
    with pytest.raises(ys.PlayerError, match=r"throws at least one. Replay it with simulate"):
        ys.simulate(lambda card, dice, rolls_left: ys.Keep(dice), 3, "yamb")


@pytest.mark.parametrize(
    "ask",
    [
        partial(ys.best_action, CARD, "112356", target=1500),
        partial(ys.best_chance, CARD, 1500),
        partial(ys.win_chance, CARD, CARD),
        partial(ys.score_distribution, CARD),
        partial(ys.solve, "yamb"),
        partial(ys.get_table, "yamb"),
        partial(ys.find_strategy, "yamb"),
        partial(ys.decisions, "optimal", 1, "yamb"),
        partial(ys.review, ys.Match(["Ann", "Ben"], "yamb")),
        partial(ys.review, ys.Game(CARD), target=1500),
        partial(ys.states_to_arrays, [CARD]),
        partial(ys.states_from_arrays, [0], [0], [0], "yamb"),
        partial(ys.action_masks, [0], [0], [0], [[1] * 6], [0], "yamb"),
        partial(ys.action_to_column, ys.Score("ones", "up"), "112356", "yamb"),
        partial(ys.action_from_column, 70, "112356", "yamb"),
        partial(ys.observations_to_arrays, [0], "yamb"),
        partial(gymnasium.make, "yahtzee_solver.envs:Yahtzee-v1", rules="yamb"),
        partial(ys.State, "yamb", open=["ones"]),
        *(partial(ys.grade, player, 1, "yamb") for player in ("greedy", "box-means", "target-9")),
        partial(ys.simulate, ys.batched(lambda *arrays: 0), 1, "yamb"),
        partial(ys.head_to_head, "optimal", "to-win", 1, "yamb"),
    ],
)
def test_what_needs_a_plain_card_refuses_before_any_work(ask, engine):
    with pytest.raises(ys.YahtzeeError, match="has columns"):
        ask()
    assert not engine.cache.tables


def test_the_commands(command, refusal, tmp_path):
    advise = ["advise", "112356", "--rules", "yamb", "--card", "down: ones=4"]
    assert "Est. points to come" in command(*advise, "--why")
    assert "give --kept DICE" in refusal(*advise, "--rolls-left", 1)
    later = json.loads(command(*advise, "--rolls-left", 0, "--announced", "min", "--json"))
    assert later["exact"] is False
    assert later["actions"][0].items() >= {"score": "min", "column": "announced"}.items()
    assert "in announced" in command(*advise, "--rolls-left", 0, "--kept", "none", "--all")
    assert "are for columns" in refusal("advise", "11235", "--kept", "1")
    stats = json.loads(command("stats", "--rules", "yams", "--games", 20, "--json"))
    assert (stats["exact"], stats["games"], len(stats["column_means"])) == (False, 20, 5)
    assert "Estimate:" in command("stats", "--rules", "yams", "--games", 20)
    graded = json.loads(command("grade", "random", "--rules", "yams", "--games", 2, "--json"))
    assert graded["exact"] is False
    assert "dry" in graded["players"][0]["mistakes"][0]["state"]["points"]
    assert "learnt values" in command("tables")
    record = tmp_path / "match.txt"
    record.write_text(
        "rules yamb\nplayers Ann, Ben\n112356 announce min, keep 11\n111235 score min"
    )
    assert command("review", record).count("= our best play") == 2
    assert "lost per decision" in command("review", record, "--player", "Ann")
    assert "--card-file" in refusal(*advise[:4], "--sheet", record)
    assert "learnt" in command("versus", "optimal", "random", "--rules", "yams", "--games", 2)
    for name in ("drill", "strategy"):
        assert "has columns" in refusal(name, "--rules", "yamb")


@pytest.mark.slow
def test_build_learns_for_as_long_as_it_is_told(command, refusal, tmp_path, empty_store):
    assert "200 games with seed 7" in command(
        "build", "--rules", "yams", "--games", 200, "--seed", 7
    )
    with Engine().in_use() as engine:
        assert engine.columns.learnt(ys.Rules.load("yams")).games == 200
    assert "from 200 games, and 100" in refusal("build", "--rules", "yams", "--games", 100)
    command("build", "--rules", "yamb", "--output", tmp_path / "own.h5")
    assert "Rules:  yamb" in command("advise", "112356", "--table", tmp_path / "own.h5")
    assert not ys.table_path("yamb").exists()
    assert "100 to 4,000,000" in refusal("build", "--rules", "yamb", "--games", 10**9)
    assert "takes no --games" in refusal("build", "--games", 10)
    assert "no readable yahtzee-solver table" in refusal("build", "--output", tmp_path / "own.h5")


@pytest.mark.parametrize("damage", ["weight", "cut", "other rules", "newer"])
def test_a_stored_file_is_checked_like_a_table(damage):
    value, path = ys.expected_remaining(CARD), ys.table_path("yamb")
    if damage == "cut":
        path.write_bytes(path.read_bytes()[:-100])
    elif damage == "other rules":
        learning.write_learnt(path, learning.learn(SMALL))
    else:
        with h5py.File(path, "r+") as file:
            file["weights"][5000] += 1
            file.attrs["format_version"] += np.int32(damage == "newer")
    before = path.read_bytes()
    with Engine().in_use(), pytest.warns(ys.TableWarning):
        assert ys.expected_remaining(CARD) == value
    assert (path.read_bytes() == before) == (damage == "newer")


def test_learning_that_is_stopped_stores_nothing(empty_store):
    class Stopper(SolveMonitor):
        def during_solve(self, title, share_done):
            assert (title, share_done < 0.5) == ("Learning yamb", True)
            raise KeyboardInterrupt

    with Stopper().in_use(), pytest.raises(KeyboardInterrupt):
        ys.best_action(CARD, "112356")
    assert not empty_store.exists()


@pytest.mark.slow
@pytest.mark.posix
def test_the_command_says_why_it_waits_and_stops_on_ctrl_c():
    advise = [sys.executable, "-m", "yahtzee_solver", "advise", "112356", "--rules", "yamb"]
    with subprocess.Popen(advise, stderr=subprocess.PIPE, text=True) as process:
        assert "learning the values under yamb" in process.stderr.readline()
        process.send_signal(signal.SIGINT)
        assert process.wait(20) == 130

import pickle

import numpy as np
import pandas as pd
import polars as pl
import pyarrow.parquet
import pytest

import yahtzee_solver as ys
from samples import EVERY_KIND

ARRAYS = ("filled", "upper", "yahtzee_50", "dice", "rolls_left")
START = ys.Scorecard("official", "ones=3, twos=6, threes=9, sixes=24, yahtzee=50")


def plain_optimal(card, dice, rolls_left):
    return ys.best_action(card, dice, rolls_left)


@pytest.mark.parametrize("name", EVERY_KIND)
def test_a_log_replays_as_a_game_with_the_reviews_figures(name):
    rules = EVERY_KIND[name]
    log = ys.decisions("chase-yahtzees", 2, rules, random_share=0.3, first_game=5)
    for number in (5, 6):
        game, rows = ys.Game(ys.Scorecard(rules)), np.flatnonzero(log["game"] == number)
        for row in rows:
            dice = log["dice"][row].tolist()
            assert log["score"][row] == game.card.total
            game = game.roll(dice).play(ys.action_from_column(log["action"][row], dice, rules))
        review = ys.review(game)
        assert game.is_over
        assert log["turn"][rows].tolist() == [roll.turn for roll in review.rolls]
        assert log["loss"][rows] == pytest.approx([roll.loss for roll in review.rolls], abs=1e-8)
        assert log["luck"][rows] == pytest.approx([roll.luck for roll in review.rolls], abs=1e-8)
    arrays, table = [log[name] for name in ARRAYS], ys.get_table(rules)
    assert np.array_equal(log["values"], table.action_values(*arrays))
    assert np.array_equal(log["best"], table.best_actions(*arrays))


@pytest.mark.parametrize("player", ["greedy", "single-turn"])
def test_luck_and_loss_add_up_to_the_scores_of_simulate(player):
    games = 100 if player == "greedy" else 5000
    log = ys.decisions(player, games, start=START, values=False)
    scores = ys.expected_final(START) + np.bincount(log["game"], log["luck"] - log["loss"])
    assert scores == pytest.approx(ys.simulate(player, games, start=START).scores)
    assert "values" not in log
    assert not log["random"].any()


def test_random_moves_are_marked_and_the_same_however_the_games_are_played():
    log = ys.decisions("optimal", 3000, random_share=0.2)
    assert log["random"].mean() == pytest.approx(0.2, abs=0.01)
    assert np.array_equal(log["action"][~log["random"]], log["best"][~log["random"]])
    assert np.isfinite(log["loss"]).all()
    assert set(log["action"][log["random"]]) == set(range(45)) - {31}
    part = ys.decisions(plain_optimal, 20, random_share=0.2, first_game=2980)
    for name, column in part.items():
        assert np.array_equal(column, log[name][log["game"] >= 2980]), name


def test_data_frames_take_it():
    log = ys.decisions("greedy", 3)
    for frame in (
        pd.DataFrame(log),
        pl.DataFrame(log),
        pd.DataFrame(pickle.loads(pickle.dumps(log))),
    ):
        assert frame.shape == (len(log["game"]), 17 + 45)
        assert frame["die_4"].to_list() == log["dice"][:, 4].tolist()
        assert frame["value_44"].to_list() == log.get("values")[:, 44].tolist()


@pytest.mark.slow
@pytest.mark.parametrize("name", ["log.parquet", "log.CSV"])
def test_an_export_holds_the_same_log(command, tmp_path, name):
    path, games = tmp_path / name, 5000 if "parquet" in name else 150
    expected = pd.DataFrame(ys.decisions("optimal", games, "official", 3, random_share=0.1))
    options = "--games", games, "--rules", "official", "--seed", 3, "--random-share", 0.1
    assert f"Wrote {len(expected):,} decisions from {games:,}" in command("export", path, *options)
    if "parquet" in name:
        found = pd.read_parquet(path)
        assert pyarrow.parquet.read_metadata(path).num_row_groups > 2
        assert b'base = "official"' in pyarrow.parquet.read_schema(path).metadata[b"rules"]
    else:
        found = pd.DataFrame(pl.read_csv(path, infer_schema_length=None).to_dict(as_series=False))
    pd.testing.assert_frame_equal(found, expected, check_exact=True)


def test_an_export_that_fails_keeps_the_old_file(command, refusal, tmp_path):
    (tmp_path / "bad.py").write_text("def play(card, dice, rolls_left):\n    return 1 / 0\n")
    path = tmp_path / "log.parquet"
    command("export", path, "--games", 1)
    old = path.read_bytes()
    assert "ZeroDivisionError" in refusal("export", path, "--player", f"{tmp_path}/bad.py:play")
    assert "expected 0 to 1" in refusal("export", path, "--random-share", "10")
    assert "ending .parquet or .csv" in refusal("export", tmp_path / "log.xlsx")
    assert path.read_bytes() == old


def test_a_copy_keeps_what_was_changed():
    log = ys.decisions("optimal", 2)
    log["weight"] = log.pop("loss") + 1
    for copy in (log.copy(), pickle.loads(pickle.dumps(log))):
        assert list(copy) == list(log)
        assert "loss" not in copy
        assert np.array_equal(copy["values"], log["values"])


def test_a_copy_keeps_columns_that_are_named_like_the_parts_of_an_array():
    log = ys.decisions("optimal", 2)
    unchanged = len(pickle.dumps(log))
    assert unchanged < 1.3 * sum(column.nbytes for column in log.values())  # no part is sent twice
    for at, name in enumerate(["value", "value_", "value2", "value_99", "value_3", "die", 7]):
        log[name] = log["score"] + at
    del log["die_1"]
    for copy in (log.copy(), pickle.loads(pickle.dumps(log))):
        assert list(copy) == list(log)
        np.testing.assert_equal(dict(copy), dict(log))
        assert np.shares_memory(copy["value_4"], copy["values"])
        assert "value, value_, value2" in repr(copy)


def test_a_failure_off_the_usual_path_says_how_to_get_there_again():
    with pytest.raises(ys.PlayerError, match=r"with decisions\(player, .*random_share=0.5\)"):
        ys.decisions(lambda card, dice, rolls_left: None, 2, random_share=0.5)


def test_an_export_from_a_late_card(command, tmp_path):
    command("export", tmp_path / "late.csv", "--open", "chance", "--games", 5, "--no-values")
    assert set(pl.read_csv(tmp_path / "late.csv")["turn"]) == {13}


def test_a_log_that_would_not_fit_is_refused_at_once():
    with pytest.raises(ys.YahtzeeError, match=r"could take 19.1 GB.*yahtzee export"):
        ys.decisions("optimal", 10**6)

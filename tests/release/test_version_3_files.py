"""What release 1.2.0 stored opens whole. Every figure here is one that the release gave."""

import json
import lzma
from pathlib import Path

import numpy as np
import pytest

import yahtzee_solver as ys
from yahtzee_solver.engine import forward
from yahtzee_solver.engine.average.values import AVERAGES, WITH_MORE_BONUS
from yahtzee_solver.engine.files.value_file import read_values

FILES = Path(__file__).with_name("files") / "1.2.0"


def unpacked(name, folder):
    if (FILES / name).exists():
        return FILES / name
    (folder / name).write_bytes(lzma.decompress((FILES / f"{name}.xz").read_bytes()))
    return folder / name


def text_of(name):
    return (FILES / name).read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("name", "stored_as", "optimum", "mean_of_cells"),
    [
        ("spare", "house-b19c53a2dd7a1c65.h5", 37.558895300739565, 15.928015037466315),
        ("needs", "house-02fe3a93c782d4b4.h5", 62.46598301975128, 28.548069033531966),
        ("large", "house-c3975240bf90857d.h5", 54.35586425082305, 26.64880869036567),
    ],
)
def test_tables(tmp_path, name, stored_as, optimum, mean_of_cells):
    table, rules = ys.Table.load(unpacked(f"{name}.h5", tmp_path)), FILES / f"{name}.toml"
    assert (table.rules, ys.table_path(rules).name) == (ys.Rules.load(rules), stored_as)
    assert table.expected_remaining(ys.State(rules)) == optimum
    assert np.nanmean(table.values) == pytest.approx(mean_of_cells, abs=1e-9)


def test_the_bonus_table(engine):
    engine.values.keep(read_values(FILES / "spare.h5", AVERAGES))
    engine.values_with_more_bonus.keep(read_values(FILES / "spare.bonus.h5", WITH_MORE_BONUS))
    best = ys.explain(ys.State(FILES / "spare.toml"), "123").first
    assert best.upper_bonus_chance == pytest.approx(0.9676998853683472, abs=1e-6)


@pytest.mark.parametrize(
    ("name", "goal", "chance"),
    [
        ("spare.targets.h5", "--need 40", 0.46106648),
        ("spare.duel.h5", "--card ones=2 --spare 1 --opponent ones=1,spare_rolls=2", 0.47047466),
    ],
)
def test_tables_of_chances(command, tmp_path, name, goal, chance):
    reply = command("advise", "123", "--table", unpacked(name, tmp_path), "--json", *goal.split())
    assert json.loads(reply)["actions"][0]["value"] == pytest.approx(chance, abs=1e-7)


def test_printed_rules():
    printed, typed = (ys.Rules.load(FILES / name) for name in ("spare-printed.toml", "spare.toml"))
    assert (printed, printed.labels) == (typed, typed.labels)
    assert printed.to_toml() == text_of("spare-printed.toml").split("\n", 2)[2]


@pytest.mark.parametrize(
    ("name", "total", "spare", "moves", "kept"),
    [("spare-game.txt", 65, 1, 16, None), ("bonus-roll-game.txt", 213, 0, 5, (5, 6))],
)
def test_games(name, total, spare, moves, kept):
    game = ys.Game.load(FILES / name)
    assert (game.card.total, game.card.spare, len(game.decisions)) == (total, spare, moves)
    assert (game.kept, game.to_text()) == (kept, text_of(name))


def test_a_match():
    match = ys.Match.load(FILES / "spare-match.txt")
    standing = {name: (card.total, card.spare) for name, card in match.cards.items()}
    assert standing == {"Zoë": (31, 4), "Ben": (9, 5)}
    assert (match.to_move, match.dice, match.rolls_left) == ("Ben", (6, 6, 6), 1)
    assert match.to_text() == text_of("spare-match.txt")


@pytest.mark.parametrize(
    ("name", "mean", "worths"),
    [
        ("spare-strategy.toml", 30.656272761556814, [1.23]),
        ("generala-strategy.toml", 117.39400108417166, [-2.06]),
    ],
)
def test_strategies_keep_their_figures_and_their_play(monkeypatch, name, mean, worths):
    strategy = ys.Strategy.load(FILES / name)
    played = ys.score_distribution(ys.State(strategy.rules), strategy)
    assert played.mean == pytest.approx(mean, abs=1e-9)
    monkeypatch.setattr(forward, "play_forward", lambda *_: pytest.fail("it measured again"))
    assert (strategy.mean, strategy.worths, strategy.to_toml()) == (mean, worths, text_of(name))

"""Games too large to solve or read whole for one question. Most tests lower that threshold."""

import json
import pickle
import signal
import sys
import tracemalloc

import h5py
import numpy as np
import pytest

import yahtzee_solver as ys
from samples import random_positions
from terminals import at_a_terminal
from yahtzee_solver.engine import forward, work
from yahtzee_solver.engine.average import solving, source
from yahtzee_solver.engine.engine import Engine

RULES = ys.Rules.load("yacht").replace(yahtzee_bonus=20, upper_threshold=30)
START = ys.State(RULES)
LATE = ys.State(RULES, open=["sixes", "yahtzee", "chance", "full house"], upper=20)
MAXI = ys.State("maxi-yatzy")


@pytest.fixture(scope="module")
def whole():
    return ys.solve(RULES)


@pytest.fixture
def solves(monkeypatch, empty_store, engine):
    """The filled boxes that each solve starts from, with every table counted as large."""
    roots, solve_values = [], source.solve_values

    def counted(rules, root=0, *rest):
        roots.append(root)
        return solve_values(rules, root, *rest)

    monkeypatch.setattr(work, "LARGE_CELLS", 1000)
    monkeypatch.setattr(source, "solve_values", counted)
    return roots


def damage(path, filled):
    with h5py.File(path) as file:
        widths = file["slots"][()].max(axis=1) + 1
        place = file["values"].id.get_offset() + 8 * sum(widths[np.arange(filled) % 64].tolist())
    with path.open("r+b") as file:
        file.seek(place)
        file.write(b"damage")


@pytest.mark.slow
def test_maxi_yatzy_has_its_published_optimum(maxi_yatzy_file):
    """jokkebk/maxiyatzy prints 383.305402685."""
    table = ys.Table.load(maxi_yatzy_file)
    assert table.expected_remaining(MAXI) == pytest.approx(383.305402685, abs=1e-8)
    assert table._values.nbytes < 10**6
    assert maxi_yatzy_file.stat().st_size < 300e6
    games = ys.simulate(lambda *position: table.best_action(*position), 300, "maxi-yatzy")
    assert abs(games.mean - 383.3054) < 4 * games.stderr


def test_a_late_position_solves_only_what_can_follow(whole, solves, empty_store):
    assert ys.rank_actions(LATE, "12366") == whole.rank_actions(LATE, "12366")
    later = LATE.after("chance", "12366")
    assert ys.expected_remaining(later) == whole.expected_remaining(later)
    assert ys.explain(LATE, "12366").first.upper_bonus_chance > 0.9
    assert ys.score_distribution(LATE).mean == pytest.approx(whole.expected_remaining(LATE))
    assert (solves, empty_store.exists()) == ([LATE.cell.filled] * 2, False)


def test_many_endgames_give_way_to_the_whole_game(solves):
    for state in ys.states_from_arrays([f for f in range(4096) if f.bit_count() == 4], 0, 0, RULES):
        ys.expected_remaining(state)
    assert solves[17:] == [0]


def test_a_look_up_reads_only_its_part(whole, solves):
    ys.get_table(RULES)
    with Engine().in_use() as engine:
        assert ys.rank_actions(START, "12366") == whole.rank_actions(START, "12366")
        stored = engine.values.stored(RULES)
        block = 8 * np.sum(stored.store.subtotal_slots().max(axis=1) + 1)
        assert stored.nbytes == (7 + 1) * block  # only a filled Yahtzee box has the second flag
        for rows in (5, 3000):
            arrays = random_positions(RULES, rows)
            found = ys.get_table(RULES).action_values(*arrays)
            assert np.array_equal(found, whole.action_values(*arrays))
    assert np.array_equal(ys.Table.load(ys.table_path(RULES)).values, whole.values)
    assert solves == [0]


def test_damage_is_found_when_its_block_is_read(whole, solves):
    ys.get_table(RULES)
    damage(ys.table_path(RULES), LATE.cell.filled)
    named = ys.Table.load(ys.table_path(RULES))
    assert named.best_action(START, "12366") == whole.best_action(START, "12366")
    for ask in (lambda: named.expected_remaining(LATE), lambda: pickle.dumps(named)):
        with pytest.raises(ys.TableError, match="damaged"):
            ask()
    with Engine().in_use(), pytest.warns(ys.TableWarning, match="damaged.*Rebuilding"):
        assert ys.expected_remaining(LATE) == whole.expected_remaining(LATE)
    assert np.array_equal(ys.Table.load(ys.table_path(RULES)).values, whole.values)


def test_a_table_that_is_removed_while_in_use_is_rebuilt(whole, solves):
    ys.expected_remaining(START)
    ys.table_path(RULES).unlink()
    with pytest.warns(ys.TableWarning, match="No such file.*Rebuilding"):
        assert ys.expected_remaining(LATE) == whole.expected_remaining(LATE)


def test_a_large_table_in_the_first_format_still_opens(whole, solves, monkeypatch):
    with monkeypatch.context() as before:
        before.setattr(work, "LARGE_CELLS", 10**9)
        whole.save(ys.table_path(RULES))
    with h5py.File(ys.table_path(RULES)) as file:
        assert file.attrs["format_version"] == 1
    assert (ys.expected_remaining(LATE), solves) == (whole.expected_remaining(LATE), [])


def test_why_solves_once(solves):
    first = ys.explain(START, "12366")
    assert str(first).startswith("'keep 6 6' beats")
    assert solves == [0]
    assert first.first.upper_bonus_chance > 0  # only this needs the second table
    with Engine().in_use():
        assert ys.explain(START, "12366").first.upper_bonus_chance == first.first.upper_bonus_chance
    assert solves == [0, 0]


@pytest.fixture(scope="module")
def rich():
    """Eighteen boxes of up to 1,000 points."""
    rules = ys.Rules.load()
    for number, name in enumerate("abcde"):
        rules = rules.with_box(name, lambda dice, n=number: (sum(dice) + n) ** 3 % 1001)
    return ys.State(rules)


@pytest.mark.parametrize(
    ("ask", "cause"),
    [
        (lambda rich: ys.best_chance(rich, 3000), r"at least [\d,]+ MB.*aim lower, ask later"),
        (lambda rich: ys.best_action(rich, "12345", need=2000), r"at least [\d,]+ MB"),
        (lambda rich: ys.best_chance(MAXI, 400), r"20 boxes open take at least .* MB; ask later"),
        (lambda rich: ys.score_distribution(rich), r"at least [\d,.]+ GB.*simulate or grade"),
        (lambda rich: ys.score_distribution(MAXI, "greedy"), r"at least [\d,.]+ GB"),
        (lambda rich: ys.grade("greedy", 9, "maxi-yatzy", target=400), "at least"),
    ],
)
def test_what_cannot_fit_is_refused_before_any_solve(ask, cause, rich, engine, monkeypatch):
    monkeypatch.setattr(solving, "solve_backward", lambda *_: pytest.fail("it began to solve"))
    tracemalloc.start()
    with pytest.raises(ys.YahtzeeError, match=cause):
        ask(rich)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 100e6


def test_a_target_that_needs_no_table_is_answered_for_any_game():
    assert [ys.best_chance(MAXI, need) for need in (0, 1000)] == [1, 0]


@pytest.mark.slow
def test_what_needs_the_exact_distribution_does_without(command, tmp_path, monkeypatch):
    exact = ys.score_distribution(ys.State("generala"), "box-means").mean
    monkeypatch.setattr(forward, "MAX_LAYER_BYTES", 1000)
    (tmp_path / "rules.toml").write_text('base = "generala"')
    arguments = ["--rules", tmp_path / "rules.toml", "--report", tmp_path / "report.html"]
    found = json.loads(command("grade", "box-means", *arguments, "--json"))
    assert found["players"][0]["mean"] == pytest.approx(exact, abs=2)
    assert "exact curve is left out" in (tmp_path / "report.html").read_text()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("question", "bar"),
    [
        ("123456 --rules maxi-yatzy", "Solving maxi-yatzy"),
        ("12345 --rules yatzy --need 300", "Solving targets"),
    ],
)
def test_a_long_solve_shows_a_bar_and_stops_on_ctrl_c(question, bar, empty_store):
    advise = [sys.executable, "-m", "yahtzee_solver", "advise", *question.split()]
    with at_a_terminal(advise) as (process, read_screen):
        read_screen(until=bar)
        process.send_signal(signal.SIGINT)
        assert read_screen().strip().endswith("yahtzee: interrupted")
        assert (process.wait(), process.stdout.read()) == (130, "")

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import h5py
import pytest

import yahtzee_solver as ys
from samples import ROOT
from yahtzee_solver.engine.average import source
from yahtzee_solver.engine.engine import Engine
from yahtzee_solver.engine.files import folder

YACHT = pytest.approx(191.7743691883)


def start_value(rules="yacht"):
    return ys.get_table(rules).values[0, 0, 0]


def test_a_missing_table_is_solved_once_and_stored(empty_store, monkeypatch):
    solved, solve = [], source.solve_values
    monkeypatch.setattr(source, "solve_values", lambda *a, **k: solved.append(a) or solve(*a, **k))
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(start_value, ["yacht"] * 4)) == [YACHT] * 4
    assert len(solved) == 1
    assert list(empty_store.iterdir()) == [empty_store / "yacht.h5"] == [ys.table_path("yacht")]


@pytest.mark.skipif(ROOT / "solver" not in Path(ys.__file__).parents, reason="it is installed")
def test_a_checkout_keeps_its_tables_in_data(monkeypatch):
    monkeypatch.delenv("YAHTZEE_TABLES")
    assert ys.table_path() == ROOT / "data" / "basic.h5"


def test_a_damaged_table_is_rebuilt(empty_store):
    empty_store.mkdir()
    ys.table_path("yacht").write_text("rubbish")
    with pytest.warns(ys.TableWarning, match="Rebuilding"):
        assert start_value() == YACHT
    assert ys.Table.load(ys.table_path("yacht")).values[0, 0, 0] == YACHT


def test_a_table_under_the_wrong_name_is_rebuilt(empty_store):
    ys.solve("basic").save(ys.table_path("yacht"))
    with pytest.warns(ys.TableWarning, match="other rules"):
        assert start_value() == YACHT


def test_a_newer_table_is_left_alone(empty_store):
    path = ys.table_path("yacht")
    ys.solve("yacht").save(path)
    with h5py.File(path, "r+") as file:
        file.attrs["format_version"] = 6
    before = path.read_bytes()
    with pytest.warns(ys.TableWarning, match="upgrade"):
        assert start_value() == YACHT
    assert path.read_bytes() == before


def test_an_unwritable_folder_costs_only_a_warning(empty_store):
    empty_store.write_text("a file where the folder should be")
    with pytest.warns(ys.TableWarning, match="cannot write"):
        assert start_value() == YACHT


def test_an_edited_file_never_meets_a_stale_table(tmp_path, empty_store):
    path = tmp_path / "basic.toml"
    path.write_text('base = "yacht"')
    assert (start_value(path), ys.table_path(path).name) == (YACHT, "yacht.h5")
    assert ys.get_table(path).rules.name == "basic.toml"
    assert ys.get_table("yacht").rules.name == ys.Table.load(ys.table_path(path)).rules.name
    path.write_text('base = "yacht"\nupper_bonus = 99')
    assert start_value(path) > 200


@pytest.mark.slow
@pytest.mark.posix
def test_a_child_forked_during_a_solve_still_works(empty_store):
    program = """
import multiprocessing, threading, yahtzee_solver as ys
busy = threading.Thread(target=ys.get_table, args=["yatzy"])
busy.start()
with multiprocessing.get_context("fork").Pool(2) as pool:
    print(*pool.map(ys.expected_remaining, [ys.State("yacht"), ys.State("yatzy")]))
"""
    output = subprocess.check_output([sys.executable, "-W", "ignore", "-c", program], timeout=60)
    assert list(map(float, output.split())) == [YACHT, pytest.approx(248.4399893779)]


def test_no_import_is_under_way_for_a_fork_to_inherit(empty_store):
    program = """
import sys, yahtzee_solver as ys
from yahtzee_solver.lazy import NO_FORK
get_table, best_chance, State = ys.get_table, ys.best_chance, ys.State
sys.addaudithook(lambda what, it: what == "import" and (NO_FORK._is_owned() or print(it[0])))
get_table("yacht"), best_chance(State("generala"), need=100)
"""
    for _ in ("solved", "read"):
        assert subprocess.check_output([sys.executable, "-c", program]).split() == []


@pytest.mark.posix
def test_an_installed_package_keeps_its_tables_in_the_users_cache(monkeypatch, tmp_path):
    monkeypatch.delenv("YAHTZEE_TABLES")
    monkeypatch.setattr(folder, "__file__", "/site-packages/yahtzee_solver/engine/files/folder.py")
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    assert ys.table_path() == tmp_path / "yahtzee-solver" / "basic.h5"


def test_house_rules_that_score_like_a_preset_share_its_table(empty_store):
    kniffel = ys.Rules.load().replace(yahtzee_bonus=50)
    assert ys.table_path(kniffel).name == "kniffel.h5"


def test_an_engine_without_files_needs_no_h5py(empty_store):
    program = """
import sys
sys.modules["h5py"] = sys.modules["platformdirs"] = None
import yahtzee_solver as ys
from yahtzee_solver.engine.engine import Engine
with Engine(has_files=False).in_use():
    late = ys.State("yacht", open="sixes, chance", upper=45)
    ys.explain(late, "11666", need=50), ys.win_chance(late, late, lead=3)
    print(ys.expected_remaining(ys.State("yacht")))
"""
    assert float(subprocess.check_output([sys.executable, "-c", program])) == YACHT
    assert not empty_store.exists()


@pytest.mark.slow
def test_tables_of_every_kind_share_one_budget(engine, empty_store, monkeypatch):
    monkeypatch.setenv("YAHTZEE_TARGET_MB", "3")
    kinds = set()
    for bonus in range(1, 9):
        rules = ys.Rules.load("yacht").replace(upper_bonus=bonus)
        late = ys.State(rules, open="fives, sixes, chance, yahtzee", upper=30)
        ys.explain(late, "11666", need=60), ys.win_chance(late, late, lead=3, exact=True)
        tables = engine.cache.tables.values()
        on_top = [table for table in tables if table.exempt_as and table.rules == rules]
        assert len(on_top) == 2
        assert sum(table.nbytes for table in tables if table not in on_top) <= 3 * 10**6
        kinds |= {type(table).__name__ for table in tables}
    assert kinds == {"Values", "Bounds", "TargetTable", "DuelTable"}


@pytest.mark.slow
def test_few_tables_stay_open_however_small(empty_store):
    with Engine(has_files=False).in_use() as engine:
        for bonus in range(150):
            start_value(ys.Rules.load("forced-yatzy").replace(upper_bonus=bonus))
    assert 1 < len(engine.cache.tables) < 150

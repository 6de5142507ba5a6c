"""Tables that keep only the subtotals that a game can reach, beside whole ones."""

import hashlib
import pickle
import zlib
from itertools import product

import h5py
import numpy as np
import pytest

import yahtzee_solver as ys
from samples import HOUSE_RULES, as_objects, random_positions
from yahtzee_solver._native.solve import Solver
from yahtzee_solver.engine import work
from yahtzee_solver.engine.average import solving
from yahtzee_solver.engine.average.solving import new_store
from yahtzee_solver.engine.average.values import solve_values
from yahtzee_solver.engine.backward import cards_after
from yahtzee_solver.engine.engine import Engine

pytestmark = pytest.mark.kernel

SHORT = ys.Rules.load("yacht").replace(remove=["4k", "small straight", "large straight"])
GAMES = {
    "upper bonus": SHORT,
    "Yahtzee bonus": SHORT.replace(yahtzee_bonus=100, joker="forced", upper_threshold=40),
    "forced order": ys.Rules.load("forced-yatzy"),
    "forced order and Yahtzee bonus": SHORT.replace(order="forced", yahtzee_bonus=20),
    "no upper bonus": ys.Rules.load("generala"),
    "highest threshold": SHORT.replace(upper_threshold=105, rolls=1),
    "three dice": ys.Rules.load("generala").replace(
        dice=3, remove=["Escalera", "Full", "Poker", "Generala"], upper_bonus=9, upper_threshold=30
    ),
    "own box": HOUSE_RULES["own box"],
}


@pytest.fixture(scope="module", params=GAMES)
def whole(request):
    return ys.solve(GAMES[request.param])


@pytest.fixture
def compact(whole, monkeypatch):
    """Every table counts as large."""
    monkeypatch.setattr(work, "LARGE_CELLS", 10)
    return ys.solve(whole.rules)


def every_cell(rules):
    """Return `filled`, `upper` and `yahtzee_50`, in the order of `Table.values`."""
    flags, rows, subtotals = rules.settings.table_shape()
    flag, row, upper = np.indices((flags, rows, subtotals)).reshape(3, -1)
    return 2**row - 1 if rules.order == "forced" else row, upper, flag


def reachable_cells(rules):
    filled, upper, flag = every_cell(rules)
    can_be_made = np.zeros((64, rules.upper_threshold + 1), bool)
    for boxes in range(64):
        sums = {0}
        for face in (face for face in range(1, 7) if boxes >> face - 1 & 1):
            sums = {total + face * dice for total, dice in product(sums, range(rules.dice + 1))}
        can_be_made[boxes, np.minimum(list(sums), rules.upper_threshold)] = True
    is_reached = can_be_made[filled % 64, upper]
    return filled[is_reached], upper[is_reached], flag[is_reached]


@pytest.mark.parametrize(
    ("dice", "threshold", "slots"), [(5, 63, 1618), (6, 75, 1960), (6, 84, 1774)]
)
def test_the_number_of_slots(dice, threshold, slots):
    rules = ys.Rules.load("maxi-yatzy" if dice == 6 else "basic").replace(upper_threshold=threshold)
    assert new_store(rules, 0, whole=False).size == slots * 2 ** (len(rules.boxes) - 6)


def test_what_a_game_can_reach_needs_no_second_solve(whole, compact, monkeypatch):
    monkeypatch.setattr(solving, "solve_backward", lambda *_: pytest.fail("it solved again"))
    cells = reachable_cells(whole.rules)
    assert compact._values.array.size < whole.values.size
    assert compact.state_values(*cells).tobytes() == whole.state_values(*cells).tobytes()
    games = [ys.simulate(ys.batched(t.best_actions), 200, whole.rules) for t in (whole, compact)]
    assert np.array_equal(games[0].scores, games[1].scores)


def test_every_kernel_gives_the_whole_tables_bits(whole, kernel):
    cells = reachable_cells(whole.rules)
    found = ys.Table(whole.rules, solve_values(whole.rules)).state_values(*cells)
    assert found.tobytes() == whole.state_values(*cells).tobytes()


@pytest.mark.parametrize("is_whole", [True, False])
@pytest.mark.parametrize("repeats", [1, 130])
@pytest.mark.sweep
def test_cards_that_share_vectors_get_the_bits_that_they_get_alone(kernel, is_whole, repeats):
    rules = SHORT.replace(extra_rolls=1)
    root = rules.all_filled - 2**7 + 1
    order, _ = cards_after(rules, root)
    found = []
    for step, cards in [(1, order), (len(order) * repeats, order.repeat(repeats))]:
        store = new_store(rules, root, is_whole)
        store.hold(array := np.zeros(store.size))
        solver = Solver(store, cards)
        for start in range(0, len(cards), step):
            solver(start, start + step)
        found.append(array.tobytes())
    assert found[0] == found[1] == solve_values(rules, root, is_whole).array.tobytes()


@pytest.mark.parametrize("way", ["solved", "pickled", "saved", "saved and pickled"])
@pytest.mark.sweep
def test_every_cell_can_be_asked_for(whole, compact, way, tmp_path):
    def table():
        found = ys.Table.load(tmp_path / "table.h5") if "saved" in way else ys.solve(whole.rules)
        return pickle.loads(pickle.dumps(found)) if "pickled" in way else found

    compact.save(tmp_path / "table.h5")
    assert table().values.tobytes() == whole.values.tobytes()
    assert table().state_values(*every_cell(whole.rules)).tobytes() == whole.values.tobytes()


def positions(rules, count):
    filled, upper, flag, dice, rolls_left = random_positions(rules, count)
    if rules.order == "forced":
        filled = 2 ** (filled % len(rules.boxes)) - 1
    return filled, upper, flag, dice[:, : rules.dice], rolls_left


def test_moves_in_any_cell(whole, compact):
    arrays = positions(whole.rules, 2000)
    for ask in (ys.Table.action_values, ys.Table.best_actions):
        assert ask(ys.solve(whole.rules), *arrays).tobytes() == ask(whole, *arrays).tobytes()
    for position in as_objects(whole.rules, arrays)[:200]:
        assert compact.best_action(*position) == whole.best_action(*position)
        assert compact.rank_actions(*position) == whole.rank_actions(*position)
        assert compact.expected_remaining(position[0]) == whole.expected_remaining(position[0])


def test_a_bad_row_is_named_before_the_rest_is_solved(monkeypatch):
    table = ys.Table(SHORT, solve_values(SHORT))
    monkeypatch.setattr(solving, "solve_backward", lambda *_: pytest.fail("it solved again"))
    with pytest.raises(ys.PositionError, match="row 1"):
        table.state_values([0, 0], [50, 64], 0)


def test_other_goals_from_a_subtotal_that_no_game_reaches():
    (state,) = ys.states_from_arrays([0b111000001], 40, 0, SHORT)

    def answers():
        return (
            ys.explain(state, "12456"),
            ys.rank_actions(state, "12456", need=60),
            ys.win_chance(state, [ys.State(SHORT)] * 3, lead=[80] * 3, quick=True),
            ys.score_distribution(state).mean,
        )

    with Engine(has_files=False).in_use() as engine:
        found = answers()
        assert not engine.values.covering(state).store.has(state.cell)
    assert found == answers()


def test_a_small_game_is_stored_whole_wherever_it_comes_from(tmp_path):
    with Engine(has_files=False).in_use():
        ys.get_table(SHORT).save(tmp_path / "compact.h5")
    ys.solve(SHORT).save(tmp_path / "whole.h5")
    assert (tmp_path / "compact.h5").read_bytes() == (tmp_path / "whole.h5").read_bytes()


def test_plain_h5py_reads_the_documented_layout(whole, compact, tmp_path):
    compact.save(tmp_path / "table.h5")
    with h5py.File(tmp_path / "table.h5") as file:
        assert file.attrs["format_version"] == 3
        slots, values, checksums = (file[n][()] for n in ("slots", "values", "block_checksums"))
        covered = file["rules"][()], file["points"][()], slots, checksums
        assert file.attrs["checksum"].decode() == hashlib.sha256(b"".join(covered)).hexdigest()
    filled, _, flag = (array[:: slots.shape[1]] for array in every_cell(whole.rules))
    is_possible = (flag == 0) | (filled & whole.rules.yahtzee_bit > 0)
    starts = np.append(0, np.cumsum((slots.max(axis=1) + 1)[filled % 64] * is_possible))
    slot = slots[filled % 64]
    is_held = (slot >= 0) & is_possible[:, None]
    expected = whole.values.reshape(slot.shape)[is_held]
    assert np.array_equal(values[(starts[:-1, None] + slot)[is_held]], expected)
    assert starts[-1] == len(values)
    blocks = np.split(values, starts[64:-1:64])
    assert [zlib.crc32(block) for block in blocks] == checksums.tolist()


class TestDamage:
    RULES = GAMES["Yahtzee bonus"]

    @pytest.fixture
    def path(self, monkeypatch, empty_store, engine):
        monkeypatch.setattr(work, "LARGE_CELLS", 10)
        ys.solve(self.RULES).save(path := ys.table_path(self.RULES))
        return path

    def read_everything(self, table):
        return table.state_values(*reachable_cells(self.RULES)).tobytes()

    @pytest.mark.parametrize(
        ("name", "change", "cause"),
        [
            ("slots", lambda slots: slots[::-1], "slots does not match its rules"),
            ("slots", lambda slots: slots[:, 1:], "slots has shape"),
            ("slots", lambda slots: slots.astype("i4"), "slots holds int32"),
            ("slots", None, "values has shape"),
            ("values", lambda values: values[:-1], "values has shape"),
            ("values", lambda values: values.astype("f4"), "values holds float32"),
            ("values", lambda values: values[::-1], "a block does not match its checksum"),
            ("values", None, "values"),
            ("block_checksums", lambda sums: sums ^ 1, "the checksum does not match"),
            ("block_checksums", lambda sums: sums[1:], "block_checksums has shape"),
            ("block_checksums", None, "block_checksums"),
        ],
    )
    def test_a_named_file_is_refused_and_a_stored_one_rebuilt(self, path, name, change, cause):
        sound = self.read_everything(ys.Table.load(path))
        with h5py.File(path, "r+", libver=("v110", "v110")) as file:
            array = file[name][()]
            del file[name]
            if change:
                file[name] = change(array)
        with pytest.raises(ys.TableError, match=cause):
            self.read_everything(ys.Table.load(path))
        with pytest.warns(ys.TableWarning, match=f"{cause}.*Rebuilding"):
            assert self.read_everything(ys.get_table(self.RULES)) == sound
        assert self.read_everything(ys.Table.load(path)) == sound

    @pytest.mark.slow
    def test_a_flipped_bit_is_caught_or_harmless(self, path):
        content, rng, caught = path.read_bytes(), np.random.default_rng(0), 0
        sound = ys.Table.load(path)._values.read_all().tobytes()
        start = content.index(sound)
        others = [*range(start), *range(start + len(sound), len(content))]
        for place in [*rng.choice(others, 150), *rng.integers(start, start + len(sound), 30)]:
            damaged = bytearray(content)
            damaged[place] ^= 1 << int(rng.integers(8))
            path.write_bytes(damaged)
            try:
                assert ys.Table.load(path)._values.read_all().tobytes() == sound
            except ys.TableError:
                caught += 1
        assert caught > 130

    def test_a_file_that_is_cut_short_while_in_use(self, path):
        table = ys.Table.load(path)
        path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])
        with pytest.raises(ys.TableError, match="damaged"):
            self.read_everything(table)

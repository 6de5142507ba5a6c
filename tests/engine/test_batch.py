import tracemalloc

import numpy as np
import pytest

import yahtzee_solver as ys
from samples import EVERY_KIND, as_objects, random_positions

pytestmark = pytest.mark.kernel

OFFICIAL = ys.Rules.load("official")


@pytest.fixture
def table():
    return ys.get_table(OFFICIAL)


def single_value(state, dice, rolls_left, column):
    try:
        action = ys.action_from_column(column, dice, state.rules)
        return ys.action_value(state, dice, action, rolls_left)
    except ys.IllegalMoveError:
        return -np.inf


@pytest.mark.parametrize("name", EVERY_KIND)
def test_batches_equal_the_single_look_ups(name, kernel):
    rules = EVERY_KIND[name]
    table = ys.get_table(rules)
    arrays = random_positions(rules, 501)
    positions = as_objects(rules, arrays)
    assert table.state_values(*arrays[:3]).tolist() == [
        ys.expected_remaining(state) for state, _, _ in positions
    ]
    assert table.best_actions(*arrays).tolist() == [
        ys.action_to_column(ys.best_action(*position), position[1], rules) for position in positions
    ]
    for row, position in zip(table.action_values(*arrays)[:30], positions, strict=False):
        assert row.tolist() == [single_value(*position, column) for column in range(len(row))]


def test_threads_change_nothing(table):
    arrays = random_positions(OFFICIAL, 30_000)
    for method in (table.action_values, table.best_actions):
        assert np.array_equal(method(*arrays, threads=1), method(*arrays, threads=3))


@pytest.mark.parametrize("dtype", ["i1", "u1", "i2", ">u2", "u4", "i8", "u8"])
def test_any_integers_in_any_layout(table, dtype):
    filled, *others = random_positions(OFFICIAL, 50)
    arrays = [filled % 128, *others]
    awkward = [np.asfortranarray(np.repeat(a.astype(dtype), 2, axis=0))[::-2] for a in arrays]
    for array in awkward:
        array.flags.writeable = False
    assert np.array_equal(table.action_values(*awkward), table.action_values(*arrays)[::-1])


def test_empty_batches_and_whole_columns(table):
    assert table.state_values([], [], []).shape == (0,)
    assert table.action_values([], [], [], np.empty((0, 5), int), []).shape == (0, 45)
    assert table.best_actions([], 0, False, [], 2).shape == (0,)
    assert table.best_actions([0], 0, False, [[6, 1, 6, 1, 6]], 2).tolist() == [0b10101]


@pytest.mark.parametrize(
    ("field", "value", "cause"),
    [
        (0, 2**13, "filled is 8192"),
        (0, 2**32, "filled is 4294967296"),
        (0, 2**13 - 1, "the card is full"),
        (1, -1, "upper is -1"),
        (1, 64, "upper is 64"),
        (2, 2, "yahtzee_50 is 2"),
        (3, 0, r"dice is \[0"),
        (3, 7, r"dice is \[7"),
        (4, 3, "rolls_left is 3"),
    ],
)
def test_the_first_bad_row_is_named(table, field, value, cause):
    arrays = [array.astype(np.int64) for array in random_positions(OFFICIAL, 20_000)]
    arrays[field][[9000, 17_000]] = value
    for method in (table.action_values, table.best_actions):
        with pytest.raises(ys.PositionError, match=f"row 9000: {cause}"):
            method(*arrays, threads=2)


@pytest.mark.parametrize(
    ("arrays", "cause"),
    [
        (([0], [0, 0], [0], [[1] * 5], [0]), r"upper has shape \(2,\), expected \(1,\)"),
        (([0], [0], [0], [[1] * 4], [0]), r"dice has shape \(1, 4\)"),
        (([[0]], [0], [0], [[1] * 5], [0]), r"filled has shape \(1, 1\)"),
        (([0], np.zeros(1), [0], [[1] * 5], [0]), "upper is an array of float64"),
        (([0, 0], [0, [1, 2]], 0, [[1] * 5] * 2, 0), r"row 1: upper is \[1, 2\]"),
        (([0, 2**63], 0, 0, [[1] * 5] * 2, 0), "row 1: filled is"),
        (([0, 0], 0, 0, [[1] * 5, [1] * 4], 0), "row 1: dice"),
        ((np.uint64([2**64 - 1]), 0, 0, [[1] * 5], 0), "row 0: filled is 18446744073709551615"),
    ],
)
def test_bad_arrays(table, arrays, cause):
    with pytest.raises(ys.PositionError, match=cause):
        table.action_values(*arrays)


def test_memory_grows_only_with_the_output(table):
    arrays = [array.astype(np.int16) for array in random_positions(OFFICIAL, 300_000)]
    tracemalloc.start()
    columns = table.best_actions(*arrays, threads=1)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < columns.nbytes + 1_500_000


def test_states_convert_both_ways():
    states = [state for state, _, _ in as_objects(OFFICIAL, random_positions(OFFICIAL, 100))]
    assert ys.states_from_arrays(*ys.states_to_arrays(states), OFFICIAL) == states
    with pytest.raises(ys.PositionError, match="row 1 is under basic"):
        ys.states_to_arrays([states[0], ys.State()])
    with pytest.raises(ys.PositionError, match="row 1: upper is 64"):
        ys.states_from_arrays([0, 0], [0, 64], False, OFFICIAL)

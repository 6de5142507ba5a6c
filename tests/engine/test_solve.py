import hashlib
from fractions import Fraction

import numpy as np
import pytest

import twin
import yahtzee_solver as ys
from samples import EVERY_KIND, as_objects, random_positions
from yahtzee_solver.engine.goal import AVERAGE

pytestmark = pytest.mark.kernel

# Glenn 2006 (basic), Verhoeff 1999 (free-joker), and open-source solvers for the further digits.
PUBLISHED = {
    "basic": 245.8707745141,
    "official": 254.5877287345,
    "free-joker": 254.5896094820,
    "no-joker": 253.9702411898,
    "yatzy": 248.4399893779,
    "yacht": 191.7743691883,
    "kniffel": 249.5569217800,
    ys.Rules.load("forced-yatzy").replace(upper_threshold=63): 122.5585273964,
    # These three are from a NumPy solver that shares no code with this one.
    "forced-yatzy": 150.2167965110,
    "classic-yacht": 166.9550677046,
    "generala": 151.8989551830,
    ys.Rules.load().replace(five_of_a_kind_is_full_house=True): 245.9047283707,
}


@pytest.mark.parametrize(("rules", "value"), PUBLISHED.items())
def test_published_values(rules, value):
    assert ys.expected_remaining(ys.State(rules)) == pytest.approx(value, abs=1e-9)


@pytest.mark.parametrize("threads", [1, 3])
@pytest.mark.parametrize("name", ["official", "one roll", "own box"])
def test_every_kernel_and_thread_count_gives_the_same_bits(name, threads, kernel, tables):
    assert ys.solve(EVERY_KIND[name], threads=threads).values.tobytes() == tables[name]


@pytest.fixture(scope="module")
def tables():
    names = ["official", "one roll", "own box"]
    return {name: ys.solve(EVERY_KIND[name], threads=2).values.tobytes() for name in names}


def test_the_signature_of_the_results():
    """Pins the bits across machines and compilers. A new order of sums may change it."""
    values = ys.get_table("official").values.astype("<f8")
    assert hashlib.sha256(values.data).hexdigest()[:16] == "b223729f869bf7f4"


def test_a_sub_game_in_exact_fractions(kernel):
    state = ys.State("official", open=["sixes", "large straight"], upper=45, yahtzee_50=True)
    exact = twin.expected(state, Fraction)
    assert isinstance(exact, Fraction)
    assert abs(Fraction(ys.solve("official").expected_remaining(state)) - exact) < 1e-12


@pytest.mark.parametrize("name", EVERY_KIND)
@pytest.mark.sweep
def test_sub_games_against_the_plain_solver(name):
    rules = EVERY_KIND[name]
    upper = min(rules.upper_threshold - 1, 54)
    state = ys.State(rules, open=["fours", "yahtzee", rules.boxes[8]], upper=upper)
    assert ys.expected_remaining(state) == pytest.approx(twin.expected(state), abs=1e-11)


@pytest.mark.parametrize("name", EVERY_KIND)
@pytest.mark.sweep
def test_any_cell_follows_from_its_successors(name):
    rules = EVERY_KIND[name]
    table = ys.get_table(rules)
    for state, dice, rolls_left in as_objects(rules, random_positions(rules, 20)):
        turn = twin.Turn(state, lambda earned, after: earned + table.expected_remaining(after))
        assert table.expected_remaining(state) == pytest.approx(turn.value, abs=1e-11)
        expected = turn.action_values(dice, rolls_left)
        found = {action: table.action_value(state, dice, action, rolls_left) for action in expected}
        assert found == pytest.approx(expected, abs=1e-11)
        listed = {row.action for row in table.rank_actions(state, dice, rolls_left)}
        assert listed == set(expected) - {ys.Keep(dice)}


@pytest.mark.parametrize("name", ["official", "five rolls", "worthless yahtzee"])
def test_merged_subtotals_equal_their_own_solution(name, engine):
    """A turn that is solved from the goal alone takes one cell for itself, without merging."""
    rules = EVERY_KIND[name]
    for state, _, _ in as_objects(rules, random_positions(rules, 5000)):
        assert abs(ys.expected_remaining(state) - AVERAGE.turn(state).value) < 1e-11


def test_the_flag_is_ignored_while_the_yahtzee_box_is_open():
    values = ys.get_table("official").values
    is_open = np.arange(2**13) & 1 << 11 == 0
    assert np.array_equal(values[0, is_open], values[1, is_open])


@pytest.mark.parametrize("threads", [0, -1, 1.5, 257, "2"])
def test_bad_thread_counts(threads):
    with pytest.raises(ys.YahtzeeError, match="number of threads"):
        ys.solve(threads=threads)


def test_an_unknown_kernel(monkeypatch):
    monkeypatch.setenv("YAHTZEE_KERNEL", "avx3")
    with pytest.raises(ys.YahtzeeError, match=r"runs only .*baseline"):
        ys.solve()

import h5py
import numpy as np
import pytest

import twin
import yahtzee_solver as ys
from samples import EVERY_KIND, as_objects, random_positions
from yahtzee_solver.engine.target import source
from yahtzee_solver.engine.target.size import fewest_chances
from yahtzee_solver.engine.work import Duration

LATE = ys.State("official", open=["fours", "sixes", "yahtzee", "chance"], upper=39)
SMALL = "base = 'yacht'\nupper_threshold = 2\nrolls = 2"

pytestmark = pytest.mark.usefixtures("engine")


@pytest.fixture
def solves(monkeypatch):
    """The size of each solve."""
    sizes, solve = [], source.solve_targets

    def counted(state, need, needs, *rest):
        sizes.append(needs.size)
        return solve(state, need, needs, *rest)

    monkeypatch.setattr(source, "solve_targets", counted)
    return sizes


def curve(state, size, **keywords):
    return [ys.best_chance(state, need, **keywords) for need in reversed(range(size))][::-1]


@pytest.mark.kernel
@pytest.mark.parametrize("name", EVERY_KIND)
@pytest.mark.sweep
def test_against_the_plain_solver(name):
    rules = EVERY_KIND[name]
    upper = min(rules.upper_threshold - 1, 54)
    state = ys.State(rules, open=["fours", "yahtzee", "large straight"], upper=upper)
    expected = twin.chances(state, 350)
    assert curve(state, 350) == pytest.approx(expected, rel=1e-5, abs=0)
    turn = twin.chance_turn(state, 350)
    for dice, need in [("44444", 120), ("12345", 41), ("22446", 60), ("66666", 8), ("11356", 349)]:
        for rolls_left in range(rules.rolls):
            values = turn.action_values(ys.Keep(dice).dice, rolls_left)
            for row in ys.rank_actions(state, dice, rolls_left, need=need):
                assert row.value == pytest.approx(values[row.action][need], rel=1e-5, abs=0)


@pytest.mark.kernel
def test_the_same_bits_from_any_kernel_thread_count_and_first_question(kernel, monkeypatch, engine):
    found = curve(LATE, 300, threads=3)
    monkeypatch.setenv("YAHTZEE_KERNEL", "baseline")
    for need in (40, 130, 299):
        engine.cache.tables.clear()
        assert ys.best_chance(LATE, need, threads=1) == found[need]


@pytest.mark.slow
def test_the_published_chances():
    """From a public study of the free-joker game."""
    found = curve(ys.State("free-joker"), 501, progress=False)
    percents = [round(100 * found[need], 2) for need in (150, 200, 250, 300, 350, 400, 500)]
    assert percents == [99.79, 91.08, 54.19, 17.60, 9.76, 4.93, 1.00]


@pytest.mark.slow
def test_the_whole_basic_game():
    found = curve(ys.State(), 377, progress=False)
    assert found[200:301:50] == pytest.approx([0.909943, 0.535432, 0.125478], abs=2e-6)
    assert found == sorted(found, reverse=True)
    average = ys.score_distribution(ys.State())
    assert all(found[need] >= average.at_least(need) * (1 - 1e-5) for need in range(377))
    assert (found[18], found[376]) == (1, 0)
    assert 1 > found[19] > found[375] > 0
    games = ys.simulate("target-230", 1500)
    assert games.at_least(230) == pytest.approx(found[230], abs=3.5 * 0.0118)


@pytest.mark.slow
def test_the_seeker_succeeds_as_often_as_computed(solves):
    rules = ys.Rules.load("yacht").replace(rolls=1, upper_threshold=2)
    games = ys.simulate(ys.players.target_seeker(125), 4000, rules)
    chance = ys.best_chance(ys.State(rules), 125)
    error = (chance * (1 - chance) / 4000) ** 0.5
    assert abs(games.at_least(125) - chance) < 3.5 * error
    assert len(solves) == 1


def test_a_safe_or_lost_target_leaves_the_best_average(solves):
    for need, chance in [(-5, 1), (0, 1), (10**6, 0)]:
        assert ys.best_chance(LATE, need) == chance
        ranking = ys.rank_actions(LATE, "14466", need=need)
        assert {(row.value, row.loss) for row in ranking} == {(chance, 0)}
        assert [row.action for row in ranking] == [r.action for r in ys.rank_actions(LATE, "14466")]
    assert sum(solves) == 0


@pytest.mark.parametrize("need", [0, 12, 40, 100, 10**6])
def test_the_best_action_heads_the_ranking_whether_or_not_moves_tie(need):
    for dice in LATE.rules.lattice.rolls[::5]:
        for rolls_left in range(3):
            best = ys.rank_actions(LATE, dice, rolls_left, need=need)[0]
            assert ys.best_action(LATE, dice, rolls_left, need=need) == best.action


def test_a_certain_move_beats_one_that_rounds_to_certain():
    state = ys.State(ys.Rules.load("yacht").replace(rolls=10), open=["chance"])
    best, second, *_ = ys.rank_actions(state, "11112", need=6)
    assert (best.action, best.value) == (ys.Keep("2"), 1)
    risky = next(
        row for row in ys.rank_actions(state, "11112", need=6) if row.action == ys.Keep(())
    )
    assert 1 - 1e-6 < risky.value < second.value == 1
    assert risky.loss > 0


def test_a_tiny_chance_is_not_thrown_away():
    state = ys.State(open=["ones", "twos", "threes", "fours", "fives", "yahtzee"], upper=0)
    best = ys.rank_actions(state, "11236", 1, need=5 + 10 + 15 + 20 + 25 + 50 + 35)[0]
    assert best.action == ys.Keep("11")
    assert 0 < best.value < 1e-9


def test_a_target_is_a_need_less_the_total():
    points = dict.fromkeys(LATE.filled, 0) | {"fives": 25, "threes": 12, "twos": 2}
    card = ys.Scorecard("official", points)
    assert ys.best_chance(card, target=139) == ys.best_chance(LATE, 100)
    assert ys.rank_actions(card, "12345", target=139) == ys.rank_actions(LATE, "12345", need=100)
    assert [ys.best_chance(ys.State(open=[]), need) for need in (0, 1)] == [1, 0]


@pytest.mark.parametrize(
    ("keywords", "cause"),
    [
        ({"need": 1.5}, "need is 1.5"),
        ({"need": 10, "target": 10}, "either need"),
        ({"target": 10}, "needs a Scorecard"),
        ({"need": 10, "single_turn": True}, "does not combine"),
    ],
)
def test_bad_goals(keywords, cause):
    with pytest.raises(ys.YahtzeeError, match=cause):
        ys.best_action(LATE, "12345", **keywords)


def test_the_budget_refuses_and_evicts(monkeypatch, solves, engine):
    monkeypatch.setenv("YAHTZEE_TARGET_MB", "1")
    with pytest.raises(ys.YahtzeeError, match=r"take \d+ MB, and the budget is 1 MB; ask later"):
        ys.best_chance(ys.State(), 250)
    assert solves == []
    for box in ("3k", "4k", "fh", "ss", "ls", "chance"):
        ys.best_chance(ys.State(open=["3s", "4s", "5s", "6s", "yahtzee", box], upper=9), 170)
    assert (
        4 * sum(solves)
        > 10**6
        >= sum(table.nbytes for table in engine.cache.tables.values() if not table.exempt_as)
    )


@pytest.mark.parametrize("name", EVERY_KIND)
@pytest.mark.sweep
def test_the_quick_size_is_a_close_lower_bound(name, engine):
    rules = EVERY_KIND[name]
    for state, _, _ in as_objects(rules, random_positions(rules, 12)):
        for need in (30, 120, 2000):
            assert fewest_chances(state, need) <= engine.targets.plan(state, need).size
    start = ys.State(rules)
    assert fewest_chances(start, 150) > 0.65 * engine.targets.plan(start, 150).size


@pytest.fixture
def stored(command, empty_store, tmp_path):
    (tmp_path / "small.toml").write_text(SMALL)
    assert "up to 200" in command("build", "--rules", tmp_path / "small.toml", "--targets", 200)
    return next(empty_store.glob("*.targets.h5")), ys.State(tmp_path / "small.toml")


def test_a_stored_table_replaces_a_long_solve(stored, solves, monkeypatch):
    path, state = stored
    monkeypatch.setattr(Duration, "of", lambda *_: Duration.LONG)
    found = ys.best_chance(state, 150)
    assert solves == []
    with h5py.File(path) as file:  # as documented
        assert file["chances"][file["start"][0, 0, 0] + 150 - file["certain"][0, 0, 0] - 1] == found
    assert 0 < ys.best_chance(state, 201, progress=False) < found == ys.best_chance(state, 150)
    assert len(solves) == 1


@pytest.mark.slow
def test_a_damaged_stored_table_is_not_believed(stored, monkeypatch, engine):
    path, state = stored
    expected = ys.best_chance(state, 150)
    whole = path.read_bytes()
    for position in np.random.default_rng(0).integers(20_000, len(whole), 20):
        path.write_bytes(whole[:position] + bytes([whole[position] ^ 4]) + whole[position + 1 :])
        with pytest.raises(ys.TableError, match="damaged"):
            engine.targets.load(path)
    engine.cache.tables.clear()
    monkeypatch.setattr(Duration, "of", lambda *_: Duration.LONG)
    with pytest.warns(ys.TableWarning, match="Solving this question instead"):
        assert ys.best_chance(state, 150, progress=False) == expected


def test_a_named_target_table(stored, command, refusal):
    path, _ = stored
    assert "Chance" in command("advise", "12345", "--table", path, "--target", 150)
    assert "up to 200" in refusal("advise", "12345", "--table", path, "--target", 201)
    assert "it is a yahtzee-solver target table" in refusal("advise", "12345", "--table", path)


def test_a_loop_over_rising_needs_solves_only_a_few_times(solves):
    rising = [ys.best_chance(LATE, need) for need in range(200)]
    assert len(solves) <= 7
    assert rising == curve(LATE, 200)

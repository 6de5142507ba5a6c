"""Extra and saved rolls, and boxes that need a Yahtzee. test_every_game.py runs each feature."""

import pickle
import shutil
from collections import Counter
from itertools import pairwise
from types import SimpleNamespace

import h5py
import numpy as np
import pytest

import yahtzee_solver as ys
from samples import ROOT
from yahtzee_solver.engine import work
from yahtzee_solver.engine.average import solving
from yahtzee_solver.engine.engine import Engine
from yahtzee_solver.engine.games import new_games, roll_games
from yahtzee_solver.presentation.reviews import roll_rows

pytestmark = pytest.mark.kernel

BASIC = ys.Rules.load()
YATZY_SAVED = ys.Rules.load(ROOT / "data" / "yatzy-saved.toml")
SMALL = ys.Rules.load("yacht").replace(
    remove=["four of a kind", "small straight", "chance"], extra_rolls=1, save_rolls=True
)
ONE_BOX = {"open": ["large straight"], "yahtzee_50": False}


@pytest.mark.parametrize(
    ("rules", "optimum"),
    [
        ("bonus-roll", 265.6071143289),
        (BASIC.replace(extra_rolls=1), 253.4488754451),
        ("generala-doble", 162.4694683999),
        pytest.param(BASIC.replace(save_rolls=True), 279.7175784714, marks=pytest.mark.slow),
        pytest.param(YATZY_SAVED, 280.4109275551, marks=pytest.mark.slow),
    ],
)
def test_the_optima_of_an_independent_solver(rules, optimum):
    assert ys.expected_remaining(ys.State(rules)) == pytest.approx(optimum, abs=1e-9)


def test_an_endgame_of_that_solver():
    state = ys.State(YATZY_SAVED, open="full house, chance, yatzy", spare=2)
    assert ys.expected_remaining(state) == pytest.approx(52.4483977194, abs=1e-9)


@pytest.mark.parametrize("spare", range(1, 8))
@pytest.mark.sweep
def test_on_the_last_turn_spare_rolls_are_more_rolls(spare):
    plain = ys.State(ys.Rules.load("yacht").replace(rolls=3 + spare), open=["yacht"])
    found = ys.expected_remaining(ys.State(SMALL, open=["yacht"], spare=spare))
    assert found == pytest.approx(ys.expected_remaining(plain), abs=1e-12)


@pytest.mark.parametrize("saves", [False, True])
def test_every_kernel_gives_the_same_bits(saves, kernel, monkeypatch):
    rules = SMALL.replace(extra_rolls=2, save_rolls=saves)
    found = ys.solve(rules, threads=2)._values.array
    monkeypatch.setenv("YAHTZEE_KERNEL", "baseline")
    assert np.array_equal(found, ys.solve(rules, threads=1)._values.array)


def test_the_whole_table_has_an_axis_for_the_spare_rolls(tmp_path):
    ys.solve(SMALL).save(tmp_path / "small.h5")
    table = pickle.loads(pickle.dumps(ys.Table.load(tmp_path / "small.h5")))
    assert table.values.shape == (20, 1, 2**9, 64)
    assert np.isnan(table.values[2:, 0, 0]).all()
    spare, flag, filled, upper = np.nonzero(np.isfinite(table.values))
    found = table.state_values(filled, upper, flag, spare)
    assert np.array_equal(found, table.values[spare, flag, filled, upper])
    assert found[0] < table.values[1, 0, 0, 0] == ys.expected_remaining(ys.State(SMALL))


def test_the_rolls_of_a_long_turn_are_independent():
    games = new_games(ys.Scorecard("maxi-yatzy-saved"), 3000)
    rolls = []
    for turn, rolls_left, spent in [(t, 0, n) for t in (0, 1, 2) for n in range(40)] + [(1, 1, 0)]:
        games[["turn", "rolls_left", "spent"]] = turn, rolls_left, spent
        roll_games(ys.Rules.load("maxi-yatzy-saved"), 1, 0, games)
        rolls.append(games["roll"].copy())
    assert np.abs(np.corrcoef(rolls) - np.eye(len(rolls))).max() < 0.1


def test_a_table_in_float32(empty_store, monkeypatch):
    exact, late = ys.solve(SMALL), ys.State(SMALL, open="sixes, yacht", upper=45, spare=4)
    with Engine(has_files=False).in_use():
        chance = ys.explain(late, "12366").first.upper_bonus_chance
    monkeypatch.setattr(solving, "_MOST_CELLS_IN_FLOAT64", 100_000)
    monkeypatch.setattr(work, "LARGE_CELLS", 100_000)
    rules = SMALL.replace()  # what is derived from rules is kept with them
    start, late = ys.State(rules), ys.State.at(rules, late.cell)
    with Engine().in_use():
        assert 0 < abs(ys.expected_remaining(start) - exact.expected_remaining(start)) < 1e-4
        early = ys.explain(start, "12366")
        assert early.to_json()["moves"][0]["upper_bonus_chance"] is None
        assert "nan" not in f"{early} {early.summary} {early._repr_html_()}"
        assert ys.explain(late, "12366").first.upper_bonus_chance == chance
        games = ys.simulate("optimal", 4000, rules)
    assert abs(games.mean - exact.expected_remaining(start)) < 4 * games.stderr
    with h5py.File(ys.table_path(rules)) as file:
        assert (file["values"].dtype, file.attrs["format_version"]) == (np.float32, 3)


def test_advice_says_what_a_spare_roll_is_worth():
    saver = ys.State(SMALL, open="sixes, large straight", upper=0, spare=0)
    after = [saver.after("large straight", "23456", left) for left in (2, 0)]
    worth = ys.expected_remaining(after[0]) - ys.expected_remaining(after[1])
    assert ys.explain(saver, "23456").notes == [
        f"Score large straight for 30 and save 2 rolls, worth {worth:.1f} points."
    ]
    last = ys.State("bonus-roll", spare=1, **ONE_BOX)
    assert ys.explain(last, "23455", 0).notes == [
        "Spend the spare roll now: it gains 13.3 points, against nothing if kept."
    ]
    assert ys.explain(ys.State("bonus-roll"), "11246", 0).notes[0].startswith("Save the spare roll")
    assert "gains 33.3 percentage points" in ys.explain(last, "23455", 0, need=40).notes[0]
    assert ys.explain(ys.State("bonus-roll"), "23456", 0).notes[0].endswith("gain nothing now.")


@pytest.mark.parametrize("rolls_left", [0, 1])
def test_advice_is_silent_where_a_spare_roll_makes_no_difference(rolls_left):
    last = ys.State(SMALL, open=["yacht"], spare=3)
    assert not ys.explain(last, "66666", rolls_left).notes
    assert not ys.explain(last, "12366", rolls_left, need=51).notes


def test_the_bars_of_a_long_turn_do_not_overlap():
    game = ys.Game(ys.Scorecard(SMALL, dict.fromkeys(SMALL.boxes[:-2], 0), spare=12))
    for move in ["keep 1"] * 9 + [f"score {box}" for box in SMALL.boxes[-2:]]:
        game = game.roll("12346").play(move)
    bars = ys.review(game).plot().axes[1].patches
    assert len(bars) == 11
    assert all(a.get_x() + a.get_width() < b.get_x() for a, b in pairwise(bars))


def test_tables_show_the_count_and_each_turn_once():
    rules = SMALL.replace(rolls=1, extra_rolls=2)
    game = ys.Game(ys.Scorecard(rules, dict.fromkeys(rules.boxes[:-1], 0), spare=2))
    for move in ("keep 1", "keep 1", f"score {rules.boxes[-1]}"):
        game = game.roll("12346").play(move)
    assert [row[0] for row in roll_rows(ys.review(game))[1:]] == [str(len(rules.boxes)), "", ""]
    assert [row["spare"] for row in game.records()] == [2, 1, 0]
    assert "Spare rolls" in game.card._repr_html_()


def test_habits_of_spending_and_of_hoarding():
    def spendthrift(card, dice, rolls_left):
        best = ys.best_action(card, dice, rolls_left)
        return ys.Keep(()) if card.spare and not rolls_left else best

    def miser(card, dice, rolls_left):
        ranking = ys.rank_actions(card, dice, rolls_left)
        return next(r.action for r in ranking if rolls_left or isinstance(r.action, ys.Score))

    habits = [ys.grade(p, 20, "bonus-roll").habits[0].name for p in (spendthrift, miser)]
    assert habits == ["spends a spare roll too soon", "keeps a spare roll too long"]


def test_a_batched_player_gets_the_spare_rolls_if_it_asks():
    table, seen = ys.get_table(SMALL), Counter()

    def player(filled, upper, yahtzee_50, dice, rolls_left, spare):
        seen.update(spare.tolist())
        return table.best_actions(filled, upper, yahtzee_50, dice, rolls_left, spare)

    log = ys.decisions(ys.batched(player), 30, SMALL)
    assert Counter(log["spare"].tolist()) == seen
    assert not log["loss"].any()
    arrays = [log[name] for name in ("filled", "upper", "yahtzee_50", "dice", "rolls_left")]
    observations, _ = ys.observe(*arrays, SMALL, spare=log["spare"])
    assert np.array_equal(ys.observations_to_arrays(observations, SMALL)[5], log["spare"])
    assert "spare" not in ys.decisions("optimal", 1, "yacht")


def test_records_show_the_spare_rolls_by_their_rolls():
    text = "rules bonus-roll\n12345 keep 1\n12345 keep 1\n12345 keep 1\n"
    assert ys.Game.parse(text).card.spare == 0
    with pytest.raises(ys.IllegalMoveError, match=r"line 5.*no roll is left, and no spare one"):
        ys.Game.parse(text + "12345 keep 1")
    for card in (ys.Scorecard("bonus-roll", spare=0), ys.Scorecard(SMALL, "1s=3, spare rolls=3")):
        assert (
            ys.Game.parse(ys.Game(card).to_text()).card == card == pickle.loads(pickle.dumps(card))
        )


def test_the_double_pays_only_after_a_generala():
    card = ys.Scorecard("generala-doble")
    cards = card, card.after("generala", "12346"), card.after("generala", "66666")
    assert [c.options("44444")["double_generala"] for c in cards] == [0, 0, 100]
    note = "The box Generala doble pays only once the Generala box holds its points."
    assert [ys.explain(c, "44444").notes for c in cards] == [[note], [note], []]
    assert not ys.explain(card, "44441").notes


@pytest.mark.parametrize("name", ["Doble", "Doble generala", "GENERALA DOBLE", "Double Generala"])
def test_the_double_as_cards_print_it(name):
    card = ys.Scorecard("generala-doble", f"Generala 50\n{name} 100\nTotal 150")
    assert card.points == {"yahtzee": 50, "double_generala": 100}
    state = ys.State("generala-doble", open=f"full {name}", yahtzee_50=True)
    assert state.open == ("full_house", "double_generala")
    record = f"rules generala-doble\n66666 score generala\n55555 score {name}"
    assert ys.Game.parse(record).card == card
    with pytest.raises(ys.NotationError, match="as the rules generala-doble do"):
        ys.Scorecard("generala", f"Generala=50, {name}=100")


@pytest.mark.parametrize(
    "name", ["spare", "Spare roll", "bonus roll", "Rolls saved", "Sparade kast"]
)
def test_the_line_for_spare_rolls(name):
    assert ys.Scorecard(SMALL, f"ones 3, {name} 2") == ys.Scorecard(SMALL, "ones 3", spare=2)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: ys.State("bonus-roll", **ONE_BOX), "spare rolls is missing: give spare"),
        (lambda: ys.Scorecard("bonus-roll", "ones=3"), "spare rolls is missing"),
        (lambda: ys.State("bonus-roll", spare=2), "is 2, but under bonus-roll .* at most 1"),
        (lambda: ys.Scorecard(SMALL, "ones=3", spare=4), "at most 3 after 1 turn"),
        (lambda: ys.Scorecard(SMALL, "spare rolls=1", spare=0), "given twice"),
        (lambda: ys.State(spare=1), "under basic a player has none"),
        (lambda: ys.State(SMALL, spare=-1), "expected a whole number from 0 to 1$"),
        (lambda: ys.Scorecard(SMALL, "spare=1", spare=np.ones(2)), "expected a whole number"),
        (lambda: ys.best_action(ys.State(SMALL), "12345", 3), "without the spare ones, is 3"),
        (lambda: ys.simulate("greedy", 1, SMALL, start="ones=3"), "add a line such as"),
        (lambda: ys.Game.parse("rules bonus-roll\ncard ones=3"), "line 2.*'spare rolls=1'"),
        (lambda: ys.get_table(SMALL).state_values([0], 0, 0), "spare is missing"),
        (lambda: ys.get_table(SMALL).state_values([1, 0], 0, 0, 3), "row 1: spare is 3.*0 to 1"),
        (lambda: BASIC.replace(saved_rolls=True), "did you mean save_rolls"),
        (lambda: BASIC.replace(bonus_rolls=1), "did you mean extra_rolls"),
        (lambda: BASIC.replace(extra_rolls=11), "0 to 10"),
        (lambda: ys.Rules.load("generala").replace(rolls=1, extra_rolls=1), "first roll cannot"),
        (lambda: BASIC.with_box("double", pays=9, needs="chance"), 'expected "yahtzee"'),
        (lambda: ys.Rules.load("generala-doble").without_box("generala"), "needs the box yahtzee"),
        (lambda: ys.State("generala-doble", filled="generala"), "give yahtzee_50"),
        (lambda: ys.Scorecard("generala-doble", "generala doble=100"), "pays only once"),
        (lambda: ys.best_chance(ys.State(YATZY_SAVED), 300), r"at least [\d,]+ MB"),
        (lambda: ys.score_distribution(ys.State("maxi-yatzy-saved")), r"at least [\d,.]+ GB"),
        (lambda: ys.solve(ys.Rules.load("maxi-yatzy-saved").replace(rolls=9)), r"take [\d.]+ GB"),
    ],
)
def test_refusals(make, cause):
    with pytest.raises(ys.YahtzeeError, match=cause):
        make()


def test_the_command_takes_the_spare_rolls(command, refusal):
    late = ["23455", "--rules", "bonus-roll", "--rolls-left", 0, "--open", "ls", "--yahtzee-box", 0]
    assert "give --spare N" in refusal("advise", *late)
    assert "Spend the spare roll now" in command("advise", *late, "--spare", 1)
    rival = ["--spare", 1, "--lead", 5, "--opponent"]
    assert "give spare=N" in refusal("advise", *late, *rival, "chance, yahtzee-box=0")
    assert "(exact)" in command("advise", *late, *rival, "chance, yahtzee-box=0, spare=1")
    assert "1 spare roll" in command("advise", *late, *rival, "chance, yahtzee-box 0, bonus roll 1")


@pytest.mark.parametrize("card", ["ones=2, twos=4", "ones 2, twos 4"])
def test_an_opponents_card_has_its_spare_rolls(card, command, refusal):
    mine = ["advise", "23455", "--rules", "bonus-roll", "--card", "1s=3, 2s=6, spare=1"]
    assert "add a line such as 'spare rolls=1'" in refusal(*mine, "--opponent", card)
    found = command(*mine, "--opponent", f"{card}, spare 0")
    assert "on 6, 3 behind; card: ones, twos filled; upper total 6; 0 spare rolls" in found


def test_a_small_disk_is_found_before_the_work(refusal, empty_store, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda folder: SimpleNamespace(free=10**9))
    monkeypatch.setattr(solving, "solve_backward", lambda *_: pytest.fail("it began to solve"))
    problem = refusal("build", "--rules", "maxi-yatzy-saved")
    assert "takes 2,441 MB, and the disk has 1,000 MB free" in problem

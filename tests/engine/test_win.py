import h5py
import numpy as np
import pytest

import twin
import yahtzee_solver as ys
from yahtzee_solver.engine.win import size, source
from yahtzee_solver.engine.win.contest import Contest
from yahtzee_solver.engine.win.table import plan_duel

pytestmark = pytest.mark.usefixtures("engine")

MINE = ys.State("official", open=["fours", "sixes", "yahtzee", "chance"], upper=39)
THEIRS = ys.State(
    "official", open=["twos", "full house", "large straight"], upper=57, yahtzee_50=False
)
SMALL = "base = 'generala'\nremove = ['Escalera', 'Full', 'Poker']"


def state(rules, boxes, **more):
    return ys.State(rules, open=boxes.split(), **{"yahtzee_50": False} | more)


ENDGAMES = {
    "upper bonus": (state("basic", "fours chance", upper=51), state("basic", "twos", upper=57)),
    "jokers": (
        state("official", "fives large_straight", upper=48, yahtzee_50=True),
        state("official", "yahtzee full_house"),
    ),
    "free joker, they have more turns": (
        state("free-joker", "small_straight", yahtzee_50=True),
        state("free-joker", "ones yahtzee chance", upper=61),
    ),
    "they have finished": (state("yatzy", "one_pair sixes", upper=45), state("yatzy", "")),
    "I have finished": (state("yatzy", ""), state("yatzy", "ones two_pairs", upper=60)),
    "first roll": (state("generala", "ones full_house"), state("generala", "twos generala")),
}


@pytest.fixture
def solves(monkeypatch):
    """The size of each solve."""
    sizes, solve = [], source.solve_duel

    def counted(rules, index, *rest):
        sizes.append(index.size)
        return solve(rules, index, *rest)

    monkeypatch.setattr(source, "solve_duel", counted)
    return sizes


def chance(mine, theirs, lead, **keywords):
    return ys.win_chance(mine, theirs, lead=lead, **keywords).chance


@pytest.mark.parametrize(("lead", "expected"), [(-29, 0.587114), (-30, 0.293557), (1, 0.953971)])
def test_an_endgame_from_the_published_odds_of_single_boxes(lead, expected):
    odds = ys.win_chance(state("basic", "small_straight"), state("basic", "yahtzee"), lead=lead)
    assert (round(float(odds), 6), odds.exact) == (expected, True)


@pytest.mark.slow
@pytest.mark.kernel
@pytest.mark.parametrize("name", ENDGAMES)
def test_against_the_plain_solver(name):
    mine, theirs = ENDGAMES[name]
    leads = [*range(-60, 61), -260, -135, 135, 260]
    expected = twin.win_chances(mine, theirs)[np.add(leads, twin.REACH)]
    assert [chance(mine, theirs, lead) for lead in leads] == pytest.approx(expected, abs=1e-6)
    if not mine.open:
        return
    turn = twin.win_turn(mine, theirs)
    for dice, lead in [("44444", -90), ("12345", 0), ("22446", -12), ("11356", 7)]:
        for rolls_left in range(3):
            values = turn.action_values(ys.Keep(dice).dice, rolls_left)
            for row in ys.rank_actions(mine, dice, rolls_left, against=theirs, lead=lead):
                assert row.exact
                assert row.value == pytest.approx(values[row.action][lead + twin.REACH], abs=1e-6)


@pytest.mark.kernel
@pytest.mark.parametrize("leads", [[-4], [3, -10], [0, 0, 0], [200, -3, 9]])
def test_the_estimate_against_its_definition(leads):
    mine, other = ENDGAMES["upper bonus"]
    others = [other, state("basic", "chance"), state("basic", "")][: len(leads)]
    turn = twin.estimated_win_turn(mine, others, leads)
    odds = ys.win_chance(mine, others, lead=leads, exact=False)
    assert (odds.chance, odds.exact) == (pytest.approx(turn.value, abs=1e-6), False)
    assert "estimate" in str(odds)
    values = turn.action_values((2, 4, 4, 5, 6), 1)
    for row in ys.rank_actions(mine, "24456", 1, against=others, lead=leads, exact=False):
        assert (row.value, row.exact) == (pytest.approx(values[row.action], abs=1e-6), False)


@pytest.mark.parametrize("exact", [True, False])
def test_the_chance_never_falls_as_the_lead_grows(exact):
    leads = [-(10**9), *range(-600, 160, 7), 10**9]
    found = [chance(MINE, THEIRS, lead, exact=exact) for lead in leads]
    assert found == sorted(found)
    assert (found[0], found[-1]) == (0, 1)


def test_against_a_finished_card_it_lies_between_beating_and_reaching():
    finished, below_their_mean = state("official", ""), 0
    for need in range(1, 200, 3):
        beat, reach = ys.best_chance(MINE, need + 1), ys.best_chance(MINE, need)
        found = chance(MINE, finished, -need)
        assert beat - 1e-6 <= found <= (beat + reach) / 2 + 1e-6
        below_their_mean += found < (beat + reach) / 2 - 1e-5
    assert below_their_mean


def test_opponents_who_have_all_finished_are_exact_and_share_a_tie():
    mine, done = state("basic", "small_straight"), state("basic", "")
    odds = ys.win_chance(mine, [done] * 3, lead=[-30, 5, -30])
    assert (odds.chance, odds.exact) == (pytest.approx(0.61544 / 3, abs=1e-5), True)
    assert chance(done, [done] * 3, [0, 0, 4]) == 1 / 3
    assert [chance(done, done, lead) for lead in (-1, 0, 1)] == [0, 0.5, 1]


def test_scorecards_bring_their_own_lead():
    mine = ys.Scorecard("generala", dict.fromkeys(ys.Rules.load("generala").boxes[1:], 0))
    theirs = mine.after("ones", "11123")
    assert ys.win_chance(mine, theirs) == ys.win_chance(mine.state, theirs.state, lead=-3)
    with pytest.raises(ys.YahtzeeError, match="the lead is 2, but the cards' totals make it -3"):
        ys.win_chance(mine, theirs, lead=2)


@pytest.mark.parametrize("lead", [-1000, 1000])
def test_a_decided_game_is_played_for_the_average(lead):
    for dice in ["12346", "44456", "66666"]:
        assert ys.best_action(MINE, dice, against=THEIRS, lead=lead) == ys.best_action(MINE, dice)


def test_every_look_up_gives_the_same_answer():
    goal = {"against": THEIRS, "lead": -40}
    ranked = ys.rank_actions(MINE, "24466", **goal)
    assert ys.best_action(MINE, "24466", **goal) == ranked[0].action
    for row in ranked:
        assert ys.action_value(MINE, "24466", row.action, **goal) == row.value
    assert ys.explain(MINE, "24466", **goal).exact
    assert "estimate" in str(ys.explain(MINE, "24466", **goal, exact=False))


@pytest.mark.kernel
def test_the_same_bits_from_any_kernel_thread_count_and_first_question(kernel, monkeypatch, engine):
    later = MINE.after("chance", "23456"), THEIRS.after("twos", "22234")
    chance(MINE, THEIRS, -30, threads=3)
    found = [chance(*later, -51, exact=exact) for exact in (True, False)]
    monkeypatch.setenv("YAHTZEE_KERNEL", "baseline")
    engine.cache.tables.clear()
    assert [chance(*later, -51, exact=exact, threads=1) for exact in (True, False)] == found


def test_one_solve_serves_both_players_for_the_rest_of_the_game(solves):
    cards, lead = [MINE, THEIRS], -20
    while cards[0].open or cards[1].open:
        if cards[0].open:
            box = ys.best_action(cards[0], "22266", 0, against=cards[1], lead=lead).box
            earned, cards[0] = twin.endings(cards[0], (2, 2, 2, 6, 6))[box]
            lead += earned
        cards, lead = cards[::-1], -lead
    assert len(solves) == 1


def test_what_is_kept_never_changes_what_is_exact(monkeypatch):
    monkeypatch.setattr(size, "_FEW_CHANCES", 1000)
    before = ys.win_chance(MINE, THEIRS, lead=-20)
    assert ys.win_chance(MINE, THEIRS, lead=-20, exact=True).exact
    assert ys.win_chance(MINE, THEIRS, lead=-20) == before
    assert not before.exact


@pytest.mark.slow
def test_six_boxes_each_are_exact_if_the_budget_allows(monkeypatch):
    six = state("basic", "ones threes fives four_of_a_kind yahtzee chance", upper=36)
    monkeypatch.setenv("YAHTZEE_TARGET_MB", "4")
    assert not ys.win_chance(six, six, lead=0).exact
    monkeypatch.delenv("YAHTZEE_TARGET_MB")
    assert ys.win_chance(six, six, lead=0).exact


def test_the_pairs_are_counted_before_they_are_listed():
    listed = plan_duel(Contest(MINE, (THEIRS,), (0,))).pairs
    assert size.pair_count(MINE, THEIRS) == pytest.approx(listed, rel=0.1)


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        ("basic", r"pairs of states and at least [\d,]+ MB, and the budget is"),
        ("classic-yacht", r"[\d,]+ chances and [\d,]+ MB, and the budget is"),
        ("maxi-yatzy", "20 and 20 boxes open takes .* take the estimate"),
    ],
)
def test_too_much_is_refused_before_the_work(rules, message, solves):
    with pytest.raises(ys.YahtzeeError, match=message):
        ys.win_chance(ys.Scorecard(rules), ys.Scorecard(rules), exact=True)
    assert not solves


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({"against": THEIRS}, "a State has no total: give lead"),
        ({"against": ys.State(), "lead": 0}, "the cards are under different rules"),
        ({"against": [], "lead": []}, "found 0 opponents, expected 1 to 7"),
        ({"against": [THEIRS] * 8, "lead": [0] * 8}, "found 8 opponents"),
        ({"against": "chance 20", "lead": 0}, "expected a Scorecard or a list of them"),
        ({"against": [THEIRS, None], "lead": [0, 0]}, "None"),
        ({"against": [THEIRS] * 2, "lead": 0}, "one number for each opponent, so 2"),
        ({"against": THEIRS, "lead": 1.5}, "the lead"),
        ({"against": THEIRS, "lead": 0, "exact": "yes"}, "expected True, False or None"),
        ({"against": THEIRS, "lead": 0, "quick": "yes"}, "quick is 'yes', expected True or False"),
        ({"against": [THEIRS] * 2, "lead": [0, 0], "exact": True}, "among 3 players"),
        ({"against": THEIRS, "lead": 0, "need": 5}, "against"),
        ({"against": THEIRS, "lead": 0, "single_turn": True}, "against"),
        ({"lead": 0}, "against"),
        ({"exact": True}, "against"),
        ({"quick": True}, "against"),
    ],
)
def test_bad_questions(keywords, message):
    with pytest.raises(ys.YahtzeeError, match=message):
        ys.best_action(MINE, "12345", **keywords)


class TestStoredDuel:
    @pytest.fixture
    def stored(self, empty_store, tmp_path, command, engine, monkeypatch):
        """A whole game, built by the command, in a world where that is not quick."""
        monkeypatch.setattr(size, "_FEW_CHANCES", 1000)
        (tmp_path / "small.toml").write_text(SMALL)
        self.output = command("build", "--duel", "--rules", tmp_path / "small.toml")
        self.start = ys.Scorecard(tmp_path / "small.toml")
        engine.cache.tables.clear()
        (path,) = empty_store.glob("*.duel.h5")
        return path

    def test_it_is_read_instead_of_solved(self, stored, solves, command):
        first = ys.win_chance(self.start, self.start, exact=True).chance
        assert f"wins {first:.4%}" in self.output
        assert not solves
        assert stored.name in command("tables")

    @pytest.mark.parametrize("array", ["start", "chances"])
    def test_a_damaged_one_is_named_and_solved_again(self, stored, solves, array):
        with h5py.File(stored, "r+") as file:
            file[array][40] += 1
        with pytest.warns(ys.TableWarning, match="damaged.*build --duel"):
            first = ys.win_chance(self.start, self.start, exact=True).chance
        assert f"wins {first:.4%}" in self.output
        assert len(solves) == 1

    def test_one_that_cannot_fit_is_refused(self, refusal, empty_store):
        assert "the budget is" in refusal("build", "--duel", "--rules", "official")
        assert "one table at a time" in refusal("build", "--duel", "--targets")
        assert not list(empty_store.glob("*.duel.h5"))

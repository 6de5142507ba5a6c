"""Upper bonuses in tiers, and boxes that subtract. test_every_game.py checks them on the twin."""

import json

import gymnasium
import h5py
import numpy as np
import pytest

import twin
import yahtzee_solver as ys
from samples import ROOT
from yahtzee_solver.engine import work
from yahtzee_solver.engine.goal import AVERAGE, Goal
from yahtzee_solver.engine.ranking import rank

BASIC, KISMET = ys.Rules.load(), ys.Rules.load("kismet")
YAMS = ys.Rules.load(ROOT / "data" / "yams-solo.toml")
ONLY_MINUS = ys.State(YAMS, open="minus")
LATE = "1s=3, 2s=6, 3s=9, 4s=12, 5s=15, 6s=18, plus=25, full=0, suite=0"


@pytest.mark.parametrize(("rules", "optimum"), [(KISMET, 315.1799959055), (YAMS, 236.2660604480)])
def test_the_optima_of_an_independent_solver(rules, optimum):
    assert ys.expected_remaining(ys.State(rules)) == pytest.approx(optimum, abs=1e-9)


@pytest.mark.parametrize(
    ("dice", "paying"),
    [
        ("11663", {"two_pairs": 17}),
        ("11553", {}),
        ("44442", {"two_pairs": 18, "three_of_a_kind": 18, "four_of_a_kind": 43}),
        ("22233", {"three_of_a_kind": 12, "full_house": 27}),
        ("22255", {"two_pairs": 16, "three_of_a_kind": 16, "flush": 35, "full_house": 31}),
    ],
)
def test_kismets_colours(dice, paying):
    options = ys.State(KISMET).options(dice)
    assert options.pop("colour_full_house") == (36 if "flush" in paying else 0)
    assert {
        box: options[box] for box in options if box in KISMET.boxes[6:-2] and options[box]
    } == paying


@pytest.mark.parametrize(("sixes", "bonus"), [(6, 0), (12, 35), (18, 55), (24, 55), (30, 75)])
def test_only_the_highest_tier_is_paid(sixes, bonus):
    card = ys.Scorecard(KISMET, f"Aces 3, Deuces 6, Treys 9, Fours 20, Fives 15, Sixes {sixes}")
    assert (card.upper_bonus, card.total) == (bonus, 53 + sixes + bonus)


def test_one_tier_is_the_plain_bonus():
    assert BASIC.replace(upper_bonus={63: 35}) == BASIC
    plain = KISMET.replace(upper_bonus=35, upper_threshold=63)
    assert (plain.upper_tiers, plain.replace(upper_bonus=KISMET.upper_tiers)) == ({63: 35}, KISMET)
    assert KISMET.replace(upper_bonus={70: 55, 78: 75}) != KISMET.replace(upper_bonus={78: 75})
    assert "upper_bonus = {63 = 35, 71 = 55, 78 = 75}" in KISMET.to_toml()


@pytest.mark.parametrize(
    ("rules", "keys", "cause"),
    [
        (BASIC, {"upper_bonus": {63: 35, 71: 20}}, "must rise, but it is 35 at 63 and 20 at 71"),
        (BASIC, {"upper_bonus": {63: 35, 106: 55}}, "no subtotal reaches .* 106"),
        (BASIC, {"upper_bonus": {63: 35, 500: 55}}, "no subtotal reaches .* 500"),
        (BASIC, {"upper_bonus": {63: 35}, "upper_threshold": 63}, "both tiers and upper_threshold"),
        (BASIC, {"upper_bonus": [35, 55], "upper_threshold": [63, 71]}, "list; for tiers"),
        (BASIC, {"upper_threshold": [63, 71]}, "list; for tiers"),
        (BASIC, {"upper_bonus": {"63-70": 35}}, "a tier's subtotal is '63-70'"),
        (BASIC, {"upper_bonus": {63: 35, "063": 40}}, "two tiers at 63"),
        (BASIC, {"upper_bonus": {}}, "expected a number, or"),
        (KISMET, {"upper_threshold": 60}, "has tiers"),
        (KISMET, {"upper_bonus": 50}, "has tiers"),
        (BASIC, {"points": {"yahtzee": -5}}, "the box yahtzee cannot subtract"),
        (BASIC, {"points": {"chance": "--sum"}}, "with or without a minus"),
        (BASIC, {"boxes": {"a": {"pays": 1, "colours": [1, 6]}}}, "each one's faces"),
        (BASIC, {"boxes": {"a": {"pays": 1, "runs": "123", "colours": "16"}}}, "no roll fits"),
        (BASIC, {"boxes": {"a": {"pays": 1, "shared_face": True}}}, "needs several groups"),
    ],
)
def test_bad_rules_name_the_cause(rules, keys, cause):
    with pytest.raises(ys.RulesError, match=cause):
        rules.replace(**keys)


@pytest.mark.parametrize("pays", ["-sum", "- Sum", "\u2013sum", "\u2212matching"])
def test_any_minus_subtracts(pays):
    assert ys.State(BASIC.with_box("mine", pays=pays)).options("12346")["mine"] == -16


def test_the_printed_names():
    kismet = "2 Pair-Same Color 17, Full House Same Colour 36, Yarborough 22, Kismet 55, Flush 35"
    assert ys.Scorecard(KISMET, f"{kismet}, Game total 165").total == 165
    yams = ys.Scorecard(YAMS, "As 3, Plus 24, Moins 9, Full 39, Suite 45, Carré 56, Yam's 0")
    assert yams.total == 158


@pytest.mark.parametrize(
    "text",
    ["minus=-12", "minus=12", "Moins: \u221212", "minus -12", "ones=, minus -12, total=-12"],
)
def test_a_minus_is_an_entry_and_may_be_left_out(text):
    assert ys.Scorecard(YAMS, text).points == {"minus": -12}


def test_a_sign_counts_where_a_box_can_also_add():
    rules = BASIC.with_box("gamble", pays="-sum", plus=18)
    assert [ys.Scorecard(rules, f"gamble={n}").total for n in (-5, 5)] == [-5, 5]
    with pytest.raises(ys.PositionError, match="chance cannot hold -12"):
        ys.Scorecard(rules, "chance=-12")


@pytest.mark.parametrize("move", ["score minus", "score moins for -12", "score minus 12"])
def test_records(move):
    game = ys.Game(ys.Scorecard(YAMS)).roll("11235").play(move)
    assert ys.Game.parse(game.to_text()).card.total == -12
    with pytest.raises(ys.IllegalMoveError, match="not -12"):
        ys.Game().roll("11235").play("score chance -12")


def test_the_lift_never_shows(tmp_path):
    mean = -(35 - 70 / 3)  # chance, with every die upside down
    assert ys.expected_remaining(ONLY_MINUS) == pytest.approx(mean)
    found = ys.score_distribution(ONLY_MINUS)
    assert (found.minimum, found.maximum, found.pmf_start) == (-30, -5, -30)
    assert (found.mean, found.box_means) == (pytest.approx(mean), {"minus": pytest.approx(mean)})
    assert ys.best_chance(ONLY_MINUS, -5) == pytest.approx((1 - (5 / 6) ** 3) ** 5, rel=1e-5)
    assert [ys.best_chance(ONLY_MINUS, need) for need in (-30, -4, 0)] == [1, 0, 0]
    assert found.at_least(found.quantile(0.5)) >= 0.5
    ys.get_table(YAMS).save(tmp_path / "yams.h5")
    with h5py.File(tmp_path / "yams.h5") as file:
        assert file.attrs["format_version"] == 4
        assert file["values"][0, ONLY_MINUS.cell.filled, 0] == pytest.approx(mean)


def test_totals_may_be_negative(command, tmp_path):
    empty = "1s=0, 2s=0, 3s=0, 4s=0, 5s=0, 6s=0, plus=5, full=0, suite=0, carré=0, yams=0"
    card = ys.Scorecard(YAMS, empty)
    exact, run = ys.score_distribution(card, final=True), ys.simulate("optimal", 4000, start=card)
    assert (exact.minimum, exact.maximum, run.minimum) == (-25, 0, run.scores.min())
    assert run.mean == pytest.approx(run.scores.mean()) == pytest.approx(exact.mean, abs=0.2)
    assert ys.grade("greedy", 50, start=card, target=-5).optimum == ys.best_chance(card, -10)
    given = "--rules", ROOT / "data" / "yams-solo.toml", "--card", empty
    assert json.loads(command("advise", "11236", *given, "--target", -5, "--json"))["need"] == -10
    assert "from -25 to 0" in command("stats", *given, "--targets", "--plot", tmp_path / "a.png")


@pytest.mark.parametrize("lead", [-40, -3, 4, 40])
def test_estimates_of_winning(lead, monkeypatch):
    mine, theirs = ys.State(YAMS, open="minus, plus"), ys.State(YAMS, open="minus, full")
    exact = ys.win_chance(mine, theirs, lead=lead, exact=True).chance
    thorough = ys.win_chance(mine, theirs, lead=lead, exact=False).chance
    assert thorough == pytest.approx(
        twin.estimated_win_turn(mine, [theirs], [lead]).value, abs=1e-5
    )
    monkeypatch.setattr(work, "_BRIEF_CELLS", 0)
    quick = ys.win_chance(mine, theirs, lead=lead, exact=False, quick=True).chance
    assert thorough == pytest.approx(exact, abs=0.03)
    assert quick == pytest.approx(exact, abs=0.05)  # two turns are far from a bell curve


def test_stats_give_the_best_chances_of_negative_targets(command):
    given = "stats", "--rules", ROOT / "data" / "yams-solo.toml", "--open", "minus", "--targets"
    assert "Playing for it" in command(*given)
    found = json.loads(command(*given, -8, "--json"))
    needs = range(found["pmf_start"], -7)
    assert found["best_chances"] == [ys.best_chance(ys.State(YAMS, open="minus"), n) for n in needs]


def test_why_names_only_a_tier_that_is_in_reach():
    sure = ys.State("kismet", open="sixes, chance", upper=47)
    assert "The next tier is 55 at 71" in str(ys.explain(sure, "66655", 1, "score sixes"))
    assert "tier" not in str(ys.explain(ys.State("kismet", open="ones, flush", upper=64), "66612"))


def test_a_dash_before_an_entry_of_either_sign_is_refused():
    rules = ys.Rules.load("generala").with_box("m", pays="-sum", plus=15)
    with pytest.raises(ys.NotationError, match="may be a minus"):
        ys.Scorecard(rules, "m - 5")
    assert ys.Scorecard(YAMS, "minus - 12").total == -12


def test_a_lead_is_not_safe_while_a_minus_is_open():
    done = ys.State(YAMS, open=[])
    for exact in (True, False):
        chances = [ys.win_chance(ONLY_MINUS, done, lead=n, exact=exact).chance for n in (4, 12, 31)]
        assert chances[0] == 0 < chances[1] < chances[2] == 1


def test_a_goals_worths_may_be_negative():
    class InDebt(Goal):
        def worths(self, state, endings):
            return AVERAGE.worths(state, endings) - 500

    state = ys.State(open="sixes, chance", upper=45)
    found = {row.action: row.value + 500 for row in rank(InDebt(), state, "12366", 2)}
    assert found == pytest.approx({r.action: r.value for r in ys.rank_actions(state, "12366")})


def test_the_bonus_in_a_distribution():
    state = ys.State(KISMET, open="fives, sixes", upper=35)
    found, start = ys.score_distribution(state), "1s=3, 2s=4, 3s=12, 4s=16"
    assert found.upper_bonus_mean > 35 * found.upper_bonus_rate > 0
    why = ys.explain(ys.State(KISMET, open="sixes", upper=50), "66612", 1, "keep 666").first
    assert why.upper_bonus_chance == 1  # three sixes make 68
    run = ys.simulate("optimal", 20_000, KISMET, start=start)
    exact = ys.score_distribution(ys.Scorecard(KISMET, start), final=True)
    assert run.upper_bonus_rate == pytest.approx(exact.upper_bonus_rate, abs=0.02)
    assert run.upper_bonus_mean == pytest.approx(exact.upper_bonus_mean, abs=1)


@pytest.mark.parametrize(
    ("upper", "words"), [(45, "upper bonus (35 at 63)"), (65, "the next tier is 55 at 71")]
)
def test_why_names_the_tier_at_stake(upper, words):
    assert words in str(ys.explain(ys.State(KISMET, open="sixes, chance", upper=upper), "66123"))


def test_observations_stay_in_their_space():
    env = gymnasium.make("yahtzee_solver.envs:Yahtzee-v1", rules=YAMS)
    seen, _ = env.reset(seed=1)
    assert (seen.min() < 0, seen in env.observation_space) == (True, True)


def test_a_strategy_plays_and_is_measured():
    rules = YAMS.replace(upper_bonus={20: 9, 40: 30}, rolls=2)
    text = f'[[keep]]\ndice = "the commonest face"\n[rules]\n{rules.to_toml()}'
    strategy = ys.Strategy.parse(
        text.replace("\n[boxes", "\n[rules.boxes").replace("[labels", "[rules.labels")
    )
    start = ys.Scorecard(rules, LATE)
    expected, _ = twin.distribution(start.state, strategy)
    found = ys.score_distribution(start.state, strategy)
    assert found.mean == pytest.approx(np.dot(*zip(*expected.items(), strict=True)))


def test_a_sweep_in_memory_stores_nothing(empty_store):
    with ys.in_memory():
        ys.explain(ys.State(ys.Rules.load("generala").replace(upper_bonus={9: 3, 20: 8})), "12345")
    assert not empty_store.exists()


def test_why_does_not_wait_for_a_second_long_solve(engine, empty_store, monkeypatch, command):
    state = ys.State("yacht")
    expected = ys.explain(state, "11666").first.upper_bonus_chance
    command("tables", "--remove", "yacht.bonus.h5")
    monkeypatch.setattr(work, "LARGE_CELLS", 1000)
    monkeypatch.setattr(work, "_BRIEF_CELLS", 100)
    with type(engine)().in_use():
        why = ys.explain(state, "11666")
        assert (why.to_json()["moves"][0]["upper_bonus_chance"], "bonus" in str(why)) == (
            None,
            False,
        )
        assert not (empty_store / "yacht.bonus.h5").exists()
        assert why.first.upper_bonus_chance == expected
    command("build", "--rules", "yacht", "--bonus")
    with type(engine)().in_use():
        assert ys.explain(state, "11666").first.shown_bonus_chance == expected

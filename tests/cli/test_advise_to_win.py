import json
import shlex

import pytest

import yahtzee_solver as ys
from match_samples import card
from yahtzee_solver.cli import main

ANN = card("sixes", "straight", fives=20)
BEN = card("fours", "sixes", "full_house", ones=2)
CY = card("ones", "sixes", "straight", twos=8)
ADVISE = "advise", "--rules", "generala"


def written(card):
    return ", ".join(f"{box}={points}" for box, points in card.points.items())


@pytest.fixture
def sheet(tmp_path):
    path = tmp_path / "sheet.json"
    path.write_text(json.dumps({"Ann": ANN.points, "Ben": BEN.points, "Cy": CY.points}))
    return path


@pytest.mark.parametrize(("flags", "exact"), [([], True), (["--estimate"], False)])
def test_it_follows_the_ranking_and_says_what_is_exact(command, flags, exact):
    typed = *ADVISE, *flags, "--why", "--card", written(CY), "--opponent", written(ANN), "23466"
    found, text = json.loads(command(*typed, "--json")), command(*typed)
    ranking = ys.rank_actions(CY, "23466", against=ANN, exact=exact)
    assert [row["value"] for row in found["actions"]] == [row.value for row in ranking]
    assert (found["win_chance"], found["exact"]) == (ranking[0].value, exact)
    assert found["opponents"] == [{"name": "opponent", "lead": -12}]
    usual = next(row for row in ranking if row.action == ys.best_action(CY, "23466"))
    assert found["best_average"]["loss"] == usual.loss
    assert found["why"].get("exact", True) == exact
    assert "opponent on 20, 12 ahead" in text
    labels = "(an estimate) with", "Est. chance", "By the estimate", "of winning (an estimate)"
    assert [label in text for label in labels] == [not exact] * 4
    assert ("(exact)" in text) == exact


def test_a_sheet_says_who_is_to_move(command, sheet):
    assert "To move:    Ben" in command(*ADVISE, "23466", "--sheet", sheet)
    found = json.loads(command(*ADVISE, "23466", "--sheet", sheet, "--player", "cy", "--json"))
    assert found["player"] == "Cy"
    assert found["opponents"] == [{"name": "Ann", "lead": -12}, {"name": "Ben", "lead": 6}]
    assert found["win_chance"] == ys.rank_actions(CY, "23466", against=[ANN, BEN])[0].value
    typed = "--card", written(CY), "--opponent", written(ANN), "--opponent", written(BEN)
    assert json.loads(command(*ADVISE, "23466", *typed, "--json"))["actions"] == found["actions"]


def test_open_boxes_and_a_lead_do_for_cards(command):
    typed = "--open", "ones,sixes,straight", "--opponent", "sixes, straight", "--lead", -12
    found = json.loads(command(*ADVISE, "23466", *typed, "--json"))
    assert found["win_chance"] == pytest.approx(ys.rank_actions(CY, "23466", against=ANN)[0].value)


@pytest.mark.parametrize(
    "typed",
    [
        "23446 --total 170 --opponent 210 215",
        "--total 170 --opponent 210 215 23446",
        "--total 170 --opponent 210 215 2 3 4 4 6",
        "23446 --opponent 210 215 --lead -40 --lead -45",
    ],
)
def test_an_opponent_who_has_finished_is_a_number(command, typed):
    found = json.loads(command("advise", "--json", "--open", "ls,chance", *typed.split()))
    assert [other["lead"] for other in found["opponents"]] == [-40, -45]
    mine = ys.State(open=["ls", "chance"])
    beat, reach = (ys.rank_actions(mine, "23446", need=need)[0].value for need in (46, 45))
    assert found["exact"]
    assert found["win_chance"] == pytest.approx((beat + reach) / 2, abs=0.002)  # a tie is a half
    assert beat <= found["win_chance"] + 1e-5 <= reach + 2e-5


@pytest.mark.parametrize(
    ("theirs", "named"),
    [("3", "threes"), ("3, 4", "threes, fours"), ("1. Treses, 2. Cuatros", "threes fours")],
)
def test_an_opponents_open_boxes_may_be_numbers_or_be_numbered(command, theirs, named):
    mine = *ADVISE, "23466", "--open", "ones,sixes", "--lead", 5, "--json", "--opponent"
    assert command(*mine, theirs) == command(*mine, named)


OFFICIAL = "advise", "23446", "--rules", "official", "--open", "ls,chance", "--yahtzee-box", 0


@pytest.mark.parametrize(
    "theirs",
    [
        "fours, chance, upper=51, yahtzee-box=50, total=180",
        "Total 180; Yahtzee box: 50; fours chance; upper total 51",
        "fours, chance, upper 51, yahtzee=50, total 180",
    ],
)
def test_an_opponents_open_boxes_take_what_else_matters(command, theirs):
    found = json.loads(command(*OFFICIAL, "--total", 190, "--opponent", theirs, "--json"))
    mine = ys.State("official", open="ls, chance", yahtzee_50=False)
    other = ys.State("official", open="fours, chance", upper=51, yahtzee_50=True)
    assert found["win_chance"] == ys.rank_actions(mine, "23446", against=other, lead=10)[0].value


@pytest.mark.parametrize(
    ("theirs", "missing"),
    [
        ("fours, chance, yahtzee-box=0", "give upper=N"),
        ("fours, chance, upper=51", "give yahtzee-box=0 or 50"),
        ("fours, chance, upper=51, yahtzee-box=0", "add total=N"),
    ],
)
def test_the_error_names_what_an_opponent_lacks(refusal, theirs, missing):
    assert missing in refusal(*OFFICIAL, "--total", 190, "--opponent", theirs)


@pytest.mark.parametrize("theirs", ["sixes", "ones, twos, threes, fours, sixes", "120"])
def test_open_boxes_may_be_any_number_of_turns_apart(capsys, theirs):
    mine = "23466", "--open", "ones,sixes,straight", "--lead", "5", "--estimate"
    assert main([*ADVISE, *mine, "--opponent", theirs]) == 0
    assert not capsys.readouterr().err


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("--open 1s,6s --lead 5 --opponent ones=3", "opponent has 9 turns left and your"),
        ("--opponent 'ones=3, twos=6'", "your card has 10 turns left and opponent has 8"),
        ("--card ones=3 --opponent '' 'ones=3, twos=6'", "opponent 1 has 10 turns left"),
    ],
)
def test_a_written_card_that_lags_is_refused(refusal, typed, cause):
    assert cause in refusal(*ADVISE, "23466", *shlex.split(typed))


def test_an_uneven_sheet_is_refused_but_a_stored_match_is_reviewed(command, refusal, tmp_path):
    cards = {"Ann": card("sixes"), "Cy": CY}
    (tmp_path / "sheet.json").write_text(json.dumps({n: c.points for n, c in cards.items()}))
    assert "a turn apart" in refusal(*ADVISE, "23466", "--sheet", tmp_path / "sheet.json")
    ys.Match(cards).save(tmp_path / "match.txt")
    assert "Ann" in command("review", tmp_path / "match.txt")


def test_a_duel_table_brings_its_rules(command, refusal, tmp_path):
    rules, table = tmp_path / "short.toml", tmp_path / "duel.h5"
    rules.write_text('base = "generala"\ndice = 3\nremove = ["straight", "fh", "4k", "yahtzee"]')
    command("build", "--rules", rules, "--duel", "--output", table)
    typed = "advise", "123", "--opponent", "", "--table", table
    assert "(exact)" in command(*typed)
    assert "leave out --table or --estimate" in refusal(*typed, "--estimate")


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("--open sixes --opponent ones=3", "your card has no total: give --total"),
        ("--open sixes --opponent 210", "your card has no total: give --total"),
        ("--card ones=3 --opponent sixes", "opponent has no total: add total=N"),
        ("--open sixes --total 90 --opponent 99 --lead 5", "totals make it -9"),
        ("--open sixes --opponent 99 98 --lead 5 --lead 5", "opponent 2 is 5, but the totals make"),
        ("--total 9 --opponent 'sixes, total=3, total=4'", "total is given twice"),
        ("--card sixes --opponent ones=3", "without points"),
        ("--card 'fours sixes' --opponent ones=3", "use --open"),
        ("--total 9 --opponent -5", "the final total"),
        ("--card ones=3 --opponent ones=1 --lead 5", "totals make it 2"),
        ("--open sixes --opponent sixes ones --lead 5", "once for each opponent"),
        ("--opponent ones=3 chance=20", "opponent 2, under the rules generala: "),
        ("--opponent ones=3 --need 0", "--need is another goal"),
        ("--sheet SHEET --target 90", "--target is another goal"),
        ("--card ones=1 --opponent ones=3 --total 9", "the card adds up to 1"),
        ("--sheet SHEET --total 9", "leave out --total"),
        ("--sheet SHEET --card ones=3", "leave out --card"),
        ("--sheet SHEET --player Di", "expected the player 'Ann', 'Ben' or 'Cy'"),
        ("--sheet SHEET --exact", "among 3 players"),
        ("--player Ann", "goes with --sheet"),
        ("--lead 0", "goes with --opponent"),
        ("--estimate", "go with --opponent or --sheet"),
        (f"--card '{written(card())}' --opponent ones=3", "is full"),
    ],
)
def test_bad_input(refusal, sheet, typed, cause):
    arguments = [sheet if word == "SHEET" else word for word in shlex.split(typed)]
    assert cause in refusal(*ADVISE, "23466", *arguments)

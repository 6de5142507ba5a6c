import json
import shlex

import pytest

import yahtzee_solver as ys
from match_samples import card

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
        ("--open sixes --opponent ones=3", "has no total"),
        ("--card ones=3 --opponent sixes", "has no total"),
        ("--card sixes --opponent ones=3", "without points"),
        ("--card ones=3 --opponent ones=1 --lead 5", "totals make it 2"),
        ("--open sixes --opponent sixes ones --lead 5", "once for each opponent"),
        ("--opponent ones=3 chance=20", "opponent 2, under the rules generala: "),
        ("--opponent ones=3 --need 0", "--need is another goal"),
        ("--sheet SHEET --target 90", "--target is another goal"),
        ("--opponent ones=3 --total 9", "--total goes with --target"),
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

import json
import shlex

import pytest

import yahtzee_solver as ys
from yahtzee_solver.notation.figures import small_points


def test_json_follows_the_ranking(command):
    found = json.loads(command("advise", "4", "4", "4", "5", "5", "--rolls-left", 1, "--json"))
    ranking = ys.rank_actions(ys.State(), "44455", 1)
    assert found["rules"] == "basic"
    assert found["actions"][0] == {"keep": [4, 4, 4], "value": ranking[0].value, "loss": 0}
    assert found["actions"][1]["score"] == "full_house"
    assert [row["loss"] for row in found["actions"]] == [row.loss for row in ranking]


@pytest.mark.parametrize(
    "typed",
    [
        "11456 --open fives,4k,yahtzee,chance --upper 51",
        "--upper 51 --open Fives four of a kind Yahtzee Chance 1-1-4-5-6",
        "--upper 51 --open fives 4k --open yahtzee chance 1 1 4 5 6",
        "'[1, 1, 4, 5, 6]' --filled 'aces, 2s, 3s, 4s, 6s, 3 of a Kind, FH, ss, ls' --upper 51",
    ],
)
def test_a_card_as_people_type_it(command, typed):
    output = command("advise", "--rules", "official", "--rolls-left", 0, *shlex.split(typed))
    assert "official (Yahtzee bonus 100, forced joker)" in output
    assert output.splitlines()[5].split() == ["1", "score", "yahtzee", "for", "0", "67.06", "best"]


def test_ties_and_tiny_losses(command):
    lines = command("advise", "12456", "--open", "large straight").splitlines()
    assert [line.split()[-1] for line in lines[5:8]] == ["tie", "tie", "1.11"]
    assert [small_points(loss) for loss in (1e-8, 0.0049, 0.0051)] == ["<0.01", "<0.01", "0.01"]


def test_a_named_table_brings_its_rules_and_is_never_rebuilt(command, refusal, tmp_path):
    path = tmp_path / "mine.h5"
    assert "191.7744" in command("build", "--rules", "yacht", "--output", path, "--threads", 1)
    assert "yacht" in command("advise", "12345", "--table", path)
    assert "table is for yacht" in refusal("advise", "12345", "--table", path, "--rules", "basic")
    path.write_text("rubbish")
    assert "not a yahtzee-solver table" in refusal("advise", "12345", "--table", path)
    assert path.read_text() == "rubbish"


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("", "dice are missing"),
        ("12340", "face of 0"),
        ("1234", "4 dice"),
        ("12345 --open chance --target 200", "needs --card, or --total"),
        ("12345 --total 200", "goes with --target"),
        ("12345 --need 9 --single-turn", "not allowed with"),
        ("--open chance 4445", "4 dice"),
        ("--open chance 44457", "face of 7"),
        ("--upper 3 --filled ones 4 4 4 5 5 2", "6 dice"),
        ("12345 --rules yahtzee", "did you mean official"),
        ("12345 --rolls-left 3", "rolls left is 3"),
        ("12345 --rolls-left two", "invalid int"),
        ("12345 --open ''", "card is full"),
        ("12345 --filled ones", "give --upper"),
        ("12345 --filled fives --upper 12", "cannot make"),
        ("12345 --open chanse", "did you mean chance"),
        ("12345 --open chance --filled ones", "not allowed with"),
        ("12345 --yahtzee-box 50", "both be open and hold 50"),
        ("12345 --filled yahtzee --yahtzee-box 20", "expected 0 or 50"),
        ("12345 --filled yahtzee --rules official", "give --yahtzee-box"),
        ("12345 --rules oficial", "did you mean official"),
        ("12345 --table nowhere.h5", "no such file"),
    ],
)
def test_bad_input_gets_one_line(refusal, typed, cause):
    assert cause in refusal("advise", *shlex.split(typed))


def test_a_target_shows_what_the_best_average_gives_away(command):
    position = ["advise", "25566", "--open", "ls,chance"]
    found = json.loads(command(*position, "--target", 250, "--total", 203, "--json"))
    assert found == json.loads(command(*position, "--need", 47, "--json"))
    ranking = ys.rank_actions(ys.State(open="ls,chance"), "25566", need=47)
    assert [row["value"] for row in found["actions"]] == [row.value for row in ranking]
    assert f"gives away {found['best_average']['loss']:.2%}" in command(*position, "--need", 47)
    assert "(out of reach)" in command(*position, "--need", 71)
    assert "(certain)" in command(*position, "--need", 5)
    assert "already reached" in command(*position, "--need", -3)


def test_why_uses_a_named_table(command, tmp_path, empty_store):
    table = ys.solve("yacht")
    table._values.array += 1000
    table.save(tmp_path / "mine.h5")
    found = json.loads(
        command("advise", "12366", "--table", tmp_path / "mine.h5", "--why", "--json")
    )
    assert found["why"]["moves"][0]["value"] == found["actions"][0]["value"] > 1000
    assert not empty_store.exists()


def test_a_classic_name_under_yacht_is_refused(command, refusal, tmp_path):
    command("advise", "12345", "--rules", "yacht", "--open", "small straight")
    command("advise", "12345", "--rules", "classic-yacht", "--open", "Little Straight")
    (card := tmp_path / "card.txt").write_text("Big Straight 30")
    (game := tmp_path / "game.txt").write_text("23456 score big straight")
    for typed in [
        ("advise", "12345", "--open", "Little Straight"),
        ("advise", "12345", "--card-file", card),
        ("review", game, game),
    ]:
        assert "the rules are classic-yacht" in refusal(*typed, "--rules", "yacht")

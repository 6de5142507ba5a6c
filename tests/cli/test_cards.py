import json
from pathlib import Path

import pytest

from yahtzee_solver.cli import main


def test_a_card_file_gives_the_advice_of_its_card(command, tmp_path):
    path = tmp_path / "card.tsv"
    path.write_bytes("Fünfer\t15\r\nGroße Straße\t40\r\nKniffel\t\r\n".encode("cp1252"))
    typed = command("advise", "11666", "--card", "fives=15, ls=40", "--json")
    assert command("advise", "11666", "--card-file", path, "--json") == typed
    assert json.loads(typed)["total"] == 55


def test_a_card_file_that_is_not_one_card(refusal, tmp_path):
    path = tmp_path / "sheet.csv"
    assert "sheet.csv: cannot be read" in refusal("stats", "--card-file", path)
    path.write_text("Box,Ann,Ben\nOnes,3,2\n")
    assert "columns 'Ann' and 'Ben'" in refusal("advise", "11666", "--card-file", path)
    assert "--card-file holds the whole" in refusal("stats", "--card-file", path, "--upper", 3)


def test_a_dash_that_may_be_a_zero_is_refused_in_a_record_too(refusal, tmp_path):
    assert "'fives=0'" in refusal("advise", "55552", "--card", "fives -, chance 22")
    (tmp_path / "game.txt").write_text("card fives -\n12345 score ls\n")
    assert "'fives=0'" in refusal("review", tmp_path / "game.txt")


@pytest.mark.posix
def test_a_files_name_cannot_drive_the_terminal(command, refusal, tmp_path):
    path = tmp_path / "a\x1b[2J\nb\x7f.toml"
    assert "\x1b" not in refusal("rules", path)
    path.write_text("rolls = 2")
    printed = command("rules", path)
    assert printed.startswith(r"# a\x1b[2J\nb\x7f.toml (")
    (tmp_path / "again.toml").write_text(printed)
    assert "rolls = 2" in command("rules", tmp_path / "again.toml")


def test_a_list_of_boxes_is_no_card(refusal, tmp_path):
    (tmp_path / "card.txt").write_text("large straight\nchance\n")
    for card in ("--card", "large straight, chance"), ("--card-file", tmp_path / "card.txt"):
        assert "To name the open boxes, use --open" in refusal("advise", "11666", *card)


def test_the_command_names_an_apps_own_keys(capsys, tmp_path):
    (tmp_path / "card.json").write_text('{"id": 7, "ones": 3}')
    assert main(["advise", "11666", "--card-file", str(tmp_path / "card.json")]) == 0
    assert "note: left out, as no part of a card: 'id'" in capsys.readouterr().err


def test_the_chance_on_a_sheet_that_prints_what_the_boxes_pay(command, tmp_path):
    printed = Path(__file__).parents[1] / "notation/cases/points.csv"
    plain = tmp_path / "plain.csv"
    plain.write_text("Box,Ann,Ben\nOnes,3,2\nTwos,4,6\nFull house,25,\nSmall straight,,30\n")
    advise = "advise", "11666", "--rules", "official", "--sheet"
    assert command(*advise, printed) == command(*advise, plain)

import json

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


def test_a_dash_is_a_zero_and_the_command_says_so(capsys, tmp_path):
    def run(*arguments):
        assert main([*arguments, "--json"]) == 0
        output = capsys.readouterr()
        return json.loads(output.out), output.err

    advise = "advise", "55552", "--rolls-left", "0", "--card"
    advice, note = run(*advise, "fives -, chance 22")
    assert (advice, "") == run(*advise, "fives 0, chance 22")
    assert "note: the dash for fives is read as a zero" in note
    assert "'fives='" in note
    assert run(*advise, "fives=, chance 22") == run(*advise, "chance 22") != (advice, "")
    (tmp_path / "game.txt").write_text("card fives -\n12345 score ls\n")
    assert run("review", str(tmp_path / "game.txt"))[1] == note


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


def test_the_command_shows_what_a_sheet_left_unread(capsys, tmp_path):
    (tmp_path / "card.csv").write_text("Box,Ann,YB\nOnes,3,2\n")
    assert main(["advise", "11666", "--card-file", str(tmp_path / "card.csv")]) == 0
    assert "note: the column 'YB', which starts with '2', is not read" in capsys.readouterr().err

"""A card or a sheet is read rightly, or refused with the cause."""

import csv
import io
import json
from collections import Counter
from itertools import zip_longest
from pathlib import Path
from random import Random

import pytest

import yahtzee_solver as ys
from yahtzee_solver.game.scorecard import read_sheet
from yahtzee_solver.web import forms

CASES = Path(__file__).with_name("cases")
OFFICIAL = ys.Rules.load("official")
ANN, BEN = {"ones": 3}, {"ones": 2}


def points_of(cards):
    return {name: card.points for name, card in cards.items()}


@pytest.mark.parametrize(
    ("text", "cards"),
    [
        (
            "Box,Player 1,Player 2,Player 3\nOnes,3,2,",
            {"Player 1": ANN, "Player 2": BEN, "Player 3": {}},
        ),
        ("Box,Player 1,Player 2\nOnes,3,\nTwos,4,", {"Player 1": ANN | {"twos": 4}}),
        ("Box,Player One,Player Two\nOnes,3,2", {"Player One": ANN, "Player Two": BEN}),
        ("Box,Game 1,Game 2\nOnes,3,", {"Game 1": ANN}),
        ("Ann,Points\nOnes,3", {"Points": ANN}),
        ("14.3.2025,Ann,Ben\nOnes,3,2,", {"Ann": ANN, "Ben": BEN}),
        ("Id,Box,Ann,Ben,Total,Notes\n1,Ones,3,2,5,ouch", {"Ann": ANN, "Ben": BEN}),
        ("Box,Total,Ann,Ben\nOnes,5,3,2", {"Ann": ANN, "Ben": BEN}),
        ("Box,How to score,Ann\nOnes,Add them,3\nYahtzee,50 points,", {"Ann": ANN}),
        (
            "Ann,Box,Ben\n1,Ones,3\n2,Twos,4",
            {"Ann": {"ones": 1, "twos": 2}, "Ben": ANN | {"twos": 4}},
        ),
        ("1,Ones,3\n2,Twos,4", {"player 1": ANN | {"twos": 4}}),
        ("Ones,3,\nTwos,,4", {"player 1": ANN, "player 2": {"twos": 4}}),
    ],
)
def test_sheets_with_one_reading(text, cards):
    read = read_sheet(text, OFFICIAL)
    assert points_of(read) == cards
    assert not any(card.notes for card in read.values())


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Box,Ann,YB\nOnes,3,2", "'YB' may hold a player's card"),
        ("Box,Ann,Id\nOnes,3,1", "'Id' may hold a player's card"),
        ("Box,Ann,Notes\nOnes,3,2,", "'Notes' holds only points"),
        ("Box,Ann,Ben,Total\nOnes,3,2,6", "'Total' may hold"),
        ("Ones,3,2,5\nTwos,4,,4", "'player 3' is the sum of the others"),
        ("Box,Both,A,B\nOnes,5,3,2\nTwos,4,x,4", "'Both' is the sum of the others"),
        ("Box,A,B,\nOnes,3,2,5", "has no heading"),
        ("Box,Ben\nOnes,3,2", "has no heading"),
        ("Ann,Ben,Cy\nOnes,3,2", "'Ann' stands over the boxes"),
        ("Ann,Ben,Cy\nOnes,3,2,", "'Ann' stands over the boxes"),
        (",Ann,Ben\nBox,A,B\nOnes,3,2", "second header"),
        ("Box,Ann,Ben\nOnes,3,2\nLower,Ben,Ann\nChance,9,", "second header"),
        ("Ann,Points\nOnes,3\nBen,Points\nTwos,4", "Ben"),
        (",Twos,Threes\nAce,0,", "'Twos' may hold"),
        ("Box,One,Two,Three\nOnes,3,2,", "one player's columns"),
        ("Box,Down,Up\nOnes,3,2", "one player's columns"),
        ("Box,Game 1,Game 2\nOnes,3,2", "one player's games"),
        ("Box,Max,Ann\nOnes,5,3\nTwos,10,4\nThrees,15,9", "just what the boxes pay"),
        ("Box,Points\nOnes,\nFH,25\nSS,30\nLS,40", "may hold a card, or just what the boxes pay"),
        ("Box,Column 1,Column 2\nOnes,2,\nFours,,16", "one player's columns"),
        ("Box,1st,2nd\nOnes,2,\nFours,,16", "one player's columns"),
        ("Box,Score,Notes\nOnes,3,\nYahtzee,50,x2", "the note 'x2'"),
        ("Box,Score,Notes\nOnes,3,\nYahtzee,,scratched", "the note 'scratched'"),
        ("Open: sixes, chance\nones 3", "Open"),
        ("Zeroed: yahtzee\nones 3", "Zeroed"),
        ("ones 3\n# twos 4", "marked as a comment"),
        ("Box,Rate,Ann\nFH,25,25\nSS,30,0\nLS,40,", "just what the boxes pay"),
        ("Ones,3,2,4", "several columns with no header"),
        ("large straight=, chance=", "lists boxes without points"),
    ],
)
def test_sheets_with_another_reading(text, cause):
    for read in read_sheet, lambda text, rules: forms.pasted_sheet(rules, text):
        with pytest.raises(ys.YahtzeeError, match=cause):
            read(text, OFFICIAL)


@pytest.mark.parametrize(
    "text",
    [
        "Yatzy\nones 3",
        "Rules: yatzy\nones 3",
        "Yatzy,Ann,Ben\nOnes,3,2",
        "Yatzy night\nBox,Ann\nOnes,3",
        "Yatzy\nName,Ones,Twos\nAnn,3,4",
        '{"mode": "yatzy", "ones": 3}',
    ],
)
def test_a_title_that_names_the_game_is_checked(text):
    assert next(iter(read_sheet(text, ys.Rules.load("yatzy")).values())).points["ones"] == 3
    with pytest.raises(ys.RulesError, match="names another game than official"):
        read_sheet(text, OFFICIAL)


def test_a_markdown_title_names_a_records_rules():
    game = ys.Game.parse("# Yatzy\n\n| Dice | Move |\n|---|---|\n| 66612 | score sixes |")
    assert game.rules == ys.Rules.load("yatzy")


def test_cards_are_never_more_than_a_turn_apart():
    sheet = "Box,Ann,Ben\nOnes,3,\nTwos,4,"
    with pytest.raises(ys.PositionError, match="a turn apart"):
        read_sheet(sheet, OFFICIAL)
    problem = forms.pasted_sheet(OFFICIAL, sheet)["problem"]
    assert ("a turn apart" in problem["error"], problem.get("player")) == (True, None)


def test_a_column_of_what_the_boxes_pay_is_no_player():
    ann, ben = ys.Scorecard.load_sheet(CASES / "points.csv", OFFICIAL).values()
    assert ann.points == {"ones": 3, "twos": 4, "full_house": 25}
    assert ben.points == {"ones": 2, "twos": 6, "small_straight": 30}
    assert ys.Scorecard.load(CASES / "blank.csv", OFFICIAL) == ys.Scorecard(OFFICIAL)


@pytest.mark.parametrize("name", ["triple.csv", "yams-columns.csv", "yamb-columns.csv"])
def test_one_players_columns_are_no_opponents(name):
    text = (CASES / name).read_text(encoding="utf-8").replace("Yamb", "Yahtzee")
    with pytest.raises(ys.NotationError, match="one player's columns"):
        read_sheet(text, OFFICIAL)


def test_files_that_apps_save():
    cards = ys.Scorecard.load_sheet(CASES / "app-players.json", OFFICIAL)
    assert points_of(cards) == {"Ann": ANN | {"three_of_a_kind": 21}, "Ben": BEN | {"twos": 6}}
    assert cards["Ann"].notes == ("left out, as no part of a card: 'id', 'date', 'mode' and 'pid'",)
    assert points_of(ys.Scorecard.load_sheet(CASES / "app-scoresheet-key.json")) == {
        "Ann": {"ones": 4, "threes": 9},
        "Ben": {"fives": 10, "full_house": 25},
    }
    assert ys.Scorecard.load(CASES / "app-empty-object.json").total == 24
    assert ys.Scorecard.load(CASES / "yams-app.json", CASES / "yams-fr.toml").total == 116
    with pytest.raises(ys.NotationError, match=r"remark in 'Carré \(40\)'"):
        ys.Scorecard.load(CASES / "yams-app.json", "basic")
    with pytest.raises(ys.PositionError, match="If it is the Yahtzee bonus"):
        ys.Scorecard.load(CASES / "app-bonus-100.json", OFFICIAL)


@pytest.mark.parametrize(
    ("rules", "text", "cause"),
    [
        ("official", (CASES / "dash.txt").read_text(), "write 'twos=0' for a zero"),
        ("official", "fives -, chance 22", "the dash for fives may be a zero or an open box"),
        ("official", {"fives": "/"}, "the slash for fives"),
        ("yacht", "four 20", "'fours' or 'four of a kind'"),
        ("yacht", {"Four": 20}, "'fours' or 'four of a kind'"),
        ("official", "ones,3,2,4", "several columns with no header"),
        ("official", "Ones,3,\nThrees,,9", "several columns with no header"),
        ("official", "Ones\t3\t2\t4", "several columns with no header"),
        ("bonus-roll", "ones 3, bonus rolls (used) 1", "remark in 'bonus rolls .used.'"),
        ("official", "yahtzee (x2) 50", "remark in 'yahtzee .x2.'"),
        ("official", "ones 3, full house (30) 25", "remark"),
        ("official", "ones 3, chance (not used) 20", "remark"),
        ("official", "ones 3, bonus if 60 or over 0", "remark"),
        ("yacht", "big straight 30", "the rules are classic-yacht"),
        ("official", "ones != 3", "ones"),
        ("official", "ones < 3", "ones"),
    ],
)
def test_cards_with_another_reading(rules, text, cause):
    with pytest.raises(ys.NotationError, match=cause):
        ys.Scorecard(rules, text)


@pytest.mark.parametrize(
    ("rules", "text", "plain"),
    [
        ("yacht", "two=4, four=20", "twos=4, fours=20"),
        ("yacht", "four=20, 4 of a kind=22", "fours=20, 4k=22"),
        ("official", "Box,Ann\nOnes,-\nTwos,\nFives,/", "ones=0, fives=0"),
        ("official", "Box,Player 1,Player 2\nOnes,3,", "ones=3"),
        ("official", "Ones,3 (1,1,1,4,5)\nThrees,9", "ones=3, threes=9"),
        ("official", "Ones,3\nBONUS If total score is 63 or over,0", "ones=3"),
        ("official", "Ones 3\nBONUS If total score is 63 or over", "ones=3"),
        ("official", "\n".join(OFFICIAL.labels.values()), ""),
        ("bonus-roll", "ones 3, spare rolls left: 1", "ones=3, spare=1"),
        ("official", "Name: Kismet\nones 3", "ones=3"),
        ("official", "Box,Pays,Ann\nOnes,,3\nYahtzee,50,", "ones=3"),
        ("official", "Box,How to score,Game 1\nOnes,Add only aces,\nYahtzee,Score 50,", ""),
        ("kismet", "two pairs same color 14", "two pairs=14"),
        ("bonus-roll", "ones 3, 1 spare roll", "ones=3, spare=1"),
    ],
)
def test_cards_with_one_reading(rules, text, plain):
    assert ys.Scorecard(rules, text) == ys.Scorecard(rules, plain)


@pytest.mark.parametrize("rules", ["", " \n# to do\n", "\ufeff", {}])
def test_the_pages_house_rules_cannot_be_empty(rules):
    with pytest.raises(ys.RulesError, match="empty"):
        forms.chosen_rules("basic", rules)


AWKWARD_NAMES = ["YB", "Id", "Page", "Prime", "Ace", "Top", "Player 3", "Index", "7", "Nimi"]
BAD_CELLS = ["1 2", "2 4", "l2", "3?", "1O", "4+4", "twelve", "#REF!", "12.5", "(4)", "3 x 5"]


def random_cards(random):
    """The cards of one to four players, part of the way through a round."""
    rules = ys.Rules.load(random.choice(["official", "yatzy", "generala", "maxi-yatzy"]))
    names = random.choice([["Ann", "Ben", "Cy", "Åsa"], [f"Player {n}" for n in (1, 2, 4, 5)]])
    cards = dict.fromkeys(names[: random.randint(1, 4)], ys.Scorecard(rules))
    for turn in range(random.randint(1, len(cards) * random.choice([1, 2, 9]))):
        name, dice = names[turn % len(cards)], random.choices(range(1, 7), k=rules.dice)
        cards[name] = cards[name].after(random.choice([*cards[name].options(dice)][:7]), dice)
    return rules, {name: card.points for name, card in cards.items()}


def damage(kind, rows, random):
    """Change the grid, whose first row is its header. Return the names that it now has."""
    header, row = rows[0], random.choice([row for row in rows[1:] if any(row[1:])])
    at = random.randrange(1, len(header))
    if kind in ("awkward name", "no name"):
        header[at] = random.choice(AWKWARD_NAMES) if kind == "awkward name" else ""
    names = header[1:]
    match kind:
        case "no corner":
            del header[0]
        case "no header":
            del rows[0]
            return [""] * len(names)
        case "player left":
            for each in rows:
                each[:2] = each[1], each[0]
        case "second header":
            rows.insert(1, ["", *(f"Game {number + 1}" for number in range(len(names)))])
        case "bad cell":
            row[at] = random.choice(BAD_CELLS)
        case "bad box":
            row[0] = random.choice([row[0][:-1] + "q", "qq", ""])
        case "stray number":
            row.append("5")
    return names


def delimited(rows, delimiter):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    return text.getvalue()


def framed(rows, bar, rule):
    lines = [f"{bar} {f' {bar} '.join(row)} {bar}" for row in rows]
    return "\n".join([lines[0], rule, *lines[1:]])


def as_json(rows, is_list):
    cards = [
        (name, {row[0]: row[at] or None for row in rows[1:]})
        for at, name in enumerate(rows[0][1:], 1)
    ]
    return json.dumps(
        [{"name": n, "scores": card} for n, card in cards] if is_list else dict(cards)
    )


LAYOUTS = {
    "commas": lambda rows: delimited(rows, ","),
    "semicolons": lambda rows: "Friday game\n" + delimited(rows, ";"),
    "tabs": lambda rows: delimited(rows, "\t"),
    "turned": lambda rows: delimited(zip_longest(*rows), ","),
    "markdown": lambda rows: framed(rows, "|", "|---|---|"),
    "frame": lambda rows: framed(rows, "│", "├───┼───┤"),
    "json object": lambda rows: as_json(rows, is_list=False),
    "json list": lambda rows: as_json(rows, is_list=True),
}
IN_A_CELL = ["none", "awkward name", "bad cell", "bad box"]
IN_THE_GRID = ["no name", "no corner", "no header", "second header", "player left", "stray number"]
REPEATS = 20


def outcome(text, rules, names, cards, is_typed):
    """A card with neither a name nor points holds nothing that could be lost."""
    try:
        found = {"": ys.Scorecard(rules, text)} if is_typed else read_sheet(text, rules)
    except ys.YahtzeeError:
        return "error"
    expected = [(name, card) for name, card in zip(names, cards, strict=True) if name or card]
    if is_typed and any(cards):  # one card was asked for, and only one has been started
        expected = [(name, card) for name, card in expected if card]
    assert [card.points for card in found.values()] == [card for _, card in expected], text
    if len(found) > 1:  # the name on a single card is its title
        assert all(name in ("", read) for (name, _), read in zip(expected, found, strict=True)), (
            text
        )
    return "right"


@pytest.mark.slow
@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_damaged_sheet_gives_the_right_cards_or_an_error(layout):
    random = Random(layout)
    for kind in IN_A_CELL if "json" in layout else IN_A_CELL + IN_THE_GRID:
        outcomes = Counter()
        for _ in range(REPEATS):
            rules, cards = random_cards(random)
            rows = [[random.choice(["Box", "Category", ""]), *cards]]
            for box, label in rules.labels.items():
                cells = [str(card.get(box, "")) for card in cards.values()]
                rows += [[label, *cells]] * (any(cells) or box in ("ones", "sixes"))
            names = damage(kind, rows, random)
            text = LAYOUTS[layout](rows)
            outcomes[outcome(text, rules, names, cards.values(), is_typed=False)] += 1
            outcome(text, rules, names, cards.values(), is_typed=True)
        assert kind != "none" or outcomes["right"] == REPEATS, outcomes

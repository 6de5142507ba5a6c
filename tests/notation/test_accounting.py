"""Every number and name on a card is an entry or a checked total, or else somebody is told."""

import csv
import io
import json
from collections import Counter
from itertools import zip_longest
from random import Random

import pytest

import yahtzee_solver as ys
from yahtzee_solver.game.scorecard import read_sheet
from yahtzee_solver.web import forms

OFFICIAL = ys.Rules.load("official")
ANN, BEN = {"ones": 3}, {"ones": 2}


def read(text, rules=OFFICIAL):
    cards = read_sheet(text, rules)
    notes = [note for card in cards.values() for note in card.notes]
    return {name: card.points for name, card in cards.items()}, " / ".join(notes)


@pytest.mark.parametrize(
    ("text", "cards"),
    [
        (
            "Box,Player 1,Player 2,Player 3\nOnes,3,2,",
            {"Player 1": ANN, "Player 2": BEN, "Player 3": {}},
        ),
        ("Box,Game 1,Game 2\nOnes,3,", {"Game 1": ANN}),
        ("Ann,Points\nOnes,3", {"Points": ANN}),
        ("14.3.2025,Ann,Ben\nOnes,3,2,", {"Ann": ANN, "Ben": BEN}),
        ("Id,Box,Ann,Ben,Total,Notes\n1,Ones,3,2,5,ouch", {"Ann": ANN, "Ben": BEN}),
        ("Box,Total,Ann,Ben\nOnes,5,3,2", {"Ann": ANN, "Ben": BEN}),
        ("Box,Ann,Ben,Cy\nOnes,3,2,5", {"Ann": ANN, "Ben": BEN, "Cy": {"ones": 5}}),
        ("Box,How to score,Ann\nOnes,Add them,3\nYahtzee,50 points,", {"Ann": ANN}),
    ],
)
def test_what_is_harmless_needs_no_note(text, cards):
    assert read(text) == (cards, "")


@pytest.mark.parametrize(
    ("text", "players", "note"),
    [
        ("Ann,Box,Ben\n1,Ones,3\n2,Twos,4", ["Ben"], "the column 'Ann', which starts with '1'"),
        ("1,Ones,3\n2,Twos,4", ["player 1"], "a column with no heading"),
        ("Box,Ann,YB\nOnes,3,2", ["Ann"], "the column 'YB'"),
        ("Box,Ann,Id\nOnes,3,1", ["Ann"], "the column 'Id'"),
        ("Box,Ann,Notes\nOnes,3,2,", ["Ann"], "the column 'Notes'"),
        ("Box,Ann,Ben,Total\nOnes,3,2,6", ["Ann", "Ben"], "the column 'Total'"),
        ("Ones,3,2,5\nTwos,4,,4", ["player 1", "player 2", "player 3"], "'player 3' is read as a"),
        ("Box,A,B,\nOnes,3,2,5", ["A", "B", "player 3"], "the sum of the others"),
        ("Box,Both,A,B\nOnes,5,3,2\nTwos,4,x,4", ["Both", "A", "B"], "'Both' is read as a player"),
        ("Box,Ann,Id,Page\nOnes,3,,", ["Ann"], "'Id' and 'Page' are not read as players"),
        ("Box,Score,Proof\nOnes,3,", ["Score"], "'Proof' is not read"),
        ("Box,Ann,Ben\nOnes,3,11145", ["Ann"], "'Ben' is not read"),
        ("Box,Player 1,Player 2\nOnes,3,\nTwos,4,", ["Player 1"], "'Player 2' is not read"),
        ("Ann,Ben,Cy\nOnes,3,2", ["Ben", "Cy"], "'Ann' is not read"),
        ("Rubrik,Ann\nOnes,3,\nTwos,4,", ["Ann"], "'Rubrik' is not read"),
        ("Box,Ben\nOnes,3,2", ["Ben", "player 2"], "may stand over the wrong cards"),
        (",Ann,Ben\nBox,A,B\nOnes,3,2", ["A", "B"], "'Ann' and 'Ben' are not read"),
        ("Box,Ann,Ben\nOnes,3,2\nLower,Ben,Ann\nChance,9,", ["Ann", "Ben"], "'Ben' and 'Ann'"),
        ("Ann,Points\nOnes,3\nBen,Points\nTwos,4", ["Points"], "'Ben' is not read"),
        (",Twos,Threes\nAce,0,", ["Twos", "Threes"], "though it lists boxes"),
        ("Ones,3,2,4", ["player 1"], "one player's card, but its columns could be several"),
        ('[{"id": 7, "name": "Ann", "ones": 3}]', ["Ann"], "'id'"),
        ("large straight=, chance=", ["player 1"], "the card is empty and every box is open"),
    ],
)
def test_what_is_not_read_is_named(text, players, note):
    cards, notes = read(text)
    assert list(cards) == players
    assert note in notes
    assert note in " ".join(forms.pasted_sheet(OFFICIAL, text)["notes"])


def test_a_header_that_is_one_cell_short_is_refused():
    with pytest.raises(ys.NotationError, match="'Ann' stands over the boxes"):
        read("Ann,Ben,Cy\nOnes,3,2,")


def test_one_card_may_be_asked_of_a_sheet_with_room_for_more():
    card = ys.Scorecard(OFFICIAL, "Box,Player 1,Player 2\nOnes,3,")
    assert (card.points, card.notes) == (ANN, ("'Player 2' is not read as a player",))


@pytest.mark.parametrize(
    ("text", "has_note"),
    [
        ("Ones,3,\nThrees,,9", True),
        ("Ones\t3\t2\t4", True),
        ("Ones,3,Threes,9", False),
        ("Ones,3 (1,1,1,4,5)\nThrees,9", False),
    ],
)
def test_typed_text_that_could_be_a_sheet_says_so(text, has_note):
    assert ("could be several players'" in "".join(ys.Scorecard(OFFICIAL, text).notes)) == has_note


@pytest.mark.parametrize(
    ("text", "has_note"),
    [
        ("threes=9, four=20", True),
        ({"Four": 20}, True),
        ("two=4, four=20", False),
        ("four=20, 4 of a kind=22", False),
        ("fours=20", False),
    ],
)
def test_four_might_be_four_of_a_kind(text, has_note):
    card = ys.Scorecard("yacht", text)
    assert card.points["fours"] == 20
    assert ("is read as fours, not as four of a kind" in "".join(card.notes)) == has_note


def test_a_blank_card_that_lists_every_box_is_empty():
    card = ys.Scorecard(OFFICIAL, "\n".join(OFFICIAL.labels.values()))
    assert (card.points, card.notes) == ({}, ())


@pytest.mark.parametrize("rules", ["", " \n# to do\n", "\ufeff", {}])
def test_the_pages_house_rules_cannot_be_empty(rules):
    with pytest.raises(ys.RulesError, match="house rules are empty"):
        forms.chosen_rules("basic", rules)


AWKWARD_NAMES = ["YB", "Id", "Sum", "Page", "Prime", "Ace", "Top", "Player 3", "Index", "7", "Nimi"]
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
    if any(card.notes for card in found.values()):
        return "note"
    expected = [(name, card) for name, card in zip(names, cards, strict=True) if name or card]
    assert [card.points for card in found.values()] == [card for _, card in expected], text
    if len(found) > 1:  # the name on a single card is its title
        assert all(name in ("", read) for (name, _), read in zip(expected, found, strict=True)), (
            text
        )
    return "right"


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_damaged_sheet_gives_the_right_cards_an_error_or_a_note(layout):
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

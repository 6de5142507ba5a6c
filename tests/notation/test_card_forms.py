import json
import re

import pytest

import yahtzee_solver as ys
from yahtzee_solver.game.scorecard import read_sheet

POINTS = {"ones": 3, "threes": 9, "full_house": 25}
CARD = ys.Scorecard("official", POINTS)
PRINTED = """\
Yahtzee
Name: Ann
UPPER SECTION,How to score,Game 1,Game 2
Aces,Count and add only aces,3,
Twos,Count and add only twos,,
Threes,Count and add only threes,9,
Total score,,12,
Bonus,Score 35,,
Total of upper section,,12,
LOWER SECTION,,,
Full house (25),Score 25,25,
Yahtzee,Score 50,,
Yahtzee bonus,,,
Total of lower section,,25,
Total of upper section,,12,
Grand total,,37,
"""
FORMS = [
    "ones=3, twos=, threes=9, fh=25, chance=",
    "ones=3 twos= threes=9 fours: full house: 25",
    "ones 3, twos, threes 9, fours null, fives None, full house 25",
    "ones 3 threes 9 full house 25",
    "ones - 3 threes - 9 full house - 25 chance",
    "ones 3 pts (1,1,1,4,5), threes 9 33316, full house 25 ⚁ ⚁ ⚄ ⚄ ⚄",
    "Yahtzee\n===\n- Ones: 3\n- Twos: ___\n- Threes: 9\n\n# Lower\n- Full house: 25\n- Yahtzee:",
    "Game 2, 14 March 2025 19:30\nOnes 3\nThrees 9\nSum 12\nLower section\nFull house 25\nSum 37",
    "Ones\n3\nTwos\nThrees\n9\nFull house\n25",
    "1,3\n2,\n3,9\n4,\nFH,25",
    "sep=;\nBox;Points;\n;;\nOnes;3,0;\nTwos;;\nThrees;9,0;\nFull house;25,0;",
    ',box,points\n0,ones,3.0\n1,twos,NaN\n2,threes,9.0\n3,"full house",25.0',
    'Ones,3,"1,1,1,4,5"\nThrees,9,33316\nFull house,25,22555',
    "Upper,Ones,3\n,Threes,9\nLower,Full house,25",
    "Box,Ann,Notes\nOnes,3,ouch\nThrees,9,\nBox,Ann,Notes\nFull house,25,first roll",
    "Box|Score\n:-|-:\nOnes|3 ⚀⚀⚀⚂⚃\nThrees|9\nFull house|25\n**Total**|**37**",
    "ones,threes,full house,chance\n3,9,25,",
    "| ones | threes | full house |\n|---|---|---|\n| 3 | 9 | 25 |",
    "Saturday\nplayer\tones\ttwos\tthrees\tfull house\ttotal\nAnn\t3\t\t9\t25\t37",
    "Feld;Anna\nEinser;3\nDreier;9\nGesamt;12\nFull-House;25\nKniffel;\nEndsumme;37",
    PRINTED,
    f"```json\n{json.dumps(POINTS)}\n```",
    "```\nBox,Points,Remarks\nOnes,3,a|b;c\nThrees,9,\nFull house,25,\n```",
    json.dumps(POINTS | {"twos": None, "upper_bonus": 0}, indent=2),
    repr(POINTS | {"twos": None}),
    '{"name": "Ann", "upper": {"ones": 3, "threes": "9"}, "lower": {"fullHouse": 25}}',
    '[{"name": "Ann", "notes": "won", "scores": {"upper": {"ones": 3, "3s": 9}, "fh": 25}}]',
    "┌──────┬───┐\n│ Box │ Ann │\n├─┼─┤\n│ Ones │ 3 │\n│ Twos │ │\n│ 3s │ 9 │\n│ FH │ 25 │\n└─┘",
    "╔══ Yahtzee ══╗\n║ Ones   3 ║\n║ Threes 9 ║\n╟── Lower ──╢\n║ Full house 25 ║\n╚═════╝",
    "-- Yahtzee --\nOnes 3\nThrees 9\nbonus --\n-- Lower section --\nFull house 25",
    "1. Ones 3\n2. Twos\n3. Threes: 9\n9) Full house 25",
    "Box,Points\n1. Ones,3\n3. Threes,9\n9. Full house (25),25",
    "Aces (1) 3\nTwos (2)\nThrees (3): 9\nBonus (if >63) 0\nBonus (63+ = 35) 0\nFull house 25",
    "Score sheet\nScore\nOnes 3\nThrees 9\nFull house 25\nScore: 37",
    "Score,Ann\nOnes,3\nThrees,9\nFull house,25\nScore,37",
    "|Combination|Score|Screenshot|\n|-|-|-|\n|Ones|3||\n|Threes|9||\n|Full house|25||",
    "-- Yahtzee --\nOnes 3, Threes 9, Full house 25",
    "Score 2025\nOnes 3, Threes 9, Full house 25",
    "Family night --\n| Ones | 3 |\n| -- Lower -- | |\n| Threes | 9 |\n| Full house | 25 |",
    json.dumps([{"name": None, **POINTS}]),
    "uno 3, tres 9, full 25",
    "Ones │ 3; Threes │ 9\nFull house │ 25",
    "│ Ones │ 3 │ Full house │ 25 │\n│ Twos │ │ Threes │ 9 │",
    "1.Ones 3\n3.Threes 9\n9)Full house 25",
    json.dumps([{"name": box, "score": n} for box, n in (POINTS | {"twos": None}).items()]),
]


def sheet(tmp_path, text, rules="official"):
    (tmp_path / "sheet.csv").write_text(text, encoding="utf-8")
    return ys.Scorecard.load_sheet(tmp_path / "sheet.csv", rules)


@pytest.mark.parametrize("text", FORMS)
def test_a_card_reads_alike_as_text_and_from_a_file(tmp_path, text):
    (tmp_path / "card").write_bytes(text.replace("\n", "\r\n").encode("utf-16"))
    for card in ys.Scorecard("official", text), ys.Scorecard.load(tmp_path / "card", "official"):
        assert card == CARD
        assert len(card.notes) == ('"notes"' in text)


@pytest.mark.parametrize(
    ("text", "points"),
    [
        ("ones,\n3\ntwos,\n6", {"ones": 3, "twos": 6}),
        ("3 x", {"threes": 0}),
        ("ones=3 twos,4", {"ones": 3, "twos": 4}),
        ("3 x 20", {"three_of_a_kind": 20}),
        ("full\thouse\t=\t25", {"full_house": 25}),
        ("twos= 3 of a kind=20", {"three_of_a_kind": 20}),
        ("twos 4 3 of a kind 20 fives x chance 9", {"twos": 4, "3k": 20, "5": 0, "ch": 9}),
    ],
)
def test_numbers_that_could_be_names(text, points):
    assert ys.Scorecard("basic", text) == ys.Scorecard("basic", points)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("sixs=24\nones=3", "'sixs' .did you mean sixes"),
        ("sixs 24\nones 3", "'sixs' .did you mean sixes"),
        ("sixs,24\nones,3", "'sixs' .did you mean sixes"),
        ("sixs --\nones 3", "did you mean sixes"),
        ("sixs,x\nones,3", "'sixs' .did you mean sixes"),
        ("sixs: twenty\nones 3", "'sixs' .did you mean sixes"),
        ("sixs\n24\nones\n3", "found '24'"),
        ("ones 3 sixs 24", "'sixs' .did you mean sixes"),
        ("Box,A,B\nones,3,2\nsixs,24,", "'sixs' .did you mean sixes"),
        ("ones,sixs,twos\n3,24,4", "'sixs' .did you mean sixes"),
        ("Einser 3\nSechsr 24", "did you mean sixes"),
        ("fives: 3 x 5", "found 'fives: 3 x 5'"),
        ("fives 15 3 x 5", "found 'fives 15 3 x 5'"),
        ("sixes24\nones 3", "sixes24"),
        ("fives fifteen\nones 3", "fives fifteen"),
        ("ones 3\nsmall street done", "small street done"),
        ("ones 3\nlower section 24", "lower section"),
        ("ones 3\nyahtzee ✓", "yahtzee ✓"),
        ("ones 3\nfives-", "fives-"),
        ("ones 3\n~~fives~~", "~~fives~~"),
        ("ones 3\ntwos ⚁⚁⚁⚀⚀", "twos ⚁"),
        ("ones,3\nyahtzee,yes", "found 'yes' for 'yahtzee'"),
        ("Yahtzee,yes\nones,3", "found 'yes' for 'Yahtzee'"),
        (",24\nones,3", "24"),
        ("Box,A,B\nOnes,3,2\nSixes,24,1 2", "found '1 2' for 'Sixes' under 'B'"),
        ("Yahtzee,A,B\nSixes,24,1 2", "found '1 2' for 'Sixes' under 'B'"),
        ("Sixes,24,1 2", "found '1 2' for 'Sixes'"),
        ("Sixes │ 24 │ 1 2", "found '1 2' for 'Sixes'"),
        ("Threes │ 9 │ 3\nSixes │ 24 │ 1 2", "found '1 2' for 'Sixes'"),
        ("large straight chance", "lists boxes without points"),
        ("Box,Ann\n,1\nTwos,4", "'1'"),
        ("Box,1,2\nTwos,4,4\nOnez,1,2", "'Onez' .did you mean ones"),
        ("ones: 3. twos: 4", "found 'ones: 3. twos: 4'"),
        ("ones 3 / twos / threes 9", "twos"),
        ("ones 3, full house (25)", "points outside brackets"),
        ("Yahtzee (50)\nones 3", "points outside brackets"),
        ("ones 3, score 4", "total is 4, but the entries make 3"),
        ("large straight, chance", "lists boxes without points"),
        ("To do\n- large straight\n- chance", "lists boxes without points"),
        ('[{"name": "A", "ones": 3}, {"name": "A"}]', "two players are called 'A'"),
        ('[{"name": "A", "ones": 3},]', "not valid JSON"),
        ("ones 3 2 4", "Give each player a column"),
        ("Box    A  B\nOnes   3\nTwos      4", "found the header"),
        ("Box,A,A\nones,3,2", "two players are called 'A'"),
        ("## Ann\nones 3\n## Ben\ntwos 4", "unknown box '## Ben'"),
        ("Box,Dice\nOnes,11145", "no column of points"),
        ("Friday game", "unknown box"),
        ('{"ones": 3, "ones": null}', "ones is on the card twice"),
        ('{"ones": true}', "found True for 'ones'"),
        ("ones=3, chance=20, total=3", "total is 3, but the entries make 23"),
        ("ones=3, upper total=4", "upper total is 4, but the entries make 3"),
        ("ones=3, chance=20, lower total=23", "lower total is 23, but the entries make 20"),
        ("ones=3, summa=4, chance=20", "total is 4, but the entries make 3 or 23"),
        ("ones=3, grand total=3, chance=20", "grand total is 3, but the entries make 23"),
        ("chance -, ones=", "chance cannot hold 0"),
        ("yahtzee=100", "write 'yahtzee=50, yahtzee bonus=100', with the box"),
        pytest.param("sum 0\n" * 1001, "limit of 1,000 words", id="wordy"),
        ("yahtzee=250", "write 'yahtzee=50, yahtzee bonus=200', with the box"),
        ("yahtzee=50, fours=120", "write 'fours=20, yahtzee bonus=100'$"),
        ("four_of_a_kind=3", "^four of a kind cannot hold 3"),
        pytest.param("ones 3\n" * 3000, "limit of 20,000", id="long"),
        pytest.param("a" * 2001, "limit of 2,000", id="wide"),
    ],
)
def test_what_might_be_an_entry_is_never_skipped(text, cause):
    with pytest.raises(ys.YahtzeeError, match=cause):
        ys.Scorecard("official", text)


def test_a_dict_takes_the_keys_and_marks_of_text():
    written = {"Einser": 3, "twos": None, "3s": "9", "fours": "", "Kåk": 25, "Grand total": 37}
    assert ys.Scorecard("official", written) == CARD
    bonus = {"yahtzee": 50, "ones": 5, "yahtzee_bonus": 100}
    assert ys.Scorecard("official", bonus).total == 155
    with pytest.raises(ys.PositionError, match="upper bonus is 35"):
        ys.Scorecard("official", {"upper_bonus": 35})
    with pytest.raises(ys.PositionError, match="ones is 'three'"):
        ys.Scorecard("official", {"ones": "three"})


def test_section_totals_may_include_their_bonus():
    card = "fours 20, fives 20, sixes 24, yahtzee 50, yahtzee bonus 100"
    for totals in (
        "upper total 64, lower total 50",
        "upper total 99, lower total 150",
        "subtotal 99",
    ):
        assert ys.Scorecard("official", f"{card}, {totals}").total == 249


def test_a_stroke_is_a_zero_where_open_boxes_are_blank():
    card = "fives --, ones x, twos 0, sixes \u2013, bonus -, yahtzee /, chance="
    zeros = dict.fromkeys(["ones", "twos", "fives", "sixes", "yahtzee"], 0)
    assert ys.Scorecard("basic", card).points == zeros


@pytest.mark.parametrize(
    "text",
    [
        "Box,Zoë,Ace,Max\nOnes,3,2,1\nThrees,9,,\nChance,,21,",
        "Yahtzee;Zoë;;Ace;Max\nOnes;3;;2;1\nThrees;9\nChance;;;21\nTotal;12;;23;1",
        "Friday, at home\n\n| | Zoë | Ace | Max |\n|-|-|-|-|\n| 1s | 3 | 2 | 1 |\n| 3s | 9 | | |\n"
        "| Chance | | 21 | |",
        "Player,Ones,Threes,Chance\nZoë,3,9,\nAce,2,,21\nMax,1,,",
        '{"Zoë": {"ones": 3, "threes": 9}, "Ace": {"ones": 2, "chance": 21}, "Max": {"1": 1}}',
        '[{"name": "Zoë", "scores": {"1s": 3, "3s": 9}}, {"player": "Ace", "1s": 2, "chance": 21},'
        '{"name": "Max", "ones": 1}]',
        '{"players": [{"name": "Zoë", "1s": 3, "3s": 9}, {"name": "Ace", "1s": 2, "chance": 21},'
        '{"name": "Max", "scores": {"ones": 1}}]}',
    ],
)
def test_a_sheet_of_several_players(tmp_path, text):
    cards = sheet(tmp_path, text)
    assert [(name, card.points) for name, card in cards.items()] == [
        ("Zoë", {"ones": 3, "threes": 9}),
        ("Ace", {"ones": 2, "chance": 21}),
        ("Max", {"ones": 1}),
    ]
    with pytest.raises(ys.NotationError, match=r"sheet\.csv: .*columns 'Zoë', 'Ace' and 'Max'"):
        ys.Scorecard.load(tmp_path / "sheet.csv")
    with pytest.raises(ys.NotationError, match="columns 'Zoë', 'Ace' and 'Max'"):
        ys.Scorecard("official", text)


def test_an_empty_file_is_a_failed_export_and_no_card(tmp_path):
    with pytest.raises(ys.NotationError, match="found nothing"):
        sheet(tmp_path, "\n")


@pytest.mark.parametrize("header", ["Ann,Ben", "Ann,Ben,"])
def test_names_that_may_stand_over_the_wrong_cards_are_refused(tmp_path, header):
    (tmp_path / "sheet.csv").write_text(f"{header}\nOnes,3,2\nTwos,,4")
    with pytest.raises(ys.NotationError, match="'Ann' stands over the boxes"):
        ys.Scorecard.load_sheet(tmp_path / "sheet.csv")


def test_a_column_of_totals_is_no_player(tmp_path):
    (tmp_path / "sheet.csv").write_text("Box,Ann,Ben,Total\nOnes,3,2,5\nTwos,4,,4")
    assert list(ys.Scorecard.load_sheet(tmp_path / "sheet.csv")) == ["Ann", "Ben"]


def test_the_names_of_columns(tmp_path):
    assert list(sheet(tmp_path, "Ones,3,\nThrees,,9")) == ["player 1", "player 2"]
    assert list(sheet(tmp_path, "ones=3")) == ["player 1"]
    cards = read_sheet('Box,"Lee, J",\x1b[2J\nOnes,3,2', CARD.rules)
    assert list(cards) == ["Lee, J", r"\x1b[2J"]
    with pytest.raises(ys.PositionError, match="column 'B': ones cannot hold 7"):
        sheet(tmp_path, "Box,A,B\nOnes,3,7")


@pytest.mark.parametrize(
    ("rules", "names"),
    [
        (
            "kniffel",
            "Einser, Zweier, Dreier, Vierer, Fünfer, Sechser, Dreierpasch, Viererpasch, "
            "Full House, Kleine Straße, GROSSE STRASSE, Kniffel, Chance",
        ),
        (
            "basic",
            "Enen, Tweeën, Drieen, Vieren, Vijven, Zessen, Drie gelijke, Carré, Full house, "
            "Kleine straat, Grote straat, Yahtzee, Kans",
        ),
        (
            "basic",
            "As, Deux, Trois, Quatre, Cinq, Six, Brelan, Carre, Full, Petite suite, "
            "Grande suite, Yam\u2019s, Chance",
        ),
        (
            "yatzy",
            "Ettor, Tvaor, Treor, Fyror, Femmor, Sexor, Par, Tva\u030a par, Triss, Fyrtal, "
            "Liten stege, Stor stege, Kaak, Chans, Yatzy",
        ),
        (
            "yatzy",
            "Enere, Toere, Treere, Firere, Femmere, Seksere, Ett par, To par, Tre like, "
            "Fire like, Liten straight, Stor straight, Hus, Sjanse, Yatzy",
        ),
        (
            "yatzy",
            "1'ere, 2'ere, 3'ere, 4'ere, 5'ere, 6'ere, 1 par, 2 par, 3 ens, 4 ens, "
            "Lille straight, Hoej, Fuldt hus, Chancen, Yatzy",
        ),
        (
            "maxi-yatzy",
            "Ykköset, Kakkoset, Kolmoset, Neloset, Viitoset, Kuutoset, Pari, Kaksi paria, "
            "Kolme paria, Kolme samaa, Neljä samaa, Viisi samaa, Pieni suora, Suuri suora, "
            "Täysi suora, Tayskasi, Huvila, Torni, Sattuma, Maxi Yatzy",
        ),
        (
            "maxi-yatzy",
            "Uno, Dos, Tres, Cuatro, Cinco, Seis, 1 pari, 2 paria, 3 paria, Kolmiluku, Neliluku, "
            "Viisiluku, Liten stege, Stor stege, Hel stege, Kåk, Superkäsi, Torn, Chans, Yatzy",
        ),
        (
            "generala",
            "Unos, Doses, Treses, Cuatros, Cincos, Seises, Escalera, Full, Poker, Generala",
        ),
    ],
)
def test_printed_cards_in_other_languages(rules, names):
    boxes = ys.Rules.load(rules).boxes
    assert tuple(map(ys.Rules.load(rules).names.read, names.split(","))) == boxes
    assert ys.State(rules, open=names.replace(",", "")).open == boxes


@pytest.mark.parametrize(
    ("rules", "text", "cause"),
    [
        ("maxi-yatzy", "Hus 28", "'Hus' can mean full house or two triples"),
        ("maxi-yatzy", "Enere,3\nHus,28", "'Hus' can mean full house or two triples"),
        ("basic", "Escalera 30", "'Escalera' can mean small straight or large straight"),
        ("basic", "Två par 18", "these rules have no box 'Två par'"),
    ],
)
def test_a_foreign_name_that_fits_two_boxes_or_none(rules, text, cause):
    with pytest.raises(ys.NotationError, match=cause):
        ys.Scorecard(rules, text)


@pytest.mark.parametrize(
    ("text", "points"),
    [
        ("Hus 27, Kåk 28", {"full_house": 28, "two_triples": 27}),
        ("Box,Ann\nHytte,\nHus (3+3),27", {"two_triples": 27}),
        ({"Hus": 28, "Villa": None}, {"full_house": 28}),
    ],
)
def test_the_rest_of_the_card_settles_such_a_name(text, points):
    assert ys.Scorecard("maxi-yatzy", text).points == points


@pytest.mark.parametrize("label", ["Odds, evens", "A;B", "Top: low", "2=1 x", "a|b"])
def test_a_label_is_typed_with_or_without_its_separator(label):
    rules = ys.Rules.load("basic").with_box("mine", pays="sum", label=label)
    for typed in label.upper(), re.sub("[,;:=|]", "", label):
        for text in f"ones=3, {typed}=20", f"Box,Ann\nOnes,3\n{typed},20":
            assert ys.Scorecard(rules, text).points == {"ones": 3, "mine": 20}


def test_english_needs_no_other_language(monkeypatch):
    monkeypatch.setattr("yahtzee_solver.notation.names.read_languages", None)
    rules = ys.Rules.load("official").replace(rolls=2)
    card = ys.Scorecard(rules, "ones=3, 3 of a kind 20, yahtzee: 50 fh: 25, bonus 0, total 98")
    assert ys.Game(card).roll("12345").play("score chance for 15").card.total == 113
    assert ys.State(rules, filled="chance full house").filled == ("full_house", "chance")
    with pytest.raises(TypeError):
        ys.Scorecard(rules, "Einser 3")

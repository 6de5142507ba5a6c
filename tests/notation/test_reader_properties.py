"""Every reader raises only YahtzeeError, and what is written reads back equal."""

import csv
import io
import json
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import yahtzee_solver as ys
from yahtzee_solver.game.scorecard import read_sheet
from yahtzee_solver.rules.presets import PLAIN_PRESETS
from yahtzee_solver.rules.rules import house_rules

SIGNS = [*" ,;|\t\n=:-x\"'{}[]()#*.\\\0", "\n", " ", "\u0301", "\ud800", "²", "٣", "⚀⚀⚀"]
NUMBERS = ["0", "1", "3", "25", "50", "12345", "9" * 30, "0x" + "9" * 4000, "null", "true"]
CARD_WORDS = ["ones", "3 of a kind", "Yahtzee", "bonus", "total", "Hus", "Box", "upper", "Ann"]
RULES_WORDS = ["rolls = ", "dice = ", "base = ", '"yatzy"', "[boxes.a]\n", "[points]\n", "pays = "]
RULES_WORDS += ["[labels]\n", "alike = ", "runs = ", "remove = ", "chance", "label = "]
RECORD_WORDS = ["rules", "end", "card", "keep", "score", "reroll", "dice,move", "11346 keep 34\n"]


def jumbles(words):
    return st.lists(st.sampled_from(words * 3 + NUMBERS + SIGNS), max_size=25).map("".join)


@st.composite
def sheets(draw):
    """The cards of one to three players, each some way into a game."""
    rules = ys.Rules.load(draw(st.sampled_from(list(PLAIN_PRESETS))))
    random = draw(st.randoms(use_true_random=True))
    cards, turns = {}, random.randint(1, len(rules.boxes))
    for player in ["Ann", "Lee, J", "Åsa"][: random.randint(1, 3)]:
        card = ys.Scorecard(rules)
        for _ in range(turns):
            dice = random.choices(random.choice([range(1, 7), [4]]), k=rules.dice)
            card = card.after(random.choice(list(card.options(dice))), dice)
        cards[player] = card
    return rules, cards


def lines_of(card):
    boxes = {label: card.points.get(box) for box, label in card.rules.labels.items()}
    spare = {"Spare rolls": card.spare} if card.rules.has_spare_rolls else {}
    return boxes | {"Yahtzee bonus": card.yahtzee_bonus, "Total": card.total} | spare


@settings(max_examples=300)
@given(jumbles(CARD_WORDS), st.sampled_from(["official", "maxi-yatzy"]))
@pytest.mark.slow
def test_any_text_is_a_card_or_an_error(text, rules):
    with suppress(ys.YahtzeeError):
        ys.Scorecard(rules, text)
    with suppress(ys.YahtzeeError):
        assert read_sheet(text, ys.Rules.load(rules))


@given(
    st.dictionaries(
        st.sampled_from([*CARD_WORDS, "yb", "extra yahtzees"]) | st.integers() | st.none(),
        jumbles([]) | st.integers() | st.floats() | st.none() | st.lists(st.integers()),
    )
)
def test_any_dict_is_a_card_or_an_error(points):
    with suppress(ys.YahtzeeError):
        ys.Scorecard("official", points)


@settings(max_examples=200)
@given(jumbles(RULES_WORDS), jumbles(RECORD_WORDS + CARD_WORDS))
def test_any_text_is_rules_or_a_record_or_an_error(toml, record):
    with suppress(ys.YahtzeeError):
        house_rules(toml)
    with suppress(ys.YahtzeeError):
        ys.Game.parse(record)


@given(sheets(), st.sampled_from(",;\t|"), st.booleans())
@pytest.mark.slow
def test_a_sheet_reads_back(sheet, delimiter, is_turned):
    rules, cards = sheet
    columns = [["Box", *lines_of(cards["Ann"])]]
    columns += [[player, *lines_of(card).values()] for player, card in cards.items()]
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(
        columns if is_turned else zip(*columns, strict=True)
    )
    assert list(read_sheet(text.getvalue(), rules).items()) == list(cards.items())


@given(sheets(), st.sampled_from(["=", ": ", " ", "\t"]), st.sampled_from([", ", "\n", "; "]))
@pytest.mark.slow
def test_a_card_reads_back(sheet, sign, separator):
    rules, cards = sheet
    card, lines = cards["Ann"], lines_of(cards["Ann"])
    text = separator.join(f"{name}{sign}{'' if n is None else n}" for name, n in lines.items())
    spaced = " ".join(f"{name} {n}" for name, n in lines.items() if n is not None)
    for written in (text, spaced, lines, json.dumps(lines), repr(lines)):
        assert ys.Scorecard(rules, written) == card
    assert ys.Game.parse(ys.Game(card).to_text()).start == card

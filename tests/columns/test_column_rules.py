import pickle
from pathlib import Path

import pytest

import yahtzee_solver as ys
from column_twin import random_rules
from yahtzee_solver.rules.presets import COLUMN_PRESETS
from yahtzee_solver.rules.rules import house_rules

DATA = Path(__file__).parents[2] / "data"
SPREAD = {"high": "max", "low": "min"}


def pays(rules, dice):
    card = ys.Scorecard(rules)
    return {
        box: points for (box, column), points in card.options(dice, 2).items() if column == "free"
    }


@pytest.mark.parametrize(
    ("dice", "some"),
    [
        ("666666", {"sixes": 30, "max": 30, "min": 30, "yahtzee": 90, "full_house": 0}),
        ("123456", {"max": 20, "min": 15, "straight": 50, "three_of_a_kind": 0}),
        ("112345", {"ones": 2, "max": 15, "min": 11, "straight": 45}),
        ("222555", {"three_of_a_kind": 35, "full_house": 59, "four_of_a_kind": 0}),
        ("333366", {"three_of_a_kind": 29, "full_house": 61, "four_of_a_kind": 62}),
    ],
)
def test_a_box_of_yamb_takes_the_five_dice_that_suit_it(dice, some):
    assert pays("yamb", dice).items() >= some.items()


def test_the_five_dice_yamb_pays_as_its_source_does():
    rules = ys.Rules.load(DATA / "yamb-five-dice.toml")
    assert [pays(rules, dice)["straight"] for dice in ("12345", "23456")] == [35, 45]
    assert [*pays(rules, "66666").values()][6:] == [30, 30, 28, 0, 0, 64, 80]
    assert (rules.last_turn_rolls, rules.columns["announced"].takes) == (3, ("announced",))


def test_yams_has_the_boxes_of_the_solo_game():
    assert ys.Rules.load("yams").payouts == ys.Rules.load(DATA / "yams-solo.toml").payouts


@pytest.mark.parametrize("source", [*COLUMN_PRESETS, *range(12)])
def test_rules_survive_being_written_and_pickled(source):
    rules = ys.Rules.load(source) if isinstance(source, str) else random_rules(source)
    assert house_rules(rules.to_toml()) == pickle.loads(pickle.dumps(rules)) == rules


def test_every_column_key_makes_other_rules_that_are_written_whole():
    yamb = ys.Rules.load("yamb")
    changes = [
        {},
        {"last_turn_rolls": 3},
        {"spread": SPREAD},
        {"spread": {}},
        {"counted": 6},
        {"remove": ["down"]},
        {"remove": ["down"], "columns": {"down": {"order": "forced"}}},
        *({"columns": {"free": keys}} for keys in [{"times": 2}, {"takes": "first roll"}]),
    ]
    variants = [yamb.replace(**change) for change in changes]
    assert len({*variants}) == len(changes)
    assert [house_rules(rules.to_toml()) for rules in variants] == variants


@pytest.mark.parametrize(
    ("base", "keys", "complaint"),
    [
        ("basic", {"counted": 4}, "counted needs a card with columns"),
        ("basic", {"last_turn_rolls": 5}, "last_turn_rolls needs a card with columns"),
        ("basic", {"columns": {key: {} for key in "abcdefg"}}, "7 columns, and the limit is 6"),
        ("basic", {"columns": ["a"]}, "expected a table"),
        ("basic", {"columns": {"a": {}, "A": {}}}, "a is given twice"),
        ("basic", {"columns": {"<": {}}}, "found the column name"),
        ("basic", {"columns": {"a": {"order": "down"}}}, '"forced" or "reversed"'),
        ("basic", {"columns": {"a": {"times": 0}}}, "from 1 to 10"),
        ("basic", {"columns": {"a": {"takes": []}}}, '"first roll" or "announced"'),
        ("basic", {"columns": {"a": {"take": "any"}}}, "did you mean takes"),
        ("bonus-roll", {"columns": {"a": {}}}, "cannot go with extra_rolls"),
        (
            "maxi-yatzy",
            {"columns": {key: {} for key in "abcdef"}},
            "too large to learn: ",
        ),
        ("yamb", {"columns": {"also": {"takes": "announced"}}}, "only one column may be announced"),
        ("yamb", {"dice": 4}, "counted is 5, but dice = 4"),
        ("yamb", {"spread": {"high": "max"}}, "expected { high"),
        ("yamb", {"spread": SPREAD | {"low": "most"}}, "spread: unknown box"),
        ("yamb", {"spread": SPREAD | {"low": "max"}}, "two boxes"),
        ("yamb", {"spread": SPREAD | {"times": "straight"}}, "an upper box"),
        ("yamb", {"remove": ["min"]}, "spread = {} leaves it out"),
    ],
)
def test_impossible_rules_are_refused(base, keys, complaint):
    with pytest.raises(ys.RulesError, match=complaint):
        ys.Rules.load(base).replace(**keys)


def test_boxes_with_too_many_entries_are_refused():
    rules = ys.Rules.load("yamb").replace(counted=6)
    rules = rules.with_box("a", rules.lattice.roll_index.get)
    with pytest.raises(ys.RulesError, match=r"too large to learn.* different entries"):
        rules.with_box("c", rules.lattice.roll_index.get)

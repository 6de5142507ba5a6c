"""The keys that make other games: dice, order, remove, labels, and boxes from patterns."""

from pathlib import Path

import pytest

import yahtzee_solver as ys
from samples import ROOT
from yahtzee_solver.rules import presets

BASIC, MAXI, GENERALA = map(ys.Rules.load, ["basic", "maxi-yatzy", "generala"])


@pytest.mark.parametrize("name", presets.PRESETS)
def test_a_preset_is_an_ordinary_file(name):
    rules = ys.Rules.load(Path(presets.__file__).with_name(f"{name}.toml"))
    assert (rules, rules.labels) == (ys.Rules.load(name), ys.Rules.load(name).labels)


def test_every_file_in_the_folder_is_a_preset():
    assert {f.stem for f in Path(presets.__file__).parent.glob("*.toml")} == set(presets.PRESETS)


@pytest.mark.parametrize(
    ("rules", "dice", "box", "points"),
    [
        ("classic-yacht", "33333", "Four of a Kind", 12),
        ("classic-yacht", "66466", "Four of a Kind", 24),
        ("classic-yacht", "22222", "Full House", 0),
        ("classic-yacht", "22444", "Full House", 16),
        ("classic-yacht", "35412", "Little Straight", 30),
        ("classic-yacht", "11234", "Little Straight", 0),
        ("classic-yacht", "23456", "Little Straight", 0),
        ("classic-yacht", "12345", "Big Straight", 0),
        ("classic-yacht", "46253", "Big Straight", 30),
        ("generala", "34561", "Escalera", 20),
        ("generala", "44444", "Full", 0),
        ("generala", "44444", "Póker", 40),
        ("maxi-yatzy", "666655", "full house", 28),
        ("maxi-yatzy", "666655", "tower", 34),
        ("maxi-yatzy", "666655", "three pairs", 0),
        ("maxi-yatzy", "222555", "full house", 19),
        ("maxi-yatzy", "222555", "two triples", 21),
        ("maxi-yatzy", "113366", "two pairs", 18),
        ("maxi-yatzy", "123456", "small straight", 15),
        ("maxi-yatzy", "123456", "full straight", 21),
        ("maxi-yatzy", "444441", "five of a kind", 20),
        ("maxi-yatzy", "444441", "Maxi Yatzy", 0),
        ("maxi-yatzy", "444444", "yahtzee", 100),
    ],
)
def test_points(rules, dice, box, points):
    assert ys.Scorecard(rules).after(box, dice).total == points


def test_the_first_roll_pays_more():
    card = ys.Scorecard(GENERALA)
    assert [card.options("12345", left)["straight"] for left in (2, 1, 0)] == [25, 20, 20]
    assert ys.Game(card).roll("12345").play("score escalera 25").card.total == 25
    assert ys.Game(card).roll("12345").play("keep all").roll("12345").play("score escalera 20")
    with pytest.raises(ys.PositionError, match="expected 0, 20 or 25"):
        ys.Scorecard(GENERALA, {"straight": 5})


def test_a_cards_own_names_win():
    late = ys.State(MAXI, open="five of a kind, yahtzee")
    assert late.open == ("five_of_a_kind", "yahtzee")
    assert ys.best_action(late, "666661", 0) == ys.Score("five_of_a_kind")
    for spelling in ("five_of_a_kind", "Five of a Kind", "5k"):
        assert ys.action_to_column(ys.Score(spelling), "666661", MAXI) == 64 + 11
        assert ys.action_to_column(ys.Score(spelling), "66666", BASIC) == 32 + 11
    relabelled = ys.Rules.load("yatzy").replace(labels={"two_pairs": "Pair"})
    assert ys.State(relabelled).after("pair", "11223").filled == ("two_pairs",)


def test_labels_are_no_part_of_a_tables_identity():
    relabelled = BASIC.replace(labels={"yahtzee": "Kniffel", "ones": "Einser"})
    assert (relabelled, ys.table_path(relabelled)) == (BASIC, ys.table_path(BASIC))
    game = ys.Game(ys.Scorecard(relabelled, "Einser=3")).roll("66666").play("score kniffel")
    assert ys.Game.parse(game.to_text()).rules.labels == relabelled.labels


def test_a_namesake_is_replaced_in_its_place():
    rules = BASIC.with_box("Full House", alike=[2, 2], pays="matching", plus=3, label="Two Up")
    assert (rules.boxes, rules.labels["full_house"]) == (BASIC.boxes, "Two Up")
    assert ys.State(rules).options("22556")["full_house"] == 17
    moved = BASIC.without_box("3k").with_box("three_of_a_kind", alike=3, pays="sum")
    assert moved.boxes == (*BASIC.boxes[:6], *BASIC.boxes[7:], "three_of_a_kind")
    assert ys.Game.parse(ys.Game(ys.Scorecard(moved)).to_text()).rules == moved != BASIC


def test_a_card_of_upper_boxes_alone():
    rules = BASIC.replace(remove=BASIC.boxes[6:], dice=3, upper_bonus=0, rolls=1, order="forced")
    assert ys.expected_remaining(ys.State(rules)) == pytest.approx(21 * 3 / 6)


def test_a_forced_order():
    with pytest.raises(ys.IllegalMoveError, match="forced order puts 66666 in ones, not in Yatzy"):
        ys.State("forced-yatzy").after("yatzy", "66666")
    with pytest.raises(ys.PositionError, match="threes is filled while twos is open"):
        ys.Scorecard("forced-yatzy", "ones=1, threes=3")
    with pytest.raises(ys.PositionError, match=r"row 1: filled is 2.*from the top"):
        ys.get_table("forced-yatzy").state_values([1, 2], 0, 0)
    assert ys.get_table("forced-yatzy").values.shape == (1, 16, 43)


@pytest.mark.parametrize(
    ("base", "changes", "cause"),
    [
        ("basic", {"dice": 7}, "dice is 7, expected a whole number from 3 to 6"),
        ("basic", {"order": "down"}, 'order is .down., expected "free" or "forced"'),
        ("basic", {"dice": 4}, "no roll fits the box full_house with dice = 4"),
        ("maxi-yatzy", {"dice": 3}, "upper_threshold is 75.* with dice = 3"),
        ("basic", {"remove": ["ones"]}, "ones is an upper box"),
        ("basic", {"remove": ["tower"]}, "remove: .*'tower'"),
        ("official", {"remove": ["yahtzee"]}, 'joker = "forced" needs the box yahtzee'),
        ("kniffel", {"remove": ["yahtzee"]}, "yahtzee_bonus = 50 needs the box yahtzee"),
        ("official", {"order": "forced"}, 'joker = "forced" and order = "forced"'),
        ("yacht", {"remove": ["full house"]}, "is_full_house = true needs a box full_house"),
        ("maxi-yatzy", {"yahtzee_bonus": 1}, "159,383,552 cells"),
        ("basic", {"labels": {"chance": "Full House"}}, "already names the box full_house"),
        ("basic", {"labels": {"chance": "a\x1bb"}}, "label of chance"),
        ("basic", {"labels": {"chance": 7}}, "label of chance is 7"),
        ("basic", {"boxes": {"mine": {"alike": [2]}}}, "boxes.mine needs pays"),
        ("basic", {"boxes": {"mine": {"alike": [3, 3], "pays": 1}}}, "no roll fits the box mine"),
        ("basic", {"boxes": {"mine": {"alike": [], "pays": 1}}}, r"alike is \[\]"),
        ("basic", {"boxes": {"mine": {"alike": [0], "pays": 1}}}, "a group in boxes.mine.alike"),
        ("basic", {"boxes": {"mine": {"runs": ["127"], "pays": 1}}}, "a face of 7"),
        ("basic", {"boxes": {"mine": {"runs": [1, 2, 3], "pays": 1}}}, "expected whole runs"),
        ("basic", {"boxes": {"mine": {"runs": "12", "alike": 2, "pays": 1}}}, "both alike and"),
        ("basic", {"boxes": {"mine": {"pays": 1, "12345": 2}}}, "both listed rolls and pays"),
        ("basic", {"boxes": {"mine": {"pay": 1}}}, "did you mean pays"),
        ("basic", {"boxes": {"mine": {"pays": 999, "plus": 2}}}, "pays up to 1,001"),
        ("basic", {"dice": 6, "boxes": {"mine": {"12345": 2}}}, "of 5 dice, but dice = 6"),
    ],
)
def test_settings_that_cannot_work(base, changes, cause):
    with pytest.raises(ys.RulesError, match=cause):
        ys.Rules.load(base).replace(**changes)


def test_the_other_edition_of_maxi_yatzy():
    rules = ys.Rules.load(ROOT / "data" / "maxi-yatzy-84.toml")
    assert rules == MAXI.replace(upper_threshold=84, upper_bonus=100)


def test_a_label_that_is_replaced_is_free_to_name_a_box(tmp_path):
    rules = ys.Rules.load("generala").replace(labels={"yahtzee": "Cinco"})
    rules = rules.with_box("generala", alike=[5], pays=100)
    (tmp_path / "ours.toml").write_text(rules.to_toml())
    again = ys.Rules.load(tmp_path / "ours.toml")
    assert (again, again.labels, len(again.boxes)) == (rules, rules.labels, 11)


@pytest.mark.parametrize("rules", ["official", "no-joker"])
def test_a_bonus_needs_a_box_for_all_the_dice_alike(rules):
    with pytest.raises(ys.RulesError, match=r"dice = 6 .* give it alike = \[6\]"):
        ys.Rules.load(rules).replace(dice=6)


def test_the_summary_counts_no_box_that_is_gone():
    assert "boxes of Yatzy, no chance" in str(rules := ys.Rules.load("yatzy").without_box("chance"))
    assert "15" not in str(rules)


@pytest.mark.parametrize(("rules", "dice"), [("generala", "12345"), ("maxi-yatzy", "123456")])
def test_greedy_takes_a_game_s_own_straight(rules, dice):
    state, dice = ys.State(rules), ys.Keep(dice).dice
    options = state.options(dice, 2)
    assert ys.players.greedy(state, dice, 2) == ys.Score(max(options, key=options.get))


def test_a_table_written_elsewhere_keeps_its_own_rules(tmp_path, command):
    (tmp_path / "ours.toml").write_text("base = 'generala'\n[labels]\nyahtzee = 'Cinco'")
    command("build", "--rules", tmp_path / "ours.toml", "--output", tmp_path / "ours.h5")
    assert "score Cinco" in command("advise", "66666", "--table", tmp_path / "ours.h5")

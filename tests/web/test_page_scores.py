"""Scores without dice, and corrections."""

import pytest
from playwright.sync_api import expect

import yahtzee_solver as ys
from samples import ROOT
from served import (
    LATE,
    Served,
    check_screen,
    click,
    downloaded,
    new_game,
    press,
    record,
    sheet_of,
    start,
    text,
)

EXAMPLE = ROOT / "data" / "example-game.txt"


@pytest.mark.parametrize("width", [320])
def test_just_keeping_score_takes_two_taps_a_turn(page, front):
    card = LATE.replace("yahtzee=0", "yahtzee=50")
    click(page, "#just-score", "#setup-paper summary")
    page.fill("#setup-paste", sheet_of(Ann=card, Ben=card))
    asked = []
    page.on("request", lambda request: asked.append(request.url.partition("/api/")[2]))
    start(page)
    assert page.locator("#dice, #coach:visible").count() == 0
    check_screen(page)
    click(page, "#cell-0-large_straight button")
    assert page.locator("#scores-entries button").all_inner_texts() == ["0", "40"]
    click(page, "#score-40")
    assert text(page, "#turn") == "Ben\n: turn 12 of 13"
    assert "Ann scored 40 in large straight" in text(page, "#prompt")
    click(page, "#cell-1-chance button", "#scores-bonus")
    assert page.is_disabled("#score-29")
    check_screen(page)
    click(page, "#score-30", "#cell-0-chance button", "#score-9")
    click(page, "#cell-0-chance button", "#scores-clear", "#cell-0-chance button", "#score-19")
    click(page, "#cell-1-large_straight button", "#score-0")
    assert text(page, "#winner") == "Ben wins with 373."
    expect(page.locator("#winner")).to_be_in_viewport(ratio=1)
    click(page, "#cell-1-yahtzee_bonus button", "#score-0")
    assert text(page, "#winner") == "Ann wins with 302."
    if isinstance(front, Served):
        assert set(asked) == {"sheet", "new", "correct"}


def test_a_correction_keeps_the_dice_and_people_say_whose_turn_it_is(page):
    new_game(page, "basic", players=[("Ann", "unaided"), ("Ben", "unaided")])
    press(page, "66612123r4")
    click(page, "#correct")
    page.fill("#correction-grid-0-ones", "3")
    click(page, "#correction-save")
    press(page, "51")
    click(page, "#all-cards", "#cell-1-twos", "#score-4")
    assert ys.Match.parse(record(page)).dice == (6, 6, 6, 4, 5)
    assert text(page, "#turn").endswith("turn 2 of 13, roll 2 of 3")
    assert text(page, "#keep") == "Keep 6 6"
    click(page, "#player-1")
    page.fill("#seat-name", "ann")
    click(page, "#seat-save")
    assert "Two players are called" in text(page, "#seat-error")
    page.fill("#seat-name", "Benji")
    click(page, "#seat-save", "#correct")
    page.select_option("#correction-turn", label="Benji")
    click(page, "#correction-save")
    assert ys.Match.parse(record(page)).to_move == "Benji"
    assert text(page, "#turn").startswith("Benji")


@pytest.mark.parametrize("dice", ["66612", "666"])
def test_emptying_a_box_keeps_the_dice_on_the_table(page, dice):
    new_game(page, "generala", "ones=3, twos=4")
    press(page, dice)
    on_table = page.inner_text("#dice")
    click(page, "#cell-0-twos", "#scores-clear")
    assert (downloaded(page).card.points, page.inner_text("#dice")) == ({"ones": 3}, on_table)
    click(page, "#undo")
    assert (downloaded(page).card.total, page.inner_text("#dice")) == (7, on_table)
    press(page, "66612"[len(dice) :])
    assert downloaded(page).dice == (6, 6, 6, 1, 2)


def test_edited_rules_are_the_next_games_and_renaming_leaves_no_copy(page):
    click(page, "#open-menu", "#new-game")
    page.select_option("#setup-rules", "generala")
    click(page, "#setup-change")
    page.fill("#rules-rolls", "4")
    click(page, "#rules-save", "#setup-start", "#open-menu", "#new-game", "#setup-change")
    page.fill("#rules-rolls", "2")
    click(page, "#rules-save", "#setup-cancel", "#open-menu", "#new-game", "#setup-start")
    assert downloaded(page).rules.rolls == 2
    click(page, "#open-menu", "#new-game", "#setup-change")
    page.fill("#rules-name", "Gran's")
    click(page, "#rules-save", "#setup-cancel", "#open-menu", "#new-game")
    assert page.locator("#setup-rules optgroup >> nth=0").text_content() == "Gran's"
    assert page.input_value("#setup-rules") == "own:Gran's"


def test_tiers_colours_and_a_minus_go_through_the_form_and_onto_the_sheet(page):
    click(page, "#open-menu", "#new-game")
    page.select_option("#setup-rules", "kismet")
    click(page, "#setup-change", "#rules-drop-tier", "#rules-add-tier", "#rules-box-7 summary")
    page.fill("#rules-upper-bonus2", "80")
    page.select_option("#rules-box-7-pays", "-sum")
    page.check("#rules-box-7-colours")
    check_screen(page)
    click(page, "#rules-save", "#setup-paper summary")
    page.fill("#setup-paste", "4s=16, 5s=25, 6s=24, yarborough=20")
    click(page, "#setup-start")
    expected = ys.Rules.load("kismet").replace(upper_bonus={63: 35, 71: 55, 78: 80})
    expected = expected.with_box("chance", pays="-sum", colours=["16", "25", "34"])
    assert (downloaded(page).rules, downloaded(page).card.total) == (expected, 80)
    assert "55 at 71" in text(page, "#sheet")
    check_screen(page)

"""Starting games on the page, and keeping them."""

import pytest
from playwright.sync_api import expect

import yahtzee_solver as ys
from samples import ROOT
from served import (
    check_screen,
    click,
    downloaded,
    new_game,
    press,
    record,
    reload,
    set_seat,
    settle,
    start,
    text,
)

EXAMPLE = ROOT / "data" / "example-game.txt"
RELEASED = ROOT / "tests" / "release" / "files" / "1.0.0" / "saved-page.json"


def test_house_rules_from_the_form_are_remembered_by_name(page):
    click(page, "#open-menu", "#new-game")
    page.select_option("#setup-rules", "generala")
    click(page, "#setup-change")
    page.fill("#rules-name", "Gran's <rules>")
    page.select_option("#rules-dice", "6")
    page.fill("#rules-rolls", "4")
    page.select_option("#rules-order", "forced")
    page.fill("#rules-upper-bonus", "20")
    click(page, "#rules-box-0 summary", "#rules-box-0-remove", "#rules-add")
    page.fill("#rules-box-3-name", "Tower")
    page.select_option("#rules-box-3-needs", label="4 and 2 alike")
    page.select_option("#rules-box-3-pays", "fixed")
    page.fill("#rules-box-3-points", "33")
    check_screen(page)
    click(page, "#rules-switch")
    assert "pays = 33" in page.input_value("#rules-toml")
    click(page, "#rules-switch", "#rules-save", "#setup-start")
    base = ys.Rules.load("generala")
    expected = base.replace(dice=6, rolls=4, order="forced", upper_bonus=20, remove=[base.boxes[6]])
    expected = expected.with_box("yahtzee", alike=[6], pays=50)
    assert downloaded(page).rules == expected.with_box("tower", alike=[4, 2], pays=33)
    new_game(page, "basic")
    reload(page)
    new_game(page, "own:Gran's <rules>")
    assert "Rules: Gran's <rules> (" in text(page, "#sheet")
    assert downloaded(page).rules.labels["tower"] == "Tower"


def test_rules_that_cannot_work_stay_in_the_form(page):
    click(page, "#open-menu", "#new-game", "#setup-change")
    page.select_option("#rules-order", "forced")
    assert page.input_value("#rules-joker") == "free"
    page.select_option("#rules-dice", "4")
    click(page, "#rules-save")
    assert "box full house with 4 dice" in text(page, "#rules-error")
    assert page.input_value("#rules-dice") == "4"


def test_errors_speak_of_the_forms_fields(page):
    def refusal(*selectors):
        click(page, *selectors, "#rules-save")
        found = text(page, "#rules-error")
        assert not set(found) & set("=[_")
        return found

    click(page, "#open-menu", "#new-game", "#setup-change", "#rules-box-5 summary")
    page.select_option("#rules-box-5-needs", label="Four alike")
    page.fill("#rules-box-5-name", "Five plus")
    assert "the box Five plus asks for less; give it 5 alike" in refusal()
    page.fill("#rules-box-5-name", "#5")
    assert page.locator("#rules-box-5-name:invalid").count() == 1
    page.fill("#rules-box-5-name", "Fünf")
    page.select_option("#rules-box-5-needs", label="Five alike")
    page.fill("#rules-rolls", "1")
    assert "Saving rolls has nothing to save with one roll a turn" in refusal("#rules-save-rolls")
    page.fill("#rules-threshold", "120")
    assert "The upper sum for the bonus is 120" in refusal()
    click(page, "#rules-cancel", "#setup-cancel", "#correct")
    page.fill("#correction-grid-0-yahtzee", "150")
    click(page, "#correction-save")
    assert "put 50 here, and 100 in Yahtzee bonus" in text(page, "#correction-error")


@pytest.mark.parametrize("width", [390, 1280])
def test_an_error_marks_its_cell_and_keeps_what_was_typed(page):
    click(page, "#open-menu")
    check_screen(page)
    click(page, "#new-game", "#setup-paper summary")
    page.fill("#setup-paste", "Box\tAnn\tBen\nOnes\t3\t-\nFives\t\t12")
    start(page)
    assert "Fives cannot hold 12" in text(page, "#setup-error")
    expect(page.locator("[aria-invalid=true]")).to_have_id("setup-grid-1-fives")
    check_screen(page)
    page.fill("#setup-grid-1-fives", "10")
    page.fill("#setup-name-1", "ann")
    click(page, "#setup-start")
    expect(page.locator("[aria-invalid=true]")).to_have_id("setup-name-1")
    page.fill("#setup-name-1", "Ben")
    click(page, "#setup-remove-0", "#setup-start")
    assert record(page) == "# Player: Ben\nrules official\ncard ones=0, fives=10\n"


def test_a_bad_file_or_target_shows_in_place_and_keeps_the_game(page, tmp_path):
    press(page, "12345")
    (tmp_path / "bad.txt").write_text("12345 score <img src=x>")
    page.set_input_files("#record-file", tmp_path / "bad.txt")
    expect(page.locator("#problem")).to_contain_text("Line 1: '<img src=x>' is no box")
    set_seat(page, target="lots")
    assert "whole number" in text(page, "#seat-error")
    check_screen(page)
    page.keyboard.press("Escape")
    assert downloaded(page).dice == (1, 2, 3, 4, 5)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_new_game_and_load_keep_the_running_game(page, tmp_path, encoding):
    press(page, "61616135r4")
    new_game(page, "yacht")
    press(page, "12345")
    (tmp_path / "game.txt").write_text(EXAMPLE.read_text(), encoding)
    page.set_input_files("#record-file", tmp_path / "game.txt")
    expect(page.locator("#winner")).to_contain_text("214")
    settle(page)
    reload(page)
    click(page, "#open-menu", "#open-history")
    per_decision = ys.review(ys.Game.load(EXAMPLE)).loss_per_decision
    assert f"{per_decision:.2f}" in text(page, "#history-losses table")
    check_screen(page)
    click(page, "#delete-2", "#restore-2", "#delete-1", "#open-2")
    press(page, "5")
    assert record(page) == "rules official\n61616 keep 666\n64656\n"
    click(page, "#open-menu", "#open-history")
    assert page.locator(".games li").count() == 2
    click(page, "#open-0")
    assert "Luck is what the dice added" in text(page, "#result")


def test_the_game_that_the_first_release_left_opens(page):
    stored = RELEASED.read_text(encoding="utf-8")
    page.evaluate("text => { localStorage.clear(); localStorage['yahtzee-coach'] = text; }", stored)
    for _ in range(2):
        reload(page)
        assert text(page, "#goal").startswith("Practice · Goal: reach 250 or more")
    press(page, "4")
    assert record(page).endswith("61626 keep 666\n65646\n")
    click(page, "#open-menu", "#open-history")
    assert page.locator(".games li").count() == 1


@pytest.mark.http
def test_cancel_really_cancels_and_slow_work_shows_its_progress(page):
    press(page, "12345")
    progress = {"solves": [{"title": "Solving house rules", "done": 0.25}], "queued": 0}
    page.route("**/api/progress", lambda route: route.fulfill(json=progress))
    page.route("**/api/new", lambda route: None)
    click(page, "#open-menu", "#new-game")
    page.click("#setup-start")
    expect(page.locator("#setup #activity progress")).to_have_attribute("value", "0.25")
    with page.expect_event("requestfailed", lambda request: request.url.endswith("/api/new")):
        page.click("#setup-cancel")
    expect(page.locator("#activity")).to_be_hidden()
    assert downloaded(page).dice == (1, 2, 3, 4, 5)


@pytest.mark.http
def test_a_failed_request_is_tried_again_and_no_tap_is_dropped(page):
    page.route("**/api/**", lambda route: route.abort())
    page.keyboard.type("61616135r4")
    expect(page.locator("#activity")).to_contain_text("does not answer")
    check_screen(page)
    page.unroute("**/api/**")
    page.dispatch_event("#retry", "click")
    press(page, "5")
    assert record(page) == "rules official\n61616 keep 666\n64656\n"


@pytest.mark.http
def test_a_failed_request_can_be_given_up_and_the_dice_stay(page):
    page.route("**/api/roll", lambda route: route.abort())
    page.keyboard.type("61616")
    click(page, "#give-up")
    page.unroute("**/api/roll")
    click(page, "#roll")
    assert text(page, "#best-move") == "Keep 6 6 6"


def test_a_second_tab_follows_the_game(page, front):
    other = page.context.new_page()
    other.goto(front.address)
    settle(other)
    press(page, "61616")
    expect(other.locator("#best-move")).to_have_text("Keep 6 6 6")
    set_seat(other, role="practice")
    expect(page.locator("#goal")).to_contain_text("Practice")
    reload(page)
    assert downloaded(page).dice == (6, 1, 6, 1, 6)


def test_the_computer_plays_on_when_two_tabs_take_turns(page, front):
    new_game(page, "basic", players=[("Ann", "unaided"), ("", "beginner")])
    other = page.context.new_page()
    other.goto(front.address)
    settle(other)
    press(page, "66612")
    other.click("#box-sixes")
    for tab in (other, page):
        expect(tab.locator("#turn")).to_contain_text("Ann: turn 2")

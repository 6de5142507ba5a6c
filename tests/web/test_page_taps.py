"""The page under real fingers."""

import pytest
from playwright.sync_api import expect

from served import (
    LATE,
    check_screen,
    click,
    downloaded,
    hurry_the_computer,
    new_game,
    press,
    record,
    set_seat,
    settle,
    sheet_of,
    text,
)


def places(page, selector):
    script = "all => all.map((each) => [each.id, JSON.stringify(each.getBoundingClientRect())])"
    return page.eval_on_selector_all(selector, script)


def middle(page, selector):
    box = page.locator(selector).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def tap_quickly(page, *points):
    """As on iOS, the browser counts each of these as a first tap."""
    for gap, point in zip([1000, *[150] * len(points)], points, strict=False):
        page.evaluate(f"tapGap = {gap}")
        page.mouse.click(*point)
        settle(page)
    page.evaluate("tapGap = 1000")


@pytest.mark.parametrize("width", [320, 390])
@pytest.mark.http
def test_nothing_moves_in_a_turn(page):
    new_game(page, "official", sheet_of(Annabella="yahtzee=50", Ben="yahtzee=0"))
    frame, controls = "header button, .chip, #dice, #goal, #boxes tr", "#keep, #erase, .option"
    at_first, held = places(page, frame), []
    page.route("**/api/advice", lambda route: held.append(route))
    page.keyboard.type("23456")
    expect(page.locator("#why")).to_contain_text("Working out")
    waiting = places(page, controls)
    assert places(page, frame) == at_first
    page.unroute("**/api/advice")
    settle(page)
    assert (places(page, frame), places(page, controls)) == (at_first, waiting)
    box = page.locator("#box-ones").bounding_box()
    assert min(box["width"], box["height"]) >= 24
    for keys in ("123", "r", "66", "b"):
        press(page, keys)
        assert places(page, frame) == at_first
    page.evaluate("document.querySelector('#problem').append('A refusal')")
    assert places(page, frame) == at_first


@pytest.mark.parametrize("width", [320])
def test_no_cell_moves_between_the_turns_of_eight_players(page):
    new_game(page, "basic", players=[(name, "unaided") for name in "ABCDEFGH"])
    at_first = places(page, "#boxes th")
    press(page, "11123")
    click(page, "#boxes tbody th >> nth=0")
    assert (text(page, "#cell-0-ones"), text(page, "#turn span")) == ("3", "B")
    assert places(page, "#boxes th") == at_first


def test_a_double_tap_counts_once_and_quick_taps_on_dice_count_twice(page):
    tap_quickly(page, *[middle(page, "#key-6")] * 3)
    assert page.locator("#dice button").count() == 3
    press(page, "12")
    one, other = middle(page, "#die-0"), middle(page, "#die-1")
    edge = (one[0] + other[0]) / 2
    tap_quickly(page, (edge - 8, one[1]), (edge + 8, one[1]))
    assert text(page, "#keep") == "Keep 6 6"
    tap_quickly(page, *[middle(page, "#play-best")] * 2)
    assert page.locator("#dice button").count() == 0  # the keypad came up under the second
    assert len(downloaded(page).decisions) == 1
    for control in ("#rules-cancel", "#rules-save"):
        click(page, "#open-menu", "#new-game", "#setup-change")
        tap_quickly(page, *[middle(page, control)] * 2)
        expect(page.locator("dialog[open]")).to_have_id("setup")
        click(page, "#setup-cancel")


def test_a_held_key_acts_once_and_redo_gives_back_what_undo_took(page):
    def hold(key):
        for _ in range(4):
            page.keyboard.down(key)
            settle(page)
        page.keyboard.up(key)

    new_game(page, "official", virtual=True)
    assert page.is_disabled("#undo")
    hold("r")
    assert not downloaded(page).decisions
    page.focus("#keep")
    hold("Enter")
    click(page, "#box-chance")
    played = record(page)
    assert played.count("\n") == 3
    assert text(page, "#prompt").strip() == f"You scored {downloaded(page).card.total} in chance."
    hold("u")
    assert record(page) == played.removesuffix(" score chance\n") + "\n"
    press(page, "uuuyyy")
    click(page, "#redo")
    assert record(page) == played
    press(page, "ub")
    assert page.is_disabled("#redo")


def test_every_computers_box_is_told(page):
    hurry_the_computer(page)
    seats = [("Ann", "unaided"), ("Bo", "beginner"), ("Cy", "beginner")]
    new_game(page, "basic", players=seats)
    press(page, "66612")
    page.click("#box-sixes")
    expect(page.locator("#turn")).to_contain_text("Ann: turn 2")
    assert text(page, "#news").startswith("Ann scored 18 in sixes. Bo scored")
    assert text(page, "#prompt").startswith("Cy scored")
    assert page.locator(".latest").count() == 3


@pytest.mark.http
def test_no_old_advice_or_chance_stays_up(page):
    new_game(page, "basic", sheet_of(Ann=LATE, Ben=LATE.replace("3k=20", "3k=30")))
    press(page, "11256")
    assert "chance of winning" in text(page, "#why")
    page.route("**/api/advice", lambda route: None)
    page.route("**/api/chances", lambda route: None)
    page.click("#player-0")
    page.fill("#target", "240")
    page.click("#seat-save")
    expect(page.locator("#why")).to_contain_text("Working out")
    assert page.is_disabled("#play-best")
    page.click("#keep")
    expect(page.locator("#player-0 .outlook")).to_have_text("…")


def test_why_calls_a_gamble_a_gamble(page):
    new_game(page, "basic", LATE.removesuffix(",yahtzee=0"))
    set_seat(page, target=290)
    press(page, "33345")
    assert "Keeping 3 3 3 is a gamble" in text(page, "#why")
    assert "the best move on average, and costs" in text(page, "#why")


@pytest.mark.slow
@pytest.mark.parametrize("width", [320])
def test_three_players_chances_add_up_and_the_review_counts_turns_from_one(page):
    def total(selector):
        figures = page.locator(selector).all_inner_texts()
        return round(sum(float(figure.strip("≈%")) for figure in figures), 6), len(figures)

    card = f"{LATE},ls=40"
    new_game(page, "basic", sheet_of(Annabella=card, Ben=card, Cy=card))
    assert total(".outlook") == (100, 3)
    assert page.eval_on_selector("h1 > span", "title => title.scrollWidth <= title.clientWidth")
    press(page, "12345")
    click(page, "#more")
    check_screen(page)
    click(page, "#moves-close", "#box-chance")
    for dice in ("66655", "11123"):
        press(page, dice)
        click(page, "#box-chance")
    assert total("#accounts tbody td:first-child") == (100, 3)
    assert page.locator("#account-0 .graph text").all_text_contents()[-2:] == ["Turn", "13"]
    click(page, "#account-0 details summary")
    check_screen(page)


def test_mistakes_are_in_sight_after_two_goals(page):
    new_game(page, "basic", LATE)
    press(page, "23456")
    click(page, "#box-chance")
    set_seat(page, target=240)
    press(page, "12346")
    click(page, "#box-large_straight")
    assert page.locator(".mistakes li:visible").count() == 2

"""Spare rolls on the page, and games that are too large to solve unasked."""

import pytest
from playwright.sync_api import expect

import yahtzee_solver as ys
from served import (
    LATE,
    Served,
    check_screen,
    click,
    downloaded,
    new_game,
    press,
    record,
    settle,
    start,
    text,
)

# With these, Yacht stands for a game of gigabytes, until five boxes are filled.
SMALL_BUDGET = """
from yahtzee_solver.engine import work
from yahtzee_solver.engine import engine
work.LARGE_CELLS, engine.Budget = 1000, lambda small=engine.Budget(cells=10_000): small
"""


def test_a_spare_roll_is_asked_for_offered_spent_and_corrected(page):
    new_game(page, "bonus-roll", LATE)
    assert text(page, "#setup-error") == "The number of spare rolls is missing."
    expect(page.locator("[aria-invalid=true]")).to_have_id("setup-grid-0-spare_rolls")
    page.fill("#setup-grid-0-spare_rolls", "1")
    start(page)
    assert text(page, ".spare") == "1 spare roll"
    press(page, "234551234r5r5")
    assert "Spend the spare roll now" in text(page, "#advice")
    assert "with a spare roll" in text(page, "#keep")
    check_screen(page)
    press(page, "r5")
    assert text(page, "#turn").endswith("roll 4 (spare)")
    assert text(page, ".spare") == "0 spare rolls"
    click(page, "#correct")
    page.fill("#correction-grid-0-spare_rolls", "1")
    click(page, "#correction-save")
    assert "a player has at most 1" in text(page, "#correction-error")
    page.fill("#correction-grid-0-spare_rolls", "0")
    page.fill("#correction-grid-0-ones", "4")
    click(page, "#correction-save")
    game = downloaded(page)
    assert (game.start.spare, game.card.spare, len(game.decisions)) == (1, 0, 3)
    click(page, "#box-large_straight")
    press(page, "11112")
    click(page, "#box-chance")
    assert "in turn 12, roll 4" in text(page, ".mistakes")


def test_the_rules_form_has_spare_rolls_and_a_box_that_needs_a_yahtzee(page):
    click(page, "#open-menu", "#new-game")
    page.select_option("#setup-rules", "generala")
    click(page, "#setup-change", "#rules-save-rolls", "#rules-box-0 summary", "#rules-box-0-after")
    page.fill("#rules-extra-rolls", "2")
    click(page, "#rules-save", "#setup-start")
    settings = downloaded(page).rules.settings
    assert (settings.extra_rolls, settings.save_rolls) == (2, True)
    assert settings.lockable_boxes == ["straight"]


@pytest.mark.slow
@pytest.mark.http
def test_the_page_asks_before_a_long_solve_and_keeps_score_meanwhile(page, served, empty_store):
    served.stop()
    small = Served(port=served.port, setup=SMALL_BUDGET)
    try:
        new_game(page, "yacht", players=[("Ann", "advised"), ("", "champion")])
        asked = "may take minutes and 1 MB of memory. Without that, the page keeps score, and has"
        assert f"{asked} advice from turn 6" in text(page, "#unsolved")
        press(page, "66612")
        page.click("#box-sixes")
        expect(page.locator("#turn")).to_contain_text("Ann: turn 2")
        assert not ys.table_path("yacht").exists()
        held = []
        page.route("**/api/solve", lambda route: held.append(route))
        page.click("#solve")
        page.keyboard.type("55512")
        expect(page.locator("#box-fives")).to_be_visible()
        assert "You can play on" in text(page, "#unsolved")
        (solve,) = held
        solve.continue_()
        settle(page)
        assert text(page, "#best-move") == "Keep 5 5 5"
        assert "Ann: 66612 score sixes" in record(page)
    finally:
        small.stop()
        served.start()

"""Cards with columns on the page."""

import pytest
from playwright.sync_api import expect

import yahtzee_solver as ys
from column_twin import all_but, random_game
from served import (
    check_screen,
    click,
    downloaded,
    hurry_the_computer,
    load,
    new_game,
    press,
    record,
    reload,
    set_seat,
    settle,
    start,
    text,
)
from yahtzee_solver.web.requests import answer

pytestmark = pytest.mark.usefixtures("briefly_learnt")


def test_announcing_and_the_boxes_that_a_throw_allows(page):
    def offered():
        return page.eval_on_selector_all(".option", "all => all.map(({ id }) => id.slice(4))")

    new_game(page, "yams", "down: ones=4")
    press(page, "66612")
    assert {"twos-down", "yahtzee-up", "sixes-dry", "sixes-announced"} < {*offered()}
    assert "about" in text(page, "#why")
    check_screen(page)
    press(page, "123r61")
    assert not [key for key in offered() if key.endswith(("-dry", "-announced"))]
    click(page, "#barred-sixes-dry")
    assert "takes only a throw of all the dice" in text(page, "#problem")
    click(page, "#undo", "#undo", "#undo", "#box-sixes-announced")
    assert offered() == ["sixes-announced"]
    reload(page)
    press(page, "123r61")
    click(page, "#box-sixes-announced")
    moves = "66612 announce sixes\n66612 keep 666\n66661 score sixes in announced\n"
    assert record(page).endswith(moves)
    assert page.locator(".total td").all_inner_texts() == ["0", "4", "0", "0", "24"]


@pytest.mark.slow
def test_the_end_of_a_match_with_practice_a_computer_and_the_review(page, tmp_path):
    cards = {name: random_game(ys.Rules.load("yamb"), len(name), 3).card for name in ("Me", "Bot")}
    ys.Match(cards).save(tmp_path / "match.txt")
    hurry_the_computer(page)
    load(page, tmp_path / "match.txt")
    expected = cards["Bot"].total + ys.expected_remaining(cards["Bot"])
    assert text(page, "#player-1 .outlook") == f"heading for {expected:.0f}"
    set_seat(page, role="practice")
    set_seat(page, role="champion", place=1)
    click(page, "#open-menu", "#virtual")
    page.keyboard.press("Escape")
    while page.locator("#roll, .option, #winner").first.wait_for() or page.is_hidden("#winner"):
        click(page, "#roll" if page.is_visible("#roll") else ".option >> nth=0")
    settle(page)
    games = ys.Match.parse(record(page)).games.values()
    losses = page.locator("#accounts tbody td:nth-child(3)").all_inner_texts()
    assert [abs(float(loss.replace("\N{MINUS SIGN}", ""))) for loss in losses] == pytest.approx(
        [ys.review(game).loss for game in games], abs=0.051
    )
    assert "Me: moves" in text(page, "#result")
    check_screen(page)
    click(page, "#open-menu", "#open-history")
    assert text(page, "#history-error") == ""


@pytest.mark.http
def test_eight_players_just_keep_score(page):
    click(page, "#open-menu", "#new-game")
    page.check("#setup-score")
    page.select_option("#setup-rules", "triple-yahtzee")
    for _ in range(7):
        page.click("#setup-add")
    start(page)
    click(page, "#cell-0-sixes-triple button", "#score-24")
    expect(page.locator("#whose")).to_have_text("Player 2")
    assert page.locator("[inert]").count() == 0
    assert text(page, "#player-0 b") == "72"
    click(page, "#all-cards")
    check_screen(page)
    click(page, "#correct")
    page.fill("#correction-grid-1-twos-double", "5")
    click(page, "#correction-save")
    expect(page.locator("#correction-grid-1-twos-double")).to_have_attribute("aria-invalid", "true")


@pytest.mark.http
def test_columns_are_set_up_in_the_rules_form(page):
    click(page, "#open-menu", "#new-game")
    page.check("#setup-score")
    page.select_option("#setup-rules", "yamb")
    click(page, "#setup-change", "#rules-column-1-remove", "#rules-add-column")
    assert page.is_hidden("#rules-order")
    page.fill("#rules-column-3-name", "Dry one")
    page.fill("#rules-column-3-times", "2")
    page.select_option("#rules-column-3-takes", "whole throw")
    check_screen(page)
    click(page, "#rules-save")
    start(page)
    dry = {"dry one": {"times": 2, "takes": "whole throw"}}
    assert downloaded(page).rules == ys.Rules.load("yamb").replace(remove=["free"], columns=dry)


@pytest.mark.parametrize("name", ["triple-yahtzee", "yams", "yamb"])
def test_the_forms_settings_give_the_same_rules(name):
    found = answer("settings", {"rules": name})
    again = answer("settings", {"house_rules": found["settings"]})
    assert again["labels"] == found["labels"]
    assert answer("new", {"house_rules": again["settings"], "averages": False})["record"] == (
        f"rules {name}\n"
    )


def test_the_move_after_an_announcement_has_no_luck_and_a_strike_is_explained():
    card = all_but("yams", ("ones", "announced"), ("sixes", "announced"), ("twos", "dry"))
    game = ys.Game(card).roll("66612").play("announce ones").play("score ones")
    (account,) = answer("result", {"record": game.to_text()})["players"][0]["stretches"]
    assert (account["luck"], account["other"]) == pytest.approx((ys.review(game).luck, 0), abs=1e-9)
    game = game.roll("66612").play("keep 666").roll("66612").play("keep 666").roll("66612")
    (note,) = answer("load", {"record": game.to_text()})["joker_notes"]
    assert "must be struck" in note


def test_an_announcement_outlasts_a_correction_and_a_new_name():
    def ask(name, /, **body):
        return answer(name, {"averages": False, **body})

    view = ask("load", record="rules yamb\nplayers A, B\nA: 112356 announce min")
    assert (view["last_move"]["text"], view["announced"]) == ("announce min", "min-announced")
    assert ask("correct", record=view["record"], cards=[{}, {}])["corrections"] == 0
    corrected = ask("correct", record=view["record"], cards=[{}, {"ones-down": "3"}], to_move=0)
    renamed = ask("rename", record=corrected["record"], player=0, name="C")
    assert (renamed["announced"], renamed["moves"]) == ("min-announced", 1)
    assert ask("undo", record=corrected["record"])["record"] == view["record"]
    assert len({*answer("positions", {"record": corrected["record"]})["positions"]}) == 4
    assert "has columns" in answer("drill-progress", {"record": view["record"]})["error"]
    assert answer("habits", {"records": [view["record"]]}) == {"reviews": []}

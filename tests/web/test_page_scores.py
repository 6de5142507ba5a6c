"""Scores without dice, and losing nothing that was entered."""

import json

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
    paste,
    press,
    record,
    reload,
    settle,
    sheet_of,
    stored,
    text,
)

EXAMPLE = ROOT / "data" / "example-game.txt"


def values(page, selector):
    return page.eval_on_selector_all(selector, "all => all.map((field) => field.value)")


def load(page, path):
    page.set_input_files("#record-file", path)
    settle(page)


@pytest.mark.parametrize("width", [320])
def test_just_keeping_score_takes_two_taps_a_turn(page, front):
    card = LATE.replace("yahtzee=0", "yahtzee=50")
    click(page, "#just-score", "#setup-paper summary")
    page.fill("#setup-paste", sheet_of(Ann=card, Ben=card))
    asked = []
    page.on("request", lambda request: asked.append(request.url.partition("/api/")[2]))
    click(page, "#setup-start")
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
    new_game(page, "generala", players=[("Ann", "unaided"), ("Ben", "unaided")])
    press(page, "66612123r4")
    click(page, "#correct")
    page.fill("#correction-grid-0-ones", "3")
    click(page, "#correction-save")
    press(page, "51")
    click(page, "#cell-1-twos", "#score-4")
    assert ys.Match.parse(record(page)).dice == (6, 6, 6, 4, 5)
    assert text(page, "#turn").endswith("turn 2 of 10, roll 2 of 3")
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


def test_a_pasted_card_goes_to_its_player_and_wipes_nothing(page):
    new_game(page, "generala", players=[("Ann", "practice"), ("Ben", "advised"), ("", "casual")])
    click(page, "#open-menu", "#new-game", "#setup-paper summary")
    page.click("#setup-grid-0-ones")
    page.keyboard.type("3\n4\n")
    expect(page.locator("#setup-grid-0-threes")).to_be_focused()
    paste(page, "#setup-grid-1-ones", "ones=1")
    paste(page, "#setup-grid-0-ones", "Box\tben\nTwos\t2")
    paste(page, "#setup-grid-0-ones", "Ann\nthrees=9")
    entries = "#setup-grid tbody tr:nth-child(-n+3) input"
    assert values(page, entries) == ["3", "1", "", "4", "2", "", "9", "", ""]
    page.locator("#setup-grid input").last.focus()
    expect(page.locator("#setup-grid thead")).to_be_in_viewport()
    page.fill("#setup-paste", sheet_of(Ben="4s=4", Ann="4s=8", Cy="4s=12"))
    click(page, "#setup-start")
    cards = ys.Match.parse(record(page)).cards
    assert {name: card.total for name, card in cards.items()} == {"Ben": 7, "Ann": 24, "Cy": 12}
    click(page, "#open-menu", "#new-game")
    assert values(page, "#setup-players select") == ["advised", "practice", "advised"]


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


def test_a_backup_brings_everything_back_once(page, tmp_path):
    page.evaluate("""() => {
        navigator.storage.persist = async () => (window.isAskedToKeep = true);
        URL.revokeObjectURL = () => (window.isRevoked = true);
        localStorage["yahtzee-later-feature"] = "[1, 2]";
        localStorage["yahtzee-rules"] = '[["Ours","rolls = 4"]]';
        localStorage["another-page"] = "1";
    }""")
    load(page, EXAMPLE)
    new_game(page, "generala", players=[("Ann", "practice"), ("Ben", "unaided")])
    load(page, EXAMPLE)
    click(page, "#open-menu", "#open-history")
    assert page.locator(".games li").count() == 2
    assert "Safari may erase" in text(page, "#history")
    click(page, "#open-0")
    press(page, "123")
    with page.expect_download() as download:
        click(page, "#open-menu", "#back-up")
    assert page.evaluate("[window.isAskedToKeep, window.isRevoked]") == [True, None]
    backup, before = download.value.path(), stored(page)
    del before["another-page"]
    page.evaluate("localStorage.clear()")
    reload(page)
    for count in ("2 games", "0 games"):
        load(page, backup)
        assert f"restored: {count} added" in text(page, "#history-news")
        assert stored(page) == before
        click(page, "#history-close")
    press(page, "45")
    page.evaluate("""localStorage["yahtzee-rules"] = '[["Ours", "rolls = 2"]]'""")
    load(page, backup)
    click(page, "#history-close")
    assert record(page).endswith("Ann: 12345\n")
    assert [name for name, _ in json.loads(stored(page)["yahtzee-rules"])] == ["Ours", "Ours 2"]
    before = stored(page)
    for damaged in (backup.read_text()[:-9], '{"yahtzee_backup": 1, "entries": {"other": "1"}}'):
        (tmp_path / "damaged.json").write_text(damaged)
        load(page, tmp_path / "damaged.json")
        assert "This backup is damaged" in text(page, "#problem")
        assert stored(page) == before

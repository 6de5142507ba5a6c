"""Drills and habits on the page."""

import json

import pytest

import yahtzee_solver as ys
from served import check_screen, click, reload, stored, text
from yahtzee_solver.coach.drill_history import History
from yahtzee_solver.web.requests import answer

NAME = "<b>Ann"
LATE = "1s=3, 2s=6, 3s=9, 4s=12, 5s=15, 6s=18, 3k=20, 4k=20, fh=25, ss=30, yahtzee=0"
GAME = f"rules official\ncard {LATE}\n23456 score chance\n11223 score large straight\n"


def test_habits_take_one_seat_and_the_moves_before_a_correction():
    match = "players Ann, Ben\nAnn: 23456 score large straight\nBen: 23456 score chance\n"
    record = answer("correct", {"record": match, "cards": ["ls=40", "chance=21"]})["record"]
    ann, ben = (answer("habits", {"records": [record], "seats": [s]})["reviews"] for s in (0, 1))
    assert ann[0]["habits"] == []
    [habit] = ben[0]["habits"]
    assert habit["name"] == "spends its chance box too soon"
    assert habit["loss_per_game"] == pytest.approx(
        ys.review(ys.Game().roll("23456").play("score chance")).loss
    )
    assert "the seat is 2" in answer("habits", {"records": [record], "seats": [2]})["error"]
    assert "one for each record" in answer("habits", {"records": [record], "seats": []})["error"]


@pytest.mark.parametrize("width", [320])
@pytest.mark.http
def test_a_round_is_played_and_kept(page):
    click(page, "#open-menu", "#open-train")
    assert page.text_content("#train-news") == ""
    with page.expect_response("**/api/drills") as dealt:
        click(page, "#train-start")
    for number, drill in enumerate(dealt.value.json()["drills"]):
        card = ys.Scorecard("official", drill["card"])
        move = ys.rank_actions(card, drill["dice"], drill["rolls_left"])[number < 3].action
        if number == 0:
            check_screen(page)
        if isinstance(move, ys.Keep):
            column = ys.action_to_column(move, drill["dice"], "official")
            click(page, *(f"#train-die-{at}" for at in range(5) if column >> at & 1), "#train-keep")
        else:
            click(page, f"#train-boxes button >> nth={card.open.index(move.box)}")
        assert text(page, "#train-verdict").startswith("Not the best" if number < 3 else "Right")
        assert drill["habit"] in text(page, "#train-verdict")
        if number == 0:
            check_screen(page)
        click(page, "#train-next")
    assert text(page, "#train-note") == "7 of 10 right."
    check_screen(page)
    progress = text(page, "#train-progress")
    reload(page)
    click(page, "#open-menu", "#open-train")
    assert text(page, "#train-progress") == progress
    with page.expect_download() as backup:
        click(page, "#train-close", "#open-menu", "#back-up")
    kept = json.loads(json.loads(backup.value.path().read_text())["entries"]["yahtzee-drills"])
    assert len(kept["positions"]) == 3


@pytest.mark.parametrize("width", [320])
def test_past_games_give_habits_and_drills(page):
    record = f"# Player: {NAME}\n{GAME}".encode()
    page.set_input_files("#record-file", {"name": "a", "mimeType": "text/plain", "buffer": record})
    page.wait_for_selector("#accounts")
    click(page, "#open-menu", "#open-history", "#history-habits summary")
    page.wait_for_selector(".habits")
    assert f"Habits: {NAME}" in text(page, "#history-habits")
    assert "Spends its chance box too soon" in text(page, ".habits")
    check_screen(page)
    click(page, "[aria-label='Train this: spends its chance box too soon']")
    click(page, "[data-move='score chance']")
    assert "spends its chance box too soon" in text(page, "#train-verdict").lower()
    click(page, "#train-close", "#open-menu", "#open-train")
    page.select_option("#train-person", NAME)
    page.select_option("#train-habit", "spends its chance box too soon")
    click(page, "#train-start", "[data-move='score large straight']")
    assert text(page, "#train-title") == "Position 1 of 1"
    assert text(page, "#train-verdict").startswith("Right: score large straight for 40")


@pytest.mark.parametrize("width", [320])
@pytest.mark.http
def test_an_answer_in_another_tab_is_not_overwritten(page):
    tally = {"rules": "yatzy", "habit": "breaks up two pairs", "asked": 1, "right": 1}
    other = json.dumps({"version": 1, "habits": [tally], "positions": []})

    def answer_elsewhere(route):
        page.evaluate("(text) => localStorage.setItem('yahtzee-drills', text)", other)
        route.continue_()

    click(page, "#open-menu", "#open-train", "#train-start")
    page.route("**/api/verdict", answer_elsewhere)
    click(page, "#train-boxes button:enabled >> nth=0")
    page.wait_for_selector("#train-next")
    history = History.parse(stored(page)["yahtzee-drills"])
    assert (history.asked("yatzy"), history.asked("official")) == (1, 1)


def test_damaged_progress_is_set_aside_and_a_later_version_is_left(page):
    def open_with(progress):
        page.evaluate("(text) => localStorage.setItem('yahtzee-drills', text)", progress)
        click(page, "#open-menu", "#open-train")

    open_with('{"version": 3}')
    assert "version 3" in text(page, "#train-error")
    assert stored(page)["yahtzee-drills"] == '{"version": 3}'
    click(page, "#train-close")
    open_with("{broken")
    assert "damaged" in text(page, "#train-news")
    [key] = [key for key, value in stored(page).items() if value == "{broken"]
    assert key.startswith("yahtzee-drills-damaged-")

"""The main journeys, in the browsers that are not Chromium."""

import pytest

import yahtzee_solver as ys
from served import LATE
from web import webdriver

pytestmark = pytest.mark.slow
SAVED = "JSON.parse(localStorage['yahtzee-game:' + JSON.parse(localStorage['yahtzee-current'])])"


@pytest.fixture(scope="module", params=["firefox", "webkit"])
def window(request):
    with getattr(webdriver, request.param)() as tab:
        tab.post("/window/rect", width=500, height=900)
        yield tab


@pytest.fixture
def tab(window, front):
    window.post("/url", url=front.address + front.plain_file)
    window.run("localStorage.clear()")
    window.open(front.address)
    return window


def test_a_whole_game_with_advice(tab, front):
    sheet_top = "return document.querySelector('#sheet').offsetTop"
    at_first = tab.run(sheet_top)
    tab.click("#key-1", "#key-1", "#key-6", "#key-6", "#key-6")
    assert "more than scoring full house for 25" in tab.text("#why")
    assert tab.run(sheet_top) == at_first
    tab.click("#more", "#why-2", "#moves-close")
    tab.double_tap("#play-best")
    assert "Tap in the 2 dice" in tab.text("#prompt")
    tab.click("#undo", "#redo", "#open-menu", "#virtual", "#menu .actions button")
    tab.open(front.address)
    while not tab.text("#winner"):
        tab.press("b" if tab.text("#play-best") else "r")
    game = ys.Game.parse(tab.run(f"return {SAVED}.record"))
    assert tab.text("#winner") == f"Final score {game.card.total}."
    assert "every move was best" in tab.text(".mistakes")


def test_a_paper_card_against_the_computer(tab):
    tab.click("#open-menu", "#new-game", "#setup-add", "#setup-role-1 [value=champion]")
    tab.click("#setup-paper summary")
    tab.fill("#setup-grid-0-ones", "3\ue0074")
    tab.click("#setup-start")
    tab.until("document.querySelector('#turn').textContent.startsWith('Player 1')")
    tab.settle()
    assert tab.text("#player-0 b") == "7"
    assert "Computer scored" in tab.text("#prompt")
    assert tab.text("#player-1 .outlook").endswith("%")


def test_keeping_score_and_a_backup(tab, front, tmp_path):
    tab.click("#just-score", "#setup-paper summary")
    tab.fill("#setup-paste", LATE)
    tab.click("#setup-start", "#cell-0-large_straight button", "#score-40")
    tab.click("#cell-0-chance button", "#score-20")
    assert tab.text("#winner") == "Final score 253."
    # WebDriver has no word for downloads, so the file is taken as it is handed to the browser.
    tab.run("""URL.createObjectURL = (file) => file.text().then((text) => (window.backup = text));
        HTMLAnchorElement.prototype.click = () => {};""")
    tab.click("#open-menu", "#back-up")
    tab.until("window.backup")
    (tmp_path / "backup.json").write_text(tab.run("localStorage.clear(); return window.backup"))
    tab.open(front.address)
    tab.run("document.querySelector('#record-file').hidden = false")
    tab.fill("#record-file", str(tmp_path / "backup.json"))
    tab.until("document.querySelector('#history').open")
    assert "You: 253" in tab.text("#history-games")

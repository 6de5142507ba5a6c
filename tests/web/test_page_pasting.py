"""No entry is replaced or dropped until the user has seen it and agreed."""

from playwright.sync_api import expect

import yahtzee_solver as ys
from served import (
    check_screen,
    click,
    downloaded,
    new_game,
    paste,
    record,
    settle,
    sheet_of,
    start,
    text,
    values,
)

PAPER = "#open-menu", "#new-game", "#setup-paper summary"


def cards(page):
    return {name: card.points for name, card in ys.Match.parse(record(page)).cards.items()}


def test_a_second_card_is_a_second_player(page):
    click(page, *PAPER)
    paste(page, "#setup-grid-0-ones", "ones=3, twos=6")
    paste(page, "#setup-grid-0-ones", "ones=2, fives=10")
    assert page.input_value("#pasted-place-0") == "new"
    page.select_option("#pasted-place-0", "add 0")
    assert (text(page, "#pasted-use"), text(page, "#pasted del")) == ("Replace 1 entry", "3")
    check_screen(page)
    page.select_option("#pasted-place-0", "new")
    click(page, "#pasted-use", "#setup-start")
    assert list(cards(page).values()) == [{"ones": 3, "twos": 6}, {"ones": 2, "fives": 10}]


def test_columns_keep_their_places(page):
    new_game(page, "official", players=[("Ann", "unaided"), ("Ben", "unaided")])
    click(page, "#correct")
    paste(page, "#correction-grid-0-twos", "6\t4\r\n\t\r\n12\t\r\n")
    click(page, "#pasted-use")
    paste(page, "#correction-grid-0-ones", "Full house\t\t25")
    click(page, "#pasted-use")
    paste(page, "#correction-grid-0-twos", "2\t2\r\n")
    click(page, "#pasted-cancel", "#correction-save")
    assert cards(page) == {"Ann": {"twos": 6, "fours": 12}, "Ben": {"twos": 4, "full_house": 25}}


def test_a_named_card_goes_to_its_player(page):
    new_game(page, "basic", players=[("Ann", "practice"), ("Ben", "advised"), ("", "casual")])
    click(page, *PAPER, "#setup-grid-0-ones")
    page.keyboard.type("3\n4\n")
    expect(page.locator("#setup-grid-0-threes")).to_be_focused()
    for place, card in [(1, "ones=1"), (0, "Box\tben\nTwos\t2"), (0, "Ann\nthrees=9")]:
        paste(page, f"#setup-grid-{place}-ones", card)
        click(page, "#pasted-use")
    entries = "#setup-grid tbody tr:nth-child(-n+3) input"
    assert values(page, entries) == ["3", "1", "", "4", "2", "", "9", "", ""]
    page.locator("#setup-grid input").last.focus()
    expect(page.locator("#setup-grid thead")).to_be_in_viewport()
    page.fill("#setup-paste", sheet_of(Ben="4s=4", Ann="4s=8", Cy="4s=16"))
    start(page)
    totals = {name: sum(card.values()) for name, card in cards(page).items()}
    assert totals == {"Ben": 7, "Ann": 24, "Cy": 16}
    click(page, "#open-menu", "#new-game")
    assert values(page, "#setup-players select") == ["advised", "practice", "advised"]


def test_escape_and_other_rules_ask_first(page):
    click(page, *PAPER)
    page.fill("#setup-grid-0-ones", "3")
    page.fill("#setup-grid-0-chance", "22")
    page.agrees = False
    for _ in range(2):
        page.keyboard.press("Escape")
    page.select_option("#setup-rules", "generala")
    settle(page)
    assert (len(page.questions), "22 in chance" in page.questions[-1]) == (3, True)
    assert values(page, "#setup-rules, #setup-grid-0-chance") == ["official", "22"]
    page.agrees = True
    page.select_option("#setup-rules", "generala")
    settle(page)
    click(page, "#setup-start")
    assert downloaded(page).card == ys.Scorecard("generala", "ones=3")

"""The page on one screen."""

import pytest
from playwright.sync_api import expect

import yahtzee_solver as ys
from served import (
    LATE,
    check_screen,
    click,
    new_game,
    press,
    record,
    set_seat,
    sheet_of,
    text,
)

pytestmark = pytest.mark.http

SMALL_TARGETS = """() => [...document.querySelectorAll("header button, main [data-act]")]
    .filter((each) => each.checkVisibility())
    .filter((each) => Math.min(each.offsetWidth, each.offsetHeight) < 24).map(({ id }) => id)"""


def scrolls(page, selector):
    return page.eval_on_selector(selector, "part => part.scrollHeight > part.clientHeight")


def seats(count):
    return [(name, "advised") for name in ["Ann", "Annabel", *"CDEFGH"][:count]]


@pytest.mark.parametrize(("rules", "players"), [("official", 1), ("yatzy", 2), ("kismet", 8)])
def test_the_dice_the_advice_and_every_box_show_at_once(page, rules, players):
    page.set_viewport_size({"width": 390, "height": 720})
    new_game(page, rules, players=seats(players))
    press(page, "61616")
    boxes = [f"#box-{box}" for box in ys.Rules.load(rules).boxes]
    for part in ("#dice", "#best-move", "#why", "#keep", f"#player-{players - 1}", *boxes):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
    assert not scrolls(page, "html")
    assert page.evaluate(SMALL_TARGETS) == []
    check_screen(page)

    page.set_viewport_size({"width": 375, "height": 553})
    page.locator(boxes[-1]).scroll_into_view_if_needed()
    for part in ("#dice", "#keep", "#why", boxes[-1]):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
    assert not scrolls(page, "html")
    assert page.evaluate(SMALL_TARGETS) == []


def test_a_score_is_seen_to_land_and_the_other_cards_are_a_tap_away(page):
    new_game(page, "basic", players=seats(6))
    page.clock.install()
    press(page, "66612")
    page.clock.pause_at(2e9)
    page.click("#box-sixes")
    expect(page.locator(".landing")).to_have_text("18")
    assert (text(page, "#whose"), page.is_visible("#cell-1-sixes")) == ("Ann", False)
    page.clock.run_for(1500)
    assert (text(page, "#whose"), page.is_visible("#cell-0-sixes")) == ("Annabel", False)
    page.click("#all-cards")
    expect(page.locator("#cell-0-sixes")).to_be_visible()
    assert page.locator("#boxes thead span").all_inner_texts()[:3] == ["Ann", "Ana", "C"]
    page.click("#all-cards")
    page.set_viewport_size({"width": 1280, "height": 740})
    expect(page.locator("#cell-0-sixes")).to_be_in_viewport()


def test_the_dice_to_keep_are_marked_and_par_is_shown(page):
    def marked():
        return page.eval_on_selector_all(".advised", "all => all.map(({ id }) => id.at(-1))")

    new_game(page, "official", "ones=1, fives=20")
    assert text(page, ".par td") == "+3"
    press(page, "61616")
    assert marked() == ["0", "2", "4"]
    press(page, "b66")
    for motion, name in (("no-preference", "glow"), ("reduce", "none")):
        page.emulate_media(reduced_motion=motion)
        expect(page.locator("#dice")).to_have_css("animation-name", name)


@pytest.mark.parametrize("size", [(390, 720), (320, 553)])
def test_no_sentence_is_cut_off_and_more_has_the_rest(page, size):
    page.set_viewport_size(dict(zip(("width", "height"), size, strict=True)))
    new_game(page, "official", sheet_of(Ann="4s=8,yahtzee=50", Ben="4s=8,yahtzee=0"))
    press(page, "44444")
    assert not scrolls(page, "#coach")
    said = page.locator("#coach .sentence").all_text_contents()
    assert len(said) > 3
    assert page.is_visible("#why") or size[0] == 320
    hidden = page.locator("#coach .sentence[hidden]").all_text_contents()
    assert len(hidden) < len(said)
    assert hidden or size[0] == 390
    click(page, "#more")
    assert all(each.strip() in page.text_content("#moves-why") for each in hidden)


def test_a_target_that_is_refused_leaves_the_average_to_advise_and_to_judge(page):
    def refuse_targets(route):
        if "target" in route.request.post_data_json:
            route.fulfill(status=400, json={"error": "large", "too_large": True})
        else:
            route.continue_()

    new_game(page, "basic", LATE)
    for name in ("advice", "chances"):
        page.route(f"**/api/{name}", refuse_targets)
    set_seat(page, target=240)
    press(page, "25566")
    assert text(page, "#notes").startswith("A target of 240 takes too much memory until about")
    for thrown in ("3", "3", "33333", "3333", "3333", ""):
        assert text(page, "#prompt").startswith("Best on average")
        press(page, f"b{thrown}")
    assert "every move was best" in text(page, ".mistakes")


def test_an_entry_is_moved_and_an_extra_yahtzee_is_corrected_in_its_own_dialog(page):
    def card():
        return ys.Game.parse(record(page)).card

    new_game(page, "official", "yahtzee=50, fours=20, twos=6, yahtzee bonus=100")
    click(page, "#cell-0-twos")
    page.select_option("#scores-box", "threes")
    click(page, "#score-9")
    assert card().points == {"threes": 9, "fours": 20, "yahtzee": 50}
    click(page, "#cell-0-fours")
    check_screen(page)
    click(page, "#score-16")
    assert "extra Yahtzees is 1, but only 0" in text(page, "#scores-error")
    page.select_option("#scores-extras", "0")
    click(page, "#score-16")
    assert (card().points["fours"], card().extra_yahtzees) == (16, 0)
    click(page, "#cell-0-fours")
    page.select_option("#scores-extras", "1")
    click(page, "#score-20")
    assert card().extra_yahtzees == 1


def test_rules_keep_their_joker_and_are_offered_under_their_new_name(page):
    click(page, "#open-menu", "#new-game", "#setup-change")
    for order in ("forced", "free"):
        page.select_option("#rules-order", order)
    assert page.input_value("#rules-joker") == "forced"
    page.fill("#rules-rolls", "2")
    click(page, "#rules-save", "#setup-start", "#open-menu", "#open-train")
    assert "under Our rules." in text(page, "#train-body")
    click(page, "#train-close", "#open-menu", "#new-game", "#setup-change")
    page.fill("#rules-name", "Gran's")
    page.fill("#rules-rolls", "1")
    click(page, "#rules-save", "#setup-cancel", "#open-menu", "#new-game")
    assert page.input_value("#setup-rules") == "own:Gran's"

"""Links that carry a game or house rules."""

import base64
import tomllib
import zlib

from playwright.sync_api import expect

import yahtzee_solver as ys
from samples import ROOT
from served import check_screen, click, downloaded, press, record, reload, settle, stored, text
from yahtzee_solver.limits import MAX_TEXT_BYTES

# Links that were sent must go on opening, so these never change. Python's zlib made them.
POSITION = "#game=eJxTVgjISaxMLbJSsEmyi8o_vNpGP8mOq6g0J7VYIT8tLTM5MzGHy9DQzMyMCwA9wQ3T"
POSITION_RECORD = "# Player: <b>Zoë</b>\nrules official\n11666\n"
RULES = (
    "#rules=eJxTVvBLzE21UrDJtHMvSsx71DCz2EY_044rKbE4VcFWQSk_LS0zOTMxR4mrtKAg"
    "tSg-KT-vtBgoYWrABQBOdxNV"
)
RULES_NAME = "<i>Gran\N{RIGHT SINGLE QUOTATION MARK}s</i>"


def link(kind, content):
    return f"#{kind}={base64.urlsafe_b64encode(zlib.compress(content)).decode().rstrip('=')}"


def follow(page, fragment, afresh=False):
    address = page.url
    if afresh:
        page.goto("about:blank")
    page.goto(address + fragment)
    page.wait_for_function("() => !location.hash")
    settle(page)
    assert page.url == address


def sent(page):
    address, _, fragment = page.input_value("#share-link").partition("#")
    assert address == page.url
    return fragment.partition("=")[0], zlib.decompress(_decoded(fragment)).decode()


def test_a_position_is_only_visited_and_asks_before_it_hides_a_game(page):
    press(page, "2345623")
    own, before = record(page), stored(page)
    follow(page, POSITION)
    assert "under way" in text(page, "#link-about")
    check_screen(page)
    click(page, "#link-close")
    assert record(page) == own
    follow(page, POSITION + ").", afresh=True)
    click(page, "#link-show")
    assert record(page) == POSITION_RECORD
    assert text(page, "#player-0 .name") == "<b>Zoë</b>"
    check_screen(page)
    click(page, "#play-best")
    assert record(page) != POSITION_RECORD
    assert stored(page) == before
    click(page, "#visit-end")
    expect(page.locator("#visit")).to_be_hidden()
    assert (record(page), stored(page)) == (own, before)


def test_a_finished_game_is_stored_once_it_is_kept(page):
    example = (ROOT / "data" / "example-game.txt").read_bytes()
    before = stored(page)
    follow(page, link("game", example), afresh=True)
    assert "Worst mistakes" in text(page, "#result")
    assert stored(page) == before
    sheet = page.locator("#sheet").bounding_box()
    click(page, "#visit-keep")
    assert page.locator("#sheet").bounding_box() == sheet
    reload(page)
    assert record(page) == ys.Game.parse(example.decode()).to_text()
    click(page, "#open-menu", "#open-history")
    assert page.locator(".games li").count() == 1
    assert "Guest: 214" in text(page, ".games").replace("\n", " ")
    assert page.locator("#history-losses table").count() == 0


def test_the_links_of_release_1_2_0_open(page):
    def fragment(name):
        return (ROOT / "tests" / "release" / "files" / "1.2.0" / name).read_text().strip()

    follow(page, fragment("game-link.txt"), afresh=True)
    assert record(page) == zlib.decompress(_decoded(fragment("game-link.txt"))).decode()
    follow(page, fragment("rules-link.txt"), afresh=True)
    assert page.input_value("#rules-name") == "Zoë's rules"
    assert (page.input_value("#rules-dice"), page.is_checked("#rules-save-rolls")) == ("3", True)


def _decoded(fragment):
    return base64.urlsafe_b64decode(fragment.partition("=")[2] + "==")


def test_a_game_is_sent_as_its_record(page):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    press(page, "11666")
    own = record(page)
    click(page, "#open-menu", "#send-game", "#share-copy")
    assert sent(page) == ("game", own)
    expect(page.locator("#share-news")).to_have_text("The link is copied.")
    assert page.evaluate("navigator.clipboard.readText()") == page.input_value("#share-link")
    assert "Only this computer" in text(page, "#share")
    check_screen(page)


def test_rules_are_looked_at_and_never_overwrite_their_namesake(page):
    before = stored(page)
    follow(page, RULES, afresh=True)
    assert page.input_value("#rules-name") == RULES_NAME
    assert page.input_value("#rules-upper-bonus") == "50"
    assert stored(page) == before
    check_screen(page)
    page.fill("#rules-upper-bonus", "40")
    click(page, "#rules-send")
    kind, file = sent(page)
    assert (kind, file.splitlines()[0]) == ("rules", f"# Name: {RULES_NAME}")
    assert tomllib.loads(file)["upper_bonus"] == 40
    click(page, "#share-close", "#rules-save")
    assert page.input_value("#setup-rules") == f"own:{RULES_NAME}"

    follow(page, RULES)
    assert "will close" in text(page, "#link-about")
    click(page, "#link-show")
    assert page.input_value("#rules-name") == f"{RULES_NAME} 2"
    page.fill("#rules-name", RULES_NAME)
    click(page, "#rules-save")
    assert "already called" in text(page, "#rules-error")
    click(page, "#rules-cancel", "#open-menu", "#new-game")
    page.select_option("#setup-rules", f"own:{RULES_NAME}")
    click(page, "#setup-start")
    assert downloaded(page).rules == ys.Rules.load("official").replace(upper_bonus=40)


def test_a_bad_link_says_why_and_changes_nothing(page):
    press(page, "23456")
    own, before = record(page), stored(page)
    for fragment, message in [
        ("#game=", "cut off"),
        (POSITION[:-1], "cut off"),
        (POSITION[:-4], "cut off"),
        (POSITION[:-1] + "A", "damaged"),
        (link("game", b"#" * (MAX_TEXT_BYTES + 1)), "limit of 256 KiB"),
        (link("rules", b"#" * 20_000_000)[:-8], "limit of 256 KiB"),  # it never gets to the cut
        (link("game", b"rules <img>\n"), "<img>"),
        (link("rules", b"dice = 99"), "99"),
    ]:
        follow(page, fragment)
        assert message in text(page, "#link-error")
        expect(page.locator("#link-show")).to_be_disabled()
    check_screen(page)
    click(page, "#link-close")
    assert (record(page), stored(page)) == (own, before)

"""The section that opens, in a browser, the games that the release's page left in its storage.

The page's layout and wording are free to change, and `_Page` must then follow them. So the results
hold only names, numbers and records.
"""

import json
import re

from common import FILES, FORCED
from fronts import find_browser, serving

import yahtzee_solver as ys

# Each click comes a second after the last, so that the page takes none for half of a double tap.
_UNHURRIED = """{
    let now = 0;
    addEventListener("pointerdown", () => (now += 1000), true);
    Object.defineProperty(MouseEvent.prototype, "timeStamp", { get: () => now });
}"""


class _Page:
    def __init__(self, tab):
        self._tab = tab
        tab.add_init_script(_UNHURRIED)

    def open(self, address):
        self._tab.goto(address)
        self._settle()

    def _settle(self):
        busy = "main[aria-busy=true], main[data-asking=true], dialog[open][aria-busy=true]"
        self._tab.locator(busy).first.wait_for(state="detached")

    def _click(self, *selectors):
        for selector in selectors:
            self._tab.click(selector)
            self._settle()

    def _texts(self, selector):
        return self._tab.locator(selector).all_text_contents()

    def _seat(self, place):
        self._click(f"#player-{place}")
        role = self._tab.input_value("#seat-role")
        goal = self._tab.locator("#seat-goal :checked").input_value()
        seat = [role, self._tab.input_value("#target") if goal == "target" else goal]
        self._tab.keyboard.press("Escape")
        return seat

    def game(self):
        names = self._texts("#players .name")
        with self._tab.expect_download() as download:
            self._click("#open-menu", "#download")
        return {
            "names": names,
            "totals": self._texts("#players b"),
            "seats": [self._seat(place) for place in range(len(names))],
            "picked": self._tab.locator("#dice button").evaluate_all(
                "dice => dice.flatMap((die, place) => die.ariaPressed === 'true' ? [place] : [])"
            ),
            "record": download.value.path().read_text(encoding="utf-8"),
            "problem": "".join(self._texts("#problem")),
        }

    def rolls_on_screen(self):
        self._click("#open-menu")
        is_checked = self._tab.is_checked("#virtual")
        self._tab.keyboard.press("Escape")
        return is_checked

    def has_verdict(self):
        return self._tab.is_visible("#verdict .good, #verdict .bad")

    def enter(self, dice):
        self._tab.keyboard.type(dice)
        self._settle()

    def past_games(self):
        self._click("#open-menu", "#open-history")
        losses = re.findall(r"\d+\.\d+", " ".join(self._texts("#history-losses td")))
        found = {
            "count": self._tab.locator("#history-games li").count(),
            "losses": dict.fromkeys(losses, True),
        }
        self._click("#history-close")
        return found

    def open_past_game(self, place):
        self._click("#open-menu", "#open-history", f"#open-{place}")

    def review_mentions(self, text):
        return text in "".join(self._texts("#result"))

    def rules_mention(self, text):
        return text in "".join(self._texts("#sheet"))

    def start(self, rules):
        self._click("#open-menu", "#new-game")
        self._tab.select_option("#setup-rules", label=rules)
        self._click("#setup-start")


def _visit(page, address):
    page.open(address)
    found = {
        "current": page.game(),
        "practice_is_judged": page.has_verdict(),
        "past_games": page.past_games(),
    }
    page.enter("1")  # the last die of a roll that was half entered
    page.open(address)
    found["played_on"] = page.game()["record"]
    page.open_past_game(1)
    found["house_rules"] = page.game() | {
        "rolls_on_screen": page.rolls_on_screen(),
        "is_named": page.rules_mention("Gran's rules"),
    }
    page.open_past_game(2)
    found["match"] = page.game()
    page.open_past_game(3)
    # Only its first move was made for the average, from this expected total.
    found["two_goals"] = page.game() | {"starts_by_average": page.review_mentions("208.6")}
    page.start("Gran's rules")
    record = page.game()["record"]
    read = ys.Match.parse if "\nplayers " in record else ys.Game.parse
    return found | {"saved_rules": read(record).rules == ys.Rules.load(FORCED)}


def page():
    from playwright.sync_api import sync_playwright  # here, since it is slow to import

    stored = json.loads((FILES / "saved-page.json").read_text(encoding="utf-8"))
    entries = [{"name": name, "value": value} for name, value in stored.items()]
    with serving() as client, sync_playwright() as playwright:
        address, errors = str(client.base_url), []
        browser = playwright.chromium.launch(
            executable_path=find_browser(), args=["--disable-quic"]
        )
        storage = {"origins": [{"origin": address.rstrip("/"), "localStorage": entries}]}
        tab = browser.new_context(storage_state=storage, reduced_motion="reduce").new_page()
        tab.on("pageerror", lambda error: errors.append(str(error)))
        return _visit(_Page(tab), address) | {"script_errors": errors}

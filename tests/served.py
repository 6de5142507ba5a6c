"""A real `yahtzee serve`, and a person at its page."""

import re
import subprocess
import sys

from axe_playwright_python.sync_playwright import Axe

import yahtzee_solver as ys

# A test taps faster than a person, so the page would see double taps. With this, each tap comes
# `tapGap` milliseconds after the last.
UNHURRIED = """{
    let now = 0;
    window.tapGap = 1000;
    addEventListener("pointerdown", () => (now += window.tapGap), true);
    Object.defineProperty(MouseEvent.prototype, "timeStamp", { get: () => now });
}"""

QUICK_COMPUTER = (
    "{ const wait = setTimeout; setTimeout = (f, ms, ...r) => wait(f, ms / 20, ...r); }"
)
LATE = "1s=3,2s=6,3s=9,4s=12,5s=15,6s=18,3k=20,4k=20,fh=25,ss=30,yahtzee=0"


class Served:
    """It takes a free port, and the same one when it is started again.

    `setup` is Python that it runs first.
    """

    plain_file = "static/icon.svg"

    def __init__(self, *options, setup="", port=0):
        self._options, self._setup, self.port = options, setup, port
        self.start()

    def start(self):
        program = (
            f"{self._setup}\nimport runpy; runpy.run_module('yahtzee_solver', {{}}, '__main__')"
        )
        serve = [sys.executable, "-c", program, "serve", "--port", str(self.port)]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        self.process = subprocess.Popen([*serve, *self._options], **pipes)
        self.port = int(re.search(r":(\d+)/", self.process.stdout.readline())[1])
        self.address = f"http://127.0.0.1:{self.port}/"

    def stop(self):
        """Return what it logged."""
        self.process.kill()
        return self.process.communicate()[1]


def settle(page):
    """Wait until every step is made and every question is answered."""
    busy = "main[aria-busy=true], main[data-asking=true], dialog[open][aria-busy=true]"
    page.locator(busy).first.wait_for(state="detached")


def click(page, *selectors):
    for selector in selectors:
        page.click(selector)
        settle(page)


def press(page, keys):
    page.keyboard.type(keys)
    settle(page)


def hurry_the_computer(page):
    page.add_init_script(QUICK_COMPUTER)
    page.evaluate(f"() => {QUICK_COMPUTER}")


def reload(page):
    page.reload()
    settle(page)


def stored(page):
    """Return the browser's storage, but for what the site keeps only to start sooner."""
    entries = page.evaluate("({ ...localStorage })")
    return {key: entries[key] for key in entries if not key.startswith("scorepad-views:")}


def record(page):
    with page.expect_download() as download:
        click(page, "#open-menu", "#download")
    return download.value.path().read_text(encoding="utf-8")


def downloaded(page):
    return ys.Game.parse(record(page))


def new_game(page, rules, card="", players=(), virtual=False):
    """`players` has a name and a role for each."""
    click(page, "#open-menu", "#new-game")
    page.check("#setup-virtual" if virtual else "#setup-tapped")
    page.select_option("#setup-rules", rules)
    for place, (name, role) in enumerate(players):
        if not page.locator(f"#setup-name-{place}").count():
            page.click("#setup-add")
        page.fill(f"#setup-name-{place}", name)
        page.select_option(f"#setup-role-{place}", role)
    if card:
        page.click("#setup-paper summary")
        page.fill("#setup-paste", card)
    start(page)


def start(page):
    """Start the game, and take any pasted cards as they are offered."""
    click(page, "#setup-start")
    if page.is_visible("#pasted"):
        click(page, "#pasted-use", "#setup-start")


def load(page, path):
    page.set_input_files("#record-file", path)
    settle(page)


def values(page, selector):
    return page.eval_on_selector_all(selector, "all => all.map((field) => field.value)")


def sheet_of(**cards):
    """Write cards such as "1s=3,2s=6", which fill the same boxes, as a sheet to paste."""
    entries = [dict(entry.split("=") for entry in card.split(",")) for card in cards.values()]
    rows = [["Box", *cards], *([box, *(card[box] for card in entries)] for box in entries[0])]
    return "\n".join(map("\t".join, rows))


def paste(page, selector, text):
    script = """(field, text) => {
        const clipboardData = new DataTransfer();
        clipboardData.setData("text", text);
        field.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    }"""
    page.eval_on_selector(selector, script, text)
    settle(page)


def set_seat(page, role=None, target=None, place=0):
    page.click(f"#player-{place}")
    if role:
        page.select_option("#seat-role", role)
    if target:
        page.fill("#target", str(target))
    click(page, "#seat-save")


def text(page, selector):
    return page.inner_text(selector).replace("\N{NO-BREAK SPACE}", " ")


def fits(page):
    return page.evaluate(
        """[document.documentElement, ...document.querySelectorAll("dialog[open]")]
        .every((part) => part.scrollWidth <= part.clientWidth)"""
    )


def broken_words(page):
    """Return the words, and the runs of dice, that are split over two lines."""
    return page.evaluate(
        r"""() => {
        const broken = [], range = new Range();
        const top = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
        const texts = document.createTreeWalker(top, NodeFilter.SHOW_TEXT);
        for (let node; (node = texts.nextNode()); ) {
            for (const word of node.data.matchAll(/\p{L}+|\b[1-6](\s[1-6])+\b/gu)) {
                range.setStart(node, word.index);
                range.setEnd(node, word.index + word[0].length);
                const lines = new Set([...range.getClientRects()].map((part) => part.top));
                if (lines.size > 1) broken.push(word[0]);
            }
        }
        return broken;
    }"""
    )


def check_screen(page):
    """Light and dark, it fits the width, and axe finds nothing."""
    assert fits(page)
    assert broken_words(page) == []
    for scheme, options in (
        ("light", {}),
        ("dark", {"runOnly": ["color-contrast", "link-in-text-block"]}),
    ):
        page.emulate_media(color_scheme=scheme)
        found = Axe().run(page, options={"resultTypes": ["violations"], **options})
        assert not found.violations_count, found.generate_report()

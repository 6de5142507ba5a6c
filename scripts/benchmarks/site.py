"""The site in Chromium: its size, its start, its solve, its advice and its memory."""

import gzip
import os
import re
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from statistics import median
from unittest.mock import patch

from playwright.sync_api import BrowserContext, FilePayload, Page, sync_playwright

import yahtzee_solver as ys
from site_parts import tools

from . import measure, web

REPEATS = 5
_LARGE_QUESTIONS = [
    ("bonus-roll", "1s=3, 2s=6, 3s=9, spare=1", 250),
    ("yatzy", "1s=3, 2s=6", 200),
    ("maxi-yatzy", "1s=3, 2s=6, 3s=9, 4s=12, 5s=15", 200),
    ("official", "1s=3, 2s=6", 300),
]
# Pyodide and NumPy as they are published.
_BARE = """
import { loadPyodide } from "./pyodide/pyodide.mjs";
const wheel = fetch("numpy.zip").then((response) => response.arrayBuffer());
const python = await loadPyodide();
python.unpackArchive(await wheel, "zip");
python.runPython("import numpy");
postMessage(0);"""
_BARE_START = """() => new Promise((resolve) => {
    new Worker("bare.js", { type: "module" }).onmessage = () => resolve(performance.now() / 1000);
})"""
_UNTIL_ADVICE = """async () => {
    while (!document.querySelector("#best-move")) await new Promise((go) => setTimeout(go, 20));
    return performance.now() / 1000;
}"""
_START_PYTHON = """async (folder) => {
    const { startPython } = await import(`./site/${folder}/python.js`);
    python = await startPython(160e6, () => () => {});
    python.runPython("import yahtzee_solver as ys");
}"""
_SOLVE = "ys.solve('official', threads=1) and None"
_ROUND_TRIPS = """async (records) => {
    const ask = window.solver ? (body) => solver.ask("advice", body) : (body) => fetch("api/advice", {
        method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body),
    }).then((response) => response.json());
    const times = [];
    for (const record of records) {
        const began = performance.now();
        await ask({ record });
        times.push((performance.now() - began) / 1000);
    }
    return times;
}"""  # noqa: E501


def run() -> None:
    measure.heading("The site, in Chromium")
    files = filter(Path.is_file, tools.SITE.rglob("*"))
    size = sum(len(gzip.compress(path.read_bytes())) for path in files) / 1e6
    measure.check("the whole site, gzipped", f"{size:.2f} MB", size, most=10)
    with _host() as address:
        for part in (_start, _solve, _advice, _memory):
            with _browser() as browser:
                part(browser, address)


@contextmanager
def _host() -> Iterator[str]:
    with tempfile.TemporaryDirectory() as name:
        root = Path(name)
        shutil.copytree(tools.SITE, root / "site")
        shutil.copytree(tools.node_modules() / "pyodide", root / "pyodide")
        shutil.make_archive(str(root / "numpy"), "zip", tools.libraries(), "numpy")
        (root / "bare.js").write_text(_BARE)
        (root / "blank.html").write_text("<!doctype html>")
        with web.listening("http.server", "--bind=127.0.0.1", f"--directory={root}", "0") as port:
            yield f"http://127.0.0.1:{port}/"


@contextmanager
def _browser() -> Iterator[BrowserContext]:
    """It has a profile on disk, as a person's has. Otherwise its caches would count as memory."""
    if not (path := shutil.which("chromium")):
        sys.exit("This section needs chromium on PATH.")
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as profile:
        launch = playwright.chromium.launch_persistent_context
        with launch(profile, executable_path=path, args=["--disable-quic"]) as browser:
            browser.set_default_timeout(300_000)
            yield browser


def _start(browser: BrowserContext, address: str) -> None:
    def visit(keys: str = "") -> float:
        with browser.new_page() as page:
            page.goto(f"{address}site/")
            page.wait_for_selector("#dice")
            page.keyboard.type(keys)
            seconds = page.evaluate(_UNTIL_ADVICE)
            page.evaluate("navigator.serviceWorker.ready.then(() => 0)")
            return float(seconds)

    def bare() -> float:
        with browser.new_page() as page:
            page.goto(f"{address}blank.html")
            return float(page.evaluate(_BARE_START))

    measure.line("a first visit on loopback, until advice", measure.duration(visit("11666")))
    bare()
    ours, theirs = map(median, zip(*[(visit(), bare()) for _ in range(REPEATS)], strict=True))
    measure.ratio("a later visit, until advice", ours, theirs, "the bare start", 1.4)


def _solve(browser: BrowserContext, address: str) -> None:
    page = browser.new_page()
    page.goto(f"{address}blank.html")
    page.evaluate(_START_PYTHON, next(tools.SITE.glob("page-*")).name)
    in_browser = partial(page.evaluate, "(code) => python.runPython(code)", _SOLVE)
    with patch.dict(os.environ, YAHTZEE_KERNEL="baseline"):
        native = partial(ys.solve, "official", threads=1)
        ours, theirs = measure.seconds(in_browser, native, repeats=2 * REPEATS)
    measure.ratio("solving official", ours, theirs, "native baseline", 2)


def _advice(browser: BrowserContext, address: str) -> None:
    records = [*web.optimal_records(ys.Game(ys.Scorecard("official")), web.GAMES)]
    site, served = browser.new_page(), browser.new_page()
    site.goto(f"{address}blank.html")
    site.evaluate("async () => void (solver = new (await import('./site/solver.js')).Solver())")
    with web.listening(*web.SERVE) as port:
        served.goto(f"http://127.0.0.1:{port}/")
        for page in (site, served):
            page.evaluate(_ROUND_TRIPS, records[:1])
        ours, theirs = (median(page.evaluate(_ROUND_TRIPS, records)) for page in (site, served))
    measure.ratio("advice, once started", ours, theirs, "the server", 10)


def _memory(browser: BrowserContext, address: str) -> None:
    page = browser.new_page()
    page.goto(f"{address}site/")
    page.keyboard.type("11666")
    page.wait_for_selector("#best-move")
    measure.line("the page's process, with advice", f"{_peak_megabytes(page):.0f} MB")
    match = [*web.optimal_records(ys.Match(["Ann", "Ben"], "official"), 1)][-1]
    _load(page, match)
    page.keyboard.type("b")
    page.wait_for_selector("#accounts")
    measure.line("then reviewing a match", f"{_peak_megabytes(page):.0f} MB")
    for rules, card, target in _LARGE_QUESTIONS:
        _load(page, f"rules {rules}\ncard {card}\n{'6' * ys.Rules.load(rules).dice}")
        page.click("#player-0")
        page.fill("#target", str(target))
        page.click("#seat-save")
        page.wait_for_selector("main[aria-busy=false][data-asking=false]")
    peak = _peak_megabytes(page)
    measure.check("then targets in four games", f"{peak:.0f} MB", peak, most=400)


def _load(page: Page, record: str) -> None:
    file: FilePayload = {"name": "game.txt", "mimeType": "text/plain", "buffer": record.encode()}
    page.set_input_files("#record-file", file)
    page.wait_for_selector("main[aria-busy=false][data-asking=false]")


def _peak_megabytes(page: Page) -> float:
    """The most that a page's process has held, less the browser's own program. Linux only."""
    assert page.context.browser
    found = page.context.browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")
    peaks = []
    for process in found["processInfo"]:
        if process["type"] == "renderer":
            status = Path(f"/proc/{process['id']}/status").read_text()
            sizes = dict(re.findall(r"(\w+):\s*(\d+) kB", status))
            peaks.append((int(sizes["VmHWM"]) - int(sizes["RssFile"])) * 1024 / 1e6)
    return max(peaks)

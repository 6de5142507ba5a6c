import os
import re
import shutil
import subprocess
import sys

import pytest
from playwright.sync_api import sync_playwright


@pytest.fixture(scope="module")
def address(shared_tables):
    """A real `yahtzee serve`, on a free port."""
    serve = [sys.executable, "-m", "yahtzee_solver", "serve", "--port", "0"]
    with subprocess.Popen(serve, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield re.search(r"http://127\.0\.0\.1:\d+/", server.stdout.readline())[0]
        finally:
            server.kill()


@pytest.fixture(scope="module")
def browser():
    names = ("chromium", "chromium-browser", "google-chrome")
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        stop = pytest.fail if os.environ.get("YAHTZEE_REQUIRE_BROWSER") else pytest.skip
        stop(f"no browser: none of {', '.join(names)} is on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=["--disable-quic"])


@pytest.fixture
def page(browser, address):
    """Fails if the page has a script error, breaks its content policy or loads from elsewhere."""
    problems = []
    with browser.new_context(viewport={"width": 360, "height": 740}) as context:
        page = context.new_page()
        page.set_default_timeout(15_000)
        page.on("pageerror", lambda error: problems.append(error))
        page.on(
            "console", lambda note: "Security Policy" in note.text and problems.append(note.text)
        )
        page.on("request", lambda r: address.rstrip("/") in r.url or problems.append(r.url))
        page.goto(address)
        page.wait_for_selector("main[aria-busy=false]")
        yield page
    assert problems == []

import os
import shutil

import httpx
import pytest
from playwright.sync_api import expect, sync_playwright

from served import UNHURRIED, Served, settle

expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def served(shared_tables):
    served = Served()
    yield served
    assert served.stop() == ""


@pytest.fixture(scope="module")
def client(served):
    with httpx.Client(base_url=served.address, timeout=120, trust_env=False) as client:
        yield client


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
def width():
    return 390


@pytest.fixture
def page(browser, served, width):
    """Fails if the page has a script error, breaks its content policy or loads from elsewhere."""
    problems, address = [], served.address
    with browser.new_context(viewport={"width": width, "height": 740}) as context:
        context.add_init_script(UNHURRIED)
        page = context.new_page()
        page.set_default_timeout(30_000)
        page.on("pageerror", lambda error: problems.append(error))
        page.on(
            "console", lambda note: "Security Policy" in note.text and problems.append(note.text)
        )
        page.on("request", lambda r: address.rstrip("/") in r.url or problems.append(r.url))
        page.goto(address)
        settle(page)
        yield page
    assert problems == []

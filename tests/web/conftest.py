import os
import re
import shutil
from contextlib import contextmanager
from functools import partial

import httpx
import pytest
from playwright.sync_api import expect, sync_playwright

import yahtzee_solver as ys
from hosted import Hosted
from served import UNHURRIED, Served, settle
from yahtzee_solver.engine.columns.learning import learn, write_learnt
from yahtzee_solver.rules.presets import COLUMN_PRESETS

FLAGS = ["--disable-quic", "--disable-gpu", "--disable-software-rasterizer"]
# Optimising Python's WebAssembly takes longer than a journey gains, so only long solves get that.
FLAGS += ["--js-flags=--wasm-tiering-budget=2000000000"]
ALARM = re.compile("Security Policy|fatal error")  # a worker that has the second is replaced unseen
WAIT_MS = int(os.environ.get("YAHTZEE_TEST_WAIT_MS", 60_000))  # lower it to see a failure soon
expect.set_options(timeout=WAIT_MS)


def pytest_generate_tests(metafunc):
    """Each journey runs on the server and on the site, unless it is about one of them."""
    if "front" in metafunc.fixturenames:
        fronts = ["served", pytest.param("visited", marks=pytest.mark.site)]
        if metafunc.definition.get_closest_marker("http"):
            fronts = ["served"]
        elif metafunc.definition.get_closest_marker("site"):
            fronts = ["hosted"]
        metafunc.parametrize("front", fronts, indirect=True)


def while_unmixed(fixture_name, config):
    """Playwright's event loop must end before a test that runs one of its own."""
    return "session" if config.option.markexpr == "page" else "module"


@pytest.fixture
def front(request):
    return request.getfixturevalue(request.param)


@pytest.fixture
def hosted():
    hosted = Hosted()
    yield hosted
    hosted.stop()


@pytest.fixture(scope=while_unmixed)
def visited(browser):
    """The site, in a browser that keeps its downloads and tables from one test to the next."""
    hosted = Hosted()
    with unhurried_context(browser) as hosted.context:
        yield hosted
    hosted.stop()


@pytest.fixture(scope=while_unmixed)
def served(shared_tables):
    served = Served()
    yield served
    assert served.stop() == ""


@pytest.fixture(scope="session")
def briefly_learnt(shared_tables):
    """The server finds players of the games with columns, so it learns none."""
    for rules in map(ys.Rules.load, COLUMN_PRESETS):
        ys.table_path(rules).parent.mkdir(parents=True, exist_ok=True)
        write_learnt(ys.table_path(rules), learn(rules, 130))


@pytest.fixture(scope="module")
def client(served):
    with httpx.Client(base_url=served.address, timeout=120, trust_env=False) as client:
        yield client


@pytest.fixture(scope=while_unmixed)
def browser():
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        stop = pytest.fail if os.environ.get("YAHTZEE_REQUIRE_BROWSER") else pytest.skip
        stop(f"no browser: none of {', '.join(names)} is on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=FLAGS)


@pytest.fixture
def width():
    return 390


@contextmanager
def context_for(browser, front):
    if not hasattr(front, "context"):
        with unhurried_context(browser) as context:
            yield context
        return
    yield front.context
    for page in front.context.pages:
        page.close()
    with front.context.new_page() as page:
        page.goto(front.address + front.plain_file)
        page.evaluate("localStorage.clear()")


def unhurried_context(browser):
    context = browser.new_context()
    context.add_init_script(UNHURRIED)
    return context


def answer_question(page, question):
    page.questions.append(question.message)
    (question.accept if page.agrees else question.dismiss)()


@pytest.fixture
def blank_page(browser, front, width):
    """Fails if the page has a script error, breaks its content policy or loads from elsewhere."""
    problems, origin = [], f"127.0.0.1:{front.port}"
    with context_for(browser, front) as context:
        page = context.new_page()
        page.set_viewport_size({"width": width, "height": 740})
        page.set_default_timeout(WAIT_MS)
        page.questions, page.agrees = [], True
        page.on("dialog", partial(answer_question, page))
        page.on("pageerror", lambda error: problems.append(error))
        page.on("console", lambda note: ALARM.search(note.text) and problems.append(note.text))
        page.on("request", lambda r: origin in r.url or problems.append(r.url))
        yield page
    assert problems == []


@pytest.fixture
def page(blank_page, front):
    blank_page.goto(front.address)
    settle(blank_page)
    return blank_page

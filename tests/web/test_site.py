"""What only the site has. The page's journeys run against it too."""

import json
import re
import shutil

import pytest
from playwright.sync_api import expect

from hosted import FOLDER, SITE
from samples import ROOT
from served import (
    QUICK_COMPUTER,
    check_screen,
    click,
    new_game,
    press,
    record,
    reload,
    set_seat,
    settle,
    stored,
    text,
)
from web.test_requests import play

pytestmark = pytest.mark.site

FIVE_FILLED = "1s=3,2s=6,3s=9,4s=12,5s=15"
# A solve of some seconds, which is within the budget.
LONG_TARGET = "1s=3,2s=6", "200"


@pytest.fixture
def own_copy(front, tmp_path):
    front.root = shutil.copytree(SITE, tmp_path / "site")
    return front.root


@pytest.fixture
def script_page(blank_page, front, own_copy):
    (own_copy / "own.html").write_text("<!doctype html>")
    blank_page.goto(f"{front.address}own.html")
    return blank_page


def test_the_signature_of_the_results(script_page):
    """The averages have the hash that tests/engine/test_solve.py pins."""
    code = """
import hashlib, yahtzee_solver as ys
hashlib.sha256(ys.solve("official").values.astype("<f8").data).hexdigest()[:16]"""
    run = """async ([folder, code]) => {
        const { startPython } = await import(`./${folder}/python.js`);
        return (await startPython(160e6, () => () => {})).runPython(code);
    }"""
    assert script_page.evaluate(run, [next(SITE.glob("page-*")).name, code]) == "b223729f869bf7f4"


def nearly(number):
    """NumPy's sums in an explanation go in an order that depends on the processor."""
    return pytest.approx(float(number), rel=1e-12, abs=1e-12)


def test_every_request_has_the_servers_reply(script_page, client):
    script_page.evaluate("async () => void (solver = new (await import('./solver.js')).Solver())")
    asking = """([name, body]) => solver.ask(name, JSON.parse(body))
        .catch((error) => ({ ...error })).then(JSON.stringify)"""

    def ask(name, /, **body):
        reply = json.loads(script_page.evaluate(asking, [name, json.dumps(body)]))
        sent = {"content": body["record"]} if name == "load" else {"json": body}
        response = client.request("GET" if name == "rules" else "POST", f"/api/{name}", **sent)
        expected = json.loads(response.text, parse_float=nearly)
        if name == "verdict":  # each answer gets a random id
            expected["progress"] = reply["progress"]
        assert expected == reply
        return reply

    play(ask, "A")
    play(ask, "AB")
    for rules in ("official", "bonus-roll", "generala-doble"):
        match = ask("new", rules=rules, players=[{"name": "A"}, {"name": "B"}])["record"]
        rolled = ask("roll", record=match, dice="11256")["record"]
        ask("advice", record=rolled, win=True, tempting=True)
    dealt = script_page.evaluate(asking, ["drills", '{"record": "rules generala"}'])  # at random
    assert json.loads(dealt)["drills"]


def test_the_cookbooks_page(blank_page, front, own_copy):
    manual = (ROOT / "docs" / "web.md").read_text(encoding="utf-8")
    html, shown = re.search(r"```html\n(.*?)```.*?shows `(.*?)`", manual, re.DOTALL).groups()
    assert html.count("\n") <= 10
    (own_copy / "best.html").write_text(html, encoding="utf-8")
    blank_page.goto(f"{front.address}best.html")
    expect(blank_page.locator("#best")).to_have_text(shown)


def test_a_later_visit_needs_no_network_and_no_solve(page, front):
    press(page, "61616")
    expect(page.locator("#offline")).to_contain_text("works offline")
    archives = [path for path in front.asked if path.endswith(".bin")]
    assert len(archives) == len(set(archives)) > 0
    assert all(path.startswith(FOLDER) for path in front.asked)
    errors = page.context.new_cdp_session(page).send("Page.getAppManifest")["errors"]
    assert errors == []

    front.stop()
    page.add_init_script("""{
        const { set } = Object.getOwnPropertyDescriptor(Worker.prototype, "onmessage");
        window.stages = new Set();
        Object.defineProperty(Worker.prototype, "onmessage", { set(listener) {
            set.call(this, (event) => (stages.add(event.data.progress?.stage), listener(event)));
        } });
    }""")
    reload(page)
    assert text(page, "#best-move") == "Keep 6 6 6"
    assert set(page.evaluate("[...stages]")) == {"start", None}
    new_game(page, "generala", players=[("Ann", "advised"), ("Ben", "advised")])
    press(page, "66612")
    assert "chance of winning" in text(page, "#why")


def test_dice_are_tapped_in_during_the_download_which_is_tried_again(blank_page, front):
    page, front.held, front.cut = blank_page, "wasm.bin", "wasm.bin"
    page.goto(front.address)
    page.click("#key-6")
    page.keyboard.type("161")
    expect(page.locator("#dice button")).to_have_count(4)
    expect(page.locator("#activity")).to_contain_text("Getting the solver")
    expect(page.locator("#activity progress")).to_have_attribute("value", re.compile(r"0\.[1-9]"))
    check_screen(page)
    page.keyboard.type("6")
    front.released.set()
    expect(page.locator("#activity")).to_contain_text("download was cut off")
    front.cut = ()
    expect(page.locator("#best-move")).to_have_text("Keep 6 6 6")
    assert sum(path.endswith("libraries.zip.bin") for path in front.asked) == 1


def test_a_script_that_is_cut_off_is_fetched_again(blank_page, front):
    front.cut = "tray.js"
    blank_page.goto(front.address)
    expect(blank_page.locator("#cannot-start")).to_contain_text("cut off")
    front.cut = ()
    expect(blank_page.locator("#key-1")).to_be_visible()


def test_the_saved_game_shows_before_python_starts(page):
    new_game(page, "yatzy", FIVE_FILLED, [("Ann", "advised")])
    press(page, "66")
    page.add_init_script("Worker = class { postMessage() {} }")
    page.reload()
    expect(page.locator("#player-0 b")).to_have_text("45")
    page.click("#key-6")
    expect(page.locator("#dice button")).to_have_count(3)
    expect(page.locator("#activity")).to_contain_text("Starting the solver")
    page.evaluate("location.hash = 'game=eJwzNDQzMwMAAwIBBQ'")
    expect(page.locator("#link")).to_contain_text("Reading the link")
    assert "#game=" in page.url  # so that a reload does not lose it


def test_a_browser_that_cannot_run_it_is_told(blank_page, front):
    blank_page.add_init_script("WebAssembly.validate = () => false")
    blank_page.goto(front.address)
    assert "cannot run the scorepad" in text(blank_page, "#cannot-start")
    assert not any(path.endswith(".bin") for path in front.asked)


def publish_next_version(site):
    """As a build would, with another title and in a folder of another name."""
    (old,) = site.glob("page-*")
    new = old.rename(site / "page-0123456789ab")
    for name in ("index.html", "sw.js", "solver.js"):
        content = (site / name).read_text(encoding="utf-8").replace(old.name, new.name)
        (site / name).write_text(content.replace("<h1>", "<h1>Next "), encoding="utf-8")
    return old.name, new.name


def test_an_update_waits_until_it_is_whole_and_leaves_the_open_game_alone(own_copy, page, front):
    update = """async () => {
        const found = await navigator.serviceWorker.ready, { installing } = await found.update();
        while (!["activated", "redundant"].includes(installing.state)) await new Promise(requestAnimationFrame);
        return installing.state;
    }"""  # noqa: E501
    press(page, "61616")
    expect(page.locator("#offline")).to_contain_text("works offline")
    old, new = publish_next_version(own_copy)
    front.cut = "package.zip.bin"
    assert page.evaluate(update) == "redundant"
    front.stop()
    reload(page)
    assert "Next" not in text(page, "h1")

    front.cut, front.asked = (), []
    front.start()
    assert page.evaluate(update) == "activated"
    assert not any("runtime-" in path for path in front.asked)
    front.stop()
    other = page.context.new_page()
    other.goto(front.address)
    settle(other)
    assert ("Next" in text(other, "h1"), text(other, "#best-move")) == (True, "Keep 6 6 6")
    loaded = other.evaluate("performance.getEntriesByType('resource').map(({ name }) => name)")
    assert {name.split("/")[-2] for name in loaded if name.endswith(".js")} == {new}
    other.close()

    page.workers[0].evaluate("close()")  # the old page has to start a worker from its own files
    press(page, "b66")
    assert ("Next" in text(page, "h1"), old in page.workers[-1].url) == (False, True)
    assert record(page) == "rules official\n61616 keep 666\n66666\n"
    for _ in range(2):
        reload(page)
    assert old not in str(page.evaluate("caches.keys()"))


def test_a_stored_table_that_the_front_worker_has_no_room_for_goes_to_the_back(blank_page, front):
    saved = ROOT / "tests" / "release" / "files" / "1.2.0" / "saved-page.json"  # of bonus-roll
    for _ in ("solves the table", "finds it stored"):
        blank_page.goto(front.address + front.plain_file)
        restore = "(all) => { localStorage.clear(); Object.assign(localStorage, all); }"
        blank_page.evaluate(restore, json.loads(saved.read_text("utf-8")))
        blank_page.goto(front.address)
        settle(blank_page)
        assert len(blank_page.workers) == 2


def test_a_worker_that_dies_in_a_request_is_started_again(page):
    page.workers[0].evaluate("onmessage = () => close()")
    press(page, "61616")
    assert text(page, "#best-move") == "Keep 6 6 6"


def test_play_goes_on_in_a_long_solve_and_it_can_be_cancelled(page):
    card, target = LONG_TARGET
    # A cancelled solve may run on for as long as a worker took to start, which load can stretch.
    page.evaluate("() => void (performance.now = () => 0)")
    new_game(page, "yatzy", card)
    page.click("#player-0")
    page.fill("#target", target)
    page.click("#seat-save")
    page.keyboard.type("66612")
    expect(page.locator("#tray")).to_contain_text("Best on average")
    expect(page.locator("#activity")).to_contain_text("Working out the chances")
    # The back worker may still be starting, and then has nothing to end. Its progress shows that
    # it is solving, once the bar has let go of the front one's.
    page.locator("#activity-done").evaluate("bar => bar.removeAttribute('value')")
    page.wait_for_selector("#activity-done[value]")
    (back,) = page.workers[1:]
    with back.expect_event("close"):
        page.click("#give-up")
    expect(page.locator("#notes")).to_contain_text("cancelled")
    expect(page.locator("#tray")).to_contain_text("Best on average")
    click(page, "#again-advice")
    assert f"chance of {target} or more" in text(page, "#tray")


@pytest.mark.parametrize(("rules", "turn"), [("maxi-yatzy", 6), ("maxi-yatzy-saved", 11)])
def test_what_does_not_fit_keeps_score_and_says_when_advice_comes(page, rules, turn):
    new_game(page, rules)
    said = text(page, "#unsolved")
    assert f"keeps score, and has advice from turn {turn}" in said
    assert "yahtzee serve" in said
    check_screen(page)
    press(page, "666612")
    click(page, "#box-sixes")
    assert text(page, "#player-0 b") == "24"
    lower = ",pair=12,2 pairs=22,3k=18,4k=20,chance=25,spare=2" * (turn > 6)
    new_game(page, rules, FIVE_FILLED + lower)
    press(page, "666612")
    assert text(page, "#best-move") == "Keep 6 6 6 6"


def test_a_target_that_does_not_fit_leaves_the_advice_for_the_average(page):
    set_seat(page, target=300)
    assert re.match(r"A target of 300 .* until about turn [3-7].*serve", text(page, "#notes"))
    press(page, "61616")
    assert text(page, "#prompt").strip() == "Best on average: Keep 6 6 6"
    press(page, "b")
    assert '"goals":["average"]' in str(stored(page))


def test_a_game_with_columns_is_fetched_when_it_is_chosen_and_then_works_offline(page, front):
    def fetched():
        return [path for path in front.asked if "/learnt-" in path]

    expect(page.locator("#offline")).to_contain_text("works offline")
    assert fetched() == []
    new_game(page, "yamb")
    (path,) = fetched()
    assert (SITE / path.removeprefix(FOLDER)).stat().st_size < 1.5e6
    front.stop()
    reload(page)
    assert 1730 < int(text(page, ".outlook").rpartition("≈")[2]) < 1745
    press(page, "222213")
    assert text(page, "#best-move") == "Keep 2 2 2 2"
    for name in ("licences.txt", "icon.png", "manifest.webmanifest"):
        size = page.evaluate("async (name) => (await (await fetch(name)).blob()).size", name)
        assert size == (SITE / name).stat().st_size


def test_dice_are_taken_back_and_survive_a_reload_while_the_solver_starts(blank_page, front):
    page, front.held = blank_page, "wasm.bin"
    page.goto(front.address)
    page.click("#key-6")
    page.keyboard.type("1612")
    expect(page.locator("#dice button")).to_have_count(5)
    page.reload()
    expect(page.locator("#dice button")).to_have_count(5)
    for left in (4, 3):
        page.click("#erase")
        expect(page.locator("#dice button")).to_have_count(left)
    page.keyboard.type("16")
    front.released.set()
    expect(page.locator("#best-move")).to_have_text("Keep 6 6 6")
    assert record(page) == "rules official\n61616\n"


def test_storing_for_offline_use_is_tried_again(blank_page, front):
    front.cut = "icon.png"
    blank_page.add_init_script(QUICK_COMPUTER)
    blank_page.goto(front.address)
    while sum(path.endswith("icon.png") for path in front.asked) < 2:
        blank_page.wait_for_timeout(100)
    expect(blank_page.locator("#offline")).to_contain_text("not stored")
    front.cut = ()
    expect(blank_page.locator("#offline")).to_contain_text("works offline")


def test_a_solver_whose_files_are_gone_goes_on_with_the_new_version(script_page, own_copy):
    script_page.evaluate("async () => void ({ Solver } = await import('./solver.js'))")
    publish_next_version(own_copy)
    assert "official" in script_page.evaluate("(solver = new Solver()).ask('rules')")
    asking = "([name, body]) => solver.ask(name, body).catch(({ message }) => message)"
    for body, complaint in (
        ({"record": 5}, "record cannot be 5"),
        ({}, "the key record is missing"),
        ([1], "found [1], expected an object"),
        ({"record": "11666", "goals": ["best"]}, "goals cannot be ['best']"),
    ):
        assert script_page.evaluate(asking, ["result", body]) == f"result: {complaint}"


def test_a_worker_that_ran_out_of_memory_is_replaced_once(script_page):
    """Each worker answers its first request, unless that is too large for any."""
    run = """async () => {
        let started = 0;
        window.Worker = class {
            asked = 0;
            constructor(_, { name }) {
                this.isFront = name === "front";
                started += !this.isFront;
                setTimeout(() => this.onmessage({ data: { isReady: true } }));
            }
            postMessage({ name }) {
                const fits = !this.asked++ && name !== "large";
                const back = fits ? { reply: { started } } : { ran_out: { error: "memory" } };
                const outcome = this.isFront ? { pass_on: 0 } : back;
                setTimeout(() => this.onmessage({ data: { outcome } }));
            }
            terminate() {}
        };
        const solver = new (await import("./solver.js")).Solver();
        const ask = (name) => solver.ask(name).catch(({ message }) => message);
        return [await ask("small"), await ask("small"), await ask("large"), started];
    }"""
    assert script_page.evaluate(run) == [{"started": 1}, {"started": 2}, "memory", 3]


@pytest.mark.parametrize(
    ("agent", "trampolines"),
    [("(iPhone) AppleWebKit/605.1.15 Safari/604.1", 0), ("AppleWebKit/537.36 Chrome/140.0", 1)],
)
def test_apples_engine_gets_no_wasm_gc_trampoline(script_page, agent, trampolines):
    run = """async ([folder, agent]) => {
        let count = 0;
        Object.defineProperty(navigator, "userAgent", { value: agent });
        WebAssembly.Instance = new Proxy(WebAssembly.Instance, { construct(Instance, given) {
            const made = new Instance(...given);
            count += "trampoline_call" in made.exports;
            return made;
        } });
        const { startPython } = await import(`./${folder}/python.js`);
        const python = await startPython(160e6, () => () => {});
        const code = "import yahtzee_solver as ys; float(ys.solve('generala').values.max()) > 0";
        return [count, python.runPython(code)];
    }"""
    assert script_page.evaluate(run, [next(SITE.glob("page-*")).name, agent]) == [trampolines, True]


def test_the_site_carries_its_licences():
    terms = (SITE / "licences.txt").read_text(encoding="utf-8")
    for part in ("Mozilla Public License", "Python Software Foundation", "NumPy Developers"):
        assert part in terms

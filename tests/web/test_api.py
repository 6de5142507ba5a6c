import mimetypes
import signal
import socket
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
import uvicorn

import yahtzee_solver as ys
from samples import ROOT
from terminals import at_a_terminal
from yahtzee_solver.engine.target import cache
from yahtzee_solver.web.app import create_app
from yahtzee_solver.web.server import prepared_server


@pytest.fixture(scope="module")
def client():
    """A server in this process, so that a test can hold up its solves."""
    server = uvicorn.Server(uvicorn.Config(create_app(), log_level="warning", ws="none"))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        thread = threading.Thread(target=server.run, args=[[listener]])
        thread.start()
        with httpx.Client(base_url=url, timeout=60, trust_env=False) as client:
            yield client
        server.should_exit = True
        thread.join()


def post(client, route, **body):
    response = client.post(f"/api/{route}", json=body)
    assert response.status_code == 200, response.text
    return response.json()


def test_a_turn(client):
    view = post(client, "new", rules="Yatzy", card="ones=3")
    view = post(client, "roll", record=view["record"], dice="61616")
    assert post(client, "advice", record=view["record"])["actions"][0]["marks"] == [1, 0, 1, 0, 1]
    kept = post(client, "move", record=view["record"], move="keep 666")
    assert (kept["held"], kept["rolls_left"]) == ([6, None, 6, None, 6], 1)
    assert post(client, "roll", record=kept["record"])["dice"][::2] == [6, 6, 6]
    assert post(client, "undo", record=kept["record"]) == view
    found = post(client, "review", record=kept["record"])
    assert found["luck"] == ys.review(ys.Game.parse(kept["record"])).luck


def test_every_route_is_documented(client):
    manual = (ROOT / "docs" / "web.md").read_text()
    routes = client.get("/openapi.json").json()["paths"]
    assert len(routes) == 8
    assert [route for route in routes if f" {route}`" not in manual] == []


def test_house_rules_leave_no_file(client, empty_store):
    view = post(client, "new", house_rules="base = 'yacht'\nupper_bonus = 123")
    assert "upper_bonus = 123" in view["record"]
    assert not empty_store.exists()


@pytest.mark.parametrize(
    ("route", "body", "status", "cause"),
    [
        ("new", {"rules": str(ROOT / "data/generous.toml")}, 400, "unknown rules"),
        ("new", {"house_rules": "rolls = 99"}, 400, "rolls is 99"),
        ("new", {"card": "yahtzee=20"}, 400, "yahtzee cannot hold 20"),
        ("new", {"rule": "basic"}, 422, "rule: Extra"),
        (
            "review",
            {"record": f"rules {ROOT / 'data/generous.toml'}"},
            400,
            "line 1: unknown rules",
        ),
        ("review", {}, 422, "record: Field required"),
        ("review", [], 422, "the JSON body"),
        ("roll", {"record": "rules basic", "dice": [1, 2, 3, 4, 7]}, 400, "face of 7"),
        ("roll", {"record": "12345"}, 400, "await"),
        ("move", {"record": "12345", "move": "keep 6"}, 400, "cannot keep 6"),
        ("undo", {"record": "rules basic"}, 400, "nothing to undo"),
        ("advice", {"record": "rules basic"}, 400, "must end with the dice"),
        ("advice", {"record": "12345", "target": "many"}, 422, "target"),
        ("advice", {"record": "12345", "target": 10**30}, 400, "the target is"),
        ("advice", {"record": "12345", "compare": "pass"}, 400, "expected a move"),
        ("review", {"record": "#" * 300_000}, 413, "256 KiB"),
        ("nothing", {}, 404, "Not Found"),
    ],
)
def test_bad_requests_name_the_cause(client, route, body, status, cause):
    response = client.post(f"/api/{route}", json=body)
    assert (response.status_code, cause in response.json()["error"]) == (status, True), (
        response.text
    )


@pytest.mark.parametrize("content", [b"{", b"\xff", b'{"record": "\\ud800 keep"}', b"[" * 99_999])
def test_bodies_that_are_not_sound_json(client, content):
    headers = {"content-type": "application/json"}
    response = client.post("/api/review", content=content, headers=headers)
    assert response.status_code in (400, 422)
    assert response.json()["error"]


def test_a_body_of_undeclared_length_is_limited_too(client):
    assert client.post("/api/load", content=(b"#" * 50_000 for _ in range(6))).status_code == 413


def test_long_target_solves_block_no_other_request(client, monkeypatch):
    started, release = threading.Event(), threading.Event()
    solve = cache.solve_targets

    def held_up(state, *rest):
        if len(state.open) > 3:
            started.set()
            release.wait(60)
        return solve(state, *rest)

    monkeypatch.setattr(cache, "solve_targets", held_up)
    monkeypatch.setattr(cache, "_LONG_SOLVE_CHANCES", 10_000)
    late = "rules yacht\ncard 1s=1,2s=2,3s=3,4s=4,5s=5,6s=6,4k=0,fh=0,ss=0\n12345"
    with ThreadPoolExecutor(45) as pool:  # more than the server has threads
        question = {"record": "rules yacht\n12345", "target": 60}
        slow = [pool.submit(post, client, "advice", **question) for _ in range(45)]
        try:
            assert started.wait(60)
            assert post(client, "advice", record="rules yacht\n12345")["actions"]
            assert post(client, "advice", record=late, target=60)["actions"]
            assert not any(request.done() for request in slow)
        finally:
            release.set()
        assert all(request.result()["actions"] for request in slow)


def test_a_port_in_use(client, refusal):
    assert "cannot listen" in refusal("serve", "--port", client.base_url.port)


def test_ctrl_c_ends_the_server_during_a_long_solve():
    serve = [sys.executable, "-m", "yahtzee_solver", "serve", "--port", "0"]
    with at_a_terminal(serve) as (server, read_screen), ThreadPoolExecutor(1) as pool:
        url = server.stdout.readline().split()[1] + "api/advice"
        question = {"record": "rules yatzy\n12345", "target": 340}
        reply = pool.submit(httpx.post, url, json=question, timeout=60, trust_env=False)
        read_screen(until="Solving targets")
        server.send_signal(signal.SIGINT)
        assert reply.result().status_code == 503
        assert "Traceback" not in read_screen()


def test_stopping_one_server_stops_no_other_solve():
    stopped = prepared_server()
    stopped.handle_exit(signal.SIGINT, None)
    state = ys.State(ys.Rules.load("generala").replace(rolls=4), open=["straight", "ones"])
    assert 0 < ys.best_chance(state, 22) < 1


def test_scripts_are_served_as_scripts_whatever_the_system_says(monkeypatch):
    mimetypes.init()
    monkeypatch.setitem(mimetypes.types_map, ".js", "text/plain")
    create_app()
    assert mimetypes.guess_type("app.js")[0] == "text/javascript"


def test_replies_have_schemas(client):
    routes = client.get("/openapi.json").json()["paths"]
    replies = [route["post"]["responses"]["200"] for route in routes.values() if "post" in route]
    schemas = [reply["content"]["application/json"]["schema"]["$ref"] for reply in replies]
    assert {schema.rpartition("/")[2] for schema in schemas} == {"View", "Advice", "Review"}


def test_a_huge_number_in_house_rules_is_bad_input(client):
    response = client.post("/api/new", json={"house_rules": f"rolls = [0x{'9' * 3600}]"})
    assert response.status_code == 400
    assert "a huge number" in response.json()["error"]

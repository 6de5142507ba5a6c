import mimetypes

import pytest

import yahtzee_solver as ys
from samples import ROOT
from yahtzee_solver.web.server.app import create_app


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


def test_every_key_of_a_reply_is_described(client):
    routes = client.get("/openapi.json").json()["paths"]
    described = {path: next(iter(route.values()))["description"] for path, route in routes.items()}
    assert len(described) == 24
    match = {"record": "rules generala\nplayers A, B\n11666"}
    drill = post(client, "drills", **match)["drills"][0]
    answer = {key: drill[key] for key in ("card", "dice", "rolls_left", "habit")}
    bodies = {
        **dict.fromkeys(["solve", "advice", "chances", "result", "positions", "drills"], match),
        **{"new": {}, "settings": {}, "sheet": {"text": "ones=3"}, "drill-progress": match},
        "verdict": match | answer | {"move": drill["boxes"][0]["move"]},
        "join-progress": {"copies": []},
        "target-fits": match | {"target": 200},
        "habits": {"records": [match["record"]]},
    }
    for route, body in bodies.items():
        keys = post(client, route, **body)
        assert [key for key in keys if f"`{key}`" not in described[f"/api/{route}"]] == []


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
        ("advice", {"record": "12345", "win": True}, 400, "needs opponents"),
        ("advice", {"record": "12345", "win": True, "target": 9}, 400, "expected one goal"),
        ("chances", {"record": "12345"}, 400, "needs opponents"),
        ("review", {"record": "players A, B", "target": 9}, 400, "takes no target"),
        ("result", {"record": "12345 keep 1", "goals": ["fun"]}, 422, "valid integer"),
        ("computer", {"record": "12345", "strength": "file.py:play"}, 422, "strength"),
        ("correct", {"record": "12345", "cards": []}, 400, "found 0 cards, expected 1"),
        ("new", {"players": [{}]}, 422, "players.name: Field required"),
        ("new", {"players": [{"name": "A"}] * 9}, 422, "players"),
        ("new", {"players": [{"name": "A"}], "card": "ones=1"}, 400, "both card and players"),
        ("new", {"house_rules": {"boxes": {"a": {"alike": None}}}}, 400, "needs pays"),
        ("settings", {"house_rules": {"dice": 4}}, 400, "no roll fits"),
        ("sheet", {"text": "wibble=3"}, 400, "wibble"),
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


@pytest.mark.parametrize(
    ("method", "path", "allowed"),
    [("GET", "/api/new", "POST"), ("POST", "/api/rules", "GET"), ("PUT", "/static/app.js", "GET")],
)
def test_a_wrong_method_is_told_the_right_ones(client, method, path, allowed):
    response = client.request(method, path)
    assert (response.status_code, response.headers["allow"].split(", ")[0]) == (405, allowed)


def test_a_body_of_undeclared_length_is_limited_too(client):
    assert client.post("/api/load", content=(b"#" * 50_000 for _ in range(6))).status_code == 413


def test_scripts_are_served_as_scripts_whatever_the_system_says(monkeypatch):
    mimetypes.init()
    monkeypatch.setitem(mimetypes.types_map, ".js", "text/plain")
    create_app()
    assert mimetypes.guess_type("app.js")[0] == "text/javascript"


def test_a_huge_number_in_house_rules_is_bad_input(client):
    response = client.post("/api/new", json={"house_rules": f"rolls = [0x{'9' * 3600}]"})
    assert response.status_code == 400
    assert "a huge number" in response.json()["error"]

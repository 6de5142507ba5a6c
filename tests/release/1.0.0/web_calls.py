"""The section that uses the JSON API, through a real `yahtzee serve`."""

import json

import recording
from fronts import Api, serving
from python_calls import FILES, HOUSE_RULES, LATE_CARD, PRESETS, RECORD
from recording import advice

import yahtzee_solver as ys


def web():
    with serving() as client:
        return _routes(client)


def _view(view):
    boxes = " ".join(f"{row['box']}:{row['points']}:{row['option']}" for row in view["boxes"])
    last = view["last_move"]
    return view | {"boxes": boxes, "last_move": last and last | {"why": recording.why(last["why"])}}


def _routes(client):
    post, load = Api(client).post, Api(client).load

    def figures(view):
        keys = ("total", "expected_final", "dice", "held", "rolls_left", "finished", "can_undo")
        return {key: view[key] for key in keys}

    new = post("new", rules="official", card=LATE_CARD)
    rolled = post("roll", record=new["record"], dice=[6, 1, 6, 2, 6])
    kept = post("move", record=rolled["record"], move="keep 66")
    virtual = post("roll", record=kept["record"])["dice"]
    advised = post("advice", record=rolled["record"], compare="score chance")
    ending = "66666 score sixes\n12345 score fh\n22334 score chance"
    house = post("new", house_rules=HOUSE_RULES.read_text(encoding="utf-8"))
    game = load((FILES / "game.txt").read_bytes())
    saved = json.loads((FILES / "saved-page.json").read_text(encoding="utf-8"))
    restored = load(saved["record"].encode())
    listed, page = client.get("/api/rules").json(), client.get("/")
    paths = client.get("/openapi.json").json()["paths"]
    refused = [
        client.post("/api/move", json={"record": rolled["record"], "move": "score ones"}),
        client.post("/api/advice", json={"record": new["record"]}),
        client.post("/api/new", json={"rules": "no such rules"}),
        client.post("/api/move", json={"record": ""}),
        client.post("/api/load", content=b"#" * (256 * 1024 + 1)),
    ]
    return {
        "page": [page.status_code, page.headers["content-type"].split(";")[0]],
        "schemas": {
            route: "post" in paths[f"/api/{route}"]
            for route in ("new", "load", "roll", "move", "undo", "advice", "review")
        },
        "presets": {name: type(listed[name]).__name__ for name in PRESETS},
        "default": [post("new")["rules"], figures(post("new"))],
        "new": figures(new),
        "roll": _view(rolled),
        "move": _view(kept),
        "held_through_virtual_roll": [len(virtual), virtual[0], virtual[2]],
        "undo": post("undo", record=kept["record"]) == rolled,
        "finished": figures(load((kept["record"] + ending).encode())),
        "advice": advice(advised),
        "move_texts": [row["text"] for row in advised["actions"]],
        "target": advice(post("advice", record=rolled["record"], target=380), for_target=True),
        "review": recording.short_review(post("review", record=RECORD)),
        "utf_16": figures(load(RECORD.encode("utf-16"))),
        "house": [
            figures(house),
            ys.Game.parse(house["record"]).rules == ys.Rules.load(HOUSE_RULES),
        ],
        "game": [figures(game), ys.Game.parse(game["record"]) == ys.Game.load(FILES / "game.txt")],
        "saved_page": figures(restored) | {"record": restored["record"]},
        "refused": [[response.status_code, response.json()] for response in refused],
    }

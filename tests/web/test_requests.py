"""The page's requests with no server."""

import json
import random
import subprocess
import sys

import pytest

from yahtzee_solver import limits
from yahtzee_solver.web import scorepad
from yahtzee_solver.web.page import STATIC
from yahtzee_solver.web.requests import REQUESTS, answer

LATE = "1s=3, 2s=6, 3s=9, 4s=12, 5s=15, 6s=18, 3k=20, 4k=20, fh=25, ss=30, yahtzee=0"
WITHOUT_A_SERVER = """
import json, sys
sys.modules.update(dict.fromkeys(["fastapi", "starlette", "pydantic", "anyio", "asyncio"]))
from yahtzee_solver.web.requests import answer
for line in sys.stdin:
    print(json.dumps(answer(*json.loads(line)), allow_nan=False), flush=True)
"""


def play(ask, names):
    """Play the last two turns, with every request and some refusals."""
    ask("rules")
    ask("settings", house_rules=ask("settings")["settings"])
    ask("sheet", text="Box\tAnn\tBen\nOnes\t3\t-\nFives\t\t12")
    assert ask("new", players=[{"name": "A"}, {"name": "B", "card": {"ones": 7}}])["box"] == "ones"
    view = ask("new", players=[{"name": name, "card": LATE} for name in names])
    goal = {"win": True} if names[1:] else {"target": 250}
    assert "error" in ask("undo", record=view["record"])
    while not view["finished"]:
        dice = [held or face for held, face in zip(view["held"], [2, 3, 4, 5, 2], strict=True)]
        record = ask("roll", record=view["record"], dice=dice)["record"]
        moves = ask("advice", record=record, **goal)["actions"]
        ask("solve", record=record)
        ask("advice", record=record, compare=moves[-1]["text"])
        ask("chances", record=record, target=goal.get("target"))
        ask("undo", record=ask("computer", record=record)["record"])
        view = ask("move", record=record, move=moves[len(moves) // 2]["text"])
    ask("target-fits", record=record, target=250)
    ask("rename", record=view["record"], player=0, name="Zoë")
    ask("review", record=view["record"])
    ask("habits", records=[view["record"]])
    ask("drills", record=view["record"], records=[])
    drill = {"card": LATE, "dice": "23455", "rolls_left": 1, "habit": "zeroes the wrong box"}
    progress = ask("verdict", record=view["record"], **drill, move="55")["progress"]
    ask("join-progress", copies=[progress, progress])
    ask("positions", record=view["record"])
    ask("drill-progress", record=view["record"], progress=progress)
    ask("result", record=view["record"], goals=["average"], **goal)
    ask("load", record=ask("correct", record=view["record"], cards=[LATE] * len(names))["record"])


@pytest.mark.slow
def test_a_game_without_the_servers_libraries_has_the_servers_replies(client):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    asked = set()

    def ask(name, /, **body):
        asked.add(name)
        print(json.dumps([name, body]), file=worker.stdin, flush=True)
        reply = json.loads(worker.stdout.readline())
        sent = {"content": body["record"]} if name == "load" else {"json": body}
        response = client.request("GET" if name == "rules" else "POST", f"/api/{name}", **sent)
        expected = response.json()
        if name == "verdict":  # each answer gets a random id
            expected["progress"] = reply["progress"]
        assert (response.status_code, expected) == (400 if "error" in reply else 200, reply)
        return reply

    with subprocess.Popen([sys.executable, "-c", WITHOUT_A_SERVER], **pipes) as worker:
        play(ask, "A")
        play(ask, "AB")
    assert asked == set(REQUESTS)


@pytest.mark.parametrize(
    ("move", "verb", "what"),
    [
        ("keep 66", "keep", "6 6"),
        ("keep none", "reroll", "all"),
        ("score ls", "score", "large straight for 0"),
    ],
)
def test_a_move_comes_in_parts_too(move, verb, what):
    record, parts = f"card {LATE}\n11166", {"verb": verb, "what": what}
    view = answer("move", {"record": record, "move": move})
    assert (view["last_move"]["text"], view["last_move"]["parts"]) == (f"{verb} {what}", parts)
    assert answer("advice", {"record": record, "compare": move})["verdict"]["parts"] == parts
    (account,) = answer("result", {"record": view["record"]})["players"][0]["stretches"]
    assert account["rolls"][0]["action_parts"] == parts


@pytest.mark.parametrize(
    "record",
    [
        "rules official\nplayers Ann, Ben\n",
        "# Player: Zoë\nrules bonus-roll\n",
        "rules yams\n",
        'card {"id": 7, "ones": 3}\nroll 2: 11166 keep 66\n',
    ],
)
def test_no_reply_depends_on_an_earlier_request(record):
    rng = random.Random(1)

    def step(name, **body):
        view = answer(name, {"record": record, "averages": False, **body})
        following = {"record": view["record"], "averages": False}
        remembered = answer("load", following)
        scorepad._recent.cache_clear()
        assert answer("load", following) == remembered
        return view

    view = step("load")
    for _ in range(40):
        if not view["dice"]:
            view = step("roll", dice=[face or rng.randint(1, 6) for face in view["held"]])
        elif view.get("announceable") and rng.random() < 0.3:
            view = step("move", move=f"announce {view['announceable'][0].partition('-')[0]}")
        elif view["rolls_left"] + view["spare"] and rng.random() < 0.7:
            view = step("move", move=f"keep {view['dice'][0]}")
        else:
            box = rng.choice([box for box in view["boxes"] if box["option"] is not None])
            view = step("move", move=f"score {box['box'].replace('-', ' in ')}")
        record = view["record"]


def test_the_pages_limits_are_the_packages(client):
    response = client.get("/static/limits.js")
    assert response.headers["content-type"].startswith("text/javascript")
    assert f"export const MAX_PLAYERS = {limits.MAX_PLAYERS};" in response.text
    assert not (STATIC / "limits.js").exists()

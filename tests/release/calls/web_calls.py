"""The section that uses the JSON API, through a real `yahtzee serve`."""

import json

import solver_calls
from common import (
    CARDS,
    FILES,
    PRESETS,
    SHEET,
    advice_by_chance,
    by_chance,
    columns,
    review_by_chance,
    without,
)
from fronts import Api, serving
from recording import chances

import yahtzee_solver as ys


def web():
    with serving() as client:
        api = Api(client)
        return _playing(api) | _asking(api) | _saved(api) | _the_rest(client)


def _text(name):
    return (FILES / name).read_text(encoding="utf-8")


def _view(view):
    last = view["last_move"] and without(view["last_move"], "why record")
    boxes = " ".join(f"{row['label']}:{row['points']}:{row['option']}" for row in view["boxes"])
    return without(view, "record") | {"boxes": boxes, "last_move": last}


def _brief(view):
    keys = "finished can_undo moves to_move winners dice held rolls_left expected_final"
    players = [[player["name"], player["total"]] for player in view["players"]]
    return {key: view[key] for key in keys.split()} | {"players": players}


def _result(found):
    def stretch(one):
        worst = [[roll["turn"], roll["dice"]] for roll in one["worst"]]
        if one["goal"] == "average":
            return one | {"rolls": columns(one["rolls"]), "worst": worst}
        is_to_win = one["goal"] == "win"
        rolls = [by_chance(roll) for roll in one["rolls"]]
        if is_to_win and rolls:  # the first roll's luck is measured from the start
            rolls[0] = without(rolls[0], "luck")
        figures = without(one, "points_lost" + " start luck other" * is_to_win)
        return chances(figures) | {"rolls": columns(rolls), "worst": worst}

    return {
        "players": [p | {"stretches": [*map(stretch, p["stretches"])]} for p in found["players"]],
        "chances": chances(found["chances"], but="turns"),
    }


def _playing(api):
    post = api.post
    seats = [{"name": "Ann", "card": CARDS["Ann"]}, {"name": "Ben", "card": CARDS["Ben"]}]
    new = post("new", rules="official", players=seats)
    rolled = post("roll", record=new["record"], dice="62323")
    kept = post("move", record=rolled["record"], move="keep 33")
    again = post("roll", record=kept["record"], dice=[6, 6, 3, 6, 3])
    scored = post("move", record=again["record"], move="score full house")
    cards = [player["points"] for player in again["players"]]
    corrected = post("correct", record=again["record"], cards=[cards[0] | {"ones": 4}, cards[1]])
    written = post("correct", record=new["record"], cards=[cards[0] | {"chance": "22"}, cards[1]])
    form = post("settings", house_rules=_text("patterns.toml"))
    house = post(
        "new", house_rules=form["settings"] | {"rolls": 2}, card={"Rest": 20, "ones": None}
    )
    strengths = [{"strength": name} for name in ("beginner", "casual", "expert", "champion")]
    stakes = post("roll", record=new["record"], dice="22346")["record"]
    return {
        "new": _view(new) | {"record": new["record"]},
        "move": _view(scored),
        "before_the_move": scored["last_move"]["record"] == again["record"],
        "steps": [_brief(view) for view in (rolled, kept, again, corrected, written)],
        "undo": [
            post("undo", record=after["record"])["record"] == before["record"]
            for before, after in [(again, scored), (again, corrected), (new, written)]
        ],
        "alone": post("new", players=[{"name": "Ann"}], rules="generala")["record"],
        "computer": [
            post("computer", record=record, **strength)["last_move"]["text"]
            for record in (rolled["record"], stakes)
            for strength in [*strengths, {}]
        ],
        "computer_rolls": len(post("computer", record=new["record"])["dice"]),
        "settings": form,
        "preset_settings": post("settings", rules="generala"),
        "house": _brief(house) | {"rules": without(house["rules"], "name")},
        "sheet": post("sheet", rules="generala", text=SHEET),
        "bad_sheet": post("sheet", text="Box,Ann,Ben\nOnes,3,-\nFives,,12"),
    }


def _asking(api):
    def advised(record, **question):
        found = post("advice", record=record, **question)
        short = advice_by_chance(found if "compare" in question else without(found, "why"))
        return short | {"verdict": chances(found["verdict"], but="points_lost")}

    post, match = api.post, _text("match.txt")
    ann, ben, cy = (ys.Scorecard("official", card) for card in CARDS.values())
    two = ys.Match({"Ann": ann, "Ben": ben}).roll("22336").to_text()
    three = ys.Match({"Ann": ann, "Ben": ben, "Cy": cy}).roll("22336").to_text()
    game = ys.Match.parse(match).games["Ann"].to_text()
    by_average = post("advice", record=two, compare="keep 22")
    return {
        "advice": without(by_average, "why") | {"actions": by_average["actions"][:1]},
        "to_win": advised(two, win=True, compare="keep 22"),
        "among_three": advised(three, win=True),
        "for_target": advised(two, target=215, compare="score chance"),
        "for_safe_target": advised(two, target=100, compare="score sixes"),
        "chances": chances(
            [
                post("chances", record=two),
                post("chances", record=three),
                post("chances", record=two, target=215),
            ]
        ),
        "review": review_by_chance(post("review", record=match)),
        "review_for_target": without(
            review_by_chance(post("review", record=game, target=215)), "rolls"
        ),
        "result": _result(post("result", record=match, goals=["average", None, 215], win=True)),
        "result_of_three": _result(post("result", record=_text("match-of-3.txt"), win=True)),
    }


def _saved(api):
    def undone(name):
        views = [api.load((FILES / name).read_bytes())]
        while views[-1]["can_undo"]:
            views.append(api.post("undo", record=views[-1]["record"]))
        return columns([_brief(view) for view in views])

    def figures(view):
        keys = ("total", "expected_final", "dice", "held", "rolls_left", "finished", "can_undo")
        return {key: view[key] for key in keys}

    first_game = api.load((path := solver_calls.FILES / "game.txt").read_bytes())
    first_page = json.loads(path.with_name("saved-page.json").read_text(encoding="utf-8"))
    restored = api.load(first_page["record"].encode())
    stored = json.loads(_text("saved-page.json"))
    games = [json.loads(stored[key]) for key in sorted(stored) if key.startswith("yahtzee-game:")]
    return {
        "first_game": [
            figures(first_game),
            ys.Game.parse(first_game["record"]) == ys.Game.load(path),
        ],
        "first_saved_page": figures(restored) | {"record": restored["record"]},
        "matches": [_brief(api.load(_text(n).encode())) for n in ("match.txt", "match-of-3.txt")],
        "corrected_game": undone("corrected-game.txt"),
        "corrected_match": undone("corrected-match.txt"),
        "corrected_results": [
            _result(api.post("result", record=_text("corrected-game.txt"))),
            _result(api.post("result", record=_text("corrected-game.txt"), target=215)),
            _result(api.post("result", record=_text("corrected-match.txt"), win=True)),
        ],
        "saved_page": [_brief(api.load(game["record"].encode())) for game in games],
    }


def _the_rest(client):
    def refused(route, **body):
        response = client.post(f"/api/{route}", json=body)
        return [response.status_code, response.json()]

    listed = client.get("/api/rules").json()
    return {
        "presets": {name: type(listed[name]).__name__ for name in PRESETS},
        "progress": {
            key: type(v).__name__ for key, v in client.get("/api/progress").json().items()
        },
        "refused": [
            refused("new", players=[{"name": "Ann"}, {"name": "Ben", "card": {"fives": 12}}]),
            refused("new", players=[{"name": "Ann"}, {"name": "ann"}]),
            refused("advice", record="11666", win=True),
            refused("advice", record="11666", win=True, target=200),
            refused("computer", record="", strength="wizard"),
            refused("review", record=_text("match.txt"), target=200),
        ],
    }

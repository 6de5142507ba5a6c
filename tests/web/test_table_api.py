"""The routes for several players, goals and corrections."""

import random
from functools import partial

import pytest

import yahtzee_solver as ys
from yahtzee_solver.web import scorepad
from yahtzee_solver.web.requests import answer
from yahtzee_solver.web.scorepad import Scorepad

CARD = (
    "ones=2, threes=9, fours=12, fives=15, sixes=24, three of a kind=25, full house=25, "
    "small straight=30"
)
LATE = "1s=3, 2s=6, 3s=9, 4s=12, 5s=15, 6s=18, 3k=20, 4k=20, fh=25, ss=30"


@pytest.fixture
def post(client):
    def post(route, status=200, **body):
        response = client.post(f"/api/{route}", json=body)
        assert response.status_code == status, response.text
        return response.json()

    return post


def seated(post, names, card=LATE):
    return post("new", players=[{"name": name, "card": card} for name in names])


@pytest.mark.parametrize("names", ["AB", pytest.param("ABCDEFGH", marks=pytest.mark.slow)])
def test_a_match_played_by_its_advice_loses_nothing(post, names):
    view, rng, between_turns = seated(post, names), random.Random(1), []
    while not view["finished"]:
        chances = post("chances", record=view["record"])
        assert sum(chances["winning"]) == pytest.approx(1)
        match = ys.Match.parse(view["record"])
        assert names[view["to_move"]] == match.to_move
        if match.kept is None:
            between_turns.append(chances["winning"])
            cards = list(match.cards.values())
            mine, *others = cards[view["to_move"] :] + cards[: view["to_move"]]
            odds = ys.win_chance(mine, against=others, quick=True)
            assert chances["winning"][view["to_move"]] == pytest.approx(odds.chance)
            assert chances["exact"] == odds.exact
        dice = [face or rng.randint(1, 6) for face in view["held"]]
        view = post("roll", record=view["record"], dice=dice)
        best = post("advice", record=view["record"], win=True)["actions"][0]
        view = post("move", record=view["record"], move=best["text"])
    result, match = post("result", record=view["record"], win=True), ys.Match.parse(view["record"])
    assert tuple(view["winners"]) == match.winners
    assert [turn["winning"] for turn in result["chances"][:-1]] == between_turns
    review = post("review", record=view["record"])
    for player, share in zip(result["players"], result["chances"][-1]["winning"], strict=True):
        (stretch,) = player["stretches"]
        assert share == pytest.approx((player["name"] in match.winners) / len(match.winners))
        assert (stretch["goal"], stretch["loss"], stretch["points_lost"]) == ("win", 0, 0)
        assert stretch["luck"] == pytest.approx(review["players"][player["name"]]["luck"], abs=1e-5)


@pytest.mark.parametrize("strength", ["beginner", "casual", "expert", "champion"])
def test_the_computer_plays_a_match_out(post, strength):
    view = seated(post, "AB")
    while not view["finished"]:
        view = post("computer", record=view["record"], strength=strength)
    players = {
        "beginner": lambda *position, against: ys.players.chase_yahtzees(*position),
        "casual": lambda *position, against: ys.players.single_turn(*position),
        "expert": lambda *position, against: ys.best_action(*position),
        "champion": partial(ys.best_action, quick=True),
    }
    for position in Scorepad.parse(view["record"]).history():
        if last := position.played.dice is None and position.last_move():
            before, move = last
            game, other = before.game, before.games[1 - before.seat].card
            dice = tuple(sorted(game.dice))
            assert move == players[strength](game.card, dice, game.rolls_left, against=other)


def test_why_and_the_review_go_by_the_target(post):
    record = f"rules official\ncard {CARD}\n11155"
    advice, usual = post("advice", record=record, target=281), post("advice", record=record)
    best = advice["actions"][0]
    assert best["text"] != usual["actions"][0]["text"]
    assert "chance of reaching 281" in advice["why"]["summary"]
    played = post("move", record=record, move=best["text"])["record"]
    assert post("chances", record=played, target=281)["target"] == pytest.approx(best["value"])
    for goals in ({"target": 281}, {"goals": [281]}):
        (stretch,) = post("result", record=played, **goals)["players"][0]["stretches"]
        assert (stretch["goal"], stretch["loss"], stretch["worst"]) == (281, 0, [])
    assert post("result", record=played)["players"][0]["stretches"][0]["loss"] > 0


@pytest.mark.parametrize(
    ("target", "word"), [(100, "100 is certain"), (2000, "no chance of reaching 2,000")]
)
def test_a_decided_goal_leaves_the_average_to_judge(post, target, word):
    question = {"record": f"rules official\ncard {CARD}\n23456", "compare": "score yahtzee"}
    usual, advice = post("advice", **question), post("advice", **question, target=target)
    verdict = advice["verdict"]
    assert (verdict["by_average"], verdict["loss"]) == (True, 0)
    assert verdict["better"] == "score large straight for 40"
    assert verdict["points_lost"] == pytest.approx(usual["verdict"]["loss"])
    assert f"{word} either way, so the average decides" in advice["why"]["summary"]


def test_each_move_is_judged_by_the_goal_of_its_time(post):
    record = f"card {LATE}\n25566 keep 55\n25556 keep 555\n55512 score chance"
    stretches = post("result", record=record, goals=["average", None], target=240)["players"][0]
    assert [(s["goal"], len(s["rolls"])) for s in stretches["stretches"]] == [
        ("average", 1),
        (240, 2),
    ]
    by_target = ys.review(ys.Game.parse(record), target=240).rolls[1:]
    assert stretches["stretches"][1]["luck"] == pytest.approx(sum(r.luck for r in by_target))


def test_a_game_too_large_for_targets_still_has_chances_of_winning(monkeypatch, engine):
    monkeypatch.setenv("YAHTZEE_TARGET_MB", "1")
    record = "players A, B\n11666"
    advice = answer("advice", {"record": record, "win": True})
    best = advice["actions"][0]
    assert (advice["goal"], advice["exact"], best["text"]) == ("win", False, "keep 6 6 6")
    chances = answer("chances", {"record": record})
    assert (chances["winning"][0], chances["exact"]) == (best["value"], False)
    for goal, judged_by in [("win", "win"), (250, "average")]:
        found = answer("result", {"record": f"{record} keep 666", "goals": [goal]})
        assert found["players"][0]["stretches"][0]["goal"] == judged_by
        assert found["chances"][0]["winning"] == pytest.approx([0.5, 0.5], abs=0.01)


def test_a_correction_keeps_the_turn_and_the_review(post):
    before = "players A, B\n11155 score ones\n22234 score twos\n66612 keep 666\n66634"
    mended = post("correct", record=before, cards=[{"fives": "10"}, "twos=6"])
    assert [player["points"] for player in mended["players"]] == [{"fives": 10}, {"twos": 6}]
    assert (mended["to_move"], mended["dice"], mended["rolls_left"]) == (0, [6, 6, 6, 3, 4], 1)
    assert mended["moves"] == 3
    assert ys.Match.parse(mended["record"]).cards["A"].total == 10
    old, new = (
        post("result", record=record)["players"][0]["stretches"][0]["rolls"]
        for record in (before, mended["record"])
    )
    assert new == old
    assert post("undo", record=mended["record"])["record"] == ys.Match.parse(before).to_text()
    twice = post("correct", record=mended["record"], cards=[{"fives": 5}, {}])["record"]
    played = post("move", record=twice, move="score sixes")
    as_saved = "\ufeff" + played["record"].replace("\n", " \r\n")
    (stretch,) = post("result", record=as_saved)["players"][0]["stretches"]
    assert (played["moves"], stretch["rolls"][:2], len(stretch["rolls"])) == (4, old, 3)


def test_a_correction_after_the_end_shows_in_the_result(post):
    record = f"card {LATE}, ls=40, yahtzee=0\n66554 score chance"
    view = post(
        "correct",
        record=record,
        cards=[f"{LATE.replace('1s=3', '1s=2')}, ls=40, yahtzee=0, chance=26"],
    )
    (stretch,) = post("result", record=view["record"])["players"][0]["stretches"]
    assert (stretch["end"], stretch["other"]) == (view["total"], pytest.approx(-36))


def test_an_earlier_record_of_other_players_is_refused(post):
    part = "# Before a correction, moves 1, steps taken over 0:\n#| players A, B\n#| 11666 score 6s"
    assert "other players" in post("result", 400, record=f"11666 keep 666\n{part}")["error"]


def test_a_score_written_by_hand_passes_the_turn(post):
    view = seated(post, "ABC", card="")
    view = post("roll", record=view["record"], dice="12345")
    for place, following in [(0, 1), (1, 2), (2, 0)]:
        cards = [{"chance": 20} if seat <= place else {} for seat in range(3)]
        view = post("correct", record=view["record"], cards=cards)
        assert (view["to_move"], view["dice"]) == (following, None)
    assert post("correct", record=view["record"], cards=cards) == view


def written(record, **entries):
    """Add an entry in chance, ones or twos to the named cards, and return the view."""
    view = answer("load", {"record": record, "averages": False})
    cards = [player["points"] | entries.get(player["name"], {}) for player in view["players"]]
    return answer("correct", {"record": record, "cards": cards, "averages": False})


def test_a_forgotten_score_leaves_the_order_of_play_alone():
    record, movers = "players A, B, C", []
    for name in "BCA":
        view = written(record, **{name: {"chance": 20}})
        record, movers = view["record"], [*movers, view["to_move"]]
    assert movers == [0, 0, 0]
    behind = "players A, B\ncard B: chance=20\n66612 keep 666"
    view = written(behind, A={"chance": 9})
    assert (view["to_move"], view["held"], view["roll"]) == (0, [6, 6, 6, None, None], 2)


def test_whoever_is_said_to_open_goes_on_opening(post):
    view = post("correct", record="players A, B, C", cards=[{}] * 3, to_move=1)
    for name, following in zip("BCA", [2, 0, 1], strict=True):
        view = written(view["record"], **{name: {"chance": 20}})
        assert view["to_move"] == following
    assert "to_move is 3" in post("correct", 400, record="12345", cards=[{}], to_move=3)["error"]


def test_a_new_name_outlasts_undo(post):
    view = written("players A, B\nfirst B\n11155 score ones\n66612", B={"ones": 2})
    view = post("rename", record=view["record"], player=1, name="Bea")
    before = post("undo", record=view["record"])["record"]
    assert before == "rules basic\nplayers A, Bea\nfirst Bea\nBea: 11155 score ones\nA: 66612\n"
    assert post("rename", 400, record=before, player=0, name="bea")["box"] == "name"
    twin = post("rename", 400, record=before, player=0, name="Bea")
    assert twin["error"] == "two players are called 'Bea'"


def test_a_box_that_needs_a_yahtzee_can_be_typed_in(post):
    card = {"double_generala": "100", "yahtzee": "50"}
    assert post("new", rules="generala-doble", card=card)["total"] == 150


@pytest.mark.parametrize(("target", "word"), [(290, "is a gamble"), (215, "plays safe")])
def test_why_says_whenever_the_goal_costs_points(post, target, word):
    rng, told = random.Random(0), []
    for _ in range(60):
        record = f"card {LATE}\n{''.join(rng.choices('123456', k=5))}"
        advice = post("advice", record=record, target=target, tempting=True)
        best, usual, summary = (
            advice["actions"][0],
            advice["best_average"],
            advice["why"]["summary"],
        )
        cost = usual["expected_final"] - best["expected_final"]
        assert (f"on average, and costs {cost:.2f} points. You need " in summary) == (cost > 1e-9)
        told += [summary] * (cost > 1e-9)
    assert told
    assert all(word in summary for summary in told)


def test_corrections_never_outgrow_a_request(monkeypatch):
    monkeypatch.setattr(scorepad, "MAX_TEXT_BYTES", 1000)
    pad = Scorepad.parse("11155 score ones")
    for points in range(5, 31):
        pad = Scorepad.parse(pad.corrected([ys.Scorecard("basic", {"chance": points})]).to_text())
    assert (pad.moves, pad.undo().game.card.total) == (1, 29)
    assert len(pad.to_text()) < 600
    assert 2 < len(list(pad.history())) < 10


def test_a_lone_players_name_travels_in_the_record(post):
    view = post("roll", record=seated(post, ["Zoë <b>"])["record"], dice="12345")
    view = post("undo", record="\ufeff" + view["record"].replace("\n", " \r\n"))
    view = post("roll", record=view["record"], dice="12345")
    assert view["players"][0]["name"] == "Zoë <b>"
    assert ys.Game.parse(view["record"]).dice == (1, 2, 3, 4, 5)


@pytest.mark.parametrize(
    ("rules", "second", "box"),
    [
        ("basic", {"name": "a"}, "name"),
        ("basic", {"name": "B, C"}, "name"),
        ("basic", {"name": "B", "card": {"ones": "3", "fives": "12"}}, "fives"),
        ("basic", {"name": "B", "card": {"chance": "lots"}}, "chance"),
        ("official", {"name": "B", "card": {"yahtzee_bonus": "100"}}, "yahtzee_bonus"),
        ("forced-yatzy", {"name": "B", "card": {"twos": "2"}}, None),
    ],
)
def test_an_error_names_its_field(post, rules, second, box):
    refusal = post("new", 400, rules=rules, players=[{"name": "A"}, second])
    assert (refusal["player"], refusal["box"]) == (1, box)


def test_a_pasted_sheet_fills_the_fields_even_if_one_is_wrong(post):
    sheet = post("sheet", text="Box\tAnn\tBen\nOnes\t3\t-\nFives\t\t12")
    cards = {player["name"]: player["card"] for player in sheet["players"]}
    assert cards == {"Ann": {"ones": "3"}, "Ben": {"ones": "0", "fives": "12"}}
    assert (sheet["problem"]["player"], sheet["problem"]["box"]) == (1, "fives")
    assert sheet["notes"] == []
    assert "entries make 3" in post("sheet", text="ones=3, total=4")["problem"]["error"]

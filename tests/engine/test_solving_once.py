"""What a question needs is held together or not begun, so it solves no table twice."""

from collections import Counter
from contextlib import contextmanager
from functools import cache

import pytest

import yahtzee_solver as ys
from match_samples import history
from samples import ROOT
from solves import recording_solves
from yahtzee_solver.engine.engine import Engine
from yahtzee_solver.engine.work import Duration
from yahtzee_solver.web.requests import answer
from yahtzee_solver.web.scorepad import Scorepad

RULES = ys.Rules.load("yacht").replace(remove=["4k", "small straight", "large straight"])


@contextmanager
def each_table_once():
    with recording_solves() as solves:
        yield solves
    assert [solve for solve, count in Counter(solves).items() if count > 1] == []


@cache
def played(names):
    return history(ys.Match(list(names), RULES), 1)


@pytest.fixture(params=[1, *(pytest.param(mb, marks=pytest.mark.slow) for mb in (2, 5))])
def small_budget(request, monkeypatch, engine):
    """All the game's targets take 8 MB, and those of a card half as much after each turn."""
    monkeypatch.setenv("YAHTZEE_TARGET_MB", str(request.param))


@pytest.mark.parametrize("quick", [False, True])
@pytest.mark.parametrize("names", ["AB", "ABCD"])
@pytest.mark.sweep
def test_in_the_library(small_budget, names, quick):
    for match in played(names)[:-1]:
        if match.dice and match.rolls_left == 2:
            others = dict(match.cards)
            mine = others.pop(match.to_move)
            goal = {"against": list(others.values()), "quick": quick}
            with each_table_once():
                ys.explain(mine, match.dice, **goal)
                ys.win_chance(mine, **goal)


def test_two_tables_that_fit_only_apart_are_not_begun(monkeypatch):
    """Each is under the budget by its true size, and both are by their smallest possible one."""
    mine, theirs = (ys.State("yacht", filled=["chance", box]) for box in ("fh", "yahtzee"))
    sizes = [Engine().targets.bounds(s, 0).size_of_every_need(s)[1] for s in (mine, theirs)]
    monkeypatch.setenv("YAHTZEE_TARGET_MB", str(sum(sizes) // 10**6))
    with Engine().in_use(), each_table_once() as solves:
        found = ys.win_chance(mine, theirs, lead=0)
        assert found == ys.win_chance(mine, theirs, lead=0, quick=True)
    assert not [solve for solve in solves if solve.table[0] in (mine.cell, theirs.cell)]


@pytest.mark.parametrize("names", ["AB", "ABCD"])
def test_on_the_page(small_budget, names):
    for match in played(names)[1::11]:
        question = {"record": match.to_text()}
        with each_table_once():
            assert sum(answer("chances", question)["winning"]) == pytest.approx(1)
            if match.dice:
                assert answer("advice", question | {"win": True})["goal"] == "win"


@pytest.mark.parametrize("quick", [False, True])
@pytest.mark.parametrize("names", ["AB", "ABC"])
@pytest.mark.slow
def test_in_a_review(small_budget, names, quick):
    match = played(names)[-1]
    with each_table_once() as solves:
        assert ys.review(match, quick=quick).skipped == 0
    assert solves


@pytest.mark.parametrize("names", ["AB", "ABC"])
def test_in_the_pages_result(small_budget, names):
    with each_table_once() as solves:
        answer("result", {"record": played(names)[-1].to_text(), "win": True})
    assert solves


@pytest.mark.slow
def test_a_maxi_yatzy_match_has_chances_from_first_to_last(engine, maxi_yatzy_file):
    text = (ROOT / "tests" / "maxi-match.txt").read_text("utf-8")
    ys.get_table("maxi-yatzy")
    with each_table_once() as solves:
        positions = list(Scorepad.parse(text).history())
        chances = [answer("chances", {"record": pad.to_text()}) for pad in positions]
        review = answer("review", {"record": text})
        result = answer("result", {"record": text, "win": True})
    assert sum(solve.duration is Duration.LONG for solve in solves) <= 1  # the exact endgame
    assert all(0 < min(found["winning"]) < 1 for found in chances)
    assert (chances[0]["exact"], chances[-1]["exact"], review["skipped"]) == (False, True, 0)
    assert review["players"]["Ann"]["chance"] == pytest.approx(chances[-1]["winning"][0])
    assert len(result["chances"]) == 40

    # Here each card's table of targets fits the budget, but the two do not fit together.
    (match,) = (pad.played for pad in positions if pad.played.dice == (3, 5, 1, 4, 6, 6))
    ann, computer = match.cards.values()
    assert (ann.total, computer.total) == (87, 82)
    with Engine().in_use(), each_table_once() as solves:
        advice = answer("advice", {"record": match.to_text(), "win": True})
        best = ys.rank_actions(ann, match.dice, against=computer)[0]
    assert (advice["goal"], advice["actions"][0]["value"]) == ("win", best.value)

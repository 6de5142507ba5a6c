"""Keeping score without the averages."""

import pytest

import yahtzee_solver as ys
from yahtzee_solver.engine import work
from yahtzee_solver.engine.average import source
from yahtzee_solver.engine.budget import Budget
from yahtzee_solver.engine.engine import Engine
from yahtzee_solver.web.requests import answer

FIVE_FILLED = "1s=3, 2s=6, 3s=9, 4s=12, 5s=15"


@pytest.fixture
def no_solving(monkeypatch, engine, empty_store):
    monkeypatch.setattr(source, "solve_values", lambda *_: pytest.fail("it solved"))


def test_score_is_kept_in_a_game_of_gigabytes(no_solving):
    view = answer("new", {"rules": "maxi-yatzy-saved"})
    assert view["unsolved"] == {"bytes": 2_441_478_144, "can_solve": True, "from_turn": 6}
    view = answer("roll", {"record": view["record"], "dice": "666612"})
    view = answer("move", {"record": view["record"], "move": "score sixes"})
    assert (view["total"], view["spare"], view["expected_final"]) == (24, 2, None)
    assert (view["last_move"]["text"], view["last_move"]["loss"]) == ("score sixes for 24", None)
    later = {"record": view["record"], "cards": [f"{FIVE_FILLED}, spare=1"], "averages": False}
    assert answer("correct", later)["unsolved"] is None


def test_a_small_device_refuses_what_is_over_its_budget(no_solving):
    with Engine(budget=Budget(megabytes=1, cells=10**7, may_exceed=False)).in_use():
        view = answer("new", {"rules": "maxi-yatzy"})
        assert (view["unsolved"]["can_solve"], view["unsolved"]["from_turn"]) == (False, 5)
        assert "too much here" in answer("solve", {"record": view["record"]})["error"]
        with pytest.raises(ys.YahtzeeError, match="the budget is 1 MB"):
            ys.best_chance(ys.State("yacht"), 200)


def test_a_view_without_averages_solves_nothing(no_solving):
    view = answer("load", {"record": "rules yatzy\n66612 keep 666", "averages": False})
    assert (view["expected_final"], view["unsolved"], view["roll"]) == (None, None, 2)


def test_what_is_pending_is_what_gets_solved(engine, empty_store, monkeypatch):
    monkeypatch.setattr(work, "LARGE_CELLS", 1000)
    late, fresh = ys.Scorecard("generala", FIVE_FILLED), ys.Scorecard("generala")
    for card in (late, fresh):
        pending, values = engine.values.pending(card), engine.values.covering(card)
        assert (pending.root, pending.nbytes) == (values.root, values.array.nbytes)
        assert engine.values.pending(card) is None
    assert type(engine)().values.pending(late) is None  # since the whole game is stored

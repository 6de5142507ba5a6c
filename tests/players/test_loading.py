"""A player's own modules reach neither the caller nor another player."""

import importlib
import sys

import pytest

import yahtzee_solver as ys

PLAYER = """
import settings
import yahtzee_solver as ys

def play(*position):
    import late_settings
    assert (settings.OWNER, late_settings.OWNER) == ("bot", "bot")
    return ys.players.greedy(*position)
"""


@pytest.fixture(params=["file", "module"])
def player(request, tmp_path, monkeypatch):
    for owner in ("bot", "caller"):
        (tmp_path / owner).mkdir()
        for module in ("settings", "late_settings"):
            (tmp_path / owner / f"{module}.py").write_text(f"OWNER = {owner!r}")
    (tmp_path / "bot" / "p.py").write_text(PLAYER)
    monkeypatch.syspath_prepend(tmp_path / "caller")
    monkeypatch.chdir(tmp_path if request.param == "file" else tmp_path / "bot")
    yield "bot/p.py:play" if request.param == "file" else "p:play"
    for module in ("settings", "late_settings"):
        sys.modules.pop(module, None)


def test_the_caller_imports_its_own_modules_afterwards(player):
    finders = list(sys.meta_path)
    assert ys.simulate(player, 2).mean == ys.simulate("greedy", 2).mean
    assert sys.meta_path == finders
    for module in ("settings", "late_settings"):
        assert importlib.import_module(module).OWNER == "caller"


def test_what_the_caller_had_imported_stays_its_own(player):
    before = importlib.import_module("settings")
    for _ in range(2):
        assert ys.simulate(player, 2).mean == ys.simulate("greedy", 2).mean
        assert importlib.import_module("settings") is before


def test_a_player_that_fails_to_load_leaves_nothing_behind(player, tmp_path):
    (tmp_path / "bot" / "p.py").write_text("import settings\n1 / 0")
    with pytest.raises(ys.PlayerError, match="ZeroDivisionError"):
        ys.simulate(player, 2)
    assert importlib.import_module("settings").OWNER == "caller"


@pytest.mark.parametrize(
    ("dice", "rolls_left"), [((1, 1, 6, 6, 6), 3), ((1, 1, 2, 6, 6), -1), ((1, 6), 2), (None, 2)]
)
def test_greedy_refuses_an_impossible_position(dice, rolls_left):
    with pytest.raises(ys.YahtzeeError) as expected:
        ys.State().options(dice, rolls_left)
    with pytest.raises(type(expected.value)) as found:
        ys.players.greedy(ys.State(), dice, rolls_left)
    assert str(found.value) == str(expected.value)

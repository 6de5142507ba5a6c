"""What is sent with a player. A real cluster is in tests/evaluation/test_workers.py."""

import pickle
import shutil

import pytest

import yahtzee_solver as ys
from yahtzee_solver.players.contestant import Contestant
from yahtzee_solver.players.packing import PackedPlayer

FILES = {
    "bot.py": (
        "import json, numpy, yahtzee_solver\n"
        "from pathlib import Path\n"
        "try: from . import kit\n"
        "except ImportError: from kit import inner\n"
        "def play(card, dice, rolls_left):\n"
        "    import bare.deep.late\n"
        "    if card: import broken\n"
        "    return inner.VALUE + bare.deep.late.VALUE, Path(__file__).parent\n"
    ),
    "kit/__init__.py": "",
    "kit/inner.py": "from .values import VALUE",
    "kit/values.py": "from . import inner\nVALUE = 1",
    "kit/unused.py": "",
    "bare/deep/late.py": "VALUE = 10",
    "broken.py": "def",
    "numpy/notes.txt": "",
    "unused.py": "",
}


@pytest.fixture
def home(tmp_path, monkeypatch):
    for name, text in FILES.items():
        (tmp_path / "home" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "home" / name).write_text(text)
    monkeypatch.chdir(tmp_path / "home")
    return tmp_path / "home"


def answer(pickled):
    player = pickle.loads(pickled)
    with player.own_imports:
        return player.function(None, None, None)


def test_only_the_own_modules_that_it_imports_are_sent(home):
    assert set(PackedPlayer.of("bot:play").sources) == {
        *("bot", "broken", "kit", "kit.inner", "kit.values", "bare", "bare.deep", "bare.deep.late")
    }
    assert PackedPlayer.of(ys.players.greedy).sources == PackedPlayer.of("greedy").sources == {}


@pytest.mark.parametrize("name", ["bot.py:play", "bot:play"])
@pytest.mark.parametrize("copy", ["none", "same", "outdated"])
def test_a_workers_own_copy_is_used_only_if_it_is_the_same(name, copy, home, monkeypatch):
    pickled = pickle.dumps(Contestant(name))
    monkeypatch.chdir(home.parent)
    elsewhere = home.rename(home.with_name("elsewhere"))
    if copy == "outdated":
        (elsewhere / "bare/deep/late.py").write_text("VALUE = 20")
    if copy == "none":
        shutil.rmtree(elsewhere)
    else:
        monkeypatch.chdir(elsewhere)
    assert answer(pickled) == answer(pickled) == (11, elsewhere if copy == "same" else home)

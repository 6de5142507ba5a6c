import pytest

from yahtzee_solver.engine.columns import learning


@pytest.fixture
def brief_learning(engine, empty_store, monkeypatch):
    """A preset is learnt from a few games, and stored where no other test looks."""
    monkeypatch.setattr(learning, "usual_games", lambda rules: 130)

"""Exact solitaire Yahtzee: the best move in any position, under any house rules.

>>> import yahtzee_solver as ys
>>> ys.best_action(ys.State(), [1, 1, 6, 6, 6])
Keep(dice=(6, 6, 6))
"""

from importlib import import_module
from typing import TYPE_CHECKING

from yahtzee_solver.engine.advice import (
    action_value,
    best_action,
    expected_final,
    expected_remaining,
    rank_actions,
)
from yahtzee_solver.engine.converters import (
    action_from_column,
    action_masks,
    action_to_column,
    states_from_arrays,
    states_to_arrays,
)
from yahtzee_solver.engine.ranking import RankedAction
from yahtzee_solver.engine.solve import solve
from yahtzee_solver.engine.store import get_table, table_path
from yahtzee_solver.engine.table import Table
from yahtzee_solver.engine.target import best_chance
from yahtzee_solver.errors import (
    IllegalMoveError,
    NotationError,
    PlayerError,
    PositionError,
    RulesError,
    TableError,
    TableWarning,
    YahtzeeError,
)
from yahtzee_solver.game.actions import Action, Keep, Score
from yahtzee_solver.game.rules import Rules
from yahtzee_solver.game.scorecard import Scorecard
from yahtzee_solver.game.state import State

if TYPE_CHECKING:
    from yahtzee_solver import players
    from yahtzee_solver.coach.explanation import Explanation, explain
    from yahtzee_solver.coach.game import Game
    from yahtzee_solver.coach.reviewing import Review, review
    from yahtzee_solver.players.declarations import batched, ignores_upper
    from yahtzee_solver.players.distribution import Distribution
    from yahtzee_solver.players.exact import score_distribution
    from yahtzee_solver.players.grading import Grade, grade
    from yahtzee_solver.players.mistakes import Mistake
    from yahtzee_solver.players.simulation import Simulation, simulate

# Imported on first use, so that a single look-up starts quickly.
_LATER = {
    "Explanation": "coach.explanation",
    "explain": "coach.explanation",
    "Game": "coach.game",
    "Review": "coach.reviewing",
    "review": "coach.reviewing",
    "batched": "players.declarations",
    "ignores_upper": "players.declarations",
    "Distribution": "players.distribution",
    "score_distribution": "players.exact",
    "Grade": "players.grading",
    "grade": "players.grading",
    "Mistake": "players.mistakes",
    "Simulation": "players.simulation",
    "simulate": "players.simulation",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name == "players":
            return import_module(f"{__name__}.players")
        if name not in _LATER:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        globals()[name] = getattr(import_module(f"{__name__}.{_LATER[name]}"), name)
        return globals()[name]

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]


__version__ = "1.0.0"

__all__ = [
    "Action",
    "Distribution",
    "Explanation",
    "Game",
    "Grade",
    "IllegalMoveError",
    "Keep",
    "Mistake",
    "NotationError",
    "PlayerError",
    "PositionError",
    "RankedAction",
    "Review",
    "Rules",
    "RulesError",
    "Score",
    "Scorecard",
    "Simulation",
    "State",
    "Table",
    "TableError",
    "TableWarning",
    "YahtzeeError",
    "action_from_column",
    "action_masks",
    "action_to_column",
    "action_value",
    "batched",
    "best_action",
    "best_chance",
    "expected_final",
    "expected_remaining",
    "explain",
    "get_table",
    "grade",
    "ignores_upper",
    "players",
    "rank_actions",
    "review",
    "score_distribution",
    "simulate",
    "solve",
    "states_from_arrays",
    "states_to_arrays",
    "table_path",
]

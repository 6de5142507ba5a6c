"""Exact solitaire Yahtzee: the best move in any position, under any house rules.

>>> import yahtzee_solver as ys
>>> ys.best_action(ys.State(), [1, 1, 6, 6, 6])
Keep(dice=(6, 6, 6))
"""

from yahtzee_solver.engine.advice import (
    action_value,
    best_action,
    expected_final,
    expected_remaining,
    rank_actions,
)
from yahtzee_solver.engine.converters import (
    action_from_column,
    action_to_column,
    states_from_arrays,
    states_to_arrays,
)
from yahtzee_solver.engine.ranking import RankedAction
from yahtzee_solver.engine.solve import solve
from yahtzee_solver.engine.store import get_table, table_path
from yahtzee_solver.engine.table import Table
from yahtzee_solver.errors import (
    IllegalMoveError,
    NotationError,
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

__version__ = "1.0.0"

__all__ = [
    "Action",
    "IllegalMoveError",
    "Keep",
    "NotationError",
    "PositionError",
    "RankedAction",
    "Rules",
    "RulesError",
    "Score",
    "Scorecard",
    "State",
    "Table",
    "TableError",
    "TableWarning",
    "YahtzeeError",
    "action_from_column",
    "action_to_column",
    "action_value",
    "best_action",
    "expected_final",
    "expected_remaining",
    "get_table",
    "rank_actions",
    "solve",
    "states_from_arrays",
    "states_to_arrays",
    "table_path",
]

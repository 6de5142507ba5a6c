"""Results as HTML tables, for a notebook."""

from collections.abc import Callable
from typing import Any

from yahtzee_solver.coach.explanation import Explanation
from yahtzee_solver.coach.match_review import MatchReview
from yahtzee_solver.coach.reviewing import Review
from yahtzee_solver.engine.ranking import Ranking
from yahtzee_solver.evaluation.distribution import Distribution
from yahtzee_solver.evaluation.grading import Grade
from yahtzee_solver.evaluation.versus import HeadToHead
from yahtzee_solver.game.game import Game
from yahtzee_solver.game.match import Match
from yahtzee_solver.game.scorecard import Scorecard
from yahtzee_solver.game.state import State
from yahtzee_solver.presentation.notebook import cards, coaching, measures, moves
from yahtzee_solver.presentation.notebook.view import Display
from yahtzee_solver.presentation.pages import filled_template

_VIEWS: dict[type, Callable[[Any], Display]] = {
    State: cards.state_view,
    Scorecard: cards.card_view,
    Game: cards.game_view,
    Match: cards.match_view,
    Ranking: moves.ranking_view,
    Explanation: moves.explanation_view,
    Distribution: measures.distribution_view,
    Grade: measures.grade_view,
    HeadToHead: measures.head_to_head_view,
    Review: coaching.review_view,
    MatchReview: coaching.match_review_view,
}


def html(result: object) -> str:
    view = next(_VIEWS[kind] for kind in type(result).__mro__ if kind in _VIEWS)(result)
    tables = [table for table in view.tables if len(table.rows) > 1]
    return filled_template("notebook.html", view=view, tables=tables)

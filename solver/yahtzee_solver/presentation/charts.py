"""Which chart a result has."""

from matplotlib.figure import Figure

from yahtzee_solver.coach.match_review import MatchReview
from yahtzee_solver.coach.reviewing import Review
from yahtzee_solver.evaluation.distribution import Distribution
from yahtzee_solver.evaluation.grading import Grade
from yahtzee_solver.evaluation.simulation import Simulation
from yahtzee_solver.presentation import grade_plot, match_plot, plots, review_plot


def chart(result: Distribution | Grade | Review | MatchReview) -> Figure:
    if isinstance(result, Grade):
        return grade_plot.grade_figure(result)
    if isinstance(result, Review):
        return review_plot.review_figure(result)
    if isinstance(result, MatchReview):
        return match_plot.match_figure(result)
    # A distribution does not know whether it counts the points that were already on the card.
    name = result.player if isinstance(result, Simulation) else "exact"
    return plots.overview(result, name, "Points", best_chances=[])

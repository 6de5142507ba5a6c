"""The page that `yahtzee grade --report` writes: one file that loads nothing else."""

from base64 import b64encode
from contextlib import suppress

from jinja2 import Environment, PackageLoader
from matplotlib.figure import Figure

from yahtzee_solver.errors import TooLargeError
from yahtzee_solver.evaluation.distribution import Distribution
from yahtzee_solver.evaluation.exact import score_distribution
from yahtzee_solver.evaluation.grading import Grade
from yahtzee_solver.evaluation.mistakes import Mistake
from yahtzee_solver.game.state import State
from yahtzee_solver.notation.figures import small_points
from yahtzee_solver.presentation import grades as tables
from yahtzee_solver.presentation import plots


def report_html(grades: list[Grade]) -> str:
    rules = grades[0].simulation.rules
    named: list[tuple[str, Distribution]] = [(grade.player, grade.simulation) for grade in grades]
    with suppress(TooLargeError):
        named.insert(0, ("optimum (exact)", score_distribution(State(rules))))
    scores, axes = plots.single(height=4)
    plots.draw_scores(axes, named, "Final score")
    boxes, axes = plots.single(height=1 + 0.14 * (len(named) + 0.5) * (len(rules.boxes) + 2))
    plots.draw_boxes(axes, named)

    loader = PackageLoader("yahtzee_solver.presentation")
    templates = Environment(loader=loader, autoescape=True, trim_blocks=True, lstrip_blocks=True)
    return templates.get_template("report.html").render(
        title=f"{rules.yahtzee_word} grade: {', '.join(grade.player for grade in grades)}",
        facts=tables.facts(grades),
        summaries=[tables.summary(grades), *[tables.differences(grades)] * (len(grades) > 1)],
        scores=_embedded(scores),
        boxes=_embedded(boxes),
        has_optimum=len(named) > len(grades),
        breakdowns=tables.breakdowns(grades),
        mistakes=[(grade.player, [*map(_mistake_row, grade.mistakes)]) for grade in grades],
    )


def _mistake_row(mistake: Mistake) -> list[str]:
    return [
        small_points(mistake.loss_per_game),
        f"{mistake.count:,}",
        mistake.worded(mistake.action),
        mistake.worded(mistake.better),
        tables.example(mistake),
    ]


def _embedded(figure: Figure) -> str:
    return b64encode(plots.rendered(figure, "svg")).decode()

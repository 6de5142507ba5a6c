"""The page of `Grade.report` and `yahtzee grade --report`: one file that loads nothing else."""

import os
from base64 import b64encode
from contextlib import suppress
from importlib.util import find_spec

from yahtzee_solver.errors import ColumnsError, TooLargeError, counted
from yahtzee_solver.evaluation.distribution import Distribution
from yahtzee_solver.evaluation.exact import score_distribution
from yahtzee_solver.evaluation.grading import Grade
from yahtzee_solver.presentation import grades as tables
from yahtzee_solver.presentation.pages import filled_template
from yahtzee_solver.safe_files import FileKind, check_output, write_file

REPORT = FileKind.marked(
    "report of a grade", rb"<title>.* grade: .*</title>\n<style>\n", ".html", ".htm"
)


def write_report(grades: list[Grade], path: str | os.PathLike[str]) -> None:
    check_output(path, REPORT)  # before the exact curve, which can take a while
    write_file(path, REPORT, report_html(grades).encode(errors="replace"))


def report_html(grades: list[Grade]) -> str:
    start = grades[0].start
    named: list[tuple[str, Distribution]] = [(grade.player, grade.simulation) for grade in grades]
    charts = {}
    if find_spec("matplotlib"):
        best = "best average (exact)" if grades[0].goal.is_chance else "optimum (exact)"
        with suppress(TooLargeError, ColumnsError):
            named.insert(0, (best, score_distribution(start, final=True)))
        # A phone gets charts of its own: the wide ones would shrink until no label could be read.
        charts["wide"] = _charts(named, inches=9, longest_name=60)
        charts["narrow"] = _charts(named, inches=4.4, longest_name=19)

    return filled_template(
        "report.html",
        title=f"{start.rules.yahtzee_word} grade: {', '.join(grade.player for grade in grades)}",
        grades=grades,
        charts=charts,
        has_optimum=len(named) > len(grades),
        tables=tables,
        counted=counted,
    )


def _charts(
    named: list[tuple[str, Distribution]], inches: float, longest_name: int
) -> dict[str, str]:
    """`inches` is their width, and `longest_name` the most that a legend shows."""
    from yahtzee_solver.presentation import plots

    named = [(_shortened(name, longest_name), found) for name, found in named]
    scores, axes = plots.single(inches, 4)
    plots.draw_scores(axes, named, "Final score")
    rows = len(named[0][1].rules.boxes) + 2
    boxes, axes = plots.single(inches, 1 + 0.14 * (len(named) + 0.5) * rows + 0.2 * len(named))
    plots.draw_boxes(axes, named)
    if legend := axes.get_legend():  # above the bars, which leave it no room on a phone
        legend.set_bbox_to_anchor((1, 1))
        legend.set_loc("lower right")
    figures = {"scores": scores, "boxes": boxes}
    return {name: b64encode(plots.rendered(each, "svg")).decode() for name, each in figures.items()}


def _shortened(name: str, most: int) -> str:
    """Keep both ends, since files often differ at one and their functions at the other."""
    half = (most - 1) // 2
    return name if len(name) <= most + 1 else f"{name[:half]}…{name[-half:]}"

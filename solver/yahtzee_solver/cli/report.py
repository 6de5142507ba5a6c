"""The page that `yahtzee grade --report` writes: one file that loads nothing else."""

from base64 import b64encode
from collections.abc import Collection
from html import escape

from matplotlib.figure import Figure

from yahtzee_solver.cli import grade_tables, plots
from yahtzee_solver.cli.printing import small_points
from yahtzee_solver.engine.safe_files import replacing, writing_errors
from yahtzee_solver.errors import YahtzeeError
from yahtzee_solver.game.state import State
from yahtzee_solver.players.exact import score_distribution
from yahtzee_solver.players.grading import Grade

_STYLE = """
body { font: 16px/1.5 system-ui, sans-serif; color: #1d2733; max-width: 60rem; margin: 2rem auto;
       padding: 0 1rem; }
h1 { margin-bottom: 0; overflow-wrap: anywhere; } h2 { margin-top: 2.5rem; }
p { color: #53606e; } img { max-width: 100%; }
.tables { display: flex; flex-wrap: wrap; gap: 0 2.5rem; align-items: start; overflow-x: auto; }
table { border-collapse: collapse; margin: .6rem 0; font-variant-numeric: tabular-nums; }
th, td { padding: .3rem .7rem; text-align: right; vertical-align: top; white-space: nowrap;
         border-bottom: 1px solid #dfe4ea; }
th { background: #f1f4f7; } .text { text-align: left; } .text:last-child { white-space: normal; }
"""


def write_report(path: str, grades: list[Grade]) -> None:
    optimum = score_distribution(State(grades[0].simulation.rules))
    named = [("optimum (exact)", optimum), *((grade.player, grade.simulation) for grade in grades)]
    scores, axes = plots.single(height=4)
    plots.draw_scores(axes, named, "Final score")
    boxes, axes = plots.single(height=1 + 0.14 * (len(named) + 0.5) * (len(optimum.box_means) + 2))
    plots.draw_boxes(axes, named)

    title = escape(f"Yahtzee grade: {', '.join(grade.player for grade in grades)}")
    facts = ". ".join(f"{name}: {fact}" for name, fact in grade_tables.facts(grades).items())
    comparison = [grade_tables.differences(grades)] if len(grades) > 1 else []
    parts = [
        '<!doctype html><html lang="en"><meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>{title}</title><style>{_STYLE}</style><h1>{title}</h1><p>{escape(facts)}.</p>",
        _tables([grade_tables.summary(grades), *comparison]),
        "<p>Mean has most of the luck removed. +/- is one standard error.</p>",
        f"<h2>Scores</h2>{_image(scores, 'The distribution of scores, against the optimum')}",
        f"<h2>Boxes</h2>{_image(boxes, 'The mean points in each box, against the optimum')}",
        "<h2>Where the points go</h2><p>Expected points lost per game.</p>",
        _tables(grade_tables.breakdowns(grades)),
        *map(_mistakes, grades),
    ]
    with writing_errors(path, YahtzeeError), replacing(path) as file:
        file.write("\n".join([*parts, "</html>\n"]).encode(errors="replace"))


def _mistakes(grade: Grade) -> str:
    rows = [
        [
            small_points(mistake.loss_per_game),
            f"{mistake.count:,}",
            mistake.worded(mistake.action),
            mistake.worded(mistake.better),
            grade_tables.example(mistake),
        ]
        for mistake in grade.mistakes
    ]
    heading = ["Per game", "Times", "Played", "Better", "Worst example"]
    listed = _tables([[heading, *rows]], text=(2, 3, 4)) if rows else "<p>None.</p>"
    return f"<h2>Costliest mistakes of {escape(grade.player)}</h2>{listed}"


def _tables(tables: list[grade_tables.Rows], text: Collection[int] = (0,)) -> str:
    def row(cells: list[str], tag: str) -> str:
        kinds = (' class="text"' if column in text else "" for column in range(len(cells)))
        pairs = zip(kinds, cells, strict=True)
        return f"<tr>{''.join(f'<{tag}{kind}>{escape(cell)}</{tag}>' for kind, cell in pairs)}</tr>"

    written = (
        f"<table>{row(heading, 'th')}{''.join(row(cells, 'td') for cells in rows)}</table>"
        for heading, *rows in tables
    )
    return f'<div class="tables">{"".join(written)}</div>'


def _image(figure: Figure, description: str) -> str:
    data = b64encode(plots.rendered(figure, "svg")).decode()
    return f'<img alt="{description}" src="data:image/svg+xml;base64,{data}">'

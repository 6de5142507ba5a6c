"""Results as HTML tables, for a notebook."""

# Each of these registers the views of its own kinds of result.
from yahtzee_solver.presentation.notebook import cards, coaching, measures, moves  # noqa: F401
from yahtzee_solver.presentation.notebook.view import display
from yahtzee_solver.presentation.pages import filled_template


def html(result: object) -> str:
    view = display(result)
    tables = [table for table in view.tables if len(table.rows) > 1]
    return filled_template("notebook.html", view=view, tables=tables)

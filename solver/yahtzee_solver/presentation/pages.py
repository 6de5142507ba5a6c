"""Filling in the HTML templates, which escape all that they are given."""

from jinja2 import Environment, PackageLoader

from yahtzee_solver.errors import printable


def filled_template(template: str, **values: object) -> str:
    loader = PackageLoader("yahtzee_solver.presentation")
    templates = Environment(loader=loader, autoescape=True, trim_blocks=True, lstrip_blocks=True)
    templates.filters["printable"] = printable
    return templates.get_template(template).render(**values)

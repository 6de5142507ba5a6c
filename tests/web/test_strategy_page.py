"""The page of a strategy, on paper and on a phone."""

import re

import pytest

import yahtzee_solver as ys
from served import check_screen
from yahtzee_solver.presentation import strategies


def sheets(page):
    return [
        len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=size))) for size in ("A4", "Letter")
    ]


@pytest.mark.slow
def test_it_prints_on_one_sheet_and_fits_a_phone(browser, tmp_path):
    page = browser.new_page(viewport={"width": 320, "height": 640})
    for name in ("official", "yatzy"):
        ys.Strategy.load(name).report(tmp_path / "page.html")
        page.goto((tmp_path / "page.html").as_uri())
        assert sheets(page) == [1, 1]
    check_screen(page)
    steps, pars, words = (
        page.locator(f".beside > {tag}").bounding_box() for tag in ("ol", "table", "div")
    )
    assert steps["y"] < pars["y"] < words["y"]


def test_a_long_strategy_still_prints_on_one_sheet(browser, monkeypatch):
    strategy, page = ys.Strategy.load("official"), browser.new_page()
    short = strategies.handout(strategy)
    monkeypatch.setattr(strategies, "handout", lambda _: short._replace(rules=short.rules * 3))
    page.set_content(strategies.strategy_html(strategy))
    assert sheets(page) == [1, 1]


def test_a_label_stays_text(browser, tmp_path):
    rules = '[rules]\nbase = "generala"\n[rules.labels]\nones = "<b>Aces"'
    ys.Strategy.parse(f'[[keep]]\ndice = "no dice"\n{rules}').report(tmp_path / "page.html")
    page = browser.new_page()
    page.goto((tmp_path / "page.html").as_uri())
    assert page.inner_text("tbody th >> nth=0") == "<b>Aces"

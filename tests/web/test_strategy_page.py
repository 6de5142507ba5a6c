"""The page of a strategy, on paper and on a phone."""

import re

import yahtzee_solver as ys
from served import check_screen


def test_it_prints_on_one_sheet_and_fits_a_phone(browser, tmp_path):
    page = browser.new_page(viewport={"width": 320, "height": 640})
    for name in ("official", "yatzy"):
        ys.Strategy.load(name).report(tmp_path / "page.html")
        page.goto((tmp_path / "page.html").as_uri())
        for paper in ("A4", "Letter"):
            assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper))) == 1
    check_screen(page)


def test_a_label_stays_text(browser, tmp_path):
    rules = '[rules]\nbase = "generala"\n[rules.labels]\nones = "<b>Aces"'
    ys.Strategy.parse(f'[[keep]]\ndice = "no dice"\n{rules}').report(tmp_path / "page.html")
    page = browser.new_page()
    page.goto((tmp_path / "page.html").as_uri())
    assert page.inner_text("tbody th >> nth=0") == "<b>Aces"

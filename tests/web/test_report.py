"""The grade report, in a real browser."""

import pytest

import yahtzee_solver as ys
from yahtzee_solver.presentation.report import write_report

NAME = "<b>" + "a_very_long_name_" * 5
# What sticks out of the screen, or has to be scrolled sideways.
TOO_WIDE = """() => [...document.querySelectorAll("html, body *")]
    .filter((e) => e.getBoundingClientRect().right > innerWidth
        || e.scrollWidth > e.clientWidth + 1)
    .map((e) => e.tagName)"""


@pytest.mark.parametrize("players", [1, 4])
def test_it_fits_a_phone(browser, tmp_path, players):
    def play(card, dice, rolls_left):
        return ys.players.greedy(card, dice, rolls_left)

    play.__name__ = play.__qualname__ = NAME
    write_report([ys.grade(play, 20, "generala")] * players, tmp_path / "report.html")
    with browser.new_context(viewport={"width": 390, "height": 800}) as context:
        page = context.new_page()
        page.set_content((tmp_path / "report.html").read_text("utf-8"))
        page.click("summary")
        assert page.evaluate(TOO_WIDE) == []
        assert page.locator("h2").first.inner_text() == f"Habits of {NAME}"
        assert page.evaluate("[...document.images].every((i) => i.width > 0.8 * i.naturalWidth)")

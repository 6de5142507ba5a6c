"""One column has one unit, in every table."""

import re
from xml.etree import ElementTree

import pytest

import yahtzee_solver as ys
from match_samples import card, history
from yahtzee_solver.notation.figures import CHANCE

LATE = card("straight", "full_house", "yahtzee")
OPEN = "--rules", "generala", "--open", "straight,full_house,yahtzee"
UNITS = {"odds": r"1 in \d", "per cent": r"\d%", "points": r"^~?<?[\d.]+ points"}


def units(cells):
    return {unit for unit, form in UNITS.items() for cell in cells if re.search(form, cell)}


def columns(result):
    for table in ElementTree.fromstring(result._repr_html_()).iter("table"):
        rows = [[cell.text or "" for cell in row] for row in table.iter("tr")]
        yield from zip(*rows[1:], strict=True)


@pytest.mark.parametrize(
    ("chances", "written"),
    [
        ([0.0015, 1 / 3322, 1e-7, 0], ["0.15%", "0.03%", "<0.01%", "0.00%"]),
        ([1 / 3322, 1e-7, 1e-12, 0], ["1 in 3,322", "1 in 10,000,000", "1 in 1.00e+12", "0"]),
        ([1, 1 - 1e-7], ["100.00%", ">99.99%"]),
        ([0], ["0.00%"]),
    ],
)
def test_odds_are_for_a_column_of_only_tiny_chances(chances, written):
    assert list(map(CHANCE.for_column(chances), chances)) == written


def test_the_tables_of_a_notebook():
    results = [ys.score_distribution(LATE)]
    for need in (20, 100, 105, 110):
        results.append(ys.rank_actions(LATE, "23446", need=need))
        for seed in range(3):
            match = history(ys.Match({"A": LATE, "B": card("ones", "twos", "sixes")}), seed)[-1]
            results.append(ys.review(match.games["A"], target=need))
    results.append(ys.review(match))
    found = [units(column) for result in results for column in columns(result)]
    assert max(map(len, found)) == 1
    assert {"odds"} in found
    assert {"per cent"} in found


@pytest.mark.parametrize("need", [100, 105, 110])
def test_the_columns_of_advice(command, need):
    printed = command("advise", "23446", *OPEN, "--need", need, "--all")
    rows = [re.split(r"  +", line) for line in printed.split("\n\n")[1].splitlines()[1:]]
    assert [len(units([row[at] for row in rows])) for at in (-3, -2)] == [1, 1]


def test_the_chances_of_stats(command):
    printed = command("stats", *OPEN, "--targets", 125)
    assert units(printed.split("\n\n")[3].splitlines()) == {"per cent"}


def test_a_move_that_loses_only_points_says_so_beside_the_better_one():
    start = card("straight", "sixes")
    review = ys.review(ys.Game(start).roll("16666").play(ys.Keep([1])), target=0)
    *_, loss, better, _ = columns(review)
    assert (loss, better) == (
        ("0.00%",),
        (f"keep 6 6 6 6 (+{review.points_lost:.2f} points)",),
    )

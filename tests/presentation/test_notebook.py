"""Results in a notebook: their tables, records and charts."""

import copy
import dataclasses
import pickle
import subprocess
import sys
from xml.etree import ElementTree

import pandas as pd
import polars as pl
import pytest
from matplotlib.figure import Figure

import yahtzee_solver as ys
from match_samples import card, history

NAMES = ["<b>$a^{$", r"\(Ben\) & Co"]
RULES = ys.Rules.load("generala")
MINE, THEIRS = card("ones", "fives", fours=8), card("twos", "sixes", fives=10)
CHARTED = ["distribution", "simulation", "grade", "review", "match review"]
EVERY = [*CHARTED, "state", "card", "game", "match", "ranking", "explanation", "head to head"]


@pytest.fixture(scope="module")
def results():
    match = history(ys.Match(dict(zip(NAMES, (MINE, THEIRS), strict=True))), seed=1)[-1]
    game = history(ys.Match(["Ann", "Ben"], RULES), seed=2)[-1].games["Ann"]
    return {
        "state": MINE.state,
        "card": MINE,
        "game": game,
        "match": match,
        "ranking": ys.rank_actions(MINE, "11456"),
        "explanation": ys.explain(MINE, "11456"),
        "distribution": ys.score_distribution(MINE),
        "simulation": ys.simulate("greedy", 20, RULES),
        "grade": ys.grade("greedy", 20, RULES),
        "head to head": ys.head_to_head("optimal", "greedy", 20, RULES),
        "review": ys.review(game),
        "match review": ys.review(match),
    }


def page(result):
    return ElementTree.fromstring(result._repr_html_())


def tables(result):
    return [
        [[cell.text or "" for cell in row] for row in table.iter("tr")]
        for table in page(result).iter("table")
    ]


def words(result):
    return " ".join(page(result).itertext())


def total(result, column):
    return sum(row[column] for row in result.records())


@pytest.mark.parametrize("name", EVERY)
def test_tables_are_rectangular_and_leave_colours_to_the_theme(results, name):
    shown = tables(results[name])
    assert shown
    assert all(len({len(row) for row in rows}) == 1 < len(rows) for rows in shown)
    html = results[name]._repr_html_().replace("color: inherit", "")
    assert "color" not in html
    assert "background" not in html


@pytest.mark.parametrize("name", EVERY)
def test_each_column_has_one_plain_type(results, name):
    rows = results[name].records()
    (columns,) = {tuple((key, type(value)) for key, value in row.items()) for row in rows}
    dtypes = {int: pl.Int64, float: pl.Float64, str: pl.String, bool: pl.Boolean}
    assert pl.DataFrame(rows).schema == {key: dtypes[kind] for key, kind in columns}
    assert pd.DataFrame(rows).to_dict("records") == rows


def test_records_add_up(results):
    grade, review, found = results["grade"], results["review"], results["distribution"]
    assert total(results["game"], "points") == results["game"].card.total
    assert total(grade, "loss_per_game") == pytest.approx(grade.loss)
    assert review.optimum + total(review, "luck") - total(review, "loss") == pytest.approx(
        review.score
    )
    assert sum(row["points"] * row["chance"] for row in found.records()) == pytest.approx(
        found.mean
    )
    last = results["match review"].records()[-1]
    assert last[f"chance_{results['match'].winners[0]}"] == 1


def test_a_card_tells_a_zero_from_an_open_box_and_lists_its_bonuses():
    points = "ones=0, fours=20, fives=25, sixes=24, yahtzee=50"
    filled = ys.Scorecard("official", points, extra_yahtzees=1)
    shown = dict(tables(filled)[0])
    assert [shown[name] for name in ("ones", "twos", "Upper total")] == ["0", "", "69"]
    assert [shown[name] for name in ("upper bonus", "Yahtzee bonus")] == ["35", "100"]
    assert int(shown["Total"]) == total(filled, "points") == 254


def test_a_grade_leads_with_its_habits(results):
    grade = results["grade"]
    assert [row[1] for row in tables(grade)[0][1:]] == [habit.name for habit in grade.habits]


def test_a_ranking_shows_every_move_in_its_objective():
    first, rest = tables(ys.rank_actions(ys.State(RULES), "12456"))
    assert (len(first), len(rest), first[0][2]) == (11, 32, "Points to come")
    heading, best, *_ = tables(ys.rank_actions(MINE, "11555", 0, single_turn=True))[0]
    assert heading[2] == "Points this turn"
    assert best == ["1", "score fives for 15", "15.00", "best"]
    assert tables(ys.rank_actions(MINE, "11555", 0, need=15))[0][1][2] == "100.00%"


@pytest.mark.parametrize("exact", [True, False])
def test_estimates_are_marked(results, exact):
    for result in (
        ys.rank_actions(MINE, "11456", against=THEIRS, exact=exact),
        ys.explain(MINE, "11456", against=THEIRS, exact=exact),
        ys.review(results["match"], exact=exact),
        results["distribution" if exact else "simulation"],
    ):
        assert ("estimate" not in words(result)) == result.records()[0]["exact"] == exact


def test_names_stay_text(results):
    for result in (results["match"], results["match review"]):
        assert all(name in words(result) for name in NAMES)
        assert page(result).get("class") == "tex2jax_ignore mathjax_ignore"


def test_labels_stay_text(tmp_path):
    label = "<i>$x^{$"
    (tmp_path / "own.toml").write_text(f"base = 'generala'\n[labels]\nyahtzee = '{label}'")
    state = ys.State(tmp_path / "own.toml", open="yahtzee")
    found = ys.score_distribution(state)
    assert all(label in words(shown) for shown in (state, ys.rank_actions(state, "11111"), found))
    found.plot().draw_without_rendering()  # as a formula, it would not parse


def test_a_ranking_is_still_a_list(results):
    ranking = results["ranking"]
    plain = list(ranking)
    assert isinstance(ranking, list)
    assert (ranking, repr(ranking), ranking[:2]) == (plain, repr(plain), plain[:2])
    to_win = ys.rank_actions(MINE, "11456", against=THEIRS)
    for copied in (pickle.loads(pickle.dumps(to_win)), copy.deepcopy(to_win)):
        assert (copied, tables(copied)) == (to_win, tables(to_win))
    assert tables(type(ranking)(plain))[0][1][1] == str(ranking[0].action)


@pytest.mark.parametrize("name", CHARTED)
def test_a_chart_shows_itself(results, name):
    figure = results[name].plot()
    assert isinstance(figure, Figure)
    assert figure._repr_png_().startswith(b"\x89PNG")


def test_results_with_nothing_in_them():
    perfect = ys.grade("optimal", 1, RULES)
    unplayed = ys.review(ys.Game(MINE))
    for result in (perfect, unplayed, ys.score_distribution(card())):
        assert "nan" not in words(result)
        result.plot().draw_without_rendering()
    assert perfect.records() == unplayed.records() == ys.Game().records() == []


def test_a_target_turns_the_figures_into_chances(results):
    grade = dataclasses.replace(results["grade"], target=100)
    review = ys.review(history(ys.Match({"A": MINE, "B": MINE}), seed=3)[-1].games["A"], target=25)
    assert tables(grade)[0][1][0].endswith("%")
    assert tables(review)[-1][1][2].endswith("%")
    assert review.plot().axes[0].get_ylabel() == "Chance of 25 or more"


def test_a_chart_without_matplotlib_names_the_extra(results, monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    with pytest.raises(ys.YahtzeeError, match="the plot extra"):
        results["distribution"].plot()


def test_nothing_is_imported_before_it_is_needed():
    program = """if True:
        import sys, yahtzee_solver as ys
        found = ys.score_distribution(ys.State("generala", open="ones"))
        assert "yahtzee_solver.presentation" not in sys.modules
        found.records(), found._repr_html_()
        assert "matplotlib" not in sys.modules
        found.plot()
        assert "matplotlib.pyplot" not in sys.modules  # which would keep every figure
    """
    subprocess.run([sys.executable, "-c", program], check=True)

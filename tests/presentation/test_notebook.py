"""Results in a notebook: their tables, records and charts."""

import copy
import io
import pickle
import subprocess
import sys
from math import ceil
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import polars as pl
import pytest
from matplotlib.figure import Figure
from matplotlib.image import imread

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
    late = history(ys.Match({"A": MINE, "B": MINE}), seed=2)[-1].games["A"]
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
        "target grade": ys.grade("greedy", 20, RULES, target=150),
        "head to head": ys.head_to_head("optimal", "greedy", 20, RULES),
        "review": ys.review(game),
        "target review": ys.review(late, target=25),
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


def texts(artists):
    return [artist.get_text() for artist in artists]


def named_bars(axes):
    names = dict(zip(axes.get_yticks(), texts(axes.get_yticklabels()), strict=True))
    return {names[round(bar.get_center()[1])]: bar.get_width() for bar in axes.patches}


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


def test_a_ranking_shows_every_move_in_its_goal():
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
def test_a_notebook_gets_the_chart_itself(results, name):
    figure = results[name].plot()
    assert isinstance(figure, Figure)
    figure.set_layout_engine("none")  # it would move things a little at each drawing
    shown, saved = imread(io.BytesIO(figure._repr_png_())), io.BytesIO()
    figure.savefig(saved, format="raw", dpi=shown.shape[1] / figure.get_figwidth())
    assert (shown * 255).round().astype(np.uint8).tobytes() == saved.getvalue()


@pytest.mark.parametrize(("name", "title"), [("distribution", "Exact"), ("simulation", "Estimate")])
def test_the_chart_of_a_distribution_shows_its_scores_and_boxes(results, name, title):
    found = results[name]
    figure = found.plot()
    scores, boxes = figure.axes
    heights, edges, _ = scores.patches[0].get_data()
    areas = heights * np.diff(edges)
    assert areas[::-1].cumsum()[::-1] == pytest.approx(
        [found.at_least(ceil(x)) for x in edges[:-1]]
    )
    assert areas.sum() == pytest.approx(1)
    assert scores.get_xlim()[0] < found.mean < scores.get_xlim()[1]
    assert f"mean {found.mean:.1f}" in texts(scores.get_legend().texts)[0]
    assert named_bars(boxes) == {RULES.labels[box]: mean for box, mean in found.box_means.items()}
    assert figure.get_suptitle().startswith(title)


@pytest.mark.parametrize("name", ["grade", "target grade"])
def test_the_chart_of_a_grade_shows_its_habits_and_turns(results, name):
    grade = results[name]
    habits, turns = grade.plot().axes
    assert named_bars(habits) == {habit.name: habit.loss_per_game for habit in grade.habits} != {}
    assert {round(bar.get_center()[0]): bar.get_height() for bar in turns.patches} == dict(
        grade.loss_by_turn
    )


@pytest.mark.parametrize("name", ["review", "target review"])
def test_the_chart_of_a_review_leads_from_the_optimum_to_the_outcome(results, name):
    review = results[name]
    outlook, losses = review.plot().axes
    turns, values = outlook.lines[0].get_data()
    assert list(values) == [review.optimum, *(roll.expected_after_move for roll in review.rolls)]
    assert values[-1] == (review.score >= review.target if review.target else review.score)
    assert (turns[0], turns[-1]) == (len(review.game.start.filled), len(RULES.boxes))
    assert [bar.get_center()[0] for bar in losses.patches] == pytest.approx(turns[1:])
    assert [bar.get_height() for bar in losses.patches] == [roll.loss for roll in review.rolls]
    assert review.loss > 0


def test_the_chart_of_a_match_gives_each_player_a_line_and_an_account(results):
    review = results["match review"]
    chances, accounts = review.plot().axes
    key = chances.get_legend()
    for seat, (name, player) in enumerate(review.players.items()):
        colour = key.legend_handles[seat].get_color()
        drawn = [list(line.get_ydata()) for line in chances.lines if line.get_color() == colour]
        assert key.texts[seat].get_text() == f"{name} ({player.score})"
        assert [player.start, *(roll.chances[name] for roll in review.rolls)] in drawn
        assert list(accounts.containers[seat].datavalues) == [
            player.luck,
            -player.loss,
            player.others,
        ]


def test_results_with_nothing_in_them():
    perfect = ys.grade("optimal", 1, RULES)
    unplayed = ys.review(ys.Game(MINE))
    for result in (perfect, unplayed, ys.score_distribution(card())):
        assert "nan" not in words(result)
        result.plot().draw_without_rendering()
    assert perfect.records() == unplayed.records() == ys.Game().records() == []


def test_a_grade_for_a_target_is_in_chances(results):
    grade = results["target grade"]
    best, losses = ys.best_chance(ys.State(RULES), 150), [h.loss_per_game for h in grade.habits]
    assert f"Goal: reaching 150. Games: 20, seed 1. Optimum: {best:.2%}." in words(grade)
    assert f"chance of reaching 150 {best - sum(losses):.2%}" in words(grade)
    habits = grade.plot().axes[0]
    written = [f"{loss:.2%}" if loss >= 0.00005 else "<0.01%" for loss in losses]
    assert [row[0] for row in tables(grade)[0][1:]] == texts(habits.texts) == written
    assert habits.get_xlabel() == "Chance of reaching 150 lost per game"


def test_a_review_for_a_target_is_in_chances(results):
    review = results["target review"]
    heading, first, *_ = tables(review)[-1]
    shown, roll = dict(zip(heading, first, strict=True)), review.rolls[0]
    assert shown["Luck"] == f"{roll.luck:+.2%}"
    assert shown["Chance"] == f"{roll.expected_after_move:.2%}"
    assert f"optimum {ys.best_chance(MINE, target=25):.2%}" in words(review)
    assert review.plot().axes[0].get_ylabel() == "Chance of reaching 25"


def test_a_chart_without_matplotlib_names_the_extra(results, monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    with pytest.raises(ys.YahtzeeError, match="the plot extra"):
        results["distribution"].plot()


@pytest.mark.slow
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

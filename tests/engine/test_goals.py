"""Explaining, reviewing and grading follow the goal."""

import json
import re
from functools import cache

import numpy as np
import pytest

import twin
import yahtzee_solver as ys
from yahtzee_solver.coach.advice import advise
from yahtzee_solver.coach.explanation import explain_under
from yahtzee_solver.coach.reviewing import review_under
from yahtzee_solver.engine.goal import ChanceGoal
from yahtzee_solver.engine.ranking import rank
from yahtzee_solver.presentation.advice import advice_text
from yahtzee_solver.presentation.reviews import review_text
from yahtzee_solver.rules.scoring import Cell
from yahtzee_solver.web.requests import answer

CARD = ys.Scorecard(
    "official", "1s=2, 3s=9, 4s=12, 5s=15, 6s=24, 3k=25, full house=25, small straight=30"
)
FIRST_FOUR, LOWER = "1s=3, 2s=6, 3s=9, 4s=12", "3k=25, 4k=25, full house=25, small straight=30"
GAME = ys.Game(CARD).roll("11155")


class UpperBonus(ChanceGoal):
    """All that a new goal has to say."""

    words = "the upper bonus"

    def __init__(self):
        self.after = cache(lambda state: self.turn(state).value)

    def worths(self, state, endings):
        cells = map(Cell, endings.filled.tolist(), endings.upper.tolist(), endings.carry.tolist())
        return np.array([self.chance(ys.State.at(state.rules, cell)) for cell in cells])

    def chance(self, state):
        return self.after(state) if state.open and state.upper < 63 else float(state.upper == 63)


@cache
def plain_bonus_turn(state):
    def worth(earned, after):
        return plain_bonus_turn(after).value if after.open else float(after.upper == 63)

    return twin.Turn(state, worth)


def test_a_new_goal_is_ranked_explained_reviewed_and_printed():
    card = ys.Scorecard("basic", f"{FIRST_FOUR}, 6s=18, {LOWER}, yahtzee=0, large straight=0")
    goal, plain = UpperBonus(), plain_bonus_turn(card.state)
    expected, ranking = plain.action_values((4, 5, 6, 6, 6), 2), rank(goal, card, "45666", 2)
    assert [row.value for row in ranking] == pytest.approx([expected[r.action] for r in ranking])
    assert ranking[0].action == ys.Keep("5")
    assert "Chance of the upper bonus" in ranking._repr_html_()

    why = explain_under(goal, card, "45666", 2, None, "keep 666")
    assert f"puts the chance of the upper bonus at {ranking[0].value:.1%}" in why.summary
    printed = advice_text(advise(goal, card, (4, 5, 6, 6, 6), 2), why, show_all=False)
    assert re.search(f"Goal: +the upper bonus.*keep 5 +{ranking[0].value:.2%}", printed, re.DOTALL)

    game = ys.Game(card).roll("45666").play("keep 666").roll("56666").play("score chance")
    found = review_under(goal, game.roll("55512").play("score fives"))
    assert (found.optimum, found.expected_final) == (pytest.approx(plain.value), 1)
    assert found.rolls[0].loss == pytest.approx(ranking[0].value - expected[ys.Keep("666")])
    assert found.optimum + found.luck - found.loss == pytest.approx(1)
    assert f"Chance 100.00% = optimum {plain.value:.2%}" in review_text(found)
    assert "for the upper bonus" in found._repr_html_()
    assert found.plot().axes[0].get_ylabel() == "Chance of the upper bonus"


def test_a_move_with_the_same_chance_loses_its_points(command, tmp_path):
    card = ys.Scorecard("official", f"{FIRST_FOUR}, 5s=15, 6s=18, {LOWER}, yahtzee=0")
    game = ys.Game(card).roll("25566").play("keep 5566").roll("35566").play("keep 35")
    found = ys.review(game, target=250)
    roll = found.rolls[-1]
    assert (roll.loss, round(roll.points_lost, 2), roll.better) == (0, 2.34, ys.Keep("356"))
    assert 0 < roll.expected_after_move < 1
    why = ys.explain(card, "35566", 1, "keep 35", target=250)
    assert "is the same either way" in why.summary
    assert "keeping 3 5 6 is worth 2.34 points more" in why.summary
    game.save(tmp_path / "game.txt")
    assert "2.34 points" in command("review", tmp_path / "game.txt", "--target", 250)
    body = {"record": game.undo().to_text(), "target": 250, "compare": "keep 35"}
    verdict = answer("advice", body)["verdict"]
    assert (verdict["loss"], verdict["points_lost"]) == (0, roll.points_lost)
    result = answer("result", {"record": game.to_text(), "target": 250})
    assert result["players"][0]["stretches"][0]["points_lost"] == found.points_lost


def test_an_explanation_compares_chances():
    best, usual = ys.rank_actions(CARD, "11155", target=281)[0], ys.best_action(CARD, "11155")
    why = ys.explain(CARD, "11155", 2, usual, target=281)
    assert (why.second.action, why.second.value) == (best.action, best.value)
    assert why.first.value == ys.action_value(CARD, "11155", usual, target=281) < best.value
    assert why.first.points_to_come == ys.action_value(CARD, "11155", usual)
    assert why.reasons[0].startswith(f"'{best.action}' beats '{usual}': its chance of reaching 281")
    assert "gives up" in why.reasons[1]
    assert ys.explain(CARD, "11155", 2, usual, need=281 - CARD.total).second == why.second


@pytest.mark.parametrize(("target", "chance"), [(10, "100.00%"), (2000, "0.00%")])
def test_a_settled_target_leaves_it_to_the_average(target, chance):
    found = ys.explain(CARD, "11155", target=target)
    assert found.reasons[0].endswith(f"is {chance} either way, so the average decides.")
    assert found.reasons[1] == ys.explain(CARD, "11155").reasons[0]


def test_a_review_does_not_fault_the_best_move_for_its_target(command, tmp_path):
    aimed, usual = (GAME.play(ys.best_action(CARD, "11155", target=t)) for t in (281, None))
    assert ys.review(aimed, target=281).loss == 0 < ys.review(aimed).loss
    found = ys.review(usual, target=281)
    assert found.worst[0].better == aimed.decisions[0].action
    assert found.optimum == ys.best_chance(CARD, target=281)
    usual.save(tmp_path / "game.txt")
    assert f"loss {found.loss:.2%}" in command("review", tmp_path / "game.txt", "--target", 281)
    printed = json.loads(command("review", tmp_path / "game.txt", "--target", 281, "--json"))
    assert (printed["target"], printed["loss"]) == (281, found.loss)


@pytest.mark.slow
def test_a_grade_for_a_target():
    seeker = ys.grade("target-190", 40, "generala", target=190)
    assert (seeker.mean, seeker.mistakes) == (ys.best_chance(ys.State("generala"), 190), [])
    usual = ys.grade("optimal", 600, "generala", target=190)
    exact = ys.score_distribution(ys.State("generala")).at_least(190)
    assert abs(usual.mean - exact) < 4 * usual.stderr < usual.raw_stderr
    assert usual.raw_mean == pytest.approx(np.mean(usual.simulation.scores >= 190))
    assert 0 < usual.mistakes[0].loss_per_game < usual.loss


@pytest.mark.parametrize("rules", ["official", "no-joker", "kniffel"])
def test_a_full_card_has_no_turn(rules):
    full = ys.State(rules, open=[], yahtzee_50=True)
    assert ys.expected_remaining(full, single_turn=True) == 0
    assert ys.get_table(rules).expected_remaining(full, single_turn=True) == 0
    assert [ys.best_chance(full, need) for need in (0, 1)] == [1, 0]

"""Explaining, reviewing and grading follow the objective."""

import json

import numpy as np
import pytest

import twin
import yahtzee_solver as ys
from yahtzee_solver.coach.explanation import explain_under
from yahtzee_solver.engine.objective import Objective
from yahtzee_solver.engine.ranking import rank

CARD = ys.Scorecard(
    "official", "1s=2, 3s=9, 4s=12, 5s=15, 6s=24, 3k=25, full house=25, small straight=30"
)
GAME = ys.Game(CARD).roll("11155")


def test_a_new_objective_needs_only_the_worth_of_each_ending():
    class AtLeastTwenty(Objective):
        gives_chances = True

        def worths(self, state, endings):
            return (endings.earned >= 20).astype(float)

    objective, plain = AtLeastTwenty(), twin.Turn(CARD.state, lambda earned, _: float(earned >= 20))
    assert objective.value(CARD) == pytest.approx(plain.value)
    expected = plain.action_values((1, 1, 1, 5, 5), 2)
    ranking = rank(objective, CARD, "11155", 2)
    assert [row.value for row in ranking] == pytest.approx([expected[r.action] for r in ranking])
    assert explain_under(objective, CARD, "11155", 2).first.chance == ranking[0].value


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

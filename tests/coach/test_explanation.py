import json
import math
import pickle
import re

import pytest

import twin
import yahtzee_solver as ys
from samples import EVERY_KIND, ROOT, as_objects, random_positions
from yahtzee_solver.coach import summary


@pytest.mark.parametrize("name", EVERY_KIND)
def test_the_parts_add_up(name):
    rules = EVERY_KIND[name]
    for state, dice, rolls_left in as_objects(rules, random_positions(rules, 25)):
        ranking = ys.rank_actions(state, dice, rolls_left)
        found = ys.explain(state, dice, rolls_left, ranking[-1].action)
        assert found.first.value == ranking[-1].value
        assert len(ranking) == 1 or found.second.action == ranking[0].action
        for move in filter(None, (found.first, found.second)):
            assert move.points_this_turn + move.points_later == pytest.approx(move.value, abs=1e-8)
            assert sum(ending.chance for ending in move.endings) == pytest.approx(1)


def test_where_the_turn_ends():
    found = ys.explain(ys.State(open=["large straight"]), "12451", 2, "keep 1245", "keep 245")
    assert [(e.chance, e.points) for e in found.first.endings] == [
        pytest.approx((25 / 36, 0)),
        pytest.approx((11 / 36, 40)),
    ]
    assert "'keep 1 2 4 5' beats 'keep 2 4 5' by 1.11 points" in str(found)
    assert "a zero in large straight (69%), large straight (31%)" in str(found)
    assert "ties with" in str(ys.explain(ys.State(open=["large straight"]), "12456"))
    assert "only move" in str(ys.explain(ys.State(open=["chance"]), "12456", 0))


def test_there_is_no_bonus_chance_without_the_subtotal(command):
    asked = ["advise", "12346", "--rules", "official", "--open", "ls,yahtzee", "--why"]
    assert "upper bonus" not in command(*asked).lower()
    assert '"upper_bonus_chance": null' in command(*asked, "--json")
    assert re.search(r"Upper bonus chance +0.0%", command(*asked, "--upper", 0))
    assert re.search(r"Upper bonus chance +100.0%", command(*asked, "--upper", 63))
    state = ys.State("official", open="ls, yahtzee, chance").after("chance", "12346")
    for same in (state, pickle.loads(pickle.dumps(state))):
        why = ys.explain(same, "12346")
        assert math.isnan(why.first.upper_bonus_chance)
        assert "upper" not in f"{same!r} {why} {why.summary} {why._repr_html_()}".lower()


def test_the_bonus_chance_is_that_of_the_exact_distribution():
    rules = ys.Rules.load("official")
    start = ys.State(rules)
    by_roll = [
        chance * ys.explain(start, roll).first.upper_bonus_chance
        for roll, chance in twin.outcomes((), 5)
    ]
    assert sum(by_roll) == pytest.approx(0.6812, abs=5e-5)  # Verhoeff
    for state, dice, _ in as_objects(rules, random_positions(rules, 60)):
        if state.upper < 40 or len(state.open) > 7:
            continue
        move = ys.explain(state, dice, 0).first
        after = state.after(move.action.box, dice)
        exact = 1 if after.upper == 63 else ys.score_distribution(after).upper_bonus_rate
        assert move.upper_bonus_chance == pytest.approx(exact, abs=1e-5)


@pytest.mark.parametrize(
    ("rules", "card", "words"),
    [
        ("official", "yahtzee=50", "earns 100 more.*forces it into fours"),
        ("official", "yahtzee=0, fours=4", "no bonus.*into a lower box.*40 in large straight"),
        ("official", "y=0,4s=4,3k=0,4k=0,fh=0,ss=0,ls=0,chance=5", "forces a zero"),
        ("free-joker", "yahtzee=50", "no joker for the lower boxes"),
        ("no-joker", "yahtzee=50, fours=4", r"wherever it is scored\.$"),
        ("official", "fours=4", "^$"),
        ("basic", "yahtzee=50", "^$"),
    ],
)
def test_joker_notes(rules, card, words):
    assert re.search(words, " ".join(ys.explain(ys.Scorecard(rules, card), "44444").notes))


def test_advise_with_a_card_and_why(command, refusal):
    card = ["--rules", "official", "--card", "ones=5, yahtzee=50, yahtzee bonus=100"]
    found = json.loads(command("advise", "11666", *card, "--compare", "keep 66", "--json"))
    assert found["expected_final"] == 155 + found["actions"][0]["value"]
    assert [move["text"] for move in found["why"]["moves"]] == ["keep 6 6", "keep 6 6 6"]
    assert "forces it into sixes" in command("advise", "66666", *card, "--why")
    assert "10 more points" in command("advise", "66666", *card, "--target", 165)
    assert "fives cannot hold 12" in refusal("advise", "12345", "--card", "fives=12")
    assert "cannot keep 6" in refusal("advise", "12345", "--compare", "keep 6")
    assert "adds up to 155" in refusal("advise", "12345", *card, "--target", 9, "--total", 9)


def test_a_review_against_verhoeffs_values():
    found = ys.review(ys.Game.parse("rules free-joker\n11666 score full house"))
    (roll,) = found.worst
    assert roll.better == ys.Keep("666")
    assert (roll.luck, roll.loss) == pytest.approx((265.1155 - 254.5896, 11.2043), abs=1e-4)


def test_the_example_game(command, refusal):
    found = json.loads(command("review", ROOT / "data" / "example-game.txt", "--json"))
    assert found["finished"]
    assert found["score"] == pytest.approx(
        found["optimum"] + found["luck"] - found["loss"], abs=1e-6
    )
    assert found["loss_per_decision"] == found["loss"] / len(found["rolls"])
    assert found["worst"][0]["loss"] == max(roll["loss"] for roll in found["rolls"])
    assert "No such file" in refusal("review", "nowhere.txt")


@pytest.mark.parametrize(
    ("dice", "left", "other", "cause"),
    [
        ("23456", 0, "score chance", "it scores more this turn."),
        ("12346", 2, "reroll all", "it scores more this turn, above all in small straight."),
        ("14444", 0, "score chance", "it leaves a better card for the turns to come, and makes"),
        ("11246", 0, "score chance", "it leaves a better card for the turns to come."),
    ],
)
def test_the_summary_names_the_main_cause(dice, left, other, cause):
    why = ys.explain(ys.State(), dice, left, second=other)
    assert f"is worth {why.first.value - why.second.value:.2f} points more than" in why.summary
    assert f"mostly because {cause}" in why.summary


def test_the_summary_names_the_box_that_gains_and_not_the_likeliest():
    why = ys.explain(ys.State("official", open=["yahtzee", "ones"], upper=0), "25343", 2)
    assert why.first.endings[0].box == "ones"
    assert why.summary.endswith("above all in yahtzee.")


@pytest.mark.parametrize(
    ("chances", "written"),
    [
        ((0.39712, 0.2954), ("39.7%", "29.5%")),
        ((0.22394, 0.22388), ("22.394%", "22.388%")),
        ((0.004, 0.0003), ("0.4%", "under 0.1%")),
        ((1.0, 0.9997), ("100%", "over 99.9%")),
        ((0.9999999, 0.2653186), ("over 99.9%", "26.5%")),
    ],
)
def test_the_summary_tells_two_chances_apart(chances, written):
    assert summary._told_apart(*chances) == written


LAST_THREE = "1s=3, 2s=6, 3s=9, 4s=12, 5s=15, 6s=18, 3k=20, 4k=0, fh=25, small straight=30"


@pytest.mark.parametrize(
    ("dice", "left", "said"),
    [
        ("23455", 2, "You need 67 more points, and this turn's best hope is large straight."),
        ("23466", 0, "points, and this leaves large straight and yahtzee for the other 46."),
    ],
)
def test_a_target_is_explained_by_what_it_needs(dice, left, said):
    why = ys.explain(ys.Scorecard("official", LAST_THREE), dice, left, target=240)
    assert why.summary.endswith(said)
    assert said in str(why)


def test_a_win_is_explained_by_what_it_needs():
    mine = ys.Scorecard("official", LAST_THREE)
    rival = ys.Scorecard("official", f"{LAST_THREE}, chance=30, yahtzee=0")
    ahead = 30 + round(ys.expected_remaining(rival))
    assert f"You need about {ahead + 1} more" in ys.explain(mine, "23455", against=rival).summary
    done = ys.Scorecard("official", f"{LAST_THREE}, chance=30, yahtzee=0, large straight=0")
    assert "You need 31 more points (30 to tie)" in ys.explain(mine, "23455", against=done).summary


@pytest.mark.parametrize(
    ("box", "details", "dice", "need", "hope"),
    [
        ("chance", {"yahtzee_50": True}, "11166", 50, "another Yahtzee"),
        ("sixes", {"yahtzee_50": False, "upper": 45}, "12366", 33, "sixes with the upper bonus"),
    ],
)
def test_a_hope_that_is_a_bonus_is_named(box, details, dice, need, hope):
    why = ys.explain(ys.State("official", open=box, **details), dice, need=need)
    assert why.summary.endswith(f"best hope is {hope}.")


def test_a_group_is_no_rival_for_a_straight_but_a_tie_always_is():
    assert ys.explain(ys.State(open="small straight"), "22234", need=30).second is None
    assert ys.explain(ys.State("kismet", open="yahtzee"), "23456", need=10).second is not None


def test_no_move_is_compared_with_an_absurd_one():
    card = ys.Scorecard("official", f"{LAST_THREE}, large straight=40, chance=20")
    why = ys.explain(card, "55541", target=270)
    assert (why.first.text, why.second) == ("keep 5 5 5", None)
    assert why.summary.startswith("Keeping 5 5 5 is the only move that makes sense. It puts the")
    assert ys.explain(card, "55441", target=270).second.action in (ys.Keep("44"), ys.Keep("55"))
    assert ys.explain(card, "55541", 2, "keep 1", target=270).second.text == "keep 5 5 5"

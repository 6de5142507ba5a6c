from concurrent.futures import ThreadPoolExecutor

import pytest

import twin
import yahtzee_solver as ys
from samples import as_objects, random_positions
from yahtzee_solver import Keep, Score

pytestmark = pytest.mark.kernel

EMPTY = ys.State("free-joker")
MIDGAME = ys.State("free-joker", open="twos fives 3k 4k ls yahtzee chance", upper=48)
ZEROED = ys.State("free-joker", open="ones ss ls chance", upper=20, yahtzee_50=False)
LATE = ys.State("free-joker", open="fives 4k yahtzee chance", upper=51)


@pytest.mark.parametrize(
    ("state", "dice", "rolls_left", "values"),
    [
        (EMPTY, "11666", 2, {Keep("666"): 265.1155, Score("full house"): 253.9112}),
        (EMPTY, "11236", 2, {Keep("6"): 249.8302}),
        (EMPTY, "11346", 1, {Keep("34"): 245.1650, Keep("11"): 245.1426}),
        (EMPTY, "16666", 0, {Score("sixes"): 268.2339, Score("4k"): 260.5409}),
        (MIDGAME, "12344", 2, {Keep("234"): 140.4088}),
        (ZEROED, "15555", 2, {Keep("5555"): 78.7071, Keep("5"): 75.1964}),
        (LATE, "11456", 0, {Score("yahtzee"): 67.0575, Score("chance"): 64.9138}),
        (ys.State(), "44455", 1, {Keep("444"): 247.1762, Score("full house"): 246.4151}),
    ],
)
def test_published_positions(state, dice, rolls_left, values):
    assert ys.best_action(state, dice, rolls_left) == next(iter(values))
    found = {action: ys.action_value(state, dice, action, rolls_left) for action in values}
    assert found == pytest.approx(values, abs=5e-5)


@pytest.mark.parametrize(
    ("box", "value"),
    [
        *[(str(face), face * 455 / 216) for face in range(1, 7)],
        *[("3k", 15.194661), ("4k", 5.611263), ("fh", 9.072072), ("ss", 18.463269)],
        *[("ls", 10.443801), ("yahtzee", 2.301432), ("chance", 70 / 3)],
    ],
)
def test_one_box_open(box, value):
    state = ys.State(open=[box], upper=0)
    assert ys.expected_remaining(state) == pytest.approx(value, abs=5e-7)


def test_a_single_turn_counts_its_bonuses_and_needs_no_table(empty_store):
    rules = ys.Rules.load("official").replace(upper_bonus=36)
    state = ys.State(rules, open="fives chance fh", upper=58, yahtzee_50=True)
    turn = twin.Turn(state, lambda earned, after: earned)
    assert ys.expected_remaining(state, single_turn=True) == pytest.approx(turn.value)
    assert ys.action_value(state, "55555", Score("fives"), single_turn=True) == 25 + 36 + 100
    assert not empty_store.exists()


def test_ties_go_to_scoring_then_more_dice_then_lower_faces():
    straight = ys.rank_actions(ys.State(open=["small straight"]), "12345", 1)
    assert [row.action for row in straight if row.loss == 0] == [
        *(Score("small straight"), Keep("1234"), Keep("2345")),
    ]
    worthless = ys.Rules.load().replace(points={"chance": 0})
    ranking = ys.rank_actions(ys.State(worthless, open=["chance"]), "11122")
    assert {row.loss for row in ranking} == {0}
    assert [row.action for row in ranking[:5]] == [
        *(Score("chance"), Keep("1112"), Keep("1122"), Keep("111"), Keep("112")),
    ]


def test_the_best_action_heads_the_ranking_from_any_thread():
    positions = as_objects(EMPTY.rules, random_positions(EMPTY.rules, 3000))
    rankings = [ys.rank_actions(*position) for position in positions]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda p: ys.rank_actions(*p), positions)) == rankings
        best = list(pool.map(lambda p: ys.best_action(*p), positions))
    assert best == [ranking[0].action for ranking in rankings]


def test_a_scorecard_serves_as_a_state():
    card = ys.Scorecard("official", {"ones": 5, "yahtzee": 50}, extra_yahtzees=1)
    assert ys.expected_final(card) == 155 + ys.expected_remaining(card.state)
    with pytest.raises(ys.PositionError, match="needs a Scorecard"):
        ys.expected_final(card.state)


@pytest.mark.parametrize(
    ("ask", "cause"),
    [
        (lambda: ys.best_action(ys.State(open=[]), "12345"), "card is full"),
        (lambda: ys.best_action(EMPTY, "12345", 3), "rolls left is 3"),
        (lambda: ys.best_action(EMPTY, "12345", True), "rolls left is True"),
        (lambda: ys.rank_actions(EMPTY, "12345", -1), "rolls left is -1"),
        (lambda: ys.best_action("12345", EMPTY), "expected a State"),
        (lambda: ys.action_value(EMPTY, "12345", Keep("66")), "the dice are 1 2 3 4 5"),
        (lambda: ys.action_value(EMPTY, "12345", Keep("1"), 0), "no roll is left"),
        (lambda: ys.action_value(LATE, "12345", Score("ones")), "already filled"),
        (lambda: ys.action_value(LATE, "12345", "chance"), "expected a Keep or a Score"),
        (lambda: ys.get_table("basic").best_action(EMPTY, "12345"), "table is for basic"),
    ],
)
def test_bad_questions(ask, cause):
    with pytest.raises(ys.YahtzeeError, match=cause):
        ask()

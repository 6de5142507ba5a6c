import json
import threading

import pytest

import yahtzee_solver as ys
from yahtzee_solver.coach import drill_history, drills
from yahtzee_solver.coach.drill_history import GAPS, DamagedProgressError, History
from yahtzee_solver.coach.drill_progress import Position, Progress
from yahtzee_solver.coach.drills import Drill, answer, deal, read_habit
from yahtzee_solver.players.builtin import chase_yahtzees, greedy, single_turn
from yahtzee_solver.presentation.drills import drill_text

OFFICIAL = ys.Rules.load("official")
OPENING = Drill(Position(ys.Scorecard(OFFICIAL), (1, 1, 6, 6, 6), 2), "breaks up two pairs", "new")
RECORD = "rules official\n11666 keep 11\n11234 keep 1234\n12345 score chance\n"


def best(drill):
    return str(ys.best_action(*drill.position))


def worst(drill):
    return str(ys.rank_actions(*drill.position)[-1].action)


@pytest.mark.parametrize("name", ["official", "yatzy", "generala", "forced-yatzy", "bonus-roll"])
@pytest.mark.sweep
def test_a_round_has_no_ties_and_nothing_obvious(name):
    rules = ys.Rules.load(name)
    turn = ys.expected_remaining(ys.State(rules)) / len(rules.boxes)
    progress = Progress(rules)
    dealt = deal(progress, seed=1)
    assert dealt == deal(progress, seed=1) != deal(progress, seed=2)
    assert len({drill.position for drill in dealt}) == 10
    for drill in dealt:
        first, second, *_ = ys.rank_actions(*drill.position)
        assert turn / 40 <= second.loss <= turn / 4
        naive = [play(*drill.position) for play in (greedy, single_turn, chase_yahtzees)]
        assert naive.count(first.action) < 2
        verdict = answer(progress, drill, str(second.action))
        assert (verdict.is_right, verdict.habit) == (False, drill.habit)
    assert Progress.parse(progress.to_text(), rules).missed == progress.missed


def test_drills_start_no_thread(monkeypatch):
    ys.explain(*OPENING.position)  # the solves are the engine's matter
    monkeypatch.delattr(threading.Thread, "start")
    progress = Progress(OFFICIAL)
    assert all(answer(progress, drill, best(drill)).is_right for drill in deal(progress, seed=1))


@pytest.mark.parametrize("habit", ["zeroes the wrong box", "saves its chance box too long"])
def test_a_round_of_one_habit(habit):
    dealt = deal(Progress(OFFICIAL), habit, seed=1)
    assert [drill.habit for drill in dealt] == [habit] * 10
    for drill in dealt:
        box = ys.best_action(*drill.position).box
        points = drill.position.card.options(drill.position.dice)
        assert box == "chance" if "chance" in habit else points[box] == 0


@pytest.mark.parametrize("games", [None, [ys.Game.parse(RECORD)]])
def test_a_miss_of_another_kind_comes_back_in_the_habit_that_dealt_it(games):
    progress, habit = Progress(OFFICIAL), "breaks up dice alike"
    drill = deal(progress, habit, games, seed=1)[0]
    assert answer(progress, drill, worst(drill)).habit != habit
    assert drill._replace(source="again") in deal(progress, habit, games, seed=2)


@pytest.mark.parametrize("rolls_left", [0, 1])
def test_a_drill_says_when_rolling_again_spends_a_spare_roll(rolls_left):
    position = Position(ys.Scorecard("bonus-roll"), (1, 1, 6, 6, 6), rolls_left)
    shown = drill_text(OPENING._replace(position=position), 1, 1)
    assert ("rolling again spends one" in shown) == (rolls_left == 0)


def test_a_habit_is_named_by_any_words_that_single_it_out():
    assert read_habit(OFFICIAL, "Wrong-Box") == "zeroes the wrong box"
    spare = ys.Rules.load("bonus-roll")
    assert all(read_habit(spare, name) == name for name in drills.HABIT_NAMES)
    assert read_habit(OFFICIAL, "too soon") == "spends its chance box too soon"
    with pytest.raises(ys.YahtzeeError, match=r"too soon' or 'saves its chance box too long'$"):
        read_habit(OFFICIAL, "chance")
    with pytest.raises(ys.YahtzeeError, match="found 'spare', expected one habit: 'rolls"):
        read_habit(OFFICIAL, "spare")


def test_a_verdict_has_the_reason_and_the_habit_of_the_move_made():
    verdict = answer(Progress(OFFICIAL), OPENING, "reroll all")
    assert verdict.text == "Not the best. Better: keep 6 6 6."
    assert verdict.reason == ys.explain(*OPENING.position, "keep 666", "reroll all").summary
    assert verdict.habit == "rerolls everything and wastes good dice"


def test_a_near_tie_counts_as_right():
    drill = OPENING._replace(position=OPENING.position._replace(dice=(1, 1, 2, 3, 6)))
    best_move, second, *_ = ys.rank_actions(*drill.position)
    assert 0 < second.loss < 0.4
    verdict = answer(Progress(OFFICIAL), drill, str(second.action))
    assert (verdict.is_right, verdict.text) == (True, f"Close enough. Better: {best_move.action}.")


@pytest.mark.parametrize("typed", ["666", " 6, 6, 6", "HOLD 6 6 6", "reroll 11", "⚅⚅⚅"])
def test_ways_to_type_a_keep(typed):
    assert answer(Progress(OFFICIAL), OPENING, typed).text == "Right: keep 6 6 6."


@pytest.mark.parametrize(
    ("typed", "scored"),
    [("Full House", "full house for 25"), ("6s", "sixes for 18"), ("zero twos", "twos for 0")],
)
def test_ways_to_type_a_box(typed, scored):
    assert f"scoring {scored}" in answer(Progress(OFFICIAL), OPENING, typed).reason


@pytest.mark.parametrize("typed", ["", "55", "11666", "zero sixes", "nonsense", "\x1b[2J"])
def test_an_illegal_answer_does_not_count(typed):
    progress = Progress(OFFICIAL)
    with pytest.raises(ys.YahtzeeError):
        answer(progress, OPENING, typed)
    assert progress == Progress(OFFICIAL)


def test_own_mistakes_are_dealt_until_they_are_answered():
    progress, games = Progress(OFFICIAL), [ys.Game.parse(RECORD)] * 2 + [ys.Game()]
    dealt = deal(progress, games=games, seed=1)
    mistakes = {roll.dice for roll in ys.review(games[0]).rolls if roll.loss > 0.5}
    assert sorted(drill.position.dice for drill in dealt) == sorted(mistakes)
    [only] = deal(progress, "chance too soon", games)
    assert only.position.dice == (1, 2, 3, 4, 5)
    for drill in dealt:
        answer(progress, drill, worst(drill) if drill == only else best(drill))
    [again] = deal(progress, games=games)
    assert (again.position, again.source) == (only.position, "again")


@pytest.mark.slow
def test_a_miss_comes_back_at_longer_gaps_until_it_is_learnt():
    progress, rounds = Progress(OFFICIAL), []
    answer(progress, OPENING, "11")
    for number in range(1, 45):
        for drill in deal(progress, seed=number):
            assert answer(progress, drill, best(drill)).is_right
            rounds += [number] * (drill.position == OPENING.position)
        progress = Progress.parse(progress.to_text(), OFFICIAL)
    assert rounds == [1, 4, 12, 32]
    assert [row.is_learnt for row in progress.missed.values()] == [True]
    answer(progress, OPENING, "11")
    assert progress.missed[OPENING.position].due == progress.answers + GAPS[0]


def test_half_of_a_round_is_new_however_much_was_missed():
    progress = Progress(OFFICIAL)
    for drill in deal(progress, seed=1):
        answer(progress, drill, worst(drill))
    assert sorted(drill.source for drill in deal(progress, seed=1)) == ["again"] * 5 + ["new"] * 5


def test_the_best_known_position_makes_room(monkeypatch):
    progress = Progress(OFFICIAL)
    one, known, other = deal(progress, seed=1)[:3]
    for drill, move in [(one, worst), (known, worst), (other, worst), (known, best)]:
        answer(progress, drill, move(drill))
    monkeypatch.setattr(drill_history, "MOST_BYTES", len(json.dumps(progress.to_text())) - 1)
    monkeypatch.setattr(drill_history, "FEWEST_KEPT", 1)
    answer(progress, other, worst(other))
    assert list(progress.missed) == [one.position, other.position]


@pytest.mark.parametrize("other", ["yatzy", OFFICIAL.replace(labels={"ones": "Einer"})])
def test_each_rule_set_has_its_own_progress(other):
    progress = Progress(OFFICIAL)
    answer(progress, OPENING, "11")
    elsewhere = Progress.parse(progress.to_text(), ys.Rules.load(other))
    assert (elsewhere.answers, elsewhere.missed) == (0, {})
    assert Progress.parse(elsewhere.to_text(), OFFICIAL) == progress


VERSION_1 = """{"version": 1,
"habits": [{"rules": "official", "habit": "breaks up two pairs", "asked": 3, "right": 2}],
"positions": [{"rules": "official", "card": "ones=3", "dice": "11666", "rolls_left": 2,
"habit": "breaks up two pairs", "streak": 0, "due": 13}]}"""


def test_version_1_opens_whole():
    progress = Progress.parse(VERSION_1.encode("utf-16"), OFFICIAL)
    assert list(progress.due(10)) == [(ys.Scorecard(OFFICIAL, "ones=3"), (1, 1, 6, 6, 6), 2)]
    assert not progress.due(9)
    assert progress.tallies == [("official", "breaks up two pairs", 3, 2)]
    assert Progress.parse(progress.to_text(), OFFICIAL) == progress


def after_answers(text, *moves):
    progress = Progress.parse(text, OFFICIAL)
    for move in moves:
        answer(progress, OPENING, move)
    return progress.history


def test_joining_counts_each_answer_once():
    common = after_answers(VERSION_1, "11").to_text()
    here, there = after_answers(common, "666", "666"), after_answers(common, "1")
    for both in here.joined(there), there.joined(here):
        for again in both, both.joined(here).joined(there).joined(History.parse(VERSION_1)):
            *_, asked, right = zip(*again.tallies("official"), strict=True)
            assert (sum(asked), sum(right)) == (7, 4)
            # It was missed on one side, so it comes back soon.
            assert sorted(row.streak for row in again.missed.values()) == [0, 0]


@pytest.mark.parametrize(
    ("old", "new", "asked"),
    [
        ('"asked": 3', '"asked": 5', 5),  # one continues the other
        ('"asked": 3, "right": 2', '"asked": 4, "right": 1', 7),
        ("breaks up two pairs", "zeroes the wrong box", 6),
    ],
)
def test_of_two_files_of_version_1_one_is_dropped_only_if_the_other_continues_it(old, new, asked):
    one, other = History.parse(VERSION_1), History.parse(VERSION_1.replace(old, new))
    assert one.joined(other).asked("official") == other.joined(one).asked("official") == asked


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (VERSION_1, ""),
        (VERSION_1, "[" * 100_000),
        (VERSION_1, "[]"),
        ("}]}", ""),
        ('"version": 1', '"version": true'),
        ('"habits"', '"other"'),
        ('"right": 2', '"right": 4'),
        ('"streak": 0', '"streak": -1'),
        ('"due": 13', '"due": "13"'),
        ("ones=3", "ones=7"),
        ("11666", "1166"),
        ('"rolls_left": 2', '"rolls_left": 3'),
    ],
    ids=lambda text: text[:20],
)
def test_damage_is_noticed(old, new):
    with pytest.raises(DamagedProgressError):
        Progress.parse(VERSION_1.replace(old, new), OFFICIAL)

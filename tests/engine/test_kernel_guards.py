"""The compiled modules are private, but they still refuse whatever could overrun them."""

import re

import numpy as np
import pytest

import twin
import yahtzee_solver as ys
from yahtzee_solver._native import episodes, forward, games
from yahtzee_solver._native.batch import Batch
from yahtzee_solver._native.cards import CardIndex
from yahtzee_solver._native.chances import TargetSolver, read_chances
from yahtzee_solver._native.duel import DuelChances, DuelIndex, DuelSolver
from yahtzee_solver._native.estimate import Estimate
from yahtzee_solver._native.lookup import Lookup, Policy
from yahtzee_solver._native.needs import NeedIndex
from yahtzee_solver._native.plan import Plan
from yahtzee_solver._native.reach import Reach
from yahtzee_solver._native.rules import RuleTables
from yahtzee_solver._native.solve import Solver
from yahtzee_solver._native.turn import TurnSolver
from yahtzee_solver._native.winning import WinChances, play_turns
from yahtzee_solver.engine.episodes import EPISODE
from yahtzee_solver.engine.games import new_games, no_counts
from yahtzee_solver.engine.kernels import rule_tables

pytestmark = pytest.mark.kernel

BASIC = ys.Rules.load()
RULES = rule_tables(BASIC)
CARDS = CardIndex(RULES)
VALUES = np.zeros(CARDS.shape)
FIELDS = np.ones((9, 4), np.int64)
ORDER = np.ones(1, np.intc)
POLICY = np.zeros((1, 3, 252), np.uint16)
START, LATE = (0, 0, False), (2**13 - 4, 0, False)
NEEDS = NeedIndex(RULES, LATE, 9, 0, 20)
CHANCES = np.zeros(NEEDS.size, np.float32)


def tables(**changes):
    sound = {
        "kernel": "baseline",
        "dice": 5,
        "rolls_a_turn": 3,
        "is_forced": False,
        "threshold": 63,
        "upper_bonus": 35,
        "yahtzee_bit": 1 << 11,
        "yahtzee_bonus": 0,
        "has_joker": False,
        "points": np.zeros((1, 13, 252), int),
        "alike_points": np.zeros((1, 4, 6, 21), int),
    }
    return RuleTables(**sound | changes)


def game(**fields):
    found = new_games(ys.Scorecard(BASIC), 1)
    for name, value in fields.items():
        found[name] = value
    return found


def step(**fields):
    games.step_games(RULES, game(**fields), no_counts(BASIC))


def observe(games, features=67, columns=45):
    outputs = np.empty((1, features), np.float32), np.empty((1, columns), np.uint8)
    episodes.Observer(RULES, 50).observe(games, *outputs)


def step_episode(count=1, columns=1, points=2, flags=4, **fields):
    rows = np.zeros(count, EPISODE), game(), game(**fields)
    outputs = game(), np.empty((points, 1), np.int64), np.empty((flags, 1), np.uint8)
    episodes.step_episodes(RULES, 9, *rows, np.zeros(columns, np.int64), *outputs)


def at_random(rows=1, **fields):
    games.move_at_random(RULES, 0, 0, 1, game(**fields), np.empty(rows, np.uint8))


def add_turns(policies, policy_of, start=START):
    forward.ForwardPass(RULES, start, False).add_turns(policies, np.int64(policy_of))


def chances_at(*ending, chances=CHANCES):
    read_chances(NEEDS, chances, 9, np.int32([ending]).T.copy(), np.empty(1))


def ending_chances(action, policy):
    TurnSolver(RULES, START).ending_chances(0, 2, action, policy)


def reach(root=LATE, places=4 * 64, certain=0, possible=20):
    return Reach(
        RULES, root, np.full(places, certain, np.uint16), np.full(places, possible, np.uint16)
    )


def duel(**bounds):
    index = DuelIndex(reach(**bounds), reach(**bounds), 0)
    index.start_of_each_pair()
    return index, np.zeros(index.size, np.float32)


def win_chances_at(chances, *ending, players=2, filled=LATE[0]):
    found = np.empty(1)
    chances.read(game(filled=filled).repeat(players), np.int32([ending]).T.copy(), found)
    return found[0]


def play_to_win(chances, opponents):
    play_turns(chances, Policy(CARDS, VALUES), 0, 0, game(), opponents, no_counts(BASIC))


REFUSALS = [
    (lambda: reach(places=9), "certain or possible has the wrong shape"),
    (lambda: reach((0, 64, False)), "there is no cell (0, 64, False)"),
    (
        lambda: DuelIndex(reach((2**13 - 1, 0, False), 64), reach(), 0),
        "there is no duel between these cards",
    ),
    (lambda: DuelIndex(reach(), reach(), 2**20), "the need 1048576 is out of range"),
    (lambda: DuelSolver(duel()[0], CHANCES[:1], 0.5), "chances has the wrong shape"),
    (
        lambda: DuelSolver(DuelIndex(reach(), reach(), 0), duel()[1], 0),
        "chances has the wrong shape",
    ),
    (lambda: DuelSolver(*duel(), 0.5)(0, 999), "there are no tasks 0 to 999"),
    (lambda: win_chances_at(WinChances(), 0, 0, 0, 0), "there are no chances"),
    (
        lambda: win_chances_at(DuelChances(*duel()), 0, 0, 0, 0, players=3),
        "players has the wrong shape",
    ),
    (lambda: win_chances_at(DuelChances(*duel()), 0, 0, 64, 0), "there is no ending (0, 0, 64, 0)"),
    (
        lambda: play_to_win(DuelChances(*duel()), game()),
        "there are no chances for this position",
    ),
    (lambda: play_to_win(DuelChances(*duel()), game()[:0]), "opponents has the wrong shape"),
    (lambda: Estimate(RULES, [None] * 9), "tables has the wrong shape"),
    (lambda: Estimate(RULES, [(NEEDS, CHANCES[1:]), None]), "chances has the wrong shape"),
    (lambda: play_to_win(Estimate(RULES, [None] * 2), game()), "there are no chances for player 0"),
    (lambda: tables(kernel="avx3"), "there is no kernel avx3 here"),
    (lambda: tables(dice=7), "found 7 for dice, expected 3 to 6"),
    (lambda: tables(rolls_a_turn=11), "found 11 for rolls, expected 1 to 10"),
    (lambda: tables(threshold=127), "found 127 for threshold, expected 1 to 126"),
    (lambda: tables(yahtzee_bonus=1001), "found 1001 for Yahtzee bonus, expected 0 to 1000"),
    (lambda: tables(yahtzee_bit=1 << 13), "the Yahtzee bit 8192 is no lower box"),
    (lambda: tables(points=np.zeros((1, 21, 252), int)), "found 21 for boxes, expected 6 to 20"),
    (
        lambda: tables(points=np.full((1, 13, 252), 60)),
        "found 60 for upper points, expected 0 to 5",
    ),
    (
        lambda: tables(points=np.full((1, 13, 252), 1)),
        "found 1 in upper box 1, expected a multiple of its face",
    ),
    (
        lambda: CardIndex(
            tables(points=np.zeros((1, 20, 252), int), yahtzee_bonus=1, threshold=99)
        ),
        "a table of 1048576 cards is too large",
    ),
    (lambda: CardIndex(RULES, 2**13), "there is no cell (8192, 0, False)"),
    (lambda: CardIndex(tables(is_forced=True), 2), "there is no cell (2, 0, False)"),
    (lambda: CardIndex(RULES, 1).row(2), "the cell (2, 0, False) is outside the table"),
    (lambda: Plan(RULES, 0), "found a stride of 0, expected 1 to 65536"),
    (lambda: Lookup(CARDS, None), "expected a table of shape (1, 8192, 64)"),
    (lambda: Lookup(CARDS, VALUES[:, :100]), "expected a table of shape (1, 8192, 64)"),
    (
        lambda: Lookup(CARDS, VALUES).best_action((0, 64, False), "12345", 0),
        "there is no cell (0, 64, False)",
    ),
    (
        lambda: Lookup(CARDS, VALUES).action_values(START, 252, 1),
        "there is no roll 252 with 1 rolls left",
    ),
    (lambda: Policy(CARDS, VALUES).write(game(), POLICY[:, :2].copy()), "out has the wrong shape"),
    (lambda: Policy(CARDS, VALUES).write(game(upper=64), POLICY), "there is no such position"),
    (lambda: Solver(CARDS, VALUES, ORDER)(0, 2), "there are no cards 0 to 2"),
    (lambda: Solver(CardIndex(RULES, 1), VALUES, ORDER), "expected a table of shape (1, 4096, 64)"),
    (
        lambda: Batch(CARDS, VALUES).action_values(FIELDS, np.empty((4, 44))),
        "out has the wrong shape",
    ),
    (
        lambda: Batch(CARDS, VALUES).best_actions(FIELDS, np.empty(5, np.int64)),
        "fields has the wrong shape",
    ),
    (
        lambda: Batch(CARDS, VALUES).state_values(FIELDS[:2], np.empty(4)),
        "fields has the wrong shape",
    ),
    (
        lambda: Batch(CARDS, VALUES).judge(game(), np.empty(3), None),
        "losses has the wrong shape",
    ),
    (lambda: TurnSolver(RULES, (-1, 0, False)), "there is no cell (-1, 0, False)"),
    (lambda: TurnSolver(RULES, START).solve(np.zeros(1), False), "worths has the wrong shape"),
    (lambda: TurnSolver(RULES, START).every_move(3), "there is no roll 0 with 3 rolls left"),
    (
        lambda: TurnSolver(RULES, START).action_values(-1, 0),
        "there is no roll -1 with 0 rolls left",
    ),
    (lambda: ending_chances(475, POLICY[0]), "there is no action 475 with 2 rolls left"),
    (lambda: ending_chances(0, POLICY[0, :1]), "policy has the wrong shape"),
    (lambda: ending_chances(0, POLICY[0] + 999), "there is no box 537 to fill"),
    (lambda: games.GameDice(RULES, 0, 0).roll(0, 0, 462), "there is no such node"),
    (lambda: games.roll_games(RULES, 0, 0, game(action=-1)), "there is no such node"),
    (lambda: games.read_columns(RULES, game(), np.int64([])), "columns has the wrong shape"),
    (lambda: games.read_columns(RULES, game(roll=252), np.int64([0])), "there is no such position"),
    (lambda: observe(game(), features=66), "features has the wrong shape"),
    (lambda: observe(game(), columns=44), "masks has the wrong shape"),
    (lambda: observe(game(roll=252)), "there is no such position"),
    (lambda: step_episode(columns=2), "columns has the wrong shape"),
    (lambda: step_episode(points=1), "points has the wrong shape"),
    (lambda: step_episode(flags=3), "flags has the wrong shape"),
    (lambda: step_episode(rolls_left=3), "there is no such position"),
    (
        lambda: episodes.begin_episodes(RULES, np.zeros(2, EPISODE), game()),
        "games has the wrong shape",
    ),
    (lambda: step_episode(count=2), "games has the wrong shape"),
    (lambda: at_random(rows=2), "is_random has the wrong shape"),
    (lambda: at_random(filled=2**13 - 1, rolls_left=0), "there is no such move"),
    (
        lambda: Batch(CARDS, VALUES).label(FIELDS, np.empty((4, 44)), np.empty(4, np.int64)),
        "values has the wrong shape",
    ),
    (
        lambda: Batch(CARDS, VALUES).label(FIELDS, np.empty((3, 45)), np.empty(4, np.int64)),
        "best has the wrong shape",
    ),
    (
        lambda: Batch(CARDS, VALUES).judge(game(), np.empty(1), np.empty(2, np.int64)),
        "best has the wrong shape",
    ),
    (
        lambda: Batch(CARDS, VALUES).judge(game(action=475), np.empty(1), None),
        "there is no such position",
    ),
    (lambda: step(action=475), "there is no such position"),
    (lambda: step(score=2**31 - 1), "there is no such position"),
    (lambda: step(rolls_left=0), "there is no such move"),
    (lambda: step(filled=1, action=462), "there is no such move"),
    (
        lambda: games.step_games(RULES, game(), np.zeros((2, 13), np.int64)),
        "counts has the wrong shape",
    ),
    (
        lambda: games.TableGames(Policy(CARDS, VALUES), 0, 0, np.zeros((1, 14), np.int64)),
        "counts has the wrong shape",
    ),
    (lambda: add_turns(POLICY[:, :2].copy(), [0]), "policies has the wrong shape"),
    (lambda: add_turns(POLICY, [1]), "there is no policy 1"),
    (lambda: add_turns(POLICY, [0, 0]), "there are no more states in this layer"),
    (lambda: add_turns(POLICY, [0]), "there is no box -462 to fill"),
    (lambda: add_turns(POLICY + 462, [0], (1, 0, False)), "there is no box 0 to fill"),
    (
        lambda: forward.ForwardPass(RULES, START, False).write_states(
            new_games(ys.Scorecard(BASIC), 2)
        ),
        "out has the wrong shape",
    ),
    (
        lambda: forward.next_rolls(RULES, POLICY[0], np.ones((3, 251), np.uint8)),
        "can_occur has the wrong shape",
    ),
    (lambda: NeedIndex(RULES, (2**13, 0, False), 9, 0, 0), "there is no cell (8192, 0, False)"),
    (lambda: TargetSolver(NEEDS, CHANCES[1:], ORDER), "chances has the wrong shape"),
    (lambda: TargetSolver(NEEDS, CHANCES, ORDER)(0, 2), "there are no cards 0 to 2"),
    (lambda: chances_at(0, 0, 0, 0, chances=CHANCES[1:]), "chances has the wrong shape"),
    (lambda: chances_at(0, 0, 0), "endings has the wrong shape"),
    (lambda: chances_at(0, 0, 64, 0), "there is no cell (0, 64, 0)"),
]


@pytest.mark.parametrize(("call", "message"), REFUSALS)
def test_out_of_range(call, message):
    with pytest.raises(ValueError, match=f"^{re.escape(message)}$"):
        call()


@pytest.mark.parametrize("name", ["basic", "forced-yatzy", "generala"])
def test_a_table_of_nonsense_stays_in_bounds(name):
    rules = ys.Rules.load(name)
    cards = CardIndex(rule_tables(rules))
    values, counts = np.full(cards.shape, np.nan), no_counts(rules)
    column = ys.Table(rules, values).best_actions([0], 0, 0, [[1, 2, 3, 4, 5]], 2)[0]
    assert 0 <= column < 32 + len(rules.boxes)
    packed = np.random.default_rng(0).integers(0, 2**64, 1000, np.uint64)
    games.TableGames(Policy(cards, values), 0, 0, counts).play_turn(packed, 0)
    assert counts.min() >= 0


@pytest.mark.parametrize(("certain", "possible"), [(0, 0), (900, 3), (0, 65535)])
def test_a_duel_with_nonsense_for_bounds_stays_in_bounds(certain, possible):
    index, chances = duel(certain=certain, possible=possible)
    for start, stop, _ in index.layers():
        DuelSolver(index, chances, 0.5)(start, stop)
    for filled in (0, LATE[0] + 1, 2**13 - 1):
        assert 0 <= win_chances_at(DuelChances(index, chances), 65535, filled, 5, 0) <= 1


@pytest.mark.parametrize("dice", [3, 6])
def test_the_busiest_plan_fits(kernel, dice):
    rng = np.random.default_rng(0)
    rules = BASIC.replace(
        dice=dice,
        remove=BASIC.boxes[6:],
        boxes={"yahtzee": {"alike": [dice], "pays": 50, "first_roll": 900}},
        upper_threshold=1,
        joker="free",
        yahtzee_bonus=1000,
    )
    for name in "abcdefg":
        rules = rules.with_box(name, lambda dice: int(rng.integers(1, 1001)))
    for name in "hijklm":
        rules = rules.with_box(name, pays="sum", plus=int(rng.integers(480)), first_roll=480)
    cards = CardIndex(rule_tables(rules), one_row=True)
    values = np.zeros(cards.shape)
    Solver(cards, values, np.zeros(1, np.intc))(0, 1)
    turn = twin.Turn(ys.State(rules), lambda earned, after: earned)
    assert values[0, 0, 0] == pytest.approx(turn.value)
    assert ys.expected_remaining(ys.State(rules), single_turn=True) == pytest.approx(turn.value)

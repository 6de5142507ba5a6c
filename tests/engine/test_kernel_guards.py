"""The compiled modules are private, but they still refuse whatever could overrun them."""

from types import SimpleNamespace

import numpy as np
import pytest

import twin
import yahtzee_solver as ys
from yahtzee_solver._native import episodes, forward, games
from yahtzee_solver._native.asking import Asker, Seat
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
from yahtzee_solver._native.store import ValueStore
from yahtzee_solver._native.turn import TurnSolver
from yahtzee_solver._native.winning import WinChances, play_turns
from yahtzee_solver.engine.episodes import EPISODE
from yahtzee_solver.engine.games import new_games, no_counts
from yahtzee_solver.engine.kernels import ActionNumbers, rule_tables

pytestmark = pytest.mark.kernel

BASIC = ys.Rules.load()
RULES = rule_tables(BASIC)
FIELDS = np.ones((10, 4), np.int64)
ORDER = np.ones(1, np.intc)
FOUR = np.empty(4, np.int64)
FIRST_BOX, FULL = 462, 2**13 - 1  # as an action, and as the filled boxes
POLICY = np.full((1, 3, 252), FIRST_BOX, np.uint16)
START, LATE = (0, 0, False), (FULL - 3, 0, False)
NEEDS = NeedIndex(RULES, LATE, 99, 0, 20)
CHANCES = np.zeros(NEEDS.size, np.float32)


def tables(boxes=13, pays=0, threshold=63, upper_bonus=35, **changes):
    sound = {
        "kernel": "baseline",
        "dice": 5,
        "rolls_a_turn": 3,
        "is_forced": False,
        "upper_bonuses": [0] * threshold + [upper_bonus],
        "yahtzee_bit": 1 << 11,
        "yahtzee_bonus": 0,
        "has_joker": False,
        "points": np.full((1, boxes, 252), pays),
        "alike_points": np.zeros((1, 4, 6, 21), int),
    }
    return RuleTables(**sound | changes)


def store(rules=RULES, root=0, is_whole=True, value=0.0):
    found = ValueStore(CardIndex(rules, root), is_whole)
    found.hold(np.full(found.size, value))
    return found


def empty_store(array=None):
    """It takes one number."""
    found = ValueStore(CardIndex(RULES, FULL), False)
    if array is not None:
        found.hold(array)
    return found


STORE, COMPACT = store(), store(root=1, is_whole=False)
LOOKUP, BATCH, AVERAGES = (kernel(RULES, STORE) for kernel in (Lookup, Batch, Policy))


def has(carry, filled=0, **changes):
    ValueStore(CardIndex(tables(extra_rolls=2, **changes)), False).has((filled, 0, carry))


def game(**fields):
    found = new_games(ys.Scorecard(BASIC), 1)
    for name, value in fields.items():
        found[name] = value
    return found


def step(counts=14, **fields):
    games.step_games(RULES, game(**fields), np.zeros((2, counts), np.int64))


def observe(features=67, columns=45, **fields):
    outputs = np.empty((1, features), np.float32), np.empty((1, columns), np.uint8)
    episodes.Observer(RULES, 50).observe(game(**fields), *outputs)


def step_episode(count=1, columns=1, points=2, flags=4, **fields):
    rows = np.zeros(count, EPISODE), game(), game(**fields)
    outputs = game(), np.empty((points, 1), np.int64), np.empty((flags, 1), np.uint8)
    episodes.step_episodes(RULES, 9, *rows, np.zeros(columns, np.int64), *outputs)


def at_random(rows=1, **fields):
    games.move_at_random(RULES, 0, 0, 1, game(**fields), np.empty(rows, np.uint8))


def judge(losses=1, best=1, **fields):
    BATCH.judge(game(**fields), np.empty(losses), np.empty(best, np.int64))


def add_turns(policies=POLICY, policy_of=(0,), start=START):
    forward.ForwardPass(RULES, start, False).add_turns(policies, np.int64(policy_of))


def chances_at(ending=(0, 0, 0, 0), chances=CHANCES):
    read_chances(NEEDS, chances, 9, np.int32([ending]).T.copy(), np.empty(1))


def turn(cell=START, missing=0):
    solver = TurnSolver(RULES, cell)
    solver.solve(np.zeros(solver.endings().shape[1] - missing), False)
    return solver


def reach(root=LATE, places=4 * 64, certain=0, possible=20):
    return Reach(
        RULES, root, np.full(places, certain, np.uint16), np.full(places, possible, np.uint16)
    )


def duel(**bounds):
    index = DuelIndex(reach(**bounds), reach(**bounds), 0)
    index.start_of_each_pair()
    return index, np.zeros(index.size, np.float32)


def win_chances_at(chances, ending=(0, 0, 0, 0), players=2):
    found = np.empty(1)
    chances.read(game(filled=LATE[0]).repeat(players), np.int32([ending]).T.copy(), found)
    return found[0]


def play_to_win(chances, opponents=1, filled=LATE[0]):
    mine, theirs = game(filled=LATE[0]), game(filled=filled).repeat(opponents)
    play_turns(chances, AVERAGES, 0, 0, mine, theirs, no_counts(BASIC))


def table_games(policy=AVERAGES, cell=START, count=1, rows=2):
    return games.TableGames(policy, cell, 0, 0, np.zeros(count, np.int32), no_counts(BASIC)[:rows])


def asker(**changes):
    return Asker(RULES, SimpleNamespace(**vars(ActionNumbers(BASIC)) | changes))


def first_box(card, dice, rolls_left):
    return ys.Score(card.open[0])


def ask(answer=FIRST_BOX, **fields):
    """The numbering of the moves says that the player's move is this action."""
    moves = {"plain_moves": {"ones": answer}, "checked_number": lambda *_: answer}
    asker(**moves).ask(first_box, [ys.State()], game(**fields))


def sit(row=0, turns=1, rows=2, **fields):
    moves = asker(checked_number=lambda *_: FIRST_BOX)
    seat = Seat(moves, game(**fields), no_counts(BASIC)[:rows], 0, 0, 0, bytearray())
    seat.play_turns(lambda *_: None, ys.Scorecard(), row, turns)


DUEL, DUEL_CHANCES = duel()
TO_WIN = DuelChances(DUEL, DUEL_CHANCES)

# A call, an argument that it takes, and then those that it must refuse.
GUARDS = {
    "rules: kernel": (lambda x: tables(kernel=x), "baseline", "avx3"),
    "rules: dice": (lambda x: tables(dice=x), 5, 7),
    "rules: rolls": (lambda x: tables(rolls_a_turn=x), 10, 11),
    "rules: threshold": (lambda x: tables(threshold=x), 126, 127),
    "rules: Yahtzee bonus": (lambda x: tables(yahtzee_bonus=x), 1000, 1001),
    "rules: Yahtzee bit": (lambda x: tables(yahtzee_bit=x), 1 << 12, 1 << 13),
    "rules: boxes": (lambda x: tables(boxes=x), 20, 21),
    "rules: upper points": (lambda x: tables(pays=x), 0, 60, 1),
    "rules: extra rolls": (lambda x: tables(extra_rolls=x), 10, 11, -1),
    "rules: spare rolls": (has, 5, 6, -1),
    "rules: saved rolls": (lambda x: has(x, filled=3, saves_rolls=True), 13, 14),
    "cards: size": (
        lambda x: forward.ForwardPass(tables(boxes=x, yahtzee_bonus=1, threshold=99), START, False),
        13,
        20,
    ),
    "cards: root": (lambda x: CardIndex(RULES, x), FULL, FULL + 1),
    "cards: forced root": (lambda x: CardIndex(tables(is_forced=True), x), 1, 2),
    "store: one row": (lambda x: ValueStore(CardIndex(RULES, 0, True), *x), (1, 1), (0, 1), (1, 0)),
    "store: array": (empty_store, np.ones(1), np.ones(2), np.ones((1, 1)), np.ones(1, int)),
    "store: floats": (empty_store, np.ones(1, "f4"), np.ones(0, "f4"), np.ones(1, "f2")),
    "store: strides": (
        lambda x: ValueStore(CardIndex(RULES, FULL), True).hold(x),
        np.ones(64),
        np.ones(64)[::-1],
        np.broadcast_to(1.0, 64),
    ),
    "store: twice": (lambda x: empty_store(x).hold(np.ones(1)), None, np.ones(1)),
    "store: empty": (lambda x: empty_store(x).read(np.int32([[FULL], [0], [0]])), np.ones(1), None),
    "store: has": (lambda x: COMPACT.has((0, x, 0)), 63, 64),
    "store: cells": (
        lambda x: COMPACT.read(np.int32([x]).T.copy()),
        (1, 5, 0),
        *[(1, 6, 0), (0, 0, 0), (1, 0, 2), (FULL + 1, 0, 0), (1, 0)],
    ),
    "store: starts": (COMPACT.card_starts, 2**30, 0),
    "plan: stride": (lambda x: Plan(RULES, x), 1, 0),
    "solver: cards": (lambda x: Solver(store(), ORDER)(0, x), 1, 2),
    "solver: table": (
        lambda x: Solver(empty_store(x), ORDER),
        np.ones(1),
        np.frombuffer(bytes(8)),
        None,
    ),
    "lookup: table": (lambda x: Lookup(RULES, empty_store(x)), np.ones(1), None),
    "lookup: rules": (
        lambda x: Lookup(tables(**x), STORE),
        {},
        *[{"boxes": 14}, {"threshold": 64}, {"lockable_boxes": 64}, {"is_forced": True}],
        *[{"extra_rolls": 1}, {"saves_rolls": True}, {"rolls_a_turn": 4}],
    ),
    "lookup: compact": (
        lambda x: Lookup(RULES, COMPACT).action_values(x, 0, 1),
        (1, 5, 0),
        (1, 6, 0),
        START,
    ),
    "lookup: cell": (lambda x: LOOKUP.best_action((0, x, False), "12345", 0), 63, 64),
    "lookup: roll": (lambda x: LOOKUP.action_values(START, x, 1), 251, 252),
    "policy: out": (lambda x: AVERAGES.write(game(), POLICY[:, :x].copy()), 3, 2),
    "policy: cell": (lambda x: AVERAGES.write(game(upper=x), POLICY.copy()), 63, 64),
    "batch: columns": (lambda x: BATCH.action_values(FIELDS, np.empty((4, x))), 45, 44),
    "batch: rows": (lambda x: BATCH.best_actions(FIELDS, np.empty(x, np.int64)), 4, 5),
    "batch: fields": (lambda x: BATCH.state_values(FIELDS[:x], np.empty(4)), 4, 3),
    "label": (lambda x: BATCH.label(FIELDS, np.empty(x), FOUR), (4, 45), (4, 44), (3, 45)),
    "judge: losses": (lambda x: judge(losses=x), 1, 3),
    "judge: best": (lambda x: judge(best=x), 1, 2),
    "judge: action": (lambda x: judge(action=x), 474, 475),
    "turn: cell": (lambda x: TurnSolver(RULES, (x, 0, False)), 0, -1),
    "turn: worths": (lambda x: turn(missing=x), 0, 1),
    "turn: rolls left": (lambda x: turn().every_move(x), 2, 3),
    "turn: roll": (lambda x: turn().action_values(x, 0), 0, -1),
    "turn: action": (lambda x: turn().ending_chances(0, 2, x, POLICY[0]), 474, 475),
    "turn: policy": (lambda x: turn().ending_chances(0, 2, 0, POLICY[0, :x]), 3, 1),
    "turn: box": (lambda x: turn().ending_chances(0, 2, 0, POLICY[0] + x), 12, 537),
    "roll: held": (lambda x: games.roll_games(RULES, 0, 0, game(action=x)), 461, 462, -1),
    "columns: rows": (lambda x: games.read_columns(RULES, game(), np.int64(x)), [0], []),
    "columns: roll": (lambda x: games.read_columns(RULES, game(roll=x), np.int64([0])), 251, 252),
    "at random: rows": (lambda x: at_random(rows=x), 1, 2),
    "at random: card": (lambda x: at_random(filled=x, rolls_left=0), FULL - 1, FULL),
    "step: action": (lambda x: step(action=x), 474, 475),
    "step: score": (lambda x: step(score=x), 1000, 2**31 - 1),
    "step: keep": (lambda x: step(rolls_left=x), 1, 0),
    "step: box": (lambda x: step(filled=x, action=FIRST_BOX), 2, 1),
    "step: counts": (lambda x: step(counts=x), 14, 13),
    "games: counts": (lambda x: table_games(rows=x), 2, 1),
    "games: count": (lambda x: table_games(count=x), games.MOST_GAMES, games.MOST_GAMES + 1),
    "games: cell": (lambda x: table_games(cell=x), (0, 63, 0), (0, 64, 0), (0, 0, 2), (-1, 0, 0)),
    "games: full card": (lambda x: table_games(cell=(x, 0, 0)).play_turn(), FULL - 1, FULL),
    "asker: rolls": (lambda x: asker(rolls=x), BASIC.lattice.rolls, BASIC.lattice.rolls[1:], None),
    "asker: state": (lambda x: ask(number=x), 0, 1, -1),
    "asker: roll": (lambda x: ask(roll=x), 251, 252),
    "asker: action": (ask, FIRST_BOX + 12, FIRST_BOX + 13, 2, -1, 2**31 - 1),
    "seat: counts": (lambda x: sit(rows=x), 2, 1),
    "seat: row": (sit, 0, 1, -1),
    "seat: position": (lambda x: sit(rolls_left=x), 2, 3),
    "seat: card": (lambda x: sit(filled=x), FULL - 1, FULL),
    "seat: box": (lambda x: sit(turns=x), 1, 2),
    "observe: features": (lambda x: observe(features=x), 67, 66),
    "observe: masks": (lambda x: observe(columns=x), 45, 44),
    "observe: roll": (lambda x: observe(roll=x), 251, 252),
    "episodes: begin": (
        lambda x: episodes.begin_episodes(RULES, np.zeros(x, EPISODE), game()),
        1,
        2,
    ),
    "episodes: count": (lambda x: step_episode(count=x), 1, 2),
    "episodes: columns": (lambda x: step_episode(columns=x), 1, 2),
    "episodes: points": (lambda x: step_episode(points=x), 2, 1),
    "episodes: flags": (lambda x: step_episode(flags=x), 4, 3),
    "episodes: rolls left": (lambda x: step_episode(rolls_left=x), 2, 3),
    "forward: policies": (add_turns, POLICY, POLICY[:, :2].copy(), POLICY - FIRST_BOX),
    "forward: policy of": (lambda x: add_turns(policy_of=x), [0], [1], [0, 0]),
    "forward: box": (lambda x: add_turns(start=(x, 0, False)), 2, 1),
    "forward: out": (
        lambda x: forward.ForwardPass(RULES, START, False).write_states(game().repeat(x)),
        1,
        2,
    ),
    "forward: rolls": (
        lambda x: forward.next_rolls(RULES, POLICY[0], np.ones((3, x), np.uint8)),
        252,
        251,
    ),
    "needs: root": (lambda x: NeedIndex(RULES, (x, 0, False), 9, 0, 0), FULL, FULL + 1),
    "targets: chances": (lambda x: TargetSolver(NEEDS, CHANCES[x:], ORDER), 0, 1),
    "targets: cards": (lambda x: TargetSolver(NEEDS, CHANCES.copy(), ORDER)(0, x), 1, 2),
    "read: chances": (lambda x: chances_at(chances=CHANCES[x:]), 0, 1),
    "read: ending": (chances_at, (0, 0, 63, 0), (0, 0, 64, 0), (0, 0, 0)),
    "reach: places": (lambda x: reach(places=x), 4 * 64, 9),
    "reach: root": (lambda x: reach((LATE[0], x, False)), 63, 64),
    "duel: card": (lambda x: DuelIndex(reach(*x), reach(), 0), (), ((FULL, 0, False), 64)),
    "duel: need": (lambda x: DuelIndex(reach(), reach(), x), 2**20 - 1, 2**20),
    "duel: chances": (lambda x: DuelSolver(DUEL, DUEL_CHANCES[x:], 0.5), 0, 1),
    "duel: index": (lambda x: DuelSolver(x, DUEL_CHANCES, 0), DUEL, DuelIndex(reach(), reach(), 0)),
    "duel: tasks": (lambda x: DuelSolver(*duel(), 0.5)(0, x), 1, 999),
    "win: chances": (win_chances_at, TO_WIN, WinChances()),
    "win: players": (lambda x: win_chances_at(TO_WIN, players=x), 2, 3),
    "win: ending": (lambda x: win_chances_at(TO_WIN, (0, 0, x, 0)), 63, 64),
    "win: position": (lambda x: play_to_win(TO_WIN, filled=x), LATE[0], 0),
    "win: opponents": (lambda x: play_to_win(TO_WIN, opponents=x), 1, 0),
    "estimate: players": (lambda x: Estimate(RULES, [None] * x), 8, 9),
    "estimate: chances": (lambda x: Estimate(RULES, [(NEEDS, CHANCES[x:]), None]), 0, 1),
    "estimate: table": (
        lambda x: play_to_win(Estimate(RULES, [x, None]), filled=FULL),
        (NEEDS, CHANCES),
        None,
    ),
}


@pytest.mark.parametrize("name", GUARDS)
def test_only_the_bad_argument_is_refused(name):
    call, good, *bad = GUARDS[name]
    call(good)
    for argument in bad:
        with pytest.raises(ValueError):  # noqa: PT011 (the wording is private)
            call(argument)


@pytest.mark.parametrize("is_whole", [True, False])
@pytest.mark.parametrize("name", ["basic", "forced-yatzy", "generala"])
def test_a_table_of_nonsense_stays_in_bounds(name, is_whole):
    rules = ys.Rules.load(name)
    kernel, counts = rule_tables(rules), no_counts(rules)
    nonsense, column = store(kernel, 0, is_whole, np.nan), np.empty(1, np.int64)
    assert Batch(kernel, nonsense).best_actions(np.int64([[0] * 4 + [2] * 6]).T.copy(), column) < 0
    assert 0 <= column[0] < 32 + len(rules.boxes)
    scores = np.zeros(1000, np.int32)
    played = games.TableGames(Policy(kernel, nonsense), START, 0, 0, scores, counts)
    for _ in rules.boxes:
        played.play_turn()
    assert counts.min() >= 0


@pytest.mark.parametrize("state", [(0, 0, 0, 0), (1, 6, 0, 0), (1, 0, 2, 0), (1, 0, 0, 1)])
def test_a_batch_names_the_row_that_its_table_lacks(state):
    fields = np.int64([(1, 5, 0, 0), state]).T.copy()
    assert Batch(RULES, COMPACT).state_values(fields, np.empty(2)) == 1


@pytest.mark.parametrize("lockable_boxes", [0, -1])
@pytest.mark.parametrize("saves_rolls", [False, True])
@pytest.mark.parametrize("is_whole", [True, False])
def test_the_most_spare_rolls_fit(kernel, is_whole, saves_rolls, lockable_boxes):
    """Every box pays nothing, so anything else in a result was read from outside the table."""
    most = {"boxes": 20, "rolls_a_turn": 10, "extra_rolls": 10, "threshold": 126, "upper_bonus": 0}
    rules = tables(kernel=kernel, saves_rolls=saves_rolls, lockable_boxes=lockable_boxes, **most)
    full = 2**20 - 1
    root, spare = full - 2**11 - 2**19, 10 + 9 * 18 * saves_rolls
    values = ValueStore(CardIndex(rules, root), is_whole)
    memory = np.full(3 * values.size, np.nan)
    values.hold(inside := memory[values.size : -values.size])
    inside[:] = 0
    Solver(values, np.intc([full - 2**11, full - 2**19, root]))(0, 3)
    cell, counts = (root, 0, 2 * spare), np.zeros((2, 21), np.int64)
    assert set(Lookup(rules, values).action_values(cell, 7, 9).values()) == {0}
    played = games.TableGames(Policy(rules, values), cell, 0, 0, np.zeros(20_000, np.int32), counts)
    for _ in range(2):
        played.play_turn()
        assert not played.expected_scores().any()
    assert not inside.any()
    assert np.isnan(memory).sum() == 2 * values.size


@pytest.mark.parametrize(("certain", "possible"), [(0, 0), (900, 3), (0, 65535)])
def test_a_duel_with_nonsense_for_bounds_stays_in_bounds(certain, possible):
    index, chances = duel(certain=certain, possible=possible)
    for start, stop, _ in index.layers():
        DuelSolver(index, chances, 0.5)(start, stop)
    for filled in (0, LATE[0] + 1, FULL):
        assert 0 <= win_chances_at(DuelChances(index, chances), (65535, filled, 5, 0)) <= 1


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
    one_row = ValueStore(CardIndex(rule_tables(rules), one_row=True), True, True)
    one_row.hold(values := np.zeros(one_row.size))
    Solver(one_row, np.zeros(1, np.intc))(0, 1)
    turn = twin.Turn(ys.State(rules), lambda earned, after: earned)
    assert values[0] == pytest.approx(turn.value)
    assert ys.expected_remaining(ys.State(rules), single_turn=True) == pytest.approx(turn.value)


def test_games_stay_inside_their_table():
    store = ValueStore(CardIndex(RULES, BASIC.all_filled), False)
    store.hold(np.zeros(store.size))
    policy, early = Policy(RULES, store), game(filled=7, upper=28)
    with pytest.raises(ValueError, match="no such cell"):
        games.TableGames(policy, (7, 28, 0), 0, 0, np.zeros(1, np.int32), no_counts(BASIC))
    with pytest.raises(ValueError, match="no such cell"):
        policy.write(early, np.zeros((1, 3, 252), np.uint16))

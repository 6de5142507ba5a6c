"""The compiled modules are private, but they still refuse whatever could overrun them."""

import numpy as np
import pytest

import twin
import yahtzee_solver as ys
from yahtzee_solver._native import games
from yahtzee_solver._native.batch import Batch
from yahtzee_solver._native.lookup import Lookup
from yahtzee_solver._native.model import Model
from yahtzee_solver._native.policy import Policy
from yahtzee_solver._native.solve import Solver
from yahtzee_solver._native.spans import Spans
from yahtzee_solver._native.spread import Spread
from yahtzee_solver._native.target import TargetLookup, TargetSolver
from yahtzee_solver._native.turn_baseline import KERNEL
from yahtzee_solver.engine.kernels import model_for

pytestmark = pytest.mark.kernel

RULES = ys.Rules.load()
MODEL = model_for(RULES, "baseline")
VALUES = np.zeros((1, 2**13, 64))
FIELDS = np.ones((9, 4), np.int64)
ONE = np.ones(1, np.int32)
POLICY = np.zeros((1, 3, 252), np.uint16)
LATE = 2**13 - 4, 0, False
SPANS = Spans(MODEL, LATE, 9, 0, 20)
CHANCES = np.zeros(SPANS.size, np.float32)
FIVE_ALIKE = np.zeros((4, 6, 19), int)


@pytest.mark.parametrize(
    "call",
    [
        lambda: Model(None, RULES.roll_points, FIVE_ALIKE, 11, 3, 63, 35, 0),
        lambda: Model(KERNEL, np.zeros((19, 252), int), FIVE_ALIKE, 11, 3, 63, 35, 0),
        lambda: Model(KERNEL, np.full((13, 252), 60), FIVE_ALIKE, 11, 3, 63, 35, 0),
        lambda: Model(KERNEL, RULES.roll_points, FIVE_ALIKE, 13, 3, 63, 35, 0),
        lambda: Model(KERNEL, RULES.roll_points, FIVE_ALIKE, 11, 3, 106, 35, 0),
        lambda: Lookup(MODEL, None),
        lambda: Lookup(MODEL, VALUES[:, :100]),
        lambda: Lookup(MODEL, VALUES).best_action((2**13, 0, False), 0, 0),
        lambda: Lookup(MODEL, VALUES).action_values((0, 0, False), 252, 1),
        lambda: Lookup(MODEL, VALUES).best_action((0, 0, False), 0, 3),
        lambda: Lookup(MODEL, VALUES).turn_value((0, 64, False)),
        lambda: games.roll_dice(0, 0, 0, 0, 462),
        lambda: games.roll_many(0, np.zeros(1, np.int64), 0, 0, np.int32([-1])),
        lambda: games.read_columns(MODEL, ONE, ONE + 251, 1, np.zeros(1, np.int64), ONE),
        lambda: games.fill_many(MODEL, ONE, ONE, ONE + 12, np.zeros((1, 13), np.int32), ONE),
        lambda: games.TableGames(Policy(MODEL, VALUES), 0, 0, np.zeros((2, 13), np.int64)),
        lambda: Policy(MODEL, VALUES).write(ONE, POLICY[:, :2].copy()),
        lambda: Spread(MODEL, (0, 0, False), False).add_turns(POLICY, np.ones(1, np.int64)),
        lambda: Spread(MODEL, (0, 0, False), False).add_turns(POLICY, np.zeros(2, np.int64)),
        lambda: Spread(MODEL, (0, 0, False), False).add_turns(POLICY, np.zeros(1, np.int64)),
        lambda: Spread(MODEL, (1, 0, False), False).add_turns(POLICY + 462, np.zeros(1, np.int64)),
        lambda: Spans(MODEL, (2**13, 0, False), 9, 0, 0),
        lambda: TargetSolver(SPANS, CHANCES[1:], ONE),
        lambda: TargetSolver(SPANS, CHANCES, ONE)(0, 2),
        lambda: TargetLookup(SPANS, CHANCES[1:]),
        lambda: TargetLookup(SPANS, CHANCES).chance((0, 0, False), 5),
        lambda: TargetLookup(SPANS, CHANCES).chance(LATE, 10),
        lambda: TargetLookup(SPANS, CHANCES).action_chances(LATE, 9, 252, 0),
        lambda: Solver(MODEL, VALUES, np.zeros(3, np.intc))(0, 4),
        lambda: Batch(MODEL, VALUES).action_values(FIELDS, np.empty((4, 44))),
        lambda: Batch(MODEL, VALUES).best_actions(FIELDS, np.empty(5, np.int64)),
        lambda: Batch(MODEL, VALUES).state_values(FIELDS[:2], np.empty(4)),
    ],
)
def test_out_of_range(call):
    with pytest.raises(ValueError, match=r"expected|there (is|are) no|outside|match|PyCapsule"):
        call()


def test_a_table_of_nonsense_stays_in_bounds():
    table = ys.Table(RULES, np.full(VALUES.shape, np.nan))
    assert 0 <= table.best_actions([0], 0, 0, [[1, 2, 3, 4, 5]], 2)[0] < 45


def test_the_busiest_plan_fits(kernel):
    rules = ys.Rules.load("yacht").replace(upper_threshold=1, joker="free", yahtzee_bonus=1000)
    rng = np.random.default_rng(0)
    for name in "abcdef":
        rules = rules.with_box(name, lambda dice: int(rng.integers(1, 1001)))
    model, values = model_for(rules, kernel), np.zeros((2, 2**18, 2))
    Solver(model, values, np.zeros(1, np.intc))(0, 1)
    turn = twin.Turn(ys.State(rules), lambda earned, after: earned)
    assert values[0, 0, 0] == pytest.approx(turn.value)
    assert Lookup(model, values).turn_value((0, 0, False)) == pytest.approx(turn.value)

"""Whatever Python gives the column kernels, they answer or raise."""

import random
from contextlib import suppress

import numpy as np
import pytest

from column_twin import random_rules
from yahtzee_solver._native import column_games
from yahtzee_solver._native.column_turn import ColumnTurn
from yahtzee_solver._native.columns import ColumnRules, Later
from yahtzee_solver._native.endgame import Endgame, column_states
from yahtzee_solver._native.network import Network
from yahtzee_solver.engine.columns.values import column_rules
from yahtzee_solver.engine.kernels import chosen_kernel, new_rule_tables
from yahtzee_solver.rules.rules import Rules

pytestmark = pytest.mark.kernel

YAMB = Rules.load("yamb")
GAME, EMPTY = column_rules(YAMB), ((0, 0, 0, 0, 0),) * 4
TABLES = new_rule_tables(YAMB, chosen_kernel())
TURN = ColumnTurn(Later(GAME), True)
KEYS = [np.array([36], np.int64)] * 4


@pytest.mark.parametrize(
    "call",
    [
        lambda: ColumnRules(TABLES, [], (0, 0, 0), 3, 0),
        lambda: ColumnRules(TABLES, [(0, 1, 1)] * 7, (0, 0, 0), 3, 0),
        lambda: ColumnRules(TABLES, [(0, 1, 8)] * 2, (0, 0, 0), 3, 0),
        lambda: ColumnRules(TABLES, [(0, 1, 0)], (0, 0, 0), 3, 0),
        lambda: ColumnRules(TABLES, [(0, 1, 1)], (64, 0, 0), 3, 0),
        lambda: ColumnRules(TABLES, [(0, 1, 1)], (64, 128, 256), 3, 0),
        lambda: ColumnRules(TABLES, [(0, 1, 1)], (0, 0, 0), 11, 0),
        lambda: TURN.value(EMPTY[1:]),
        lambda: TURN.value(None),
        lambda: TURN.value(((2**13, 0, 0, 0, 0),) * 4),
        lambda: TURN.value(((0, 0, 0, 37, 0),) * 4),
        lambda: TURN.best_action(((2**13 - 1, 0, 0, 0, 0),) * 4, 0, 0, True, -1),
        lambda: TURN.best_action(EMPTY, 462, 0, True, -1),
        lambda: TURN.best_action(EMPTY, 0, 3, True, -1),
        lambda: TURN.best_action(((1, 0, 0, 0, 0),) * 4, 0, 0, True, 0),
        lambda: Network(GAME, np.zeros(10, np.float32)),
        lambda: Endgame(GAME, KEYS, np.zeros(2)),
        lambda: Endgame(GAME, [np.array([-1], np.int64)] * 4, np.zeros(1)),
        lambda: Endgame(GAME, KEYS, np.zeros(1)).solve(TURN, 0, 1),
        lambda: column_states(GAME, EMPTY, 4, 10),
        lambda: column_games.throw(GAME, 0, 0, 0, 0, 462),
        lambda: column_games.play(TURN, EMPTY, 0, 0, np.zeros((1, 4, 13), np.int16), None),
        lambda: column_games.play(TURN, EMPTY, 0, 0, np.zeros((2, 4, 14), np.int16), np.zeros(1)),
        lambda: column_games.Lessons(Network(GAME), 0, 0),
        lambda: column_games.Lessons(Network(column_rules(YAMB)), 0, 1).play(TURN, 0, 1, 0),
    ],
)
def test_what_is_out_of_range_is_refused(call):
    with pytest.raises((ValueError, TypeError)):
        call()


@pytest.mark.parametrize("seed", range(12))
def test_cards_that_no_game_reaches_and_weights_that_are_no_numbers_still_finish(seed):
    rng, rules = random.Random(seed), random_rules(seed)
    game = column_rules(rules)
    network = Network(game)
    network.weights[:] = rng.choices([0, 1e30, -1e30, np.nan], k=len(network.weights))
    lessons = column_games.Lessons(network, seed, 1)
    for _ in range(10):
        ranges = [(0, rules.all_filled), (0, rules.upper_threshold), (0, 1), (-36, 36), (0, 36)]
        card = tuple(tuple(rng.randint(*each) for each in ranges) for _ in rules.columns)
        states = [column_states(game, card, at, 50) for at in range(len(card))]
        laters = [network]
        with suppress(TypeError):  # too many states
            laters.append(Endgame(game, states, np.zeros(np.prod([*map(len, states)]))))
        for later in laters:
            turn = ColumnTurn(later, bool(seed % 2))
            sheets = np.full((1, len(card), len(rules.boxes) + 1), 9999, np.int16)
            column_games.play(turn, card, seed, 0, sheets, np.zeros(1))
            filled = sum(state[0].bit_count() for state in card)
            assert (sheets[..., :-1] == 9999).sum() == filled
        lessons.teach(seed, 1)
        lessons.play(ColumnTurn(network, False), seed, seed + 1, 0.5)

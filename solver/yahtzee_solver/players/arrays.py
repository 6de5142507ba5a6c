"""The kernels' numbers for states and rolls, as the arrays that batched players see."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from yahtzee_solver._native.games import read_columns
from yahtzee_solver.engine.converters import action_from_column
from yahtzee_solver.engine.kernels import chosen_kernel, model_for
from yahtzee_solver.errors import IllegalMoveError, PlayerError, YahtzeeError
from yahtzee_solver.game.dice import ROLLS
from yahtzee_solver.game.rules import Rules
from yahtzee_solver.game.scoring import Cell
from yahtzee_solver.game.state import State, check_action
from yahtzee_solver.players.contestant import Contestant, describe

_ROLL_FACES = np.array(ROLLS, np.int64)


class Positions(NamedTuple):
    filled: NDArray[np.int64]
    upper: NDArray[np.int64]
    yahtzee_50: NDArray[np.bool_]
    dice: NDArray[np.int64]
    rolls_left: NDArray[np.int64]


# A key is a cell in one number, as in model.pxd: yahtzee_50 (1 bit), filled (18), upper (7).
UPPER_FIELD = 127


def key_of(cell: Cell) -> int:
    return cell[2] << 25 | cell[0] << 7 | cell[1]


def cell_of(key: Any) -> Any:
    """Unpack a key, or an array of keys."""
    return key >> 7 & (1 << 18) - 1, key & UPPER_FIELD, key >> 25 > 0


def state_of(rules: Rules, key: int) -> State:
    return State.at(rules, cell_of(int(key)))


def positions(keys: NDArray[np.int32], rolls: NDArray[Any], rolls_left: Any) -> Positions:
    filled, upper, yahtzee_50 = cell_of(keys.astype(np.int64))
    left = np.full(len(keys), rolls_left, np.int64)
    return Positions(filled, upper, yahtzee_50, _ROLL_FACES[rolls], left)


def ask_batched(
    player: Contestant,
    rules: Rules,
    keys: NDArray[np.int32],
    rolls: NDArray[np.int32],
    rolls_left: int,
    advice: Callable[[int | None], str] = lambda row: "",
    **keywords: object,
) -> NDArray[np.int32]:
    """Return a batched player's actions, checked. `advice` ends an error about a row, or all."""
    table = player.table(rules)
    function: Callable[..., object] = table.best_actions if table else player.function
    try:
        columns = np.asarray(function(*positions(keys, rolls, rolls_left), **keywords))
        if columns.shape != keys.shape or columns.dtype.kind not in "iu":
            raise IllegalMoveError(
                f"it returned {columns.dtype} of shape {columns.shape}, "
                f"expected integer columns of shape {keys.shape}"
            )
    except (Exception, SystemExit) as error:
        raise PlayerError(
            f"player {player.name} failed on a batch of {len(keys):,} positions, starting at "
            f"{state_of(rules, keys[0])!r} with dice {ROLLS[rolls[0]]} and {rolls_left=}: "
            f"{describe(error)}{advice(None)}"
        ) from error
    actions = np.empty(len(keys), np.int32)
    model = model_for(rules, chosen_kernel())
    row = read_columns(model, keys, rolls, rolls_left, columns.astype(np.int64), actions)
    if row >= 0:
        state, dice = state_of(rules, keys[row]), ROLLS[rolls[row]]
        try:
            check_action(state, dice, rolls_left, action_from_column(columns[row], dice, rules))
        except YahtzeeError as error:
            raise player.failure(error, state, dice, rolls_left, advice(row)) from None
        raise AssertionError("the kernel refused a legal move")
    return actions

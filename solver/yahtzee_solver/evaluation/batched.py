"""Asking a player that takes arrays."""

from collections.abc import Callable
from typing import Any

import numpy as np

from yahtzee_solver.engine.arrays import states_to_arrays
from yahtzee_solver.engine.average.table import Table
from yahtzee_solver.engine.games import Games, batch_arrays, read_columns, state_before, state_of
from yahtzee_solver.errors import IllegalMoveError, PlayerError, YahtzeeError
from yahtzee_solver.game.action_columns import action_from_column
from yahtzee_solver.game.actions import Action
from yahtzee_solver.game.scorecard import Scorecard
from yahtzee_solver.game.state import State
from yahtzee_solver.game.step import check_move
from yahtzee_solver.notation.dice import Dice
from yahtzee_solver.players.contestant import Contestant, describe
from yahtzee_solver.players.declarations import ArrayPlayer, Player
from yahtzee_solver.rules.rules import Rules
from yahtzee_solver.rules.scoring import holds_50


def ask_batched(
    player: Contestant,
    rules: Rules,
    games: Games,
    advice: Callable[[int | None], str] = lambda row: "",
    **keywords: object,
) -> None:
    """Set the games' actions to the player's. `advice` ends an error about a row, or all."""
    if isinstance(player.function, ArrayPlayer):
        games["action"] = player.function.under(rules).actions(games)
        return
    values = player.values(state_before(rules, games))
    function: Callable[..., object] = (
        Table(rules, values).best_actions if values else player.function
    )

    def position(row: int) -> tuple[State, Dice, int]:
        game = games[row]
        return state_of(rules, game), rules.lattice.rolls[game["roll"]], int(game["rolls_left"])

    *arrays, spare = batch_arrays(rules, games)
    if values or player.takes_spare(rules):
        keywords["spare"] = spare
    try:
        columns = np.asarray(function(*arrays, **keywords))
        if columns.shape != games.shape or columns.dtype.kind not in "iu":
            raise IllegalMoveError(
                f"it returned {columns.dtype} of shape {columns.shape}, "
                f"expected integer columns of shape {games.shape}"
            )
    except (Exception, SystemExit) as error:
        state, dice, rolls_left = position(0)
        raise PlayerError(
            f"player {player.name} failed on a batch of {len(games):,} positions, starting at "
            f"{state!r} with dice {dice} and {rolls_left=}: {describe(error)}{advice(None)}"
        ) from error
    row = read_columns(rules, games, columns)
    if row is not None:
        state, dice, rolls_left = position(row)
        try:
            check_move(state, dice, rolls_left, action_from_column(columns[row], dice, rules))
        except YahtzeeError as error:
            raise player.failure(error, state, dice, rolls_left, advice(row)) from None
        raise AssertionError("the kernel refused a legal move")


def against_arrays(games: Games, others: Games) -> tuple[Any, Any, Any, Any]:
    """Return the opponents' `filled`, `upper` and `yahtzee_50`, and my lead over each."""
    filled, upper, score = (others[name].astype(np.int64) for name in ("filled", "upper", "score"))
    return filled, upper, holds_50(others["carry"]), games["score"] - score


def one_at_a_time(batched: Contestant) -> Player:
    """Return a batched player as one that can sit opposite a player who takes cards."""

    def decide(card: Scorecard, dice: Dice, rolls_left: int, **keywords: Any) -> Action:
        if "against" in keywords:
            lead = np.array([card.total - keywords["against"][0].total])
            keywords["against"] = *states_to_arrays(keywords["against"]), lead
        arrays = *states_to_arrays([card]), np.array([dice]), np.array([rolls_left])
        if batched.takes_spare(card.rules):
            keywords["spare"] = np.array([card.spare])
        (column,) = batched.function(*arrays, **keywords)
        return action_from_column(column, dice, card.rules)

    return decide

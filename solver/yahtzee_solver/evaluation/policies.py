"""Asking a player for its whole turn in some states, and checking that its answers can be used."""

from collections.abc import Sequence
from functools import partial
from typing import Any, NoReturn

import numpy as np
from numpy.typing import NDArray

from yahtzee_solver.engine.average import play
from yahtzee_solver.engine.forward import next_rolls
from yahtzee_solver.engine.games import Games, cell_of, new_asker, state_of
from yahtzee_solver.engine.kernels import ActionNumbers
from yahtzee_solver.errors import NoTotalError, PlayerError
from yahtzee_solver.evaluation.batched import ask_batched
from yahtzee_solver.game.scorecard import Scorecard
from yahtzee_solver.game.state import State
from yahtzee_solver.players.contestant import Contestant
from yahtzee_solver.players.declarations import ArrayPlayer
from yahtzee_solver.rules.rules import Rules
from yahtzee_solver.rules.scoring import holds_50, pack_carry, spare_in

USE_GRADE = "so it cannot be evaluated exactly; use grade, which takes any player"

_FEWEST_SPOT_CHECKS = 48
_SPOT_CHECK_SHARE = 0.02
_ONLY_ON_CARDS = {*dir(Scorecard)} - {*dir(State)}


def _refuse(what: str, state: State) -> NoReturn:
    raise PlayerError(f"it reads {what}, {USE_GRADE}")


def _state_refusing(**words: str) -> type[State]:
    """Return a kind of state that objects when a card's attributes, or these, are read."""
    words |= {name: f"the card's {name}" for name in _ONLY_ON_CARDS if not name.startswith("_")}
    # Properties, since a `__getattr__` would slow down the reading of every other attribute.
    refusals = {name: property(partial(_refuse, what)) for name, what in words.items()}
    return type("State", (State,), {"__slots__": (), **refusals})


_BareState = _state_refusing()
_StateWithoutUpper = _state_refusing(upper="upper though it declares ignores_upper")


def ask_policies(
    players: Sequence[Contestant], start: State, states: Games, others: Games
) -> NDArray[np.uint16]:
    """Return the player's actions as (state, level, roll), where those can occur.

    Spot checks are made in `others`: states in which the player should do the same.
    """
    (player,) = players
    if values := player.values(start):
        return play.policies(values, start, states)
    rules = start.rules
    if isinstance(player.function, ArrayPlayer):
        return player.function.under(rules).policies(states)
    actions, tops = play.no_actions(rules, states), spare_in(states["carry"]) + rules.rolls - 1
    asked = np.zeros(actions.shape, np.bool_)
    can_occur = np.zeros(actions[:, 0].shape, np.uint8)
    for level in reversed(range(actions.shape[1])):
        can_occur[tops == level] = 1
        asked[:, level] = can_occur
        rows, rolls = np.nonzero(can_occur)
        actions[rows, level, rolls] = _ask(player, rules, _at_level(states, level), rows, rolls)
        next_rolls(rules, actions[:, level], can_occur)
    _spot_check(player, rules, states, others, actions, np.argwhere(asked))
    return actions


def _at_level(states: Games, level: int) -> Games:
    """Return the states once their turns have only so many rolls in hand."""
    spare, found = spare_in(states["carry"]), states.copy()
    found["carry"] = pack_carry(holds_50(states["carry"]), np.minimum(spare, level))
    found["rolls_left"] = np.maximum(level - spare, 0)
    return found


def _ask(
    player: Contestant, rules: Rules, states: Games, rows: NDArray[Any], rolls: NDArray[Any]
) -> NDArray[Any]:
    positions = states.take(rows)
    positions["number"], positions["roll"] = rows, rolls
    if player.is_batched and len(rows):
        ask_batched(player, rules, positions)
        return positions["action"]
    kind, asker = _StateWithoutUpper if player.ignores_upper else _BareState, new_asker(rules)
    try:
        asker.ask(player.function, [kind.at(rules, cell_of(state)) for state in states], positions)
    except (Exception, SystemExit) as error:
        advice = f", {USE_GRADE}" if isinstance(error, NoTotalError) else ""
        raise player.failure(error, *asker.position, advice) from error
    return positions["action"]


def _spot_check(
    player: Contestant,
    rules: Rules,
    states: Games,
    others: Games,
    actions: NDArray[np.uint16],
    asked: NDArray[np.intp],
) -> None:
    count = max(_FEWEST_SPOT_CHECKS, int(len(asked) * _SPOT_CHECK_SHARE))
    sample = np.random.default_rng(cell_of(states[0])[:2]).choice(asked, count)
    for level in range(actions.shape[1]):
        rows, _, rolls = sample[sample[:, 1] == level].T
        first, pair = actions[rows, level, rolls], [_at_level(s, level) for s in (states, others)]
        again = _ask(player, rules, pair[1], rows, rolls)
        for at in np.flatnonzero(first != again)[:1]:
            state, other = (state_of(rules, found[rows[at]]) for found in pair)
            rolls_left = int(pair[0][rows[at]]["rolls_left"])
            moves = rules.derived(ActionNumbers).actions
            when = "when asked again"
            if other != state:
                when = f"with upper={other.upper}, though it declares ignores_upper"
            raise PlayerError(
                f"player {player.name} answers '{moves[first[at]]}' at {state!r} with dice "
                f"{rules.lattice.rolls[rolls[at]]} and {rolls_left=}, but '{moves[again[at]]}' "
                f"{when}, {USE_GRADE}"
            )

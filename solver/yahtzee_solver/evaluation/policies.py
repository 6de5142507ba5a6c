"""Asking a player for its whole turn in some states, and checking that its answers can be used."""

from collections.abc import Sequence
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
from yahtzee_solver.rules.rules import Rules

USE_GRADE = "so it cannot be evaluated exactly; use grade, which takes any player"

_FEWEST_SPOT_CHECKS = 48
_SPOT_CHECK_SHARE = 0.02
_CARD_ONLY = frozenset(dir(Scorecard)) - frozenset(dir(State))


class _BareState(State):
    """A state that objects when it is taken for a scorecard."""

    __slots__ = ()

    def __getattr__(self, name: str) -> NoReturn:
        if name in _CARD_ONLY and not name.startswith("_"):
            raise PlayerError(f"it reads the card's {name}, {USE_GRADE}")
        raise AttributeError(f"'State' object has no attribute {name!r}")


class _StateWithoutUpper(_BareState):
    __slots__ = ()

    @property
    def upper(self) -> NoReturn:
        raise PlayerError(f"it reads upper though it declares ignores_upper, {USE_GRADE}")


def ask_policies(
    players: Sequence[Contestant], start: State, states: Games, others: Games
) -> NDArray[np.uint16]:
    """Return the player's actions as (state, rolls left, roll), where those can occur.

    Spot checks are made in `others`: states in which the player should do the same.
    """
    (player,) = players
    if values := player.values(start):
        return play.policies(values, start, states)
    rules = start.rules
    actions = np.zeros((len(states), rules.rolls, len(rules.lattice.rolls)), np.uint16)
    asked = np.zeros(actions.shape, np.bool_)
    can_occur = np.ones(actions[:, 0].shape, np.uint8)
    for rolls_left in range(rules.rolls - 1, -1, -1):
        asked[:, rolls_left] = can_occur
        rows, rolls = np.nonzero(can_occur)
        actions[rows, rolls_left, rolls] = _ask(player, rules, states, rows, rolls, rolls_left)
        next_rolls(rules, actions[:, rolls_left], can_occur)
    _spot_check(player, rules, states, others, actions, np.argwhere(asked))
    return actions


def _ask(
    player: Contestant,
    rules: Rules,
    states: Games,
    rows: NDArray[Any],
    rolls: NDArray[Any],
    rolls_left: int,
) -> NDArray[Any]:
    positions = states.take(rows)
    positions["number"], positions["roll"], positions["rolls_left"] = rows, rolls, rolls_left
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
    for rolls_left in range(rules.rolls):
        rows, _, rolls = sample[sample[:, 1] == rolls_left].T
        first = actions[rows, rolls_left, rolls]
        again = _ask(player, rules, others, rows, rolls, rolls_left)
        for at in np.flatnonzero(first != again)[:1]:
            state, other = (state_of(rules, found[rows[at]]) for found in (states, others))
            moves = rules.derived(ActionNumbers).actions
            when = "when asked again"
            if other != state:
                when = f"with upper={other.upper}, though it declares ignores_upper"
            raise PlayerError(
                f"player {player.name} answers '{moves[first[at]]}' at {state!r} with dice "
                f"{rules.lattice.rolls[rolls[at]]} and {rolls_left=}, but '{moves[again[at]]}' "
                f"{when}, {USE_GRADE}"
            )

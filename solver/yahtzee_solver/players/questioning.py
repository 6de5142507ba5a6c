"""Asking a player for its whole turn in some states, and checking that its answers can be used."""

from typing import Any, NoReturn

import numpy as np
from numpy.typing import NDArray

from yahtzee_solver._native.policy import Policy
from yahtzee_solver._native.spread import next_rolls
from yahtzee_solver.engine.kernels import chosen_kernel, model_for
from yahtzee_solver.engine.ranking import numbered_actions
from yahtzee_solver.errors import NoTotalError, PlayerError
from yahtzee_solver.game.dice import ROLLS
from yahtzee_solver.game.rules import Rules
from yahtzee_solver.game.scorecard import Scorecard
from yahtzee_solver.game.state import State
from yahtzee_solver.players.arrays import ask_batched, cell_of, state_of
from yahtzee_solver.players.contestant import Contestant
from yahtzee_solver.players.moves import numbered_move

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


def policies(
    player: Contestant, rules: Rules, keys: NDArray[np.int32], other_keys: NDArray[np.int32]
) -> NDArray[np.uint16]:
    """Return the player's actions as (state, rolls left, roll), where those can occur.

    Spot checks are made in `other_keys`: states in which the player should do the same.
    """
    actions = np.zeros((len(keys), rules.rolls, len(ROLLS)), np.uint16)
    if table := player.table(rules):
        Policy(model_for(rules, chosen_kernel()), table.values).write(keys, actions)
        return actions
    asked = np.zeros(actions.shape, np.bool_)
    can_occur = np.ones((len(keys), len(ROLLS)), np.uint8)
    for rolls_left in range(rules.rolls - 1, -1, -1):
        asked[:, rolls_left] = can_occur
        states, rolls = np.nonzero(can_occur)
        actions[states, rolls_left, rolls] = _ask(player, rules, keys[states], rolls, rolls_left)
        next_rolls(actions[:, rolls_left], can_occur)
    _spot_check(player, rules, keys, other_keys, actions, np.argwhere(asked))
    return actions


def _ask(
    player: Contestant, rules: Rules, keys: NDArray[np.int32], rolls: NDArray[Any], rolls_left: int
) -> NDArray[np.int32]:
    if player.is_batched and len(keys):
        return ask_batched(player, rules, keys, rolls.astype(np.int32), rolls_left)
    kind = _StateWithoutUpper if player.ignores_upper else _BareState
    states = {key: kind.at(rules, cell_of(key)) for key in np.unique(keys).tolist()}
    decide = player.function
    actions = []
    for key, roll in zip(keys.tolist(), rolls.tolist(), strict=True):
        state = states[key]
        try:
            move = decide(state, ROLLS[roll], rolls_left)
            actions.append(numbered_move(state, roll, rolls_left, move)[0])
        except (Exception, SystemExit) as error:
            advice = f", {USE_GRADE}" if isinstance(error, NoTotalError) else ""
            raise player.failure(error, state, ROLLS[roll], rolls_left, advice) from error
    return np.array(actions, np.int32)


def _spot_check(
    player: Contestant,
    rules: Rules,
    keys: NDArray[np.int32],
    other_keys: NDArray[np.int32],
    actions: NDArray[np.uint16],
    asked: NDArray[np.intp],
) -> None:
    count = max(_FEWEST_SPOT_CHECKS, int(len(asked) * _SPOT_CHECK_SHARE))
    sample = np.random.default_rng(int(keys[0])).choice(asked, count)
    for rolls_left in range(rules.rolls):
        states, _, rolls = sample[sample[:, 1] == rolls_left].T
        first = actions[states, rolls_left, rolls]
        again = _ask(player, rules, other_keys[states], rolls, rolls_left)
        for row in np.flatnonzero(first != again)[:1]:
            state, other = (state_of(rules, found[states[row]]) for found in (keys, other_keys))
            moves = numbered_actions(rules)
            when = "when asked again"
            if other != state:
                when = f"with upper={other.upper}, though it declares ignores_upper"
            raise PlayerError(
                f"player {player.name} answers '{moves[first[row]]}' at {state!r} with dice "
                f"{ROLLS[rolls[row]]} and {rolls_left=}, but '{moves[again[row]]}' {when}, "
                f"{USE_GRADE}"
            )

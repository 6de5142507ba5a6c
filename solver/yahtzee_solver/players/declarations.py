"""What a player can declare about itself."""

import inspect
from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import partial, wraps
from typing import Any, TypeAlias, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from yahtzee_solver.engine.games import GAME, Games
from yahtzee_solver.engine.kernels import ActionNumbers
from yahtzee_solver.errors import PlayerError, quoted
from yahtzee_solver.game.actions import Action
from yahtzee_solver.game.state import State, checked_rolls_left, checked_state
from yahtzee_solver.notation.dice import DiceLike
from yahtzee_solver.rules.rules import Rules
from yahtzee_solver.rules.scoring import Cell

Player: TypeAlias = Callable[..., Any]
_Player = TypeVar("_Player", bound=Player)

_ATTRIBUTE = "_yahtzee_declarations"


class ArrayPlayer(ABC):
    """A player of this package that reads the kernels' own arrays, under its own `rules`."""

    rules: Rules

    @abstractmethod
    def actions(self, games: Games) -> NDArray[Any]:
        """Return the number of each game's action."""

    @abstractmethod
    def policies(self, states: Games) -> NDArray[np.uint16]:
        """Return the actions of each state's whole turn, as (state, level, roll)."""

    @abstractmethod
    def under(self, rules: Rules) -> "ArrayPlayer":
        """Return this player for other rules, or raise `PlayerError`."""

    def __call__(self, state: State, dice: DiceLike, rolls_left: int | None = None) -> Action:
        rules, game = checked_state(state).rules, np.zeros(1, GAME)
        roll = rules.lattice.roll_index[rules.sorted_roll(dice)]
        position = *state.cell, roll, checked_rolls_left(state, rolls_left)
        game[[*Cell._fields, "roll", "rolls_left"]] = position
        return rules.derived(ActionNumbers).actions[int(self.under(rules).actions(game)[0])]


def batched(player: _Player) -> _Player:
    """Declare a player that decides many positions at once.

    It takes the arrays `filled, upper, yahtzee_50, dice, rolls_left`, and returns a column for
    each row, as `Table.best_actions` does.
    """
    return _declare(player, batched=True)


def ignores_upper(player: _Player) -> _Player:
    """Declare that the upper subtotal never changes this player's move.

    `score_distribution` then asks it once for each set of open boxes, not for each subtotal.
    """
    return _declare(player, ignores_upper=True)


def declarations(player: object) -> dict[str, bool]:
    inner = declarations(player.func) if isinstance(player, partial) else {}
    of_call = getattr(type(player).__call__, _ATTRIBUTE, {})
    return {**inner, **of_call, **getattr(player, _ATTRIBUTE, {})}


def position_names(player: object) -> tuple[str, ...]:
    """Return what the player is called with, in order."""
    if declarations(player).get("batched"):
        return "filled", "upper", "yahtzee_50", "dice", "rolls_left"
    return "state", "dice", "rolls_left"


def signature_of(player: Player) -> inspect.Signature:
    try:
        return inspect.signature(player)
    except (TypeError, ValueError):  # compiled code may not say
        return inspect.signature(lambda *position, **keywords: None)


def name_of(player: object) -> str:
    if isinstance(player, partial):
        return name_of(player.func)
    return str(getattr(player, "__name__", type(player).__name__))


def _declare(player: _Player, **declared: bool) -> _Player:
    """Mark a stand-in, since the player itself may be a bound method, or be in use undeclared."""
    if not callable(player):
        raise PlayerError(f"found {quoted(player)}, expected a function to declare")

    @wraps(player, updated=())
    def stand_in(*arguments: object, **keywords: object) -> object:
        return player(*arguments, **keywords)

    stand_in.__name__ = name_of(player)
    marked = player if isinstance(player, type) else stand_in
    setattr(marked, _ATTRIBUTE, declared | declarations(player))
    return cast(_Player, marked)

"""What a player can declare about itself."""

from collections.abc import Callable
from functools import partial, update_wrapper
from typing import Any, TypeAlias, TypeVar, cast

from yahtzee_solver.engine.table import Table
from yahtzee_solver.errors import PlayerError, quoted
from yahtzee_solver.game.rules import Rules

Player: TypeAlias = Callable[..., Any]
_Player = TypeVar("_Player", bound=Player)

_ATTRIBUTE = "_yahtzee_declarations"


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


def follows(table: Callable[[Rules], Table]) -> Callable[[_Player], _Player]:
    """Declare that a player always takes a table's best action, so the kernel can play for it."""
    return lambda player: _declare(player, table=table)


def declarations(player: object) -> dict[str, Any]:
    own = getattr(player, _ATTRIBUTE, {})
    if not isinstance(player, partial):
        return dict(own)
    return {**declarations(player.func), **own}


def _declare(player: _Player, **declared: object) -> _Player:
    """Mark a stand-in, since the player itself may be a method, or be in use undeclared."""
    if not callable(player):
        raise PlayerError(f"found {quoted(player)}, expected a function to declare")
    stand_in = update_wrapper(partial(player), player, updated=())
    setattr(stand_in, _ATTRIBUTE, declared | declarations(player))
    return cast(_Player, stand_in)

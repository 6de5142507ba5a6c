"""A player as the runners see it: its name, how to call it, and how to send it to a worker."""

import inspect
import traceback
from contextlib import nullcontext
from pathlib import Path
from typing import Any, TypeAlias

from yahtzee_solver.engine.average.values import Values
from yahtzee_solver.errors import PlayerError, YahtzeeError, quoted
from yahtzee_solver.game.state import State
from yahtzee_solver.notation.dice import Dice, write_dice
from yahtzee_solver.players.declarations import (
    Player,
    declarations,
    name_of,
    optimal_values,
    values_followed,
)
from yahtzee_solver.players.loading import load_player

PlayerLike: TypeAlias = Player | str

_ONE_AT_A_TIME = ("state", "dice", "rolls_left")
_BATCHED = ("filled", "upper", "yahtzee_50", "dice", "rolls_left")
_PACKAGE = Path(__file__).parents[1]


class Contestant:
    def __init__(self, player: PlayerLike) -> None:
        function, folder = load_player(player) if isinstance(player, str) else (player, None)
        if not callable(function):
            raise PlayerError(f"found {quoted(function)}, expected a player: a function, or a name")
        if isinstance(function, type):
            raise PlayerError(f"{function.__name__} is a class, expected an instance of it")
        declared = declarations(function)
        self.given = player
        self.function: Player = function
        self.name = player if isinstance(player, str) else name_of(function)
        self.is_batched: bool = declared.get("batched", False)
        self.ignores_upper: bool = declared.get("ignores_upper", False)
        self.takes_rng = self._check_parameters()
        self.own_imports = folder or nullcontext()  # to be entered while it plays
        self._values_from = values_followed(function)

    @property
    def follows_table(self) -> bool:
        return self._values_from is not None

    @property
    def is_optimal(self) -> bool:
        return self._values_from is optimal_values

    def values(self, start: State) -> Values | None:
        """Return the table whose best action this player always takes, if there is one."""
        return self._values_from(start) if self._values_from else None

    def failure(
        self, error: BaseException, state: State, dice: Dice, rolls_left: int, advice: str = ""
    ) -> PlayerError:
        position = f"{state!r} with dice {write_dice(dice)} and rolls_left={rolls_left}"
        return PlayerError(f"player {self.name} failed at {position}: {describe(error)}{advice}")

    def _check_parameters(self) -> bool:
        """Check that the player can be called, and return whether it takes `rng`."""
        try:
            signature = inspect.signature(self.function)
        except (TypeError, ValueError):  # compiled code may not say
            return False
        takes_rng = "rng" in signature.parameters
        names = _BATCHED if self.is_batched else _ONE_AT_A_TIME
        try:
            signature.bind(*names, **({"rng": None} if takes_rng else {}))
        except TypeError:
            hint = "" if self.is_batched else "; declare one that takes arrays with @batched"
            raise PlayerError(
                f"player {self.name} takes ({', '.join(signature.parameters)}), "
                f"expected ({', '.join(names)}){hint}"
            ) from None
        return takes_rng

    def __reduce__(self) -> tuple[Any, ...]:
        """Cloudpickle also sends lambdas, closures and what a notebook defines."""
        import cloudpickle

        try:
            return _unpickle, (cloudpickle.dumps(self.given),)
        except Exception as error:
            raise PlayerError(
                f"player {self.name} cannot be sent to other processes: {error}; "
                'name it as "module:function" or "file.py:function", and each will load it'
            ) from error


def describe(error: BaseException) -> str:
    """Word an error, with the line of the player's own code that it came through last."""
    text = str(error) if isinstance(error, YahtzeeError) else f"{type(error).__name__}: {error}"
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if not Path(frame.filename).is_relative_to(_PACKAGE)]
    return f"{text} ({Path(own[-1].filename).name}, line {own[-1].lineno})" if own else text


def _unpickle(pickled: bytes) -> Contestant:
    import cloudpickle

    return Contestant(cloudpickle.loads(pickled))

"""A player as the runners see it: its name, how to call it, and how to send it to a worker."""

import inspect
import traceback
from collections.abc import Callable
from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

from yahtzee_solver.engine.average.values import Values, nothing_later
from yahtzee_solver.engine.engine import optimal_values
from yahtzee_solver.engine.lookups import best_action
from yahtzee_solver.engine.win.contest import read_contest
from yahtzee_solver.engine.win.goal import Win
from yahtzee_solver.errors import PlayerError, YahtzeeError, quoted
from yahtzee_solver.game.scorecard import Scorecard
from yahtzee_solver.game.state import State
from yahtzee_solver.notation.dice import Dice, write_dice
from yahtzee_solver.players.builtin import optimal, random, single_turn, to_win, to_win_exact
from yahtzee_solver.players.declarations import (
    ArrayPlayer,
    Player,
    declarations,
    name_of,
    position_names,
    signature_of,
)
from yahtzee_solver.players.folder import PlayerFolder
from yahtzee_solver.players.guessing import box_means, guessed_values
from yahtzee_solver.players.loading import load_player
from yahtzee_solver.rules.rules import Rules, RulesLike

if TYPE_CHECKING:
    from yahtzee_solver.players.packing import PackedPlayer

PlayerLike: TypeAlias = Player | str

_PACKAGE = Path(__file__).parents[1]
# These always take a table's best action, so the kernel can play for them. They go by identity,
# since a wrapper may play otherwise.
_TABLES_FOLLOWED: dict[int, Callable[[State], Values]] = {
    id(best_action): optimal_values,
    id(optimal): optimal_values,
    id(single_turn): lambda state: state.rules.derived(nothing_later),
    id(box_means): lambda state: state.rules.derived(guessed_values),
}


class Contestant:
    def __init__(self, player: PlayerLike, has_opponent: bool = False) -> None:
        function, folder = load_player(player) if isinstance(player, str) else (player, None)
        self._set_up(player, function, folder, has_opponent)

    def _set_up(
        self, player: object, function: object, folder: PlayerFolder | None, has_opponent: bool
    ) -> None:
        if not callable(function):
            raise PlayerError(f"found {quoted(function)}, expected a player: a function, or a name")
        if isinstance(function, type):
            hint = f", as in {player}()" if isinstance(player, str) else ""
            raise PlayerError(f"{function.__name__} is a class, expected an instance of it{hint}")
        declared = declarations(function)
        self.reads_games = isinstance(function, ArrayPlayer)
        self.given = player if isinstance(player, str) and not self.reads_games else function
        self.function: Player = function
        self.name = player if isinstance(player, str) else name_of(function)
        self.is_batched: bool = declared.get("batched", False)
        self.ignores_upper: bool = declared.get("ignores_upper", False)
        self._has_opponent = has_opponent
        self._spare: inspect.Parameter | None = None
        keywords = self._check_parameters()
        self.takes_rng, self.takes_against = "rng" in keywords, "against" in keywords
        self.own_imports = folder or nullcontext()  # to be entered while it plays
        self._values_from = _TABLES_FOLLOWED.get(id(function))
        self.follows_table = self._values_from is not None
        self.is_optimal = self._values_from is optimal_values
        self._plays_to_win = function is to_win or function is to_win_exact
        self._packed: PackedPlayer | None = None

    @property
    def takes_arrays(self) -> bool:
        """Whether many games can be played in step, by the player itself or by a kernel."""
        return self.is_batched or self.follows_table or self.reads_games or self._plays_to_win

    @property
    def needs_plain_card(self) -> bool:
        is_built_in = str(getattr(self.function, "__module__", "")).startswith(str(__package__))
        fits_any = self.is_optimal or self.function is random or self.function is single_turn
        return self.is_batched or self.reads_games or (is_built_in and not fits_any)

    def rules_or(self, given: "RulesLike | None", start: object) -> "RulesLike | None":
        """A strategy plays its own rules, unless others are given."""
        if given is not None or isinstance(start, State):
            return given
        return self.function.rules if isinstance(self.function, ArrayPlayer) else None

    def takes_spare(self, rules: Rules) -> bool:
        """Under other rules, a parameter of that name with a default may mean something else."""
        spare = self._spare
        return spare is not None and (rules.has_spare_rolls or spare.default is spare.empty)

    def winning(self, rules: Rules) -> Win | None:
        """Return the goal of a built-in player that plays to win, for a whole game."""
        if not self._plays_to_win:
            return None
        start, exact = Scorecard(rules), self.function is to_win_exact
        return Win(read_contest(start, start, None), exact)

    def values(self, start: State) -> Values | None:
        """Return the table whose best action this player always takes, if there is one."""
        return self._values_from(start) if self._values_from else None

    def failure(
        self, error: BaseException, state: State, dice: Dice, rolls_left: int, advice: str = ""
    ) -> PlayerError:
        position = f"{state!r} with dice {write_dice(dice)} and rolls_left={rolls_left}"
        return PlayerError(f"player {self.name} failed at {position}: {describe(error)}{advice}")

    def _check_parameters(self) -> list[str]:
        """Check that the player can be called, and return the keywords to give it."""
        signature = signature_of(self.function)
        keywords = ["rng"] if "rng" in signature.parameters else []
        if self.is_batched and "spare" in signature.parameters:
            self._spare = signature.parameters["spare"]
            keywords.append("spare")
        if "against" in signature.parameters:
            if self._has_opponent:
                keywords.append("against")
            elif signature.parameters["against"].default is inspect.Parameter.empty:
                raise PlayerError(
                    f"player {self.name} needs an opponent: use head_to_head, or yahtzee versus"
                )
        names = position_names(self.function)
        try:
            signature.bind(*names, **dict.fromkeys(keywords))
        except TypeError:
            hint = "" if self.is_batched else "; declare one that takes arrays with @batched"
            if isinstance(self.given, str):
                hint += "; give any other arguments in brackets after its name"
            raise PlayerError(
                f"player {self.name} takes ({', '.join(signature.parameters)}), "
                f"expected ({', '.join(names)}){hint}"
            ) from None
        return keywords

    def __getstate__(self) -> tuple["PackedPlayer", bool]:
        """The player is packed once, however many tasks it goes with."""
        from yahtzee_solver.players.packing import PackedPlayer

        try:
            self._packed = self._packed or PackedPlayer.of(self.given)
        except Exception as error:
            raise PlayerError(
                f"player {self.name} cannot be sent to other processes: {error}; "
                'name it as "module:function" or "file.py:function", and each will load it'
            ) from error
        return self._packed, self._has_opponent

    def __setstate__(self, state: tuple["PackedPlayer", bool]) -> None:
        packed, has_opponent = state
        self._set_up(packed.player, *packed.open(), has_opponent)
        self._packed = packed


def describe(error: BaseException) -> str:
    """Word an error, with the line of the player's own code that it came through last."""
    text = str(error) if isinstance(error, YahtzeeError) else f"{type(error).__name__}: {error}"
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if not Path(frame.filename).is_relative_to(_PACKAGE)]
    return f"{text} ({Path(own[-1].filename).name}, line {own[-1].lineno})" if own else text

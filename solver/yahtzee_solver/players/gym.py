"""`Yahtzee-v0`, which importing this module registers.

It lies outside `envs/` because Gymnasium warns of `Yahtzee-v0` once `Yahtzee-v1` is registered.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

try:
    import gymnasium
    from gymnasium import spaces
except ImportError as error:
    raise ImportError('the environment needs the gym extra: pip install ".[gym]"') from error

from yahtzee_solver.engine.episodes import MAX_ILLEGAL_IN_A_ROW
from yahtzee_solver.errors import IllegalMoveError, YahtzeeError, quoted, whole_number
from yahtzee_solver.game.actions import Keep
from yahtzee_solver.game.columns import action_in_column, column_count, keep_columns
from yahtzee_solver.game.scorecard import Scorecard
from yahtzee_solver.game.step import step
from yahtzee_solver.notation.dice import Dice, write_dice
from yahtzee_solver.rules.rules import RulesLike
from yahtzee_solver.rules.scoring import legal_points, most_spare

Observation = dict[str, Any]


class YahtzeeEnv(gymnasium.Env[Observation, Any]):
    """One game an episode, whose rewards add up to the score. Actions are the batch columns.

    An illegal action changes nothing, earns 0 and sets `info["illegal_action"]`.
    """

    metadata = {"render_modes": ["ansi"], "render_fps": 1}  # noqa: RUF012

    def __init__(self, rules: RulesLike = "basic", render_mode: str | None = None) -> None:
        if render_mode not in (None, "ansi"):
            raise YahtzeeError(f'render_mode is {quoted(render_mode)}, expected "ansi" or None')
        self.render_mode = render_mode
        self.card = Scorecard(rules)
        self._rules = self.card.rules
        self._dice: Dice = ()
        self._rolls_left = self._illegal_in_a_row = 0
        self._columns = column_count(self._rules)
        self.action_space = spaces.Discrete(self._columns)
        self.observation_space = spaces.Dict(
            filled=spaces.MultiBinary(len(self._rules.boxes)),
            upper=spaces.Discrete(self._rules.upper_threshold + 1),
            yahtzee_50=spaces.Discrete(2),
            dice=spaces.Box(1, 6, (self._rules.dice,), np.int64),
            rolls_left=spaces.Discrete(self._rules.rolls),
        )
        if self._rules.has_spare_rolls:
            spares = most_spare(self._rules, len(self._rules.boxes)) + 1
            self.observation_space["spare"] = spaces.Discrete(spares)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        if options:
            raise YahtzeeError(
                f"found the options {quoted(options)}, and Yahtzee-v0 takes none; "
                "Yahtzee-v1 takes a start card"
            )
        super().reset(seed=seed)
        self.card = Scorecard(self._rules)
        self._illegal_in_a_row = 0
        self._roll((), self._rules.rolls - 1)
        return self._observation(), self._info()

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        if not self._is_under_way():
            raise gymnasium.error.ResetNeeded("there is no game under way: call reset()")
        column = whole_number(action, "the action", 0, self._columns - 1, IllegalMoveError)
        try:
            move = action_in_column(column, self._dice, self._rules)
            self.card, earned = step(self.card, self._dice, self._rolls_left, move)
        except IllegalMoveError:
            earned = 0
            self._illegal_in_a_row += 1
        else:
            self._illegal_in_a_row = 0
            if isinstance(move, Keep):
                self._roll(move.dice, max(self._rolls_left - 1, 0))
            else:
                self._roll((), self._rules.rolls - 1)
        truncated = self._illegal_in_a_row >= MAX_ILLEGAL_IN_A_ROW
        return self._observation(), float(earned), not self._is_under_way(), truncated, self._info()

    def action_masks(self) -> NDArray[np.bool_]:
        """Return which actions are legal now."""
        return self._mask().view(np.bool_)

    def render(self) -> Any:
        if self.render_mode is None:
            return None
        dice = f"dice {write_dice(self._dice, ' ')}, rolls left {self._rolls_left}"
        return f"{self.card.points}\ntotal {self.card.total}, {dice}"

    def _roll(self, kept: Dice, rolls_left: int) -> None:
        rolled = self.np_random.integers(1, 7, self._rules.dice - len(kept)).tolist()
        self._dice, self._rolls_left = tuple(sorted([*kept, *rolled])), rolls_left

    def _is_under_way(self) -> bool:
        return bool(self._dice) and self.card.cell.filled != self._rules.all_filled

    def _mask(self) -> NDArray[np.int8]:
        mask = np.zeros(self._columns, np.int8)
        if self._is_under_way():
            keeps = keep_columns(self._rules)
            mask[:keeps] = bool(self._rolls_left or self.card.spare)
            for box in legal_points(self._rules, self.card.cell, self._dice, self._rolls_left):
                mask[keeps + box] = 1
        return mask

    def _observation(self) -> Observation:
        return {
            "filled": np.array([entry is not None for entry in self.card.entries], np.int8),
            "upper": np.int64(self.card.upper),
            "yahtzee_50": np.int64(self.card.yahtzee_50),
            "dice": np.array(self._dice, np.int64),
            "rolls_left": np.int64(self._rolls_left),
            **({"spare": np.int64(self.card.spare)} if self._rules.has_spare_rolls else {}),
        }

    def _info(self) -> dict[str, Any]:
        return {
            "action_mask": self._mask(),
            "illegal_action": self._illegal_in_a_row > 0,
            "score": self.card.total,
        }


gymnasium.register("Yahtzee-v0", entry_point="yahtzee_solver.players.gym:YahtzeeEnv")

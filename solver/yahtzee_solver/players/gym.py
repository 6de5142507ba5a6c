"""A Gymnasium environment. Importing this module registers it as `Yahtzee-v0`."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

try:
    import gymnasium
    from gymnasium import spaces
except ImportError as error:
    raise ImportError('the environment needs the gym extra: pip install ".[gym]"') from error

from yahtzee_solver.engine.batch import KEEP_COLUMNS
from yahtzee_solver.errors import IllegalMoveError, YahtzeeError, quoted, whole_number
from yahtzee_solver.game.dice import DICE_PER_ROLL, Dice, write_dice
from yahtzee_solver.game.rules import RulesLike
from yahtzee_solver.game.scorecard import Scorecard, card_after
from yahtzee_solver.game.scoring import legal_points

# Ends an episode whose agent ignores the mask, which could otherwise go on for ever.
MAX_ILLEGAL_IN_A_ROW = 1000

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
        self._columns = KEEP_COLUMNS + len(self._rules.boxes)
        self.action_space = spaces.Discrete(self._columns)
        self.observation_space = spaces.Dict(
            filled=spaces.MultiBinary(len(self._rules.boxes)),
            upper=spaces.Discrete(self._rules.upper_threshold + 1),
            yahtzee_50=spaces.Discrete(2),
            dice=spaces.Box(1, 6, (DICE_PER_ROLL,), np.int64),
            rolls_left=spaces.Discrete(self._rules.rolls),
        )

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        self.card = Scorecard(self._rules)
        self._illegal_in_a_row = 0
        self._roll([], self._rules.rolls - 1)
        return self._observation(), self._info()

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        if not (self._dice and self.card.open):
            raise gymnasium.error.ResetNeeded("there is no game under way: call reset()")
        column = whole_number(action, "the action", 0, self._columns - 1, IllegalMoveError)
        before = self.card.total
        is_legal = self.action_masks()[column]
        self._illegal_in_a_row = 0 if is_legal else self._illegal_in_a_row + 1
        if is_legal and column < KEEP_COLUMNS:
            kept = [face for die, face in enumerate(self._dice) if column >> die & 1]
            self._roll(kept, self._rolls_left - 1)
        elif is_legal:
            box = column - KEEP_COLUMNS
            self.card = card_after(self.card, box, self._legal_points()[box], self._dice)
            self._roll([], self._rules.rolls - 1)
        reward = float(self.card.total - before)
        truncated = self._illegal_in_a_row >= MAX_ILLEGAL_IN_A_ROW
        return self._observation(), reward, not self.card.open, truncated, self._info()

    def action_masks(self) -> NDArray[np.bool_]:
        """Return which actions are legal now."""
        mask = np.zeros(self._columns, np.bool_)
        if self._dice and self.card.open:
            mask[:KEEP_COLUMNS] = self._rolls_left > 0
            mask[[KEEP_COLUMNS + box for box in self._legal_points()]] = True
        return mask

    def render(self) -> Any:
        if self.render_mode is None:
            return None
        dice = f"dice {write_dice(self._dice, ' ')}, rolls left {self._rolls_left}"
        return f"{self.card.points}\ntotal {self.card.total}, {dice}"

    def _legal_points(self) -> dict[int, int]:
        return legal_points(self._rules, self.card.cell[0], self._dice)

    def _roll(self, kept: list[int], rolls_left: int) -> None:
        rolled = self.np_random.integers(1, 7, DICE_PER_ROLL - len(kept)).tolist()
        self._dice, self._rolls_left = tuple(sorted(kept + rolled)), rolls_left

    def _observation(self) -> Observation:
        return {
            "filled": np.array([entry is not None for entry in self.card.entries], np.int8),
            "upper": np.int64(self.card.upper),
            "yahtzee_50": np.int64(self.card.yahtzee_50),
            "dice": np.array(self._dice, np.int64),
            "rolls_left": np.int64(self._rolls_left),
        }

    def _info(self) -> dict[str, Any]:
        return {
            "action_mask": self.action_masks().astype(np.int8),
            "illegal_action": self._illegal_in_a_row > 0,
            "score": self.card.total,
        }


gymnasium.register("Yahtzee-v0", entry_point=f"{__name__}:YahtzeeEnv")

"""`Yahtzee-v1`. The single environment is a vector of one."""

from collections.abc import Mapping
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

try:
    import gymnasium
    from gymnasium import spaces
    from gymnasium.vector import AutoresetMode, VectorEnv
    from gymnasium.vector.utils import batch_space
except ImportError as error:
    raise ImportError('the environment needs the gym extra: pip install ".[gym]"') from error

from yahtzee_solver.engine.average.batch import judge
from yahtzee_solver.engine.engine import optimal_values
from yahtzee_solver.engine.episodes import Episodes, Stepped
from yahtzee_solver.engine.games import Games, new_games, state_of
from yahtzee_solver.engine.observations import Features
from yahtzee_solver.errors import IllegalMoveError, YahtzeeError, joined, quoted, whole_number
from yahtzee_solver.game.scorecard import Scorecard, start_card
from yahtzee_solver.game.state import State
from yahtzee_solver.notation.dice import write_dice
from yahtzee_solver.rules.rules import RulesLike

MAX_ENVS = 2**20
# A regret of 0 would make an illegal action as good as the best one.
_ILLEGAL_REGRET = -1.0
_SEEDS_OF_SIMULATE = range(2**64)
_HIGHEST_SEED = 2**128 - 1  # Gymnasium draws 128 bits for an unseeded run

Info: TypeAlias = dict[str, Any]
Observation: TypeAlias = NDArray[np.float32]


class YahtzeeVectorEnv(VectorEnv[Any, Any, Any]):
    """Many games in one native step. The step after a game's last only begins the next."""

    metadata = {  # noqa: RUF012
        "render_modes": ["ansi"],
        "render_fps": 1,
        "autoreset_mode": AutoresetMode.NEXT_STEP,
    }

    def __init__(
        self,
        num_envs: int = 1,
        rules: "RulesLike | None" = None,
        reward: str = "points",
        render_mode: str | None = None,
        start: Scorecard | str | None = None,
        max_episode_steps: int | None = None,
    ) -> None:
        if max_episode_steps is not None:
            raise YahtzeeError('max_episode_steps needs make_vec(..., vectorization_mode="sync")')
        if reward not in ("points", "regret"):
            raise YahtzeeError(f'reward is {quoted(reward)}, expected "points" or "regret"')
        if render_mode not in (None, "ansi"):
            raise YahtzeeError(f'render_mode is {quoted(render_mode)}, expected "ansi" or None')
        self.num_envs = whole_number(num_envs, "num_envs", 1, MAX_ENVS)
        self._start = start_card(start, rules)
        self._start.rules.refuse_columns("environment")
        self.rules, self.render_mode = self._start.rules, render_mode
        features = self._features
        self.single_action_space = spaces.Discrete(features.columns)
        lowest = -1 if self.rules.settings.subtracting_boxes else 0
        self.single_observation_space = spaces.Box(lowest, 1, (features.count,), np.float32)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self._pays_regret = reward == "regret"
        if self._pays_regret:
            optimal_values(State(self.rules))  # solve, or refuse, now
        self._episodes = Episodes(self.rules, self.num_envs)
        self._dealt_by: np.random.Generator | None = None

    def reset(
        self, *, seed: int | None = None, options: Info | None = None
    ) -> tuple[Observation, Info]:
        options = _checked_options(options, "start", "reset_mask")
        starts = self._starts(options.get("start", self._start))
        chosen = self._chosen(options.get("reset_mask"))
        if seed is not None:
            seed = whole_number(seed, "the seed", 0, _HIGHEST_SEED)
        super().reset(seed=seed)
        if self.np_random_seed not in _SEEDS_OF_SIMULATE:  # it is -1 for a generator that was set
            seed = self._drawn_seed()
        self._episodes.begin(chosen, starts, seed)
        self._dealt_by = self.np_random
        totals = self._episodes.games["score"].astype(np.int64)
        return self._shown(totals, np.zeros(self.num_envs, np.bool_))

    def step(self, actions: Any) -> tuple[Observation, Any, Any, Any, Info]:
        self._check_begun()
        columns = self._checked_columns(actions)
        if self.np_random is not self._dealt_by:  # as a search does, to give each copy its own dice
            self._episodes.reseed(self._drawn_seed())
            self._dealt_by = self.np_random
        done = self._episodes.step(columns)
        rewards = self._rewards(done)
        observations, info = self._shown(done.totals, done.illegal)
        return observations, rewards, done.terminated, done.truncated, info

    def action_masks(self) -> NDArray[np.bool_]:
        """Return which actions are offered now, as (n, columns)."""
        self._check_begun()
        return self._features.observe(self._episodes.games)[1]

    def render(self) -> Any:
        if self.render_mode is None:
            return None
        self._check_begun()
        return tuple(
            f"open: {', '.join(state_of(self.rules, game).open)}\n"
            f"total {game['score']}, upper {game['upper']}, "
            f"dice {write_dice(self.rules.lattice.rolls[game['roll']], ' ')}, "
            f"rolls left {game['rolls_left']}"
            + f", spare {state_of(self.rules, game).spare}"
            * self.rules.has_spare_rolls
            for game in self._episodes.games
        )

    @property
    def _features(self) -> Features:
        """Not an attribute, since it holds a kernel, and environments are copied and pickled."""
        return self.rules.derived(Features)

    def _drawn_seed(self) -> int:
        return int(self.np_random.integers(2**63))

    def _shown(self, totals: NDArray[Any], illegal: NDArray[Any]) -> tuple[Observation, Info]:
        observations, masks = self._features.observe(self._episodes.games)
        info = {"action_mask": masks.view(np.int8), "illegal_action": illegal, "score": totals}
        # Gymnasium's way to say which rows have each key.
        return observations, info | {f"_{key}": np.ones(self.num_envs, np.bool_) for key in info}

    def _rewards(self, done: Stepped) -> NDArray[np.float64]:
        if not self._pays_regret:
            return done.earned.astype(np.float64)
        losses = judge(optimal_values(State(self.rules)), done.moves)
        return np.where(done.illegal, _ILLEGAL_REGRET, np.where(done.moved, 0 - losses, 0))

    def _starts(self, start: Any) -> Games:
        if not isinstance(start, list | tuple):
            return new_games(start_card(start, self.rules), self.num_envs)
        if len(start) != self.num_envs:
            raise YahtzeeError(f"start lists {len(start)}, expected one card or {self.num_envs}")
        return np.concatenate([new_games(start_card(card, self.rules), 1) for card in start])

    def _chosen(self, mask: Any) -> NDArray[np.bool_]:
        if mask is None:
            return np.ones(self.num_envs, np.bool_)
        self._check_begun()
        if not isinstance(mask, np.ndarray) or (mask.shape, mask.dtype) != ((self.num_envs,), bool):
            raise YahtzeeError(
                f"reset_mask is {quoted(mask)}, expected an array of {self.num_envs} booleans"
            )
        return mask

    def _checked_columns(self, actions: Any) -> NDArray[Any]:
        columns, last = np.asarray(actions), self._features.columns - 1
        if columns.shape != (self.num_envs,) or columns.dtype.kind not in "iu":
            raise IllegalMoveError(
                f"the actions are {columns.dtype} of shape {columns.shape}, "
                f"expected integers of shape ({self.num_envs},)"
            )
        if columns.min() < 0 or columns.max() > last:
            row = np.argmax((columns < 0) | (columns > last))
            whole_number(columns[row], f"row {row}: the action", 0, last, IllegalMoveError)
        return columns

    def _check_begun(self) -> None:
        if self._dealt_by is None:
            raise gymnasium.error.ResetNeeded("there is no game under way: call reset()")


def _kept_by_vector(name: str) -> Any:
    return property(
        lambda env: getattr(env._vector, name), lambda env, new: setattr(env._vector, name, new)
    )


class YahtzeeEnv(gymnasium.Env[Observation, Any]):
    """One game an episode. Actions are the batch columns."""

    metadata = {"render_modes": ["ansi"], "render_fps": 1}  # noqa: RUF012
    _np_random = _kept_by_vector("_np_random")
    _np_random_seed = _kept_by_vector("_np_random_seed")

    def __init__(
        self,
        rules: "RulesLike | None" = None,
        reward: str = "points",
        render_mode: str | None = None,
        start: Scorecard | str | None = None,
    ) -> None:
        self._vector = vector = YahtzeeVectorEnv(1, rules, reward, render_mode, start)
        self.rules, self.render_mode = vector.rules, render_mode
        self.action_space = vector.single_action_space
        self.observation_space = vector.single_observation_space
        self._is_under_way = False

    def reset(
        self, *, seed: int | None = None, options: Info | None = None
    ) -> tuple[Observation, Info]:
        observations, info = self._vector.reset(
            seed=seed, options=_checked_options(options, "start")
        )
        self._is_under_way = True
        return observations[0], _first_row(info)

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, Info]:
        if not self._is_under_way:
            raise gymnasium.error.ResetNeeded("there is no game under way: call reset()")
        last = self.rules.derived(Features).columns - 1
        column = whole_number(action, "the action", 0, last, IllegalMoveError)
        observations, rewards, terminated, truncated, info = self._vector.step([column])
        ends = bool(terminated[0]), bool(truncated[0])
        self._is_under_way = not any(ends)
        return observations[0], float(rewards[0]), *ends, _first_row(info)

    def action_masks(self) -> NDArray[np.bool_]:
        """Return which actions are offered now."""
        return np.asarray(self._vector.action_masks()[0])

    def render(self) -> Any:
        return self._vector.render()[0] if self.render_mode else None


def _first_row(info: Info) -> Info:
    return {
        "action_mask": info["action_mask"][0],
        "illegal_action": bool(info["illegal_action"][0]),
        "score": int(info["score"][0]),
    }


def _checked_options(options: Any, *known: str) -> Info:
    if options is None:
        return {}
    expected = joined(map(repr, known), "or")
    if not isinstance(options, Mapping):
        raise YahtzeeError(f"options is {quoted(options)}, expected a dict with {expected}")
    for name in options:
        if name not in known:
            raise YahtzeeError(f"reset has no option {quoted(name)}, expected {expected}")
    return dict(options)


gymnasium.register(
    "Yahtzee-v1",
    entry_point=f"{__name__}:YahtzeeEnv",
    vector_entry_point=f"{__name__}:YahtzeeVectorEnv",
)

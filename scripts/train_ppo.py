"""Train MaskablePPO on Yahtzee-v1, and grade it. Needs `pip install sb3-contrib`."""

import argparse
from functools import partial
from typing import Any

import gymnasium
from sb3_contrib import MaskablePPO
from stable_baselines3.common.env_util import make_vec_env
from stable_baselines3.common.vec_env import VecNormalize

import yahtzee_solver as ys


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rules", default="basic", help="default: basic")
    parser.add_argument("--reward", default="regret", help="regret (the default) or points")
    parser.add_argument("--steps", type=int, default=1_000_000, help="default: 1000000")
    options = parser.parse_args()
    rules = ys.Rules.load(options.rules)

    name = "yahtzee_solver.envs:Yahtzee-v1"
    make = partial(gymnasium.make, name, rules=rules, reward=options.reward)
    # A move's regret already counts all that follows from it.
    gamma = 0 if options.reward == "regret" else 1
    envs = VecNormalize(make_vec_env(make, n_envs=64, seed=2), norm_obs=False, gamma=gamma)
    model = MaskablePPO(
        "MlpPolicy",
        envs,
        gamma=gamma,
        n_steps=64,
        batch_size=512,
        n_epochs=4,
        ent_coef=0.01,
        learning_rate=lambda left: 2e-3 * left,
        policy_kwargs={"net_arch": [128, 128]},
        seed=2,
    )
    model.learn(options.steps)

    @ys.batched
    def agent(filled: Any, upper: Any, yahtzee_50: Any, dice: Any, rolls_left: Any) -> Any:
        observations, masks = ys.observe(filled, upper, yahtzee_50, dice, rolls_left, rules)
        return model.predict(observations, action_masks=masks, deterministic=True)[0]

    grade = ys.grade(agent, games=20_000, rules=rules, seed=1)
    print(f"mean {grade.mean:.2f} +/- {grade.stderr:.2f}, of the optimum's {grade.optimum:.2f}")


if __name__ == "__main__":
    main()

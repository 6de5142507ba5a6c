"""The address of `Yahtzee-v0`: importing this module registers the environment."""

from yahtzee_solver.envs.v0 import YahtzeeEnv as YahtzeeEnv

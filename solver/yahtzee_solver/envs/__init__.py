"""The Gymnasium environment, which importing this package registers."""

from yahtzee_solver.envs import v1 as v1

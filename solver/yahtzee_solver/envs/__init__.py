"""Gymnasium environments, which importing this package registers."""

from importlib import import_module

import_module("yahtzee_solver.players.gym")  # first, since it says how to get Gymnasium
import_module("yahtzee_solver.envs.v1")

"""The package's own lattice, loaded by its path, since the package is not yet built."""

import runpy
from pathlib import Path
from types import SimpleNamespace
from typing import TYPE_CHECKING

__all__ = ["lattice"]

if TYPE_CHECKING:
    from yahtzee_solver.rules import lattice
else:
    _PATH = Path(__file__).parents[2] / "solver/yahtzee_solver/rules/lattice.py"
    lattice = SimpleNamespace(**runpy.run_path(str(_PATH)))

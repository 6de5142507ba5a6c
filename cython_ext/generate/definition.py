"""The package's own limits and lattice, imported from its source, since it is not yet built."""

import sys
from pathlib import Path
from types import ModuleType

# A bare stand-in for the package, whose own __init__ needs what the build may not have.
_package = sys.modules["yahtzee_solver"] = ModuleType("yahtzee_solver")
_package.__path__ = [str(Path(__file__).parents[2] / "solver" / "yahtzee_solver")]

from yahtzee_solver import limits as limits  # noqa: E402
from yahtzee_solver.rules import lattice as lattice  # noqa: E402

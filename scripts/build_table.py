"""Solve a rule set and store its table. Takes the options of `yahtzee build`."""

import sys

from yahtzee_solver.cli import main

if __name__ == "__main__":
    sys.exit(main(["build", *sys.argv[1:]]))

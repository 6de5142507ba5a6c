"""Where a game stands: states, scorecards, moves, and the step from one state to the next."""

from yahtzee_solver.game import column_card as column_card  # for State.with_columns

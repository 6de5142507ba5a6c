"""Where a game stands: states, scorecards, moves, and the step from one state to the next."""

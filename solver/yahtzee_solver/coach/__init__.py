"""Why: advice, explanations and the review of a game."""

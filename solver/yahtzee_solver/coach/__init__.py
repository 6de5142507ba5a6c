"""Why: explanations, game records and their review."""

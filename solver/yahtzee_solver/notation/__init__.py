"""Text to plain data and back: dice, names, moves, cards and records. Knows of no rules."""

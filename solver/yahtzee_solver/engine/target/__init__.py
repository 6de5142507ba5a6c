"""The best chance of a target: solving its table, keeping it, and asking it."""

"""The best average: solving its table, keeping it, and asking it."""

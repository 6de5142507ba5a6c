"""The best chance of winning: exact for two players, and an estimate where that is too much."""

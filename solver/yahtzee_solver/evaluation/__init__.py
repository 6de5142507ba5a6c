"""How good a player is: simulation, exact distributions and grading."""

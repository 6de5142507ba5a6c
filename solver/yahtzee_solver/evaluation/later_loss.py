"""What a player goes on to lose from a card, fitted to their own games.

A box that is best for the optimum can be worse for them: points towards the upper bonus are wasted
on a player who then lets it go.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from yahtzee_solver.engine.games import Games, no_counts, step_games
from yahtzee_solver.engine.goal import Goal
from yahtzee_solver.rules.rules import Rules

FEWEST_GAMES = 100  # with fewer, the fit is mostly noise


class LaterLoss:
    """It is linear in the open boxes and the card's value, with weights that drift by the turn."""

    def __init__(
        self, rules: Rules, goal: Goal, decisions: Games, values: NDArray[Any], losses: NDArray[Any]
    ) -> None:
        """`values` and `losses` are those of the moves that were made."""
        self._rules, self._goal = rules, goal
        by_turn = np.zeros((decisions["number"].max() + 1, len(rules.boxes)))
        np.add.at(by_turn, (decisions["number"], decisions["turn"]), losses)
        later = by_turn.sum(axis=1, keepdims=True) - by_turn.cumsum(axis=1)
        scores = decisions["action"] >= len(rules.lattice.nodes)
        ends = decisions[scores]
        facts = self._facts(ends, values[scores])
        self._weights = np.zeros(facts.shape[1])
        if len(by_turn) >= FEWEST_GAMES:
            sums = np.einsum("di,dj->ij", facts, facts), later[ends["number"], ends["turn"]] @ facts
            self._weights = np.linalg.lstsq(*sums, rcond=None)[0]

    def after(self, decisions: Games, values: NDArray[Any]) -> NDArray[np.float64]:
        """Each decision's action scores a box, and has that value."""
        return np.asarray(np.einsum("di,i->d", self._facts(decisions, values), self._weights))

    def _facts(self, decisions: Games, values: NDArray[Any]) -> NDArray[np.float64]:
        rules, after = self._rules, decisions.copy()
        step_games(rules, after, no_counts(rules))
        to_come = values if self._goal.is_chance else values - after["score"] + decisions["score"]
        is_open = ~after["filled"][:, None] >> np.arange(len(rules.boxes)) & 1
        facts = np.column_stack([is_open, to_come * is_open.any(axis=1)])
        return np.hstack([facts, facts * is_open.mean(axis=1, keepdims=True)])

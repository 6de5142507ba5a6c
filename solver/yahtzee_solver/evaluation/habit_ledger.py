"""What each habit cost a player, and the advice that their games bear out."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from yahtzee_solver.engine.games import Games
from yahtzee_solver.engine.goal import Goal
from yahtzee_solver.errors import counted
from yahtzee_solver.evaluation.costs import Costs, example
from yahtzee_solver.evaluation.habits import HABITS, Example, Habit
from yahtzee_solver.evaluation.later_loss import FEWEST_GAMES
from yahtzee_solver.evaluation.tips import Cure, Trial
from yahtzee_solver.game.moves import describe_move
from yahtzee_solver.rules.rules import Rules

_GAMES_SAMPLED = 500  # the first of a run, on which advice is tried


class HabitLedger:
    """It stays small however many games are added, so a result can hold it until it is read."""

    def __init__(self, rules: Rules, goal: Goal) -> None:
        self._rules, self._goal = rules, goal
        self._costs = Costs(rules, len(HABITS))
        self._sample: list[list[NDArray[Any]]] = []
        self._games_sampled = 0

    def add(
        self,
        decisions: Games,
        losses: NDArray[np.float64],
        best: NDArray[np.int64],
        kinds: NDArray[np.intp],
        games: int,
    ) -> None:
        """`kinds` has each mistake's place in `HABITS`."""
        rows = np.flatnonzero(losses)
        self._costs.add(kinds[rows], losses[rows], decisions.take(rows), best[rows])
        if room := min(games, _GAMES_SAMPLED - self._games_sampled):
            sampled = np.flatnonzero(decisions["number"] < room)
            self._sample.append([each.take(sampled) for each in (decisions, losses, best, kinds)])
            self._sample[-1][0]["number"] += self._games_sampled
            self._games_sampled += room

    def advised(self, per_game: float) -> list[Habit]:
        """List all that occurred by total loss, which `per_game` scales."""
        costs = self._costs
        if not costs.counts.any():
            return []
        decisions, losses, best, kinds = map(np.concatenate, zip(*self._sample, strict=True))
        trial, habits = Trial(self._rules, self._goal, decisions), []
        for kind in costs.costliest_first(np.flatnonzero(costs.counts)):
            is_habit = kinds == kind
            loss = float(losses[is_habit].sum())
            cure = trial.cure(is_habit, loss)
            typical = worst = costs.worst_of(kind)
            if len(rows := np.flatnonzero(cure.cured if cure.tips else is_habit)):
                row = rows[np.argsort(losses[rows], kind="stable")[(len(rows) - 1) // 2]]
                typical = example(self._rules, decisions[row], best[row], losses[row])
            cost = float(costs.totals[kind] * per_game)
            gain = cost * cure.saved / loss if cure.tips else 0.0
            habits.append(
                Habit(
                    name=HABITS[kind].name,
                    advice=self._advice(cure, gain, typical),
                    count=int(costs.counts[kind]),
                    loss_per_game=cost,
                    **vars(worst),
                    typical=typical,
                    advice_gain=gain,
                )
            )
        return habits

    def _advice(self, cure: Cure, gain: float, typical: Example) -> str:
        if not cure.tips and cure.is_wasted:
            return "Cure the other habits first: they would lose most of what the better box gains."
        if not cure.tips:
            move = describe_move(typical.better, typical.state, typical.dice, typical.rolls_left)
            return f"These games bear out no short rule. In the typical case, {move}."
        goal = self._goal
        saved = goal.unit.write(gain)
        worth = f"add {saved} to the chance of {goal.words}"
        worth = worth if goal.is_chance else f"save {saved} points a game"
        proviso = ", with best play afterwards" * (self._games_sampled < FEWEST_GAMES)
        return (
            f"{cure.tips} In {counted(self._games_sampled, 'game')} that would improve "
            f"{counted(cure.helped, 'move')}, worsen {cure.harmed:,}, "
            f"and {worth}{proviso}."
        )

"""What each habit cost a player, and the advice that their games bear out."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from yahtzee_solver.engine.games import Games
from yahtzee_solver.engine.goal import Goal
from yahtzee_solver.errors import counted
from yahtzee_solver.evaluation.costs import Costs, example
from yahtzee_solver.evaluation.habit_traits import Numbers
from yahtzee_solver.evaluation.habits import HABITS, Example, Habit
from yahtzee_solver.evaluation.tips import MOST_WORDS, Cure, Trial
from yahtzee_solver.game.moves import card_in_brief, describe_move
from yahtzee_solver.notation.dice import write_dice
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
            if len(rows := np.flatnonzero(cure.cured if cure.tip else is_habit)):
                row = self._typical(
                    rows[np.argsort(losses[rows], kind="stable")], decisions["turn"]
                )
                typical = example(self._rules, decisions[row], best[row], losses[row])
            cost = float(costs.totals[kind] * per_game)
            gain = cost * cure.saved / loss if cure.tip else 0.0
            habits.append(
                Habit(
                    name=HABITS[kind].name,
                    advice=_advice(cure, typical),
                    count=int(costs.counts[kind]),
                    loss_per_game=cost,
                    **vars(worst),
                    typical=typical,
                    advice_gain=gain,
                )
            )
        return habits

    def _typical(self, rows: Numbers, turns: Numbers) -> int:
        """Of the middle third of these, take the one whose card is the quickest to describe."""
        middle = rows[len(rows) // 3 : len(rows) - len(rows) // 3]
        return int(
            middle[np.minimum(turns[middle], len(self._rules.boxes) - turns[middle]).argmin()]
        )


def _advice(cure: Cure, case: Example) -> str:
    if cure.tip:
        return cure.tip
    if cure.is_wasted:
        return "Cure the other habits first: they would lose most of what the better box gains."
    move = describe_move(case.better, case.state, case.dice, case.rolls_left)
    roll = f"{write_dice(case.dice)} with {counted(case.rolls_left, 'roll')} left"
    cards = (card_in_brief(case.state, most) or "an empty card" for most in range(6, -1, -1))
    cases = [f"From {roll} and {card}, {move}." for card in cards]
    return next((words for words in cases if len(words.split()) <= MOST_WORDS), cases[-1])

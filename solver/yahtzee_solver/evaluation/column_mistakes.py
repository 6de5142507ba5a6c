"""What each decision on a card with columns lost, against our best play."""

import numpy as np
from numpy.typing import NDArray

from yahtzee_solver.engine.columns.goal import ColumnAverage
from yahtzee_solver.engine.goal import Goal
from yahtzee_solver.engine.ranking import move_values
from yahtzee_solver.engine.ties import shortfall
from yahtzee_solver.evaluation.habits import Example
from yahtzee_solver.evaluation.mistakes import Losses, Mistake
from yahtzee_solver.evaluation.runs import Played
from yahtzee_solver.game.actions import Action, Score
from yahtzee_solver.game.record import Decision
from yahtzee_solver.rules.rules import Rules


class ColumnLedger(Losses):
    """Adds up the losses of decisions on a card with columns."""

    def __init__(self, rules: Rules, goal: Goal) -> None:
        super().__init__(rules, goal)
        # By the move made and the better one: how often, the loss in all, and the worst case.
        self._by_pair: dict[tuple[Action, Action], tuple[int, float, Example]] = {}

    def add(self, played: Played) -> NDArray[np.float64]:
        """Count each game's decisions, and return its luck. Our own player's come with theirs."""
        if played.luck is not None:
            return played.luck
        luck, goal = np.zeros(len(played.moves)), self._goal
        for game, decisions in enumerate(played.moves):
            expected = None
            for decision in decisions:
                card, dice, rolls_left, action = decision
                expected = goal.value(card) if expected is None else expected
                roll = card.rules.lattice.roll_index[tuple(sorted(dice))]
                values = goal.action_values(card, roll, rolls_left)
                best, own = max(values.values()), values[self._numbers.number_of(action)]
                if loss := shortfall(own, best):
                    self._count(decision, goal.best_action(card, dice, rolls_left), loss)
                luck[game] += best - expected
                expected = None if isinstance(action, Score) else own
            self.decisions += len(decisions)
        return luck

    def costliest(self, per_game: float, most: int) -> list[Mistake]:
        """List by total loss, which `per_game` scales. An exact endgame may clear a move."""
        worst = sorted(self._by_pair.values(), key=lambda tally: -tally[1])[:most]
        return [self._mistake(case, n, loss * per_game) for n, loss, case in worst if _loses(case)]

    def _count(self, decision: Decision, better: Action, loss: float) -> None:
        card, dice, rolls_left, action = decision
        self.mistakes_made += 1
        self.by_turn[-card.turns_left] += loss
        self.by_roll[card.rolls_in_turn - 1 - rolls_left] += loss
        self.by_kind[self._kind(*map(self._numbers.number_of, (action, better)))] += loss
        count, total, worst = self._by_pair.get((action, better), (0, 0.0, None))
        if worst is None or loss > worst.example_loss:
            worst = Example(action, better, card, card.total, dice, rolls_left, loss)
        self._by_pair[action, better] = count + 1, total + loss, worst


def _loses(case: Example) -> bool:
    position = case.state, case.dice, case.rolls_left
    own, better = move_values(ColumnAverage.of(case.state), *position, [case.action, case.better])
    return own.value < better.value

"""What each decision on a card with columns lost, against our best play."""

import numpy as np
from numpy.typing import NDArray

from yahtzee_solver.engine.columns.goal import ColumnAverage
from yahtzee_solver.engine.goal import Goal
from yahtzee_solver.engine.kernels import ActionNumbers
from yahtzee_solver.engine.ties import shortfall
from yahtzee_solver.evaluation.mistakes import KINDS, Mistake
from yahtzee_solver.evaluation.runs import Played
from yahtzee_solver.game.actions import Action, Announce, Score
from yahtzee_solver.game.record import Decision
from yahtzee_solver.game.scorecard import Scorecard
from yahtzee_solver.notation.dice import Dice
from yahtzee_solver.rules.columns import ANNOUNCED
from yahtzee_solver.rules.rules import Rules


class ColumnLedger:
    """Adds up the losses of decisions, as `Ledger` does for a plain card."""

    def __init__(self, rules: Rules, goal: Goal) -> None:
        self._goal, self._numbers = goal, rules.derived(ActionNumbers)
        self.decisions = self.mistakes_made = 0
        has_announced = any(ANNOUNCED in column.takes for column in rules.columns.values())
        self.kinds = (*KINDS, "wrong choice about announcing") if has_announced else KINDS
        self.by_turn = np.zeros(len(rules.columns) * len(rules.boxes))
        self.by_roll = np.zeros(max(rules.rolls, rules.last_turn_rolls))
        self.by_kind = np.zeros(len(self.kinds))
        # By the move made and the better one: how often, the loss in all, and the worst case.
        self._by_pair: dict[tuple[Action, Action], tuple[int, float, float, Decision]] = {}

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
        pairs = sorted(self._by_pair.items(), key=lambda item: -item[1][1])[:most]
        return [
            Mistake(
                *pair, self.kinds[_kind(*pair)], count, loss * per_game, card, dice, left, worst
            )
            for pair, (count, loss, worst, (card, dice, left, _)) in pairs
            if self._loses(card, dice, left, *pair)
        ]

    def _loses(self, card: Scorecard, dice: Dice, left: int, own: Action, better: Action) -> bool:
        roll = card.rules.lattice.roll_index[tuple(sorted(dice))]
        values = ColumnAverage.of(card).action_values(card, roll, left)
        return values[self._numbers.number_of(own)] < values[self._numbers.number_of(better)]

    def _count(self, decision: Decision, better: Action, loss: float) -> None:
        card, _, rolls_left, action = decision
        self.mistakes_made += 1
        self.by_turn[-card.turns_left] += loss
        self.by_roll[card.rolls_in_turn - 1 - rolls_left] += loss
        self.by_kind[_kind(action, better)] += loss
        count, total, worst, case = self._by_pair.get((action, better), (0, 0.0, loss, decision))
        case = decision if loss > worst else case
        self._by_pair[action, better] = count + 1, total + loss, max(loss, worst), case


def _kind(played: Action, better: Action) -> int:
    if isinstance(played, Announce) or isinstance(better, Announce):
        return len(KINDS)
    return 2 * isinstance(played, Score) + isinstance(better, Score)

"""What each decision lost against the best move, and which mistakes cost most."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from yahtzee_solver.engine.games import GAME, Games, state_of
from yahtzee_solver.engine.goal import Goal
from yahtzee_solver.engine.kernels import ActionNumbers
from yahtzee_solver.errors import counted
from yahtzee_solver.evaluation.habit_traits import described
from yahtzee_solver.evaluation.habits import HABITS, Example, Habit, habits_of
from yahtzee_solver.evaluation.later_loss import FEWEST_GAMES
from yahtzee_solver.evaluation.tips import Cure, Trial
from yahtzee_solver.game.actions import Action, Score
from yahtzee_solver.game.moves import describe_move, name_move
from yahtzee_solver.game.record import Decision
from yahtzee_solver.game.state import State
from yahtzee_solver.notation.dice import Dice
from yahtzee_solver.rules.rules import Rules
from yahtzee_solver.rules.scoring import Cell

# Indexed by 2 * (the move scores) + (the better move scores).
KINDS = ("wrong dice kept", "rolled on instead of scoring", "scored too early", "wrong box")
_GAMES_SAMPLED = 500  # the first of a run, on which advice is tried


@dataclass(frozen=True)
class Mistake:
    """Playing `action` where `better` was best. The position is the costliest example of it."""

    action: Action
    better: Action
    kind: str
    count: int
    loss_per_game: float
    state: State
    dice: Dice
    rolls_left: int
    example_loss: float

    def __str__(self) -> str:
        return f"{self.worded(self.action)} instead of {self.worded(self.better)}"

    def worded(self, move: Action) -> str:
        """Writing a zero in a box is a different mistake from scoring there, and is named so."""
        rules = self.state.rules
        if isinstance(move, Score) and not self.state.options(self.dice, self.rolls_left)[move.box]:
            return f"a zero in {rules.names.labels[move.box]}"
        return name_move(move, rules)


class Ledger:
    """Adds up the losses of recorded decisions."""

    def __init__(self, rules: Rules, goal: Goal) -> None:
        self._rules, self._goal = rules, goal
        numbers = rules.derived(ActionNumbers)
        self._moves, self._first_box = numbers.actions, numbers.first_box
        self.decisions = 0
        self.by_turn = np.zeros(len(rules.boxes))
        self.by_roll = np.zeros(rules.rolls)
        self.by_kind = np.zeros(len(KINDS))
        self._by_habit = _Costs(len(HABITS))
        # By pair of actions: the one played, and the better one; and whether each is a zero.
        self._by_pair = _Costs(4 * len(self._moves) ** 2)
        self._sample: list[list[NDArray[Any]]] = []
        self._games_sampled = 0

    @property
    def mistakes_made(self) -> int:
        return int(self._by_habit.counts.sum())

    def add(self, decisions: Games, games: int) -> NDArray[np.float64]:
        """Count these decisions, and return what each of their games lost."""
        self.decisions += len(decisions)
        all_losses, best = self._goal.losses(self._rules, decisions)
        rows = np.flatnonzero(all_losses)
        wrong, losses, better = decisions.take(rows), all_losses[rows], best[rows]
        played = wrong["action"].astype(np.int64)

        np.add.at(self.by_turn, wrong["turn"], losses)
        np.add.at(self.by_roll, len(self.by_roll) - 1 - wrong["rolls_left"], losses)
        np.add.at(self.by_kind, self._kind(played, better), losses)
        made, missed = (described(self._rules, wrong, each) for each in (played, better))
        pairs = 4 * (played * len(self._moves) + better) + 2 * made.zero + missed.zero
        self._by_pair.add(pairs, losses, wrong, better)
        kinds = np.full(len(decisions), -1)
        kinds[rows] = habits_of(made, missed)
        self._by_habit.add(kinds[rows], losses, wrong, better)
        if room := min(games, _GAMES_SAMPLED - self._games_sampled):
            sampled = decisions["number"] < room
            self._sample.append([each[sampled] for each in (decisions, all_losses, best, kinds)])
            self._sample[-1][0]["number"] += self._games_sampled
            self._games_sampled += room
        return np.bincount(wrong["number"], losses, games).astype(np.float64)

    def habits(self, per_game: float) -> list[Habit]:
        """List all that occurred by total loss, which `per_game` scales."""
        costs = self._by_habit
        if not self.mistakes_made:
            return []
        decisions, losses, best, kinds = map(np.concatenate, zip(*self._sample, strict=True))
        trial, habits = Trial(self._rules, self._goal, decisions), []
        for kind in costs.costliest_first(np.flatnonzero(costs.counts)):
            is_habit = kinds == kind
            loss = float(losses[is_habit].sum())
            cure = trial.cure(is_habit, loss)
            typical = worst = self._worst(costs, kind)
            if len(rows := np.flatnonzero(cure.cured if cure.tips else is_habit)):
                row = rows[np.argsort(losses[rows], kind="stable")[(len(rows) - 1) // 2]]
                typical = self._example(decisions[row], best[row], losses[row])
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

    def costliest(self, per_game: float, most: int) -> list[Mistake]:
        """List by total loss, which `per_game` scales. One-off mistakes only fill up the list."""
        costs = self._by_pair
        made = np.flatnonzero(costs.counts)
        recurring_first = made[np.lexsort((-costs.totals[made], costs.counts[made] == 1))]
        return [
            Mistake(
                kind=KINDS[self._kind(costs.examples[pair]["action"], costs.better[pair])],
                count=int(costs.counts[pair]),
                loss_per_game=float(costs.totals[pair] * per_game),
                **{k: v for k, v in vars(self._worst(costs, pair)).items() if k != "total"},
            )
            for pair in costs.costliest_first(recurring_first[:most])
        ]

    def _kind(self, played: Any, better: Any) -> Any:
        return 2 * (played >= self._first_box) + (better >= self._first_box)

    def _worst(self, costs: "_Costs", group: int) -> Example:
        return self._example(costs.examples[group], costs.better[group], costs.worst[group])

    def _example(self, decision: Any, better: int, loss: float) -> Example:
        return Example(
            action=self._moves[decision["action"]],
            better=self._moves[better],
            state=state_of(self._rules, decision),
            total=int(decision["score"]),
            dice=self._rules.lattice.rolls[decision["roll"]],
            rolls_left=int(decision["rolls_left"]),
            example_loss=float(loss),
        )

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


def rows_of(rules: Rules, decisions: Sequence[Decision]) -> Games:
    """Return a game's decisions as an array."""
    number_of, roll_index = rules.derived(ActionNumbers).number_of, rules.lattice.roll_index
    rows = np.zeros(len(decisions), GAME)
    rows[[*Cell._fields, "turn", "score", "roll", "rolls_left", "action"]] = [
        (
            *card.cell,
            len(card.filled),
            card.total,
            roll_index[tuple(sorted(dice))],
            left,
            number_of(move),
        )
        for card, dice, left, move in decisions
    ]
    return rows


class _Costs:
    """For numbered groups of mistakes: how many, what they lost, and the worst one."""

    def __init__(self, groups: int) -> None:
        self.counts = np.zeros(groups, np.int64)
        self.totals = np.zeros(groups)
        self.worst = np.zeros(groups)
        self.examples = np.zeros(groups, GAME)
        self.better = np.zeros(groups, np.int16)

    def add(
        self, groups: NDArray[Any], losses: NDArray[np.float64], wrong: Games, better: NDArray[Any]
    ) -> None:
        np.add.at(self.counts, groups, 1)
        np.add.at(self.totals, groups, losses)
        np.maximum.at(self.worst, groups, losses)
        rows = np.flatnonzero(losses == self.worst[groups])
        self.examples[groups[rows]], self.better[groups[rows]] = wrong[rows], better[rows]

    def costliest_first(self, groups: NDArray[Any]) -> list[int]:
        return sorted(groups.tolist(), key=lambda group: -self.totals[group])

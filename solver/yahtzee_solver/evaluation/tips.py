"""Finding the short rules that would cure a habit, by trying each on the decisions that were made.

A tip is charged with every decision that it would make worse, so it is no wider than they bear out.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from yahtzee_solver.engine.average.batch import label
from yahtzee_solver.engine.games import Games, batch_arrays, columns_of, state_before, state_of
from yahtzee_solver.engine.goal import Average, Goal
from yahtzee_solver.engine.kernels import ActionNumbers
from yahtzee_solver.evaluation import tip_words
from yahtzee_solver.evaluation.habit_traits import Flags, Numbers, described
from yahtzee_solver.evaluation.later_loss import LaterLoss
from yahtzee_solver.game.action_columns import action_in_column, column_count, keep_columns
from yahtzee_solver.limits import CHANCE_TIE, POINTS_TIE
from yahtzee_solver.rules.rules import Rules

_MOST_TIPS = 3  # for one habit
_MOST_SORTS = 6  # of move, that one tip replaces
_FEWEST_CURED = 2  # of each such sort
_LEAST_SHARE = 0.1  # of the habit's loss, that a tip must save
# The best of many rules is flattered by the games that chose it, so harm counts for more.
_WEIGHT_OF_HARM = 2
_WORTH_WITH_AN_OCCASION = 0.85  # since it is more to remember


class Cure(NamedTuple):
    """Tips in order, of which the first that fits is followed, and what that would have done."""

    tips: str
    helped: int
    harmed: int
    saved: float  # of the habit's own loss, less all harm
    cured: Flags  # the habit's mistakes that the first tip improves
    is_wasted: bool  # the player would go on to lose most of what the better moves gain


class Trial:
    """What every remedy would gain in each of these decisions."""

    def __init__(self, rules: Rules, goal: Goal, decisions: Games) -> None:
        self._occasions, holds = zip(*tip_words.occasions(rules, decisions), strict=True)
        self._remedies, columns = zip(*tip_words.remedies(rules, decisions), strict=True)
        self._holds, wanted = np.array(holds), np.array(columns).T
        own = columns_of(rules, decisions)
        played = described(rules, decisions, decisions["action"])
        self._sorts, self._sort = tip_words.sorts_of_move(rules, played, own - keep_columns(rules))

        self._side_effects: dict[int, NDArray[np.float64]] = {}

        values = _column_values(rules, goal, decisions)
        before, after = (np.take_along_axis(values, at, 1) for at in (own[:, None], wanted))
        self._fits = (wanted != tip_words.NO_MOVE) & np.isfinite(after)
        self._gains = np.where(self._fits, after - before, 0)
        tie = CHANCE_TIE * before if goal.is_chance else POINTS_TIE
        self._gains[abs(self._gains) <= tie] = 0
        # A move that is merely less bad is no cure.
        losses = values.max(axis=1, keepdims=True) - before
        self._signs = np.sign(self._gains)
        self._cures = self._gains > np.maximum(losses / 2, 0)
        self._gains_at_best = (self._gains * self._cures).sum(axis=1)

        # Another box leaves another card, from which this player may go on to lose more or less.
        later = LaterLoss(rules, goal, decisions, before[:, 0], losses[:, 0])
        as_played = np.zeros(len(decisions))
        as_played[played.scores] = later.after(decisions[played.scores], before[played.scores, 0])
        is_other_box = played.scores[:, None] & (wanted >= keep_columns(rules)) & (self._signs != 0)
        for remedy, is_changed in enumerate(is_other_box.T):
            changed = decisions[is_changed]
            changed["action"] += (wanted[:, remedy] - own)[is_changed]
            lost = later.after(changed, after[is_changed, remedy]) - as_played[is_changed]
            self._gains[is_changed, remedy] -= lost

    def cure(self, is_habit: Flags, loss: float) -> Cure:
        """`is_habit` marks the habit's mistakes, which lost `loss` in all."""
        tips, gains, signs = list[str](), np.zeros(len(is_habit)), np.zeros(len(is_habit))
        is_left, cured = np.ones_like(is_habit), np.zeros_like(is_habit)
        while len(tips) < _MOST_TIPS:
            worth, occasion, remedy, sorts = self._best_tip(is_habit, is_left)
            if worth <= _LEAST_SHARE * loss:
                break
            words = self._occasions[occasion], self._remedies[remedy]
            tips.append(tip_words.tip(*words, [self._sorts[sort] for sort in sorts]))
            fits = self._holds[occasion] & self._fits[:, remedy] & np.isin(self._sort, sorts)
            gains[fits & is_left] = self._gains[fits & is_left, remedy]
            signs[fits & is_left] = self._signs[fits & is_left, remedy]
            is_left &= ~fits
            cured = cured if cured.any() else is_habit & fits & self._cures[:, remedy]
        saved = min(float(gains[is_habit | (gains < 0)].sum()), loss)
        kept = self._gains[is_habit][self._cures[is_habit]].sum()
        is_wasted = bool(kept < self._gains_at_best[is_habit].sum() / 2)
        return Cure(
            tip_words.in_order(tips),
            int((signs > 0).sum()),
            int((signs < 0).sum()),
            saved,
            cured,
            is_wasted,
        )

    def _best_tip(self, is_habit: Flags, is_left: Flags) -> tuple[float, int, int, list[int]]:
        mistakes = is_habit & is_left
        sorts = np.flatnonzero(np.bincount(self._sort[mistakes]) >= _FEWEST_CURED)
        remedies = np.flatnonzero(self._cures[mistakes].sum(axis=0) >= _FEWEST_CURED)
        if not (len(sorts) and len(remedies)):
            return 0, 0, 0, []
        worths = np.zeros((len(self._occasions), len(remedies), len(sorts)))
        for place, sort in enumerate(sorts.tolist()):
            is_sort = self._sort == sort
            own = np.flatnonzero(is_sort & mistakes)
            if sort not in self._side_effects:  # which are the same for every habit
                self._side_effects[sort] = self._harm_and_balance(np.flatnonzero(is_sort))
            taken = self._harm_and_balance(np.flatnonzero(is_sort & ~is_left), remedies)
            harm, balance = self._side_effects[sort][:, :, remedies] - taken
            cures = self._cures[own][:, remedies]
            worth = self._by_occasion(own, np.maximum(self._gains[own][:, remedies], 0) * cures)
            worth += _WEIGHT_OF_HARM * harm
            # A rule that is wrong more often than right teaches the wrong thing, whatever it gains.
            is_borne_out = (self._by_occasion(own, cures) >= _FEWEST_CURED) & (balance > 0)
            worths[:, :, place] = np.maximum(worth, 0) * is_borne_out
        # A sort that adds little only makes the sentence longer.
        worths[worths < _LEAST_SHARE * worths.max(axis=2, keepdims=True)] = 0
        totals = np.sort(worths)[:, :, -_MOST_SORTS:].sum(axis=2)
        totals[1:] *= _WORTH_WITH_AN_OCCASION
        # Of tips that tie but for rounding, take the first.
        occasion, remedy = np.argwhere(totals >= totals.max() * (1 - POINTS_TIE))[0].tolist()
        best = worths[occasion, remedy]
        chosen = sorted(place for place in np.argsort(-best)[:_MOST_SORTS] if best[place])
        return totals[occasion, remedy], occasion, remedies[remedy], sorts[chosen].tolist()

    def _harm_and_balance(self, rows: Numbers, remedies: Any = slice(None)) -> NDArray[np.float64]:
        gains = self._gains[rows][:, remedies]
        return np.array(
            [
                self._by_occasion(rows, x)
                for x in (np.minimum(gains, 0), self._signs[rows][:, remedies])
            ]
        )

    def _by_occasion(self, rows: Numbers, figures: NDArray[Any]) -> NDArray[np.float64]:
        """Sum them. A matrix product would start threads, which are slow on a busy machine."""
        return np.asarray(
            np.einsum(
                "od,dr->or", self._holds[:, rows] * 1.0, np.ascontiguousarray(figures, np.float64)
            )
        )


def _column_values(rules: Rules, goal: Goal, decisions: Games) -> NDArray[np.float64]:
    """By decision and column. An illegal move has no finite value."""
    if isinstance(goal, Average):
        table = goal.values_for(state_before(rules, decisions))
        return label(table, batch_arrays(rules, decisions))[0]
    numbers = rules.derived(_numbers_by_column)
    values = np.empty((len(decisions), column_count(rules)))
    fields = decisions[["score", "roll", "rolls_left"]].tolist()
    for row, (score, roll, left) in enumerate(fields):
        legal = goal.with_total(score).action_values(state_of(rules, decisions[row]), roll, left)
        values[row] = [legal.get(number, -np.inf) for number in numbers[roll]]
    return values


def _numbers_by_column(rules: Rules) -> list[list[int]]:
    number_of, columns = rules.derived(ActionNumbers).number_of, range(column_count(rules))
    return [
        [number_of(action_in_column(column, dice, rules)) for column in columns]
        for dice in rules.lattice.rolls
    ]

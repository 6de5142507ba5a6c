"""Finding the sentence that would best cure a habit, by trying each on the decisions made.

A tip is charged with every decision that it would make worse, so it is no wider than they bear out.
"""

from collections.abc import Callable, Iterator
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

MOST_WORDS = 25
_CANDIDATES = 4  # since the best tips may have too many words
_MOST_SORTS = 6  # of move, that a tip names
_FEWEST_CURED = 2  # of each such sort
_LEAST_SHARE = 0.1  # of the habit's loss, that a tip must save
# The best of many rules is flattered by the games that chose it, so harm counts for more.
_WEIGHT_OF_HARM = 2
_WORTH_WITH_AN_OCCASION = 0.85  # since it is more to remember
_WORTH_WITH_A_NAME = 0.98  # for each sort of move that it names


class Cure(NamedTuple):
    """A tip, which is empty if none is borne out, and what following it would have done."""

    tip: str
    saved: float  # of the habit's own loss, less all harm
    cured: Flags  # the habit's mistakes that the tip improves
    is_wasted: bool  # the player would go on to lose most of what the better moves gain


class _Tip(NamedTuple):
    worth: float
    words: str
    occasion: int
    remedy: int
    sorts: list[int]


class Trial:
    """What every remedy would gain in each of these decisions."""

    def __init__(self, rules: Rules, goal: Goal, decisions: Games) -> None:
        self._occasions, holds = zip(*tip_words.occasions(rules, decisions), strict=True)
        self._remedies, columns = zip(*tip_words.remedies(rules, decisions), strict=True)
        self._holds, wanted = np.array(holds), np.array(columns).T
        own = columns_of(rules, decisions)
        played = described(rules, decisions, decisions["action"])
        self._sorts, self._sort = tip_words.sorts_of_move(rules, played, own - keep_columns(rules))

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
        # These two are the same for every habit: by the occasion, the remedy and the sort.
        self._harm = self._summed(
            np.arange(len(own)), lambda rows: np.minimum(self._gains[rows], 0)
        )
        self._balance = self._summed(np.arange(len(own)), self._signs.__getitem__)

    def cure(self, is_habit: Flags, loss: float) -> Cure:
        """`is_habit` marks the habit's mistakes, which lost `loss` in all."""
        kept = self._gains[is_habit][self._cures[is_habit]].sum()
        is_wasted = bool(kept < self._gains_at_best[is_habit].sum() / 2)
        # Of tips that tie but for rounding, take the first.
        tips = list(self._tips(np.flatnonzero(is_habit)))
        most = max((tip.worth for tip in tips), default=0)
        if most <= _LEAST_SHARE * loss:
            return Cure("", 0, np.zeros_like(is_habit), is_wasted)
        _, words, occasion, remedy, sorts = next(
            t for t in tips if t.worth >= most * (1 - POINTS_TIE)
        )
        fits = self._holds[occasion] & self._fits[:, remedy] & np.isin(self._sort, sorts)
        gains = self._gains[:, remedy] * fits
        saved = min(float(gains[is_habit | (gains < 0)].sum()), loss)
        return Cure(words, saved, is_habit & fits & self._cures[:, remedy], is_wasted)

    def _tips(self, mistakes: Numbers) -> Iterator[_Tip]:
        """Yield the best tips that replace a whole family of moves, and some sorts of one verb."""
        cured = self._summed(mistakes, self._cures.__getitem__)
        worths = self._summed(
            mistakes, lambda rows: np.maximum(self._gains[rows], 0) * self._cures[rows]
        )
        worths += _WEIGHT_OF_HARM * self._harm
        worths[1:] *= _WORTH_WITH_AN_OCCASION

        def borne_out(places: list[int]) -> NDArray[np.float64]:
            """A rule that is wrong more often than right teaches the wrong thing."""
            worth, cures, balance = (
                x[..., places].sum(axis=2) for x in (worths, cured, self._balance)
            )
            return np.asarray(np.maximum(worth, 0) * ((cures >= _FEWEST_CURED) & (balance > 0)))

        def tips(totals: NDArray[np.float64]) -> Iterator[tuple[int, int]]:
            best = np.argsort(-totals.round(9), axis=None, kind="stable")[:_CANDIDATES]
            return (divmod(int(at), totals.shape[1]) for at in best if totals.flat[at])

        for family in dict.fromkeys(sort.family for sort in self._sorts if sort.family):
            places = [place for place, sort in enumerate(self._sorts) if sort.family == family]
            for at in tips(totals := borne_out(places)):
                yield from self._worded(totals[at], *at, places, family)
        for verb in dict.fromkeys(sort.verb for sort in self._sorts):
            places = [place for place, sort in enumerate(self._sorts) if sort.verb == verb]
            each = np.stack([borne_out([place]) for place in places], axis=2)
            each[each < _LEAST_SHARE * each.max(axis=2, keepdims=True)] = 0  # not worth its words
            for at in tips(np.sort(each)[..., -_MOST_SORTS:].sum(axis=2)):
                best = np.argsort(-each[at], kind="stable")[:_MOST_SORTS]
                for count in range(1, np.count_nonzero(each[at][best]) + 1):
                    named = sorted(places[n] for n in best[:count])
                    others = tip_words.replaced([self._sorts[place] for place in named])
                    worth = each[at][best[:count]].sum() * _WORTH_WITH_A_NAME**count
                    yield from self._worded(worth, *at, named, others)

    def _worded(
        self, worth: float, occasion: int, remedy: int, sorts: list[int], others: str
    ) -> Iterator[_Tip]:
        words = tip_words.tip(self._occasions[occasion], self._remedies[remedy], others)
        if len(words.split()) <= MOST_WORDS:
            yield _Tip(worth, words, occasion, remedy, sorts)

    def _summed(
        self, rows: Numbers, figures: Callable[[Numbers], NDArray[Any]]
    ) -> NDArray[np.float64]:
        """Sum the figures of these decisions, as (occasion, remedy, sort)."""
        sums = np.zeros((len(self._occasions), len(self._remedies), len(self._sorts)))
        for sort in np.unique(self._sort[rows]):
            own = rows[self._sort[rows] == sort]
            # A matrix product would start threads, which are slow on a busy machine.
            sums[..., sort] = np.einsum("od,dr->or", self._holds[:, own] * 1.0, figures(own) * 1.0)
        return sums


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

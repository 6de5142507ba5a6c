"""Changing a list of keep rules so that it loses less in a log."""

from collections.abc import Iterator
from math import isfinite
from typing import NamedTuple, TypeVar

import numpy as np

from yahtzee_solver.engine.games import columns_of
from yahtzee_solver.players.playbook.entries import entries_of
from yahtzee_solver.players.playbook.player import MOST_CLAUSES, KeepRule
from yahtzee_solver.players.playbook.seen import Numbers, see_games
from yahtzee_solver.strategy.log import Log, conditions_to_try

_BEGINNINGS = 8  # the first conditions that are tried for a new rule

_Item = TypeVar("_Item")
_Clauses = tuple[tuple[int, ...], ...]


class _Rule(NamedTuple):
    """A `KeepRule` by the places of its words."""

    clauses: _Clauses
    keep: int


_Rules = list[_Rule]


class KeepSearch:
    """A list may have `keeps` rules beside its last, and so many `conditions` in all."""

    def __init__(self, log: Log, keeps: int, conditions: int) -> None:
        playbook, rules = log.playbook, log.playbook.rules
        self._playbook, self._price = playbook, log.price
        self._most_rules, self._most_conditions = keeps + 1, conditions
        rows = np.flatnonzero(log.made["rolls_left"] > 0)
        made, seen = log.made[rows], see_games(rules, log.made[rows])
        entries = entries_of(rules, made)
        box = playbook.box_for(playbook.over_par(seen, entries), entries)
        self._keeps = [word for word in playbook.words.keeps.values() if isfinite(word.effort)]
        by_keep = []
        for word in self._keeps:
            made["action"] = word.apply(seen)
            is_all = made["action"] >= len(rules.lattice.keeps)
            columns = np.where(is_all, box - len(rules.boxes), columns_of(rules, made))
            by_keep.append(log.charges[rows, columns])
        # Decisions that no condition tells apart are summed into one row.
        self._conditions, holds = conditions_to_try(playbook.words.conditions.values(), seen)
        packed = np.ascontiguousarray(np.packbits(holds, axis=0).T)
        _, firsts, kinds = np.unique(
            packed.view(f"V{packed.shape[1]}").ravel(), return_index=True, return_inverse=True
        )
        self._holds = np.ascontiguousarray(holds[:, firsts])  # (condition, row)
        self._holds_by_row = np.ascontiguousarray(self._holds.T, np.float32)
        self._charges = np.stack([np.bincount(kinds, each) for each in by_keep], 1).astype("f4")
        efforts = [word.effort for word in self._keeps], [word.effort for word in self._conditions]
        self._prices = log.price * np.add.outer(*efforts)  # (keep, condition)

    def improved(self, rng: np.random.Generator, steps: int) -> tuple[KeepRule, ...]:
        """Each step adds a rule, often in place of another, and is kept if it costs less."""
        conditions, keeps = ([w.phrase for w in ws] for ws in (self._conditions, self._keeps))
        in_clause = self._playbook.words.conditions_in
        best = [
            _Rule(
                tuple(tuple(conditions.index(w.phrase) for w in in_clause(c)) for c in clauses),
                keeps.index(keep),
            )
            for clauses, keep in self._playbook.keep_rules
        ]
        best = self._polished(self._trimmed(best))
        for _ in range(steps if self._most_rules > 1 and self._most_conditions else 0):
            dropped = rng.permutation(len(best) - 1)[: rng.integers(3)]
            tried = [rule for place, rule in enumerate(best) if place not in dropped]
            for _ in range(max(len(dropped), 1)):
                tried = self._with_another(tried, rng)
            best = min(best, self._polished(self._trimmed(tried)), key=self._cost)
        return tuple(
            KeepRule(
                tuple(" or ".join(conditions[c] for c in each) for each in clauses), keeps[keep]
            )
            for clauses, keep in best
        )

    def _with_another(self, rules: _Rules, rng: np.random.Generator) -> _Rules:
        deciding, own = self._decided(rules)
        # A further condition may yet shut out the rows that lose, so those count a quarter.
        gains = own[:, None] - self._charges
        hopes = (np.maximum(gains, np.floor(gains / 4)).T @ self._holds_by_row).max(axis=0)
        hopeful = np.argsort(-hopes[1:], kind="stable")[: 4 * _BEGINNINGS] + 1
        beginnings = [(), *(((int(c),),) for c in rng.permutation(hopeful)[:_BEGINNINGS])]
        found = (self._completed(rules, deciding, own, clauses) for clauses in beginnings)
        return min(found, key=self._cost)

    def _polished(self, rules: _Rules) -> _Rules:
        """Give each rule in turn its best place and keep, with any one condition changed."""
        for rule in rules[:-1]:
            if rule in rules:
                others = [other for other in rules if other is not rule]
                decided, clauses = self._decided(others), rule.clauses
                if len(clauses[0]) > 1:
                    found = [
                        self._completed(others, *decided, (_without(clauses[0], n),), True)
                        for n in range(len(clauses[0]))
                    ]
                else:
                    parts = [_without(clauses, place) for place in range(len(clauses))]
                    parts += [clauses] * (len(clauses) < MOST_CLAUSES)
                    found = [self._completed(others, *decided, part) for part in parts]
                if len(clauses) == 1 and len(clauses[0]) < MOST_CLAUSES:
                    found.append(self._completed(others, *decided, clauses, True))
                changed = self._trimmed(min(found, key=self._cost))
                rules = min(rules, others, changed, key=self._cost)
        is_left = self._decided(rules)[0] == len(rules) - 1
        last = (self._charges[is_left].sum(axis=0, dtype=np.float64) + self._prices[:, 0]).argmin()
        return [*rules[:-1], _Rule((), int(last))]

    def _completed(
        self, rules: _Rules, deciding: Numbers, own: Numbers, clauses: _Clauses, is_or: bool = False
    ) -> _Rules:
        """Add the best rule that has these clauses, and at most one more condition.

        A rule that mixes "and" with "or" is hard to read, so an "or" comes only to a lone clause.
        """
        fits = self._fits(clauses)
        totals = self._gains(len(rules), deciding, own, fits)
        if is_or:
            more = self._gains(len(rules), deciding, own, ~fits)
            more[..., 0] = 0
            totals = totals[..., :1] + more
        totals = totals - self._prices
        totals[..., 0] -= 0 if clauses else np.inf
        place, keep, condition = map(int, np.unravel_index(totals.argmax(), totals.shape))
        if condition:
            clauses = ((*clauses[0], condition),) if is_or else (*clauses, (condition,))
        return [*rules[:place], _Rule(tuple(sorted(clauses)), keep), *rules[place:]]

    def _gains(self, places: int, deciding: Numbers, own: Numbers, fits: Numbers) -> Numbers:
        """Return what a new rule saves in these rows, by its place, its keep and a condition."""
        rows = np.flatnonzero(fits)
        rows = rows[np.argsort(deciding[rows], kind="stable")]
        parts = np.split(rows, np.searchsorted(deciding[rows], np.arange(1, places)))
        taken = [
            (own[part, None] - self._charges.take(part, 0)).T @ self._holds_by_row.take(part, 0)
            for part in parts
        ]
        return np.cumsum(taken[::-1], axis=0, dtype=np.float64)[::-1]

    def _trimmed(self, rules: _Rules) -> _Rules:
        """Drop what saves least for each of its conditions, until the list is short enough."""
        while len(rules) > self._most_rules or _conditions_in(rules) > self._most_conditions:
            cost, count = self._cost(rules), _conditions_in(rules)
            shorter = _shorter(rules, whole_rules=len(rules) > self._most_rules)
            rules = min(shorter, key=lambda r: (self._cost(r) - cost) / (count - _conditions_in(r)))
        return rules

    def _fits(self, clauses: _Clauses) -> Numbers:
        fits: Numbers = self._holds[0]
        for clause in clauses:
            fits = fits & self._holds[[*clause]].any(axis=0)
        return fits

    def _decided(self, rules: _Rules) -> tuple[Numbers, Numbers]:
        """Return the place of the rule that decides each row, and the charge for its keep."""
        deciding, is_left = np.zeros(len(self._charges), np.int8), self._holds[0]
        for rule in rules[:-1]:
            is_left = is_left & ~self._fits(rule.clauses)
            deciding += is_left
        keeps = np.array([rule.keep for rule in rules]).take(deciding)
        row_starts = np.arange(0, self._charges.size, len(self._keeps))
        return deciding, self._charges.take(row_starts + keeps)

    def _cost(self, rules: _Rules) -> float:
        effort = sum(self._keeps[rule.keep].effort for rule in rules)
        effort += sum(self._conditions[c].effort for r in rules for each in r.clauses for c in each)
        return float(self._decided(rules)[1].sum(dtype=np.float64)) + self._price * effort


def _conditions_in(rules: _Rules) -> int:
    return sum(len(clause) for rule in rules for clause in rule.clauses)


def _without(items: tuple[_Item, ...], place: int) -> tuple[_Item, ...]:
    return items[:place] + items[place + 1 :]


def _shorter(rules: _Rules, whole_rules: bool) -> Iterator[_Rules]:
    for at, (clauses, keep) in enumerate(rules[:-1]):
        yield rules[:at] + rules[at + 1 :]
        for place, clause in enumerate(() if whole_rules else clauses):
            for dropped in clause:
                rest = tuple(condition for condition in clause if condition != dropped)
                if fewer := _without(clauses, place) + (rest,) * bool(rest):
                    yield [*rules[:at], _Rule(fewer, keep), *rules[at + 1 :]]

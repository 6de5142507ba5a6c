"""Where the values for a card with columns come from: its endgame, or else what was learnt."""

from functools import partial
from math import prod

from yahtzee_solver.engine.cache import TableCache
from yahtzee_solver.engine.columns import learning
from yahtzee_solver.engine.columns.endgame import EndgameValues, endgame_states
from yahtzee_solver.engine.columns.learning import LearntValues
from yahtzee_solver.engine.columns.values import ColumnValues
from yahtzee_solver.engine.files.folder import TableFolder, read_or_warn, store
from yahtzee_solver.engine.monitor import LongWait, Solve
from yahtzee_solver.engine.work import Duration
from yahtzee_solver.game.column_card import ColumnCard
from yahtzee_solver.rules.rules import Rules

_MOST_REMEMBERED = 4096


class ColumnSource:
    def __init__(self, cache: TableCache, folder: TableFolder) -> None:
        self._cache, self._folder = cache, folder
        self._is_endgame: dict[object, bool] = {}

    def is_endgame(self, card: ColumnCard) -> bool:
        """Return whether the card gets exact answers. Then so does every card that follows it."""
        key = card.rules.digest, card.column_states
        if (known := self._is_endgame.get(key)) is None:
            if len(self._is_endgame) >= _MOST_REMEMBERED:
                self._is_endgame.clear()
            known = self._is_endgame[key] = endgame_states(card) is not None
        return known

    def covering(self, card: ColumnCard) -> ColumnValues:
        """Return the best values for this card. It is called for every move."""
        if not self.is_endgame(card):
            return self.learnt(card.rules)
        find = partial(self._cache.find, EndgameValues, lambda values: values.covers(card))
        if values := find():
            return values
        states = endgame_states(card) or []
        solve = Solve.of(card.rules, card.column_states, prod(map(len, states)))
        return self._cache.obtain(
            solve, find, lambda: self._cache.keep(EndgameValues(card.rules, states))
        )

    def learnt(self, rules: Rules) -> LearntValues:
        """Return the values that are open, or else stored, or else learnt now."""
        if isinstance(values := self._cache.tables.get(rules.digest), LearntValues):
            values.last_used = self._cache.clock
            return values
        path = self._folder.path(rules, ".h5")
        store_in = path if self._folder.may_store(rules) else None

        def read() -> LearntValues | None:
            nonlocal store_in
            values, may_replace = read_or_warn(path, rules, learning.read_learnt, "Learning")
            store_in = store_in if may_replace else None
            return values and self.keep(values)

        def make() -> LearntValues:
            values = learning.learn(Rules.load(rules.preset or rules))
            if store_in:
                store(partial(learning.write_learnt, store_in, values))
            return self.keep(values)

        return self._cache.obtain(
            Solve(rules, LearntValues, Duration.LONG),
            lambda: self._cache.find(LearntValues, lambda values: values.rules == rules),
            make,
            read=read,
            describe=lambda: LongWait(
                rules, "the values", learning.learnt_bytes(rules), "", store_in, "learning"
            ),
        )

    def keep(self, values: LearntValues) -> LearntValues:
        return self._cache.keep(values, values.rules.digest)

"""A strategy as data, and the moves that it makes."""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from yahtzee_solver.engine.average.play import no_actions
from yahtzee_solver.engine.games import Games
from yahtzee_solver.errors import PlayerError
from yahtzee_solver.players.declarations import ArrayPlayer
from yahtzee_solver.players.playbook.entries import entries_of
from yahtzee_solver.players.playbook.seen import Numbers, Seen, Word, see_games
from yahtzee_solver.players.playbook.words import Vocabulary
from yahtzee_solver.rules.boxes import UPPER_BOXES
from yahtzee_solver.rules.rules import Rules
from yahtzee_solver.rules.scoring import spare_in

MOST_CLAUSES = 3


class KeepRule(NamedTuple):
    """Clauses that must all hold, and a keep, in the rules' `Vocabulary`."""

    conditions: tuple[str, ...]
    keep: str


class ScoreRule(NamedTuple):
    """While the clauses hold, each box that would get this kind of entry counts `add` more."""

    conditions: tuple[str, ...]
    entry: str
    add: int


class BoxChoice(NamedTuple):
    """The box to fill is the one with the most points over its par."""

    pars: tuple[int, ...]
    upper_weight: float = 1  # of an upper box's points over par, until the bonus is made
    late_pars: tuple[int, ...] = ()
    late_boxes: int = 0  # with so many left or fewer, the late pars count
    spend_below: int | None = None  # a spare roll, if no box is that much over par
    score_rules: tuple[ScoreRule, ...] = ()
    zero_first: tuple[int, ...] = ()  # the first of these that would be a zero replaces any other


@dataclass(frozen=True)
class Playbook(ArrayPlayer):
    """The first keep rule that fits wins, and the last always fits. It never asks the solver."""

    rules: Rules
    keep_rules: tuple[KeepRule, ...]
    boxes: BoxChoice

    @property
    def words(self) -> Vocabulary:
        return self.rules.derived(Vocabulary)

    @property
    def conditions(self) -> int:
        """How many there are to remember. A kind of entry is one, and so is each box to zero."""
        listed: list[KeepRule | ScoreRule] = [*self.keep_rules, *self.boxes.score_rules]
        written = sum(len(self.words.conditions_in(c)) for rule in listed for c in rule.conditions)
        return written + len(self.boxes.score_rules) + len(self.boxes.zero_first)

    @property
    def effort(self) -> float:
        """How hard it is to remember, where a plain condition counts 1."""
        return sum(word.effort for word in self.words_used() if word) + len(self.boxes.zero_first)

    def words_used(self) -> list[Word | None]:
        """None stands for a phrase that these rules lack."""
        words, used = self.words, list[Word | None]()
        listed = [(when, words.keeps.get(keep)) for when, keep in self.keep_rules]
        listed += [(when, words.entries.get(entry)) for when, entry, _ in self.boxes.score_rules]
        for clauses, word in listed:
            for clause in clauses:
                found = words.conditions_in(clause)
                used += found if found else [None]
            used.append(word)
        return used

    def under(self, rules: Rules) -> "Playbook":
        if rules is self.rules:
            return self
        rules.refuse_columns("strategy")
        moved = Playbook(rules, self.keep_rules, self.boxes)
        if rules.boxes != self.rules.boxes or not all(moved.words_used()):
            raise PlayerError(f"the strategy is for {self.rules}, and does not fit {rules}")
        return moved

    def first_fitting(self, seen: Seen) -> Numbers:
        """Return the place of the keep rule that decides each position."""
        place: Any = np.int8(len(self.keep_rules) - 1)
        for index, rule in reversed(list(enumerate(self.keep_rules[:-1]))):
            place = np.where(self.words.hold(rule.conditions, seen), np.int8(index), place)
        return np.broadcast_to(place, np.broadcast_shapes(seen.open.shape, seen.roll.shape))

    def kept(self, seen: Seen) -> Numbers:
        place = self.first_fitting(seen)
        kept = np.zeros(place.shape, np.int16)
        for keep in {rule.keep for rule in self.keep_rules}:
            uses = np.array([rule.keep == keep for rule in self.keep_rules])
            np.copyto(kept, self.words.keeps[keep].apply(seen), where=uses.take(place))
        return kept

    def over_par(self, seen: Seen, entries: NDArray[np.float32]) -> NDArray[np.float32]:
        """In hundredths of a point, so that ties are exact. The last axis is the boxes."""
        choice, count = self.boxes, len(self.rules.boxes)
        pars = np.array([choice.pars, choice.late_pars or choice.pars], np.float32)
        weights = np.full((2, count), 100, np.float32)
        weights[1, :UPPER_BOXES] = round(100 * choice.upper_weight)
        is_open = seen.open[..., None] >> np.arange(count, dtype=seen.open.dtype) & 1 == 1
        is_late = seen.boxes_left <= choice.late_boxes
        par = np.where(is_open, pars.take(1 * is_late, axis=0), np.inf)
        over: NDArray[np.float32] = (entries - par) * weights.take(1 * (seen.need > 0), axis=0)
        for rule in choice.score_rules:
            self.add_to(over, rule, seen, entries)
        return over

    def add_to(self, over_par: Numbers, rule: ScoreRule, seen: Seen, entries: Numbers) -> None:
        word = self.words.entries[rule.entry]
        boxes = slice((word.boxes & -word.boxes).bit_length() - 1, word.boxes.bit_length())
        added = np.float32(100 * rule.add) * np.asarray(self.words.hold(rule.conditions, seen))
        over_par[..., boxes] += word.apply(seen, entries[..., boxes]) * added[..., None]

    def box_for(self, over_par: Numbers, entries: Numbers) -> Numbers:
        box: Numbers = over_par.argmax(axis=-1)
        if self.boxes.zero_first:
            is_zero = np.take_along_axis(entries, box[..., None], -1)[..., 0] == 0
            for first in reversed(self.boxes.zero_first):
                may_take = (entries[..., first] == 0) & (over_par[..., first] > -np.inf)
                box[is_zero & may_take] = first
        return box

    def actions(self, games: Games) -> NDArray[Any]:
        rules = self.rules
        actions = self.kept(see_games(rules, games))
        scoring = np.flatnonzero((actions >= len(rules.lattice.keeps)) | (games["rolls_left"] == 0))
        games = games.take(scoring)
        over = self.over_par(see_games(rules, games), entries := entries_of(rules, games))
        stays = ~self._spends(over, actions[scoring], spare_in(games["carry"]))
        actions[scoring[stays]] = len(rules.lattice.nodes) + self.box_for(over, entries)[stays]
        return actions

    def policies(self, states: Games) -> NDArray[np.uint16]:
        """States that the rules cannot tell apart are worked out once, as a *card*.

        Only an entry that is about the bonus tells close subtotals of one card apart, as *cases*.
        """
        rules, seen, choice = self.rules, see_games(self.rules, states), self.boxes
        keys = (states["carry"].astype(np.int64) << 32 | states["filled"]) * 8
        keys += 4 * (seen.need > 0) + 2 * seen.is_at_stake + seen.is_behind
        on_bonus = [rule for rule in choice.score_rules if "bonus" in rule.entry]
        others = tuple(rule for rule in choice.score_rules if rule not in on_bonus)
        most = rules.dice * UPPER_BOXES  # that one entry can change the need
        is_close = (seen.need <= most) | seen.is_at_stake & (seen.reach - seen.need <= most)
        need = seen.need * is_close * bool(on_bonus)
        _, firsts, case_of = np.unique(keys * 1024 + need, return_index=True, return_inverse=True)
        _, of_cards, card_of = np.unique(keys[firsts], return_index=True, return_inverse=True)
        cases, rolls = states.take(firsts), np.arange(len(rules.lattice.rolls))
        in_case = Seen(*(field[firsts, None] for field in seen))._replace(roll=rolls)
        on_card = Seen(*(field[firsts[of_cards], None] for field in seen))._replace(roll=rolls)
        games = np.repeat(cases.take(of_cards), len(rolls))
        games["roll"] = np.tile(rolls, len(of_cards))
        plain = replace(self, boxes=choice._replace(score_rules=others))
        actions, spare = no_actions(rules, cases), spare_in(cases["carry"])[:, None]
        for level in range(actions.shape[1]):
            in_case = in_case._replace(rolls_left=np.maximum(level - spare, 0))
            on_card = on_card._replace(rolls_left=in_case.rolls_left[of_cards])
            if not level or rules.payouts[0] != rules.payouts[1]:
                games["rolls_left"] = np.repeat(on_card.rolls_left, len(rolls))
                entries = entries_of(rules, games).reshape(len(of_cards), len(rolls), -1)
                # With the boxes outermost in memory, a few of them are quick to change.
                over, entries = (
                    np.moveaxis(np.moveaxis(each, 2, 0).copy().take(card_of, axis=1), 0, 2)
                    for each in (plain.over_par(on_card, entries), entries)
                )
                for rule in on_bonus:
                    self.add_to(over, rule, in_case, entries)
                boxes = len(rules.lattice.nodes) + self.box_for(over, entries)
            kept = self.kept(on_card).take(card_of, axis=0) if level else boxes
            goes_on = (in_case.rolls_left > 0) | self._spends(over, kept, np.minimum(spare, level))
            actions[:, level] = np.where(goes_on & (kept < len(rules.lattice.keeps)), kept, boxes)
        return actions.take(case_of, axis=0)

    def _spends(self, over_par: Numbers, kept: Numbers, spare: Numbers) -> Any:
        if self.boxes.spend_below is None:
            return np.zeros(kept.shape, np.bool_)
        is_poor = over_par.max(axis=-1) < 100 * self.boxes.spend_below
        return is_poor & (spare > 0) & (kept < len(self.rules.lattice.keeps))

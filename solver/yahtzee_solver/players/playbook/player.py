"""A strategy as data, and the moves that it makes."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from yahtzee_solver.engine.average.play import no_actions
from yahtzee_solver.engine.games import Games
from yahtzee_solver.engine.kernels import alike_points
from yahtzee_solver.errors import PlayerError
from yahtzee_solver.limits import BARRED
from yahtzee_solver.players.declarations import ArrayPlayer
from yahtzee_solver.players.playbook.words import Numbers, Seen, Vocabulary
from yahtzee_solver.rules.boxes import UPPER_BITS, UPPER_BOXES
from yahtzee_solver.rules.lattice import FACES
from yahtzee_solver.rules.rules import Rules
from yahtzee_solver.rules.scoring import holds_50, spare_in

MOST_CONDITIONS = 3


class KeepRule(NamedTuple):
    """Both are phrases of the rules' `Vocabulary`. With no conditions, it always fits."""

    conditions: tuple[str, ...]
    keep: str


class BoxChoice(NamedTuple):
    """The box to fill is the one with the most points over its par."""

    pars: tuple[int, ...]
    upper_weight: float = 1  # of an upper box's points over par, until the bonus is made
    late_pars: tuple[int, ...] = ()
    late_boxes: int = 0  # with so many left or fewer, the late pars count
    spend_below: int | None = None  # a spare roll, if no box is that much over par


@dataclass(frozen=True)
class Playbook(ArrayPlayer):
    """The first keep rule that fits wins, and the last always fits. It never asks the solver."""

    rules: Rules
    keep_rules: tuple[KeepRule, ...]
    boxes: BoxChoice

    @property
    def words(self) -> Vocabulary:
        return self.rules.derived(Vocabulary)

    def under(self, rules: Rules) -> "Playbook":
        if rules is self.rules:
            return self
        rules.refuse_columns("strategy")
        words = rules.derived(Vocabulary)
        if rules.boxes != self.rules.boxes or not all(
            rule.keep in words.keeps and words.conditions.keys() >= {*rule.conditions}
            for rule in self.keep_rules
        ):
            raise PlayerError(f"the strategy is for {self.rules}, and does not fit {rules}")
        return Playbook(rules, self.keep_rules, self.boxes)

    def see(self, games: Games) -> Seen:
        fields = ("filled", "upper", "roll", "rolls_left")
        return self.words.see(*(np.ascontiguousarray(games[name]) for name in fields))

    def first_fitting(self, seen: Seen) -> Numbers:
        """Return the place of the keep rule that decides each position."""
        place: Any = np.int8(len(self.keep_rules) - 1)
        for index, rule in reversed(list(enumerate(self.keep_rules[:-1]))):
            fits: Any = True
            for phrase in rule.conditions:
                fits = fits & self.words.conditions[phrase].apply(seen)
            place = np.where(fits, np.int8(index), place)
        return np.broadcast_to(place, np.broadcast_shapes(seen.open.shape, seen.roll.shape))

    def kept(self, seen: Seen) -> Numbers:
        place = self.first_fitting(seen)
        kept = np.zeros(place.shape, np.int16)
        for keep in {rule.keep for rule in self.keep_rules}:
            uses = np.array([rule.keep == keep for rule in self.keep_rules])
            np.copyto(kept, self.words.keeps[keep].apply(seen), where=uses.take(place))
        return kept

    def entries(self, games: Games) -> NDArray[np.float32]:
        """Return what the dice score in each box, or -inf where they may not go: (n, boxes)."""
        rules, filled = self.rules, games["filled"]
        own_box = rules.derived(_own_boxes).take(games["roll"])
        # As `joker_case` in cython_ext/rules/rules.pxd.
        is_extra = (filled & rules.yahtzee_bit != 0) & (own_box >= 0)
        is_joker = is_extra & (filled >> np.maximum(own_box, 0) & 1 == 1)
        case = 1 * is_extra + is_joker + (is_joker & (filled | UPPER_BITS == rules.all_filled))
        is_first = games["rolls_left"] == rules.rolls - 1
        row = (4 * is_first + case) * len(rules.lattice.rolls) + games["roll"]
        entries: NDArray[np.float32] = rules.derived(_entries).take(row, axis=0)
        for box in map(rules.names.index, rules.settings.lockable_boxes):
            entries[:, box] = np.minimum(
                entries[:, box], np.where(holds_50(games["carry"]), np.inf, 0)
            )
        return entries

    def over_par(self, seen: Seen, entries: NDArray[np.float32]) -> NDArray[np.float32]:
        """In hundredths of a point, so that ties are exact. The last axis is the boxes."""
        choice, count = self.boxes, len(self.rules.boxes)
        pars = np.array([choice.pars, choice.late_pars or choice.pars], np.float32)
        weights = np.full((2, count), 100, np.float32)
        weights[0, :UPPER_BOXES] = round(100 * choice.upper_weight)
        is_open = seen.open[..., None] >> np.arange(count, dtype=seen.open.dtype) & 1 == 1
        par = np.where(
            is_open, pars.take(1 * (seen.boxes_left <= choice.late_boxes), axis=0), np.inf
        )
        return np.asarray((entries - par) * weights.take(1 * seen.has_bonus, axis=0))

    def actions(self, games: Games) -> NDArray[Any]:
        actions = self.kept(self.see(games))
        scoring = np.flatnonzero(
            (actions >= len(self.rules.lattice.keeps)) | (games["rolls_left"] == 0)
        )
        games = games.take(scoring)
        over = self.over_par(self.see(games), self.entries(games))
        spends = self._spends(over, actions[scoring], spare_in(games["carry"]))
        actions[scoring[~spends]] = len(self.rules.lattice.nodes) + over.argmax(axis=-1)[~spends]
        return actions

    def policies(self, states: Games) -> NDArray[np.uint16]:
        rules, seen = self.rules, self.see(states)
        keys = (states["carry"].astype(np.int64) << 32 | states["filled"]) * 4
        _, firsts, alike = np.unique(
            keys + 2 * seen.has_bonus + seen.is_behind, return_index=True, return_inverse=True
        )
        states, rolls = states.take(firsts), np.arange(len(rules.lattice.rolls))
        seen = Seen(*(field[:, None] for field in self.see(states)))._replace(roll=rolls)
        games = np.repeat(states, len(rolls))
        games["roll"] = np.tile(rolls, len(states))
        actions, spare = no_actions(rules, states), spare_in(states["carry"])[:, None]
        over = None
        for level in range(actions.shape[1]):
            rolls_left = np.maximum(level - spare, 0)
            if over is None or rules.payouts[0] != rules.payouts[1]:
                games["rolls_left"] = np.repeat(rolls_left, len(rolls))
                over = self.over_par(seen, self.entries(games).reshape(len(states), len(rolls), -1))
                boxes = len(rules.lattice.nodes) + over.argmax(axis=-1)
            kept = self.kept(seen._replace(rolls_left=rolls_left)) if level else boxes
            goes_on = (rolls_left > 0) | self._spends(over, kept, np.minimum(spare, level))
            actions[:, level] = np.where(goes_on & (kept < len(rules.lattice.keeps)), kept, boxes)
        return actions.take(alike, axis=0)

    def _spends(self, over_par: Numbers, kept: Numbers, spare: Numbers) -> Any:
        if self.boxes.spend_below is None:
            return np.zeros(kept.shape, np.bool_)
        is_poor = over_par.max(axis=-1) < 100 * self.boxes.spend_below
        return is_poor & (spare > 0) & (kept < len(self.rules.lattice.keeps))


def _own_boxes(rules: Rules) -> Numbers:
    """The upper box of each roll that is all alike, and -1 for the others."""
    return np.array([dice[0] - 1 if dice[0] == dice[-1] else -1 for dice in rules.lattice.rolls])


def _entries(rules: Rules) -> NDArray[np.float32]:
    """As (is first, joker case, roll) by the box."""
    found = np.empty((2, 4, len(rules.lattice.rolls), len(rules.boxes)), np.float32)
    all_alike = [rules.lattice.roll_index[rules.lattice.all_alike(face)] for face in FACES]
    for is_first, payouts in enumerate(rules.payouts):
        found[is_first] = np.transpose(payouts.by_roll)
        found[is_first][:, all_alike] = alike_points(rules, is_first * (rules.rolls - 1))
    return np.where(found == BARRED, np.float32(-np.inf), found).reshape(-1, len(rules.boxes))

"""Changing a strategy's choice of box so that it loses less in a log."""

from collections.abc import Iterator
from dataclasses import replace
from math import isfinite

import numpy as np

from yahtzee_solver.engine.games import columns_of
from yahtzee_solver.players.playbook.conditions import about_the_card
from yahtzee_solver.players.playbook.entries import entries_of
from yahtzee_solver.players.playbook.player import BoxChoice, ScoreRule
from yahtzee_solver.players.playbook.seen import Numbers, Seen, see_games
from yahtzee_solver.strategy.log import Log, conditions_to_try

_ADDITIONS = (-12, -5, 5, 12)  # a new rule starts from the best of these
_STEPS = (1, -1, 4, -4)  # the long ones cross the flat between two boxes that swap places


class BoxSearch:
    def __init__(self, log: Log) -> None:
        self._log, self._playbook, rules = log, log.playbook, log.playbook.rules
        ends = (log.made["action"] >= len(rules.lattice.nodes)) | (log.made["rolls_left"] == 0)
        charges, games = log.charges[ends], log.made[ends]
        seen, entries = see_games(rules, games), entries_of(rules, games)
        games["action"] = log.playbook.kept(seen)
        if_spent = charges[np.arange(len(games)), columns_of(rules, games)]
        may_spend = np.isfinite(if_spent) & (games["action"] < len(rules.lattice.keeps))
        # Most boxes are plain to see, and no small change would pick another.
        over = np.sort(log.playbook.over_par(seen, entries))
        rows = np.flatnonzero((over[:, -2] > over[:, -1] - 3000) | may_spend)
        self._seen, self._entries = Seen(*(field[rows] for field in seen)), entries[rows]
        self._charges = charges[rows, -len(rules.boxes) :]
        self._if_spent, self._may_spend = if_spent[rows], may_spend[rows]

    def tuned(self, choice: BoxChoice) -> BoxChoice:
        """Change one number at a time, for as long as that loses less."""
        least = self._cost(choice)
        for field, place in _numbers(choice, bool(self._playbook.rules.upper_bonus)):
            for step in _STEPS:
                while (found := self._cost(other := _nudged(choice, field, place, step))) < least:
                    choice, least = other, found
        return min([choice, *_shorter(choice)], key=self._cost)

    def with_another(self, choice: BoxChoice, room: int) -> BoxChoice:
        """Add the best rule or box to zero, within `room` conditions, if it is worth its price."""
        playbook, seen, entries = replace(self._playbook, boxes=choice), self._seen, self._entries
        conditions, holds = conditions_to_try(about_the_card(playbook.rules), seen)
        holds = holds[: None if room > 1 else 1].astype(np.float32)
        efforts = np.array([word.effort for word in conditions[: len(holds)]])
        over = playbook.over_par(seen, entries)
        own, gains = self._charged(choice, over), {}
        for word in (word for word in playbook.words.entries.values() if isfinite(word.effort)):
            for add in _ADDITIONS:
                changed = over.copy()
                playbook.add_to(changed, ScoreRule((), word.phrase, add), seen, entries)
                saved = holds @ (own - self._charged(choice, changed)) - self._log.price * efforts
                when = tuple(filter(None, [conditions[saved.argmax()].phrase]))
                gains[ScoreRule(when, word.phrase, add)] = saved.max()
        rule = max(gains, key=gains.__getitem__)
        found = [choice._replace(score_rules=(*choice.score_rules, rule))]
        others = (box for box in range(len(playbook.rules.boxes)) if box not in choice.zero_first)
        found += [choice._replace(zero_first=(*choice.zero_first, box)) for box in others]
        return min(choice, *found, key=self._cost)

    def _cost(self, choice: BoxChoice) -> float:
        playbook = replace(self._playbook, boxes=choice)
        charges = self._charged(choice, playbook.over_par(self._seen, self._entries))
        return float(charges.sum(dtype=np.float64)) + self._log.price * playbook.effort

    def _charged(self, choice: BoxChoice, over: Numbers) -> Numbers:
        box = replace(self._playbook, boxes=choice).box_for(over, self._entries)
        charges: Numbers = np.take_along_axis(self._charges, box[:, None], 1)[:, 0]
        if choice.spend_below is None:
            return charges
        is_poor = over.max(axis=1) < 100 * choice.spend_below
        return np.where(self._may_spend & is_poor, self._if_spent, charges)


def _numbers(choice: BoxChoice, has_bonus: bool) -> Iterator[tuple[str, int | None]]:
    for field in ("score_rules", "pars", "late_pars"):
        yield from ((field, place) for place in range(len(getattr(choice, field))))
    used = {
        "upper_weight": has_bonus,
        "late_boxes": bool(choice.late_pars),
        "spend_below": choice.spend_below is not None,
    }
    yield from ((field, None) for field in used if used[field])


def _nudged(choice: BoxChoice, field: str, place: int | None, step: int) -> BoxChoice:
    value = getattr(choice, field)
    if place is not None:
        old = value[place]
        new = old._replace(add=old.add + step) if field == "score_rules" else old + step
        value = (*value[:place], new, *value[place + 1 :])
    elif field == "upper_weight":
        value = min(max(value + step / 2, 1), 10)  # in halves, for sums in the head
    elif field == "late_boxes":
        value = min(max(value + step, 1), len(choice.pars))
    else:
        value += step
    return choice._replace(**{field: value})


def _shorter(choice: BoxChoice) -> Iterator[BoxChoice]:
    for field in ("score_rules", "zero_first"):
        listed = getattr(choice, field)
        for place in range(len(listed)):
            yield choice._replace(**{field: listed[:place] + listed[place + 1 :]})

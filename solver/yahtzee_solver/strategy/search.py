"""Finding a short strategy.

A player's summed loss against the optimum is its shortfall. So a log of its games suggests the
change that saves most, and other games decide whether it stays: a change also alters what comes up.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from yahtzee_solver.engine.average import batch
from yahtzee_solver.engine.average.play import play_games
from yahtzee_solver.engine.engine import optimal_values
from yahtzee_solver.engine.games import Games, batch_arrays, columns_of
from yahtzee_solver.engine.progress import Advance
from yahtzee_solver.evaluation.play import play_part
from yahtzee_solver.evaluation.runs import Run
from yahtzee_solver.game.scorecard import Scorecard
from yahtzee_solver.players.contestant import Contestant
from yahtzee_solver.players.playbook.player import MOST_CONDITIONS, BoxChoice, KeepRule, Playbook
from yahtzee_solver.players.playbook.words import Numbers, Vocabulary
from yahtzee_solver.rules.rules import Rules

_LOGGED_GAMES = 2500
_TRIAL_GAMES = 6000
_ROUNDS_A_RULE = 4
_TRIES_A_ROUND = 2
_BEAM = 160
# In points a game. Of rules that do about as well, the plainer is easier to learn.
_PRICE_OF_A_CONDITION, _PRICE_OF_A_HARD_ONE = 0.015, 0.05
_MOST_RULES_WITH_ONE_SET_OF_PARS = 8


def rounds_for(keeps: int) -> int:
    return 4 + _ROUNDS_A_RULE * keeps


def game_losses(playbook: Playbook, seed: int, games: int, first: int = 0) -> NDArray[np.float64]:
    """Return what each seeded game gives away against the optimum."""
    made = _decisions(playbook, seed, first, games)
    losses = batch.judge(optimal_values(Scorecard(playbook.rules)), made)
    return np.asarray(np.bincount(made["number"], losses, games), np.float64)


def search(rules: Rules, keeps: int, seed: int, advance: Advance) -> Playbook:
    start, rng = Scorecard(rules), np.random.default_rng(seed)
    counts = play_games(optimal_values(start), start, seed, 0, _LOGGED_GAMES)[1]
    pars = tuple(round(points / _LOGGED_GAMES) for points in counts[0, :-1].tolist())
    choice = BoxChoice(
        pars, 2 if rules.upper_bonus else 1, spend_below=0 if rules.has_spare_rolls else None
    )
    best = Playbook(rules, (KeepRule((), next(iter(rules.derived(Vocabulary).keeps))),), choice)
    least, tried = game_losses(best, seed, _TRIAL_GAMES).mean(), {best}

    def attempt(playbook: Playbook) -> bool:
        nonlocal best, least
        if playbook in tried:
            return False
        tried.add(playbook)
        if is_better := (loss := game_losses(playbook, seed, _TRIAL_GAMES).mean()) < least:
            best, least = playbook, loss
        return bool(is_better)

    for done in range(rounds_for(keeps)):
        log = _Log(best, _decisions(best, seed, _TRIAL_GAMES + done * _LOGGED_GAMES, _LOGGED_GAMES))
        if done % 4 == 0 or done == rounds_for(keeps) - 1:
            has_late_pars = keeps > _MOST_RULES_WITH_ONE_SET_OF_PARS and done > keeps
            attempt(replace(best, boxes=log.tuned_boxes(has_late_pars)))
        for keep_rules in log.changes(keeps, rng)[:_TRIES_A_ROUND] if rules.rolls > 1 else ():
            if attempt(replace(best, keep_rules=keep_rules)):
                break
        advance(1)
    return best


def _decisions(playbook: Playbook, seed: int, first: int, games: int) -> Games:
    run = Run(Scorecard(playbook.rules), seed, first, games)
    made = play_part([Contestant(playbook)], run, record=True)[0].decisions
    assert made is not None
    return made


class _Rule(NamedTuple):
    """A `KeepRule` by the places of its words. Condition 0 always holds."""

    conditions: tuple[int, ...]
    keep: int


class _Log:
    """What each box, and each kind of keep, would have lost in some of a playbook's decisions.

    Losses are whole eighths of a point, so that their sums are exact in any order.
    """

    def __init__(self, playbook: Playbook, made: Games) -> None:
        rules, words = playbook.rules, playbook.words
        self._playbook, self._conditions, self._keeps = (
            playbook,
            ["", *words.conditions],
            [*words.keeps],
        )
        values, _ = batch.label(optimal_values(Scorecard(rules)), batch_arrays(rules, made))
        losses = values.max(axis=1, keepdims=True) - values
        first_box = losses.shape[1] - len(rules.boxes)
        ends = (made["action"] >= len(rules.lattice.nodes)) | (made["rolls_left"] == 0)
        self._ends, self._end_losses = made[ends], losses[ends]

        made, losses = made[made["rolls_left"] > 0], losses[made["rolls_left"] > 0]
        seen, rows = playbook.see(made), np.arange(len(made))
        scored = losses[
            rows, first_box + playbook.over_par(seen, playbook.entries(made)).argmax(axis=1)
        ]
        by_keep = []
        for word in words.keeps.values():
            made["action"] = word.apply(seen)
            is_all = made["action"] >= len(rules.lattice.keeps)
            by_keep.append(np.where(is_all, scored, losses[rows, columns_of(rules, made)]))
        affirmed = [word.apply(seen) for word in list(words.conditions.values())[::2]]
        holds = np.stack([np.ones(len(made), np.bool_), *affirmed], axis=1)
        packed = np.packbits(holds, axis=1)
        _, firsts, kinds = np.unique(
            packed.view(f"V{packed.shape[1]}").ravel(), return_index=True, return_inverse=True
        )
        self._affirmed = holds[firsts].astype(np.float32)
        sums = [np.bincount(kinds, loss, len(firsts)) for loss in by_keep]
        self._losses = np.rint(8 * np.array(sums)).astype(np.float32)  # (keep, row)
        # Each condition as a sum of those that affirm: an opposite is 1 less its own.
        self._signs = np.zeros((len(self._conditions), holds.shape[1]), np.float32)
        self._signs[::2, 0] = 1
        self._signs[1::2, 1:], self._signs[2::2, 1:] = (s * np.eye(len(affirmed)) for s in (1, -1))
        prices = [
            _PRICE_OF_A_HARD_ONE if w.is_hard else _PRICE_OF_A_CONDITION
            for w in words.conditions.values()
        ]
        self._prices = np.rint(8 * _LOGGED_GAMES * np.array([0, *prices]))
        self._holds = self._signs @ self._affirmed.T > 0  # (condition, row)

    def changes(self, most: int, rng: np.random.Generator) -> list[tuple[KeepRule, ...]]:
        """Return lists of rules that lose less in this log, the best first."""
        now = [
            _Rule(tuple(map(self._conditions.index, rule.conditions)), self._keeps.index(rule.keep))
            for rule in self._playbook.keep_rules
        ]
        found = [[*now[:-1], _Rule((), keep)] for keep in range(len(self._keeps))]
        if most:
            found += [self._within(most, more) for more in self._with_one_more(now, ())]
        if len(now) > max(most // 2, 1):
            redone = now[place := int(rng.integers(len(now) - 1))]
            found += self._with_one_more(now[:place] + now[place + 1 :], (redone,))
        losses = {self._worded(rules): self._loss(rules) for rules in found}
        loss_now = self._loss(now)
        return sorted((r for r in losses if losses[r] < loss_now), key=losses.__getitem__)

    def tuned_boxes(self, has_late_pars: bool) -> BoxChoice:
        """Change one number at a time, for as long as that loses less."""
        playbook, games = self._playbook, self._ends.copy()
        rules, seen, entries = playbook.rules, playbook.see(games), playbook.entries(games)
        rows, first_box = np.arange(len(games)), self._end_losses.shape[1] - len(rules.boxes)
        games["action"] = playbook.kept(seen)
        if_spent = self._end_losses[rows, columns_of(rules, games)]
        may_spend = np.isfinite(if_spent) & (games["action"] < len(rules.lattice.keeps))

        def loss(choice: BoxChoice) -> float:
            over = replace(playbook, boxes=choice).over_par(seen, entries)
            losses = self._end_losses[rows, first_box + (box := over.argmax(axis=1))]
            if choice.spend_below is not None:
                losses = np.where(
                    may_spend & (over[rows, box] < 100 * choice.spend_below), if_spent, losses
                )
            return float(losses.sum())

        best = playbook.boxes
        if has_late_pars and not best.late_pars:
            best = best._replace(late_pars=best.pars, late_boxes=len(rules.boxes) // 3)
        least = loss(best)
        for field, place in _numbers(best, bool(rules.upper_bonus)):
            for step in (1, -1):
                while (found := loss(other := _nudged(best, field, place, step))) < least:
                    best, least = other, found
        return best

    def _with_one_more(self, rules: list[_Rule], hints: tuple[_Rule, ...]) -> list[list[_Rule]]:
        """Return the best few ways to add a rule."""
        deciding = self._deciding(rules)
        gains = self._losses[np.array([r.keep for r in rules])[deciding], np.arange(len(deciding))]
        gains = gains - self._losses
        beam = self._promising_pairs(gains, deciding, len(rules))
        beam += [
            (place, _Rule(part, hint.keep))
            for hint in hints
            for part in combinations((0, 0, *hint.conditions), MOST_CONDITIONS - 1)
            for place in range(len(rules))
        ]
        best = self._completed(beam, gains, deciding)[: _BEAM // 8]
        beam = [
            (place, _Rule(part, rule.keep))
            for place, rule in best
            for part in combinations((0, 0, *rule.conditions), MOST_CONDITIONS - 1)
        ]
        firsts = {r.keep: (p, r) for p, r in self._completed(beam, gains, deciding)[::-1]}
        return [[*rules[:place], rule, *rules[place:]] for place, rule in firsts.values()]

    def _promising_pairs(
        self, gains: Numbers, deciding: Numbers, places: int
    ) -> list[tuple[int, _Rule]]:
        """A third condition may yet shut out the rows that lose, so those count a quarter."""
        hopeful, sums = np.maximum(gains, np.floor(gains / 4)), np.float32(0)
        pairs = np.triu_indices(len(self._conditions), 1)
        by_place = []
        for place in reversed(range(places)):
            affirmed = self._affirmed[rows := deciding == place]
            sums = sums + np.array([(affirmed.T * gain[rows]) @ affirmed for gain in hopeful])
            by_place.append((self._signs @ sums @ self._signs.T)[:, *pairs])
        promise = np.array(by_place[::-1])
        best_place, promise = promise.argmax(axis=0), promise.max(axis=0)
        each = _BEAM // len(promise)
        return [
            (int(best_place[keep, pair]), _Rule((int(pairs[0][pair]), int(pairs[1][pair])), keep))
            for keep in range(len(promise))
            for pair in np.argsort(-promise[keep], kind="stable")[: each * 2]
        ]

    def _completed(
        self, beam: list[tuple[int, _Rule]], gains: Numbers, deciding: Numbers
    ) -> list[tuple[int, _Rule]]:
        """Give each rule its best further condition, which may be none. The best come first."""
        beam = list(dict.fromkeys(beam))
        covered = np.array([gains[r.keep] * (self._fits(r) & (deciding >= p)) for p, r in beam])
        prices = np.array([[self._price([rule])] for _, rule in beam]) + self._prices
        totals = covered @ self._affirmed @ self._signs.T - prices
        found = {
            (
                place,
                _Rule(tuple(sorted({*rule.conditions, int(row.argmax())} - {0})), rule.keep),
            ): row.max()
            for (place, rule), row in zip(beam, totals, strict=True)
        }
        useful = [pair for pair in found if pair[1].conditions]
        return sorted(useful, key=lambda pair: (-found[pair], len(pair[1].conditions)))

    def _within(self, most: int, rules: list[_Rule]) -> list[_Rule]:
        if len(rules) <= most + 1:
            return rules
        return min((rules[:n] + rules[n + 1 :] for n in range(len(rules) - 1)), key=self._loss)

    def _fits(self, rule: _Rule) -> Numbers:
        return np.asarray(self._holds[[0, *rule.conditions]].all(axis=0))

    def _deciding(self, rules: list[_Rule]) -> Numbers:
        deciding = np.full(self._holds.shape[1], len(rules) - 1, np.int8)
        for place in reversed(range(len(rules) - 1)):
            np.putmask(deciding, self._fits(rules[place]), place)
        return deciding

    def _loss(self, rules: list[_Rule]) -> float:
        keeps = np.array([rule.keep for rule in rules]).take(self._deciding(rules))
        return float(
            self._losses[keeps, np.arange(len(keeps))].sum(dtype=np.float64)
        ) + self._price(rules)

    def _price(self, rules: list[_Rule]) -> float:
        return float(
            sum(self._prices[condition] for rule in rules for condition in rule.conditions)
        )

    def _worded(self, rules: list[_Rule]) -> tuple[KeepRule, ...]:
        """A rule that decides nothing in the log is left out."""
        used = {*np.unique(self._deciding(rules)).tolist(), len(rules) - 1}
        return tuple(
            KeepRule(tuple(self._conditions[c] for c in rule.conditions), self._keeps[rule.keep])
            for place, rule in enumerate(rules)
            if place in used
        )


def _numbers(choice: BoxChoice, has_bonus: bool) -> Iterator[tuple[str, int | None]]:
    for field in ("pars", "late_pars"):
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
        value = (*value[:place], value[place] + step, *value[place + 1 :])
    elif field == "upper_weight":
        value = max(value + step / 4, 1)
    else:
        value += step
    return choice._replace(**{field: value})

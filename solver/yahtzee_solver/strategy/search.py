"""Finding a short strategy.

A player's summed loss against the optimum is its shortfall. So a log of its games suggests the
changes that save most, and other games decide whether they stay: a change alters what comes up.
Every word has a price in points, since a person must remember it.
"""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from yahtzee_solver.engine.average.play import play_games
from yahtzee_solver.engine.engine import optimal_values
from yahtzee_solver.engine.goal import turn_points
from yahtzee_solver.engine.progress import Advance
from yahtzee_solver.game.scorecard import Scorecard
from yahtzee_solver.players.playbook.player import BoxChoice, KeepRule, Playbook
from yahtzee_solver.rules.rules import Rules
from yahtzee_solver.strategy.box_search import BoxSearch
from yahtzee_solver.strategy.keep_search import KeepSearch
from yahtzee_solver.strategy.log import Log, charged, decisions, losses_of

_LOGGED_GAMES = 2000
_TRIAL_GAMES = 6000
_STEPS_A_ROUND = 4
_PRICE_OF_ALL = 0.06  # of an average turn's points, for as many plain conditions as are allowed
_SHARE_FOR_BOXES = 0.22  # the most of the conditions that may go to the choice of box
_MOST_CONDITIONS_WITH_ONE_SET_OF_PARS = 24


def rounds_for(conditions: int) -> int:
    return 4 + 3 * conditions // 2


def game_losses(playbook: Playbook, seed: int, games: int) -> NDArray[np.float64]:
    """Return what each seeded game gives away against the optimum."""
    made = decisions(playbook, seed, 0, games)
    return np.bincount(made["number"], losses_of(playbook.rules, made), games).astype(np.float64)


def search(rules: Rules, keeps: int, conditions: int, seed: int, advance: Advance) -> Playbook:
    start, rng = Scorecard(rules), np.random.default_rng(seed)
    price = _PRICE_OF_ALL * abs(turn_points(rules)) / max(conditions, 1)
    counts = play_games(optimal_values(start), start, seed, 0, _LOGGED_GAMES)[1]
    pars = tuple(round(points / _LOGGED_GAMES) for points in counts[0, :-1].tolist())
    choice = BoxChoice(
        pars, 2 if rules.upper_bonus else 1, spend_below=0 if rules.has_spare_rolls else None
    )
    best, costs = Playbook(rules, (KeepRule((), "the commonest face"),), choice), {}

    def cost(playbook: Playbook) -> float:
        if playbook not in costs:
            made = decisions(playbook, seed, 0, _TRIAL_GAMES)
            charge = charged(rules, made, losses_of(rules, made)).sum() / _TRIAL_GAMES
            costs[playbook] = charge + price * playbook.effort
        return float(costs[playbook])

    for done in range(rounds := rounds_for(conditions)):
        log = Log.of(best, seed, _TRIAL_GAMES + done * _LOGGED_GAMES, _LOGGED_GAMES, price)
        tried = [best]
        if done % 3 == 1 or done == rounds - 1:
            choice, boxes = best.boxes, BoxSearch(log)
            is_long = conditions > _MOST_CONDITIONS_WITH_ONE_SET_OF_PARS
            if is_long and done > rounds // 3 and not choice.late_pars:
                choice = choice._replace(late_pars=choice.pars, late_boxes=len(rules.boxes) // 3)
            room = int(_SHARE_FOR_BOXES * conditions) - replace(best, keep_rules=()).conditions
            choice = boxes.tuned(boxes.with_another(choice, room) if room and done > 1 else choice)
            tried.append(replace(best, boxes=choice))
        if rules.rolls > 1:
            left = conditions - replace(tried[-1], keep_rules=()).conditions
            keep_rules = KeepSearch(log, keeps, left).improved(rng, _STEPS_A_ROUND)
            tried.append(replace(tried[-1], keep_rules=keep_rules))
        best = min((each for each in tried if each.conditions <= conditions), key=cost)
        advance(1)
    return best

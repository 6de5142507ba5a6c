"""Where a move leads on a card with columns, if our best play follows it."""

from collections import defaultdict
from itertools import combinations_with_replacement
from math import nan
from typing import Any

from yahtzee_solver.coach.outlook import BoxChance, Outlook
from yahtzee_solver.engine.goal import Goal
from yahtzee_solver.engine.ranking import value_of
from yahtzee_solver.game.actions import Action, Announce, Keep
from yahtzee_solver.game.column_card import ColumnCard
from yahtzee_solver.game.moves import describe_move, move_words
from yahtzee_solver.notation.dice import Dice
from yahtzee_solver.rules.lattice import FACES, orderings


def column_outlook(
    goal: Goal, card: ColumnCard, dice: Dice, rolls_left: int, action: Action
) -> Outlook:
    """`dice` are sorted, and the action is legal."""
    earned, total = 0.0, card.total
    sums: dict[tuple[str, Any, bool], list[float]] = defaultdict(lambda: [0, 0])
    for (before, roll, left, score), chance in _endings(goal, card, dice, rolls_left, action):
        points = before.entry_for(roll, left, score)[-1]
        earned += chance * (before.after_move(roll, left, score).total - total)
        sums[score.box, score.column, not points][0] += chance
        sums[score.box, score.column, not points][1] += chance * points
    endings = [BoxChance(key[0], p, points / p, key[1]) for key, (p, points) in sums.items()]
    value = value_of(goal, card, dice, action, rolls_left)
    return Outlook(
        action=action,
        text=describe_move(action, card, dice, rolls_left),
        value=value,
        points_this_turn=earned,
        points_later=value - earned,
        shown_bonus_chance=nan,
        upper_bonus_chance=nan,
        endings=sorted(endings, key=lambda ending: -ending.chance),
        as_noun=move_words(action, card, dice, rolls_left).as_noun,
        points_to_come=value,
        chance=None,
    )


def _endings(
    goal: Goal, card: ColumnCard, dice: Dice, rolls_left: int, action: Action
) -> list[tuple[Any, float]]:
    """Return each position and move that can end the turn, with its chance."""
    if isinstance(action, Announce):
        card = card.after_move(dice, rolls_left, action)
        action = goal.best_action(card, dice, rolls_left)
    if not isinstance(action, Keep):
        return [((card, dice, rolls_left, action), 1.0)]
    endings, keeps = [], {action.dice: 1.0}
    for left in reversed(range(rolls_left)):
        # Of what was kept, a position only needs to know whether it was nothing.
        rolls: dict[tuple[Dice, bool], float] = defaultdict(float)
        for kept, chance in keeps.items():
            for thrown in combinations_with_replacement(FACES, len(dice) - len(kept)):
                share = orderings(thrown) / len(FACES) ** len(thrown)
                rolls[tuple(sorted(kept + thrown)), bool(kept)] += chance * share
        keeps = defaultdict(float)
        for (roll, has_kept), chance in rolls.items():
            now = card.in_turn(card.announced, roll[:has_kept])
            if isinstance(move := goal.best_action(now, roll, left), Keep):
                keeps[move.dice] += chance
            else:
                endings.append(((now, roll, left, move), chance))
    return endings

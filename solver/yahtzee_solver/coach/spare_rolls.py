"""What a spare roll is worth in one position, in a sentence."""

from yahtzee_solver.engine.goal import Goal
from yahtzee_solver.engine.ranking import rank, value_of
from yahtzee_solver.errors import counted
from yahtzee_solver.game.actions import Keep, Score
from yahtzee_solver.game.moves import move_words
from yahtzee_solver.game.state import State
from yahtzee_solver.game.step import with_more_spare
from yahtzee_solver.notation.dice import Dice

_NOTHING = 1e-6  # chances are good to about this


def spare_notes(goal: Goal, state: State, dice: Dice, rolls_left: int) -> list[str]:
    """There is none where a spare roll makes no difference."""
    if not (state.rules.has_spare_rolls and goal.counts_later_turns):
        return []
    ranking = rank(goal, state, dice, rolls_left)
    best = ranking[0]
    if state.rules.save_rolls and rolls_left and isinstance(best.action, Score):
        points, later = (state.options(dice, left)[best.action.box] for left in (rolls_left, 0))
        if goal.is_chance and points != later:  # the first roll's points would count as theirs
            return []
        worth = best.value - value_of(goal, state, dice, best.action, 0) - (points - later)
        box = move_words(best.action, state, dice, rolls_left).what
        note = f"Score {box} and save {counted(rolls_left, 'roll')}, worth {_amount(goal, worth)}."
        return [note] if worth >= _NOTHING else []
    if not state.spare:
        return []
    name = "the spare roll" if state.spare == 1 else "a spare roll"
    poorer = with_more_spare(state, -1)
    if rolls_left:
        worth = best.value - rank(goal, poorer, dice, rolls_left)[0].value
        return [f"Here {name} is worth {_amount(goal, worth)}."] if worth >= _NOTHING else []
    score, keep = (
        next(row for row in ranking if isinstance(row.action, kind)) for kind in (Score, Keep)
    )
    without = value_of(goal, poorer, dice, score.action, 0)
    if best.value - without < _NOTHING:
        return []
    kept, spent = (_amount(goal, row.value - without) for row in (score, keep))
    if best is keep:
        return [f"Spend {name} now: it gains {spent}, against {kept} if kept."]
    return [f"Save {name}: it is worth {kept} later, and would gain {spent} now."]


def _amount(goal: Goal, worth: float) -> str:
    if worth < _NOTHING:
        return "nothing"
    size, unit = (100 * worth, "percentage points") if goal.is_chance else (worth, "points")
    return (
        f"{'about ' * (not goal.exact)}{size:.1f} {unit}" if size >= 0.05 else f"under 0.1 {unit}"
    )

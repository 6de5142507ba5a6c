"""The one sentence that says why a move beats another, for someone at the table."""

from yahtzee_solver.coach.outlook import Outlook
from yahtzee_solver.engine.goal import Goal
from yahtzee_solver.engine.ties import shortfall
from yahtzee_solver.game.actions import Keep
from yahtzee_solver.game.state import State
from yahtzee_solver.notation.figures import percent, rough_chance, small_points

_WORTH_A_MENTION = 0.05


def summary(goal: Goal, state: State, better: Outlook, worse: Outlook, is_tied: bool) -> str:
    if goal.is_chance and not is_tied:
        return _sentence(_by_chance(goal, better, worse))
    by_average = _by_average(state, better, worse)
    if not goal.is_chance:
        return _sentence(by_average)
    same = "out of reach" if better.value == 0 else "certain" if better.value == 1 else None
    either_way = f"{goal.words} is {same}" if same else f"{_chance(goal)} is the same"
    return _sentence(f"{either_way} either way, so the average decides: {by_average}")


def _by_chance(goal: Goal, better: Outlook, worse: Outlook) -> str:
    given_up = worse.points_to_come - better.points_to_come
    cost = f", though it scores {given_up:.1f} points less on average"
    ours, theirs = _told_apart(better.value, worse.value)
    return (
        f"{better.as_noun} puts {_chance(goal)} of {goal.words} at {ours}, against "
        f"{theirs} for {worse.as_noun}{cost if given_up > _WORTH_A_MENTION else ''}"
    )


def _told_apart(higher: float, lower: float) -> tuple[str, str]:
    """Write both with the fewest decimals at which they differ, and neither is 0 or 100 falsely."""
    for digits in range(1, 6):
        written = [f"{chance:.{digits}%}" for chance in (higher, lower, 0, 1)]
        if len(set(written)) == len({higher, lower, 0, 1}):
            return written[0], written[1]
    return percent(higher), percent(lower)


def _chance(goal: Goal) -> str:
    return "the chance" if goal.exact else "the estimated chance"


def _by_average(state: State, better: Outlook, worse: Outlook) -> str:
    gap = shortfall(worse.points_to_come, better.points_to_come)
    if not gap:
        return f"{better.as_noun} and {worse.as_noun} are equally good"
    return (
        f"{better.as_noun} is worth {small_points(gap)} points more than {worse.as_noun}, "
        f"mostly because it {_main_cause(state, better, worse, gap)}"
    )


def _main_cause(state: State, better: Outlook, worse: Outlook, gap: float) -> str:
    ours, theirs = better.upper_bonus_chance, worse.upper_bonus_chance
    now = better.points_this_turn - worse.points_this_turn
    gain = (ours - theirs) * bool(state.rules.upper_bonus)
    bonus = f"makes the upper bonus likelier ({rough_chance(ours)} against {rough_chance(theirs)})"
    if gain > 0.01 and state.rules.upper_bonus * gain >= max(gap / 2, now):
        return bonus
    if now < gap / 2:
        return f"leaves a better card for the turns to come{f', and {bonus}' * (gain > 0.05)}"
    more = dict.fromkeys(state.open, 0.0)
    for move, sign in ((better, 1), (worse, -1)):
        for ending in move.endings:
            more[ending.box] += sign * ending.chance * ending.points
    box = max(more, key=more.__getitem__)
    if isinstance(better.action, Keep) and more[box] >= now / 2:
        return f"scores more this turn, above all in {state.rules.names.labels[box]}"
    return "scores more this turn"


def _sentence(text: str) -> str:
    return f"{text[0].upper()}{text[1:]}."

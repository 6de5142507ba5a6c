"""The sentence or two that say why a move beats another, for someone at the table."""

from yahtzee_solver.coach.outlook import Outlook
from yahtzee_solver.engine.goal import Goal
from yahtzee_solver.engine.ties import shortfall
from yahtzee_solver.errors import joined
from yahtzee_solver.game.actions import Action, Keep, Score
from yahtzee_solver.game.state import State
from yahtzee_solver.notation.figures import percent, rough_chance, small_points
from yahtzee_solver.rules.scoring import next_tier

_WORTH_A_MENTION = 0.05


def summary(
    goal: Goal, state: State, better: Outlook, worse: Outlook, is_tied: bool, usual: Action
) -> str:
    """`usual` is the best move for the average."""
    if not is_tied and better.value - worse.value < goal.margin(better.value):
        return _sentence(
            f"the estimate cannot tell {better.as_noun} from {worse.as_noun}: the chance of "
            f"{goal.words} is about {_rounded(better.value, 1)} either way"
        )
    if goal.is_chance and not is_tied:
        return _sentence(_by_chance(goal, better, worse, usual))
    by_average = _by_average(goal, state, better, worse)
    if not goal.is_chance:
        return _sentence(by_average)
    same = {0.0: f"there is no chance of {goal.words}", 1.0: f"{goal.words} is certain"}
    either_way = same.get(better.value, f"{_chance(goal)} is the same")
    return _sentence(f"{either_way} either way, so the average decides: {by_average}")


def without_rival(goal: Goal, best: Outlook) -> str:
    only = f"{best.as_noun} is the only move that makes sense"
    chance = f"It puts {_chance(goal)} of {goal.words} at {_rounded(best.value, 1)}."
    return _sentence(only) + f" {chance}" * goal.is_chance


def cause(goal: Goal, state: State, better: Outlook, worse: Outlook | None) -> list[str]:
    """Say what the player needs and which boxes can bring it, unless the result is settled."""
    is_settled = better.value in (0, 1) and better.value == (worse or better).value
    if is_settled or not (needed := goal.points_needed()):
        return []
    need, needs = needed
    if need > 0 and isinstance(better.action, Score):
        return [f"{needs}, and this {_what_it_leaves(state, need, better, worse)}."]
    hopes = sorted(better.hopes, key=lambda words: -better.hopes[words])[:2]
    hopes = [words for words in hopes if better.hopes[words] >= better.hopes[hopes[0]] / 4]
    if need > 0 and hopes:
        return [f"{needs}, and this turn's best hope is {joined(hopes, 'or')}."]
    return [f"{needs}."]


def _what_it_leaves(state: State, need: int, scored: Outlook, worse: Outlook | None) -> str:
    [entry], labels, now = scored.endings, state.rules.labels, round(scored.points_this_turn)
    left = [labels[box] for box in state.open if box != entry.box]
    if now >= need or not left:
        return f"brings {now}{' with its bonus' * (now > entry.points)}"
    boxes = joined(left) if len(left) <= 3 else f"{len(left)} boxes"
    if len(left) > 3 and worse and isinstance(worse.action, Score):
        boxes = f"{labels[worse.action.box]} and {len(left) - 1} other boxes"
    return f"leaves {boxes} for {f'the other {need - now}' if now else 'them'}"


def _by_chance(goal: Goal, better: Outlook, worse: Outlook, usual: Action) -> str:
    ours, theirs = _told_apart(better.value, worse.value)
    chances = (
        f"puts {_chance(goal)} of {goal.words} at {ours}, against {theirs} for {worse.as_noun}"
    )
    given_up = shortfall(better.points_to_come, worse.points_to_come)
    if given_up and worse.action == usual:
        return (
            f"{better.as_noun} {'is a gamble' if worse.value < 0.5 else 'plays safe'}: it "
            f"{chances}, the best move on average, and costs {small_points(given_up)} points"
        )
    cost = f", though it scores {given_up:.1f} points less on average"
    return f"{better.as_noun} {chances}{cost if given_up > _WORTH_A_MENTION else ''}"


def _told_apart(higher: float, lower: float) -> tuple[str, str]:
    """Write both with the fewest decimals at which they differ."""
    for digits in range(1, 6):
        if (ours := _rounded(higher, digits)) != (theirs := _rounded(lower, digits)):
            return ours, theirs
    return percent(higher), percent(lower)


def _rounded(chance: float, digits: int) -> str:
    """Nothing is rounded to certain or impossible."""
    least = 10 ** -(digits + 2)
    if 0 < chance < least / 2:
        return f"under {least:.{digits}%}"
    if 1 - least / 2 <= chance < 1:
        return f"over {1 - least:.{digits}%}"
    return f"{chance:.{0 if chance in (0, 1) else digits}%}"


def _chance(goal: Goal) -> str:
    return "the chance" if goal.exact else "the estimated chance"


def _by_average(goal: Goal, state: State, better: Outlook, worse: Outlook) -> str:
    gap = shortfall(worse.points_to_come, better.points_to_come)
    if not gap:
        return f"{better.as_noun} and {worse.as_noun} are equally good"
    about = "" if (goal.tie_breaker or goal).exact else "about "
    return (
        f"{better.as_noun} is worth {about}{small_points(gap)} points more than {worse.as_noun}, "
        f"mostly because it {_main_cause(state, better, worse, gap)}"
    )


def _main_cause(state: State, better: Outlook, worse: Outlook, gap: float) -> str:
    ours, theirs = better.shown_bonus_chance, worse.shown_bonus_chance
    now = better.points_this_turn - worse.points_this_turn
    gain = (ours - theirs) * bool(state.rules.upper_bonus)
    tier = "" if state.rules.columns else next_tier(state.rules, state.upper, state.cell.filled)
    odds = f"{rough_chance(ours)} against {rough_chance(theirs)}"
    bonus = f"makes the upper bonus{f' of {tier}' * bool(tier)} likelier ({odds})"
    at_stake = state.rules.upper_bonuses[state.rules.first_tier]
    if gain > 0.01 and at_stake * gain >= max(gap / 2, now):
        return bonus
    if now < gap / 2:
        return f"leaves a better card for the turns to come{f', and {bonus}' * (gain > 0.05)}"
    more = dict.fromkeys(state.rules.boxes if state.rules.columns else state.open, 0.0)
    for move, sign in ((better, 1), (worse, -1)):
        for ending in move.endings:
            more[ending.box] += sign * ending.chance * ending.points
    box = max(more, key=more.__getitem__)
    if isinstance(better.action, Keep) and more[box] >= now / 2:
        return f"scores more this turn, above all in {state.rules.names.labels[box]}"
    return "scores more this turn"


def _sentence(text: str) -> str:
    return f"{text[0].upper()}{text[1:]}."

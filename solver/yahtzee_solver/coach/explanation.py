"""Why one move is better than another, in words that come from the numbers."""

from dataclasses import dataclass
from math import isnan
from typing import Unpack

from yahtzee_solver.coach.column_outlook import column_outlook
from yahtzee_solver.coach.jokers import joker_notes
from yahtzee_solver.coach.outlook import Outlook, outlooks
from yahtzee_solver.coach.rivals import sensible
from yahtzee_solver.coach.spare_rolls import spare_notes
from yahtzee_solver.coach.summary import cause, summary, without_rival
from yahtzee_solver.engine.goal import Goal, marked_words
from yahtzee_solver.engine.lookups import ChanceKeywords, read_goal
from yahtzee_solver.engine.ranking import rank
from yahtzee_solver.engine.ties import MoveValue, shortfall
from yahtzee_solver.game.actions import Action, Score, action_to_json, in_column
from yahtzee_solver.game.column_card import ColumnCard
from yahtzee_solver.game.moves import legal_move
from yahtzee_solver.game.state import State, checked_rolls_left
from yahtzee_solver.notation.dice import DiceLike
from yahtzee_solver.notation.figures import CHANCE, percent, rough_chance
from yahtzee_solver.rules.scoring import has_upper_bonus, next_tier
from yahtzee_solver.showing import Tabular

_ENDINGS_NAMED = 3
_NOTICEABLE = 0.005


@dataclass(frozen=True)
class Explanation(Tabular):
    """Two moves side by side. `str()` is the text.

    `second` is None if there is only one move, or under a chance only one that makes sense.
    """

    first: Outlook
    second: Outlook | None
    reasons: list[str]
    notes: list[str]
    exact: bool = True  # false if the figures are estimates
    summary: str = ""  # the main reason in one sentence, and under a chance what the player needs

    def to_json(self) -> dict[str, object]:
        moves = [_outlook_json(move) for move in (self.first, self.second) if move]
        label = {} if self.exact else {"exact": False}
        words = {"summary": self.summary, "reasons": self.reasons, "notes": self.notes}
        return {"moves": moves, **words, **label}

    def __str__(self) -> str:
        return "\n".join([*self.reasons, *self.notes])


def explain(
    state: State,
    dice: DiceLike,
    rolls_left: int | None = None,
    first: Action | str | None = None,
    second: Action | str | None = None,
    **goal: Unpack[ChanceKeywords],
) -> Explanation:
    """Compare two moves by their average, or by their chance of a need, a target or a win.

    A move is an action or text such as "keep 66". One that is left out is the best other move,
    or under a chance the best that a person might play. The goal is as in `best_action`.
    """
    return explain_under(read_goal(state, False, **goal), state, dice, rolls_left, first, second)


def explain_under(
    goal: Goal,
    state: State,
    dice: DiceLike,
    rolls_left: int | None,
    first: Action | str | None = None,
    second: Action | str | None = None,
    is_picky: bool = False,
) -> Explanation:
    """With `is_picky`, a move that makes no sense is passed over under the average too."""
    position = state, state.rules.sorted_roll(dice), checked_rolls_left(state, rolls_left)
    moves = [None if move is None else legal_move(move, *position) for move in (first, second)]
    ranking = rank(goal, *position)
    best, *rivals = [row.action for row in ranking]
    by_average = rank(goal.tie_breaker, *position) if goal.tie_breaker else ranking
    if goal.is_chance or is_picky:
        tied = (row for row in (*ranking, *by_average) if not row.loss and row.value not in (0, 1))
        fit = {by_average[0].action, *(row.action for row in tied), *sensible(rivals, *position)}
        rivals = [move for move in rivals if move in fit]
    others = (move for move in (best, *rivals) if move not in moves)
    chosen = [next(others, None) if move is None else move for move in moves]
    actions = [move for move in chosen if move is not None]
    if isinstance(state, ColumnCard):
        one, *rest = (column_outlook(goal, state, *position[1:], move) for move in actions)
    else:
        one, *rest = outlooks(goal, *position, actions)
    notes = joker_notes(*position) + spare_notes(goal, *position) + [*filter(None, [goal.caveat])]
    if rest:
        reasons, main = _compared(goal, state, one, rest[0], by_average[0].action)
    elif len(ranking) > 1:
        said = [without_rival(goal, one), *cause(goal, state, one, None)]
        reasons, main = said + _endings(state, one), " ".join(said)
    else:
        reasons, main = [f"'{one.text}' is the only move."], "There is no other move."
    return Explanation(one, rest[0] if rest else None, reasons, notes, goal.exact, main)


def _outlook_json(move: Outlook) -> dict[str, object]:
    """In JSON, `value` is in points under every goal."""
    figures = ("text", "chance", "points_this_turn", "points_later")
    return {
        "action": action_to_json(move.action),
        "value": move.points_to_come,
        **{name: getattr(move, name) for name in figures},
        "upper_bonus_chance": None if isnan(move.shown_bonus_chance) else move.shown_bonus_chance,
        "endings": [
            {k: v for k, v in vars(each).items() if v is not None} for each in move.endings
        ],
    }


def _compared(
    goal: Goal, state: State, one: Outlook, other: Outlook, usual: Action
) -> tuple[list[str], str]:
    """Return the reasons and their summary. `usual` is the best move for the average."""
    verdict = goal.judge(*(MoveValue(move.value, move.points_to_come) for move in (one, other)))
    better, worse = (other, one) if verdict.is_mistake else (one, other)
    causes = cause(goal, state, better, worse)
    if not goal.is_chance:
        reasons = [_verdict(better, worse), *_bonus(state, better, worse)]
    elif verdict.is_tied:
        chance = percent(max(better.value, worse.value))
        same = f"The chance of {marked_words(goal)} is {chance} either way"
        reasons = [f"{same}, so the average decides.", _verdict(better, worse)]
    else:
        reasons = _verdict_by_chance(marked_words(goal), better, worse) + causes
    main = summary(goal, state, better, worse, verdict.is_tied, usual)
    return reasons + _endings(state, better) + _endings(state, worse), " ".join([main, *causes])


def _verdict_by_chance(goal: str, better: Outlook, worse: Outlook) -> list[str]:
    written = CHANCE.for_column([better.value, worse.value])
    verdict = (
        f"'{better.text}' beats '{worse.text}': its chance of {goal} is {written(better.value)}, "
        f"against {written(worse.value)}."
    )
    gain = better.points_to_come - worse.points_to_come
    if abs(gain) < _NOTICEABLE:
        return [verdict]
    if gain > 0:
        return [verdict, f"It also scores {gain:.2f} more points on average."]
    return [verdict, f"For that it gives up {-gain:.2f} points on average."]


def _verdict(better: Outlook, worse: Outlook) -> str:
    gap = shortfall(worse.points_to_come, better.points_to_come)
    if not gap:
        verdict = f"'{better.text}' ties with '{worse.text}'"
    else:
        margin = f"{gap:.2f}" if gap >= _NOTICEABLE else "less than 0.01"
        verdict = f"'{better.text}' beats '{worse.text}' by {margin} points"
    parts = [
        f"{abs(change):.2f} {'more' if change > 0 else 'fewer'} {when}"
        for change, when in [
            (better.points_this_turn - worse.points_this_turn, "this turn"),
            (better.points_later - worse.points_later, "in later turns"),
        ]
        if abs(change) >= _NOTICEABLE
    ]
    return f"{verdict}: on average it scores {' and '.join(parts)}." if parts else f"{verdict}."


def _bonus(state: State, better: Outlook, worse: Outlook) -> list[str]:
    if state.rules.columns:
        return []
    rules, tier = state.rules, next_tier(state.rules, state.upper, state.cell.filled)
    if not rules.upper_bonus or has_upper_bonus(rules, state.upper):
        has = f"The upper total of {state.upper} has earned {rules.upper_bonuses[state.upper]}"
        return [f"{has}, and the next tier is {tier}."] if tier else []
    ours, theirs = (rough_chance(move.shown_bonus_chance) for move in (better, worse))
    bonus = f"the upper bonus ({tier})" if tier else "the upper bonus"
    if ours != theirs:
        return [f"Its chance of {bonus} is {ours}, against {theirs}."]
    higher = next_tier(rules, state.upper, state.cell.filled, above=rules.first_tier)
    if higher and better.shown_bonus_chance > 1 - _NOTICEABLE:
        return [f"The chance of {bonus} is {ours} either way. The next tier is {higher}."]
    is_in_reach = better.shown_bonus_chance > _NOTICEABLE
    return [f"The chance of {bonus} is {ours} either way."] * is_in_reach


def _endings(state: State, move: Outlook) -> list[str]:
    if isinstance(move.action, Score):
        return []
    labels = state.rules.names.labels
    likeliest = ", ".join(
        f"{'' if ending.points else 'a zero in '}{labels[ending.box]}{in_column(ending.column)} "
        f"({rough_chance(ending.chance)})"
        for ending in move.endings[:_ENDINGS_NAMED]
    )
    return [f"After '{move.text}', the turn most often ends in: {likeliest}."]

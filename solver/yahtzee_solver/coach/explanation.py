"""Why one move is better than another, in words that come from the numbers."""

from dataclasses import asdict, dataclass

from yahtzee_solver._native.lookup import TIE_TOLERANCE
from yahtzee_solver.coach.jokers import joker_notes
from yahtzee_solver.coach.outlook import Ending, Outlook, outlook
from yahtzee_solver.engine.advice import rank_actions
from yahtzee_solver.game.actions import Action, Keep, action_to_json
from yahtzee_solver.game.dice import DiceLike, sorted_roll
from yahtzee_solver.game.move_text import read_move
from yahtzee_solver.game.names import label
from yahtzee_solver.game.state import State, checked_rolls_left, checked_state

_ENDINGS_NAMED = 3
_NOTICEABLE = 0.005


@dataclass(frozen=True)
class Explanation:
    """Two moves side by side. `second` is None if there is only one move. `str()` is the text."""

    first: Outlook
    second: Outlook | None
    reasons: list[str]
    notes: list[str]

    def to_json(self) -> dict[str, object]:
        moves = [
            asdict(move) | {"action": action_to_json(move.action)}
            for move in (self.first, self.second)
            if move
        ]
        return {"moves": moves, "reasons": self.reasons, "notes": self.notes}

    def __str__(self) -> str:
        return "\n".join([*self.reasons, *self.notes])


def explain(
    state: State,
    dice: DiceLike,
    rolls_left: int | None = None,
    first: Action | str | None = None,
    second: Action | str | None = None,
) -> Explanation:
    """Compare two moves, each followed by optimal play.

    A move is an action or text such as "keep 66". One that is left out is the best other move.
    """
    roll = sorted_roll(dice)
    rolls_left = checked_rolls_left(checked_state(state), rolls_left)
    moves = [read_move(m, state, roll) if isinstance(m, str) else m for m in (first, second)]
    others = (
        row.action for row in rank_actions(state, roll, rolls_left) if row.action not in moves
    )
    chosen = [next(others, None) if move is None else move for move in moves]
    one, *rest = (outlook(state, roll, rolls_left, move) for move in chosen if move is not None)
    other = rest[0] if rest else None
    if other is None:
        reasons = [f"'{one.text}' is the only move."]
    else:
        better, worse = (other, one) if other.value > one.value + TIE_TOLERANCE else (one, other)
        reasons = [_verdict(better, worse), *_bonus(state, better, worse)]
        reasons += [_endings(move) for move in (better, worse) if isinstance(move.action, Keep)]
    return Explanation(one, other, reasons, joker_notes(state, roll))


def _verdict(better: Outlook, worse: Outlook) -> str:
    gap = better.value - worse.value
    if gap <= TIE_TOLERANCE:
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
    ours, theirs = better.upper_bonus_chance, worse.upper_bonus_chance
    if not state.rules.upper_bonus or state.upper == state.rules.upper_threshold:
        return []
    if _share(ours) != _share(theirs):
        return [f"Its chance of the upper bonus is {_share(ours)}, against {_share(theirs)}."]
    return [f"The chance of the upper bonus is {_share(ours)} either way."] * (ours > _NOTICEABLE)


def _endings(move: Outlook) -> str:
    likeliest = ", ".join(map(_ending, move.endings[:_ENDINGS_NAMED]))
    return f"After '{move.text}', the turn most often ends in: {likeliest}."


def _ending(ending: Ending) -> str:
    box = label(ending.box) if ending.points else f"a zero in {label(ending.box)}"
    return f"{box} ({_share(ending.chance)})"


def _share(chance: float) -> str:
    if 1e-5 < chance < _NOTICEABLE:
        return "under 1%"
    return "over 99%" if 1 - _NOTICEABLE <= chance < 1 - 1e-5 else f"{chance:.0%}"

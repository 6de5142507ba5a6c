"""Advice, chances and the computer's moves, each for the goal of the player to move."""

from typing import Any, Literal, TypeAlias

from yahtzee_solver.coach import match_review
from yahtzee_solver.coach.advice import AdvisedMove, advise
from yahtzee_solver.coach.explanation import explain_under
from yahtzee_solver.coach.rivals import tempting_move
from yahtzee_solver.coach.rolls import ReviewedRoll, judge_roll, standing
from yahtzee_solver.engine.goal import Goal
from yahtzee_solver.engine.lookups import read_goal
from yahtzee_solver.errors import PositionError, YahtzeeError
from yahtzee_solver.game.actions import Action
from yahtzee_solver.game.match import Match, seat_to_move
from yahtzee_solver.game.moves import legal_move
from yahtzee_solver.game.scorecard import Scorecard
from yahtzee_solver.notation.dice import Dice
from yahtzee_solver.players.builtin import chase_yahtzees, optimal, single_turn
from yahtzee_solver.presentation.advice import move_json
from yahtzee_solver.web.scorepad import Scorepad

GoalChoice: TypeAlias = Literal["average", "win"] | int  # a number is a final total to reach
Strength: TypeAlias = Literal["beginner", "casual", "expert", "champion"]

_COMPUTERS = {"beginner": chase_yahtzees, "casual": single_turn, "expert": optimal}


def showing(pad: Scorepad) -> tuple[Scorecard, Dice, int]:
    game = pad.game
    if game.dice is None:
        raise PositionError("the record must end with the dice to advise on")
    return game.card, game.dice, game.rolls_left


def goal_choice(target: int | None, win: bool) -> GoalChoice:
    if target is None:
        return "win" if win else "average"
    if win:
        raise YahtzeeError("found both target and win, expected one goal")
    return target


def goal_for(pad: Scorepad, choice: GoalChoice) -> Goal:
    game, opponents = seat_to_move(pad.played)
    if choice != "win":
        return read_goal(game.card, target=None if choice == "average" else choice)
    if not opponents:
        raise PositionError("winning needs opponents: the record has one player")
    return read_goal(game.card, against=opponents, quick=True)


def advice_view(
    pad: Scorepad, choice: GoalChoice, compare: str | None, tempting: bool
) -> dict[str, Any]:
    position = card, _, _ = showing(pad)
    other = None if compare is None else legal_move(compare, *position)
    goal = goal_for(pad, choice)
    advice = advise(goal, *position)

    def described(move: AdvisedMove) -> dict[str, object]:
        shown = {"text": move.text, "marks": move.marks, "expected_final": card.total + move.points}
        return move_json(move) | shown

    best = advice.moves[0].action
    rival = None if other == best else other
    if tempting and rival is None:
        rival = tempting_move(advice)
    why = explain_under(goal, *position, best, rival, is_picky=tempting)
    return {
        "actions": [described(move) for move in advice.moves],
        "best_average": described(advice.best_average),
        "goal": choice,
        "exact": goal.exact,
        "goal_note": advice.goal_note,
        "spare_notes": advice.spare_notes,
        "why": why.to_json(),
        "verdict": other and _verdict(goal, pad, other),
    }


def chances_view(pad: Scorepad, target: int | None) -> dict[str, Any]:
    if target is not None:
        chance = standing(goal_for(pad, target), pad.game)
        return {"winning": None, "exact": True, "target": chance}
    if pad.played.rules.columns:
        goals = [read_goal(game.card) for game in pad.games]
        expected = list(map(standing, goals, pad.games))
        is_exact = all(goal.exact for goal in goals)
        return {"winning": None, "exact": is_exact, "target": None, "expected": expected}
    goal, match = goal_for(pad, "win"), pad.played
    assert isinstance(match, Match)
    mover = match.players[pad.seat]
    chances = match_review.shared(mover, standing(goal, pad.game), match.cards, quick=True)
    return {"winning": list(chances.values()), "exact": goal.exact, "target": None}


def computer_move(pad: Scorepad, strength: Strength) -> Action:
    card, dice, rolls_left = showing(pad)
    if card.rules.columns:
        is_casual = strength in ("beginner", "casual")
        return read_goal(card, single_turn=is_casual).best_action(card, dice, rolls_left)
    if strength == "champion":
        choice: GoalChoice = "win" if len(pad.games) > 1 else "average"
        return goal_for(pad, choice).best_action(card, dice, rolls_left)
    move: Action = _COMPUTERS[strength](card, tuple(sorted(dice)), rolls_left)
    return move


def move_parts(roll: ReviewedRoll, move: Action) -> dict[str, str]:
    """The move's text in two parts, so that the page can say "keeping" or "kept"."""
    return roll.words_for(move)._asdict()


def is_by_average(goal: Goal, roll: ReviewedRoll) -> bool:
    is_settled = not roll.loss and roll.expected_after_move in (0, 1)
    return not goal.is_chance or is_settled or roll.points_lost > 0


def _verdict(goal: Goal, pad: Scorepad, move: Action) -> dict[str, object]:
    judged = judge_roll(goal, 0, pad.game, move)
    return {
        "text": judged.action_text,
        "better": judged.better_text,
        "loss": judged.loss,
        "points_lost": judged.points_lost,
        "by_average": is_by_average(goal, judged),
        "too_close": not (judged.better or goal.exact) and move != goal.best_action(*showing(pad)),
        "parts": move_parts(judged, move),
    }

"""Advice, chances and the computer's moves, each for the goal of the player to move."""

from yahtzee_solver.coach import match_review
from yahtzee_solver.coach.advice import AdvisedMove, advise
from yahtzee_solver.coach.explanation import explain_under
from yahtzee_solver.coach.rolls import judge_roll, standing
from yahtzee_solver.engine.engine import current_engine
from yahtzee_solver.engine.objective import Objective
from yahtzee_solver.engine.ranking import rank
from yahtzee_solver.errors import PositionError, TooLargeError
from yahtzee_solver.game.actions import Action
from yahtzee_solver.game.match import Match
from yahtzee_solver.game.moves import legal_move
from yahtzee_solver.game.scorecard import Scorecard
from yahtzee_solver.notation.dice import Dice
from yahtzee_solver.players.builtin import chase_yahtzees, optimal, single_turn
from yahtzee_solver.presentation.advice import move_json
from yahtzee_solver.web import replies
from yahtzee_solver.web.bodies import Goal, Strength
from yahtzee_solver.web.scorepad import Scorepad

_COMPUTERS = {"beginner": chase_yahtzees, "casual": single_turn, "expert": optimal}
_TOO_EARLY = (
    "This game is still too large to work out the chance of winning, so for now the goal is the "
    "best average."
)


def showing(pad: Scorepad) -> tuple[Scorecard, Dice, int]:
    game = pad.game
    if game.dice is None:
        raise PositionError("the record must end with the dice to advise on")
    return game.card, game.dice, game.rolls_left


def objective_for(pad: Scorepad, goal: Goal) -> Objective:
    """While the chance of winning is over the memory budget, the average stands in for it."""
    engine, match = current_engine(), pad.played
    if goal != "win":
        return engine.objective(pad.game.card, target=None if goal == "average" else goal)
    if not isinstance(match, Match):
        raise PositionError("winning needs opponents: the record has one player")
    try:
        return match_review.winning(match.players[pad.seat], match.cards, exact=None)
    except TooLargeError:
        return engine.average


def advice_view(pad: Scorepad, goal: Goal, compare: str | None) -> replies.Advice:
    position = card, _, _ = showing(pad)
    other = None if compare is None else legal_move(compare, *position)
    objective = objective_for(pad, goal)
    advice = advise(objective, *position)

    def described(move: AdvisedMove) -> dict[str, object]:
        shown = {"text": move.text, "marks": move.marks, "expected_final": card.total + move.points}
        return move_json(move) | shown

    best = advice.moves[0].action
    why = explain_under(objective, *position, best, None if other == best else other)
    is_stand_in = goal == "win" and not objective.gives_chances
    view = {
        "actions": [described(move) for move in advice.moves],
        "best_average": described(advice.best_average),
        "goal": "average" if is_stand_in else goal,
        "exact": objective.exact,
        "goal_note": _TOO_EARLY if is_stand_in else advice.goal_note,
        "why": why.to_json(),
        "verdict": other and _verdict(objective, pad, other),
    }
    return replies.Advice.model_validate(view)


def chances_view(pad: Scorepad, target: int | None) -> replies.Chances:
    if target is not None:
        chance = standing(objective_for(pad, target), pad.game)
        return replies.Chances(winning=None, exact=True, target=chance)
    objective, match = objective_for(pad, "win"), pad.played
    assert isinstance(match, Match)
    if not objective.gives_chances:
        return replies.Chances(winning=None, exact=False, target=None)
    mover = match.players[pad.seat]
    chances = match_review.shared(mover, standing(objective, pad.game), match.cards)
    return replies.Chances(winning=list(chances.values()), exact=objective.exact, target=None)


def computer_move(pad: Scorepad, strength: Strength) -> Action:
    card, dice, rolls_left = showing(pad)
    if strength == "champion":
        goal: Goal = "win" if len(pad.games) > 1 else "average"
        return rank(objective_for(pad, goal), card, dice, rolls_left)[0].action
    move: Action = _COMPUTERS[strength](card, tuple(sorted(dice)), rolls_left)
    return move


def _verdict(objective: Objective, pad: Scorepad, move: Action) -> dict[str, object]:
    judged = judge_roll(objective, 0, *showing(pad), move)
    is_settled = not judged.loss and judged.expected_after_move in (0, 1)
    return {
        "text": judged.action_text,
        "better": judged.better_text,
        "loss": judged.loss,
        "points_lost": judged.points_lost,
        "by_average": not objective.gives_chances or is_settled,
    }

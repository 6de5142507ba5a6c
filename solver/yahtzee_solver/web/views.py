"""A game and its advice, as the replies that the page shows."""

from yahtzee_solver.coach.advice import AdvisedMove, advise
from yahtzee_solver.coach.explanation import explain, explain_under
from yahtzee_solver.coach.reviewing import ReviewedRoll, review
from yahtzee_solver.engine.objective import Objective
from yahtzee_solver.errors import PositionError
from yahtzee_solver.game.columns import kept_places
from yahtzee_solver.game.game import Game
from yahtzee_solver.game.moves import legal_move
from yahtzee_solver.notation.dice import Dice
from yahtzee_solver.presentation.advice import move_json
from yahtzee_solver.web import replies


def game_view(game: Game) -> replies.View:
    card, rules = game.card, game.rules
    options = card.options(game.dice, game.rolls_left) if game.dice else {}
    points = card.points
    sums = ("upper_subtotal", "upper_bonus", "yahtzee_bonus", "total")
    settings = replies.RulesView.model_fields.keys() - {"text", "toml"}
    described = {"text": str(rules), "toml": rules.to_toml()}
    last = game.decisions[-1:]
    since_last_move = review(Game(last[0].card if last else card, last, game.dice))
    view = {
        "record": game.to_text(),
        "rules": {name: getattr(rules, name) for name in settings} | described,
        "boxes": [
            {"box": box, "label": label, "points": points.get(box), "option": options.get(box)}
            for box, label in rules.labels.items()
        ],
        **{name: getattr(card, name) for name in sums},
        "dice": game.dice,
        "held": held_in_place(game),
        "rolls_left": game.rolls_left,
        "finished": game.is_over,
        "can_undo": bool(game.dice or game.decisions),
        "expected_final": since_last_move.expected_final,
        "last_move": _last_move(game, since_last_move.rolls[0]) if last else None,
        "notes": game.start.notes,
    }
    return replies.View.model_validate(view)


def held_in_place(game: Game) -> list[int | None]:
    """Return the dice that the last move kept, where they lay, with None for the others."""
    if game.kept is None:
        return [None] * game.rules.dice
    _, dice, _, action = game.decisions[-1]
    marks = kept_places(action, dice)
    return [face if marked else None for face, marked in zip(dice, marks, strict=True)]


def advice_view(game: Game, objective: Objective, compare: str | None) -> replies.Advice:
    position = card, _, _ = game.card, showing(game), game.rolls_left
    other = None if compare is None else legal_move(compare, *position)
    advice = advise(objective, *position)

    def described(move: AdvisedMove) -> dict[str, object]:
        shown = {"text": move.text, "marks": move.marks, "expected_final": card.total + move.points}
        return move_json(move) | shown

    best = advice.moves[0].action
    why = explain_under(objective, *position, best, None if other == best else other)
    view = {
        "actions": [described(move) for move in advice.moves],
        "best_average": described(advice.best_average),
        "goal_note": advice.goal_note,
        "why": why.to_json(),
    }
    return replies.Advice.model_validate(view)


def showing(game: Game) -> Dice:
    if game.dice is None:
        raise PositionError("the record must end with the dice to advise on")
    return game.dice


def _last_move(game: Game, judged: ReviewedRoll) -> dict[str, object]:
    return {
        "record": Game(game.start, game.decisions[:-1], judged.dice).to_text(),
        "dice": judged.dice,
        "text": judged.action_text,
        "better": judged.better_text,
        "loss": judged.loss,
        "why": explain(judged.card, judged.dice, judged.rolls_left, judged.action).to_json(),
    }

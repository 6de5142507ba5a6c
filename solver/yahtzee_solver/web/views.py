"""A game and its advice as the JSON that the page shows. docs/web.md describes the keys."""

from yahtzee_solver.coach.explanation import explain
from yahtzee_solver.coach.game import Game
from yahtzee_solver.coach.reviewing import ReviewedRoll, review
from yahtzee_solver.engine.advice import rank_actions
from yahtzee_solver.engine.converters import action_to_column
from yahtzee_solver.engine.ranking import RankedAction
from yahtzee_solver.errors import PositionError
from yahtzee_solver.game.actions import Action, Keep, action_to_json
from yahtzee_solver.game.dice import DICE_PER_ROLL, Dice
from yahtzee_solver.game.move_text import describe_move, read_move


def game_view(game: Game) -> dict[str, object]:
    card, rules = game.card, game.rules
    options = card.options(game.dice) if game.dice else {}
    sums = ("upper_subtotal", "upper_bonus", "yahtzee_bonus", "total")
    settings = ("name", "rolls", "upper_threshold", "upper_bonus", "yahtzee_bonus")
    described = {"text": str(rules), "toml": rules.to_toml()}
    found = review(game)
    return {
        "record": game.to_text(),
        "rules": {name: getattr(rules, name) for name in settings} | described,
        "boxes": [
            {"box": box, "points": card.points.get(box), "option": options.get(box)}
            for box in rules.boxes
        ],
        **{name: getattr(card, name) for name in sums},
        "dice": game.dice,
        "held": held_in_place(game),
        "rolls_left": game.rolls_left,
        "finished": game.is_over,
        "can_undo": bool(game.dice or game.decisions),
        "expected_final": found.expected_final,
        "last_move": _last_move(game, found.decisions[-1]) if game.decisions else None,
    }


def held_in_place(game: Game) -> list[int | None]:
    """Return the dice that the last move kept, where they lay, with None for the others."""
    if game.kept is None:
        return [None] * DICE_PER_ROLL
    _, dice, _, action = game.decisions[-1]
    marks = _marks(game, action, dice)
    return [face if marked else None for face, marked in zip(dice, marks, strict=True)]


def advice_view(game: Game, target: int | None, compare: str | None) -> dict[str, object]:
    card, dice, rolls_left = game.card, showing(game), game.rolls_left
    by_average = rank_actions(card, dice, rolls_left)
    ranking = by_average if target is None else rank_actions(card, dice, rolls_left, target=target)
    averages = {row.action: row.value for row in by_average}

    def described(row: RankedAction) -> dict[str, object]:
        return action_to_json(row.action) | {
            "text": describe_move(row.action, card, dice),
            "marks": _marks(game, row.action, dice),
            "value": row.value,
            "loss": row.loss,
            "expected_final": card.total + averages[row.action],
        }

    best = ranking[0].action
    other = None if compare is None else read_move(compare, card, dice)
    return {
        "actions": [described(row) for row in ranking],
        "best_average": described(next(r for r in ranking if r.action == by_average[0].action)),
        "why": explain(card, dice, rolls_left, best, None if other == best else other).to_json(),
    }


def showing(game: Game) -> Dice:
    if game.dice is None:
        raise PositionError("the record must end with the dice to advise on")
    return game.dice


def _marks(game: Game, action: Action, dice: Dice) -> list[bool]:
    column = action_to_column(action, dice, game.rules) if isinstance(action, Keep) else 0
    return [bool(column >> position & 1) for position in range(DICE_PER_ROLL)]


def _last_move(game: Game, judged: ReviewedRoll) -> dict[str, object]:
    card, dice, rolls_left, action = judged.card, judged.dice, judged.rolls_left, judged.action
    return {
        "record": Game(game.start, game.decisions[:-1], dice).to_text(),
        "dice": dice,
        "text": judged.action_text,
        "better": judged.better_text,
        "loss": judged.loss,
        "why": explain(card, dice, rolls_left, action).to_json(),
    }

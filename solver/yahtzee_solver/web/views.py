"""A scorepad as the page shows it."""

from yahtzee_solver.coach.explanation import explain
from yahtzee_solver.coach.jokers import joker_notes
from yahtzee_solver.coach.rolls import judge_roll, standing
from yahtzee_solver.engine.goal import AVERAGE
from yahtzee_solver.game.actions import Action
from yahtzee_solver.game.columns import kept_places
from yahtzee_solver.game.game import Game
from yahtzee_solver.game.match import Match
from yahtzee_solver.game.scorecard import Scorecard
from yahtzee_solver.web.coaching import move_parts, showing
from yahtzee_solver.web.forms import rules_view
from yahtzee_solver.web.scorepad import Scorepad


def game_view(pad: Scorepad) -> dict[str, object]:
    game = pad.game
    card, rules = game.card, game.rules
    options = card.options(game.dice, game.rolls_left) if game.dice else {}
    points, last = card.points, pad.last_move()
    seats = list(zip(pad.names, pad.games, strict=True))
    return {
        "record": pad.to_text(),
        "rules": dict(rules.derived(rules_view)),
        "boxes": [
            {"box": box, "label": label, "points": points.get(box), "option": options.get(box)}
            for box, label in rules.labels.items()
        ],
        **_sums(card),
        "dice": game.dice,
        "held": held_in_place(game),
        "rolls_left": game.rolls_left,
        "finished": pad.played.is_over,
        "can_undo": pad.can_undo,
        "expected_final": standing(AVERAGE, game),
        "last_move": last and _last_move(*last),
        "notes": [
            f"{name}: {note}" if seats[1:] else note
            for name, own in seats
            for note in own.start.notes
        ],
        "joker_notes": joker_notes(card, tuple(sorted(game.dice)), game.rolls_left)
        if game.dice
        else [],
        "players": [{"name": n, "points": g.card.points, **_sums(g.card)} for n, g in seats],
        "to_move": None if pad.played.is_over else pad.seat,
        "winners": pad.played.winners if isinstance(pad.played, Match) else [],
        "moves": pad.moves,
    }


def held_in_place(game: Game) -> list[int | None]:
    """Return the dice that the last move kept, where they lay, with None for the others."""
    if game.kept is None:
        return [None] * game.rules.dice
    _, dice, _, action = game.decisions[-1]
    marks = kept_places(action, dice)
    return [face if marked else None for face, marked in zip(dice, marks, strict=True)]


def _sums(card: Scorecard) -> dict[str, int]:
    names = ("upper_subtotal", "upper_bonus", "yahtzee_bonus", "total")
    return {name: getattr(card, name) for name in names}


def _last_move(before: Scorepad, action: Action) -> dict[str, object]:
    position = showing(before)
    judged = judge_roll(AVERAGE, 0, before.game, action)
    return {
        "record": before.to_text(),
        "player": before.seat,
        "dice": judged.dice,
        "text": judged.action_text,
        "parts": move_parts(judged, action),
        "better": judged.better_text,
        "loss": judged.loss,
        "why": explain(*position, action).to_json(),
    }

"""A scorepad as the page shows it."""

from yahtzee_solver.coach.explanation import explain
from yahtzee_solver.coach.jokers import joker_notes
from yahtzee_solver.coach.rolls import judge_roll, standing
from yahtzee_solver.engine.lookups import read_goal
from yahtzee_solver.game.action_columns import kept_places
from yahtzee_solver.game.actions import Action
from yahtzee_solver.game.column_card import ColumnCard
from yahtzee_solver.game.game import Game
from yahtzee_solver.game.match import Match
from yahtzee_solver.game.moves import describe_move, move_words
from yahtzee_solver.game.scorecard import Scorecard
from yahtzee_solver.rules.column_scoring import column_parts
from yahtzee_solver.rules.columns import ANNOUNCED
from yahtzee_solver.web.budget import over_budget, unsolved_view
from yahtzee_solver.web.coaching import showing
from yahtzee_solver.web.forms import rules_view
from yahtzee_solver.web.places import by_key, key_of, labels_by_key, points_by_key
from yahtzee_solver.web.scorepad import Scorepad


def game_view(pad: Scorepad, averages: bool) -> dict[str, object]:
    """Without `averages` it only keeps score, and solves nothing."""
    game = pad.game
    card, rules = game.card, game.rules
    options = by_key(card.options(game.dice, game.rolls_left)) if game.dice else {}
    points, last = points_by_key(card), pad.last_move()
    is_valued = averages and not over_budget(card)
    seats = list(zip(pad.names, pad.games, strict=True))
    return {
        "record": pad.to_text(),
        "rules": dict(rules.derived(rules_view)),
        "boxes": [
            {"box": box, "label": label, "points": points.get(box), "option": options.get(box)}
            for box, label in rules.derived(labels_by_key).items()
        ],
        **_sums(card),
        **(_announcing(card, game) if isinstance(card, ColumnCard) else {}),
        "dice": game.dice,
        "held": held_in_place(game),
        "rolls_left": game.rolls_left,
        "roll": game.roll_number,
        "finished": pad.played.is_over,
        "can_undo": pad.can_undo,
        "expected_final": standing(read_goal(card), game) if is_valued else None,
        "last_move": last and _last_move(*last, averages),
        "unsolved": unsolved_view(pad),
        "notes": [
            f"{name}: {note}" if seats[1:] else note
            for name, own in seats
            for note in own.start.notes
        ],
        "joker_notes": joker_notes(card, game.dice, game.rolls_left) if game.dice else [],
        "players": [
            {"name": name, "points": points_by_key(own.card), **_sums(own.card)}
            | {"has_rolled": bool(own.decisions or own.dice)}
            for name, own in seats
        ],
        "to_move": None if pad.played.is_over else pad.seat,
        "winners": pad.played.winners if isinstance(pad.played, Match) else [],
        "moves": pad.moves,
        "corrections": len(pad.earlier),
    }


def held_in_place(game: Game) -> list[int | None]:
    """Return the dice that the last move kept, where they lay, with None for the others."""
    if game.kept is None:
        return [None] * game.rules.dice
    _, dice, _, action = game.decisions[-1]
    marks = kept_places(action, dice)
    return [face if marked else None for face, marked in zip(dice, marks, strict=True)]


def _sums(card: Scorecard) -> dict[str, object]:
    sums = {n: getattr(card, n) for n in ("upper_bonus", "yahtzee_bonus", "total", "spare")}
    if not isinstance(card, ColumnCard):
        return {"upper_subtotal": card.upper_subtotal} | sums
    columns = [
        column_parts(card.rules, card.sheet[at], card.bonuses[at])._asdict() | {"total": total}
        for at, total in enumerate(card.column_totals.values())
    ]
    return sums | {"columns": columns}


def _announcing(card: ColumnCard, game: Game) -> dict[str, object]:
    column = next((n for n, each in card.rules.columns.items() if ANNOUNCED in each.takes), None)
    boxes = card.announceable(game.rolls_left) if game.dice else ()
    return {
        "announceable": [key_of(box, column) for box in boxes],
        "announced": card.announced and key_of(card.announced, column),
        "must_announce": card.must_announce,
    }


def _last_move(before: Scorepad, action: Action, averages: bool) -> dict[str, object]:
    position = card, dice, _ = showing(before)
    made = {
        "record": before.to_text(),
        "player": before.seat,
        "dice": dice,
        "text": describe_move(action, *position),
        "parts": move_words(action, *position)._asdict(),
    }
    if not averages or over_budget(card):
        return made | dict.fromkeys(["better", "loss", "why"])
    judged, why = judge_roll(read_goal(card), 0, before.game, action), explain(*position, action)
    return made | {"better": judged.better_text, "loss": judged.loss, "why": why.to_json()}

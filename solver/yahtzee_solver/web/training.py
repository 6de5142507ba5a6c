"""The page's requests for drills, and for a person's habits over their past games.

The page stores the progress as text, and sends it with each request.
"""

from functools import reduce
from typing import Any

from yahtzee_solver.coach import drills
from yahtzee_solver.coach.drill_history import DamagedProgressError, History
from yahtzee_solver.coach.drill_progress import Position, Progress
from yahtzee_solver.coach.track_record import track_records
from yahtzee_solver.errors import YahtzeeError, counted, whole_number
from yahtzee_solver.game.game import Game
from yahtzee_solver.game.record import write_rules
from yahtzee_solver.presentation import drills as worded
from yahtzee_solver.presentation.grades import habit_examples
from yahtzee_solver.rules.presets import PRESETS
from yahtzee_solver.rules.rules import preset_rules
from yahtzee_solver.web.scorepad import Scorepad


def deal(
    record: str,
    progress: str | None = None,
    habit: str | None = None,
    records: list[str] | None = None,
    seats: list[int] | None = None,
) -> dict[str, Any]:
    """Deal `drills` under the record's rules, with a `note` if there are none.

    With `records`, they are the mistakes of the player at each of the `seats`.
    """
    found, _ = _read_progress(record, progress)
    games = None if records is None else _own_games(records, seats)
    dealt = drills.deal(found, habit, games)
    return {
        "drills": [_drill_view(drill) for drill in dealt],
        "note": None if dealt else drills.why_none(found.rules, habit, games is not None),
    }


def standing(record: str, progress: str | None = None) -> dict[str, Any]:
    """Return the `rules`, their `record` and `habits`, `rows` of progress, and any `damage`."""
    found, damage = _read_progress(record, progress)
    return {
        "rules": found.rules.name,
        "record": write_rules(found.rules),
        "habits": drills.habits_under(found.rules),
        "rows": worded.progress_rows(found),
        "damage": damage,
    }


def verdict(
    record: str,
    card: str,
    dice: str,
    rolls_left: int,
    habit: str,
    move: str,
    own: bool = False,
    progress: str | None = None,
) -> dict[str, Any]:
    """Judge the answer to a drill: whether it is `right`, its `text`, a `reason` and a `habit`.

    Store the new `progress`. If `damage` is not null, the old one could not be read, so keep it.
    """
    found, damage = _read_progress(record, progress)
    position = Position.read(found.rules, card, dice, rolls_left)
    drill = drills.Drill(position, habit, "own" if own else "new")
    judged = drills.answer(found, drill, move)
    return {
        "right": judged.is_right,
        "text": judged.text,
        "reason": judged.reason,
        "habit": worded.habit_sentence(judged),
        "progress": found.to_text(),
        "damage": damage,
    }


def join_progress(copies: list[str]) -> dict[str, Any]:
    """Return the `progress` of all these copies together, or the `damage` that prevents that."""
    try:
        joined = reduce(History.joined, map(History.parse, copies), History())
        for name in {row.rules for row in joined.missed.values()} & PRESETS.keys():
            Progress(preset_rules(name), joined)  # which checks the positions
    except DamagedProgressError as error:
        return {"progress": None, "damage": str(error)}
    return {"progress": joined.to_text(), "damage": None}


def habits(records: list[str], seats: list[int] | None = None) -> dict[str, Any]:
    """Return `reviews` of the habits of the player at each seat, one for each rule set."""
    reviews = [
        {
            "rules": found.rules.name,
            "record": write_rules(found.rules),
            "games": len(found.games),
            "habits": [
                {
                    "name": habit.name,
                    "count": habit.count,
                    "loss_per_game": habit.loss_per_game,
                    "advice": habit.advice,
                    "examples": habit_examples(found.goal, habit),
                }
                for habit in found.habits
            ],
        }
        for found in track_records([("", game) for game in _own_games(records, seats)])
    ]
    return {"reviews": reviews}


def _read_progress(record: str, text: str | None) -> tuple[Progress, str | None]:
    """Return it, or fresh progress and what is wrong with it."""
    rules = Scorepad.parse(record).played.rules
    rules.refuse_columns("drill")
    try:
        return Progress(rules) if text is None else Progress.parse(text, rules), None
    except DamagedProgressError as error:
        return Progress(rules), str(error)


def _own_games(records: list[str], seats: list[int] | None) -> list[Game]:
    """Return one seat's moves in each record, with those from before any correction.

    A card with columns has no habits, so it is left out.
    """
    seats = [0] * len(records) if seats is None else seats
    if len(seats) != len(records):
        raise YahtzeeError(f"found {counted(len(seats), 'seat')}, expected one for each record")
    games = []
    for pad, seat in zip(map(Scorepad.parse, records), seats, strict=True):
        whole_number(seat, "the seat", 0, len(pad.games) - 1)
        own = tuple(made for position, made in pad.decisions() if made and position.seat == seat)
        games += [Game(pad.games[seat].start, own)] * (not pad.played.rules.columns)
    return games


def _drill_view(drill: drills.Drill) -> dict[str, object]:
    card, dice, rolls_left = drill.position
    options = card.options(dice, rolls_left)
    return dict(zip(("card", "dice", "rolls_left"), drill.position.written(), strict=True)) | {
        "habit": drill.habit,
        "own": drill.source == "own",
        "note": worded.SOURCES[drill.source],
        "can_keep": bool(rolls_left or card.spare),
        "facts": worded.card_facts(card, rolls_left),
        "boxes": [
            {
                "label": card.rules.names.labels[box],
                "move": f"score {card.rules.names.to_read_back(box)}",
                "points": options.get(box),
            }
            for box in card.open
        ],
    }

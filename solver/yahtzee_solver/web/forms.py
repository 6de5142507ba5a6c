"""What the page's forms send and show: the rules as settings, and cards as a grid of fields."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, TypeAlias

from yahtzee_solver.errors import (
    MissingDetailError,
    PositionError,
    RulesError,
    TooLargeError,
    YahtzeeError,
    counted,
    whole_number,
)
from yahtzee_solver.game.card_checks import (
    check_fields,
    check_sheet,
    entries_with_bonus,
    written_bonuses,
)
from yahtzee_solver.game.scorecard import Scorecard, read_sheet
from yahtzee_solver.game.state import checked_spare
from yahtzee_solver.limits import MAX_PLAYERS
from yahtzee_solver.notation import cards as written_cards
from yahtzee_solver.notation.card_lines import SPARE_ROLLS
from yahtzee_solver.notation.marks import read_mark
from yahtzee_solver.notation.players import checked_name, checked_names
from yahtzee_solver.notation.text import tidy_text
from yahtzee_solver.rules.box_keys import write_box
from yahtzee_solver.rules.boxes import UPPER_NAMES
from yahtzee_solver.rules.column_scoring import may_strike
from yahtzee_solver.rules.columns import COLUMN_KEYS
from yahtzee_solver.rules.house_rules import every_key, plain_keys
from yahtzee_solver.rules.presets import PRESETS, read_settings
from yahtzee_solver.rules.rules import Rules, house_rules, preset_rules
from yahtzee_solver.rules.scoring import possible_entries
from yahtzee_solver.rules.settings import Clash
from yahtzee_solver.rules.summary import summary
from yahtzee_solver.web.places import by_column, key_of, labels_by_key, places
from yahtzee_solver.web.scorepad import Scorepad

Fields: TypeAlias = dict[str, int | str | None]
Card: TypeAlias = str | Fields
HouseRules: TypeAlias = str | dict[str, Any] | None  # TOML, or its keys


class FieldError(YahtzeeError):
    """`player` counts from 0. `box` is a key of that player's card, "name", or None for all."""

    def __init__(self, message: str, player: int, box: str | None) -> None:
        super().__init__(message)
        self.player, self.box = player, box


def error_reply(error: YahtzeeError) -> dict[str, object]:
    field = {"player": error.player, "box": error.box} if isinstance(error, FieldError) else {}
    size = {"too_large": True} if isinstance(error, TooLargeError) else {}
    said = error.args[0] if error.args else None
    words = {"in_form": said.in_form} if isinstance(said, Clash) else {}
    return {"error": str(error), **field, **size, **words}


def chosen_rules(preset: str, own: HouseRules) -> Rules:
    if own is None:
        return preset_rules(preset)
    lines = tidy_text(own).split("\n") if isinstance(own, str) else map(str, own)
    if not any(line.partition("#")[0].strip() for line in lines):
        raise RulesError("the house rules are empty, expected settings such as 'upper_bonus = 50'")
    return house_rules(own) if isinstance(own, str) else Rules(read_settings(own))


def rules_view(rules: Rules) -> dict[str, object]:
    names = "name dice rolls upper_threshold upper_bonus yahtzee_bonus yahtzee_word"
    names += " has_spare_rolls extra_rolls save_rolls"
    written = {"text": str(rules), "summary": summary(rules.settings), "toml": rules.to_toml()}
    entries, bonus_entries = {}, {}
    for key, name, column in places(rules):
        box = rules.names.index(name)
        struck = may_strike(rules, rules.columns[column]) >> box & 1 if column else 0
        entries[key] = sorted({*possible_entries(rules, box), *[0] * struck})
        bonus_entries[key] = sorted(entries_with_bonus(rules, box))
    view = {name: getattr(rules, name) for name in names.split()} | written
    view["upper_tiers"] = list(map(list, rules.upper_tiers.items()))
    view |= {"entries": entries, "bonus_entries": bonus_entries}
    if rules.columns:
        view["columns"] = [
            {"name": name, "times": c.times, "order": c.order} for name, c in rules.columns.items()
        ]
        view["rows"] = [{"box": box, "label": label} for box, label in rules.labels.items()]
        view |= {"has_spread": bool(rules.settings.spread), "last_rolls": rules.last_turn_rolls}
    return view


def rules_form(rules: Rules) -> dict[str, object]:
    """The settings define every lower box afresh, so a form can change any without the base."""
    settings, labels = rules.settings, rules.labels
    base = PRESETS[settings.base].settings
    keys = {key: n for key, n in every_key(settings, base).items() if key in COLUMN_KEYS}
    keys |= plain_keys(settings) | {
        "remove": [*base.boxes, *base.columns],
        "labels": {name: labels[name] for name in UPPER_NAMES},
        "boxes": {n: write_box(box) | {"label": labels[n]} for n, box in settings.boxes.items()},
    }
    view = dict(rules.derived(rules_view))
    return {"rules": view, "labels": labels_by_key(rules), "settings": keys}


def new_scorepad(rules: Rules, card: Card, players: list[dict[str, Any]] | None) -> Scorepad:
    if players is None:
        return Scorepad.new([None], read_cards(rules, [card]))
    if card:
        raise YahtzeeError("found both card and players, expected each player's card in players")
    whole_number(len(players), "the number of players", 1, MAX_PLAYERS)
    names: list[Any] = [player.get("name") for player in players]
    for place, name in enumerate(names):
        with _in_field(place, "name"):
            checked_names(names[: place + 1]) if place else checked_name(name)
    return Scorepad.new(names, read_cards(rules, [player.get("card", "") for player in players]))


def corrected(pad: Scorepad, cards: Sequence[Card], to_move: int | None) -> Scorepad:
    if len(cards) != len(pad.games):
        raise PositionError(f"found {counted(len(cards), 'card')}, expected {len(pad.games)}")
    seat = None if to_move is None else whole_number(to_move, "to_move", 0, len(cards) - 1)
    return pad.corrected(read_cards(pad.played.rules, cards), seat)


def renamed(pad: Scorepad, player: int, name: str) -> Scorepad:
    names = pad.names
    seat = whole_number(player, "player", 0, len(names) - 1)
    with _in_field(seat, "name"):
        names[seat] = checked_name(name)
        if len(names) > 1:  # before a mapping by name makes one player of two
            checked_names(names)
        return pad.renamed(names)


def read_cards(rules: Rules, cards: Sequence[Card]) -> list[Scorecard]:
    if rules.columns:
        return [_read_columns(rules, place, card) for place, card in enumerate(cards)]
    found = []
    for place, card in enumerate(cards):
        fields = _strokes_as_zeros(rules, card) if isinstance(card, dict) else {}
        filled, spare = 0, None
        for key, field in fields.items():
            with _in_field(place, key):
                written = written_cards.read_card_mapping({key: field}, rules.names)
                check_fields(rules, written)
                written_bonuses(rules, written.bonuses)
            filled |= sum(1 << rules.names.index(box) for box in written.points)
            spare = written.bonuses.get(SPARE_ROLLS, spare)
        if fields:
            with _in_field(place, SPARE_ROLLS):
                checked_spare(rules, filled, spare)
        if fields.get("yahtzee_bonus"):  # with sound entries in a sound order, only it can be wrong
            with _in_field(place, None):
                Scorecard(rules, fields | {"yahtzee_bonus": None})
        with _in_field(place, "yahtzee_bonus" if fields.get("yahtzee_bonus") else None):
            found.append(Scorecard(rules, fields or card))
    return found


def _read_columns(rules: Rules, place: int, card: Card) -> Scorecard:
    if not isinstance(card, dict):
        with _in_field(place, None):
            return Scorecard(rules, card)
    columns = {name: _strokes_as_zeros(rules, own) for name, own in by_column(card).items()}
    for name, fields in columns.items():
        for box, field in fields.items():
            with _in_field(place, key_of(box, name)):
                alone = written_cards.read_card_mapping({name: {box: field}}, rules.names)
                [written] = alone.columns.values()
                if any(written.points.values()):  # a zero may have been struck
                    check_fields(rules, written)
    with _in_field(place, None):
        return Scorecard(rules, columns)


def pasted_sheet(rules: Rules, text: str) -> dict[str, object]:
    """Return the fields even if the cards are impossible, so that the grid can show where."""
    cards: dict[str, Card] = {}
    sheet, notes, problem = written_cards.read_sheet(text, rules.names), [], None
    for name, card in sheet.items():
        fields: dict[str, str] = {}
        for column, own in (card.columns or {"": card}).items():
            fields |= {key_of(box, column): str(entry) for box, entry in own.points.items()}
            if count := written_bonuses(rules, own.bonuses):
                fields[key_of("yahtzee_bonus", column)] = str(count * rules.yahtzee_bonus or count)
        if SPARE_ROLLS in card.bonuses:
            fields[SPARE_ROLLS] = str(card.bonuses[SPARE_ROLLS])
        cards[name] = dict(fields)
        notes += card.notes
    try:
        check_sheet(rules, sheet)  # first, since mending a field would not mend this
        read_cards(rules, list(cards.values()))
        read_sheet(text, rules)  # which checks the totals too
    except YahtzeeError as error:
        problem = error_reply(error)
    players = [{"name": name, "card": card} for name, card in cards.items()]
    return {"players": players, "notes": notes, "problem": problem}


def _strokes_as_zeros(rules: Rules, fields: Fields) -> Fields:
    """A grid leaves its open boxes blank, so a dash or a slash in a box can only be a zero."""
    return {
        key: 0 if read_mark(str(field)) in ("-", "/") and rules.names.find(key) else field
        for key, field in fields.items()
    }


@contextmanager
def _in_field(player: int, box: str | None) -> Iterator[None]:
    try:
        yield
    except MissingDetailError as error:  # its keyword is Python's
        raise FieldError(error.problem, player, box) from None
    except YahtzeeError as error:
        raise FieldError(str(error), player, box) from None

"""What the page's forms send and show: the rules as settings, and cards as a grid of cells."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from yahtzee_solver.errors import PositionError, YahtzeeError, counted
from yahtzee_solver.game.card_checks import checked_entries, dash_note, written_bonuses
from yahtzee_solver.game.scorecard import Scorecard, read_sheet
from yahtzee_solver.notation import cards as written_cards
from yahtzee_solver.notation.players import checked_name, checked_names
from yahtzee_solver.rules.box_keys import write_box
from yahtzee_solver.rules.boxes import UPPER_NAMES
from yahtzee_solver.rules.house_rules import PLAIN_KEYS
from yahtzee_solver.rules.presets import PRESETS, read_settings
from yahtzee_solver.rules.rules import Rules, house_rules, preset_rules
from yahtzee_solver.web import bodies, replies
from yahtzee_solver.web.scorepad import Scorepad


class CellError(YahtzeeError):
    """`player` counts from 0. `box` is a key of that player's card, "name", or None for all."""

    def __init__(self, message: str, player: int, box: str | None) -> None:
        super().__init__(message)
        self.player, self.box = player, box


def chosen_rules(choice: bodies.RulesChoice) -> Rules:
    own = choice.house_rules
    if own is None:
        return preset_rules(choice.rules)
    return house_rules(own) if isinstance(own, str) else Rules(read_settings(own))


def rules_view(rules: Rules) -> replies.RulesView:
    settings = replies.RulesView.model_fields.keys() - {"text", "toml"}
    named = {name: getattr(rules, name) for name in settings}
    return replies.RulesView(text=str(rules), toml=rules.to_toml(), **named)


def rules_form(rules: Rules) -> replies.RulesForm:
    """The settings define every lower box afresh, so a form can change any without the base."""
    settings, labels = rules.settings, rules.labels
    keys = {key: getattr(settings, key) for key in ("base", *PLAIN_KEYS)} | {
        "remove": list(PRESETS[settings.base].settings.boxes),
        "labels": {name: labels[name] for name in UPPER_NAMES},
        "boxes": {n: write_box(box) | {"label": labels[n]} for n, box in settings.boxes.items()},
    }
    return replies.RulesForm(rules=rules.derived(rules_view), labels=labels, settings=keys)


def new_scorepad(body: bodies.NewGame) -> Scorepad:
    rules = chosen_rules(body)
    if body.players is None:
        return Scorepad.new([None], read_cards(rules, [body.card]))
    if body.card:
        raise YahtzeeError("found both card and players, expected each player's card in players")
    names = [player.name for player in body.players]
    for place, name in enumerate(names):
        with _in_cell(place, "name"):
            checked_names(names[: place + 1]) if place else checked_name(name)
    return Scorepad.new(names, read_cards(rules, [player.card for player in body.players]))


def corrected(pad: Scorepad, cards: Sequence[bodies.Card]) -> Scorepad:
    if len(cards) != len(pad.games):
        raise PositionError(f"found {counted(len(cards), 'card')}, expected {len(pad.games)}")
    return pad.corrected(read_cards(pad.played.rules, cards))


def read_cards(rules: Rules, cards: Sequence[bodies.Card]) -> list[Scorecard]:
    found = []
    for place, card in enumerate(cards):
        cells = card if isinstance(card, dict) else {}
        for key, cell in cells.items():
            with _in_cell(place, key):
                written = written_cards.read_card_mapping({key: cell}, rules.names)
                checked_entries(rules, written)
                written_bonuses(rules, written.bonuses)
        if cells.get("yahtzee_bonus"):  # with sound entries in a sound order, only it can be wrong
            with _in_cell(place, None):
                Scorecard(rules, cells | {"yahtzee_bonus": None})
        with _in_cell(place, "yahtzee_bonus" if cells.get("yahtzee_bonus") else None):
            found.append(Scorecard(rules, card))
    return found


def pasted_sheet(body: bodies.Sheet) -> replies.Sheet:
    """Return the cells even if the cards are impossible, so that the grid can show where."""
    rules = chosen_rules(body)
    players, notes = [], []
    for name, card in written_cards.read_sheet(body.text, rules.names).items():
        cells = {box: str(entry) for box, entry in card.points.items()}
        if count := written_bonuses(rules, card.bonuses):
            cells["yahtzee_bonus"] = str(count * rules.yahtzee_bonus or count)
        players.append(replies.PastedCard(name=name, card=cells))
        notes += [dash_note(rules, card.dashes).partition(". If")[0]] if card.dashes else []
    problem = None
    try:
        read_cards(rules, [dict(player.card) for player in players])
        read_sheet(body.text, rules)  # which checks the totals too
    except CellError as error:
        problem = replies.Problem(error=str(error), player=error.player, box=error.box)
    except YahtzeeError as error:
        problem = replies.Problem(error=str(error))
    return replies.Sheet(players=players, notes=notes, problem=problem)


@contextmanager
def _in_cell(player: int, box: str | None) -> Iterator[None]:
    try:
        yield
    except YahtzeeError as error:
        raise CellError(str(error), player, box) from None

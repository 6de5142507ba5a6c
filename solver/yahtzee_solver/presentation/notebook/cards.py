"""Cards, games and matches."""

from collections.abc import Mapping

from yahtzee_solver.errors import counted
from yahtzee_solver.game.column_card import ColumnCard
from yahtzee_solver.game.game import Game
from yahtzee_solver.game.match import Match
from yahtzee_solver.game.scorecard import Scorecard
from yahtzee_solver.game.state import State
from yahtzee_solver.notation.dice import write_dice
from yahtzee_solver.notation.names import plain_label
from yahtzee_solver.presentation import match_reviews, text
from yahtzee_solver.presentation.notebook.view import Display, Grid, display
from yahtzee_solver.presentation.records import records
from yahtzee_solver.rules.boxes import UPPER_BOXES


@display.register
def state_view(state: State) -> Display:
    rows = [[row["label"], "filled" if row["filled"] else "open"] for row in records(state)]
    table = Grid([["Box", "Status"], *rows], left=(0, 1))
    return Display(f"State under {state.rules}", [table], [f"Card: {text.describe_card(state)}."])


@display.register
def card_view(card: Scorecard) -> Display:
    return Display(f"Scorecard under {card.rules}", [_sheet({"Points": card})], card.notes)


@display.register
def game_view(game: Game) -> Display:
    tables = [_sheet({"Points": game.card}), _moves(game, "Every move")]
    progress = "over" if game.is_over else f"{counted(len(game.card.open), 'box')} open"
    return Display(f"Game under {game.rules.name}: {progress}", tables, _dice_on_table(game))


@display.register
def match_view(match: Match) -> Display:
    moves = [_moves(game, f"Every move of {name}") for name, game in match.games.items()]
    title = f"Match under {match.rules.name}: {match_reviews.result(match)}"
    return Display(title, [_sheet(match.cards), *moves], _dice_on_table(match))


def _sheet(cards: Mapping[str, Scorecard]) -> Grid:
    """As on paper: a column for each card, in which open boxes are blank."""
    if with_columns := {name: card for name, card in cards.items() if isinstance(card, ColumnCard)}:
        return _sheet_with_columns(with_columns)
    rows = [
        [line[0]["label"], *(str(box["points"]) if box["filled"] else "" for box in line)]
        for line in zip(*map(records, cards.values()), strict=True)
    ]
    rules = next(iter(cards.values())).rules
    if rules.upper_bonus:
        rows.insert(UPPER_BOXES, rows.pop(len(rules.boxes)))
    rows.insert(UPPER_BOXES, ["Upper total", *(str(c.upper_subtotal) for c in cards.values())])
    rows.append(["Total", *(str(card.total) for card in cards.values())])
    if rules.has_spare_rolls:
        rows.append(["Spare rolls", *(str(card.spare) for card in cards.values())])
    return Grid([["Box", *cards], *rows], bold=("Upper total", "Total"))


def _sheet_with_columns(cards: Mapping[str, ColumnCard]) -> Grid:
    rules = next(iter(cards.values())).rules
    columns = [["Box", *rules.labels.values(), "Column total", "Total"]]
    for name, card in cards.items():
        for at, (column, total) in enumerate(card.column_totals.items()):
            heading = f"{name}: " * (len(cards) > 1) + plain_label(column)
            cells = [*card.sheet[at], total, None if at else card.total]
            columns.append([heading, *("" if cell is None else str(cell) for cell in cells)])
    return Grid([*zip(*columns, strict=True)], bold=("Column total", "Total"))


def _moves(game: Game, title: str) -> Grid:
    rows = [
        [str(row["turn"]), " ".join(row["dice"]), row["move"], str(row["total"])]
        for row in records(game)
    ]
    return Grid([["Turn", "Dice", "Move", "Total"], *rows], title, left=(1, 2), folded=True)


def _dice_on_table(game: Game | Match) -> list[str]:
    if game.dice:
        return [f"Dice: {text.describe_roll(game.dice, game.rolls_left)}."]
    return [f"Kept: {write_dice(game.kept, ' ')}."] if game.kept else []

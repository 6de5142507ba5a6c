"""Playing a run's games on a card with columns: our own player in the kernel, and others here."""

from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from yahtzee_solver.engine.columns.goal import ColumnAverage, best_values
from yahtzee_solver.engine.columns.values import seeded_roll, sheets_of
from yahtzee_solver.errors import PlayerError
from yahtzee_solver.evaluation.runs import Played, Run
from yahtzee_solver.game.actions import Keep, Score
from yahtzee_solver.game.column_card import ColumnCard
from yahtzee_solver.game.moves import legal_move
from yahtzee_solver.game.record import Decision
from yahtzee_solver.players.contestant import Contestant
from yahtzee_solver.players.declarations import Player
from yahtzee_solver.rules.column_scoring import column_parts, spread_boxes
from yahtzee_solver.rules.rules import Rules
from yahtzee_solver.rules.scoring import has_upper_bonus


def goal_of_run(run: Run) -> ColumnAverage:
    """Return a goal with the start card's values in every turn. An endgame would take a second."""
    values = best_values(cast(ColumnCard, run.start))
    return ColumnAverage(values.exact, lambda card: values)


def check_player(player: Contestant, rules: Rules) -> None:
    if player.needs_plain_card and rules.columns:
        raise PlayerError(
            f"player {player.name} plays only a plain card, and that of {rules.name} has columns; "
            "use optimal, single-turn, random, or a function of (card, dice, rolls_left)"
        )


def play_in_kernel(run: Run, seat: int, record: bool) -> Played:
    """Play our own player's games. With `record`, they come with their luck."""
    start, luck = cast(ColumnCard, run.start), np.zeros(run.games) if record else None
    sheets = best_values(start).play(start, run.seed, run.first_of(seat), run.games, luck)
    return played_of(run.rules, sheets)._replace(luck=luck)


class ColumnSeat:
    """Asks one player for their moves, as the kernels' `Seat` does on a plain card."""

    def __init__(self, run: Run, seat: int, record: bool) -> None:
        self._run, self._first, self._record = run, run.first_of(seat), record
        self._cards = [cast(ColumnCard, run.start)] * run.games
        self._moves: list[list[Decision]] = [[] for _ in self._cards]

    def play_turns(self, decide: Player, card: Any, game: int, turns: int) -> Any:
        for _ in range(turns):
            rolls_left, move = card.rolls_in_turn, None
            while not isinstance(move, Score):
                if move is None or isinstance(move, Keep):
                    rolls_left -= 1
                    dice = seeded_roll(card, self._run.seed, self._first + game, rolls_left)
                self.position = position = card, dice, rolls_left
                card = card.after_move(dice, rolls_left, move := decide(*position))
                if self._record:
                    self._moves[game].append(Decision(*position, legal_move(move, *position)))
        self._cards[game] = card
        return card

    def played(self) -> Played:
        return played_of(self._run.rules, sheets_of(self._cards))._replace(moves=self._moves)


def played_of(rules: Rules, sheets: NDArray[np.int16]) -> Played:
    """The counts are what each box and column earned, and the zeros and bonuses a column."""
    *entries, extra = sheets.astype(np.int64).transpose(2, 0, 1)  # each is (game, column)
    times = np.array([column.times for column in rules.columns.values()])
    upper, _, spread, *_ = parts = column_parts(rules, entries, extra)
    totals, earned = sum(parts) * times, list(entries)
    for box, points in zip(spread_boxes(rules), (spread, 0 * spread), strict=False):
        earned[box] = points
    points = [
        *((each * times).sum() for each in earned),
        has_upper_bonus(rules, upper).mean(1).sum(),
    ]
    zeros = [*((each == 0).mean(axis=1).sum() for each in entries), (extra * times).sum()]
    counts = np.array([[*points, *totals.sum(axis=0)], [*zeros, *0 * times]])
    return Played(totals.sum(axis=1).astype(np.int32), counts, int(extra.any(axis=1).sum()))

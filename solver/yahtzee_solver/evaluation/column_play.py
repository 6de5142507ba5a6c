"""Playing a run's games on a card with columns: our own player in the kernel, and others here."""

from collections.abc import Sequence
from functools import partial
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


def play_part(players: Sequence[Contestant], run: Run, record: bool) -> list[Played]:
    """With `record`, our own player's games come with their luck, and others with their moves."""
    start, seats = cast(ColumnCard, run.start), range(len(players))
    if all(player.is_optimal for player in players):
        luck = np.zeros(run.games) if record else None
        play = partial(best_values(start).play, start, run.seed, games=run.games, luck=luck)
        return [
            played_of(run.rules, play(run.first_of(seat)))._replace(luck=luck) for seat in seats
        ]
    finals, moves = [], []
    for game in range(run.games):
        cards, made = [start] * len(seats), list[Decision]()
        deciders = [_decider(players[seat], run, run.first_of(seat) + game) for seat in seats]
        for seat in [*(seats[::-1] if (run.first + game) % 2 else seats)] * start.turns_left:
            decide = deciders[seat]
            if players[seat].takes_against:
                decide = partial(decide, against=[cards[1 - seat]])
            card, number, move = cards[seat], run.first_of(seat) + game, None
            rolls_left = card.rolls_in_turn
            while not isinstance(move, Score):
                if move is None or isinstance(move, Keep):
                    rolls_left -= 1
                    dice = seeded_roll(card, run.seed, number, rolls_left)
                try:
                    move = decide(card, dice, rolls_left)
                    after = card.after_move(dice, rolls_left, move)
                except (Exception, SystemExit) as error:
                    replay = run.how_to_replay(game, len(seats))
                    raise players[seat].failure(error, card, dice, rolls_left, replay) from error
                if record:
                    made.append(
                        Decision(card, dice, rolls_left, legal_move(move, card, dice, rolls_left))
                    )
                card = after
            cards[seat] = card
        finals.append(sheets_of(cards))
        moves.append(made)
    return [played_of(run.rules, np.array(finals)[:, seat])._replace(moves=moves) for seat in seats]


def _decider(player: Contestant, run: Run, game: int) -> Any:
    if player.is_optimal:
        return goal_of_run(run).best_action
    if player.takes_rng:
        return partial(player.function, rng=np.random.default_rng([run.seed, game]))
    return player.function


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

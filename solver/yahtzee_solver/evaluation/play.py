"""Three ways to play a run's games: one by one, in step as arrays, or wholly in the kernel."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from yahtzee_solver.engine import games as arrays
from yahtzee_solver.engine.average.play import MOST_GAMES, play_games
from yahtzee_solver.engine.kernels import ActionNumbers
from yahtzee_solver.evaluation.batched import ask_batched
from yahtzee_solver.evaluation.runs import Played, Run
from yahtzee_solver.evaluation.workers import Workers
from yahtzee_solver.game.scorecard import Scorecard
from yahtzee_solver.game.state import State
from yahtzee_solver.game.step import step
from yahtzee_solver.players.contestant import Contestant

# How a run is split depends on nothing but the run, so any number of workers gives one result.
_BATCHED_GAMES = 4096
_TASKS_WANTED = 128
_MOST_GAMES_ONE_BY_ONE = 500


def play_run(player: Contestant, run: Run, workers: Workers, record: bool) -> Iterator[Played]:
    """Yield the games in order, some at a time, with every decision if `record` is set."""
    if player.follows_table and not record:
        size = MOST_GAMES
    elif player.follows_table or player.is_batched:
        size = _BATCHED_GAMES
    else:
        size = min(-(-run.games // _TASKS_WANTED), _MOST_GAMES_ONE_BY_ONE)
    return workers.map(_play, ((part, record) for part in run.split(size)))


def _play(player: Contestant, run: Run, record: bool) -> Played:
    values = player.values(State(run.rules))
    if values and not record:
        return Played(*play_games(values, run.seed, run.first, run.games))
    return (_in_step if values or player.is_batched else _one_by_one)(player, run, record)


def _one_by_one(player: Contestant, run: Run, record: bool) -> Played:
    rules = run.rules
    rolls, nodes, numbers = (
        rules.lattice.rolls,
        rules.lattice.node_index,
        rules.derived(ActionNumbers),
    )
    dice_of = arrays.dice_of_games(rules, run.seed)
    empty, countdown = Scorecard(rules), range(rules.rolls - 1, -1, -1)
    cards, decisions = [], []
    for game in range(run.games):
        decide = player.function
        if player.takes_rng:
            decide = partial(decide, rng=np.random.default_rng([run.seed, run.first + game]))
        throw = dice_of(run.first + game)
        card, score = empty, 0
        for turn in range(len(rules.boxes)):
            held = 0
            for rolls_left in countdown:
                roll = throw(turn, rolls_left, held)
                dice = rolls[roll]
                try:
                    move = decide(card, dice, rolls_left)
                    following, earned = step(card, dice, rolls_left, move)
                except (Exception, SystemExit) as error:
                    replay = run.how_to_replay(game)
                    raise player.failure(error, card, dice, rolls_left, replay) from error
                if record:
                    action = numbers.number_of(move)
                    decisions.append(
                        (*card.cell, game, turn, rolls_left, roll, action, 0, score, 0)
                    )
                if following is not card:
                    card, score = following, score + earned
                    break
                held = nodes[move.dice]
        cards.append(
            (*card.entries, card.upper == rules.upper_threshold, card.extra_yahtzees, score)
        )
    *entries, upper_bonuses, yahtzee_bonuses, scores = np.array(cards, np.int32).T
    counts = [
        [*np.sum(entries, axis=1), upper_bonuses.sum()],
        [*np.sum(np.equal(entries, 0), axis=1), yahtzee_bonuses.sum()],
    ]
    log = np.array(decisions, arrays.GAME) if record else None
    return Played(scores, np.array(counts, np.int64), int(np.count_nonzero(yahtzee_bonuses)), log)


def _in_step(player: Contestant, run: Run, record: bool) -> Played:
    rules = run.rules
    keywords = {"rng": np.random.default_rng([run.seed, run.first])} if player.takes_rng else {}
    games, counts = arrays.new_games(rules, run.games), arrays.no_counts(rules)
    decisions = []

    def replay(row: int | None) -> str:
        # The games of a batch share one generator, so only the whole batch repeats.
        return run.how_to_replay(None if row is None or player.takes_rng else int(rows[row]))

    for turn in range(len(rules.boxes)):
        while len(rows := np.flatnonzero(games["turn"] == turn)):
            rolling = games.take(rows)
            arrays.roll_games(rules, run.seed, run.first, rolling)
            ask_batched(player, rules, rolling, replay, **keywords)
            if record:
                decisions.append(rolling.copy())
            arrays.step_games(rules, rolling, counts)
            games.put(rows, rolling)
    with_bonus = int(np.count_nonzero(games["yahtzee_bonuses"]))
    log = np.concatenate(decisions) if record else None
    return Played(games["score"].astype(np.int32), counts, with_bonus, log)

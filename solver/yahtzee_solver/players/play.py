"""Three ways to play a run's games: one by one, in step as arrays, or wholly in the kernel."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from yahtzee_solver._native.games import PACKING, TableGames, fill_many, roll_dice, roll_many
from yahtzee_solver._native.policy import Policy
from yahtzee_solver.engine.kernels import chosen_kernel, model_for
from yahtzee_solver.engine.ranking import FIRST_BOX
from yahtzee_solver.engine.table import Table
from yahtzee_solver.game.dice import ROLLS
from yahtzee_solver.game.scorecard import Scorecard, card_after
from yahtzee_solver.players.arrays import ask_batched, key_of
from yahtzee_solver.players.contestant import Contestant
from yahtzee_solver.players.moves import numbered_move
from yahtzee_solver.players.runs import DECISION, Played, Run
from yahtzee_solver.players.workers import Workers

# How a run is split depends on nothing but the run, so any number of workers gives one result.
_KERNEL_GAMES = 2**20
_BATCHED_GAMES = 4096
_TASKS_WANTED = 128
_MOST_GAMES_ONE_BY_ONE = 500


def play_run(player: Contestant, run: Run, workers: Workers, record: bool) -> Iterator[Played]:
    """Yield the games in order, some at a time, with every decision if `record` is set."""
    has_table = player.table(run.rules) is not None
    if has_table and not record:
        size = _KERNEL_GAMES
    elif has_table or player.is_batched:
        size = _BATCHED_GAMES
    else:
        size = min(-(-run.games // _TASKS_WANTED), _MOST_GAMES_ONE_BY_ONE)
    return workers.map(_play, ((part, record) for part in run.split(size)))


def _play(player: Contestant, run: Run, record: bool) -> Played:
    table = player.table(run.rules)
    if table and not record:
        return _in_kernel(table, run)
    return (_in_step if table or player.is_batched else _one_by_one)(player, run, record)


def _one_by_one(player: Contestant, run: Run, record: bool) -> Played:
    rules, seed = run.rules, run.seed
    empty = Scorecard(rules)
    countdown = range(rules.rolls - 1, -1, -1)
    cards = []
    decisions = []
    for game in range(run.first, run.first + run.games):
        decide = player.function
        if player.takes_rng:
            decide = partial(decide, rng=np.random.default_rng([seed, game]))
        card = empty
        for turn in range(len(rules.boxes)):
            action = 0
            for rolls_left in countdown:
                roll = roll_dice(seed, game, turn, rolls_left, action)
                dice = ROLLS[roll]
                try:
                    move = decide(card, dice, rolls_left)
                    action, points = numbered_move(card, roll, rolls_left, move)
                except (Exception, SystemExit) as error:
                    replay = run.how_to_replay(game - run.first)
                    raise player.failure(error, card, dice, rolls_left, replay) from error
                if record:
                    key = key_of(card.cell)
                    decisions.append((game - run.first, turn, key, roll, rolls_left, action))
                if action >= FIRST_BOX:
                    card = card_after(card, action - FIRST_BOX, points, dice)
                    break
        cards.append(card)
    return Played.from_cards(
        rules,
        np.array([card.entries for card in cards], np.int32),
        np.array([card.extra_yahtzees for card in cards], np.int32),
        np.array(decisions, DECISION) if record else None,
    )


def _in_step(player: Contestant, run: Run, record: bool) -> Played:
    rules = run.rules
    model = model_for(rules, chosen_kernel())
    keywords = {"rng": np.random.default_rng([run.seed, run.first])} if player.takes_rng else {}
    keys, rolls, actions, yahtzee_bonuses = np.zeros((4, run.games), np.int32)
    entries = np.zeros((run.games, len(rules.boxes)), np.int32)
    decisions = []

    def replay(row: int | None) -> str:
        # The games of a batch share one generator, so only the whole batch repeats.
        return run.how_to_replay(None if row is None or player.takes_rng else int(rolling[row]))

    for turn in range(len(rules.boxes)):
        rolling = np.arange(run.games, dtype=np.int64)
        actions[:] = 0
        for rolls_left in range(rules.rolls - 1, -1, -1):
            rolled, states = actions[rolling], keys[rolling]
            roll_many(run.seed, run.first + rolling, turn, rolls_left, rolled)
            chosen = ask_batched(player, rules, states, rolled, rolls_left, replay, **keywords)
            rolls[rolling], actions[rolling] = rolled, chosen
            if record:
                fields = np.broadcast_arrays(rolling, turn, states, rolled, rolls_left, chosen)
                decisions.append(np.rec.fromarrays(list(fields), DECISION))
            rolling = rolling[chosen < FIRST_BOX]
            if not len(rolling):
                break
        fill_many(model, keys, rolls, actions - FIRST_BOX, entries, yahtzee_bonuses)
    log = np.concatenate(decisions) if record else None
    return Played.from_cards(rules, entries, yahtzee_bonuses, log)


def _in_kernel(table: Table, run: Run) -> Played:
    bonus_shift, game_shift, game_mask = PACKING
    boxes = len(run.rules.boxes)
    counts = np.zeros((2, boxes + 1), np.int64)
    policy = Policy(model_for(run.rules, chosen_kernel()), table.values)
    kernel = TableGames(policy, run.seed, run.first, counts)
    games = np.arange(0, run.games << game_shift, 1 << game_shift, dtype=np.uint64)
    for turn in range(boxes):
        games.sort()
        kernel.play_turn(games, turn)
    # Back into the order of the games' numbers, in place, since copies would set the peak memory.
    games &= (game_mask + 1 << game_shift) - 1
    games.sort()
    games &= (1 << game_shift) - 1
    with_yahtzee_bonus = int(np.count_nonzero(games >= 1 << bonus_shift))
    games &= (1 << bonus_shift) - 1
    return Played(games.astype(np.int32), counts, with_yahtzee_bonus)

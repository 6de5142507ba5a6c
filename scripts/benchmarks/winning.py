"""Playing to win: its strength, the estimate beside the exact solver, and the speed of both."""

from functools import partial
from statistics import median
from time import perf_counter

import numpy as np

import yahtzee_solver as ys
from yahtzee_solver.engine.engine import Engine
from yahtzee_solver.engine.monitor import SolveOptions
from yahtzee_solver.engine.target.table import solve_targets
from yahtzee_solver.engine.win.contest import read_contest
from yahtzee_solver.engine.win.table import plan_duel, solve_duel

from . import measure, peer

BOXES = 6
POSITIONS = 100
TIMED = 21  # the first so many of them
PLAYOUTS = 20
GAMES = 250_000

Cards = tuple[ys.Scorecard, ys.Scorecard]


def run() -> None:
    measure.heading("Playing to win")
    for rules, most in [("basic", 1 / 10), ("official", 1 / 3)]:
        _endgames(rules, most)
    with Engine().in_use():
        with SolveOptions(threads=1, progress=False).in_use():
            _cost_of_a_cell()
        _whole_games()


def _positions(rules: str) -> list[Cards]:
    """Pairs of cards from optimal games, each with six boxes open."""
    rng = np.random.default_rng(1)

    def card() -> ys.Scorecard:
        game = ys.Game(ys.Scorecard(rules))
        while len(game.card.open) > BOXES:
            game = rolled(game, rng)
            game = game.play(ys.best_action(game.card, game.dice or (), game.rolls_left))
        return game.card

    return [(card(), card()) for _ in range(POSITIONS)]


def rolled(game: ys.Game, rng: np.random.Generator) -> ys.Game:
    kept = game.kept or ()
    return game.roll([*kept, *rng.integers(1, 7, game.rules.dice - len(kept))])


def _endgames(rules: str, most: float) -> None:
    firsts, laters, estimates, errors, losses, exact_by_default = [], [], [], [], [], 0
    for number, (mine, theirs) in enumerate(_positions(rules)):
        with Engine().in_use():
            started = perf_counter()
            exact = ys.win_chance(mine, theirs, exact=True, threads=1, progress=False).chance
            firsts.append(perf_counter() - started)
            exact_by_default += ys.win_chance(mine, theirs).exact
            errors.append(abs(ys.win_chance(mine, theirs, exact=False).chance - exact))
            ask = partial(ys.best_action, mine, "12446", against=theirs)
            later, estimate = measure.seconds(ask, partial(ask, exact=False), repeats=21)
            laters.append(later)
            estimates.append(estimate)
            rng = np.random.default_rng([2, number])
            losses.append(np.mean([_given_away(mine, theirs, rng) for _ in range(PLAYOUTS)], 0))
    firsts, laters, estimates = firsts[:TIMED], laters[:TIMED], estimates[:TIMED]
    peer.beside_its_build(f"first exact answer, six each, {rules}", median(firsts), rules, most)
    measure.line("the slowest of them", measure.duration(max(firsts)))
    measure.line("exact by default", f"{exact_by_default} of {POSITIONS}")
    measure.milliseconds("a later exact answer", median(laters), most=1)
    measure.milliseconds("an estimate", median(estimates), most=1)
    measure.line("the estimate's error", f"mean {np.mean(errors):.2%}, worst {max(errors):.2%}")
    means, spread = np.mean(losses, 0), np.std(losses, 0, ddof=1) / POSITIONS**0.5
    figures = [f"{mean:.3%} +/- {error:.3%}" for mean, error in zip(means, spread, strict=True)]
    measure.check("its moves give away", figures[0], 100 * means[0], most=0.05)
    measure.line("the best-average moves give away", figures[1])


def _given_away(mine: ys.Scorecard, theirs: ys.Scorecard, rng: np.random.Generator) -> list[float]:
    """Play out a game perfectly. Return what one player's other moves would have cost in all."""
    games, lost = [ys.Game(mine), ys.Game(theirs)], [0.0, 0.0]
    while not games[0].is_over:
        game, other = rolled(games[0], rng), games[1].card
        position = game.card, game.dice or (), game.rolls_left
        ranked = ys.rank_actions(*position, against=other, exact=True)
        loss_of = {row.action: row.loss for row in ranked}
        lost[0] += loss_of[ys.best_action(*position, against=other, exact=False)] / 2
        lost[1] += loss_of[ys.best_action(*position)] / 2
        game = game.play(ranked[0].action)
        games = [games[1], game] if isinstance(ranked[0].action, ys.Score) else [game, games[1]]
    return lost


def _cost_of_a_cell() -> None:
    start = ys.State()
    needs = Engine().targets.plan(start, 375)
    duels = [plan_duel(read_contest(a, b, None)) for a, b in _positions("basic")[:9]]
    target, duel = measure.seconds(
        lambda: solve_targets(start, 375, needs),
        lambda: [solve_duel(start.rules, index, 0.5).nbytes for index in duels],
        repeats=1,
    )
    target, duel = target / needs.size, duel / sum(index.size for index in duels)
    measure.ratio("a cell of a duel, basic", duel, target, "a target's", most=1.5)


def _whole_games() -> None:
    ys.head_to_head("to-win", "optimal", games=1)
    started = perf_counter()
    result = ys.head_to_head("to-win", "optimal", GAMES)
    rate = GAMES / (perf_counter() - started)
    figures = f"{result.win_rate:.2%} +/- {result.stderr:.3%} of {GAMES:,} games"
    measure.check("to-win beats optimal", figures, 100 * result.win_rate, least=51)
    measure.check("games a second", f"{rate:,.0f}", rate, least=2000)

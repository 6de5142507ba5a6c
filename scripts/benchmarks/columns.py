"""Cards with columns: how fast the learnt player is, and how strong."""

from functools import partial
from math import prod
from typing import Any

import numpy as np

import yahtzee_solver as ys
from yahtzee_solver.engine.columns.endgame import EndgameValues, endgame_states
from yahtzee_solver.engine.columns.goal import ColumnAverage
from yahtzee_solver.engine.columns.learning import learn
from yahtzee_solver.engine.engine import current_engine
from yahtzee_solver.engine.goal import AVERAGE
from yahtzee_solver.engine.monitor import SolveOptions
from yahtzee_solver.evaluation.column_play import played_of

from . import measure

LEAST_MEANS = {"yamb": 1730, "yams": 1128, "triple-yahtzee": 1722}
RAW_GAMES = 100_000
LAST_TURNS = 10
# Each is a preset with only some of its lower boxes and columns, and with these settings.
SMALL_GAMES: list[tuple[str, str, dict[str, Any]]] = [
    ("yamb", "max min yahtzee down up", {"dice": 5}),
    ("yams", "minus straight yahtzee down dry announced", {"upper_bonus": 0}),
    ("triple-yahtzee", "yahtzee single double triple", {"upper_bonus": 0}),
]


def run() -> None:
    measure.heading("Cards with columns")
    solve = partial(ys.solve, "official", threads=1)
    for name in LEAST_MEANS:
        one = measure.beside_a_solve(f"learn {name}", partial(_learn, name, 1), "official", 500)
        (two,) = measure.seconds(partial(_learn, name, 2), repeats=1)
        measure.speed_up(f"learn {name}, two threads", two, one, least=1.7, other="one thread")
    build = measure.command("build", "--rules=yamb", "--games=3000")
    measure.memory("peak memory of learning yamb", build, most=500)

    games, official = measure.seconds(
        partial(ys.simulate, "optimal", 1000, "yamb"), solve, repeats=9
    )
    rate = 1000 * official / games
    measure.check("games of yamb in a solve of official", f"{rate:.0f}", rate, least=200)
    asked = [_positions(name) for name in ("yamb", "official")]
    asked[0] = [each for each in asked[0] if not current_engine().columns.is_endgame(each[0])]
    times = measure.seconds(*(partial(_look_up, each) for each in asked), repeats=5)
    ours, theirs = (time / len(each) for time, each in zip(times, asked, strict=True))
    measure.ratio("best_action of yamb, in the order of play", ours, theirs, "official's", most=50)


def run_strength() -> None:
    measure.heading("The strength of the learnt player")
    for name, least in LEAST_MEANS.items():
        grade = ys.grade("optimal", RAW_GAMES, name)
        figures = f"{grade.mean:.2f} +/- {grade.stderr:.2f}"
        figures += f", raw {grade.raw_mean:.2f} +/- {grade.raw_stderr:.2f}"
        measure.check(f"mean of {name}", figures, grade.mean, least=least)
        cards = (card.in_turn(None, None) for card, _, _ in _positions(name))
        starts = dict.fromkeys(card for card in cards if card.turns_left == LAST_TURNS)
        losses = [_shortfall(card, 500)[1] for card in starts]
        error = np.std(losses, ddof=1) / len(losses) ** 0.5
        measure.line(
            f"its loss in the last {LAST_TURNS} turns", f"{np.mean(losses):.3f} +/- {error:.3f}"
        )
    for name, kept, settings in SMALL_GAMES:
        rules = ys.Rules.load(name)
        others = [each for each in (*rules.boxes[6:], *rules.columns) if each not in kept.split()]
        card: Any = ys.Scorecard(rules.replace(remove=others, **settings))
        optimum, loss = _shortfall(card, 50_000)
        size = prod(map(len, endgame_states(card, 10**9) or []))
        figures = f"{size:,} cards, optimum {optimum:.2f}: {loss / optimum:.3%} short"
        measure.check(f"a small {name}", figures, 100 * loss / optimum, most=0.3)


def _learn(name: str, threads: int) -> None:
    with SolveOptions(threads).in_use():
        current_engine().columns.keep(learn(ys.Rules.load(name)))


def _positions(name: str) -> list[tuple[Any, ...]]:
    """Return those of our own games, without solving any endgame."""
    rules, found = ys.Rules.load(name), []
    learnt = current_engine().columns.learnt(rules) if rules.columns else None
    goal = ColumnAverage(False, lambda card: learnt) if learnt else AVERAGE

    def play(*position: Any) -> ys.Action:
        found.append(position)
        return goal.best_action(*position)

    ys.simulate(play, 200, rules)
    return found


def _look_up(positions: list[tuple[Any, ...]]) -> None:
    for position in positions:
        ys.best_action(*position)


def _shortfall(card: Any, games: int) -> tuple[float, float]:
    """Return the exact points to come, and how many fewer the learnt player makes."""
    optimum = EndgameValues(card.rules, endgame_states(card, 10**9) or []).at(card)
    luck = np.zeros(games)
    sheets = current_engine().columns.learnt(card.rules).play(card, 1, 0, games, luck)
    mean = np.mean(played_of(card.rules, sheets).scores - luck)
    return optimum, optimum + card.total - float(mean)

"""Jobs that any release can run. Reads a job's name a line, and prints the seconds that it took."""

import gc
import os
import random
import subprocess
import sys
from collections.abc import Callable
from time import perf_counter
from typing import Any

import gymnasium
import numpy as np

import yahtzee_solver as ys
from yahtzee_solver.engine.engine import Engine


def real_positions(rules: str, games: int) -> list[Any]:
    seen = []

    def watched(card: ys.Scorecard, dice: Any, rolls_left: int) -> ys.Action:
        seen.append((card.state, list(dice), rolls_left))
        return ys.best_action(card, dice, rolls_left)

    ys.simulate(watched, games, rules)
    random.Random(1).shuffle(seen)
    return seen


def with_nothing_stored(ask: Callable[[], object]) -> None:
    with Engine(may_store=lambda rules: False).in_use():
        ask()


def jobs() -> dict[str, Callable[[], object]]:
    positions, table = real_positions("official", 1000), ys.get_table("official")
    states, dice, rolls_left = zip(*positions, strict=True)
    arrays = *ys.states_to_arrays(states), np.array(dice), np.array(rolls_left)
    late = ys.State("official", open="4s 5s 6s fh yahtzee chance", upper=18)
    env = gymnasium.make("yahtzee_solver.envs:Yahtzee-v1")
    bonuses = iter(range(1, 1000))
    house, start = ys.State(ys.Rules.load("yatzy").replace(upper_bonus=35)), ys.State("official")

    def first_box(card: ys.State, dice: Any, rolls_left: int) -> ys.Action:
        return ys.Score(card.open[0])

    def new_target() -> float:
        rules = ys.Rules.load("yacht").replace(upper_bonus=next(bonuses))
        return ys.best_chance(ys.State(rules, filled="1s 2s", upper=9), 200, threads=1)

    def episodes() -> None:
        for seed in range(50):
            (_, info), done = env.reset(seed=seed), False
            while not done:
                _, _, done, _, info = env.step(info["action_mask"].argmax())

    advise = [sys.executable, "-m", "yahtzee_solver", "advise", "11666", "--rules", "official"]
    return {
        "solve basic": lambda: ys.solve("basic", threads=1),
        "solve official": lambda: ys.solve("official", threads=1),
        "solve yatzy": lambda: ys.solve("yatzy", threads=1),
        "solve house rules in memory": lambda: with_nothing_stored(
            lambda: ys.best_action(house, "11666")
        ),
        "best_action": lambda: [ys.best_action(*position) for position in positions],
        "rank_actions": lambda: [ys.rank_actions(*position) for position in positions[:3000]],
        "a batch of action values": lambda: table.action_values(*arrays, threads=1),
        "a batch of best actions": lambda: table.best_actions(*arrays, threads=1),
        "explain": lambda: [ys.explain(*position) for position in positions[:200]],
        "solve a target": new_target,
        "moves for a target": lambda: [ys.best_action(late, d, need=150) for d in dice[:1000]],
        "optimal games": lambda: ys.simulate("optimal", 100_000),
        "a trivial Python player": lambda: ys.simulate(first_box, 3000),
        "greedy": lambda: ys.simulate("greedy", 500),
        "grade a batched player": lambda: ys.grade("single-turn", 4096),
        "an exact distribution": lambda: ys.score_distribution(ys.State("yacht")),
        "Yahtzee-v1": episodes,
        "yahtzee advise": lambda: subprocess.run(advise, capture_output=True, check=True),
        "the first chance of winning": lambda: subprocess.run(
            [*advise, "--card", "", "--opponent", ""], capture_output=True, check=True
        ),
        "all targets of official": lambda: with_nothing_stored(
            lambda: ys.best_chance(start, 1575, threads=1, progress=False)
        ),
        "solve maxi-yatzy": lambda: ys.solve("maxi-yatzy", threads=1, progress=False),
        "the exact mean of greedy": lambda: ys.score_distribution(
            ys.State(), "greedy", progress=False
        ),
    }


if __name__ == "__main__":
    if hasattr(os, "sched_setaffinity"):  # for the calls and commands that take no `threads`
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    known = jobs()
    print(*known, sep=",", flush=True)
    for line in sys.stdin:
        gc.collect()  # or an earlier job's garbage would count
        started = perf_counter()
        known[line.strip()]()
        print(perf_counter() - started, flush=True)

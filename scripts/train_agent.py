"""Train a small network to play from the optimum's labels, and grade it. Needs the torch extra."""

import argparse
from time import monotonic
from typing import Any

import numpy as np
import torch

import yahtzee_solver as ys

ARRAYS = ("filled", "upper", "yahtzee_50", "dice", "rolls_left")
WIDTH = 256
BATCH = 1024
GAMES_A_ROUND = 4096
RANDOM_SHARE = 0.05  # so that it also learns to play on after its own mistakes
LEARNING_RATE = 4e-3
TEMPERATURE = 0.4  # a move that loses this many points is taught e times less often


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rules", default="basic", help="default: basic")
    parser.add_argument("--seconds", type=float, default=120, help="of training (default: 120)")
    parser.add_argument("--save", metavar="FILE", help="where to keep the weights")
    options = parser.parse_args()
    rules = ys.Rules.load(options.rules)
    network = trained(rules, options.seconds)
    if options.save:
        torch.save(network.state_dict(), options.save)

    @ys.batched
    def agent(*arrays: Any) -> Any:
        with torch.no_grad():
            return logits(network, *tensors(arrays, rules)).argmax(dim=1).numpy()

    grade = ys.grade(agent, games=20_000, rules=rules, seed=1)  # it learnt from seed 2
    print(f"mean {grade.mean:.2f} +/- {grade.stderr:.2f}, of the optimum's {grade.optimum:.2f}")
    for habit in grade.habits[:3]:
        print(f"  {habit.loss_per_game:.2f} a game: {habit.name}")


def trained(rules: ys.Rules, seconds: float) -> Any:
    """Labels are cheaper than learning, so no position is used twice."""
    torch.manual_seed(0)
    network = new_network(rules)
    optimiser = torch.optim.AdamW(network.parameters(), betas=(0.9, 0.98), fused=True)
    started, games = monotonic(), 0
    while monotonic() - started < seconds:
        log = ys.decisions(
            "optimal", GAMES_A_ROUND, rules, seed=2, first_game=games, random_share=RANDOM_SHARE
        )
        games += GAMES_A_ROUND
        observations, masks = tensors([log[name] for name in ARRAYS], rules)
        values = torch.from_numpy(log["values"]).float().masked_fill(~masks, -np.inf)
        wanted = torch.softmax(values / TEMPERATURE, dim=1)
        for rows in torch.randperm(len(wanted)).split(BATCH):
            done = min((monotonic() - started) / seconds, 1)
            optimiser.param_groups[0]["lr"] = LEARNING_RATE * min(50 * done, 1 - done)
            guess = logits(network, observations[rows], masks[rows])
            optimiser.zero_grad()
            torch.nn.functional.cross_entropy(guess, wanted[rows]).backward()
            optimiser.step()
    print(f"learnt from {games:,} games in {monotonic() - started:.0f} s")
    return network


def new_network(rules: ys.Rules) -> Any:
    (observation,), (mask,) = ys.observe([0], 0, 0, [[1] * rules.dice], 0, rules)
    layers = []
    for inputs in (len(observation), WIDTH, WIDTH):
        layers += [torch.nn.Linear(inputs, WIDTH), torch.nn.LayerNorm(WIDTH), torch.nn.ReLU()]
    return torch.nn.Sequential(*layers, torch.nn.Linear(WIDTH, len(mask)))


def tensors(arrays: Any, rules: ys.Rules) -> list[Any]:
    named = dict(zip(ARRAYS, arrays, strict=True))
    return [torch.from_numpy(array) for array in ys.observe(**named, rules=rules)]


def logits(network: Any, observations: Any, masks: Any) -> Any:
    return network(observations).masked_fill(~masks, -1e9)


if __name__ == "__main__":
    main()

"""The sections that use the environments and the labelled decisions."""

import csv
from concurrent.futures import ThreadPoolExecutor
from inspect import signature

import numpy as np
from common import CARDS, FORCED, SMALL, cards
from fronts import printed
from recording import digest, raised, summary

import yahtzee_solver as ys

V1 = "yahtzee_solver.envs:Yahtzee-v1"
INTEGERS = "game turn score filled upper yahtzee_50 dice rolls_left action best random"


def _observations(seen):
    """They are float32 fractions, so five decimals tell them apart."""
    return digest(np.round(np.asarray(seen, float) * 100_003))


def _episode(env, steps=45, **reset):
    """Step one environment or a vector of them, past the end of a game."""
    observation, info = env.reset(**reset)
    seen, flags, rewards = [observation], [], []
    for step in range(steps):
        masks = env.unwrapped.action_masks()
        assert np.array_equal(masks, info["action_mask"])
        order = (np.arange(masks.shape[-1]) * 7 + step * 11) % 101 + 1
        observation, reward, is_over, truncated, info = env.step((masks * order).argmax(axis=-1))
        seen.append(observation)
        rewards.append(reward)
        parts = is_over, truncated, info["score"], info["illegal_action"], info["action_mask"]
        flags.extend(np.concatenate([np.ravel(part) for part in parts]))
        if np.ndim(is_over) == 0 and is_over:
            observation, info = env.reset()
    return {
        "shapes": [observation.shape, masks.shape],
        "types": [str(array.dtype) for array in (observation, info["action_mask"], masks)],
        "observations": _observations(seen),
        "flags": digest(flags),
        "rewards": summary(np.array(rewards, float)),
    }


def _environments():
    import gymnasium  # here, since it is slow to import and the other sections do without

    make, make_vec, (ann, ben, _) = gymnasium.make, gymnasium.make_vec, cards()
    env, regret, envs = make(V1), make(V1, reward="regret"), make_vec(V1, 3, rules="official")
    illegal = []
    for each in (env, regret):
        each.reset(seed=1)
        each.step(32)
        steps = [each.step(32) for _ in range(1000)]
        illegal.append([[*step[1:4], step[4]["illegal_action"]] for step in steps[-2:]])
    envs.reset(seed=1)
    envs.step([32, 33, 34])
    partly, _ = envs.reset(options={"reset_mask": np.array([True, False, True])})
    return {
        "v1": _episode(env, seed=1),
        "short_name": _episode(make("Yahtzee-v1"), 3, seed=1),
        "spaces": [env.action_space.n, env.observation_space.shape, envs.action_space.shape],
        "regret": _episode(make(V1, rules=SMALL, reward="regret"), seed=2),
        "six_dice": _episode(make(V1, rules="maxi-yatzy", reward="points"), seed=3),
        "start": [
            _episode(make(V1, rules="official", start=CARDS["Ann"]), 12, seed=4),
            _episode(make(V1, rules="official"), 12, seed=4, options={"start": ben}),
        ],
        "vector": [
            _episode(envs, seed=5),
            _episode(envs, 12, seed=5, options={"start": [ann, ben, CARDS["Cy"]]}),
            _episode(make_vec(V1, num_envs=2, rules=FORCED, reward="regret"), seed=6),
            _episode(make_vec(V1, 2, rules="official", start=ann), 12, seed=7),
        ],
        "reset_mask": _observations(partly),
        "illegal": illegal,
        "refused_option": raised(envs.reset, options={"colour": 1}),
    }


def _log(log):
    keys = "loss luck values" if "value_0" in log else "loss luck"
    return {
        "columns": {key: str(log[key].dtype) for key in log if not key[-1].isdigit()},
        "numbered": sum(key.startswith(("die_", "value_")) for key in log),
        "integers": {key: digest(log[key]) for key in INTEGERS.split()},
        "floats": {key: summary(log[key]) for key in keys.split()},
    }


def learning():
    log = ys.decisions(
        player="greedy", games=6, rules="official", seed=3, random_share=0.2, workers=1
    )
    arrays = {key: log[key] for key in ("filled", "upper", "yahtzee_50", "dice", "rolls_left")}
    observations, masks = ys.observe(**arrays, rules="official")
    back = ys.observations_to_arrays(observations=observations, rules="official")
    with ThreadPoolExecutor(2) as executor:
        keywords = {"first_game": 2, "executor": executor, "progress": False}
        late = ys.decisions("optimal", 5, start=cards()[0], values=False, **keywords)
    printed(
        "export log.csv --player greedy --games 4 --seed 2 --first-game 1 --workers 1"
        f" --random-share 0.3 --rules official --card '{CARDS['Ann']}'"
    )
    printed(f"export short.csv --games 2 --no-values --rules '{SMALL}'")
    return _environments() | {
        "decisions": _log(log),
        "late_decisions": _log(late),
        "default_games": signature(ys.decisions).parameters["games"].default,
        "observe": [_observations(observations), digest(masks), str(masks.dtype)],
        "one_observation": _observations(observations[7]),
        "and_back": [np.array_equal(*pair) for pair in zip(back, arrays.values(), strict=True)],
        "csv": _csv("log.csv"),
        "short_csv": _csv("short.csv"),
    }


def _csv(path):
    def cell(key, text):
        is_points = key in ("loss", "luck") or (key.startswith("value_") and text != "-inf")
        return float(text) if is_points else text

    with open(path, newline="") as file:
        rows = list(csv.DictReader(file))
    return {"count": len(rows), "row": {key: cell(key, text) for key, text in rows[-2].items()}}


def parquet():
    import pyarrow.parquet

    printed(f"export log.parquet --games 3 --rules '{SMALL}'")
    table, log = pyarrow.parquet.read_table("log.parquet"), ys.decisions("optimal", 3, SMALL)
    with open("written.toml", "wb") as file:
        file.write(table.schema.metadata[b"rules"])
    return {
        "types": {field.name: str(field.type) for field in table.schema},
        "is_the_log": table.to_pydict() == pyarrow.table(log).to_pydict(),
        "rules": ys.Rules.load("written.toml") == ys.Rules.load(SMALL),
    }

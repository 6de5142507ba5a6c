import os
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from distributed import Client, LocalCluster

import yahtzee_solver as ys

STATE = ys.State(open=["fours", "sixes", "chance"], upper=39)


def results(**where):
    here = os.getpid()
    is_remote = "workers" in where or (
        where and not isinstance(where["executor"], ThreadPoolExecutor)
    )

    def closure(state, dice, rolls_left):
        assert (os.getpid() != here) == bool(is_remote)
        return ys.players.greedy(state, dice, rolls_left)

    graded = ys.grade(closure, 30, "official", **where)
    return (
        ys.simulate("random", 30, **where).scores.tolist(),
        ys.simulate(ys.best_action, 30, **where).scores.tolist(),
        (graded.mean, graded.stderr, graded.mistakes),
        ys.score_distribution(STATE, closure, **where).pmf.tolist(),
    )


def test_local_processes_and_threads_change_nothing():
    with ThreadPoolExecutor(3) as threads:
        assert results() == results(workers=2) == results(executor=threads)


@pytest.mark.filterwarnings("ignore::ResourceWarning", "ignore::DeprecationWarning")
def test_a_dask_cluster():
    local = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "threads_per_worker": 1}
    with LocalCluster(n_workers=2, **local) as cluster, Client(cluster) as client:
        assert results(executor=client.get_executor()) == results()
        with pytest.raises(ys.PlayerError, match="first_game=0"):
            ys.simulate(lambda *_: None, 5, executor=client.get_executor())


def test_a_batched_player_with_a_generator():
    @ys.batched
    def guesser(*arrays, rng):
        masks = ys.action_masks(*arrays, "basic")
        return np.argmax(masks * rng.random(masks.shape), axis=1)

    alone, shared = (ys.simulate(guesser, 9000, workers=count).scores for count in (1, 2))
    assert np.array_equal(alone, shared)


def test_failures_in_workers():
    lock = threading.Lock()
    for player, cause in [
        (lambda *_: 1 / 0, "ZeroDivisionError.*first_game=0"),
        (lambda *_: os._exit(1), "died"),
        (lambda *_: lock, "cannot be sent"),
    ]:
        with pytest.raises(ys.PlayerError, match=cause):
            ys.simulate(player, 200, workers=2)

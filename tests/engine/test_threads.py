import threading
import time

import pytest

from yahtzee_solver.engine.threads import chunks, run_layers


def test_a_layer_ends_before_the_next_begins():
    done, counted = [], []

    def work(start, stop):
        time.sleep(0.001)
        done.append(start // 10)

    run_layers([chunks(0, 10, 1), chunks(10, 20, 3)], [work] * 3, counted.append)
    assert (done, sum(counted)) == ([0] * 10 + [1] * 4, 20)


def test_ctrl_c_stops_every_thread_soon():
    done = []

    def interrupt(count):
        raise KeyboardInterrupt

    workers = [lambda start, stop: done.append(time.sleep(0.002)) for _ in range(2)]
    threads_before = threading.active_count()
    with pytest.raises(KeyboardInterrupt):
        run_layers([chunks(0, 1000, 1)], workers, interrupt)
    assert len(done) < 500
    assert threading.active_count() == threads_before

"""Seeing which tables a question solves."""

from contextlib import contextmanager

from yahtzee_solver.engine.monitor import SolveMonitor


@contextmanager
def recording_solves():
    """Yield a list that gets each `Solve`. Equal ones are of the same table."""
    solves, monitor = [], SolveMonitor()
    monitor.before_solve = solves.append
    with monitor.in_use():
        yield solves

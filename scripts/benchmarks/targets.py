"""The best chance of a target, against the peer's plain table build."""

from functools import partial

import yahtzee_solver as ys

from . import measure, peer

SIX_OPEN = ["fours", "fives", "sixes", "full house", "yahtzee", "chance"]
_ask = partial(ys.best_chance, progress=False)


def run() -> None:
    measure.heading("Targets")
    for rules in ("basic", "official"):
        # The highest need that is possible makes the largest solve.
        state = ys.State(rules, open=SIX_OPEN, upper=18)
        need = ys.score_distribution(state).maximum
        question = partial(_ask, state, need, threads=1)
        (time,) = measure.seconds(measure.afresh(question), repeats=11)
        peer.beside_its_build(f"six boxes open, {rules}, need {need}", time, rules, most=1 / 50)
    for rules, need, most, megabytes in [("basic", 375, 2, 400), ("official", 500, 3, 1000)]:
        questions = (partial(_ask, ys.State(rules), need, threads=n) for n in (1, 2))
        one, two = measure.seconds(*map(measure.afresh, questions), repeats=3)
        peer.beside_its_build(f"the whole game, {rules}, up to {need}", one, rules, most)
        measure.speed_up("the same on two threads", two, one, least=1.7, other="one thread")
        code = f"ys.best_chance(ys.State('{rules}'), {need}, threads=1)"
        measure.memory("its peak memory", code, most=megabytes)

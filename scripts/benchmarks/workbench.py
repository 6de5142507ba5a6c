"""The vector environment, and the export of labelled decisions."""

import io
import tempfile
from contextlib import redirect_stdout
from functools import partial
from pathlib import Path
from typing import Any

import gymnasium
import numpy as np
import pyarrow.parquet

from yahtzee_solver.cli import main

from . import measure, peer

ROWS = 4096
STEPS = 200
GAMES = 20_000
THEIR_ROWS = 200_000


def run() -> None:
    measure.heading("The workbench, basic")
    _environments()
    with tempfile.TemporaryDirectory() as folder:
        _export(Path(folder, "decisions.parquet"))


def _environments() -> None:
    """Each plays random legal moves, which were drawn beforehand and are not timed."""
    rng = np.random.default_rng(0)
    for reward in ("points", "regret"):
        envs = gymnasium.make_vec("yahtzee_solver.envs:Yahtzee-v1", ROWS, reward=reward)
        columns, made = [], 0
        _, info = envs.reset(seed=1)
        for _ in range(STEPS):
            columns.append((rng.random(info["action_mask"].shape) * info["action_mask"]).argmax(1))
            _, _, has_ended, _, info = envs.step(columns[-1])
            made += ROWS - int(has_ended.sum())  # the step that begins a game is no move

        (time,) = measure.seconds(partial(_replay, envs, columns), repeats=7)
        measure.line(f"a step of {ROWS:,} games, reward {reward}", measure.duration(time / made))


def _replay(envs: Any, columns: list[Any]) -> None:
    envs.reset(seed=1)
    for actions in columns:
        envs.step(actions)


def _export(path: Path) -> None:
    def command(games: int) -> list[str]:
        return ["export", str(path), "--games", str(games), "--random-share", "0.1"]

    def export() -> None:
        with redirect_stdout(io.StringIO()):
            main(command(GAMES))

    their_export = partial(
        peer.built("basic").solver.export, source="optimal", seed=0, format="parquet", perturb=0.1
    )
    their_path = str(path.with_stem("peer"))
    ours, theirs = measure.seconds(export, partial(their_export, their_path, THEIR_ROWS), repeats=3)
    rows = pyarrow.parquet.read_metadata(path).num_rows
    measure.speed_up("a row of Parquet, with every value", ours / rows, theirs / THEIR_ROWS, 5)
    sizes = path.stat().st_size / rows, Path(their_path).stat().st_size / THEIR_ROWS
    measure.line("its size", "{:.0f} bytes, peer {:.0f}".format(*sizes))
    one, ten = (
        measure.peak_megabytes(measure.command(*command(games))) for games in (GAMES, 10 * GAMES)
    )
    figures = f"{ten:.0f} MB, and {one:.0f} MB for a tenth: {ten / one:.2f} times"
    measure.check(f"peak memory, {10 * GAMES:,} games", figures, ten / one, most=1.1)

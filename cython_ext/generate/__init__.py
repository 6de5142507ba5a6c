"""Generates the C headers that the kernels include. The build runs this; nothing is committed."""

from pathlib import Path

from . import lattice, unroll


def write_headers(folder: Path) -> None:
    (folder / "lattice.h").write_text(lattice.header())
    for registers in (16, 32):
        (folder / f"sweeps{registers}.h").write_text(unroll.header(registers))

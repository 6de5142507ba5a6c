"""Generates the turn kernel's tables and sweeps as C. The build runs this; nothing is committed."""

from . import tables


def generated_files() -> dict[str, str]:
    """Return the text of each file, by its name."""
    return {"lattices.c": tables.source()}

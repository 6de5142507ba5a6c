"""What the end of a file's name promises."""

import os
import warnings
from pathlib import Path

from yahtzee_solver.errors import quoted

_SUFFIXES = {"HDF5": (".h5", ".hdf5", ".hdf"), "HTML": (".html", ".htm")}


def warn_if_misnamed(path: str | os.PathLike[str], kind: str) -> None:
    """For a writer that has only one format, and takes any name."""
    suffix, usual = Path(path).suffix.lower(), _SUFFIXES[kind]
    if suffix[1:2].isalpha() and suffix not in usual:
        warnings.warn(
            f"{quoted(Path(path).name)} is written as {kind}, whatever its name ends in; "
            f"the usual ending is {usual[0]}",
            stacklevel=2,
        )

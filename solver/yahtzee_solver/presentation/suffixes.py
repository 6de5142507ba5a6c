"""What the end of a file's name promises."""

import os
from pathlib import Path

from yahtzee_solver.errors import YahtzeeError, quoted

_FORMATS = (
    ".csv .docx .gz .h5 .hdf5 .htm .html .jpg .json .md .npy .npz .parquet .pdf .pkl .png .py "
    ".svg .toml .txt .xlsx"
)


def check_ending(path: str | os.PathLike[str], own: tuple[str, ...]) -> None:
    """Refuse a name that asks for another format than the one that a writer has."""
    suffix = Path(path).suffix.lower()
    if suffix in _FORMATS.split() and suffix not in own:
        raise YahtzeeError(
            f"{quoted(Path(path).name)} cannot be written as {suffix}; end its name with {own[0]}"
        )

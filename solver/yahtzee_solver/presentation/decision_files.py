"""A decision log as a Parquet or CSV file, written a piece at a time."""

import codecs
import csv
from collections.abc import Iterable
from contextlib import ExitStack
from importlib.util import find_spec
from pathlib import Path
from typing import BinaryIO

from yahtzee_solver.engine.threads import chunks
from yahtzee_solver.errors import YahtzeeError, quoted
from yahtzee_solver.evaluation.decision_log import Decisions
from yahtzee_solver.rules.rules import Rules
from yahtzee_solver.safe_files import replacing, writing_errors

_CSV_ROWS_AT_ONCE = 4096


def write_decisions(path: str, pieces: Iterable[Decisions], rules: Rules) -> int:
    """Return the number of rows. The name's ending chooses the format."""
    suffix = Path(path).suffix.lower()
    if suffix not in (".parquet", ".csv"):
        raise YahtzeeError(f"found {quoted(path)}, expected a name ending .parquet or .csv")
    if suffix == ".parquet" and find_spec("pyarrow") is None:
        raise YahtzeeError("Parquet needs pyarrow, the parquet extra: pip install pyarrow")
    with writing_errors(path, YahtzeeError), replacing(path) as file:
        return _write_csv(file, pieces) if suffix == ".csv" else _write_parquet(file, pieces, rules)


def _write_parquet(file: BinaryIO, pieces: Iterable[Decisions], rules: Rules) -> int:
    import pyarrow
    from pyarrow.parquet import ParquetWriter

    rows, writer = 0, None
    with ExitStack() as stack:
        for piece in pieces:
            table = pyarrow.table(piece, metadata={"rules": rules.to_toml()})
            # Values seldom repeat, and statistics on them would only grow the footer.
            whole = [name for name, column in piece.items() if column.dtype.kind != "f"]
            writer = writer or stack.enter_context(
                ParquetWriter(file, table.schema, use_dictionary=whole, write_statistics=whole)
            )
            writer.write_table(table)
            rows += len(table)
    return rows


def _write_csv(file: BinaryIO, pieces: Iterable[Decisions]) -> int:
    rows, writer = 0, csv.writer(codecs.getwriter("utf-8")(file), lineterminator="\n")
    for piece in pieces:
        if not rows:
            writer.writerow(piece)
        for start, stop in chunks(0, len(piece["game"]), _CSV_ROWS_AT_ONCE):
            columns = (column[start:stop].tolist() for column in piece.values())
            writer.writerows(zip(*columns, strict=True))
        rows += len(piece["game"])
    return rows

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
from yahtzee_solver.safe_files import FileKind, replacing

_CSV_ROWS_AT_ONCE = 4096
_FIRST_COLUMNS = "game,turn,score,filled,upper,yahtzee_50,die_0,"


def log_file(path: str) -> FileKind:
    """Return the kind of file that the name's ending asks for."""
    suffix = Path(path).suffix.lower()
    if suffix not in (".parquet", ".csv"):
        raise YahtzeeError(f"found {quoted(path)}, expected a name ending .parquet or .csv")
    if suffix == ".csv":
        return FileKind.marked("decision log", rf"\A{_FIRST_COLUMNS}".encode())
    if find_spec("pyarrow") is None:
        raise YahtzeeError("Parquet needs pyarrow, the parquet extra: pip install pyarrow")
    return FileKind("decision log", _is_parquet_log)


def write_decisions(path: str, pieces: Iterable[Decisions], rules: Rules) -> int:
    """Return the number of rows. The name's ending chooses the format."""
    with replacing(path, log_file(path)) as file:
        is_csv = path.lower().endswith(".csv")
        return _write_csv(file, pieces) if is_csv else _write_parquet(file, pieces, rules)


def _is_parquet_log(path: Path) -> bool:
    from pyarrow.parquet import read_schema

    with path.open("rb") as file:
        return ",".join(read_schema(file).names).startswith(_FIRST_COLUMNS)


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

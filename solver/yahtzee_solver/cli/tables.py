"""`yahtzee tables`."""

import argparse

from yahtzee_solver.cli import options as shared
from yahtzee_solver.engine.files.folder import StoredTable, stored_tables, tables_folder
from yahtzee_solver.errors import TableError, counted, quoted
from yahtzee_solver.presentation import text
from yahtzee_solver.rules.rules import Rules
from yahtzee_solver.safe_files import remove_abandoned_drafts

EXAMPLES = """\
examples:
  yahtzee tables
  yahtzee tables --remove maxi-yatzy family.toml basic.targets.h5
  yahtzee tables --remove all"""


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--remove",
        nargs="+",
        action="extend",
        default=[],
        metavar="NAME",
        help="a file in the list, rules (for all their files), or all",
    )
    shared.add_json(parser)


def run(options: argparse.Namespace) -> None:
    tables = stored_tables()
    if options.remove:
        chosen = {table.path for name in options.remove for table in _named(name, tables)}
        tables = [table for table in tables if table.path in chosen]
        _remove(tables)
    if options.json:
        key = "removed" if options.remove else "tables"
        shared.print_json({"folder": str(tables_folder()), key: [*map(_table_json, tables)]})
        return
    rows = [
        [t.path.name, t.contents, _megabytes(t.size), str(t.rules or "cannot be read")]
        for t in tables
    ]
    total = f"{counted(len(tables), 'table')}, {_megabytes(sum(table.size for table in tables))}"
    table = text.table([["File", "Holds", "Size", "Rules"], *rows], (0, 1, 3)) if rows else None
    summary = f"Removed {total}, from" if options.remove else f"{total}, in"
    shared.show(text.paragraphs(table, f"{summary} {tables_folder()}"))


def _named(name: str, tables: list[StoredTable]) -> list[StoredTable]:
    found = [table for table in tables if name in ("all", table.path.name, table.stem)]
    if not (found or name == "all" or name.endswith(".h5") or name.startswith("house-")):
        rules = Rules.load(name)
        found = [table for table in tables if table.rules == rules]
    if not (found or name == "all"):
        raise TableError(f"no table is stored for {quoted(name)}; `yahtzee tables` lists them")
    return found


def _remove(tables: list[StoredTable]) -> None:
    for table in tables:
        try:
            table.path.unlink(missing_ok=True)
        except OSError as error:
            raise TableError(f"cannot remove {table.path}: {error.strerror}") from None
    remove_abandoned_drafts(tables_folder())


def _table_json(table: StoredTable) -> dict[str, object]:
    rules = table.rules and table.rules.name
    return {"file": table.path.name, "holds": table.contents, "bytes": table.size, "rules": rules}


def _megabytes(size: int) -> str:
    return "<0.1 MB" if 0 < size < 50_000 else f"{size / 1e6:,.1f} MB"

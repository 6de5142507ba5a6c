"""`yahtzee build`."""

import argparse
from time import perf_counter

from yahtzee_solver.cli import options as shared
from yahtzee_solver.cli.printing import counted, print_facts
from yahtzee_solver.engine.kernels import chosen_kernel
from yahtzee_solver.engine.safe_files import check_replaceable, writing_errors
from yahtzee_solver.engine.solve import solve
from yahtzee_solver.engine.store import table_path
from yahtzee_solver.engine.target_storage import write_targets
from yahtzee_solver.engine.target_store import affordable_spans, targets_path
from yahtzee_solver.engine.target_table import points_range, solve_targets
from yahtzee_solver.engine.threads import checked_threads
from yahtzee_solver.errors import TableError
from yahtzee_solver.game.rules import matching_built_in
from yahtzee_solver.game.state import State

SUMMARY = "solve a rule set and store its table"
EXAMPLES = """\
examples:
  yahtzee build
  yahtzee build --rules official --threads 1
  yahtzee build --rules yatzy --output yatzy.h5
  yahtzee build --rules official --targets 500"""


def add_options(parser: argparse.ArgumentParser) -> None:
    shared.add_rules(parser)
    parser.add_argument(
        "--output", metavar="FILE", help="where to write it (default: where the look-ups read it)"
    )
    parser.add_argument("--threads", type=int, metavar="N", help="default: one per processor")
    shared.add_targets(
        parser, "build the table of best chances instead, for targets up to N (default: all)"
    )


def run(options: argparse.Namespace) -> None:
    rules = shared.read_rules(options)
    threads = checked_threads(options.threads)
    path = options.output
    if path is None:
        path = table_path(rules) if options.targets is None else targets_path(rules)
    with writing_errors(path, TableError):
        target = check_replaceable(path)
        if target.exists() and target.suffix.lower() == ".toml":
            raise OSError("it looks like a rules file; name the table something.h5")
    start = State(matching_built_in(rules) or rules)
    if options.targets is None:
        facts = _build_values(start, threads, path)
    else:
        facts = _build_targets(start, shared.read_highest_target(options), threads, path)
    kernel = f"{chosen_kernel()}, {counted(threads, 'thread')}"
    print_facts({"Rules": rules, **facts, "Kernel": kernel, "Table": path})


def _build_values(start: State, threads: int, path: str) -> dict[str, object]:
    started = perf_counter()
    table = solve(start.rules, threads=threads, progress=True)
    seconds = perf_counter() - started
    table.save(path)
    return {
        "Expected score": f"{table.expected_remaining(start):.4f}",
        "Solved": f"{table.values.size:,} states in {seconds:.3f} s",
    }


def _build_targets(start: State, up_to: int | None, threads: int, path: str) -> dict[str, object]:
    started = perf_counter()
    need = points_range(start)[1]
    if up_to is not None:
        need = min(need, up_to)
    table = solve_targets(start, need, affordable_spans(start, need), threads, progress=True)
    seconds = perf_counter() - started
    write_targets(path, table)
    return {
        "Targets": f"up to {need}",
        "Solved": f"{table.spans.size:,} chances in {seconds:.1f} s",
    }

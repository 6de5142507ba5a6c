"""`yahtzee build`."""

import argparse
from time import perf_counter

from yahtzee_solver.cli import options as shared
from yahtzee_solver.engine.backward import Effort
from yahtzee_solver.engine.engine import current_engine
from yahtzee_solver.engine.files.folder import stored_path
from yahtzee_solver.engine.kernels import chosen_kernel
from yahtzee_solver.engine.lookups import solve
from yahtzee_solver.engine.target import file as target_file
from yahtzee_solver.engine.target.size import points_ceiling
from yahtzee_solver.engine.target.table import solve_targets
from yahtzee_solver.engine.threads import checked_threads
from yahtzee_solver.errors import TableError, counted
from yahtzee_solver.game.state import State
from yahtzee_solver.presentation import text
from yahtzee_solver.safe_files import check_replaceable, writing_errors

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
        path = stored_path(rules, ".h5" if options.targets is None else target_file.SUFFIX)
    with writing_errors(path, TableError):
        target = check_replaceable(path)
        if target.exists() and target.suffix.lower() == ".toml":
            raise OSError("it looks like a rules file; name the table something.h5")
    start = State(rules.preset or rules)
    if options.targets is None:
        facts = _build_values(start, threads, path)
    else:
        facts = _build_targets(start, shared.read_highest_target(options), threads, path)
    kernel = f"{chosen_kernel()}, {counted(threads, 'thread')}"
    print(text.facts({"Rules": rules, **facts, "Kernel": kernel, "Table": path}))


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
    targets, effort = current_engine().targets, Effort(threads, progress=True)
    need = up_to or points_ceiling(start)
    need = min(need, targets.points_range(start, need, effort)[1])
    table = solve_targets(start, need, targets.plan(start, need, effort), effort)
    seconds = perf_counter() - started
    target_file.write_targets(path, table)
    return {
        "Targets": f"up to {need}",
        "Solved": f"{table.needs.size:,} chances in {seconds:.1f} s",
    }

"""`yahtzee build`."""

import argparse
from time import perf_counter

from yahtzee_solver.cli import options as shared
from yahtzee_solver.cli.printing import counted, print_facts
from yahtzee_solver.engine.kernels import chosen_kernel
from yahtzee_solver.engine.safe_files import check_replaceable, writing_errors
from yahtzee_solver.engine.solve import solve
from yahtzee_solver.engine.store import table_path
from yahtzee_solver.engine.threads import checked_threads
from yahtzee_solver.errors import TableError
from yahtzee_solver.game.rules import matching_built_in
from yahtzee_solver.game.state import State

SUMMARY = "solve a rule set and store its table"
EXAMPLES = """\
examples:
  yahtzee build
  yahtzee build --rules official --threads 1
  yahtzee build --rules yatzy --output yatzy.h5"""


def add_options(parser: argparse.ArgumentParser) -> None:
    shared.add_rules(parser)
    parser.add_argument(
        "--output", metavar="FILE", help="where to write it (default: where the look-ups read it)"
    )
    parser.add_argument("--threads", type=int, metavar="N", help="default: one per processor")


def run(options: argparse.Namespace) -> None:
    rules = shared.read_rules(options)
    threads = checked_threads(options.threads)
    path = table_path(rules) if options.output is None else options.output
    with writing_errors(path, TableError):
        target = check_replaceable(path)
        if target.exists() and target.suffix.lower() == ".toml":
            raise OSError("it looks like a rules file; name the table something.h5")
    started = perf_counter()
    table = solve(matching_built_in(rules) or rules, threads=threads, progress=True)
    seconds = perf_counter() - started
    table.save(path)
    print_facts(
        {
            "Rules": rules,
            "Expected score": f"{table.expected_remaining(State(rules)):.4f}",
            "Solved": f"{table.values.size:,} states in {seconds:.3f} s",
            "Kernel": f"{chosen_kernel()}, {counted(threads, 'thread')}",
            "Table": path,
        }
    )

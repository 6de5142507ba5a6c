"""`yahtzee build`."""

import argparse
from time import perf_counter

from yahtzee_solver.cli import options as shared
from yahtzee_solver.cli import outputs
from yahtzee_solver.engine.average.solving import bytes_of, is_rounded, new_store
from yahtzee_solver.engine.average.values import AVERAGES, WITH_MORE_BONUS, solve_values
from yahtzee_solver.engine.columns import learning
from yahtzee_solver.engine.engine import current_engine
from yahtzee_solver.engine.files.folder import check_room, stored_path, table_file
from yahtzee_solver.engine.files.portable import PORTABLE_FILE, check_portable, write_portable
from yahtzee_solver.engine.files.value_file import write_values
from yahtzee_solver.engine.kernels import chosen_kernel
from yahtzee_solver.engine.lookups import win_chance
from yahtzee_solver.engine.monitor import LongWait, SolveOptions, current_monitor
from yahtzee_solver.engine.target import file as target_file
from yahtzee_solver.engine.target.size import points_ceiling
from yahtzee_solver.engine.target.table import solve_targets
from yahtzee_solver.engine.threads import checked_threads
from yahtzee_solver.engine.win import file as duel_file
from yahtzee_solver.engine.win import size as duel_size
from yahtzee_solver.engine.win.source import from_empty_cards
from yahtzee_solver.engine.win.table import solve_duel
from yahtzee_solver.engine.work import is_kept_whole, is_large
from yahtzee_solver.errors import YahtzeeError, counted
from yahtzee_solver.game.state import State
from yahtzee_solver.notation.figures import POINTS
from yahtzee_solver.presentation import text

EXAMPLES = """\
examples:
  yahtzee build
  yahtzee build --rules official --threads 1
  yahtzee build --rules yatzy --output yatzy.h5
  yahtzee build --rules official --output official.json     (small, for other languages)
  yahtzee build --rules official --targets 500
  yahtzee build --rules generala --duel
  yahtzee build --rules yamb --games 500000"""
_GAMES_GRADED = 500


def add_options(parser: argparse.ArgumentParser) -> None:
    shared.add_rules(parser)
    parser.add_argument(
        "--output", metavar="FILE", help="a .h5 or .json file (default: where the look-ups read it)"
    )
    shared.add_number(parser, "--threads", "default: one per processor")
    parser.add_argument(
        "--duel", action="store_true", help="build the whole game for two players instead"
    )
    parser.add_argument(
        "--bonus", action="store_true", help="build the chances of the upper bonus instead"
    )
    shared.add_targets(
        parser, "build the table of best chances instead, for targets up to N (default: all)"
    )
    group = parser.add_argument_group("learning a card with columns")
    shared.add_number(group, "--games", "default: about a minute's worth")
    shared.add_number(group, "--seed", "default: 1")


def run(options: argparse.Namespace) -> None:
    rules = shared.read_rules(options)
    threads = checked_threads(options.threads)
    given = shared.flags_given(options, ("duel", "targets", "bonus"))
    if len(given) > 1:
        raise YahtzeeError(f"found both {given[0]} and {given[1]}, expected one table at a time")
    if given:
        rules.refuse_columns(f"{given[0]} table")
    if not rules.columns and (options.games, options.seed) != (None, None):
        raise YahtzeeError(f"{rules.name} is solved exactly, so it takes no --games or --seed")
    if options.bonus and (not rules.upper_bonus or rules.derived(is_rounded)):
        why = "its table is in float32" if rules.upper_bonus else "it has no upper bonus"
        raise YahtzeeError(f"{rules.name} has no table for --bonus, since {why}")
    if rules.columns:
        build, table_format, suffix = _learn, learning.FORMAT, AVERAGES.suffix
    elif options.duel:
        build, table_format, suffix = _build_duel, duel_file.FORMAT, duel_file.SUFFIX
    elif options.targets is not None:
        build, table_format, suffix = _build_targets, target_file.FORMAT, target_file.SUFFIX
    else:
        kind = WITH_MORE_BONUS if options.bonus else AVERAGES
        build, table_format, suffix = _build_values, kind.format, kind.suffix
    path = str(stored_path(rules, suffix)) if options.output is None else options.output
    if is_portable := path.lower().endswith(".json"):
        if given:
            raise YahtzeeError(f"only the averages can be written as JSON; leave out {given[0]}")
        check_portable(rules)
    outputs.check(options, path, PORTABLE_FILE if is_portable else table_file(table_format))
    # A stored table serves all the rule sets that score alike, so it takes a built-in one's name.
    start = State(rules if options.output else rules.preset or rules)
    with SolveOptions(threads, progress=True).in_use():
        facts = build(start, path, options)
    kernel = f"{chosen_kernel()}, {counted(threads, 'thread')}"
    shared.show(text.facts({"Rules": rules, **facts, "Kernel": kernel, "Table": path}))


def _build_values(start: State, path: str, options: argparse.Namespace) -> dict[str, object]:
    kind = WITH_MORE_BONUS if options.bonus else AVERAGES
    write = write_portable if path.lower().endswith(".json") else write_values
    store = new_store(start.rules, 0, is_kept_whole(start.rules))
    check_room(path, bytes_of(store))
    if is_large(start.rules):
        wait = LongWait(start.rules, kind.contents, bytes_of(store), build_flag=None)
        current_monitor().before_long_wait(wait)
    started = perf_counter()
    values = solve_values(start.rules, 0, store.is_whole, kind)
    seconds = perf_counter() - started
    write(path, values)
    return {
        "Expected score": f"{values.at(start):.4f}",
        "Solved": f"{store.size:,} states in {seconds:.3f} s",
    }


def _learn(start: State, path: str, options: argparse.Namespace) -> dict[str, object]:
    from yahtzee_solver.evaluation.grading import grade  # which no other table needs

    rules = start.rules
    games = learning.usual_games(rules) if options.games is None else options.games
    learning.check_replaceable(path, rules, games)
    check_room(path, learning.learnt_bytes(rules))
    started = perf_counter()
    values = learning.learn(rules, games, 1 if options.seed is None else options.seed)
    seconds = perf_counter() - started
    learning.write_learnt(path, current_engine().columns.keep(values))
    found = grade("optimal", _GAMES_GRADED, rules)
    return {
        "Mean score": f"{POINTS.with_error(found.mean, found.stderr)} in {_GAMES_GRADED} games",
        "Learnt": f"{counted(values.games, 'game')} with seed {values.seed}, in {seconds:.1f} s",
    }


def _build_targets(start: State, path: str, options: argparse.Namespace) -> dict[str, object]:
    started = perf_counter()
    targets = current_engine().targets
    need = shared.read_highest_target(options) or points_ceiling(start)
    need = min(need, targets.points_range(start, need)[1])
    needs = targets.plan(start, need)
    check_room(path, needs.nbytes)
    table = solve_targets(start, need, needs)
    seconds = perf_counter() - started
    target_file.write_targets(path, table)
    return {
        "Targets": f"up to {need}",
        "Solved": f"{table.needs.size:,} chances in {seconds:.1f} s",
    }


def _build_duel(start: State, path: str, options: argparse.Namespace) -> dict[str, object]:
    started, engine = perf_counter(), current_engine()
    index = engine.duels.plan(from_empty_cards(start.rules))
    check_room(path, duel_size.bytes_of(index))
    table = engine.cache.keep(solve_duel(start.rules, index, 0.5))
    seconds = perf_counter() - started
    duel_file.write_duel(path, table)
    first = win_chance(start, start, lead=0, exact=True).chance
    return {
        "First player": f"wins {first:.4%}, with a tie as half a win",
        "Solved": f"{index.size:,} chances in {seconds:.1f} s",
    }

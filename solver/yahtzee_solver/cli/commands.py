"""Reading the command line, running a command, and reporting what goes wrong."""

import argparse
import errno
import os
import re
import shlex
import sys
import warnings
from collections.abc import Sequence
from importlib import import_module
from typing import Any, NoReturn

from yahtzee_solver import __version__
from yahtzee_solver.cli.options import complain
from yahtzee_solver.engine.engine import Engine
from yahtzee_solver.engine.monitor import LongWait, SolveMonitor
from yahtzee_solver.engine.target.size import points_ceiling
from yahtzee_solver.errors import TableWarning, TooLargeError, YahtzeeError
from yahtzee_solver.game.state import State

_SUMMARIES = {
    "advise": "rank the moves for a roll",
    "serve": "serve a page that keeps the score and coaches at the table",
    "review": "show each move's loss and each roll's luck in a game or a match, or habits in many",
    "drill": "practise ten positions where a wrong move costs something",
    "strategy": "find a short strategy that a person can learn, or show one",
    "grade": "measure players against the optimum, and find their costly habits",
    "versus": "play two players against each other",
    "stats": "show the distribution of the score from any card: exact, unless it has columns",
    "export": "write a player's decisions, with the optimum's values, as Parquet or CSV",
    "build": "solve or learn a rule set, and store its table",
    "tables": "list the stored tables with their sizes, or remove some",
    "rules": "list the built-in rule sets, or print one in full",
}
_EXAMPLES = """\
examples:
  yahtzee advise 11666
  yahtzee advise 44455 --rolls-left 1 --rules official
  yahtzee serve
  yahtzee review game.txt
  yahtzee drill
  yahtzee strategy --rules official
  yahtzee grade greedy single-turn
  yahtzee versus optimal greedy
  yahtzee stats --rules yatzy
  yahtzee export decisions.parquet
  yahtzee rules

`yahtzee COMMAND --help` has more."""


class _StoreOnce(argparse.Action):
    """Takes the place of argparse's usual action, which lets the last of two values win."""

    def __call__(
        self, parser: Any, namespace: argparse.Namespace, values: object, option: str | None = None
    ) -> None:
        given = vars(namespace).setdefault("given_once", set())
        if self.dest in given:
            parser.error(f"{option} is given twice, expected it once")
        given.add(self.dest)
        setattr(namespace, self.dest, values)


class _Parser(argparse.ArgumentParser):
    def __init__(self, **settings: Any) -> None:
        formatter = argparse.RawDescriptionHelpFormatter
        super().__init__(formatter_class=formatter, allow_abbrev=False, **settings)
        self.register("action", None, _StoreOnce)

    def error(self, message: str) -> NoReturn:
        raise YahtzeeError(f"{message} (see {self.prog} --help)")


class _CommandParser(_Parser):
    """Imports its command only once that is chosen, so that the others cost no time."""

    command: str

    def parse_known_args(self, args: Any = None, namespace: Any = None) -> Any:
        module = import_module(f"yahtzee_solver.cli.{self.command}")
        self.epilog = module.EXAMPLES
        module.add_options(self)
        self.set_defaults(run=module.run)
        return super().parse_known_args(args, namespace)


class _WaitNotes(SolveMonitor):
    """A bar shows only at a terminal, and does not say why."""

    def __init__(self, options: argparse.Namespace) -> None:
        self._rules, self._is_build = getattr(options, "rules", None), options.command == "build"

    def before_long_wait(self, wait: LongWait) -> None:
        rules = _as_argument(str(self._rules or wait.rules.preset or "FILE"))
        remedy = ""
        if wait.stored_in:
            remedy = f". They will be stored in {wait.stored_in}, so this happens once"
        elif wait.build_flag is not None and not self._is_build and _can_be_built(wait):
            build = f"yahtzee build --rules {rules} {wait.build_flag}".rstrip()
            remedy = f". `{build}` stores them for the whole game, and saves this wait"
        size = f"{wait.nbytes / 1e6:,.0f} MB"
        complain("note", f"{wait.verb} {wait.contents} under {wait.rules.name} ({size}){remedy}")


def _as_argument(text: str) -> str:
    """Double quotes suit cmd.exe and PowerShell too. A POSIX shell expands some signs in them."""
    if re.fullmatch(r"[\w./:-]+", text):
        return text
    is_expanded = sys.platform != "win32" and re.search(r'["$`\\!]', text)
    return shlex.quote(text) if is_expanded else f'"{text}"'


def _can_be_built(wait: LongWait) -> bool:
    start = State(wait.rules)
    try:
        if wait.build_flag == "--targets":
            with SolveMonitor().in_use():
                Engine(has_files=False).targets.plan(start, points_ceiling(start))
    except TooLargeError:
        return False
    return True


def run_command(arguments: Sequence[str] | None) -> int:
    if sys.stdout is None:
        complain("error", "standard output is closed")
        return 2
    if hasattr(sys.stdout, "reconfigure"):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("always", TableWarning)
            warnings.filterwarnings("default", category=UserWarning, module="yahtzee_solver")
            warnings.showwarning = lambda message, *_, **__: complain("warning", message)
            parser = _parser()
            options = parser.parse_args(arguments)
            if options.command is None:
                parser.print_help()
            else:
                with _WaitNotes(options).in_use():
                    options.run(options)
        sys.stdout.flush()
    except YahtzeeError as error:
        complain("error", error)
        return 2
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # or the flush at exit fails again
        if not _is_closed_pipe(error):  # a reader, such as `head`, has seen enough
            complain("error", error)
            return 2
    return 0


def _is_closed_pipe(error: OSError) -> bool:
    is_windows_way = sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
    return isinstance(error, BrokenPipeError) or is_windows_way


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="yahtzee",
        description="Exact solitaire Yahtzee: the best move in any position.",
        epilog=_EXAMPLES,
    )
    parser.add_argument("--version", action="version", version=f"yahtzee-solver {__version__}")
    commands = parser.add_subparsers(
        title="commands", dest="command", metavar="COMMAND", parser_class=_CommandParser
    )
    for name, summary in _SUMMARIES.items():
        sentence = f"{summary[0].upper()}{summary[1:]}."
        commands.add_parser(name, help=summary, description=sentence).command = name
    return parser

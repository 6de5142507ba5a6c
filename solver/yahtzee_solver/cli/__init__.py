"""The `yahtzee` command."""

import argparse
import os
import sys
import warnings
from collections.abc import Sequence
from typing import NoReturn

from yahtzee_solver import __version__
from yahtzee_solver.cli import advise, build, grade, review, rules, serve, stats
from yahtzee_solver.errors import TableWarning, YahtzeeError

_COMMANDS = (advise, serve, review, grade, stats, build, rules)
_EXAMPLES = """\
examples:
  yahtzee advise 11666
  yahtzee advise 44455 --rolls-left 1 --rules official
  yahtzee serve
  yahtzee review game.txt
  yahtzee grade greedy single-turn
  yahtzee stats --rules yatzy
  yahtzee rules

`yahtzee COMMAND --help` has more."""


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise YahtzeeError(f"{message} (see {self.prog} --help)")


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command and return its exit status: 2 for bad input, 130 after Ctrl-C."""
    if sys.stdout is None:
        _complain("error", "standard output is closed")
        return 2
    if hasattr(sys.stdout, "reconfigure"):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("always", TableWarning)
            warnings.showwarning = lambda message, *_, **__: _complain("warning", message)
            parser = _parser()
            options = parser.parse_args(arguments)
            if options.command is None:
                parser.print_help()
            else:
                options.run(options)
        sys.stdout.flush()
    except YahtzeeError as error:
        _complain("error", error)
        return 2
    except KeyboardInterrupt:
        print("yahtzee: interrupted", file=sys.stderr)
        return 130
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # or the flush at exit fails again
        if not isinstance(error, BrokenPipeError):  # a reader, such as `head`, has seen enough
            _complain("error", error)
            return 2
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="yahtzee",
        description="Exact solitaire Yahtzee: the best move in any position.",
        epilog=_EXAMPLES,
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"yahtzee-solver {__version__}")
    commands = parser.add_subparsers(title="commands", dest="command", metavar="COMMAND")
    for module in _COMMANDS:
        command = commands.add_parser(
            module.__name__.rpartition(".")[2],
            help=module.SUMMARY,
            description=f"{module.SUMMARY[0].upper()}{module.SUMMARY[1:]}.",
            epilog=module.EXAMPLES,
            formatter_class=argparse.RawDescriptionHelpFormatter,
            allow_abbrev=False,
        )
        module.add_options(command)
        command.set_defaults(run=module.run)
    return parser


def _complain(level: str, problem: object) -> None:
    print(f"yahtzee: {level}: {' '.join(str(problem).splitlines())}", file=sys.stderr)

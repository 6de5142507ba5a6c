"""The `yahtzee` command. This file imports next to nothing, so Ctrl-C is handled from the start."""

import gc
import signal
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext, suppress


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command and return its exit status: 2 for bad input, 130 after Ctrl-C."""
    interrupts: list[int] = []

    def interrupt(number: int, frame: object) -> None:
        interrupts.append(number)
        raise KeyboardInterrupt

    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        with suppress(ValueError):  # only the main thread may set a handler
            signal.signal(signal.SIGINT, interrupt)
    try:
        # Not for a program that passes arguments: its garbage would be kept for ever too.
        with _never_collected() if arguments is None and gc.isenabled() else nullcontext():
            from yahtzee_solver.cli.commands import run_command

        return run_command(arguments)
    except BaseException as error:
        # A library that is interrupted while it loads may raise an error of its own.
        if not (interrupts or isinstance(error, KeyboardInterrupt)):
            raise
        if sys.stderr is not None:
            print("yahtzee: interrupted", file=sys.stderr)
        return 130
    finally:
        if signal.getsignal(signal.SIGINT) is interrupt:
            signal.signal(signal.SIGINT, signal.default_int_handler)


@contextmanager
def _never_collected() -> Iterator[None]:
    """Modules last as long as the process, so searching them for garbage only delays a command."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()

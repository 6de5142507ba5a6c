"""The `yahtzee` command. This file imports next to nothing, so Ctrl-C is handled from the start."""

import gc
import signal
import sys
from collections.abc import Sequence
from contextlib import suppress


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
        # Modules are never garbage. A program that passes arguments may have some of its own.
        if spares_modules := arguments is None and gc.isenabled():
            gc.disable()
        from yahtzee_solver.cli.commands import run_command

        if spares_modules:
            gc.freeze()
            gc.enable()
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

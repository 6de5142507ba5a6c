"""Running a program whose standard error is a terminal."""

import os
import subprocess
from contextlib import contextmanager, suppress

import pytest


@contextmanager
def at_a_terminal(command):
    """Yield the process, and a function that reads its screen: to the end, or until some text."""
    termios = pytest.importorskip("termios")
    screen, terminal = os.openpty()
    termios.tcsetwinsize(terminal, (24, 100))

    def read_screen(until=None):
        shown = ""
        with suppress(OSError):  # the program has ended
            while not (until and until in shown) and (more := os.read(screen, 4096)):
                shown += more.decode(errors="replace")
        assert until is None or until in shown, shown
        return shown

    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=terminal, text=True) as process:
        os.close(terminal)
        try:
            yield process, read_screen
        finally:
            process.kill()
            os.close(screen)

"""Runs the program that was written against a release, and prints its results as JSON.

Each release has a folder. Its results.json is what this printed with that release installed, and
that release wrote or read everything in its files/. Neither ever changes: if a later release gives
another result, that release is wrong.

    python tests/release/program.py RELEASE [SECTION...]
"""

import contextlib
import importlib
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from recording import plain


def sections_of(release):
    sys.path.insert(0, str(Path(__file__).resolve().with_name(release)))
    return {section.__name__: section for section in importlib.import_module("sections").SECTIONS}


def results_of(section):
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        return plain(section())


def results_apart(release, name):
    """Use a process of its own, since the tables that one section opens would hide another's."""
    program = [sys.executable, "-W", "error", __file__, release, name]
    return json.loads(subprocess.check_output(program))[name]


def as_json(results):
    """One line for each result, so that the file is small and can still be searched."""

    def section(found):
        return ",\n".join(
            f'  "{key}":{json.dumps(value, separators=(",", ":"))}' for key, value in found.items()
        )

    sections = (f'"{name}":{{\n{section(found)}\n}}' for name, found in results.items())
    return "{\n" + ",\n".join(sections) + "\n}"


def main(release, *names):
    sections = sections_of(release)
    if len(names) == 1:
        return {names[0]: results_of(sections[names[0]])}
    return {name: results_apart(release, name) for name in names or sections}


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as tables:
        os.environ.setdefault("YAHTZEE_TABLES", tables)
        print(as_json(main(*sys.argv[1:])))

"""A program written against release 1.0.0, which prints its results as JSON.

results.json is what it printed on commit 737fc0c, and that release wrote everything in files/.
Neither ever changes: if a later release gives another result, that release is wrong.

    python tests/release/program.py [SECTION...]
"""

import contextlib
import json
import os
import sys
import tempfile

import command_calls
import python_calls
import web_calls
from recording import plain

SECTIONS = {
    section.__name__: section
    for section in (
        python_calls.rules,
        python_calls.positions,
        python_calls.lookups,
        python_calls.batches,
        python_calls.targets,
        python_calls.seeded_games,
        python_calls.grades,
        python_calls.distributions,
        python_calls.coaching,
        python_calls.files,
        python_calls.episodes,
        command_calls.advise,
        command_calls.other_commands,
        web_calls.web,
    )
}


def results_of(name):
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        return plain(SECTIONS[name]())


def as_json(results):
    """One line for each result, so that the file is small and can still be searched."""

    def section(found):
        return ",\n".join(
            f'  "{key}":{json.dumps(value, separators=(",", ":"))}' for key, value in found.items()
        )

    sections = (f'"{name}":{{\n{section(found)}\n}}' for name, found in results.items())
    return "{\n" + ",\n".join(sections) + "\n}"


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as tables:
        os.environ.setdefault("YAHTZEE_TABLES", tables)
        print(as_json({name: results_of(name) for name in sys.argv[1:] or SECTIONS}))

"""A program that follows the manual. It runs one section, and prints its results as JSON.

../results.json has what releases printed, and releases wrote everything in ../files/. If a later
one gives another result, it is wrong, unless CHANGELOG.md has the upgrade step.

    python tests/release/calls/program.py SECTION

These are left out, since they are free to improve:

- `better`, `points_lost` and `by_average` of a move that ties for a chance between 0 and 1;
- which habit a mistake is put under;
- what the command and the page estimate by default, early in a game;
- the move that the page explains the best one against, unless it is given;
- the `start` of a stretch played to win in /api/result, and what is measured from it;
- the notes on how a card was read;
- refusals for size.
"""

import contextlib
import json
import os
import sys
import tempfile
from importlib import import_module

from recording import plain

SECTIONS = {
    "solver_calls": "rules positions lookups batches targets seeded_games distributions coaching "
    "files",
    "python_calls": "rules_and_cards winning reviews players notebooks",
    "table_calls": "named_tables stored_tables altered_tables",
    "learning_calls": "learning parquet",
    "command_calls": "advise commands",
    "web_calls": "web",
    "page_calls": "page",
}

if __name__ == "__main__":
    name = sys.argv[1]
    [module] = [module for module, names in SECTIONS.items() if name in names.split()]
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        os.environ.setdefault("YAHTZEE_TABLES", os.path.abspath("tables"))
        print(json.dumps(plain(getattr(import_module(module), name)())))

"""Time this solver beside yatzy-solver 1.0.0, in one run. Use a quiet machine: `make bench`."""

import argparse
import os
import tempfile

# The peer reads this once, when it first needs a thread.
os.environ["RAYON_NUM_THREADS"] = "1"

from benchmarks import (
    columns,
    family,
    lookups,
    measure,
    players,
    quick,
    release,
    site,
    solving,
    strategies,
    targets,
    web,
    winning,
    workbench,
)

SECTIONS = {
    "solve": solving.run,
    "lookup": lookups.run,
    "players": players.run,
    "targets": targets.run,
    "winning": winning.run,
    "quick": quick.run,
    "workbench": workbench.run,
    "web": web.run,
    "site": site.run,
    "family": family.run,
    "strategies": strategies.run,
    "columns": columns.run,
    "release": release.run,
}
# These run only when they are named.
LONG_SECTIONS = {
    "maxi-yatzy-saved": family.run_maxi_yatzy_saved,
    "column-strength": columns.run_strength,
    "preset-strategies": strategies.run_presets,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    known = SECTIONS | LONG_SECTIONS
    choices = f"any of {', '.join(known)} (default: all but {', '.join(LONG_SECTIONS)})"
    parser.add_argument("sections", nargs="*", help=choices)
    chosen = parser.parse_args().sections or list(SECTIONS)
    if unknown := set(chosen) - set(known):
        parser.error(f"unknown sections: {', '.join(sorted(unknown))}")
    print(measure.machine())
    with tempfile.TemporaryDirectory() as tables:
        os.environ["YAHTZEE_TABLES"] = tables
        for section in chosen:
            known[section]()


if __name__ == "__main__":
    main()

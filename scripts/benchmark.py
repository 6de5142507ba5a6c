"""Time this solver beside yatzy-solver 1.0.0, in one run. Use a quiet machine: `make bench`."""

import argparse
import os
import tempfile
from pkgutil import resolve_name

from benchmarks import measure

# Each is a module of benchmarks/. The long sections run only when they are named.
SECTIONS = "solve lookup players targets winning quick workbench web site family strategies columns"
LONG_SECTIONS = {
    "maxi-yatzy-saved": "family:run_maxi_yatzy_saved",
    "column-strength": "columns:run_strength",
    "preset-strategies": "strategies:run_presets",
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    usual = {name: f"{name}:run" for name in (*SECTIONS.split(), "release")}
    known = usual | LONG_SECTIONS
    choices = f"any of {', '.join(known)} (default: all but {', '.join(LONG_SECTIONS)})"
    parser.add_argument("sections", nargs="*", help=choices)
    chosen = parser.parse_args().sections or list(usual)
    if unknown := set(chosen) - set(known):
        parser.error(f"unknown sections: {', '.join(sorted(unknown))}")
    print(measure.machine())
    with tempfile.TemporaryDirectory() as tables:
        os.environ.update(YAHTZEE_TABLES=tables, RAYON_NUM_THREADS="1")  # the second is the peer's
        for section in chosen:
            resolve_name(f"benchmarks.{known[section]}")()


if __name__ == "__main__":
    main()

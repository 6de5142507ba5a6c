"""`yahtzee rules`."""

import argparse
import sys
from functools import partial
from pathlib import Path

from yahtzee_solver.cli import options as shared
from yahtzee_solver.cli import outputs
from yahtzee_solver.errors import YahtzeeError, printable
from yahtzee_solver.presentation import text
from yahtzee_solver.rules.presets import PRESETS
from yahtzee_solver.rules.rules import Rules
from yahtzee_solver.safe_files import FileKind, write_file

EXAMPLES = """\
examples:
  yahtzee rules
  yahtzee rules official --output family.toml     (then edit it, and use --rules family.toml)
  yahtzee rules family.toml"""


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("rules", nargs="?", metavar="RULES", help="a name or a TOML file")
    parser.add_argument("--output", metavar="FILE", help="write them to this new .toml file")


def run(options: argparse.Namespace) -> None:
    if options.rules is None:
        if options.output is not None:
            raise YahtzeeError("--output needs the rules to write, as in `yahtzee rules official`")
        print(text.table([(name, PRESETS[name].description) for name in PRESETS], left=(0, 1)))
        print(
            "\nThe default is basic. `yahtzee rules NAME` prints one as a house-rules file to edit."
        )
        return
    rules = Rules.load(options.rules)
    written = f"# {rules}\n# Boxes: {' '.join(rules.boxes)}\n{rules.to_toml()}"
    if options.output is not None:
        kind = FileKind("rules", partial(_is_unedited, written))
        write_file(outputs.check(options, options.output, kind, (".toml",)), kind, written.encode())
        shared.show(f"Wrote {printable(options.output)}. Edit it, and give it as --rules.")
        return
    if hasattr(sys.stdout, "reconfigure") and not sys.stdout.isatty():
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")  # as TOML is, on any system
    print(written, end="")


def _is_unedited(written: str, path: Path) -> bool:
    """House rules are edited by hand, so any other text there is somebody's work."""
    if path.stat().st_size != len(written.encode()) or path.read_bytes() != written.encode():
        raise OSError("it is there already, with other text; give another name, or remove it")
    return True

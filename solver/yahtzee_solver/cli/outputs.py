"""The files that a command writes. Each is checked before the work, and against the inputs."""

import argparse
from pathlib import Path
from typing import TYPE_CHECKING

from yahtzee_solver.errors import YahtzeeError, quoted
from yahtzee_solver.rules.presets import preset_name
from yahtzee_solver.safe_files import FileKind, check_output, write_file
from yahtzee_solver.showing import require_matplotlib

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_CHART_CREATOR = "yahtzee-solver chart"
_CHART = FileKind.marked(_CHART_CREATOR, _CHART_CREATOR.encode())


def check(
    options: argparse.Namespace, path: str | Path, kind: FileKind, endings: tuple[str, ...] = ()
) -> Path:
    """Return the file that would be replaced, or refuse now what would fail after a long run."""
    if endings and not str(path).lower().endswith(endings):
        raise YahtzeeError(f"found {quoted(path)}, expected a name ending {', '.join(endings)}")
    given = vars(options)
    rules = None if preset_name(given["rules"]) else given["rules"]
    inputs = [rules, given.get("card_file"), given.get("file"), *given.get("files", ())]
    return check_output(path, kind, filter(None, inputs))


def add_plot(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--plot", metavar="FILE", help="also draw it, as .png, .svg or .pdf")


def check_plot(options: argparse.Namespace) -> None:
    if options.plot is not None:
        require_matplotlib()
        check(options, options.plot, _CHART, (".png", ".svg", ".pdf"))


def write_plot(path: str, figure: "Figure") -> None:
    from yahtzee_solver.presentation.plots import rendered

    write_file(path, _CHART, rendered(figure, path.rpartition(".")[2].lower(), _CHART_CREATOR))

"""What lets a result show itself in a notebook, though `presentation/` is a layer above it.

These are the only calls upward. They go by name, so nothing is imported until a result is shown.
"""

from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any, cast

from yahtzee_solver.errors import YahtzeeError

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def presented(module: str, function: str, *arguments: object) -> Any:
    return getattr(import_module(f"yahtzee_solver.presentation.{module}"), function)(*arguments)


def require_matplotlib() -> None:
    if find_spec("matplotlib") is None:
        raise YahtzeeError("charts need matplotlib, the plot extra: pip install matplotlib")


class Tabular:
    __slots__ = ()

    def records(self) -> list[dict[str, Any]]:
        """Return a dict of plain values for each row, as pandas and Polars take them."""
        return cast(list[dict[str, Any]], presented("records", "records", self))

    def _repr_html_(self) -> str:
        return cast(str, presented("notebook", "html", self))


class Charted(Tabular):
    __slots__ = ()

    def plot(self) -> "Figure":
        """Return the chart as a Matplotlib figure. It needs the `plot` extra."""
        require_matplotlib()
        return cast("Figure", presented("charts", "chart", self))

"""Letting a player's file import the modules beside it, and not their namesakes beside another's.

Putting the folder on sys.path would mix up v1/params.py with v2/params.py, and would let a player
called random.py shadow the standard library.
"""

import sys
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path


class _Finder:
    def __init__(self) -> None:
        self.folder = Path()

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if path is not None or name in sys.stdlib_module_names:
            return None
        spec = PathFinder.find_spec(name, [str(self.folder)])
        # A bare folder counts as a package only if nothing else has its name.
        return spec if spec and (spec.origin or not PathFinder.find_spec(name)) else None


_finder = _Finder()


def import_from(folder: Path) -> None:
    """Look in this folder first from now on, and forget modules that one in it should replace."""
    _finder.folder = folder
    if _finder not in sys.meta_path:
        sys.meta_path.insert(0, _finder)
    for name, module in list(sys.modules.items()):
        top = name.partition(".")[0]
        if top in sys.stdlib_module_names or top in ("__main__", "yahtzee_solver"):
            continue
        file = getattr(module, "__dict__", {}).get("__file__")
        if not isinstance(file, str) or "-packages" in file:
            continue
        is_own = Path(file) == folder / f"{top}.py" or Path(file).is_relative_to(folder / top)
        if not is_own and _finder.find_spec(top):
            del sys.modules[name]

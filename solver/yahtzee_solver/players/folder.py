"""Letting a player import the modules beside it, without those reaching anyone else.

Putting the folder on sys.path would mix up v1/params.py with v2/params.py and with the caller's own
params.py, and would let a player called random.py shadow the standard library.
"""

import hashlib
import os
import sys
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from types import ModuleType
from typing import Self

from yahtzee_solver.engine.threads import ProcessLock


class PlayerFolder(ModuleType):
    """Inside a `with`, imports look here first. Outside it, what they found is put away again.

    It lives in sys.modules, under a name of its own, so its modules are loaded once.
    """

    lock = ProcessLock()

    def __init__(self, name: str, path: Path | None) -> None:
        super().__init__(name)
        self._path = path
        self.first_seen: dict[str, bytes] = {}  # on a worker, the text of each file
        self._users = 0
        self._own_names: set[str] = set()
        self._put_away: dict[str, ModuleType] = {}  # its own outside a `with`, the others' inside

    @classmethod
    def at(cls, path: Path) -> Self:
        name = f"_player_folder_{hashlib.sha256(bytes(path)).hexdigest()[:16]}"
        return sys.modules.setdefault(name, cls(name, path))  # type: ignore[return-value]

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        spec = self._only_here(name) if path is None else None
        if spec:
            self._own_names.add(name)
        return spec

    def __enter__(self) -> None:
        with self.lock:
            self._users += 1
            if self._users == 1:
                self._own_names |= set(filter(self._has_a_namesake, self._listed_names()))
                self._swap_modules()
                sys.meta_path.insert(0, self)

    def __exit__(self, *exception: object) -> None:
        with self.lock:
            self._users -= 1
            if self._users == 0:
                sys.meta_path.remove(self)
                self._swap_modules()

    def _swap_modules(self) -> None:
        names = [name for name in list(sys.modules) if name.partition(".")[0] in self._own_names]
        coming, self._put_away = self._put_away, {name: sys.modules.pop(name) for name in names}
        sys.modules.update(coming)

    def _listed_names(self) -> set[str]:
        if self._path is None:
            return set()
        try:
            return {name.partition(".")[0] for name in os.listdir(self._path)} & sys.modules.keys()
        except OSError:
            return set()

    def _has_a_namesake(self, name: str) -> bool:
        """Whether someone else has loaded a module of their own under a name that is used here."""
        file = getattr(sys.modules[name], "__dict__", {}).get("__file__")
        if not isinstance(file, str) or "-packages" in file:
            return False
        spec = self._here(name)
        return spec is not None and spec.origin is not None and not _is_same(spec.origin, file)

    def _here(self, name: str) -> ModuleSpec | None:
        if self._path is None or not may_be_own(name):
            return None
        return PathFinder.find_spec(name, [str(self._path)])

    def _only_here(self, name: str) -> ModuleSpec | None:
        """What a plain import would find as well is left to it, and shared with the caller."""
        spec = self._here(name)
        usual = spec and PathFinder.find_spec(name)
        # A bare folder counts as a package only if nothing else has its name.
        if spec and usual and (not spec.origin or _is_same(spec.origin, usual.origin)):
            return None
        return spec


def may_be_own(name: str) -> bool:
    """Whether a player's module can have this top-level name."""
    return name not in sys.stdlib_module_names and name not in ("__main__", "yahtzee_solver")


def _is_same(file: str, other: str | None) -> bool:
    return other is not None and os.path.realpath(file) == os.path.realpath(other)

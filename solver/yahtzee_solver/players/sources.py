"""Finding the source of the user's own modules that a player imports."""

import os
import site
import sys
import sysconfig
import warnings
from collections.abc import Iterable
from contextlib import suppress
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from importlib.metadata import distributions
from importlib.util import spec_from_file_location
from modulefinder import ModuleFinder
from pathlib import Path
from types import CodeType
from typing import Any, NamedTuple

from yahtzee_solver.players.folder import may_be_own


class Source(NamedTuple):
    text: bytes
    file: str | None  # None for a folder with no __init__.py
    folders: list[str] | None  # a package's __path__


class OwnModules(ModuleFinder):
    """The modules that are not installed, as a player sees them: those in `folder` come first.

    `files` are modules that no import would find, by name.
    """

    def __init__(self, folder: Path | None, files: dict[str, Path]) -> None:
        super().__init__(path=[])
        self._folder, self._files = folder, files
        self._reached: dict[str, Source] = {}

    def imported_by(self, names: Iterable[str], code: Iterable[CodeType] = ()) -> dict[str, Source]:
        """Return these modules and all that they or the code may import, without running any."""
        for name in names:
            with suppress(ImportError):
                self.import_hook(name)
        for each in code:
            self.scan_code(each, self.add_module("__main__"))
        return dict(sorted(self._reached.items()))

    def determine_parent(self, caller: Any, level: int = -1) -> Any:
        """Pass over a relative import outside a package, which a script may try and then catch."""
        with suppress(ImportError):
            return super().determine_parent(caller, level)
        return self.add_module("__main__")

    def find_module(self, name: str, path: object, parent: Any = None) -> Any:
        source = self.source(f"{parent.__name__}.{name}" if parent else name)
        if source is None:
            raise ImportError(name)
        return None, source.file, source

    def load_module(self, fqname: str, fp: object, pathname: object, file_info: Any) -> Any:
        module: Any = self.add_module(fqname)
        module.__path__, self._reached[fqname] = file_info.folders, file_info
        # A module's errors and warnings show if the player ever imports it.
        with suppress(SyntaxError, ValueError), warnings.catch_warnings(action="ignore"):
            self.scan_code(compile(file_info.text, "", "exec", dont_inherit=True), module)
        return module

    def source(self, name: str) -> Source | None:
        parent, _, last = name.rpartition(".")
        if not parent:
            return _read(self._top_level(name))
        package = self.source(parent)
        # By its last name alone, or the finder would look for its package among those loaded.
        return _read(PathFinder.find_spec(last, package.folders or [])) if package else None

    def _top_level(self, name: str) -> ModuleSpec | None:
        if name in self._files:
            return spec_from_file_location(name, self._files[name])
        if not may_be_own(name):
            return None
        beside = PathFinder.find_spec(name, [str(self._folder)]) if self._folder else None
        if beside and beside.origin:
            return beside
        loaded = getattr(sys.modules.get(name), "__spec__", None)
        usual = loaded or PathFinder.find_spec(name)
        if usual is None:
            return beside
        return None if _is_installed(name, usual) else usual


def _read(spec: ModuleSpec | None) -> Source | None:
    """Compiled modules have no source."""
    if spec is None:
        return None
    folders = spec.submodule_search_locations
    folders = None if folders is None else list(folders)
    if spec.origin is None:
        return Source(b"", None, folders) if folders else None
    if isinstance(spec.loader, SourceFileLoader):
        with suppress(OSError):
            return Source(Path(spec.origin).read_bytes(), spec.origin, folders)
    return None


def _is_installed(name: str, spec: ModuleSpec) -> bool:
    """An editable install lies outside the usual folders, and is known by its name."""
    usual = [*site.getsitepackages(), site.getusersitepackages(), sysconfig.get_path("stdlib")]
    places = [spec.origin] if spec.origin else spec.submodule_search_locations or ()
    for place in map(os.path.realpath, places):
        if "site-packages" in Path(place).parts:
            return True
        if any(Path(place).is_relative_to(os.path.realpath(folder)) for folder in usual):
            return True
    return any(True for _ in distributions(name=name))

"""Finding the source of the user's own modules that a player imports."""

import dis
import os
import site
import sys
import sysconfig
import warnings
from collections.abc import Iterable, Iterator
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from importlib.metadata import distributions
from importlib.util import resolve_name, spec_from_file_location
from pathlib import Path
from types import CodeType
from typing import NamedTuple

from yahtzee_solver.players.folder import may_be_own


class Source(NamedTuple):
    text: bytes
    file: str | None  # None for a folder with no __init__.py
    folders: list[str] | None  # a package's __path__


class OwnModules:
    """The modules that are not installed, as a player sees them: those in `folder` come first.

    `files` are modules that no import would find, by name.
    """

    def __init__(self, folder: Path | None, files: dict[str, Path]) -> None:
        self._folder = folder
        self._files = files

    def imported_from(self, names: Iterable[str]) -> dict[str, Source]:
        """Return these modules and all that their import statements reach, without running any."""
        found: dict[str, Source] = {}
        waiting, seen = list(names), {""}
        while waiting:
            name = waiting.pop()
            if name in seen:
                continue
            seen.add(name)
            parent = name.rpartition(".")[0]
            waiting.append(parent)
            if source := self.source(name):
                found[name] = source
                waiting += _imports_in(source, parent if source.folders is None else name)
        return dict(sorted(found.items()))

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


def imports_of(code: CodeType, package: str = "") -> Iterator[str]:
    """Yield every name that the code may import as a module, in its functions too."""
    steps = [step for step in dis.get_instructions(code) if step.opname != "EXTENDED_ARG"]
    for level, members, step in zip(steps, steps[1:], steps[2:], strict=False):
        if step.opname == "IMPORT_NAME":
            try:
                module = resolve_name("." * level.argval + step.argval, package)
            except ImportError:  # relative, and outside any package
                continue
            yield module
            yield from (f"{module}.{member}" for member in members.argval or ())
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from imports_of(constant, package)


def _imports_in(source: Source, package: str) -> Iterable[str]:
    try:
        with warnings.catch_warnings(action="ignore"):  # importing it gives them
            return imports_of(compile(source.text, "", "exec", dont_inherit=True), package)
    except (SyntaxError, ValueError):  # reported if the player ever imports it
        return ()


def _read(spec: ModuleSpec | None) -> Source | None:
    """Compiled modules have no source."""
    if spec is None:
        return None
    folders = spec.submodule_search_locations
    folders = None if folders is None else list(folders)
    if spec.origin is None:
        return Source(b"", None, folders) if folders else None
    try:
        if isinstance(spec.loader, SourceFileLoader):
            return Source(Path(spec.origin).read_bytes(), spec.origin, folders)
    except OSError:
        pass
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

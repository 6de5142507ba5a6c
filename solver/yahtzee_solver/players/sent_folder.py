"""Importing a player's modules from the source that was sent, on a worker that lacks the files."""

import hashlib
from importlib.abc import SourceLoader
from importlib.machinery import ModuleSpec
from pathlib import Path

from yahtzee_solver.players.folder import PlayerFolder
from yahtzee_solver.players.sources import Source


class SentFolder(PlayerFolder):
    """Nothing is written to disk. A module keeps its `__file__`, so shared data is still found."""

    def __init__(self, name: str, path: Path | None, sources: dict[str, Source]) -> None:
        super().__init__(name, path)
        self._sources = sources
        self._own_names = {name.partition(".")[0] for name in sources}

    @staticmethod
    def name_for(sources: dict[str, Source]) -> str:
        """Named after the contents, so a worker that outlives an edit plays the new version."""
        return f"_player_folder_{hashlib.sha256(ascii(sources).encode()).hexdigest()[:16]}"

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if name not in self._sources:
            return super().find_spec(name, path, target)
        source = self._sources[name]
        spec = ModuleSpec(name, _Loader(source) if source.file else None, origin=source.file)
        spec.has_location = source.file is not None
        spec.submodule_search_locations = source.folders and list(source.folders)
        return spec


class _Loader(SourceLoader):
    def __init__(self, source: Source) -> None:
        self._source = source

    def get_filename(self, name: str) -> str:
        return str(self._source.file)

    def get_data(self, path: str) -> bytes:
        return self._source.text if path == self._source.file else Path(path).read_bytes()

"""A player packed for a worker, with the source of the user's own modules that it needs."""

import io
import pickle
import sys
from contextlib import nullcontext
from importlib import import_module
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any, NamedTuple, cast

import cloudpickle

from yahtzee_solver.errors import PlayerError
from yahtzee_solver.players.folder import PlayerFolder
from yahtzee_solver.players.loading import load_player, module_name, player_in
from yahtzee_solver.players.naming import read_name
from yahtzee_solver.players.sent_folder import SentFolder
from yahtzee_solver.players.sources import OwnModules, Source


class PackedPlayer(NamedTuple):
    """Source is sent, not loaded modules, which may hold locks, sessions or a network on a GPU."""

    player: str | bytes  # its name, or its pickle
    sources: dict[str, Source]
    module: str = ""  # in which a name is looked up
    folder: str | None = None

    @staticmethod
    def of(player: object) -> "PackedPlayer":
        if not isinstance(player, str):
            pickler = _NotingPickler(pickled := io.BytesIO())
            pickler.dump(player)
            sources = OwnModules(None, {}).imported_by(pickler.modules, pickler.code)
            return PackedPlayer(pickled.getvalue(), sources)
        name = read_name(player)
        if name.source is None:
            return PackedPlayer(player, {})
        module = module_name(name.file) if name.file else name.source
        sources = _seen_by(player, module).imported_by([module])
        return PackedPlayer(player, sources, module, str(name.folder))

    def open(self) -> tuple[object, PlayerFolder | None]:
        """Return the player, and the folder whose modules it may import while it plays."""
        folder = self._sent_folder()
        if folder is None and isinstance(self.player, str):
            return load_player(self.player)
        try:
            with PlayerFolder.lock, folder or nullcontext():
                if isinstance(self.player, bytes):
                    return pickle.loads(self.player), folder
                return player_in(import_module(self.module), self.player), folder
        except (Exception, SystemExit) as error:
            name = self.player if isinstance(self.player, str) else "the player"
            cause = error if isinstance(error, PlayerError) else f"{type(error).__name__}: {error}"
            raise PlayerError(
                f"a worker cannot load {name}: {cause}; "
                "its own modules are sent, but not data files or installed packages"
            ) from error

    def _sent_folder(self) -> SentFolder | None:
        """A worker that has the same source uses its own, since its data may lie beside that."""
        with PlayerFolder.lock:
            name = SentFolder.name_for(self.sources)
            if name not in sys.modules:
                own = self._own_copy()
                if own is not None and not list(filter(_was_edited, own.values())):
                    return None
                path = Path(self.folder) if self.folder else None
                sys.modules[name] = SentFolder(name, path, own or self.sources)
            return cast(SentFolder, sys.modules[name])

    def _own_copy(self) -> dict[str, Source] | None:
        here, own = _seen_by(self.player, self.module), {}
        for name, sent in self.sources.items():
            found = here.source(name)
            if found is None or found.text != sent.text:
                return None
            own[name] = found
        return own


def _seen_by(player: str | bytes, module: str) -> OwnModules:
    if isinstance(player, bytes):
        return OwnModules(None, {})
    name = read_name(player)
    return OwnModules(name.folder, {module: name.file} if name.file else {})


def _was_edited(source: Source) -> bool:
    """If it was, this worker may still have the old version loaded."""
    if source.file is None:
        return False
    first_seen = PlayerFolder.at(Path(source.file).parent).first_seen
    return first_seen.setdefault(source.file, source.text) != source.text


class _NotingPickler(cloudpickle.Pickler):  # type: ignore[misc]
    """Notes the modules that the pickle names, and the code in it."""

    def __init__(self, file: io.BytesIO) -> None:
        super().__init__(file)
        self.modules: set[str] = set()
        self.code: list[CodeType] = []

    def reducer_override(self, found: object) -> Any:
        if isinstance(found, ModuleType):
            self.modules.add(found.__name__)
        elif isinstance(found, CodeType):
            self.code.append(found)
        elif callable(found) and isinstance(module := getattr(found, "__module__", None), str):
            self.modules.add(module)
        return super().reducer_override(found)

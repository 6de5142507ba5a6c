"""Finding a player from its name: a built-in one, `module:function` or `file.py:function`."""

import hashlib
import re
import sys
from functools import reduce
from importlib import import_module
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType

from yahtzee_solver.engine.threads import ProcessLock
from yahtzee_solver.errors import PlayerError, quoted, suggestion
from yahtzee_solver.game.names import squash
from yahtzee_solver.players.neighbours import import_from

BUILT_IN = ("random", "chase-yahtzees", "greedy", "single-turn", "box-means", "optimal")

_lock = ProcessLock()


def load_player(name: str) -> object:
    source, colon, attribute = name.rpartition(":")
    if name.endswith(".py"):
        raise PlayerError(f"name the function in that file too, as in {name}:play")
    if not colon:
        return _built_in(name)
    try:
        with _lock:
            module = _file(Path(source)) if source.endswith(".py") else _module(source)
    except (Exception, SystemExit) as error:
        raise PlayerError(f"cannot load {source}: {type(error).__name__}: {error}") from error
    try:
        return reduce(getattr, attribute.split("."), module)
    except AttributeError:
        hint = suggestion(attribute, dir(module))
        loaded = getattr(module, "__file__", None) or "built in"
        raise PlayerError(f"{source} has no {quoted(attribute)}{hint} ({loaded})") from None


def _built_in(name: str) -> object:
    players = import_module("yahtzee_solver.players")
    if seeker := re.fullmatch(r"target(\d{1,9})", squash(name)):
        return players.target_seeker(int(seeker[1]))
    for known in BUILT_IN:
        if squash(known) == squash(name):
            return getattr(players, known.replace("-", "_"))
    raise PlayerError(
        f"unknown player {quoted(name)}{suggestion(name, BUILT_IN)}; "
        f"expected {', '.join(BUILT_IN)}, target-N, module:function or file.py:function"
    )


def _module(name: str) -> ModuleType:
    import_from(Path.cwd())
    return import_module(name)


def _file(path: Path) -> ModuleType:
    """Load under a name made from the path and contents, so `random.py` shadows nothing."""
    path = path.expanduser().resolve()
    name = f"_player_{hashlib.sha256(bytes(path) + path.read_bytes()).hexdigest()[:16]}"
    import_from(path.parent)
    if name not in sys.modules:
        spec = spec_from_file_location(name, path)
        assert spec is not None
        assert spec.loader is not None
        sys.modules[name] = module_from_spec(spec)
        try:
            spec.loader.exec_module(sys.modules[name])
        except BaseException:
            del sys.modules[name]
            raise
    return sys.modules[name]

"""Finding a player from its name: a built-in one, `module:function` or `file.py:function`."""

import hashlib
import re
import sys
from functools import reduce
from importlib import import_module
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType

from yahtzee_solver.errors import PlayerError, quoted, suggestion
from yahtzee_solver.notation.names import squash
from yahtzee_solver.players import builtin
from yahtzee_solver.players.declarations import Player
from yahtzee_solver.players.folder import PlayerFolder
from yahtzee_solver.players.guessing import box_means
from yahtzee_solver.players.winning import to_win, to_win_exact

BUILT_IN: dict[str, Player] = {
    "random": builtin.random,
    "chase-yahtzees": builtin.chase_yahtzees,
    "greedy": builtin.greedy,
    "single-turn": builtin.single_turn,
    "box-means": box_means,
    "optimal": builtin.optimal,
}
_NAMED = BUILT_IN | {"to-win": to_win, "to-win-exact": to_win_exact}


def load_player(name: str) -> tuple[object, PlayerFolder | None]:
    """Return the player, and the folder whose modules it may import while it plays."""
    source, colon, attribute = name.rpartition(":")
    if name.endswith(".py"):
        raise PlayerError(f"name the function in that file too, as in {name}:play")
    if not colon:
        return _built_in(name), None
    try:
        file = Path(source).expanduser().resolve() if source.endswith(".py") else None
        folder = PlayerFolder.at(file.parent if file else Path.cwd())
        with folder.lock, folder:
            module = _file(file) if file else import_module(source)
    except (Exception, SystemExit) as error:
        raise PlayerError(f"cannot load {source}: {type(error).__name__}: {error}") from error
    try:
        return reduce(getattr, attribute.split("."), module), folder
    except AttributeError:
        hint = suggestion(attribute, dir(module))
        loaded = getattr(module, "__file__", None) or "built in"
        raise PlayerError(f"{source} has no {quoted(attribute)}{hint} ({loaded})") from None


def _built_in(name: str) -> object:
    if seeker := re.fullmatch(r"target(\d{1,9})", squash(name)):
        return builtin.target_seeker(int(seeker[1]))
    for known, player in _NAMED.items():
        if squash(known) == squash(name):
            return player
    raise PlayerError(
        f"unknown player {quoted(name)}{suggestion(name, _NAMED)}; "
        f"expected {', '.join(_NAMED)}, target-N, module:function or file.py:function"
    )


def _file(path: Path) -> ModuleType:
    """Load under a name made from the path and contents, so `random.py` shadows nothing."""
    name = f"_player_{hashlib.sha256(bytes(path) + path.read_bytes()).hexdigest()[:16]}"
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

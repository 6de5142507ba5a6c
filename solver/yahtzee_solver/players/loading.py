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
from yahtzee_solver.notation.text import parse_file
from yahtzee_solver.players import builtin
from yahtzee_solver.players.binding import with_arguments
from yahtzee_solver.players.declarations import Player
from yahtzee_solver.players.folder import PlayerFolder
from yahtzee_solver.players.guessing import box_means
from yahtzee_solver.players.naming import read_name

BUILT_IN: dict[str, Player] = {
    "random": builtin.random,
    "chase-yahtzees": builtin.chase_yahtzees,
    "greedy": builtin.greedy,
    "single-turn": builtin.single_turn,
    "box-means": box_means,
    "optimal": builtin.optimal,
}
_NAMED = BUILT_IN | {"to-win": builtin.to_win, "to-win-exact": builtin.to_win_exact}


def load_player(name: str) -> tuple[object, PlayerFolder | None]:
    """Return the player, and the folder whose modules it may import while it plays."""
    if name.lower().endswith(".toml"):
        from yahtzee_solver.players.playbook.file import read_playbook  # it is slow to import

        return parse_file(name, "a strategy", read_playbook)[0], None
    named = read_name(name)
    if named.source is None:
        return with_arguments(name, _built_in(named.attribute)), None
    try:
        folder = PlayerFolder.at(named.folder)
        with folder.lock, folder:
            module = _file(named.file) if named.file else import_module(named.source)
    except (Exception, SystemExit) as error:
        raise PlayerError(f"cannot load {named.source}: {type(error).__name__}: {error}") from error
    with folder.lock, folder:
        return player_in(module, name), folder


def player_in(module: ModuleType, name: str) -> object:
    source, attribute, _, _ = read_name(name)
    try:
        found = reduce(getattr, attribute.split("."), module)
    except AttributeError:
        hint = suggestion(attribute, dir(module))
        loaded = getattr(module, "__file__", None) or "built in"
        raise PlayerError(f"{source} has no {quoted(attribute)}{hint} ({loaded})") from None
    return with_arguments(name, found)


def module_name(file: Path) -> str:
    """Make one from the path and contents, so `random.py` shadows nothing."""
    return f"_player_{hashlib.sha256(bytes(file) + file.read_bytes()).hexdigest()[:16]}"


def _built_in(name: str) -> object:
    if seeker := re.fullmatch(r"target(\d{1,9})", squash(name)):
        return builtin.target_seeker(int(seeker[1]))
    for known, player in _NAMED.items():
        if squash(known) == squash(name):
            return player
    raise PlayerError(
        f"unknown player {quoted(name)}{suggestion(name, _NAMED)}; "
        f"expected {', '.join(_NAMED)}, target-N, a strategy's .toml file, "
        "module:function or file.py:function"
    )


def _file(path: Path) -> ModuleType:
    name = module_name(path)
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

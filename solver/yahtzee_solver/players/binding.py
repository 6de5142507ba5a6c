"""Giving the arguments in a player's name to the function, class or factory that it names."""

from collections.abc import Collection, Mapping
from functools import partial, reduce
from inspect import Parameter

from yahtzee_solver.errors import PlayerError, joined, quoted, suggestion
from yahtzee_solver.players.declarations import Player, position_names, signature_of
from yahtzee_solver.players.naming import read_name

_BY_POSITION = (Parameter.POSITIONAL_ONLY, Parameter.POSITIONAL_OR_KEYWORD)
_BY_NAME = (Parameter.POSITIONAL_OR_KEYWORD, Parameter.KEYWORD_ONLY)


def with_arguments(name: str, named: object) -> object:
    """Bind a player's arguments. Whatever does not take a position is called, to make a player."""
    _, _, arguments, method = read_name(name)
    if arguments is None:
        return named
    if not callable(named):
        raise PlayerError(f"found {quoted(named)} for {name}, expected a function or a class")
    parameters = signature_of(named).parameters
    if method or isinstance(named, type) or not _takes_a_position(parameters, arguments):
        _check(name, parameters, arguments, supplied=())
        return _made(name, named, arguments, method)
    position = position_names(named)
    own = [key for key, parameter in parameters.items() if parameter.kind in _BY_POSITION]
    supplied = [*own[: len(position)], *position[len(own) :], "rng", "against"]
    _check(name, parameters, arguments, supplied)
    return partial(named, **arguments) if arguments else named


def _takes_a_position(parameters: Mapping[str, Parameter], given: Collection[str]) -> bool:
    """A factory may have three parameters too, but then they are given or have defaults."""
    first = [parameter for parameter in parameters.values() if parameter.kind in _BY_POSITION][:3]
    if len(first) < 3:
        return any(parameter.kind is Parameter.VAR_POSITIONAL for parameter in parameters.values())
    names = [parameter.name for parameter in first]
    if "rolls_left" in parameters or names[1] == "dice":
        return True
    return first[0].default is Parameter.empty and not any(key in given for key in names)


def _check(
    name: str,
    parameters: Mapping[str, Parameter],
    given: Collection[str],
    supplied: Collection[str],
) -> None:
    free = [key for key in parameters if parameters[key].kind in _BY_NAME and key not in supplied]
    takes_any = any(parameter.kind is Parameter.VAR_KEYWORD for parameter in parameters.values())
    for key in given:
        if key in supplied:
            raise PlayerError(f"player {name} is given {key} at each move, so it cannot be set")
        if key not in free and not takes_any:
            raise PlayerError(
                f"player {name} has no argument {quoted(key)}{suggestion(key, free)}; "
                f"expected {joined(free, 'or') if free else 'none'}"
            )
    missing = [
        key for key in free if key not in given and parameters[key].default is Parameter.empty
    ]
    if missing:
        raise PlayerError(f"player {name} needs a value for {joined(missing)}")


def _made(name: str, factory: Player, arguments: dict[str, object], method: str) -> object:
    try:
        made = reduce(getattr, filter(None, method.split(".")), factory(**arguments))
    except (Exception, SystemExit) as error:
        raise PlayerError(f"cannot make {name}: {type(error).__name__}: {error}") from error
    if not callable(made):
        raise PlayerError(
            f"{name} gave {quoted(made)}, expected a player; "
            f"if a method of it plays, name that too, as in {name}.play"
        )
    return made

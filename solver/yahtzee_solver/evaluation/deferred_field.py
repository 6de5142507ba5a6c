"""A field of a result that is too slow to work out before it is wanted."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar, cast

_Value = TypeVar("_Value")


class DeferredField(Generic[_Value]):
    """A dataclass's field that may be given a function, which is called when it is first read."""

    def __init__(self, default: Callable[[], _Value]) -> None:
        self._default = default

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __set__(self, instance: object, given: _Value | Callable[[], _Value]) -> None:
        vars(instance)[self._name] = given

    def __get__(self, instance: object, owner: Any = None) -> _Value:
        found: Any = self._default if instance is None else vars(instance)[self._name]
        if instance is not None and callable(found):
            found = vars(instance)[self._name] = found()
        return cast(_Value, found)

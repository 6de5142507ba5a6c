"""An attribute that is worked out on first use."""

import functools
from typing import TYPE_CHECKING, Any, TypeVar

_Value = TypeVar("_Value")


class _Unlocked(functools.cached_property[_Value]):
    """Python 3.11's takes a lock, and a child forked while it is held would wait for ever."""

    def __get__(self, instance: Any, owner: Any = None) -> Any:
        if instance is None:
            return self
        return vars(instance).setdefault(self.attrname, self.func(instance))


if TYPE_CHECKING:
    from functools import cached_property
else:
    cached_property = _Unlocked

__all__ = ["cached_property"]

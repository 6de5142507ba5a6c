"""Putting off an attribute or an import until its first use, safely across a fork."""

import functools
import os
from threading import RLock
from typing import TYPE_CHECKING, Any, TypeVar

# Hold this while importing late. A child forked meanwhile would wait for ever for the module.
NO_FORK = RLock()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=NO_FORK.acquire, after_in_parent=NO_FORK.release, after_in_child=NO_FORK.release
    )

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

__all__ = ["NO_FORK", "cached_property"]

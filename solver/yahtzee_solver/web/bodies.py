"""Checking a request's body against its function's parameters, where no server does so."""

import inspect
import json
from types import UnionType
from typing import Any, Literal, Union, get_args, get_origin

from yahtzee_solver.errors import YahtzeeError, joined, quoted
from yahtzee_solver.notation.text import check_length
from yahtzee_solver.web.requests import REQUESTS


def read_body(name: str, body: str | bytes) -> dict[str, Any]:
    check_length(len(body))
    if name not in REQUESTS:
        raise YahtzeeError(f"found the request {quoted(name)}, expected {', '.join(REQUESTS)}")
    keys = {"record": body, "averages": False} if isinstance(body, bytes) else json.loads(body)
    if not isinstance(keys, dict):
        raise YahtzeeError(f"{name}: found {quoted(keys)}, expected an object")
    wanted = inspect.signature(REQUESTS[name]).parameters
    for key, value in keys.items():
        if key not in wanted:
            known = joined([*wanted] or ["none"])
            raise YahtzeeError(f"{name}: found the key {quoted(key)}, but its keys are {known}")
        if not _fits(value, wanted[key].annotation):
            raise YahtzeeError(f"{name}: {key} cannot be {quoted(value)}")
    for key, parameter in wanted.items():
        if parameter.default is parameter.empty and key not in keys:
            raise YahtzeeError(f"{name}: the key {key} is missing")
    return keys


def _fits(value: Any, kind: Any) -> bool:
    origin, parts = get_origin(kind), get_args(kind)
    if origin in (Union, UnionType):
        return any(_fits(value, part) for part in parts)
    if origin is Literal:
        return value in parts
    if origin in (list, dict) and type(value) is origin:
        return all(_fits(each, parts[-1]) for each in (value.values() if origin is dict else value))
    return kind is Any or type(value) is kind

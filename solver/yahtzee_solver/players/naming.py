"""Reading a player's name, such as `bot.py:play(threshold=5)`. Nothing in it is evaluated."""

import ast
import re
from pathlib import Path
from typing import NamedTuple

from yahtzee_solver.errors import PlayerError, quoted

_EXAMPLE = "(threshold=5, style='bold')"


class PlayerName(NamedTuple):
    """`source:attribute(arguments).method`, of which only the attribute is always there."""

    source: str | None  # a file or a module; None for a built-in player
    attribute: str
    arguments: dict[str, object] | None = None
    method: str = ""

    @property
    def file(self) -> Path | None:
        if self.source is None or not self.source.endswith(".py"):
            return None
        return Path(self.source).expanduser().resolve()

    @property
    def folder(self) -> Path:
        return self.file.parent if self.file else Path.cwd()


def read_name(name: str) -> PlayerName:
    head, call, method = _split(name)
    if head.endswith(".py"):
        raise PlayerError(
            f"name the function in that file too, as in {head}:play{name[len(head) :]}"
        )
    source, colon, attribute = head.rpartition(":")
    arguments = None if call is None else _arguments(name, call)
    return PlayerName(source if colon else None, attribute, arguments, method)


def _split(name: str) -> tuple[str, ast.Call | None, str]:
    """Both a path and an argument may hold brackets and colons, so try each bracket in turn."""
    is_plain = re.fullmatch(r"[^:=]*|.*:[\w.]*|.*\.py", name, re.DOTALL)
    if is_plain or "(" not in name:
        return name, None, ""
    if closed := re.fullmatch(r"(.*\))((?:\.\w+)*)\s*", name, re.DOTALL):
        for bracket in re.finditer(r"\(", closed[1]):
            if call := _as_call(closed[1][bracket.start() :]):
                return name[: bracket.start()].rstrip(), call, closed[2][1:]
    raise PlayerError(f"cannot read the arguments in {quoted(name)}, expected such as {_EXAMPLE}")


def _as_call(brackets: str) -> ast.Call | None:
    text = f"player{brackets}"
    try:
        call = ast.parse(text, mode="eval").body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None
    if not isinstance(call, ast.Call) or not isinstance(call.func, ast.Name):
        return None
    return call if ast.get_source_segment(text, call) == text else None  # no comment follows


def _arguments(name: str, call: ast.Call) -> dict[str, object]:
    arguments: dict[str, object] = {}
    if call.args or not all(keyword.arg for keyword in call.keywords):
        raise PlayerError(
            f"found an argument with no name in {quoted(name)}, expected such as {_EXAMPLE}"
        )
    for keyword in call.keywords:
        assert keyword.arg is not None
        if keyword.arg in arguments:
            raise PlayerError(f"found {keyword.arg} twice in {quoted(name)}, expected it once")
        try:
            arguments[keyword.arg] = ast.literal_eval(keyword.value)
        except (ValueError, TypeError, OverflowError, RecursionError):
            raise PlayerError(
                f"{keyword.arg} is no literal in {quoted(name)}, expected a number, text in "
                "quotes, True, False, None, or a list, tuple, set or dict of those"
            ) from None
    return arguments

"""The page's files: those in `static/`, and `static/limits.js`, which is written when needed."""

from pathlib import Path

from yahtzee_solver import limits

STATIC = Path(__file__).with_name("static")


def limits_script() -> str:
    names = [name for name in vars(limits) if name.startswith(("MIN_", "MAX_"))]
    return "".join(f"export const {name} = {getattr(limits, name)};\n" for name in names)

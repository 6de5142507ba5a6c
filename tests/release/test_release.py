"""What a release answered, every later one answers. Objects may gain keys."""

import importlib.util
import json
import math
import os
import subprocess
import sys
from pathlib import Path

import pytest

from release.calls.fronts import find_browser

HERE = Path(__file__).parent
RELEASED = json.loads((HERE / "results.json").read_text(encoding="utf-8"))
SECTIONS = [pytest.param(name, marks=[pytest.mark.page] * (name == "page")) for name in RELEASED]
FLOAT32_CHANCES = {"best_chance", "best_chances", "upper_bonus_chance"}
CHANCE_TOLERANCE = 2e-6


def is_same(old, new, key):
    if isinstance(old, str) and old.startswith("~") and new.startswith("~"):
        return abs(float(old[1:]) - float(new[1:])) <= CHANCE_TOLERANCE
    if not isinstance(old, float):
        return old == new
    if key in FLOAT32_CHANCES:
        return math.isclose(old, new, rel_tol=1e-6)
    # A chance lost is the difference of two chances, so its error is not relative to itself.
    return abs(old - new) <= (CHANCE_TOLERANCE if key == "chance_lost" else 1e-9)


def differences(old, new, path="", key=None):
    if type(old) is not type(new):
        yield f"{path}: was {old!r}, is {new!r}"
    elif isinstance(old, dict):
        for name, value in old.items():
            if name in new:
                yield from differences(value, new[name], f"{path}.{name}", name)
            else:
                yield f"{path}.{name}: is missing"
    elif isinstance(old, list) and len(old) == len(new):
        for index, pair in enumerate(zip(old, new, strict=True)):
            yield from differences(*pair, f"{path}[{index}]", key)
    elif not is_same(old, new, key):
        yield f"{path}: was {old!r}, is {new!r}"


@pytest.mark.slow
@pytest.mark.parametrize("section", SECTIONS)
def test_results_are_those_of_the_release(section):
    if section == "parquet" and not importlib.util.find_spec("pyarrow"):
        pytest.skip("it needs pyarrow")
    if section == "page" and not find_browser():
        stop = pytest.fail if os.environ.get("YAHTZEE_REQUIRE_BROWSER") else pytest.skip
        stop("no browser: Chromium is not on PATH")
    # A process of its own, since tables that other tests left in memory would hide the files.
    program = [sys.executable, "-W", "error", HERE / "calls" / "program.py", section]
    run = subprocess.run(program, capture_output=True, text=True, check=False)
    assert run.returncode == 0, run.stderr
    found = list(differences(RELEASED[section], json.loads(run.stdout), section))
    assert not found, "\n".join(found)


@pytest.mark.parametrize(
    ("old", "new", "passes"),
    [
        ({"a": 1}, {"a": 1, "b": 2}, True),
        ({"a": None}, {}, False),
        ([1], [1, 2], False),
        (1, True, False),
        (1.0, 1 + 1e-10, True),
        (1.0, 1 + 1e-8, False),
        (1.0, math.nan, False),
        ({"best_chances": [0.5]}, {"best_chances": [0.5000001]}, True),
        ({"best_chances": [1e-20]}, {"best_chances": [2e-20]}, False),
        ("~0.5", "~0.500001", True),
        ("~0.5", "~0.500003", False),
        ("~0.5", "~nan", False),
        ("~1", 1, False),
    ],
)
def test_the_comparison(old, new, passes):
    assert (not list(differences(old, new))) == passes

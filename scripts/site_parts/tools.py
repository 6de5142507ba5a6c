"""What the site is built from. It is fetched once, at the versions that `site/` pins."""

import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]
SOURCES = ROOT / "site"
SITE = ROOT / "build" / "site"
WORK = ROOT / "build" / "site-work"

_NEEDED = "Node.js 20 or later, with npm"
_FOR_PYODIDE = ["--platform=pyemscripten_2026_0_wasm32", "--python-version=3.14"]


def run(task: str, *command: str | Path, **variables: str) -> None:
    """Show the command's output only if it fails."""
    print(f"{task[0].upper()}{task[1:]}...", flush=True)
    done = subprocess.run(
        command, cwd=ROOT, env=os.environ | variables, capture_output=True, text=True
    )
    if done.returncode:
        sys.exit(f"{(done.stdout + done.stderr)[-4000:]}\nThe site is not built: {task} failed.")


def check_programs() -> None:
    if missing := [name for name in ("node", "npm") if not shutil.which(name)]:
        sys.exit(f"The site needs {_NEEDED}. Not found on PATH: {', '.join(missing)}.")
    version = subprocess.check_output(["node", "--version"], text=True).strip()
    if int(version.removeprefix("v").partition(".")[0]) < 20:
        sys.exit(f"The site needs {_NEEDED}. Found Node.js {version}.")


def node_modules() -> Path:
    pins = SOURCES / "package.json"
    folder = _folder_for(pins)
    if not (folder / "complete").exists():
        shutil.copy(pins, folder)
        options = ["--ignore-scripts", "--no-audit", "--no-package-lock", f"--prefix={folder}"]
        run("fetching Pyodide from npm", "npm", "install", *options)
        (folder / "complete").touch()
    return folder / "node_modules"


def libraries() -> Path:
    pins = SOURCES / "requirements.txt"
    folder = _folder_for(pins)
    if not (folder / "complete").exists():
        install = [sys.executable, "-m", "pip", "install", "--only-binary=:all:", *_FOR_PYODIDE]
        options = ["--no-deps", "--no-compile", "--ignore-requires-python", "--upgrade"]
        options.append(f"--target={folder / 'libraries'}")
        run("fetching the libraries from PyPI", *install, *options, f"--requirement={pins}")
        (folder / "complete").touch()
    return folder / "libraries"


def _folder_for(pins: Path) -> Path:
    folder = WORK / f"{pins.stem}-{hashlib.sha256(pins.read_bytes()).hexdigest()[:8]}"
    folder.mkdir(parents=True, exist_ok=True)
    return folder

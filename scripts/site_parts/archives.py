"""Python for the browser: only the modules that the page can need, compiled, in archives."""

import io
import shutil
import zipfile
from pathlib import Path

from .tools import ROOT, SOURCES, WORK, run

_UNUSED_STANDARD = """
    _pydatetime.py _pyio.py _pyrepl _strptime.py argparse.py bdb.py calendar.py cmd.py compileall.py
    configparser.py cProfile.py dbm doctest.py email fileinput.py ftplib.py html http imaplib.py
    mailbox.py mimetypes.py modulefinder.py multiprocessing optparse.py pdb.py pickletools.py
    plistlib.py poplib.py profile.py pstats.py pydoc.py smtplib.py socketserver.py sqlite3
    symtable.py tarfile.py trace.py unittest wave.py wsgiref xml xmlrpc zoneinfo
"""
_UNUSED_IN_LIBRARIES = """
    *.dist-info bin cli core tests testing f2py fft polynomial random _pyinstaller include
    *.a *.ini *.pc *.pxd *.pyi *_tests.*.so _simd.* lapack_lite.* training_metadata.yaml
"""
_UNUSED_IN_PACKAGE = "__pycache__ *.so *.pyd cli envs server static strategy templates"


def build(pyodide: Path, libraries: Path, kernels: Path) -> tuple[dict[str, bytes], bytes]:
    """Return the runtime's files by name, and the package's archive."""
    stage = WORK / "python"
    shutil.rmtree(stage, ignore_errors=True)
    with zipfile.ZipFile(pyodide / "python_stdlib.zip") as whole:
        unused = _UNUSED_STANDARD.split()
        wanted = [name for name in whole.namelist() if name.partition("/")[0] not in unused]
        whole.extractall(stage / "python_stdlib", wanted)
    _copy(libraries, stage / "libraries", _UNUSED_IN_LIBRARIES)
    package = stage / "package"
    _copy(ROOT / "solver" / "yahtzee_solver", package / "yahtzee_solver", _UNUSED_IN_PACKAGE)
    _copy(kernels, package, "")
    run("compiling the Python", "node", SOURCES / "compile.mjs", pyodide, stage)

    runtime = {f"{name}.zip": _zipped(stage / name) for name in ("python_stdlib", "libraries")}
    for name in ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm"):
        runtime[name] = (pyodide / name).read_bytes()
    return runtime, _zipped(package)


def _copy(source: Path, target: Path, unused: str) -> None:
    ignore = shutil.ignore_patterns(*unused.split())
    shutil.copytree(source, target, ignore=ignore, dirs_exist_ok=True)


def _zipped(folder: Path) -> bytes:
    """It has no dates, so equal files give an equal archive. It is compressed later, as a whole."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for path in sorted(filter(Path.is_file, folder.rglob("*"))):
            archive.writestr(
                zipfile.ZipInfo(path.relative_to(folder).as_posix()), path.read_bytes()
            )
    return content.getvalue()

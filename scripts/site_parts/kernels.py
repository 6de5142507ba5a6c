"""The kernels for WebAssembly: setup.py's own build, with Zig's Clang as the compiler."""

import shlex
import shutil
import sys
import sysconfig
from pathlib import Path

from .tools import SOURCES, WORK, run

_ZIG = f"{shlex.quote(sys.executable)} -m ziglang"
# Zig's default has features that Safari got long after SIMD.
_FEATURES = "mvp+simd128+bulk_memory+mutable_globals+nontrapping_fptoint+sign_ext"
# Pyodide supplies the C library when it loads a module, so only WASI's headers are used.
_COMPILE = f"{_ZIG} cc -target wasm32-wasi -mcpu={_FEATURES} -fvisibility=default -DNDEBUG -fwrapv"
_LINK = (
    f"{_ZIG} wasm-ld -shared --experimental-pic --unresolved-symbols=import-dynamic -Bsymbolic"
    " --strip-all"
)


def build() -> Path:
    """Return a folder with yahtzee_solver/_native/ in it."""
    headers, built = WORK / "include", WORK / "kernels"
    # The limited API is the same in every version, so this Python's headers will do.
    shutil.copytree(sysconfig.get_path("include"), headers, dirs_exist_ok=True)
    shutil.copy(SOURCES / "pyconfig.h", headers)
    shutil.rmtree(built, ignore_errors=True)
    run(
        "compiling the kernels",
        *(sys.executable, "setup.py", "build_ext", f"--build-lib={built}"),
        CC=f"{_COMPILE} -I{shlex.quote(str(headers))}",
        LDSHARED=_LINK,
        **dict.fromkeys(["CFLAGS", "CPPFLAGS", "LDFLAGS", "YAHTZEE_CHECKED"], ""),
    )
    return built

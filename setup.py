"""Builds cython_ext/ into yahtzee_solver._native. The rest is in pyproject.toml.

Only what has changed is built again: build/native/ keeps the C, and each set of flags' objects.
YAHTZEE_CHECKED=1 builds with Cython's bounds checks and the address and undefined-behaviour
sanitizers.
"""

import gc
import hashlib
import os
import sys
import sysconfig
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import Cython
from Cython.Build import cythonize
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.modified import newer_group

sys.path.insert(0, str(Path(__file__).parent))
from cython_ext.generate import generated_files

SOURCES = Path("cython_ext")
PACKAGE = "yahtzee_solver._native"
SHARED = "_cython"  # Cython's own support code, compiled once for all the modules
HOLDS_KERNEL = "rules"
SHORT_LOOPS = ("batch", "episodes", "forward", "lookup", "network", "column_turn")  # unroll them
INTERFACE = ("kernel.h", "rule_limits.h")  # the only headers that the Cython modules include
CORES = min(os.cpu_count() or 1, 61)  # Windows refuses a larger pool of processes

CHECKED = os.environ.get("YAHTZEE_CHECKED") == "1"
SANITIZE = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all"] if CHECKED else []
LIMITED = not sysconfig.get_config_var("Py_GIL_DISABLED")  # free-threaded Python refuses that API
MACROS = [("Py_LIMITED_API", "0x030B0000")] if LIMITED else []
DIRECTIVES = {
    "language_level": 3,
    "boundscheck": CHECKED,
    "initializedcheck": CHECKED,
    "wraparound": False,
    "cdivision": True,
    "auto_pickle": False,
    "autotestdict": False,
}


def gcc_flags(source: Path) -> list[str]:
    level = "-O1" if source.stem == SHARED else "-O2"  # none of the shared code is in a hot loop
    optimise = ["-Og", "-g1"] if CHECKED else [level, "-g0"]
    if source.stem in SHORT_LOOPS and not CHECKED:
        optimise[0] = "-O3"
    # Fused multiply-adds would make the bits depend on the processor.
    return ["-ffp-contract=off", *optimise, *SANITIZE]


def stage_sources(root: Path) -> Path:
    """Put the C in `root`, and the Cython below it in the package's shape, where cimport looks."""
    stage = root.joinpath(*PACKAGE.split("."))
    files = {root / name: text.encode() for name, text in generated_files().items()}
    files |= {root / path.name: path.read_bytes() for path in SOURCES.glob("*/*.[ch]")}
    files |= {stage / path.name: path.read_bytes() for path in SOURCES.glob("*/*.p[xy][dx]")}
    files |= {package / "__init__.py": b"" for package in (stage, stage.parent)}

    stage.mkdir(parents=True, exist_ok=True)
    for removed in {*root.glob("*.[ch]"), *stage.glob("*.p[xy][dx]")} - files.keys():
        removed.unlink()
    for path, content in files.items():
        if not path.exists() or path.read_bytes() != content:  # an unchanged file keeps its date
            path.write_bytes(content)
    return stage


def translate(stage: Path, root: Path) -> dict[str, list[Path]]:
    """Run Cython, and return the C files of each module."""
    gc.disable()  # collecting takes a quarter of Cython's time, and frees little
    shared = Extension(f"{PACKAGE}.{SHARED}", [str(stage / f"{SHARED}.c")])
    modules = cythonize(
        [str(stage / "*.pyx"), shared],
        include_path=[str(root)],
        compiler_directives=DIRECTIVES,
        shared_utility_qualified_name=shared.name,
        nthreads=CORES,
    )
    c_files = {module.name: [Path(module.sources[0])] for module in modules}
    c_files[f"{PACKAGE}.{HOLDS_KERNEL}"] += sorted(root.glob("*.c"))
    return c_files


def folder_for(*tools: object) -> Path:
    """Name a folder after everything but the sources that decides what its files hold."""
    facts = repr((Cython.__version__, CHECKED, *tools)).encode() + Path(__file__).read_bytes()
    return Path("build", "native", hashlib.sha256(facts).hexdigest()[:8])


class BuildNative(build_ext):
    """Compiles every C file in one pool, and leaves only the linking to setuptools."""

    def build_extensions(self) -> None:
        command = getattr(self.compiler, "compiler_so", os.environ.get("CL"))  # with CFLAGS
        self.folder, self.objects = folder_for(), folder_for(command, self.plat_name, sys.version)
        c_files = translate(stage_sources(self.folder), self.folder)
        with ThreadPoolExecutor(CORES) as pool:
            objects = {name: pool.map(self.compile, paths) for name, paths in c_files.items()}
        for extension in self.extensions:
            extension.sources = []
            extension.extra_objects = list(objects[extension.name])
            extension.extra_link_args = SANITIZE
        self.force = self.compiler.force = True  # build/ may hold modules linked with other flags
        super().build_extensions()

    def compile(self, source: Path) -> str:
        """Return the object file, which is compiled if the source or a header is newer."""
        (target,) = self.compiler.object_filenames([str(source)], output_dir=str(self.objects))
        is_kernel = source.parent == self.folder
        headers = [h for h in self.folder.glob("*.h") if is_kernel or h.name in INTERFACE]
        if newer_group([source, *headers], target):
            is_msvc = self.compiler.compiler_type == "msvc"
            self.compiler.compile(
                [str(source)],
                output_dir=str(self.objects),
                macros=MACROS,
                include_dirs=[str(self.folder)],
                extra_postargs=["/std:c11"] if is_msvc else gcc_flags(source),
            )
        return target


if __name__ == "__main__":  # Cython's worker processes may import this file
    names = [SHARED, *sorted(path.stem for path in SOURCES.glob("*/*.pyx"))]
    setup(
        ext_modules=[Extension(f"{PACKAGE}.{name}", [], py_limited_api=LIMITED) for name in names],
        cmdclass={"build_ext": BuildNative},
        options={"bdist_wheel": {"py_limited_api": LIMITED and "cp311"}},
    )

"""Builds cython_ext/ into yahtzee_solver._native. The rest is in pyproject.toml.

YAHTZEE_CHECKED=1 builds with Cython's bounds checks and the address and undefined-behaviour
sanitizers.
"""

import os
import shutil
import sys
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

sys.path.insert(0, str(Path(__file__).parent))
from cython_ext.generate import write_headers

SOURCES = Path("cython_ext")
PACKAGE = "yahtzee_solver._native"
VARIANTS = ("avx512", "avx2", "baseline")
CHECKED = os.environ.get("YAHTZEE_CHECKED") == "1"
SANITIZE = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all"] if CHECKED else []
# Fused multiply-adds would make the bits depend on the processor.
FLAGS = ["-ffp-contract=off", *(["-O1"] if CHECKED else ["-O3", "-g0"]), *SANITIZE]
DIRECTIVES = {
    "language_level": 3,
    "boundscheck": CHECKED,
    "initializedcheck": CHECKED,
    "wraparound": False,
    "cdivision": True,
    "auto_pickle": False,
}


def extensions():
    for variant in VARIANTS:
        macros = [(f"VARIANT_{variant}", None)]
        yield Extension(f"{PACKAGE}.turn_{variant}", ["cython_ext/turn.pyx"], define_macros=macros)
    for source in sorted(SOURCES.glob("*.pyx")):
        if source.stem != "turn":
            yield Extension(f"{PACKAGE}.{source.stem}", [source.as_posix()])


class BuildKernels(build_ext):
    """Copies the sources into a tree shaped like the package, which is where cimport looks."""

    def build_extensions(self):
        root = Path(self.build_temp, "staged")
        shutil.rmtree(root, ignore_errors=True)
        stage = root.joinpath(*PACKAGE.split("."))
        stage.mkdir(parents=True)
        for folder in (stage, stage.parent):
            (folder / "__init__.py").touch()
        for shared in [*SOURCES.glob("*.pxd"), *SOURCES.glob("*.h")]:
            shutil.copy(shared, stage)
        write_headers(stage)

        is_msvc = self.compiler.compiler_type == "msvc"
        for extension in self.extensions:
            source = stage / f"{extension.name.rpartition('.')[2]}.pyx"
            shutil.copy(extension.sources[0], source)
            (translated,) = cythonize(
                str(source), include_path=[str(root)], compiler_directives=DIRECTIVES, force=True
            )
            extension.sources = translated.sources
            extension.extra_compile_args = ["/std:c11"] if is_msvc else FLAGS
            extension.extra_link_args = SANITIZE
        self.force = True
        self.parallel = os.cpu_count()
        super().build_extensions()


setup(ext_modules=list(extensions()), cmdclass={"build_ext": BuildKernels})

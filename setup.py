"""Build the compiled core. Everything else is in pyproject.toml.

NQUEENS_REQUIRE_EXTENSION=1 makes a failed compilation fail the build, as releases
must. Without it the package still installs, and runs in pure Python.

NQUEENS_ABI3=1 builds one wheel for every CPython from 3.11 that has a GIL, as releases
do. Without it the core serves only the running Python, and is imported sooner.
"""

import os
import sysconfig
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

PACKAGE = Path("src/nqueens")
REQUIRED = os.environ.get("NQUEENS_REQUIRE_EXTENSION") == "1"
HAS_GIL = not sysconfig.get_config_var("Py_GIL_DISABLED")
ABI3 = os.environ.get("NQUEENS_ABI3") == "1" and HAS_GIL


def files(pattern: str) -> list[str]:
    """List the package's files that match, in a repeatable order."""
    return sorted(path.as_posix() for path in PACKAGE.glob(pattern))


class BuildExt(build_ext):
    """Optimise whatever CFLAGS says, and tie the binary to no folder."""

    def build_extensions(self) -> None:
        """Add the flags that depend on the compiler."""
        if self.compiler.compiler_type != "msvc":  # which optimises by default
            for extension in self.extensions:
                extension.extra_compile_args += ["-O3", "-fvisibility=hidden"]
            # A pyenv Python asks for a RUNPATH to its own folder.
            self.compiler.linker_so = [
                word for word in self.compiler.linker_so if "-rpath," not in word
            ]
        super().build_extensions()


(core,) = cythonize(
    Extension(
        "nqueens._core",
        sources=files("_core.pyx") + files("_native/kernels/*.c"),
        depends=files("_native/kernels/**/*.h"),
        include_dirs=[PACKAGE.as_posix()],
        define_macros=[("Py_LIMITED_API", "0x030B0000")] if ABI3 else [],
        py_limited_api=ABI3,
    ),
    build_dir="build",
)
core.optional = not REQUIRED  # set last, because cythonize drops it

setup(
    ext_modules=[core],
    cmdclass={"build_ext": BuildExt},
    options={"bdist_wheel": {"py_limited_api": "cp311"}} if ABI3 else {},
)

"""Build the compiled core, and the description for PyPI. The rest is in pyproject.toml.

NQUEENS_REQUIRE_EXTENSION=1 makes the build fail if the core does not compile. Releases
set it. Without it the package still installs, and runs in pure Python.

NQUEENS_ABI3=1 builds one wheel that works on every CPython from 3.11 that has a GIL.
Releases set this too. Without it the core works only on the version of Python that
built it, but is quicker to import.
"""

import os
import re
import shutil
import sys
import sysconfig
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup
from setuptools.command.build import build
from setuptools.command.build_ext import build_ext
from setuptools.errors import CompileError

PACKAGE = Path("src/nqueens")
REQUIRED = os.environ.get("NQUEENS_REQUIRE_EXTENSION") == "1"
HAS_GIL = not sysconfig.get_config_var("Py_GIL_DISABLED")
ABI3 = os.environ.get("NQUEENS_ABI3") == "1" and HAS_GIL
# GitHub's own variables will not do, since a packager's build runs in their repository.
REPOSITORY = os.environ.get("NQUEENS_REPOSITORY", "")
# A kernel is the core's inner loops, built for one instruction set. An old compiler or
# assembler may be unable to build these three. Each is listed with its flag for MSVC.
VECTOR_KERNELS = {"avx512": "/arch:AVX512", "avx2": "/arch:AVX2", "neon": None}


def files(pattern: str) -> list[str]:
    """List the package's files that match, in a repeatable order."""
    return sorted(path.as_posix() for path in PACKAGE.glob(pattern))


def without_rpath(command: list[str]) -> list[str]:
    """Return a linker command without its rpath options.

    An rpath names a folder to search for libraries at run time. The Pythons from pyenv
    and GitHub Actions add one, which would tie a wheel to the machine that built it.
    The option has many spellings, and its folder may be in the next word.
    """
    kept, drop_next = [], False
    for before, word in zip(["", *command], command, strict=False):
        if word == "-Xlinker":
            continue
        is_wrapped = word.startswith("-Wl,")
        for option in word.split(",")[1:] if is_wrapped else [word]:
            is_rpath = re.fullmatch(r"--?rpath(=.*)?|-R(.*)", option)
            if not (drop_next or is_rpath):
                if is_wrapped or before == "-Xlinker":
                    kept.append("-Xlinker")
                kept.append(option)
            # If the option has no folder attached, the folder is the next option.
            drop_next = bool(is_rpath) and not any(is_rpath.groups())
    return kept


class Build(build):
    """A build that starts clean, so that no deleted source file can be installed."""

    def run(self) -> None:
        """Remove what earlier builds left in `build/`, and then build."""
        # setuptools packs all that it finds in these folders, however old it is.
        staged = Path(self.build_base).glob("bdist.*/wheel")
        for folder in Path(self.build_lib, PACKAGE.name), *staged:
            if folder.exists() and not folder.samefile(PACKAGE):
                shutil.rmtree(folder)
        super().run()


class BuildExt(build_ext):
    """Always recompile the core, with optimisation on and with no build paths in it."""

    def run(self) -> None:
        """Remove the old core first, so that it cannot outlive a failed compilation."""
        folder = PACKAGE if self.inplace else Path(self.build_lib, PACKAGE.name)
        for suffix in EXTENSION_SUFFIXES:
            (folder / f"_core{suffix}").unlink(missing_ok=True)
        super().run()

    def build_extension(self, core: Extension) -> None:
        """Compile each vector kernel alone, with its own flags, and then the rest."""
        [generated] = cythonize(files("_core.pyx"), build_dir="build", force=True)
        core.sources = generated.sources + files("_native/kernels/*.c")
        is_msvc = self.compiler.compiler_type == "msvc"  # MSVC optimises by default.
        if is_msvc:
            core.extra_link_args += ["/Brepro"]  # This leaves out the build's date.
        else:
            core.extra_compile_args += ["-O3", "-fvisibility=hidden"]
            # Otherwise a hot loop's speed varies by 6% with where it happens to land.
            core.extra_compile_args += ["-falign-functions=64", "-falign-loops=32"]
            # Keep the source folder's path out of the debugging information, so that
            # two builds of one commit are identical.
            core.extra_compile_args += [f"-fdebug-prefix-map={Path.cwd()}=."]
            if sys.platform == "darwin":
                # On macOS the object files' paths would differ too, so leave them out.
                core.extra_link_args += ["-Wl,-S"]
            self.compiler.linker_so = without_rpath(self.compiler.linker_so)
            os.environ.pop("LD_RUN_PATH", None)  # The linker would use it as an rpath.
        for name, msvc_flag in VECTOR_KERNELS.items():
            [source] = files(f"_native/kernels/{name}.c")
            core.sources.remove(source)
            flags = list(core.extra_compile_args)
            if is_msvc and msvc_flag and self.plat_name == "win-amd64":
                # /GL- stops the linker from inlining these instructions into code that
                # must run on CPUs that lack them.
                flags += [msvc_flag, "/GL-"]
            try:
                core.extra_objects += self.compiler.compile(
                    [source], self.build_temp, extra_postargs=flags
                )
            except CompileError:
                if REQUIRED:
                    raise
                self.warn(f"this compiler cannot build the {name} kernel")
                core.define_macros.append((f"NQ_WITHOUT_{name.upper()}", "1"))
        super().build_extension(core)


def description(address: str) -> str:
    """Return the README as the description for PyPI, where relative links do not work.

    They are made to point into the repository at `address`. With no address, each link
    becomes plain text, and each picture is left out.
    """
    commit, relative = os.getenv("NQUEENS_COMMIT", "HEAD"), r"(?![a-z]+:)([^)]+)"
    page = rf"[\1]({address}/blob/{commit}/\2)"
    picture = rf"![\1]({address}/raw/{commit}/\2)"
    text = Path("README.md").read_text("utf-8")
    text = re.sub(rf"!\[([^]]*)\]\({relative}\)", picture if address else "", text)
    return re.sub(rf"\[([^]]*)\]\({relative}\)", page if address else r"\1", text)


if __name__ == "__main__":
    core = Extension(
        "nqueens._core",
        sources=files("_core.pyx"),  # BuildExt adds the kernels.
        include_dirs=[PACKAGE.as_posix()],
        define_macros=[("Py_LIMITED_API", "0x030B0000")] if ABI3 else [],
        py_limited_api=ABI3,
        optional=not REQUIRED,
    )
    # Without `force`, setuptools would trust the files' dates to say what has changed.
    options = {"build": {"force": True}}
    if ABI3:
        options["bdist_wheel"] = {"py_limited_api": "cp311"}
    setup(
        ext_modules=[core],
        cmdclass={"build": Build, "build_ext": BuildExt},
        options=options,
        long_description=description(REPOSITORY),
        long_description_content_type="text/markdown",
        project_urls={"Source": REPOSITORY} if REPOSITORY else {},
    )

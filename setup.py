"""Build the compiled core, and the page for PyPI. The rest is in pyproject.toml.

NQUEENS_REQUIRE_EXTENSION=1 makes a failed compilation fail the build, as releases
must. Without it the package still installs, and runs in pure Python.

NQUEENS_ABI3=1 builds one wheel for every CPython from 3.11 that has a GIL, as releases
do. Without it the core serves only the running Python, and is imported sooner.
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
# The kernels that an old compiler or assembler may not know, and their flag for MSVC.
VECTOR_KERNELS = {"avx512": "/arch:AVX512", "avx2": "/arch:AVX2", "neon": None}


def files(pattern: str) -> list[str]:
    """List the package's files that match, in a repeatable order."""
    return sorted(path.as_posix() for path in PACKAGE.glob(pattern))


def without_rpath(command: list[str]) -> list[str]:
    """Drop the folder that a pyenv Python, or GitHub's, asks to have searched."""
    kept, drop_next = [], False
    for before, word in zip(["", *command], command, strict=False):
        if word == "-Xlinker":
            continue
        is_wrapped = word.startswith("-Wl,")
        for option in word.split(",")[1:] if is_wrapped else [word]:
            is_rpath = re.fullmatch(r"--?rpath(=.*)?|-R(.*)", option)
            if not (drop_next or is_rpath):
                kept += ["-Xlinker"] * (is_wrapped or before == "-Xlinker") + [option]
            drop_next = bool(is_rpath) and not any(is_rpath.groups())
    return kept


class Build(build):
    """Start from nothing, so that an install holds only what the source holds now."""

    def run(self) -> None:
        """Remove what earlier builds left in `build/`, and then build."""
        # setuptools packs all that it finds in these folders, however old it is.
        staged = Path(self.build_base).glob("bdist.*/wheel")
        for folder in Path(self.build_lib, PACKAGE.name), *staged:
            if folder.exists() and not folder.samefile(PACKAGE):
                shutil.rmtree(folder)
        super().run()


class BuildExt(build_ext):
    """Build the core afresh, optimised whatever CFLAGS says, and tied to no folder."""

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
            # The name of the source folder would make two builds of one commit differ.
            core.extra_compile_args += [f"-fdebug-prefix-map={Path.cwd()}=."]
            if sys.platform == "darwin":
                core.extra_link_args += ["-Wl,-S"]  # So would the object files' names.
            self.compiler.linker_so = without_rpath(self.compiler.linker_so)
            os.environ.pop("LD_RUN_PATH", None)
        for name, msvc_flag in VECTOR_KERNELS.items():
            [source] = files(f"_native/kernels/{name}.c")
            core.sources.remove(source)
            flags = list(core.extra_compile_args)
            if is_msvc and msvc_flag and self.plat_name == "win-amd64":
                flags += [msvc_flag, "/GL-"]  # so that none of it is inlined elsewhere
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


def repository() -> str:
    """Return the address of the repository, if the build's environment gives one."""
    server, name = (os.getenv(f"GITHUB_{key}") for key in ("SERVER_URL", "REPOSITORY"))
    return f"{server}/{name}" if server and name else ""


def description(address: str) -> str:
    """Return the README for PyPI, where a relative link or picture would be dead."""
    commit, relative = os.getenv("GITHUB_SHA", "HEAD"), r"(?![a-z]+:)([^)]+)"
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
        long_description=description(repository()),
        long_description_content_type="text/markdown",
        project_urls={"Source": repository()} if repository() else {},
    )

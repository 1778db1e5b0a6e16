"""What the rungs share: a command line, a note of their work, and a build."""

import argparse
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from collections import Counter
from collections.abc import Callable
from hashlib import sha256
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from time import perf_counter
from types import ModuleType

work: Counter[str] = Counter()  # what the rungs of the split have done, by kind


def main(count: Callable[[int], int]) -> None:
    """Print the count for N, and on stderr its time and its work."""
    parser = argparse.ArgumentParser(
        description=sys.modules["__main__"].__doc__,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("n", type=int, metavar="N", help="the board's size")
    if not 0 <= (n := parser.parse_args().n) <= 24:
        parser.error("N must be from 0 to 24")
    started = perf_counter()
    print(count(n))
    done = "".join(f", {amount:,} {kind}" for kind, amount in sorted(work.items()))
    print(f"{perf_counter() - started:.3g} s{done}", file=sys.stderr)


def compiled(file: str | Path) -> ModuleType:
    """Compile a rung with Cython, unless that has been done, and import the result."""
    source = Path(file).resolve()
    version = sha256(source.read_bytes()).hexdigest()[:12]
    name = source.stem + sysconfig.get_config_var("EXT_SUFFIX")
    built = source.parent / "__pycache__" / version / name
    if not built.exists():
        print(f"building {source.name}", file=sys.stderr)
        built.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=built.parent) as folder:
            copy = shutil.copy(source, folder)
            command = [sys.executable, "-m", "Cython.Build.Cythonize", "-i", copy]
            done = subprocess.run(command, capture_output=True, text=True, cwd=folder)
            if done.returncode:
                sys.exit(f"{done.stdout}{done.stderr}{source.name} needs a C compiler")
            Path(folder, name).replace(built)
    spec = spec_from_file_location(source.stem, built)
    spec.loader.exec_module(module := module_from_spec(spec))
    return module

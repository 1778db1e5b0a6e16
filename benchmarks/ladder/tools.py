"""Gives each rung a command line and counters for its work, and compiles rung 4."""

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
from types import ModuleType

from nqueens._timing import FunctionTimer

LARGEST_BOARD = 24
# A count that is shorter than this is repeated for about this long, to time it well.
SHORT_SECONDS = 0.3

# Rungs 5 to 10 count their steps here, under names such as "pairs tested".
work: Counter[str] = Counter()


def main(count: Callable[[int], int]) -> None:
    """Count the board that the command line names. Time and work go to stderr."""
    parser = argparse.ArgumentParser(
        description=sys.modules["__main__"].__doc__,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("n", type=int, metavar="N", help="the board's size")
    if not 0 <= (n := parser.parse_args().n) <= LARGEST_BOARD:
        parser.error(f"N must be from 0 to {LARGEST_BOARD}")
    total, seconds = timed(count, n)
    print(total)
    done = "".join(f", {amount:,} {kind}" for kind, amount in sorted(work.items()))
    two_digits = float(f"{seconds:.2g}")
    print(f"{two_digits:g} s{done}", file=sys.stderr)


def timed(count: Callable[[int], int], n: int) -> tuple[int, float]:
    """Return the count, and the seconds that it takes, timed as the report times it."""

    def count_afresh() -> int:
        work.clear()
        return count(n)

    totals = []
    turn = FunctionTimer(count_afresh, totals.append, by_wall_clock=True).take_turn(
        SHORT_SECONDS
    )
    return totals[-1], turn.seconds


def compiled(file: str | Path) -> ModuleType:
    """Compile a rung with Cython, unless that has been done, and import the result."""
    source = Path(file).resolve()
    # The folder is named after the source's hash, so that an edit causes a new build.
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

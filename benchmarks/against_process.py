"""Times calls in one build of the package. `against.py` runs one of these for each.

Each line of stdin is a Python expression. The reply is a line that holds the seconds
for one evaluation of it, and then its value.
"""

import subprocess
import sys
import time

import puzzles

import nqueens

SHORTEST_TURN_SECONDS = 0.03  # A fast call is repeated for this long.


def python(*arguments: str, input: bytes | None = None) -> int:
    """Run a new Python, and return the length of what it prints."""
    return len(subprocess.check_output([sys.executable, "-P", *arguments], input=input))


def simulate(n: int, threads: int) -> tuple[float, int]:
    """Import the simulation late, because it needs internals that old commits lack."""
    import simulation

    return simulation.simulate(n, threads)


def main() -> None:
    names = {name: getattr(nqueens, name) for name in nqueens.__all__} | {
        "python": python,
        "simulate": simulate,
        "shape": puzzles.shape,
        "count_plainly": puzzles.count_plainly,
    }
    for line in sys.stdin:
        call = compile(line, "<call>", "eval")
        if line.startswith("simulate"):  # It returns its own estimate of the time.
            print(*eval(call, names), flush=True)
            continue
        repeats, spent, started = 0, 0.0, time.perf_counter()
        while spent < SHORTEST_TURN_SECONDS:
            value = eval(call, names)
            repeats += 1
            spent = time.perf_counter() - started
        print(spent / repeats, value, flush=True)


if __name__ == "__main__":
    main()

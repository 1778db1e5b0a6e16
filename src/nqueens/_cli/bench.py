"""The command `bench`, which times the compiled core against pure Python."""

from functools import partial
from typing import Any

import nqueens
from nqueens._base.arguments import in_range
from nqueens._base.limits import MAX_BENCH, MIN_BENCH
from nqueens._cli.arguments import Options
from nqueens._cli.streams import say, say_json
from nqueens._timing import Entrant, FunctionTimer, ratios, summarise, take_turns

# On each board, a backend gets this many rounds, and more while they fit in this time.
_FEWEST_ROUNDS, _SECONDS_EACH = 5, 0.3
_ROW = "{:>2}  {:>9}  {:>13}  {:>16}  {:>8}{}"


def run_bench(options: Options) -> int:
    """Print a row of times for each N as it is measured, and return the exit status."""
    largest = in_range("--max-n", options.max_n, MIN_BENCH, MAX_BENCH)
    if (core := nqueens.backends()[0]) == "python":
        raise ValueError(
            "the compiled core is missing, so there is nothing to compare; "
            "install a wheel, or install again with a C compiler"
        )
    results = (_compare(n, core) for n in range(MIN_BENCH, largest + 1))
    if options.json:
        say_json(version=nqueens.__version__, backend=core, results=list(results))
        return 0
    say(f"nqueens.count(N) on one thread: the compiled core ({core}) and pure Python\n")
    say(
        _ROW.format(
            "N", "Solutions", "Compiled (ms)", "Pure Python (ms)", "Speed-up", ""
        )
    )
    any_noisy = False
    for result in results:
        compiled, python = (
            f"{1000 * result[key]:,.4f}"
            for key in ("compiled_seconds", "python_seconds")
        )
        two_digits = float(f"{result['speed_up']:.2g}")
        speed_up = f"{two_digits:,.{1 if two_digits < 10 else 0}f}x"
        mark = " ?" if result["noisy"] else ""
        cells = result["n"], result["count"], compiled, python, speed_up, mark
        if not say(_ROW.format(*cells)):
            break
        any_noisy |= result["noisy"]
    if any_noisy:
        say("\n? marks a speed-up that varied too much to trust, as on a busy machine.")
    return 0


def _compare(n: int, core: nqueens.BackendName) -> dict[str, Any]:
    """Time both backends on one board, and check that every answer is the same."""
    count = nqueens.count(n, backend=core)

    def check(answer: object) -> None:
        if answer != count:
            raise ArithmeticError(f"N = {n} was counted as both {count} and {answer}")

    def entrant(backend: nqueens.BackendName) -> Entrant:
        timer = FunctionTimer(
            partial(nqueens.count, n, backend=backend, threads=1), check
        )
        return Entrant(timer.take_turn, _SECONDS_EACH, fewest=_FEWEST_ROUNDS)

    compiled, python = entrant(core), entrant("python")
    take_turns([compiled, python])
    speed_up = summarise(ratios(python.times, compiled.times))
    return {
        "n": n,
        "count": count,
        "compiled_seconds": summarise(compiled.times).value,
        "python_seconds": summarise(python.times).value,
        "speed_up": speed_up.value,
        "noisy": speed_up.noisy,
    }

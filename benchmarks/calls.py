"""Lists the benchmarks that count an empty board, for each N in turn.

All the calls for one N form a group, and take turns (see `timing.py`). Calls that the
report divides by each other are listed next to each other, so that they also run close
together in time.
"""

from argparse import Namespace
from collections.abc import Callable, Iterator
from functools import cache, partial
from importlib import import_module
from importlib.util import find_spec
from math import inf
from pathlib import Path

import alternatives
import ideas
import rivals
import tools
from oracles import TOTALS, is_solution
from results import AFTER_ANOTHER_BOARD, CYTHON, NUMBA, PACKAGE, PYTHON, Place
from timing import Call, FunctionTimer

import nqueens
from nqueens._running.cpus import usable_cpus

KERNELS = nqueens.backends()[:-1]  # the compiled backends, best first
RUNGS = {
    int(path.stem.split("_")[1]): path
    for path in sorted(Path(tools.__file__).parent.glob("rung_*.py"))
}
CYTHON_RUNG, KERNELS_RUNG, THREADS_RUNG = 4, 11, 12

SMALLEST_BOARD = 4
LARGEST_PYTHON_BOARD = 14  # Past this, the programs in plain Python take minutes.
LARGEST_LADDER_BOARD = 18
SMALLEST_KERNELS_BOARD = 12  # Below this, `count` backtracks and uses no kernel.
LARGEST_NUMBA_BOARD = 16  # which takes seconds, and so is timed only with --long
LONG_LIMIT_SECONDS = 150  # for one call, with --long

# To show the branch predictor's effect, the first board is counted after the second.
PREDICTED_BOARD, OTHER_BOARD = 10, 12


def counts(options: Namespace) -> Iterator[Call]:
    """Yield the calls, from the smallest board to the largest."""
    largest = min(options.max_n, LARGEST_LADDER_BOARD if options.quick else inf)
    for n in range(SMALLEST_BOARD, largest + 1):
        if n <= LARGEST_PYTHON_BOARD:
            yield from _rivals(options, n)
            yield from _simple_rungs(options, n)
        if n == min(largest - largest % 2, LARGEST_LADDER_BOARD):
            yield from _ideas(n)
        yield from _package(options, n)
        if not options.quick:
            yield from _numba(options, n)
        if not options.quick and n == options.max_n:
            yield _sampling(n)
        if n <= LARGEST_PYTHON_BOARD:
            yield from _with_and_without_the_core(options, n)


def _call(table: str, n: int, column: str, timer: object, **details: object) -> Call:
    return Call(Place(table, n, column), n, timer, group=f"N = {n}", **details)


def _count_timer(n: int, **arguments: object) -> FunctionTimer:
    return FunctionTimer(
        lambda: partial(nqueens.count, n, **arguments),
        TOTALS[n],
        one_thread=arguments["threads"] == 1,
    )


def _limit(options: Namespace) -> float:
    return LONG_LIMIT_SECONDS if options.long else options.slowest


def _rivals(options: Namespace, n: int) -> Iterator[Call]:
    # A rival that is likely to need half of its time limit is left out as too slow.
    # The margin keeps a merely slow rival from being reported as timed out.
    limit = rivals.limit_seconds() / 2
    for kind, names in [
        (rivals.FunctionRival, options.rival),
        (rivals.CommandRival, options.rival_command),
    ]:
        for name in dict.fromkeys(names):
            timer = kind(name, n, TOTALS[n])
            yield _call("rivals", n, name, timer, limit_seconds=limit)


@cache
def _rung(number: int) -> Callable[..., int]:
    if number == CYTHON_RUNG:
        return tools.compiled(RUNGS[number]).count
    return import_module(RUNGS[number].stem).count


def _rung_timer(number: int, n: int, *more: str, **options: object) -> FunctionTimer:
    return FunctionTimer(lambda: partial(_rung(number), n, *more), TOTALS[n], **options)


def _counting_work(number: int, n: int, notes: dict) -> FunctionTimer:
    """Time a rung of the colour split, and note the steps that one call counts."""

    def count() -> int:
        tools.work.clear()
        total = _rung(number)(n)
        notes["work"] = dict(tools.work)
        return total

    return FunctionTimer(lambda: count, TOTALS[n])


def _simple_rungs(options: Namespace, n: int) -> Iterator[Call]:
    """Yield the rungs that do not call the package."""
    python = None
    for number in range(1, KERNELS_RUNG):
        label = f"{number}. {RUNGS[number].stem.split('_')[2].title()}"
        call = _call("ladder", n, label, _rung_timer(number, n))
        if number > CYTHON_RUNG:
            call.timer = _counting_work(number, n, call.notes)
        if label == PYTHON:
            call.headline, python = True, call
        elif label == CYTHON:
            call.headline, call.matches = True, python
        else:  # The headline pair has no limit, so it is timed on every machine.
            call.limit_seconds = _limit(options)
        yield call
        if label == CYTHON and n == PREDICTED_BOARD:
            timer = _rung_timer(
                number, n, before_each=lambda: _rung(CYTHON_RUNG)(OTHER_BOARD)
            )
            yield _call("prediction", n, AFTER_ANOTHER_BOARD, timer)


def _ideas(n: int) -> Iterator[Call]:
    """Yield the core with ideas switched off. `_package` yields it with all on."""
    for label, settings in ideas.SWITCHED_OFF.items():
        count = partial(ideas.count_with, n, settings)
        timer = FunctionTimer(lambda count=count: count, TOTALS[n])
        yield _call("ideas", n, label, timer)


def _package(options: Namespace, n: int) -> Iterator[Call]:
    """Yield the package's colour split on each kernel, and then on more threads."""
    with_threads_table = n == options.max_n and not options.quick
    for kernel in reversed(KERNELS):
        label = f"{KERNELS_RUNG}. Package, {kernel}"
        call = _call("ladder", n, label, _rung_timer(KERNELS_RUNG, n, kernel))
        if n >= SMALLEST_KERNELS_BOARD and not options.quick:
            call.also_shown.append(Place("kernels", n, kernel))
        if kernel == KERNELS[0] and n <= LARGEST_PYTHON_BOARD:
            call.also_shown.append(Place("count", n, PACKAGE))
        if kernel == KERNELS[0] and with_threads_table:
            call.also_shown.append(Place("threads", n, "1"))
            call.also_shown.append(Place("boards", _sampling_row(n), "`count` alone"))
        yield call
    cpus = usable_cpus()
    if with_threads_table:
        for threads in (2**power for power in range(1, (cpus - 1).bit_length())):
            timer = _count_timer(n, method="split", threads=threads)
            yield _call("threads", n, str(threads), timer)
    if with_threads_table or n <= LARGEST_LADDER_BOARD:
        timer = _rung_timer(THREADS_RUNG, n, one_thread=cpus == 1)
        call = _call("ladder", n, f"{THREADS_RUNG}. Threads", timer)
        if with_threads_table and cpus > 1:
            call.also_shown.append(Place("threads", n, str(cpus)))
        yield call


def _with_and_without_the_core(options: Namespace, n: int) -> Iterator[Call]:
    """Yield the rest of the "count" table. `_package` yields its compiled split."""
    for column, backend, method in [
        ("Python split", "python", "split"),
        ("Cython backtrack", KERNELS[0], "backtrack"),
        ("Python backtrack", "python", "backtrack"),
    ]:
        timer = _count_timer(n, backend=backend, method=method, threads=1)
        yield _call("count", n, column, timer, limit_seconds=_limit(options))


def _numba(options: Namespace, n: int) -> Iterator[Call]:
    largest = LARGEST_NUMBA_BOARD if options.long else LARGEST_NUMBA_BOARD - 1
    if SMALLEST_KERNELS_BOARD <= n <= largest and find_spec("numba"):
        timer = FunctionTimer(
            lambda: partial(alternatives.numba_counter(), n), TOTALS[n]
        )
        yield _call("kernels", n, NUMBA, timer)


def _sampling_row(n: int) -> str:
    return f"1,000 uniform boards, N = {n}"


def _sampling(n: int) -> Call:
    """Return `sample`, which belongs here because it is compared with a count."""

    def is_right(boards: list) -> bool:
        return len(boards) == 1000 and all(map(is_solution, boards))

    timer = FunctionTimer(
        lambda: partial(nqueens.sample, n, 1000, seed=1, threads=1), is_right
    )
    place = Place("boards", _sampling_row(n), "`sample`")
    return Call(place, n, timer, group=f"N = {n}")

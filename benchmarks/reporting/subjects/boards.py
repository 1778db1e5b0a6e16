"""The calls that count an empty board, in a group for each N.

The "ladder" is the series of programs in `benchmarks/ladder/`, each of which is a
"rung". A "kernel" is the package's vector code for one instruction set.
"""

from argparse import Namespace
from collections.abc import Callable, Iterator
from functools import cache, partial
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

import tools
from oracles import TOTALS

import nqueens
from nqueens._running.cpus import usable_cpus
from reporting import results
from reporting.results import COMMAND, FUNCTION, Place
from reporting.subjects import alternatives, ideas
from reporting.timing import rivals
from reporting.timing.schedule import Call, call_of
from reporting.timing.separate import FreshProcessTimer

_KERNELS = nqueens.backends()[:-1]  # The compiled backends, best first.
_RUNGS = {
    int(path.stem.split("_")[1]): path
    for path in sorted(Path(tools.__file__).parent.glob("rung_*.py"))
}
_PYTHON_RUNG, _CYTHON_RUNG, _KERNELS_RUNG, _THREADS_RUNG = 3, 4, 11, 12

_SMALLEST_BOARD = 4
_LARGEST_PYTHON_BOARD = 14  # Past this, the programs in plain Python take minutes.
_LARGEST_LADDER_BOARD = 18
_SMALLEST_KERNELS_BOARD = 12  # Below this, the colour split is mostly setting up.
_LARGEST_NUMBA_BOARD = 16
# A quick report stops the two slowest rungs here, and shows the main steps here too.
_LARGEST_QUICK_TEXTBOOK_BOARD = results.SMALLEST_SPLIT_BOARD
_UNLEARNABLE_BOARD = 12  # Its search is too long for a CPU to learn.
_RIVAL_SECONDS = 1.0  # Each turn of a rival starts a process, so it needs more time.
# Python against Cython is the report's headline, so that pair gets extra effort.
_HEADLINE = {"seconds": 3.6, "most_rounds": 21, "extra_rounds": 2}


def groups(options: Namespace) -> Iterator[tuple[str, list[Call]]]:
    """Yield each group's name and calls, from the smallest board to the largest."""
    ideas_size = min(options.max_n - options.max_n % 2, _LARGEST_LADDER_BOARD)
    for n in range(_SMALLEST_BOARD, options.max_n + 1):
        has_python, calls = n <= _LARGEST_PYTHON_BOARD, list(_rivals(options, n))
        if has_python:
            calls += _simple_rungs(n, options.quick)
        if not options.quick:
            if n == ideas_size:
                calls += _ideas(n)
            calls += [_kernel(n, kernel) for kernel in reversed(_KERNELS)]
            best = calls[-1]  # The kernels were added from the worst to the best.
            if n == options.max_n:
                calls += _threads(n, best)
            elif n <= _LARGEST_LADDER_BOARD:
                calls.append(_all_threads(n))
            calls += _numba(n)
        if has_python:
            calls += _core_and_fallback(n)
        if calls:
            yield f"N = {n}", calls


def _count(place: Place, threads: int = 1, **arguments: str) -> Call:
    """Return a call of `nqueens.count` on the board of a place's row."""
    count = partial(nqueens.count, place.row, threads=threads, **arguments)
    return call_of(place, count, TOTALS[place.row], by_wall_clock=threads > 1)


def _rivals(options: Namespace, n: int) -> Iterator[Call]:
    """Yield each kind of rival, and then nqueens, timed in just the same way."""
    # A rival that is likely to need half of its time limit is left out as too slow.
    # The margin keeps a merely slow rival from being reported as timed out.
    limit = rivals.limit_seconds() / 2
    for kind, timer, names in [
        (FUNCTION, rivals.FunctionRival, options.rival),
        (COMMAND, rivals.CommandRival, options.rival_command),
    ]:
        theirs = [
            Call(
                [Place("rivals", n, name)],
                timer(name, n, TOTALS[n]),
                _RIVAL_SECONDS,
                limit_seconds=limit,
            )
            for name in dict.fromkeys(names)
        ]
        if theirs:
            ours = timer.ours(n, TOTALS[n])
            yield from theirs
            yield Call([Place("ours", n, kind)], ours, _RIVAL_SECONDS, rivals=theirs)


@cache
def _rung(number: int) -> Callable[..., int]:
    if number == _CYTHON_RUNG:
        return tools.compiled(_RUNGS[number]).count
    return import_module(_RUNGS[number].stem).count


def _simple_rungs(n: int, quick: bool) -> Iterator[Call]:
    """Yield the rungs that do not call the package."""

    def place(number: int) -> Place:
        name = _RUNGS[number].stem.split("_")[2].title()
        return Place("ladder", n, f"{number}. {name}")

    def in_fresh_processes(number: int, **details: object) -> Call:
        timer = FreshProcessTimer(_RUNGS[number], n, TOTALS[n])
        return Call([place(number)], timer, **details)

    if not quick or n <= _LARGEST_QUICK_TEXTBOOK_BOARD:
        yield from map(in_fresh_processes, range(1, _PYTHON_RUNG))
    python = in_fresh_processes(_PYTHON_RUNG, **_HEADLINE)
    yield python
    count = partial(_rung(_CYTHON_RUNG), n)
    # A sort is not enough to make the CPU forget so simple a search.
    distract = (
        partial(count.func, _UNLEARNABLE_BOARD) if n < _UNLEARNABLE_BOARD else None
    )
    yield call_of(
        place(_CYTHON_RUNG),
        count,
        TOTALS[n],
        distract=distract,
        matches=python,
        **_HEADLINE,
    )
    if not quick:
        for number in range(_CYTHON_RUNG + 1, _KERNELS_RUNG):
            work: dict[str, int] = {}
            count = partial(_count_and_note_work, _rung(number), n, work)
            yield call_of(place(number), count, TOTALS[n], work=work)


def _count_and_note_work(count: Callable[..., int], n: int, work: dict) -> int:
    """Run a rung of the colour split, and copy the steps that it counted to `work`."""
    tools.work.clear()
    total = count(n)
    work.update(tools.work)
    return total


def _ideas(n: int) -> Iterator[Call]:
    """Yield the core with ideas switched off. `_kernel` gives it with them all on."""
    for label, settings in ideas.SWITCHED_OFF.items():
        count = partial(ideas.count_with, n, settings)
        yield call_of(Place("ideas", n, label), count, TOTALS[n])


def _kernel(n: int, kernel: str) -> Call:
    """Return the package's colour split, on one kernel and one thread."""
    place = Place("ladder", n, results.KERNEL_RUNG + kernel)
    call = call_of(place, partial(_rung(_KERNELS_RUNG), n, kernel), TOTALS[n])
    if n >= _SMALLEST_KERNELS_BOARD:
        call.places.append(Place("kernels", n, kernel))
    return call


def _all_threads(n: int) -> Call:
    """Return the last rung, which uses every CPU."""
    place = Place("ladder", n, f"{_THREADS_RUNG}. Threads")
    count = partial(_rung(_THREADS_RUNG), n)
    return call_of(place, count, TOTALS[n], by_wall_clock=usable_cpus() > 1)


def _threads(n: int, on_one: Call) -> Iterator[Call]:
    """Yield a count on every CPU, and one on each smaller power of two.

    `on_one` is already being timed, and is given a place in their table too.
    """
    cpus, on_all = usable_cpus(), _all_threads(n)
    on_one.places.append(Place("threads", n, "1"))
    if cpus > 1:
        on_all.places.append(Place("threads", n, str(cpus)))
    yield on_all
    for threads in (2**power for power in range(1, (cpus - 1).bit_length())):
        yield _count(Place("threads", n, str(threads)), threads, method="split")


def _numba(n: int) -> Iterator[Call]:
    """Yield Numba's backtracker, if it is installed."""
    if _SMALLEST_KERNELS_BOARD <= n <= _LARGEST_NUMBA_BOARD and find_spec("numba"):
        count = partial(alternatives.numba_counter(), n)
        yield call_of(Place("kernels", n, results.NUMBA), count, TOTALS[n])


def _core_and_fallback(n: int) -> Iterator[Call]:
    """Yield `count` as a user calls it, with and without the compiled core."""
    yield _count(Place("fallback", n, results.PURE), backend="python")
    yield _count(Place("fallback", n, results.COMPILED), backend=_KERNELS[0])

"""Lists the benchmarks of listing, arrays, large boards and puzzles.

Each function here yields calls that the report compares with each other, and puts
them in a group of their own, so that they take turns (see `timing.py`).
"""

import subprocess
import sys
import tempfile
from argparse import Namespace
from collections.abc import Callable, Iterator
from functools import cache, partial
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from random import Random

import alternatives
import numpy as np
from oracles import HALF_TURN, TOTALS, fits, is_solution
from results import Place
from timing import Call, FunctionTimer

import nqueens

BEST_KERNEL = nqueens.backends()[0]
LARGEST_LISTED_BOARD = 13
LARGEST_ARRAY_BOARD = 14
LARGEST_SYMMETRIC_BOARD = 17
MILLION = 10**6


def others(options: Namespace) -> Iterator[Call]:
    """Yield the calls, which a quick report leaves out."""
    if options.quick:
        return
    yield from _listing(min(options.max_n, LARGEST_LISTED_BOARD))
    yield from _arrays(min(options.max_n, LARGEST_ARRAY_BOARD))
    yield from _checking(min(options.max_n, LARGEST_ARRAY_BOARD))
    yield from _symmetry(min(options.max_n, LARGEST_SYMMETRIC_BOARD))
    yield from _completion(1000)
    if options.long and not options.again:
        yield from _completion(MILLION)
    if options.instances and not options.again:
        for path in sorted(options.instances.glob("*.param")):
            yield from _puzzle(path)


def _call(place: Place, n: int, timer: FunctionTimer) -> Call:
    return Call(place, n, timer, group=f"{place.table}: {place.row}")


def _timer(function: Callable[[], object], right: object) -> FunctionTimer:
    """Return a timer for a function that needs no preparing."""
    return FunctionTimer(lambda: function, right)


def _listing(n: int) -> Iterator[Call]:
    def count_listed(backend: str) -> int:
        return sum(1 for _ in nqueens.solutions(n, backend=backend))

    def list_to_a_file(form: str) -> object:
        command = [sys.executable, "-Pm", "nqueens", "list", str(n), "--format", form]
        file = tempfile.TemporaryFile()  # noqa: SIM115  (`has_lines` closes it)
        subprocess.run(command, stdout=file, check=True)
        return file

    def has_lines(lines: int, file: object) -> bool:
        with file:
            file.seek(0)
            return file.read().count(b"\n") == lines

    for label, backend in [
        ("`solutions(n)`", BEST_KERNEL),
        ("`solutions(n)`, pure Python", "python"),
    ]:
        timer = _timer(partial(count_listed, backend), TOTALS[n])
        yield _call(Place("listing", n, label), n, timer)
    for form, lines_per_board in ("grid", n + 1), ("columns", 1):
        timer = FunctionTimer(
            lambda form=form: partial(list_to_a_file, form),
            partial(has_lines, TOTALS[n] * lines_per_board),
            one_thread=False,
        )
        place = Place("listing", n, f"`nqueens list`, {form}, to a file")
        yield _call(place, n, timer)


def _arrays(n: int) -> Iterator[Call]:
    def directly() -> int:
        return len(nqueens.solution_array(n, threads=1))

    def from_an_iterator() -> int:
        return len(np.fromiter(nqueens.solutions(n), (np.uint8, n)))

    row = f"Every board in an array, N = {n}"
    for label, way in [
        ("`solution_array`", directly),
        ("`np.fromiter`", from_an_iterator),
    ]:
        yield _call(Place("boards", row, label), n, _timer(way, TOTALS[n]))


def _checking(n: int) -> Iterator[Call]:
    def prepare(check: Callable[[np.ndarray], np.ndarray]) -> Callable[[], int]:
        boards = np.resize(nqueens.solution_array(n), (MILLION, n))
        boards[::2, 0] = boards[::2, 1]  # Every second board is now invalid.
        return lambda: check(boards).sum()

    row = f"Checking a million boards, N = {n}"
    for label, check in [
        ("`valid`", nqueens.valid),
        ("NumPy, by sorting", alternatives.check_by_sorting),
    ]:
        timer = FunctionTimer(partial(prepare, check), MILLION // 2)
        yield _call(Place("boards", row, label), n, timer)


def _symmetry(n: int) -> Iterator[Call]:
    row = f"Boards that a half turn fixes, N = {n}"
    for label, backend in ("`count`", BEST_KERNEL), ("pure Python", "python"):
        count = partial(
            nqueens.count, n, symmetry="half-turn", backend=backend, threads=1
        )
        yield _call(Place("boards", row, label), n, _timer(count, HALF_TURN[n]))


def _completion(n: int) -> Iterator[Call]:
    @cache
    def half_fixed() -> nqueens.Puzzle:
        queens = list(enumerate(nqueens.solve(n, seed=1)))
        return nqueens.Puzzle(n, Random(1).sample(queens, n // 2))

    def prepare(backend: str) -> Callable[[], object]:
        return partial(nqueens.solve, half_fixed(), backend=backend)

    def is_right(board: tuple[int, ...]) -> bool:
        return is_solution(board) and fits(board, half_fixed())

    row = f"Completing a half-fixed board, N = {n:,}"
    for label, backend in ("`solve`", BEST_KERNEL), ("pure Python", "python"):
        timer = FunctionTimer(partial(prepare, backend), is_right)
        yield _call(Place("boards", row, label), n, timer)


def _puzzle(path: Path) -> Iterator[Call]:
    try:
        puzzle = nqueens.Puzzle.parse(path.read_bytes())
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from None
    verdicts = set()

    def is_right(board: tuple[int, ...] | None) -> bool:
        # A board can be checked. "No solution" is accepted if both solvers say so.
        verdicts.add(board is None)
        if len(verdicts) > 1:
            return False
        return board is None or (is_solution(board) and fits(board, puzzle))

    def prepare_cp_sat() -> Callable[[], object]:
        import_module("ortools.sat.python.cp_model")  # so that the import is not timed
        return partial(alternatives.solve_with_cp_sat, puzzle)

    row = f"{puzzle.n}/{path.stem}"
    timer = _timer(partial(nqueens.solve, puzzle), is_right)
    yield _call(Place("puzzles", row, "nqueens"), puzzle.n, timer)
    if find_spec("ortools"):
        timer = FunctionTimer(prepare_cp_sat, is_right)
        yield _call(Place("puzzles", row, "CP-SAT"), puzzle.n, timer)

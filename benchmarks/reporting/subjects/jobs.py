"""The calls that do other jobs than counting. Only a full report has them."""

import subprocess
import sys
import tempfile
from collections.abc import Iterator
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from random import Random
from typing import IO

import numpy as np
from oracles import HALF_TURN, TOTALS, fits, is_solution

import nqueens
from reporting.results import Place
from reporting.subjects import alternatives
from reporting.timing.schedule import Call, call_of

_BEST_KERNEL = nqueens.backends()[0]
_LARGEST_LISTED_BOARD = 13
_LARGEST_ARRAY_BOARD = 14
_LARGEST_SYMMETRIC_BOARD = 18
_MILLION = 10**6
_LARGE_RUN = 18  # From this --max-n, the jobs that take seconds are included.
_SHAPED_SIZES = 12, 32, 48  # CP-SAT takes too long on some larger ones.


def groups(
    max_n: int, puzzles: dict[str, nqueens.Puzzle]
) -> Iterator[tuple[str, list[Call]]]:
    """Yield each group's name and calls."""
    yield "listing", list(_listing(min(max_n, _LARGEST_LISTED_BOARD)))
    yield "arrays", list(_arrays(min(max_n, _LARGEST_ARRAY_BOARD)))
    yield "sampling", list(_samples(max_n))
    yield "checking", list(_checking(min(max_n, _LARGEST_ARRAY_BOARD)))
    yield "symmetry", list(_symmetry(min(max_n, _LARGEST_SYMMETRIC_BOARD)))
    yield "completing", list(_completion(1000))
    if max_n >= _LARGE_RUN:
        yield "completing a large board", list(_completion(_MILLION))
        yield "approximating", list(_approximation())
    for n in _SHAPED_SIZES if max_n >= _LARGE_RUN else _SHAPED_SIZES[:1]:
        for name, puzzle in _shaped_puzzles(n):
            yield f"{name}, N = {n}", list(_puzzle("shapes", name, puzzle))
    for number, (name, puzzle) in enumerate(puzzles.items(), start=1):
        yield f"puzzle {number}", list(_puzzle("puzzles", name, puzzle))


def read_puzzles(folder: Path) -> dict[str, nqueens.Puzzle]:
    """Read a folder's `.param` files, so that a bad one is found before any timing."""
    puzzles = {}
    for path in sorted(folder.glob("*.param")):
        try:
            puzzles[path.stem] = nqueens.Puzzle.parse(path.read_bytes())
        except ValueError as error:
            raise ValueError(f"{path}: {error}") from None
    if not puzzles:
        raise ValueError(f"{folder} has no .param files")
    return puzzles


def _listing(n: int) -> Iterator[Call]:
    def count_listed(backend: str) -> int:
        return sum(1 for _ in nqueens.solutions(n, backend=backend))

    def list_to_a_file(form: str) -> IO[bytes]:
        command = [sys.executable, "-Pm", "nqueens", "list", str(n), "--format", form]
        file = tempfile.TemporaryFile()  # noqa: SIM115  (`has_lines` closes it)
        subprocess.run(command, stdout=file, check=True)
        return file

    def has_lines(lines: int, file: IO[bytes]) -> bool:
        with file:
            file.seek(0)
            return file.read().count(b"\n") == lines

    for label, backend in [
        ("`solutions(n)`", _BEST_KERNEL),
        ("`solutions(n)`, pure Python", "python"),
    ]:
        yield call_of(
            Place("listing", n, label), partial(count_listed, backend), TOTALS[n]
        )
    for form, lines_per_board in ("grid", n + 1), ("columns", 1):
        yield call_of(
            Place("listing", n, f"`nqueens list`, {form}, to a file"),
            partial(list_to_a_file, form),
            partial(has_lines, TOTALS[n] * lines_per_board),
            by_wall_clock=True,
        )


def _arrays(n: int) -> Iterator[Call]:
    row = f"Every board in an array, N = {n}"
    for label, make in [
        ("`solution_array`", lambda: nqueens.solution_array(n, threads=1)),
        ("`np.fromiter`", lambda: np.fromiter(nqueens.solutions(n), (np.int8, n))),
    ]:
        yield call_of(Place("boards", row, label), make, lambda a: len(a) == TOTALS[n])


def _samples(n: int) -> Iterator[Call]:
    row = f"1,000 uniform boards, N = {n}"
    yield call_of(
        Place("boards", row, "`sample`"),
        partial(nqueens.sample, n, 1000, seed=1, threads=1),
        lambda boards: len(boards) == 1000 and all(map(is_solution, boards)),
    )
    count = partial(nqueens.count, n, threads=1)
    yield call_of(Place("boards", row, "`count` alone"), count, TOTALS[n])


def _checking(n: int) -> Iterator[Call]:
    boards = np.resize(nqueens.solution_array(n), (_MILLION, n))
    boards[::2, 0] = boards[::2, 1]  # Every second board is now invalid.
    for label, check in [
        ("`valid`", nqueens.valid),
        ("NumPy, by sorting", alternatives.check_by_sorting),
    ]:
        yield call_of(
            Place("boards", f"Checking a million boards, N = {n}", label),
            partial(check, boards),
            lambda verdicts: verdicts[1::2].all() and not verdicts[::2].any(),
        )


def _symmetry(n: int) -> Iterator[Call]:
    row = f"Boards that a half turn fixes, N = {n}"
    for label, backend in ("`count`", _BEST_KERNEL), ("pure Python", "python"):
        count = partial(
            nqueens.count, n, symmetry="half-turn", backend=backend, threads=1
        )
        yield call_of(Place("boards", row, label), count, HALF_TURN[n])


def _completion(n: int) -> Iterator[Call]:
    queens = list(enumerate(nqueens.solve(n, seed=1)))
    puzzle = nqueens.Puzzle(n, Random(1).sample(queens, n // 2))
    for label, backend in ("`solve`", _BEST_KERNEL), ("pure Python", "python"):
        yield call_of(
            Place("boards", f"Completing a half-fixed board, N = {n:,}", label),
            partial(nqueens.solve, puzzle, backend=backend),
            lambda board: is_solution(board) and fits(board, puzzle),
        )


def _approximation() -> Iterator[Call]:
    """Yield the largest approximate count, and an exact count of a similar length."""
    row = "A count to within 2%, N = 64"
    yield call_of(
        Place("boards", row, "`approximate`"),
        partial(nqueens.approximate, 64, seed=1, threads=1),
        # No exact count is known. Other Monte Carlo estimates are close to 1.86e63.
        lambda estimate: 1.75e63 < estimate.count < 2e63,
    )
    count = partial(nqueens.count, 19, threads=1)
    yield call_of(Place("boards", row, "`count(19)`"), count, TOTALS[19])


def _shaped_puzzles(n: int) -> Iterator[tuple[str, nqueens.Puzzle]]:
    """Yield puzzles whose open squares form a shape. About half have no solution."""
    # These are the coordinates of each square's centre, on a board from -1 to 1.
    y, x = (2 * np.indices((n, n)) + 1 - n) / n
    shapes = {
        "band": abs(x - y) <= 0.8,
        "diamond": abs(x) + abs(y) <= 1,
        "saltire": abs(abs(x) - abs(y)) < 0.4,
        "cut corner": x + y >= -0.8,
        "disc": x * x + y * y <= 1,
        "square hole": np.maximum(abs(x), abs(y)) > 0.4,
        "notch": np.maximum(x, y) >= -0.2,
    }
    for name, is_open in shapes.items():
        yield name, nqueens.Puzzle(n, blocked=~is_open)


def _puzzle(table: str, name: str, puzzle: nqueens.Puzzle) -> Iterator[Call]:
    verdicts = set()

    def is_right(board: tuple[int, ...] | None) -> bool:
        # A board can be checked. "No solution" is accepted if both solvers say so.
        verdicts.add(board is None)
        if len(verdicts) > 1:
            return False
        return board is None or (is_solution(board) and fits(board, puzzle))

    solvers = {"nqueens": nqueens.solve}
    if find_spec("ortools"):
        solvers["CP-SAT"] = alternatives.cp_sat_solver(linear=table == "shapes")
    for label, solve in solvers.items():
        place = Place(table, f"{puzzle.n}/{name}", label)
        yield call_of(place, partial(solve, puzzle), is_right)

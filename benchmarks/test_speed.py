"""The benchmarks. Each names its table, row and column in the report."""

import subprocess
import sys
from functools import cache, partial
from importlib import import_module
from pathlib import Path
from random import Random

import numpy as np
import pytest
import rivals
import tools
from oracles import HALF_TURN, TOTALS, fits, is_solution

import nqueens
from nqueens._running.cpus import usable_cpus

BEST, *_ = KERNELS = nqueens.backends()[:-1]  # fails if the core is missing
LADDER = Path(tools.__file__).parent
SMALL = range(4, 15)
THREADS = sorted({1, usable_cpus(), *(2**i for i in range(usable_cpus().bit_length()))})


def pytest_generate_tests(metafunc):
    option = metafunc.config.option
    if "path" in metafunc.fixturenames:
        paths = sorted(option.instances.glob("*.param")) if option.instances else []
        if option.instances and not paths:
            raise pytest.UsageError(f"{option.instances} has no .param files")
        metafunc.parametrize("path", paths, ids=lambda path: path.stem)
    if largest := metafunc.definition.get_closest_marker("largest"):
        metafunc.parametrize("n", [min([option.max_n, *largest.args])])
    if "entrant" in metafunc.fixturenames:
        metafunc.parametrize("entrant", dict.fromkeys(option.rival))


def rungs():
    """Name each rung as the report does, with its file and its arguments."""
    for path in sorted(LADDER.glob("rung_*.py")):
        _, number, idea = path.stem.split("_")
        for kernel in KERNELS[::-1] if idea == "kernels" else [None]:
            label = f"{int(number)}. {f'Package, {kernel}' if kernel else idea.title()}"
            yield pytest.param(label, path, [kernel] * bool(kernel), id=label)


@cache
def load(path):
    return (
        tools.compiled(path) if "cython" in path.stem else import_module(path.stem)
    ).count


@pytest.mark.quick
@pytest.mark.parametrize("n", SMALL)
@pytest.mark.parametrize("method", ["split", "backtrack"])
@pytest.mark.parametrize("core", ["Cython", "Python"])
def test_the_core_against_the_fallback(measure, pace, pytestconfig, core, method, n):
    backend, column = BEST if core == "Cython" else "python", f"{core} {method}"
    call = partial(nqueens.count, n, backend=backend, method=method, threads=1)
    slow = pace(column, None if pytestconfig.option.quick else float("inf"))
    measure("count", n, column, call, TOTALS[n], slow)


@pytest.mark.quick
@pytest.mark.parametrize("n", range(4, 19))
@pytest.mark.parametrize(("label", "file", "arguments"), list(rungs()))
def test_ladder(measure, pace, benchmark, label, file, arguments, n):
    def call():
        tools.work.clear()
        return counter(n, *arguments)

    # Past the main table, a slow rung has nothing more to show.
    counter, slow = load(file), pace(label, None if n in SMALL else 4)
    measure("ladder", n, label, call, TOTALS[n], slow)
    benchmark.extra_info["work"] = dict(tools.work)


@pytest.mark.quick
@pytest.mark.parametrize("n", SMALL)
def test_entrant(measure_entrant, entrant, n):
    measure_entrant(entrant, n, TOTALS[n])


@pytest.mark.parametrize(
    "n", [*range(12, 16), pytest.param(16, marks=[pytest.mark.once, pytest.mark.long])]
)
def test_numba(measure, n):
    pytest.importorskip("numba")
    call = partial(rivals.numba_counter(), n)
    measure("kernels", n, "Numba backtrack", call, TOTALS[n], slow=n >= 15)


@pytest.mark.parametrize("n", range(12, len(TOTALS)))
@pytest.mark.parametrize("kernel", KERNELS)
def test_kernels(measure, kernel, n):
    call = partial(nqueens.count, n, backend=kernel, threads=1)
    measure("kernels", n, kernel, call, TOTALS[n], slow=n >= 18)


@pytest.mark.largest
@pytest.mark.parametrize("threads", THREADS)
def test_threads(measure, threads, n):
    call = partial(nqueens.count, n, backend=BEST, threads=threads)
    measure("threads", n, str(threads), call, TOTALS[n], slow=n >= 19)


@pytest.mark.largest(13)
@pytest.mark.parametrize("backend", [BEST, "python"])
def test_listing_in_python(measure, backend, n):
    def call():
        return sum(1 for _ in nqueens.solutions(n, backend=backend))

    pure = backend == "python"
    label = "`solutions(n)`" + ", pure Python" * pure
    measure("listing", n, label, call, TOTALS[n], slow=pure)


@pytest.mark.largest(13)
@pytest.mark.parametrize("format", ["grid", "columns"])
def test_listing_from_the_shell(measure, format, n, tmp_path):
    path = tmp_path / "boards.txt"
    command = [sys.executable, "-Pm", "nqueens", "list", str(n), "--format", format]
    lines = TOTALS[n] * (n + 1 if format == "grid" else 1)

    def call():
        with path.open("wb") as file:
            return subprocess.run(command, stdout=file).returncode

    measure("listing", n, f"`nqueens list`, {format}, to a file", call, 0)
    assert path.read_bytes().count(b"\n") == lines


@pytest.mark.largest
@pytest.mark.parametrize("what", ["sample", "count"])
def test_sampling(measure, what, n):
    def is_right(boards):
        return len(boards) == 1000 and all(map(is_solution, boards))

    row, slow = f"1,000 uniform boards, N = {n}", n >= 16
    if what == "sample":
        call = partial(nqueens.sample, n, 1000, seed=1, threads=1)
        measure("boards", row, "`sample`", call, is_right, slow)
    else:
        call = partial(nqueens.count, n, threads=1)
        measure("boards", row, "`count` alone", call, TOTALS[n], slow)


@pytest.mark.largest(14)
@pytest.mark.parametrize("way", ["solution_array", "fromiter"])
def test_arrays(measure, way, n):
    def call():
        if way == "fromiter":
            return len(np.fromiter(nqueens.solutions(n), (np.uint8, n)))
        return len(nqueens.solution_array(n, threads=1))

    label = "`np.fromiter`" if way == "fromiter" else "`solution_array`"
    measure(
        "boards", f"Every board in an array, N = {n}", label, call, TOTALS[n], n > 13
    )


@pytest.mark.largest(14)
@pytest.mark.parametrize("way", ["valid", "sorting"])
def test_checking(measure, way, n):
    boards = np.resize(nqueens.solution_array(n), (10**6, n))
    boards[::2, 0] = boards[::2, 1]
    check = rivals.check_by_sorting if way == "sorting" else nqueens.valid
    row, label = f"Checking a million boards, N = {n}", "NumPy, by sorting"
    label = label if way == "sorting" else "`valid`"
    measure(
        "boards", row, label, lambda: check(boards).sum(), 10**6 // 2, way == "sorting"
    )


@cache
def half_fixed(size):
    queens = list(enumerate(nqueens.solve(size, seed=1)))
    return nqueens.Puzzle(size, Random(1).sample(queens, size // 2))


@pytest.mark.parametrize(
    "size", [1000, pytest.param(10**6, marks=[pytest.mark.once, pytest.mark.long])]
)
@pytest.mark.parametrize("backend", [BEST, "python"])
def test_completion(measure, backend, size):
    def is_right(board):
        return is_solution(board) and fits(board, half_fixed(size))

    call = partial(nqueens.solve, half_fixed(size), backend=backend)
    label = "pure Python" if backend == "python" else "`solve`"
    row = f"Completing a half-fixed board, N = {size:,}"
    measure("boards", row, label, call, is_right, slow=size > 1000)


@pytest.mark.largest(17)
@pytest.mark.parametrize("backend", [BEST, "python"])
def test_symmetry(measure, backend, n):
    call = partial(nqueens.count, n, symmetry="half-turn", backend=backend, threads=1)
    label = "pure Python" if backend == "python" else "`count`"
    row = f"Boards that a half turn fixes, N = {n}"
    measure("boards", row, label, call, HALF_TURN[n], slow=backend == "python")


@pytest.mark.once
@pytest.mark.parametrize("solver", ["nqueens", "CP-SAT"])
def test_puzzles(measure, solver, path):
    if solver == "CP-SAT":
        pytest.importorskip("ortools.sat.python.cp_model")
    puzzle = nqueens.Puzzle.parse(path.read_bytes())
    solvable = nqueens.solve(puzzle) is not None

    def is_right(board):  # a board proves itself, and "none" needs both to agree
        return is_solution(board) and fits(board, puzzle) if board else not solvable

    solve = rivals.solve_with_cp_sat if solver == "CP-SAT" else nqueens.solve
    row = f"{puzzle.n}/{path.stem}"
    measure("puzzles", row, solver, partial(solve, puzzle), is_right, slow=True)

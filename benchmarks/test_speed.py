"""The benchmarks. Each names its table, row and column in the report."""

import subprocess
import sys
from functools import partial

import pytest
import rivals
from oracles import TOTALS, fits, is_solution

import nqueens
from nqueens._running.cpus import usable_cpus

BEST, *_ = KERNELS = nqueens.backends()[:-1]  # fails if the core is missing
SMALL = range(4, 15)
THREADS = sorted({1, usable_cpus(), *(2**i for i in range(usable_cpus().bit_length()))})
LISTINGS = {
    "`solutions(n)`": lambda n: sum(1 for _ in nqueens.solutions(n, backend=BEST)),
    "`solutions(n)`, pure Python": lambda n: sum(
        1 for _ in nqueens.solutions(n, backend="python")
    ),
}


def pytest_generate_tests(metafunc):
    option = metafunc.config.option
    if "path" in metafunc.fixturenames:
        paths = sorted(option.instances.glob("*.param")) if option.instances else []
        if option.instances and not paths:
            raise pytest.UsageError(f"{option.instances} has no .param files")
        metafunc.parametrize("path", paths, ids=lambda path: path.stem)
    if "largest" in metafunc.fixturenames:
        metafunc.parametrize("largest", [option.max_n])


@pytest.mark.parametrize("n", SMALL)
@pytest.mark.parametrize("method", ["split", "backtrack"])
@pytest.mark.parametrize("core", ["Cython", "Python"])
def test_cython_against_python(measure, core, method, n):
    backend = BEST if core == "Cython" else "python"
    call = partial(nqueens.count, n, backend=backend, method=method, threads=1)
    measure(
        "count",
        n,
        f"{core} {method}",
        call,
        TOTALS[n].__eq__,
        warm_up=n < 13 or core == "Cython",
    )


@pytest.mark.parametrize(
    "n", [pytest.param(n, marks=[pytest.mark.once] * (n > 12)) for n in SMALL]
)
def test_textbook(measure, n):
    call = partial(rivals.count_with_sets, n)
    measure("count", n, "Textbook sets", call, TOTALS[n].__eq__, warm_up=n < 11)


@pytest.mark.parametrize("n", range(12, 17))
def test_numba(measure, n):
    pytest.importorskip("numba")
    call = partial(rivals.numba_counter(), n)
    measure("kernels", n, "Numba backtrack", call, TOTALS[n].__eq__, warm_up=n < 15)


@pytest.mark.parametrize("n", range(12, len(TOTALS)))
@pytest.mark.parametrize("kernel", KERNELS)
def test_kernels(measure, kernel, n):
    call = partial(nqueens.count, n, backend=kernel, threads=1)
    measure("kernels", n, kernel, call, TOTALS[n].__eq__, warm_up=n < 18)


@pytest.mark.parametrize("threads", THREADS)
def test_threads(measure, threads, largest):
    call = partial(nqueens.count, largest, backend=BEST, threads=threads)
    measure(
        "threads",
        largest,
        str(threads),
        call,
        TOTALS[largest].__eq__,
        warm_up=largest < 19,
    )


@pytest.mark.parametrize("way", LISTINGS)
def test_listing_in_python(measure, way, largest):
    n = min(largest, 13)
    measure(
        "listing",
        n,
        way,
        partial(LISTINGS[way], n),
        TOTALS[n].__eq__,
        warm_up="pure" not in way,
    )


@pytest.mark.parametrize("format", ["grid", "columns"])
def test_listing_from_the_shell(measure, format, largest, tmp_path):
    n, path = min(largest, 13), tmp_path / "boards.txt"
    command = [sys.executable, "-m", "nqueens", "list", str(n), "--format", format]
    lines = TOTALS[n] * (n + 1 if format == "grid" else 1)

    def call():
        with path.open("wb") as file:
            return subprocess.run(command, stdout=file).returncode

    measure("listing", n, f"`nqueens list`, {format}, to a file", call, (0).__eq__)
    assert path.read_bytes().count(b"\n") == lines


# VmHWM starts afresh at exec, whereas ru_maxrss inherits the peak of pytest itself.
PEAK_PROGRAM = """
import nqueens, sys
answer = eval(sys.argv[1])
print(answer, open("/proc/self/status").read().split("VmHWM:")[1].split()[0])
"""


@pytest.mark.once
@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
@pytest.mark.parametrize("job", ["least", "count", "list"])
def test_peak_memory(measure, benchmark, job, largest):
    n, expression = {
        "least": (4, "nqueens.count({})"),
        "count": (largest, "nqueens.count({}, threads=1)"),
        "list": (min(largest, 15), "sum(1 for _ in nqueens.solutions({}))"),
    }[job]
    command = [sys.executable, "-c", PEAK_PROGRAM, expression.format(n)]
    ((_, kilobytes),) = measure(
        "memory",
        n,
        f"`{expression.format(n)}`",
        lambda: subprocess.check_output(command).split(),
        lambda words: int(words[0]) == TOTALS[n],
        warm_up=False,
    )
    benchmark.extra_info["peak_bytes"] = 1024 * int(kilobytes)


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
    measure("puzzles", row, solver, partial(solve, puzzle), is_right, warm_up=False)

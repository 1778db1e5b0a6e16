"""Lays out the report's tables."""

from collections import defaultdict
from statistics import median
from typing import NamedTuple

from nqueens._timing import Figure
from reporting.display.text import as_text, number, speed_up, time_of
from reporting.results import (
    BITMASKS,
    COMMAND,
    COMPILED,
    CYTHON,
    FUNCTION,
    KERNEL_RUNG,
    LAST_IDEA,
    NUMBA,
    PURE,
    PYTHON,
    TEXTBOOK,
    Cell,
    Run,
    Table,
    best_size,
    ratio,
)

# What each kind of rival is compared with.
OURS = {FUNCTION: "nqueens.count", COMMAND: "the nqueens command"}
SMALLEST_BOARD_FOR_IDEAS = 16  # The core's ideas gain little on a smaller one.
_LADDER_SIZES = 10, 12, 14, 18
_KINDS_OF_WORK = "pairs tested", "bits ANDed", "products", "hits"
_KERNEL_NAMES = {"avx2": "AVX2", "avx512": "AVX-512", "neon": "NEON"}


class Grid(NamedTuple):
    """A table of text, with a title."""

    title: str
    header: list[str]
    rows: list[list[str]]


def _two_programs(table: Table, slow: str, fast: str) -> list[list[str]]:
    """Return a row for each N, with two programs' times and the speed-up."""
    return [
        [
            str(n),
            time_of(row[slow]),
            time_of(row[fast]),
            speed_up(ratio(row[slow], row[fast])),
        ]
        for n, row in table.items()
        if slow in row
    ]


def python_and_cython(run: Run) -> Grid:
    rows = _two_programs(run.table("ladder"), PYTHON, CYTHON)
    header = ["N", "Python", "Cython", "Speed-up"]
    return Grid("The same backtracker, in Python and in Cython", header, rows)


def core_and_fallback(run: Run) -> Grid:
    rows = _two_programs(run.table("fallback"), PURE, COMPILED)
    header = ["N", PURE, COMPILED, "Speed-up"]
    return Grid("The package, with and without its compiled core", header, rows)


def lead_over(run: Run, rival: str) -> tuple[int, Figure] | None:
    """Return a rival's largest board, and how many times as fast nqueens is there.

    Return None if the rival failed.
    """
    if rival in run.faults:
        return None
    theirs, ours = run.column("rivals", rival), run.column("ours", run.rivals[rival])
    n = max(theirs)
    return n, ratio(theirs[n], ours[n])


def rivals(run: Run, kind: str) -> Grid:
    """Lay out the rivals of one kind, functions or commands, beside ours."""

    def outcome(name: str, n: int) -> str:
        fault = run.faults.get(name)
        if fault is None or n < fault.n:
            return time_of(run.column("rivals", name).get(n), "too slow")
        return f"**{fault.kind}** at N = {n}" if n == fault.n else ""

    def lead(name: str) -> str:
        found = lead_over(run, name)
        return f"{speed_up(found[1])} at N = {found[0]}" if found else ""

    names = [name for name in run.rivals if run.rivals[name] == kind]
    rows = [
        [str(n), *(outcome(name, n) for name in names), time_of(ours)]
        for n, ours in run.column("ours", kind).items()
    ]
    rows.append(["Speed-up of nqueens", *map(lead, names), ""])
    return Grid("Your programs", ["N", *map(as_text, names), OURS[kind]], rows)


def _steps(title: str, heading: str, n: int, steps: dict[str, Cell]) -> Grid:
    """Lay out some programs, each of which adds an idea to the one before."""
    cells, rows = list(steps.values()), []
    for earlier, (name, cell) in zip([None, *cells], steps.items(), strict=False):
        in_all = ratio(cells[0], cell) if earlier else None
        gains = speed_up(ratio(earlier, cell)), speed_up(in_all)
        rows.append([name, time_of(cell), *gains])
    return Grid(title, [heading, f"Time at N = {n}", "Gain", "Gain so far"], rows)


def main_step_cells(run: Run) -> tuple[int, dict[str, Cell]]:
    """Return the N at which to show the main steps, and the time after each."""
    n = best_size(run.table("ladder"), TEXTBOOK, BITMASKS)
    rungs = run.table("ladder")[n]
    return n, {
        "Textbook program in Python": rungs[TEXTBOOK],
        "+ bitmasks": rungs[BITMASKS],
        "+ mirror symmetry": rungs[PYTHON],
        "+ Cython": rungs[CYTHON],
        "+ a better algorithm (nqueens)": run.table("fallback")[n][COMPILED],
    }


def main_steps(run: Run) -> Grid:
    return _steps("From the textbook to the package", "Program", *main_step_cells(run))


def idea_cells(run: Run) -> tuple[int, dict[str, Cell]]:
    """Return the N at which the core's ideas were timed, and the time after each."""
    ((n, switched_off),) = run.table("ideas").items()
    steps = dict(switched_off)
    for name, cell in run.table("ladder")[n].items():
        if name.startswith(KERNEL_RUNG):
            kernel = name.removeprefix(KERNEL_RUNG)
            if kernel == "portable":
                steps[LAST_IDEA] = cell
            else:
                steps[f"{_KERNEL_NAMES.get(kernel, kernel)} vectors"] = cell
    return n, steps


def ideas(run: Run) -> Grid:
    return _steps("What each idea gains in the compiled core", "Idea", *idea_cells(run))


def ladder(run: Run) -> Grid:
    table = run.table("ladder")
    sizes = [n for n in _LADDER_SIZES if n in table] or [max(table)]
    shown = {n: table[n] for n in sizes}
    names, rows = list(table[min(table)]), []
    for earlier, name in zip([None, *names], names, strict=False):
        if earlier == CYTHON:  # This rung is plain Python again.
            earlier = PYTHON
        gain = ["", ""]
        if earlier and (n := best_size(shown, earlier, name)):
            gain = [speed_up(ratio(table[n][earlier], table[n][name])), str(n)]
        rows.append([name, *(time_of(row.get(name)) for row in shown.values()), *gain])
    header = ["Rung", *(f"N = {n}" for n in shown), "Gain", "At N"]
    return Grid("What each rung adds", header, rows)


def work(run: Run) -> Grid:
    """Lay out the steps that each rung of the colour split counts as it runs."""
    n = max(run.column("ladder", PYTHON))
    rows = []
    for name, cell in run.table("ladder")[n].items():
        if cell.work:
            amounts = map(cell.work.get, _KINDS_OF_WORK)
            rows.append(
                [name, *(f"{amount:,}" if amount else "" for amount in amounts)]
            )
    header = ["Rung", *(kind[0].upper() + kind[1:] for kind in _KINDS_OF_WORK)]
    return Grid(f"The work that each rung does, at N = {n}", header, rows)


def kernels(run: Run) -> Grid:
    table = run.table("kernels")
    names = list(next(iter(table.values()), []))
    ours = [name for name in reversed(names) if name != NUMBA]  # The best is first.
    header = ["N", *ours]
    rows = [
        [str(n), *(time_of(row[name]) for name in ours)] for n, row in table.items()
    ]
    if NUMBA in names:
        header += ["Numba", "Speed-up over Numba"]
        for line, row in zip(rows, table.values(), strict=True):
            numba = row.get(NUMBA)
            line += [time_of(numba), speed_up(ratio(numba, row[ours[0]]))]
    return Grid("Vector kernels", header, rows)


def threads(run: Run) -> Grid:
    ((n, row),) = run.table("threads").items()
    rows = [["1", time_of(row["1"]), ""]]
    for name in sorted(row, key=int)[1:]:
        rows.append([name, time_of(row[name]), speed_up(ratio(row["1"], row[name]))])
    return Grid(f"Threads, at N = {n}", ["Threads", "Time", "Speed-up"], rows)


def listing(run: Run) -> Grid:
    ((n, row),) = run.table("listing").items()
    rows = [[name, time_of(cell)] for name, cell in row.items()]
    return Grid(f"Listing every board, at N = {n}", ["How", "Time"], rows)


def jobs(run: Run) -> Grid:
    rows = []
    for job, row in run.table("boards").items():
        name, other_name = row  # A job's subject is timed first, and so is first.
        cell, other = row[name], row[other_name]
        line = [name, time_of(cell), other_name, time_of(other)]
        rows.append([job, *line, speed_up(ratio(other, cell))])
    header = ["Job", "With", "Time", "Against", "Its time", "Speed-up"]
    return Grid("Samples, arrays and large boards", header, rows)


def puzzles(run: Run, table: str, title: str) -> Grid:
    by_size = defaultdict(list)
    for name, row in run.table(table).items():
        by_size[int(name.partition("/")[0])].append(row)
    groups = sorted(by_size.items())
    if len(groups) > 1:
        groups.append(("all", list(run.table(table).values())))
    rows = []
    for n, group in groups:
        ours, theirs = _total(group, "nqueens"), _total(group, "CP-SAT")
        slowest = max((row["nqueens"] for row in group), key=lambda c: c.time.value)
        times = time_of(ours), time_of(slowest), time_of(theirs)
        rows.append([str(n), str(len(group)), *times, speed_up(ratio(theirs, ours))])
    header = ["N", "Puzzles", "nqueens", "Its slowest", "CP-SAT", "Speed-up"]
    return Grid(title, header, rows)


def _total(rows: list[dict[str, Cell]], solver: str) -> Cell | None:
    """Add up a solver's times on some puzzles. Each pass makes one round."""
    if solver not in rows[0]:
        return None
    cells = [row[solver] for row in rows]
    totals = {
        one_pass: [sum(median(cell.passes[one_pass]) for cell in cells)]
        for one_pass in cells[0].passes
    }
    return Cell(totals, disturbed=any(cell.disturbed for cell in cells))


def memory(run: Run) -> Grid:
    rows = [
        [f"`{call}`", f"{number(size / 1e6)} MB"] for call, size in run.peaks.items()
    ]
    return Grid("Peak memory", ["Call", "Peak"], rows)

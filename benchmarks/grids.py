"""Lays out the report's tables, for both the Markdown page and the terminal.

Any benchmark may be missing, because `pytest -k` can select any part of the suite.
A table of which nothing was timed has no rows.
"""

from collections import defaultdict
from collections.abc import Callable
from typing import NamedTuple

import ideas
from results import (
    CYTHON,
    NUMBA,
    PACKAGE,
    PYTHON,
    Cell,
    Figure,
    Run,
    Table,
    best_size,
    ratio,
)
from wording import duration, mark, number, speed_up, time_of

TOO_SLOW = "too slow"
_LADDER_SIZES = 10, 12, 14, 18
_KINDS_OF_WORK = "pairs tested", "bits ANDed", "products", "hits"
_KERNEL_NAMES = {"avx2": "AVX2", "avx512": "AVX-512", "neon": "NEON"}
_KERNEL_RUNG = "11. Package, "  # which is followed by the kernel's name


class Grid(NamedTuple):
    """A table of text, with a title."""

    title: str
    header: list[str]
    rows: list[list[str]]


def python_and_cython(run: Run) -> Grid:
    rows = []
    for n, row in run.table("ladder").items():
        python, cython = row.get(PYTHON), row.get(CYTHON)
        if python or cython:
            times = time_of(python), time_of(cython)
            rows.append([str(n), *times, speed_up(ratio(python, cython))])
    header = ["N", "Python", "Cython", "Speed-up"]
    return Grid("The same backtracker, in Python and in Cython", header, rows)


def rivals(run: Run, escape: Callable[[str], str]) -> Grid:
    """Lay out the user's programs. `escape` makes their names safe to print."""

    def outcome(name: str, n: int) -> str:
        fault = run.faults.get(name)
        if fault is None or n < fault.n:
            return time_of(run.table("rivals").get(n, {}).get(name), TOO_SLOW)
        return f"**{fault.kind}** at N = {n}" if n == fault.n else ""

    sizes = {*run.table("rivals"), *(fault.n for fault in run.faults.values())}
    if sizes:
        sizes |= {n for n, row in run.table("ladder").items() if PYTHON in row}
    rows = []
    for n in sorted(sizes):
        rungs, package = run.table("ladder").get(n, {}), run.table("count").get(n, {})
        ours = rungs.get(PYTHON), rungs.get(CYTHON), package.get(PACKAGE)
        theirs = [outcome(name, n) for name in run.rivals]
        rows.append([str(n), *theirs, *map(time_of, ours)])
    header = ["N", *map(escape, run.rivals), "Python", "Cython", "nqueens"]
    return Grid("Your programs", header, rows)


def _rung_names(run: Run) -> list[str]:
    return list({name: None for row in run.table("ladder").values() for name in row})


def _shown_rows(table: Table) -> Table:
    """Keep the few sizes that the ladder's table has room for."""
    sizes = [n for n in _LADDER_SIZES if n in table] or list(table)[-1:]
    return {n: table[n] for n in sizes}


def ladder_size(run: Run, *names: str) -> int | None:
    """Choose the N at which to compare some rungs: if possible, one that is shown."""
    table = run.table("ladder")
    return best_size(_shown_rows(table), *names) or best_size(table, *names)


def ladder(run: Run) -> Grid:
    table, names = run.table("ladder"), _rung_names(run)
    shown = _shown_rows(table)
    rows = []
    for earlier, name in zip([None, *names], names, strict=False):
        if earlier == CYTHON:  # The next rung is plain Python again.
            earlier = PYTHON
        gain = ["", ""]
        if _follows(name, earlier) and (n := ladder_size(run, earlier, name)):
            gain = [speed_up(ratio(table[n][earlier], table[n][name])), str(n)]
        times = [time_of(row.get(name), TOO_SLOW) for row in shown.values()]
        rows.append([name, *times, *gain])
    header = ["Rung", *(f"N = {n}" for n in shown), "Gain", "At N"]
    return Grid("What each rung adds", header, rows)


def _follows(name: str, earlier: str | None) -> bool:
    """Say whether one rung is built on the other, with no unselected rung between."""
    if earlier is None:
        return False
    step = int(name.partition(".")[0]) - int(earlier.partition(".")[0])
    return step <= 1 or (earlier == PYTHON and step == 2)


def work(run: Run) -> Grid:
    """Lay out the steps that each rung of the colour split counts as it runs."""
    table = run.table("ladder")
    names = [
        name
        for name in _rung_names(run)
        if any(name in row and row[name].work for row in table.values())
    ]
    n = max((n for n, row in table.items() if row.keys() >= set(names)), default=None)
    rows = []
    for name in names:
        amounts = [table[n][name].work.get(kind) for kind in _KINDS_OF_WORK]
        rows.append([name, *(f"{amount:,}" if amount else "" for amount in amounts)])
    header = ["Rung", *(kind[0].upper() + kind[1:] for kind in _KINDS_OF_WORK)]
    return Grid(f"The work that each rung does, at N = {n}", header, rows)


def idea_steps(run: Run) -> tuple[int | None, dict[str, Cell]]:
    """Return the N at which the core's ideas were timed, and the time after each."""
    if not run.table("ideas"):
        return None, {}
    ((n, switched_off),) = run.table("ideas").items()
    steps = dict(switched_off)
    for name, cell in run.table("ladder").get(n, {}).items():
        if name.startswith(_KERNEL_RUNG):
            kernel = name.removeprefix(_KERNEL_RUNG)
            if kernel == "portable":
                steps[ideas.LAST_IDEA] = cell
            else:
                steps[f"{_KERNEL_NAMES.get(kernel, kernel)} vectors"] = cell
    return n, steps


def core_ideas(run: Run) -> Grid:
    n, steps = idea_steps(run)
    cells = list(steps.values())
    rows = []
    for earlier, (name, cell) in zip([None, *cells], steps.items(), strict=False):
        in_all = ratio(cells[0], cell) if earlier else None
        gains = speed_up(ratio(earlier, cell)), speed_up(in_all)
        rows.append([name, time_of(cell), *gains])
    header = ["Idea", f"Time at N = {n}", "Gain", "Gain so far"]
    return Grid("What each idea gains in the compiled core", header, rows)


def package(run: Run) -> Grid:
    header, rows = ["N"], []
    for method in "Backtrack", "Split":
        header += [f"{method}, pure Python", f"{method}, compiled", "Speed-up"]
    for n, row in run.table("count").items():
        line = []
        for method in "backtrack", "split":
            pure, compiled = row.get(f"Python {method}"), row.get(f"Cython {method}")
            line += [time_of(pure, TOO_SLOW if compiled else ""), time_of(compiled)]
            line.append(speed_up(ratio(pure, compiled)))
        if any(line):
            rows.append([str(n), *line])
    return Grid("The package, with and without its compiled core", header, rows)


def kernels(run: Run) -> Grid:
    table = run.table("kernels")
    names = list({name: None for row in table.values() for name in row})
    ours = [name for name in reversed(names) if name != NUMBA]  # The best is first.
    header = ["N", *ours]
    rows = [
        [str(n), *(time_of(row.get(name)) for name in ours)] for n, row in table.items()
    ]
    if NUMBA in names:
        header += ["Numba", "Speed-up over Numba"]
        for line, row in zip(rows, table.values(), strict=True):
            best = row.get(ours[0]) if ours else None
            line += [time_of(row.get(NUMBA)), speed_up(ratio(row.get(NUMBA), best))]
    return Grid("Vector kernels", header, rows)


def threads(run: Run) -> Grid:
    n, row = next(iter(run.table("threads").items()), (None, {}))
    rows = [
        [
            name,
            time_of(cell),
            speed_up(ratio(row.get("1"), cell)) if name != "1" else "",
        ]
        for name, cell in row.items()
    ]
    return Grid(f"Threads, at N = {n}", ["Threads", "Time", "Speed-up"], rows)


def listing(run: Run) -> Grid:
    n, row = next(iter(run.table("listing").items()), (None, {}))
    rows = [[name, time_of(cell)] for name, cell in row.items()]
    return Grid(f"Listing every board, at N = {n}", ["How", "Time"], rows)


def boards(run: Run) -> Grid:
    rows = []
    for job, row in run.table("boards").items():
        # The count is timed before `sample`, but `sample` is the subject of its row.
        (name, cell), *others = sorted(row.items(), key=lambda e: "alone" in e[0])
        other_name, other = others[0] if others else ("", None)
        line = [name, time_of(cell), other_name, time_of(other)]
        rows.append([job, *line, speed_up(ratio(other, cell))])
    header = ["Job", "With", "Time", "Against", "Its time", "Speed-up"]
    return Grid("Samples, arrays and large boards", header, rows)


def puzzles(run: Run) -> Grid:
    by_size = defaultdict(list)
    for name, row in run.table("puzzles").items():
        by_size[int(name.partition("/")[0])].append(row)
    groups = sorted(by_size.items())
    if len(groups) > 1:
        groups.append(("all", list(run.table("puzzles").values())))
    rows = []
    for n, group in groups:
        ours, theirs = _total(group, "nqueens"), _total(group, "CP-SAT")
        line = [str(n), str(len(group))]
        line += [duration(t.value) + mark(t) if t else "" for t in (ours, theirs)]
        cells = [row["nqueens"] for row in group if "nqueens" in row]
        slowest = max(cells, key=lambda cell: cell.time.value, default=None)
        line.insert(3, time_of(slowest))
        gain = None
        if ours and theirs:
            gain = Figure(theirs.value / ours.value, ours.noisy or theirs.noisy)
        rows.append([*line, speed_up(gain)])
    header = ["N", "Puzzles", "nqueens", "Its slowest", "CP-SAT", "Speed-up"]
    return Grid("Puzzles", header, rows)


def _total(rows: list[dict[str, Cell]], solver: str) -> Figure | None:
    if not all(solver in row for row in rows):
        return None
    times = [row[solver].time for row in rows]
    return Figure(sum(t.value for t in times), noisy=any(t.noisy for t in times))


def memory(run: Run) -> Grid:
    rows = [
        [f"`{call}`", f"{number(size / 1e6)} MB"] for call, size in run.peaks.items()
    ]
    return Grid("Peak memory", ["Call", "Peak"], rows)

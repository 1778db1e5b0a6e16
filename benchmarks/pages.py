"""Writes a run, or the difference between two, as Markdown."""

from collections.abc import Iterable, Iterator
from statistics import median

from results import Cell, Run, Table

CHART_NAME = "performance.svg"


def duration(seconds: float) -> str:
    for name, size in ("s", 1), ("ms", 1e-3):
        if seconds >= size:
            return f"{figure(seconds / size)} {name}"
    return f"{figure(seconds * 1e6)} µs"


def figure(value: float) -> str:
    """Give three significant digits."""
    rounded = float(f"{value:.3g}")
    return f"{rounded:,.{0 if rounded >= 100 else 1 if rounded >= 10 else 2}f}"


def _time(cell: Cell | None) -> str:
    return duration(cell.seconds) if cell else ""


def _ratio(slow: Cell | None, fast: Cell | None) -> str:
    return f"{figure(slow.seconds / fast.seconds)}×" if slow and fast else ""


def markdown_table(header: Iterable[object], rows: Iterable[Iterable[object]]) -> str:
    header = list(header)
    lines = [header, ["---"] + ["---:"] * (len(header) - 1), *rows]
    return "\n".join(f"| {' | '.join(map(str, line))} |" for line in lines)


def _rounds(table: Table) -> str:
    cells = [cell for row in table.values() for cell in row.values()]
    counts = [len(cell.rounds) for cell in cells]
    spreads = [cell.spread for cell in cells if len(cell.rounds) > 1]
    if not spreads:
        return "Rounds: 1."
    return (
        f"Rounds: {min(counts)} to {max(counts)}. "
        f"Spread: typically {median(spreads):.0%}, at most {max(spreads):.0%}."
    )


def entrants_in(table: Table) -> list[str]:
    """Name the user's own counters, which alone have a colon."""
    return [name for name in next(iter(table.values())) if ":" in name]


def _count(table: Table) -> Iterator[str]:
    yield "## Cython against pure Python"
    yield (
        "One thread. Each speed-up is Python's time over Cython's. The textbook "
        "backtracker keeps three Python sets, and runs once from N = 13."
    )
    yield f"![Time against N, on a log scale]({CHART_NAME})"
    methods = "backtrack", "split"
    entrants = entrants_in(table)
    header = ["N", *(f"`{name}`" for name in entrants), "Textbook sets"]
    for method in methods:
        header += [f"Python {method}", f"Cython {method}", "Speed-up"]
    rows = []
    for n, row in table.items():
        rows.append(
            [n, *(_time(row.get(name)) for name in [*entrants, "Textbook sets"])]
        )
        for method in methods:
            python, cython = row[f"Python {method}"], row[f"Cython {method}"]
            rows[-1] += [_time(python), _time(cython), _ratio(python, cython)]
    yield markdown_table(header, rows)
    if entrants:
        yield "A blank means that the counter had become too slow to run."


def _kernels(table: Table) -> Iterator[str]:
    yield "## Vector backends"
    yield "The split on one thread, on each kernel that this CPU can run."
    numba = "Numba backtrack"
    names = list(next(iter(table.values())))
    best = next(name for name in names if name != numba)
    names.sort(key=numba.__eq__)
    rows = [
        [n, *(_time(row.get(name)) for name in names)]
        + [_ratio(row.get(numba), row[best])] * (numba in names)
        for n, row in table.items()
    ]
    yield markdown_table(
        ["N", *names] + [f"{best} against Numba"] * (numba in names), rows
    )


def _threads(table: Table) -> Iterator[str]:
    ((n, row),) = table.items()
    yield f"## Threads, at N = {n}"
    rows = [[name, _time(cell), _ratio(row["1"], cell)] for name, cell in row.items()]
    yield markdown_table(["Threads", "Time", "Speed-up"], rows)


def _listing(table: Table) -> Iterator[str]:
    ((n, row),) = table.items()
    yield f"## Listing every board, at N = {n}"
    yield "The commands' times include starting Python."
    yield markdown_table(
        ["How", "Time"], [[name, _time(cell)] for name, cell in row.items()]
    )


def _boards(table: Table) -> Iterator[str]:
    yield "## Samples, arrays and large boards"
    yield "One thread. The ratio is the second time over the first."
    rows = []
    for job, row in table.items():
        (ours, first), (other, second) = row.items()
        rows.append(
            [job, ours, _time(first), other, _time(second), _ratio(second, first)]
        )
    yield markdown_table(["Job", "With", "Time", "Against", "Time", "Ratio"], rows)


def _memory(peaks: dict[str, int]) -> Iterator[str]:
    yield "## Peak memory"
    yield "The resident size of the whole process."
    rows = [[f"`{call}`", f"{size / 1e6:.0f} MB"] for call, size in peaks.items()]
    yield markdown_table(["Call", "Peak"], rows)


def _puzzles(table: Table) -> Iterator[str]:
    yield "## Puzzles"
    yield (
        "`solve` against one thread of OR-Tools CP-SAT, which has a Boolean for each "
        "open square. Times are totals over the instances."
    )
    sizes: dict[object, list[dict[str, Cell]]] = {}
    for name, row in table.items():
        sizes.setdefault(int(str(name).partition("/")[0]), []).append(row)
    rows = []
    for n, group in [*sorted(sizes.items()), ("all", list(table.values()))]:
        ours, theirs = (
            Cell([sum(row[name].seconds for row in group)])
            if name in group[0]
            else None
            for name in ("nqueens", "CP-SAT")
        )
        slowest = duration(max(row["nqueens"].seconds for row in group))
        rows.append(
            [n, len(group), _time(ours), slowest, _time(theirs), _ratio(theirs, ours)]
        )
    yield markdown_table(
        ["N", "Instances", "nqueens", "Its slowest", "CP-SAT", "Speed-up"], rows
    )


_SECTIONS = {
    "count": _count,
    "kernels": _kernels,
    "threads": _threads,
    "listing": _listing,
    "boards": _boards,
    "puzzles": _puzzles,
}


def report(run: Run) -> str:
    """Return the whole report."""
    parts = [
        "# Performance",
        "`python benchmarks/report.py` wrote this page. Each time is the median of "
        "rounds taken in several passes over the whole suite, so that the things "
        "compared are interleaved, and every answer was checked. The spread is the "
        "interquartile range over the median.",
        "\n".join(f"- {name}: {value}" for name, value in run.setting.items()),
    ]
    for name, section in _SECTIONS.items():
        if name in run.tables:
            parts += [*section(run.tables[name]), _rounds(run.tables[name])]
    if run.peaks:
        parts += _memory(run.peaks)
    return "\n\n".join(parts) + "\n"


def comparison(old: Run, new: Run) -> str:
    """Return a table of the benchmarks that both runs have."""
    rows = []
    for name, table in new.tables.items():
        for row, cells in table.items():
            for column, after in cells.items():
                if before := old.tables.get(name, {}).get(row, {}).get(column):
                    spread = f"{max(before.spread, after.spread):.0%}"
                    times = _time(before), _time(after), _ratio(before, after)
                    rows.append([f"{name}, {row}, {column}", *times, spread])
    settings = [[key, old.setting.get(key, ""), v] for key, v in new.setting.items()]
    return "\n\n".join(
        [
            markdown_table(["", "Old", "New"], settings),
            markdown_table(["Benchmark", "Old", "New", "Speed-up", "Spread"], rows),
            "These runs were not interleaved, so a busy machine can explain any ratio "
            "here. To judge a change, use `--against`.",
        ]
    )

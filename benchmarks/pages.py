"""Writes a run, or the difference between two, as Markdown."""

import re
from collections.abc import Iterable, Iterator
from statistics import median

from results import Cell, Run, Table

LEFT_OUT = "too slow"
_PYTHON, _CYTHON = "3. Mirror", "4. Cython"
_WORK = "pairs tested", "bits ANDed", "products", "hits"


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


def plain(text: str) -> str:
    """Put a user's text on one line, with nothing that cannot be printed."""
    return "".join(c if c.isprintable() else " " for c in text)


def as_text(text: str) -> str:
    """Write a user's text so that Markdown finds nothing in it."""
    if re.fullmatch(r"[\w.-]+:[\w.]+", text):
        return f"`{text}`"
    return re.sub(
        r"[][\\`*_<>&|~$#@:!]|(?<=www)\.", lambda m: f"&#{ord(m[0])};", plain(text)
    )


def _paced(cell: Cell | None) -> str:
    return _time(cell) or LEFT_OUT


def common_size(ladder: Table, names: Iterable[str]) -> int:
    """Return the largest N at which all of these rungs were timed."""
    return max(n for n, row in ladder.items() if row.keys() >= set(names))


def _like_for_like(ladder: Table) -> Iterator[str]:
    n = common_size(ladder, [_PYTHON, _CYTHON])
    yield "## The same backtracker, in Python and in Cython"
    yield (
        f"**Cython alone makes it {_ratio(ladder[n][_PYTHON], ladder[n][_CYTHON])} as "
        f"fast**, at N = {n}. These are rungs 3 and 4 of the ladder below: one bitmask "
        "backtracker, line for line, without and with C types."
    )
    pairs = {size: (row.get(_PYTHON), row.get(_CYTHON)) for size, row in ladder.items()}
    rows = [
        [size, *map(_paced, pair), _ratio(*pair)]
        for size, pair in pairs.items()
        if size <= 14 and (size % 2 == 0 or size == n)
    ]
    yield markdown_table(["N", "Python", "Cython", "Speed-up"], rows)


def _ladder(ladder: Table) -> Iterator[str]:
    names = list(ladder[min(ladder)])
    yield "## What each rung adds"
    yield (
        "Each program in `benchmarks/ladder/` is one idea away from an earlier one. "
        "Its gain is that one's time over its own, at the largest N that both reached, "
        "so a gain below 1 is a loss. Rungs 5 to 10 are plain Python again, and rung 5 "
        "is set against rung 3."
    )
    yield "![Each rung's time, on a log scale](ladder.svg)"
    sizes = [n for n in ladder if n % 2 == 0 and n >= min(10, max(ladder) - 1)]
    rows = []
    for before, name in zip([None, *names], names, strict=False):
        rows.append([name, *(_paced(ladder[n].get(name)) for n in sizes), ""])
        if before := _PYTHON if before == _CYTHON else before:
            n = common_size(ladder, [before, name])
            rows[-1][-1] = f"{_ratio(ladder[n][before], ladder[n][name])} at {n}"
    yield markdown_table(["Rung", *(f"N = {n}" for n in sizes), "Gain"], rows)
    working = [name for name in names if ladder[min(ladder)][name].work]
    cells = ladder[n := common_size(ladder, working)]
    yield (
        "Pins, the dictionary and the sieve pay only in compiled code. This is the "
        f"work that each rung of the split does at N = {n}."
    )
    rows = [
        [
            name,
            *(f"{w:,}" if (w := cells[name].work.get(kind)) else "" for kind in _WORK),
        ]
        for name in working
    ]
    yield markdown_table(["Rung", *(k[0].upper() + k[1:] for k in _WORK)], rows)


def _count(run: Run) -> Iterator[str]:
    def rival(name: str, n: int) -> str:
        if name not in run.faults or n < run.faults[name].n:
            return _paced(run.tables["count"][n].get(name))
        return f"**{run.faults[name].kind}** at N = {n}" * (n == run.faults[name].n)

    yield "## The compiled core against the pure-Python fallback"
    yield (
        "This is what a C compiler gains a user of the package, on one thread. It is "
        "not like for like: the core's backtracker is a rewrite without branches, and "
        "its split has pins, dictionaries and vectors that the fallback lacks."
    )
    yield "![Time against N, on a log scale](performance.svg)"
    header = ["N", *map(as_text, run.rivals), "Textbook sets"]
    for method in "backtrack", "split":
        header += [f"Fallback {method}", f"Core {method}", "Ratio"]
    rows = []
    for n, row in run.tables["count"].items():
        rows.append([n, *(rival(name, n) for name in run.rivals)])
        rows[-1].append(_paced(row.get("Textbook sets")))
        for method in "backtrack", "split":
            pair = row.get(f"Python {method}"), row.get(f"Cython {method}")
            rows[-1] += [*map(_paced, pair), _ratio(*pair)]
    yield markdown_table(header, rows)
    if run.faults:
        yield "These counters failed, and were dropped from there on:"
        yield "\n".join(
            f"- Rival {as_text(name)}, {kind} at N = {n}: {as_text(detail)}"
            for name, (n, kind, detail) in run.faults.items()
        )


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
    "kernels": _kernels,
    "threads": _threads,
    "listing": _listing,
    "boards": _boards,
    "puzzles": _puzzles,
}


def report(run: Run) -> str:
    """Return the whole report."""
    method = [
        "## How it was measured",
        "`python benchmarks/report.py` wrote this page. Each time is the median of "
        "the rounds from every pass over the suite, in which the things "
        "compared are interleaved, and every answer was checked. The spread is the "
        f'interquartile range over the median. A cell that says "{LEFT_OUT}" was left '
        "out to save time, and no figure is extrapolated.",
        "\n".join(f"- {name}: {value}" for name, value in run.setting.items()),
    ]
    parts = [
        "# Performance",
        *_like_for_like(ladder := run.tables["ladder"]),
        *_ladder(ladder),
        _rounds(ladder),
        *_count(run),
        _rounds(run.tables["count"]),
    ]
    for name, section in _SECTIONS.items():
        if name in run.tables:
            parts += [*section(run.tables[name]), _rounds(run.tables[name])]
    if run.peaks:
        parts += _memory(run.peaks)
    return "\n\n".join(parts + method) + "\n"


def comparison(old: Run, new: Run) -> str:
    """Return a table of the benchmarks that both runs have."""
    rows = []
    for name, table in new.tables.items():
        for row, cells in table.items():
            for column, after in cells.items():
                if before := old.tables.get(name, {}).get(row, {}).get(column):
                    spread = f"{max(before.spread, after.spread):.0%}"
                    times = _time(before), _time(after), _ratio(before, after)
                    rows.append(
                        [
                            f"{name}, {row}, "
                            + (as_text(column) if name == "count" else column),
                            *times,
                            spread,
                        ]
                    )
    settings = [[key, old.setting.get(key, ""), v] for key, v in new.setting.items()]
    return "\n\n".join(
        [
            markdown_table(["", "Old", "New"], settings),
            markdown_table(["Benchmark", "Old", "New", "Speed-up", "Spread"], rows),
            "These runs were not interleaved, so a busy machine can explain any ratio "
            "here. To judge a change, use `--against`.",
        ]
    )

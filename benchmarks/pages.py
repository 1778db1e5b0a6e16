"""Writes a run, or the difference between two runs, as Markdown."""

from collections.abc import Iterator
from statistics import median

import grids
from grids import TOO_SLOW, Grid
from results import (
    AFTER_ANOTHER_BOARD,
    CYTHON,
    FEWEST_ROUNDS,
    PYTHON,
    Figure,
    Run,
    best_size,
    ratio,
    spread,
)
from wording import (
    NOISY,
    NOISY_NOTE,
    as_text,
    markdown_table,
    speed_up,
    time_of,
    times_as_fast,
)

# The page blames the branch predictor only if its own check shows this large an effect.
_CLEAR_EFFECT = 1.2
_SMALLEST_BOARD_FOR_IDEAS = 16


def report(run: Run) -> str:
    """Return the whole report."""
    paragraphs = [
        "# Performance",
        *_python_and_cython(run),
        *_rivals(run),
        *_ladder(run),
        *_ideas(run),
        *_section(
            grids.package(run),
            "This is what a C compiler gains a user of the package, on one thread. "
            "Without one, the package falls back on pure Python. The two are not the "
            "same program: the compiled backtracker is rewritten to avoid branches, "
            "and the compiled colour split has the ideas in the table above.",
        ),
        *_section(
            grids.kernels(run),
            "A kernel is the colour split's inner loops, compiled for one instruction "
            "set. These times are for one thread. If Numba is installed, it compiles "
            "the same backtracker as Cython does in the first table.",
        ),
        *_section(grids.threads(run)),
        *_section(grids.listing(run), "The commands' times include starting Python."),
        *_section(
            grids.boards(run),
            "These run on one thread. The speed-up is the second time over the first.",
        ),
        *_section(
            grids.puzzles(run),
            "This is `solve` against one thread of OR-Tools CP-SAT, if it is "
            "installed, with a Boolean variable for each open square. "
            f"{run.puzzle_source} Each time is a total over the puzzles, and the "
            "speed-up is the ratio of the totals. A slow puzzle is timed only once, "
            f"which is enough to earn the mark {NOISY}.",
        ),
        *_section(grids.memory(run), "This is the resident size of the whole process."),
        *_method(run),
    ]
    return "\n\n".join(paragraphs) + "\n"


def _section(grid: Grid, *introduction: str) -> Iterator[str]:
    if grid.rows:
        yield f"## {grid.title}"
        yield from introduction
        yield markdown_table(grid.header, grid.rows)


def _python_and_cython(run: Run) -> Iterator[str]:
    ladder = run.table("ladder")
    n = best_size(ladder, PYTHON, CYTHON)
    headline = ratio(ladder[n][PYTHON], ladder[n][CYTHON])
    yield from _section(
        grids.python_and_cython(run),
        f"**Cython is {times_as_fast(headline)} as Python**, at N = {n}. Both run the "
        "same bitmask backtracker, line for line. The Cython version only adds C "
        "types, and is compiled.",
        "![Python's and Cython's times against N](performance.svg)",
    )
    yield from _branch_prediction(run)
    yield NOISY_NOTE


def _branch_prediction(run: Run) -> Iterator[str]:
    """Explain the larger speed-ups on small boards, if this run's check shows why."""
    for n, row in run.table("prediction").items():
        rungs = run.table("ladder")[n]
        repeated = ratio(rungs[PYTHON], rungs[CYTHON])
        fresh = ratio(rungs[PYTHON], row[AFTER_ANOTHER_BOARD])
        check = (
            f"When a larger board is counted before each Cython call, the speed-up at "
            f"N = {n} is {speed_up(fresh)} instead of {speed_up(repeated)}."
        )
        if repeated.value > _CLEAR_EFFECT * fresh.value:
            yield (
                "Small boards flatter Cython, because they are timed by counting them "
                "again and again, and the CPU's branch predictor can learn a short "
                f"search by heart. {check} On the very smallest boards, much of "
                "Cython's time is the cost of calling it."
            )
        else:
            yield (
                "Some CPUs speed up on a small board that is counted again and again, "
                f"but this run shows little of that. {check}"
            )


def _rivals(run: Run) -> Iterator[str]:
    notes = [
        "Each call of these programs ran in a new process, so that no result could "
        "carry over. A first call is a little slower than a repeated one, which "
        "matters on the smallest boards. "
        '"Python" and "Cython" are the backtracker above, and "nqueens" is the '
        "package's colour split on one thread."
    ]
    if run.commands:
        names = ", ".join(map(as_text, run.commands))
        notes.append(
            f"These are whole programs, whose times include start-up: {names}."
        )
    waited = {
        name
        for row in run.table("rivals").values()
        for name, cell in row.items()
        if cell.by_wall_clock and name not in run.commands
    }
    if waited:
        names = ", ".join(as_text(name) for name in run.rivals if name in waited)
        notes.append(
            f"These functions were timed, at some N, by the wall clock: {names}."
        )
    notes.append("![Each program's time against N](rivals.svg)")
    yield from _section(grids.rivals(run, as_text), *notes)
    if run.faults:
        yield "These programs failed, and were not run on larger boards:"
        yield "\n".join(
            f"- Rival {as_text(name)}, {kind} at N = {n}: {as_text(detail)}"
            for name, (n, kind, detail) in run.faults.items()
        )


def _ladder(run: Run) -> Iterator[str]:
    yield from _section(
        grids.ladder(run),
        "The ladder, in `benchmarks/ladder/`, is a series of short programs that leads "
        "from the textbook backtracker to this package. Each program, or rung, adds "
        "one idea. The chart shows the main steps.",
        "![The time after each main step, on a log scale](ladder.svg)",
        "A rung's gain is its speed-up over the rung before it, so a gain below 1 is a "
        "loss. Rungs 3 and 4 are the Python and the Cython of the first table. Rung 5 "
        "goes back to plain Python, and so is compared with rung 3. It starts the "
        "colour split, which places the queens on dark and light squares separately.",
    )
    work = grids.work(run)
    yield (
        "Rungs 8 to 10 cut the work, as the next table shows. In Python that saves "
        "little or no time, because the interpreter's overhead outweighs it. The next "
        f"section shows what they gain once compiled. {work.title}:"
    )
    yield markdown_table(work.header, work.rows)


def _ideas(run: Run) -> Iterator[str]:
    introduction = (
        "This is the package on one thread, first with three of its ideas switched "
        "off and no vector instructions. Each row then adds one idea to the row "
        "above. Pins are rung 8, and the sieve is rung 10. Partners are two pieces of "
        "work that mirror each other, so that only one need be done. The "
        "dictionary, rung 9, cannot be switched off, so it "
        "has no row of its own."
    )
    n, _ = grids.idea_steps(run)
    if n is not None and n < _SMALLEST_BOARD_FOR_IDEAS:
        introduction += " The ideas are made for larger boards than this run's."
    chart = "![The time after each idea](ideas.svg)"
    yield from _section(grids.core_ideas(run), introduction, chart)


def _method(run: Run) -> Iterator[str]:
    cells = {
        cell
        for table in run.tables.values()
        for row in table.values()
        for cell in row.values()
    }
    rounds = [len(cell.rounds) for cell in cells]
    spreads = [spread(c.rounds) for c in cells if len(c.rounds) >= FEWEST_ROUNDS]
    if all(cell.by_wall_clock for cell in cells):
        clocks = "All times are wall-clock times, as no precise CPU clock was in use."
    else:
        clocks = (
            "Work on one thread is timed by the CPU time that it uses. Several "
            "threads, whole programs, and rivals that sleep or wait are timed by the "
            "wall clock."
        )
    yield "## How it was measured"
    yield (
        "`python benchmarks/report.py` wrote this page, and checked every answer. The "
        "calls that are compared take turns, in rounds whose order alternates. Within "
        "its turn, a fast call is repeated for a few milliseconds or more, and its "
        f"time is the average. A slow call takes part in fewer rounds. {clocks}"
    )
    yield (
        "A time is the median over the rounds. A speed-up is the median of the ratios "
        "within each round, so it can differ a little from the ratio of the two "
        "printed times. A call is measured once, and shows the same figure wherever it "
        f'appears. A cell that says "{TOO_SLOW}" was left out to save time, and no '
        "figure is extrapolated."
    )
    counted = f"Each call had from {min(rounds)} to {max(rounds)} rounds."
    if spreads:
        counted += f" The typical spread of a time was {median(spreads):.0%}."
    yield (
        "The spread is the interquartile range over the median, or the whole range if "
        f"there are only three rounds. {counted}"
    )
    if any(cell.disturbed for cell in cells):
        yield (
            "**The machine was busy** during this run. That lengthens wall-clock "
            f"times, so those that it affected are marked {NOISY}."
        )
    yield "\n".join(f"- {name}: {value}" for name, value in run.setting.items())


def comparison(old: Run, new: Run) -> str:
    """Return a table of the benchmarks that both runs have."""
    rows, unmatched = [], 0
    for name, table in new.tables.items():
        for row, cells in table.items():
            for column, after in cells.items():
                before = old.table(name).get(row, {}).get(column)
                if before is None:
                    unmatched += 1
                    continue
                gain = Figure(
                    before.time.value / after.time.value,
                    noisy=before.time.noisy or after.time.noisy,
                )
                widest = max(spread(before.rounds), spread(after.rounds))
                widest_text = f"{widest:.0%}" if widest else ""  # One round has none.
                label = f"{name}, {row}, {column}"
                if name == "rivals":  # This label holds the user's own text.
                    label = f"{name}, {row}, {as_text(column)}"
                elif name == "puzzles":
                    label = as_text(label)
                times = time_of(before), time_of(after)
                rows.append([label, *times, speed_up(gain), widest_text])
    settings = [
        [name, old.setting.get(name, ""), new.setting.get(name, "")]
        for name in new.setting | old.setting
    ]
    return "\n\n".join(
        [
            markdown_table(["", "Old", "New"], settings),
            markdown_table(["Benchmark", "Old", "New", "Speed-up", "Spread"], rows),
            f"Benchmarks of the new run that the old one lacks: {unmatched}.",
            NOISY_NOTE,
            "These two runs did not take turns, so a busy machine can explain any "
            "ratio here. Up to release 0.3, every time was a wall-clock time. To judge "
            "a change to the code, use `--against`.",
        ]
    )

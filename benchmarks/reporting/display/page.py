"""Writes a run as a page of Markdown."""

from collections.abc import Iterator
from statistics import median

from nqueens._timing import FEWEST_ROUNDS, spread
from reporting.display import tables
from reporting.display.tables import Grid
from reporting.display.text import (
    NOISY,
    NOISY_NOTE,
    as_text,
    markdown_table,
    times_as_fast,
)
from reporting.results import (
    COMMAND,
    CYTHON,
    FUNCTION,
    PYTHON,
    SMALLEST_SPLIT_BOARD,
    Run,
    best_size,
    ratio,
)


def write(run: Run, quick: bool) -> str:
    """Return the report. A quick one has only what a class can follow."""
    paragraphs = [
        "# Performance",
        *_python_and_cython(run),
        *_rivals(run),
        *_section(
            tables.core_and_fallback(run),
            "This is `nqueens.count(N)` on one thread. If the package is installed "
            "without a C compiler, it falls back on pure Python. On larger boards, "
            "both use a better algorithm than the backtracker above. The compiled "
            "core also has vector instructions and more shortcuts.",
        ),
        *_section(
            tables.main_steps(run),
            "Each row adds one idea to the row above. The last is `nqueens.count`. "
            f"From N = {SMALLEST_SPLIT_BOARD} it counts the solutions in bulk, without "
            "visiting each one.",
            "![The time after each main step, on a log scale](ladder.svg)",
        ),
        *([] if quick else _details(run)),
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
        tables.python_and_cython(run),
        f"**Cython is {times_as_fast(headline)} as Python**, at N = {n}. Both run the "
        "same backtracker, with bitmasks and mirror symmetry, line for line. The "
        "Cython version only adds C types, and is compiled. On the smallest boards, "
        "most of its time is the cost of calling it.",
        "![Python's and Cython's times against N](performance.svg)",
    )
    yield NOISY_NOTE


def _rivals(run: Run) -> Iterator[str]:
    if not run.rivals:
        return
    yield "## Your programs"
    yield "![Each program's time against N](rivals.svg)"
    for kind, explanation in [
        (
            FUNCTION,
            "Each function is timed on its first call in a new process, and so is "
            "`nqueens.count`. That leaves out starting Python and the `import`. It "
            "includes the parts that nqueens loads on first use, which are most of its "
            "time on small boards.",
        ),
        (
            COMMAND,
            "Each command is timed from its start to its exit, and so is the command "
            "`nqueens`.",
        ),
    ]:
        if kind in run.rivals.values():
            grid = tables.rivals(run, kind)
            yield explanation
            yield markdown_table(grid.header, grid.rows)
    waited = [
        as_text(name)
        for name, kind in run.rivals.items()
        if kind == FUNCTION
        and any(cell.by_wall_clock for cell in run.column("rivals", name).values())
    ]
    if waited:
        names = ", ".join(waited)
        yield f"These functions were timed, at some N, by the wall clock: {names}."
    if run.faults:
        yield "These programs failed, and were not run on larger boards:"
        yield "\n".join(
            f"- Rival {as_text(name)}, {kind} at N = {n}: {as_text(detail)}"
            for name, (n, kind, detail) in run.faults.items()
        )


def _details(run: Run) -> Iterator[str]:
    """Yield the sections that only a full report has."""
    yield from _section(
        tables.ladder(run),
        "The ladder, in `benchmarks/ladder/`, is a series of short programs that leads "
        "from the textbook backtracker to this package. Each program, or rung, adds "
        "one idea. Its gain is its speed-up over the rung before it, so a gain below 1 "
        "is a loss. Rung 5 goes back to plain Python, and so is compared with rung 3. "
        "It starts the colour split, which places the queens on dark and light squares "
        "separately. Only the package is timed above N = 14.",
    )
    yield from _section(
        tables.work(run),
        "Rungs 8 to 10 cut the work. In Python that saves little or no time, because "
        "the interpreter's overhead outweighs it. The next section shows what they "
        "gain once compiled.",
    )
    ideas = (
        "This is the package on one thread, first with three of its ideas switched "
        "off and no vector instructions. Each row then adds one idea to the row "
        "above. Pins are rung 8, and the sieve is rung 10. Partners are two "
        "joins that mirror each other, so that only one need be done. The dictionary, "
        "rung 9, cannot be switched off, so it has no row of its own."
    )
    if min(run.table("ideas")) < tables.SMALLEST_BOARD_FOR_IDEAS:
        ideas += " The ideas are made for larger boards than this run's."
    yield from _section(
        tables.ideas(run), ideas, "![The time after each idea](ideas.svg)"
    )
    yield from _section(
        tables.kernels(run),
        "A kernel is the colour split's inner loops, compiled for one instruction "
        "set. These times are for one thread. If Numba is installed, it compiles "
        "the same backtracker as Cython does in the first table.",
    )
    yield from _section(tables.threads(run))
    yield from _section(
        tables.listing(run), "The commands' times include starting Python."
    )
    yield from _section(
        tables.jobs(run),
        "These run on one thread. The speed-up is the second time over the first.",
    )
    yield from _section(
        tables.puzzles(run, "shapes", "Shaped puzzles"),
        "The open squares form a band, a diamond, a saltire or a disc, or lack a "
        "corner, a notch or a square hole. This is `solve` against one thread of "
        "OR-Tools CP-SAT, if it is installed, with a Boolean variable for each open "
        "square and `linearization_level=2`. Each time is a total over the puzzles.",
    )
    yield from _section(
        tables.puzzles(run, "puzzles", "Puzzles"),
        "This is `solve` against one thread of OR-Tools CP-SAT, if it is installed, "
        f"with a Boolean variable for each open square. {run.puzzle_source} Each time "
        "is a total over the puzzles, and each pass gives one round of those totals.",
    )
    yield from _section(
        tables.memory(run), "This is the resident size of the whole process."
    )


def _method(run: Run) -> Iterator[str]:
    cells = set(run.cells_by_place().values())
    if all(cell.by_wall_clock for cell in cells):
        clocks = "All times are by the wall clock, as there is no precise CPU clock."
    else:
        clocks = (
            "Work on one thread is timed by its CPU time. Several threads and whole "
            "programs are timed by the wall clock."
        )
    yield "## How it was measured"
    yield (
        "`python benchmarks/report.py` wrote this page, and checked every answer. The "
        "calls that are compared take turns, in rounds whose order alternates. Before "
        "each short call, the CPU is given other work, so that it cannot learn that "
        f"call by heart. {clocks}"
    )
    summary = (
        "A time is the median over the rounds. A speed-up is the median of the ratios "
        "within each round, so it can differ from the ratio of the two printed times. "
        "A figure's spread is the width of the middle half of its rounds, as a share "
        "of their median."
    )
    if spreads := [spread(c.rounds) for c in cells if len(c.rounds) >= FEWEST_ROUNDS]:
        summary += f" The typical spread of a time was {median(spreads):.0%}."
    yield summary
    if any(cell.disturbed for cell in cells):
        yield (
            "**The machine was busy** during this run. That lengthens wall-clock "
            f"times, so those that it affected are marked {NOISY}."
        )
    yield "\n".join(f"- {name}: {value}" for name, value in run.setting.items())

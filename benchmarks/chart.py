"""Draws the report's charts, as SVG for the page and as PNG for slides.

Each chart makes one point, and its title states that point.
"""

from itertools import cycle
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import grids
from results import (
    BITMASKS,
    CYTHON,
    PACKAGE,
    PYTHON,
    TEXTBOOK,
    Cell,
    Run,
    Table,
    best_size,
    ratio,
)
from wording import NOISY, duration, plain, shorten, time_of, times_as_fast

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_GREY, _ORANGE, _BLUE = "#555555", "#c8641b", "#1d63a8"
# Five colours and seven markers give 35 rivals a different look each.
_RIVAL_COLOURS = "#2a8a4a", "#a03a9a", "#b8222e", "#0f9ba8", "#8a7a00"
_RIVAL_MARKERS = "os^vDPX"
_SMALLEST_FAIR_BOARD = 12  # A CPU can learn a smaller board's branches by heart.
_LONGEST_NAME = 28  # of a rival, in characters

_SLIDE_INCHES, _SLIDE_DPI = (12.8, 7.2), 150  # which make 1920 by 1080 pixels
_FONT_SIZE = 24
_LOOK = {
    "font.size": _FONT_SIZE,
    "text.parse_math": False,  # A dollar sign in a rival's name is only a dollar sign.
    "svg.hashsalt": "",  # The same figures give the same file.
    "svg.fonttype": "none",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "grid.color": "#e4e4e4",
    "figure.constrained_layout.h_pad": 0.12,
    "figure.constrained_layout.w_pad": 0.2,
}

# A slide cannot explain the project's own words, so it says what each idea does.
_IDEA_LABELS = {
    "Bitsets and the dictionary": "Without these ideas",
    "Pins": "+ skip pairs that must clash",
    "The sieve": "+ visit only the rare matches",
    "Partners": "+ share mirror images' work",
}


class Words(NamedTuple):
    """The text above and below a chart."""

    title: str  # the point that the chart makes
    caption: str  # what was measured


def draw(run: Run, folder: Path) -> None:
    """Save each chart in both formats."""
    import matplotlib
    from matplotlib.figure import Figure
    from matplotlib.text import Text

    plots = {"performance": _python_and_cython, "ladder": _main_steps}
    if run.table("ideas"):
        plots["ideas"] = _ideas
    if run.rivals:
        plots["rivals"] = _rivals
    cpu = run.setting["CPU"].partition(" (family")[0]
    for name, plot in plots.items():
        with matplotlib.rc_context(_LOOK):
            figure = Figure(figsize=_SLIDE_INCHES, layout="constrained")
            title, caption = plot(run, figure.subplots())
            figure.suptitle(
                title, x=0.015, ha="left", size=28, weight="bold", wrap=True
            )
            caption += f"\nOur programs ran on one thread of {cpu}."
            if any(NOISY in text.get_text() for text in figure.findobj(Text)):
                caption += f" {NOISY} Too noisy to trust."
            figure.supxlabel(caption, x=0.015, ha="left", size=17, color=_GREY)
            figure.savefig(folder / f"{name}.svg", metadata={"Date": None})
            figure.savefig(folder / f"{name}.png", dpi=_SLIDE_DPI)


def _column(table: Table, name: str) -> dict[int, Cell]:
    return {n: row[name] for n, row in table.items() if name in row}


def _plot_line(axes: "Axes", cells: dict[int, Cell], **style: object) -> None:
    axes.plot(list(cells), [cell.time.value for cell in cells.values()], **style)


def _label_line_axes(axes: "Axes", sizes: list[int]) -> None:
    from matplotlib.ticker import LogLocator

    axes.set(yscale="log", xlabel="Board size N", xticks=sizes)
    axes.yaxis.set_major_locator(LogLocator(numticks=6))
    axes.yaxis.set_major_formatter(lambda seconds, _: duration(seconds, digits=1))
    axes.minorticks_off()
    axes.grid(axis="y")


def _python_and_cython(run: Run, axes: "Axes") -> Words:
    ladder = run.table("ladder")
    n = best_size(ladder, PYTHON, CYTHON)
    # The labels are nudged apart, in points, in case the two lines end close together.
    for label, name, colour, nudge in [
        ("Python", PYTHON, _ORANGE, 10),
        ("Cython", CYTHON, _BLUE, -10),
    ]:
        cells = _column(ladder, name)
        _plot_line(axes, cells, color=colour, linewidth=5, marker="o", markersize=11)
        axes.annotate(
            f"{label}\n{time_of(ladder[n][name])}",
            (n, ladder[n][name].time.value),
            xytext=(18, nudge),
            textcoords="offset points",
            va="center",
            color=colour,
            weight="bold",
        )
    _label_line_axes(axes, list(cells))
    axes.margins(y=0.1)
    gain = ratio(ladder[n][PYTHON], ladder[n][CYTHON])
    caption = (
        "Time for the same program to count all N-Queens solutions, on a log scale."
    )
    if n < _SMALLEST_FAIR_BOARD:
        caption += "\nSuch small boards can flatter Cython, so expect less at N = 14."
    return Words(f"Cython is {times_as_fast(gain)} as Python at N = {n}", caption)


def _bars(axes: "Axes", steps: dict[str, Cell], colours: list[str]) -> list[float]:
    """Draw a labelled bar for each step, from the top down, and return the times."""
    times = [cell.time.value for cell in steps.values()]
    bars = axes.barh(list(steps), times, color=colours, height=0.7)
    axes.bar_label(bars, list(map(time_of, steps.values())), padding=10, weight="bold")
    axes.invert_yaxis()
    axes.tick_params(axis="y", length=0, pad=12)
    return times


def _main_steps(run: Run, axes: "Axes") -> Words:
    ladder = run.table("ladder")
    n = grids.ladder_size(run, TEXTBOOK, BITMASKS)
    first, last = ladder[n][TEXTBOOK], run.table("count")[n][PACKAGE]
    steps = {
        "Textbook program in Python": first,
        "+ bitmasks": ladder[n][BITMASKS],
        "+ mirror symmetry": ladder[n][PYTHON],
        "+ Cython": ladder[n][CYTHON],
        "+ a better algorithm (nqueens)": last,
    }
    times = _bars(axes, steps, [_ORANGE] * 3 + [_BLUE] * 2)
    axes.set(xscale="log", xlim=(min(times) / 5, max(times) * 12))
    axes.xaxis.get_major_locator().set_params(numticks=4)
    axes.xaxis.set_major_formatter(lambda seconds, _: duration(seconds, digits=1))
    axes.minorticks_off()
    axes.grid(axis="x")
    caption = f"Time to count N = {n}, on a log scale. The blue bars are compiled code."
    if last.time.value > ladder[n][CYTHON].time.value:
        caption += "\nOn so small a board, nqueens spends most of its time setting up."
    title = f"Four steps make the count {times_as_fast(ratio(first, last))}"
    return Words(title, caption)


def _ideas(run: Run, axes: "Axes") -> Words:
    n, steps = grids.idea_steps(run)
    labelled = {
        _IDEA_LABELS.get(name, f"+ {name}"): cell for name, cell in steps.items()
    }
    times = _bars(axes, labelled, [_BLUE] * len(steps))
    axes.set(xlim=(0, max(times) * 1.3), xticks=[])
    axes.spines["bottom"].set_visible(False)
    first, *_, last = steps.values()
    return Words(
        f"These ideas make nqueens {times_as_fast(ratio(first, last))}",
        f"Time to count N = {n} in compiled code, by matching pairs of partial boards.",
    )


def _rivals(run: Run, axes: "Axes") -> Words:
    table, labels = run.table("rivals"), []
    # The rivals that worked come first, so that they get different colours.
    names = sorted(run.rivals, key=run.faults.__contains__)
    looks = zip(names, cycle(_RIVAL_COLOURS), cycle(_RIVAL_MARKERS))
    for name, colour, marker in looks:
        cells = _column(table, name)
        _plot_line(axes, cells, color=colour, marker=marker, linewidth=3, markersize=10)
        label = shorten(plain(name), _LONGEST_NAME)
        fault = run.faults.get(name)
        labels.append(f"{label} ({fault.kind})" if fault else label)
    package = _column(run.table("count"), PACKAGE)
    _plot_line(axes, package, color=_BLUE, linewidth=5)
    labels.append("nqueens")
    _label_line_axes(axes, list(package))
    axes.legend(
        axes.lines,
        labels,
        frameon=False,
        fontsize=min(20, 240 / len(labels)),  # A long list shrinks to fit the slide.
        loc="center left",
        bbox_to_anchor=(1, 0.5),
    )
    title, n = _verdict(run)
    caption = "Time to count all the solutions, on a log scale."
    if n is not None:
        caption += f" The title is for N = {n}."
    if run.commands:
        caption += "\nA command's time includes start-up."
    return Words(title, caption)


def _verdict(run: Run) -> tuple[str, int | None]:
    """Compare the package with the best rival, and say at which N.

    The best rival is the fastest of those that reached the largest board.
    """
    finishes = [
        (n, cell)
        for name in run.rivals
        if name not in run.faults
        for n, cell in _column(run.table("rivals"), name).items()
    ]
    if not finishes:
        return "Every one of your programs failed", None
    largest = max(n for n, _ in finishes)
    cells = [cell for n, cell in finishes if n == largest]
    theirs = min(cells, key=lambda cell: cell.time.value)
    ours = run.table("count")[largest][PACKAGE]
    rival = "best program" if len(run.rivals) > 1 else "program"
    if (gain := ratio(theirs, ours)).value >= 1:
        return f"nqueens is {times_as_fast(gain)} as your {rival}", largest
    return f"Your {rival} is {times_as_fast(ratio(ours, theirs))} as nqueens", largest

"""Draws the report's charts, as SVG for the page and as PNG for slides.

Each chart makes one point, and its title states that point.
"""

from itertools import cycle
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from nqueens._timing import Figure
from reporting.display import tables
from reporting.display.text import (
    NOISY,
    duration,
    mark,
    plain,
    shorten,
    time_of,
    times_as_fast,
)
from reporting.results import (
    COMMAND,
    CYTHON,
    FUNCTION,
    PYTHON,
    Cell,
    Run,
    best_size,
    ratio,
)

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_GREY, _ORANGE, _BLUE = "#555555", "#c8641b", "#1d63a8"
# Five colours and seven markers give 35 rivals a different look each.
_RIVAL_COLOURS = "#2a8a4a", "#a03a9a", "#b8222e", "#0f9ba8", "#8a7a00"
_RIVAL_MARKERS = "os^vDPX"
_LINE_STYLES = {FUNCTION: "solid", COMMAND: "dashed"}
_LEAST_LEAD = 1.15  # Two programs that are closer than this are called about as fast.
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
    "Bitsets and the dictionary": "Test every pair",
    "Pins": "+ skip pairs that must clash",
    "The sieve": "+ find the rare fits directly",
    "Partners": "+ reuse work for mirror images",
}


class Words(NamedTuple):
    """The text above and below a chart."""

    title: str  # the point that the chart makes
    caption: str  # what was measured


def draw(run: Run, folder: Path) -> None:
    """Save each chart in both formats."""
    import matplotlib
    from matplotlib.figure import Figure as Picture
    from matplotlib.text import Text

    plots = {"performance": _python_and_cython, "ladder": _main_steps}
    if run.table("ideas"):
        plots["ideas"] = _ideas
    if run.rivals:
        plots["rivals"] = _rivals
    cpu = run.setting["CPU"].partition(" (family")[0]
    for name, plot in plots.items():
        with matplotlib.rc_context(_LOOK):
            figure = Picture(figsize=_SLIDE_INCHES, layout="constrained")
            title, caption = plot(run, figure.subplots())
            figure.suptitle(
                title, x=0.015, ha="left", size=28, weight="bold", wrap=True
            )
            caption += f"\nMeasured on {cpu}."
            if any(NOISY in text.get_text() for text in figure.findobj(Text)):
                caption += f" {NOISY} Too noisy to trust."
            figure.supxlabel(caption, x=0.015, ha="left", size=17, color=_GREY)
            figure.savefig(folder / f"{name}.svg", metadata={"Date": None})
            figure.savefig(folder / f"{name}.png", dpi=_SLIDE_DPI)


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
        cells = run.column("ladder", name)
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
    n, steps = tables.main_step_cells(run)
    first, *_, cython, last = steps.values()
    times = _bars(axes, steps, [_ORANGE] * 3 + [_BLUE] * 2)
    axes.set(xscale="log", xlim=(min(times) / 5, max(times) * 12))
    axes.xaxis.get_major_locator().set_params(numticks=4)
    axes.xaxis.set_major_formatter(lambda seconds, _: duration(seconds, digits=1))
    axes.minorticks_off()
    axes.grid(axis="x")
    caption = f"Time for N = {n} on one thread, on a log scale. Blue is compiled code."
    if last.time.value > cython.time.value:
        caption += "\nOn so small a board, nqueens spends most of its time setting up."
    title = f"Four steps make the count {times_as_fast(ratio(first, last))}"
    return Words(title, caption)


def _ideas(run: Run, axes: "Axes") -> Words:
    n, steps = tables.idea_cells(run)
    labelled = {
        _IDEA_LABELS.get(name, f"+ test more at once ({name.split()[0]})"): cell
        for name, cell in steps.items()
    }
    times = _bars(axes, labelled, [_BLUE] * len(steps))
    axes.set(xlim=(0, max(times) * 1.3), xticks=[])
    axes.spines["bottom"].set_visible(False)
    first, *_, last = steps.values()
    caption = (
        "nqueens counts N-Queens solutions by testing which pairs of partial boards "
        "fit together.\nEach bar adds a shortcut to the bar above, and is the time "
        f"for N = {n} on one thread."
    )
    if n < tables.SMALLEST_BOARD_FOR_IDEAS:
        caption += (
            "\nThe shortcuts are made for larger boards, and gain little on this one."
        )
    title = f"These shortcuts make counting {times_as_fast(ratio(first, last))}"
    return Words(title, caption)


def _rivals(run: Run, axes: "Axes") -> Words:
    labels = []
    # The rivals that worked come first, so that they get different colours.
    names = sorted(run.rivals, key=run.faults.__contains__)
    for name, colour, marker in zip(
        names, cycle(_RIVAL_COLOURS), cycle(_RIVAL_MARKERS)
    ):
        look = {"color": colour, "linestyle": _LINE_STYLES[run.rivals[name]]}
        cells = run.column("rivals", name)
        _plot_line(axes, cells, marker=marker, linewidth=3, markersize=10, **look)
        label = shorten(plain(name), _LONGEST_NAME)
        fault = run.faults.get(name)
        labels.append(f"{label} ({fault.kind})" if fault else label)
    for kind in dict.fromkeys(run.rivals.values()):
        ours = run.column("ours", kind)
        _plot_line(axes, ours, color=_BLUE, linestyle=_LINE_STYLES[kind], linewidth=5)
        labels.append(tables.OURS[kind])
    _label_line_axes(axes, list(ours))
    axes.legend(
        axes.lines,
        labels,
        frameon=False,
        fontsize=min(20, 240 / len(labels)),  # A long list shrinks to fit the slide.
        loc="center left",
        bbox_to_anchor=(1, 0.5),
    )
    title, comparison = verdict(run)
    caption = "Time to count all the solutions, on a log scale."
    if FUNCTION in run.rivals.values():
        caption += " A solid line is a function's first call."
    if COMMAND in run.rivals.values():
        caption += "\nA dashed line is a whole program, including its start-up."
    return Words(title, f"{caption}\n{comparison}".rstrip())


def verdict(run: Run) -> Words:
    """Compare nqueens with the best rival, and say what was compared.

    Of the rivals that reached the largest board, the best is the one that comes closest
    to nqueens when that is timed in the same way.
    """
    leads = {name: lead for name in run.rivals if (lead := tables.lead_over(run, name))}
    if not leads:
        return Words("Every one of your programs failed", "")
    best = max(leads, key=lambda name: (leads[name][0], -leads[name][1].value))
    n, lead = leads[best]
    yours = "best program" if len(run.rivals) > 1 else "program"
    if lead.value >= _LEAST_LEAD:
        title = f"nqueens is {times_as_fast(lead)} as your {yours}"
    elif lead.value > 1 / _LEAST_LEAD:
        title = f"Your {yours} is about as fast{mark(lead)} as nqueens"
    else:
        their_lead = Figure(1 / lead.value, lead.noisy)
        title = f"Your {yours} is {times_as_fast(their_lead)} as nqueens"
    compared = (
        f"{shorten(plain(best), _LONGEST_NAME)} with {tables.OURS[run.rivals[best]]}"
    )
    return Words(f"{title} at N = {n}", f"The title compares {compared}.")

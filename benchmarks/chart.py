"""Draws the main table and the ladder, as SVG for pages and as PNG for slides."""

from itertools import cycle
from pathlib import Path

from pages import common_size, duration, plain
from results import Run

_GREY, _ORANGE, _BLUE = "#555555", "#c8641b", "#1d63a8"
# By column: its label, a colour for the language, and a line for the method.
_STYLES = {
    "Textbook sets": ("Textbook", _GREY, ":"),
    "Python backtrack": ("Fallback backtrack", _ORANGE, "--"),
    "Python split": ("Fallback split", _ORANGE, "-"),
    "Cython backtrack": ("Core backtrack", _BLUE, "--"),
    "Cython split": ("Core split", _BLUE, "-"),
}
_RIVAL_COLOURS = "#2a8a4a", "#a03a9a", "#b8222e", "#0f9ba8", "#8a7a00"
_RIVAL_MARKERS = "os^vDPX"  # seven and five give 35 different pairs
_LOOK = {
    "font.size": 18,
    "text.parse_math": False,
    "svg.hashsalt": "",
    "svg.fonttype": "none",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "grid.color": "#e4e4e4",
}


def draw(run: Run, folder: Path) -> None:
    """Save each chart in both formats."""
    import matplotlib
    from matplotlib.figure import Figure

    cpu = run.setting["CPU"].partition(" (")[0]
    for name, plot in ("performance", _times), ("ladder", _rungs):
        with matplotlib.rc_context(_LOOK):
            figure = Figure(figsize=(12.8, 7.2), layout="constrained")
            title = plot(run, figure.subplots())
            figure.suptitle(title, x=0.01, ha="left", size=24)
            figure.supxlabel(cpu, x=0.99, ha="right", size=13, color=_GREY)
            figure.savefig(folder / f"{name}.svg", metadata={"Date": None})
            figure.savefig(folder / f"{name}.png", dpi=150)


def _tick(seconds: float, _: object) -> str:
    return duration(seconds).replace(".00", "").replace(".0", "")


def _times(run: Run, axes) -> str:
    table, labels = run.tables["count"], []
    styles = {
        column: (label, {"color": colour, "linestyle": line, "linewidth": 3.5})
        for column, (label, colour, line) in _STYLES.items()
    }
    looks = zip(run.rivals, cycle(_RIVAL_COLOURS), cycle(_RIVAL_MARKERS))
    for name, colour, marker in looks:
        label = plain(name if len(name) <= 22 else f"{name[:12]}…{name[-9:]}")
        styles[name] = label, {"color": colour, "marker": marker, "markersize": 8}
    for column, (label, style) in styles.items():
        times = {n: row[column].seconds for n, row in table.items() if column in row}
        axes.plot(list(times), list(times.values()), **style)
        if fault := run.faults.get(column):
            labels.append(f"{label}: {fault.kind}" + f" at {fault.n}" * bool(times))
        else:
            labels.append(f"{label}: {duration(times[max(times)])} at {max(times)}")
    axes.set(yscale="log", xlabel="N", xticks=list(table))
    axes.yaxis.set_major_formatter(_tick)
    axes.minorticks_off()
    axes.grid(axis="y")
    size = min(18, 250 / len(labels))
    place = {"loc": "center left", "bbox_to_anchor": (1, 0.5)}
    axes.legend(axes.lines, labels, frameon=False, fontsize=size, **place)
    return "Time to count all the solutions, on one thread"


def _rungs(run: Run, axes) -> str:
    ladder = run.tables["ladder"]
    names = list(ladder[min(ladder)])
    n = common_size(ladder, names)
    times = [ladder[n][name].seconds for name in names]
    compiled = [name.startswith(("4.", "11.", "12.")) for name in names]
    bars = axes.barh(names, times, color=[_BLUE if c else _ORANGE for c in compiled])
    axes.bar_label(bars, list(map(duration, times)), padding=6)
    axes.set(xscale="log", xlim=(min(times) / 3, max(times) * 5))
    axes.invert_yaxis()
    axes.xaxis.set_major_formatter(_tick)
    axes.minorticks_off()
    axes.grid(axis="x")
    keys = [bars[0], bars[-1]], ["Python", "Compiled"]
    axes.legend(*keys, frameon=False, loc="lower right")
    return f"From the textbook program to nqueens: time to count N = {n}"

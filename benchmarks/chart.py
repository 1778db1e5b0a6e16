"""Draws the main table."""

from itertools import cycle
from pathlib import Path

from pages import duration, entrants_in
from results import Table

# A colour for each language, and a line for each method.
_STYLES = {
    "Textbook sets": ("#6b6b6b", ":"),
    "Python backtrack": ("#c8641b", "--"),
    "Python split": ("#c8641b", "-"),
    "Cython backtrack": ("#1d63a8", "--"),
    "Cython split": ("#1d63a8", "-"),
}
_ENTRANT_COLOURS = "#2a8a4a", "#a03a9a", "#b8222e", "#0f8b8d", "#7a6a00"


def draw(table: Table, cpu: str, path: Path) -> None:
    """Save time against N, on a log scale."""
    import matplotlib
    from matplotlib.figure import Figure

    figure = Figure(figsize=(7.5, 4.2), layout="constrained")
    axes = figure.subplots()
    colours = zip(entrants_in(table), cycle(_ENTRANT_COLOURS))
    styles = {name: (colour, "-.") for name, colour in colours} | _STYLES
    labels = []
    for name, (colour, line) in styles.items():
        times = {n: row[name].seconds for n, row in table.items() if name in row}
        axes.plot(list(times), list(times.values()), line, color=colour, marker=".")
        early = f" at N = {max(times)}" if max(times) < max(table) else ""
        labels.append(f"{name}: {duration(times[max(times)])}{early}")
    axes.set(yscale="log", xlabel="N", xticks=list(table))
    axes.set_title(f"Time to count all solutions, on one thread of {cpu}", loc="left")
    axes.yaxis.set_major_formatter(
        lambda seconds, _: duration(seconds).replace(".00", "").replace(".0", "")
    )
    axes.minorticks_off()
    axes.grid(axis="y", color="#e4e4e4")
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(
        axes.lines,
        labels,
        title=f"At N = {max(table)}",
        frameon=False,
        alignment="left",
    )
    with matplotlib.rc_context({"svg.hashsalt": "", "svg.fonttype": "none"}):
        figure.savefig(path, metadata={"Date": None})

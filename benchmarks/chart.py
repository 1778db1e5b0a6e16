"""Draws the main table."""

from pathlib import Path

from pages import duration
from results import Table

# A colour for each language, and a line for each method.
_STYLES = {
    "Textbook sets": ("#6b6b6b", ":"),
    "Python backtrack": ("#c8641b", "--"),
    "Python split": ("#c8641b", "-"),
    "Cython backtrack": ("#1d63a8", "--"),
    "Cython split": ("#1d63a8", "-"),
}


def draw(table: Table, cpu: str, path: Path) -> None:
    """Save time against N, on a log scale."""
    import matplotlib
    from matplotlib.figure import Figure

    figure = Figure(figsize=(7.5, 4.2), layout="constrained")
    axes = figure.subplots()
    for name, (colour, line) in _STYLES.items():
        times = [row[name].seconds for row in table.values()]
        label = f"{name}: {duration(times[-1])}"
        axes.plot(list(table), times, line, color=colour, marker=".", label=label)
    axes.set(yscale="log", xlabel="N", xticks=list(table))
    axes.set_title(f"Time to count all solutions, on one thread of {cpu}", loc="left")
    axes.yaxis.set_major_formatter(
        lambda seconds, _: duration(seconds).replace(".00", "").replace(".0", "")
    )
    axes.minorticks_off()
    axes.grid(axis="y", color="#e4e4e4")
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(title=f"At N = {max(table)}", frameon=False, alignment="left")
    with matplotlib.rc_context({"svg.hashsalt": "", "svg.fonttype": "none"}):
        figure.savefig(path, metadata={"Date": None})

"""Writes the Markdown for `--against` and for `--compare`."""

from statistics import geometric_mean, median, quantiles

from nqueens._timing import Figure, ratios, spread
from reporting.display.text import (
    NOISY_NOTE,
    as_text,
    duration,
    markdown_table,
    number,
    speed_up,
    time_of,
)
from reporting.results import Cell, Place, Run
from reporting.timing.builds import Comparison, Times

_FEWEST_TURNS = 12  # A verdict of "faster" or "slower" needs this many.
_LEAST_CHANGE = 1.03  # Two builds of the same source can differ by nearly this much.
_DIGITS = 3  # This is one more than a report prints, since a change of 3% must show.


def of_builds(comparison: Comparison) -> str:
    """Return a table for each section of the calls that two builds took turns at."""
    paragraphs = [
        f"The working tree ({comparison.new}) against commit {comparison.old}. A row "
        "has a verdict only if three quarters of its turns agree on a change of over "
        f"{_LEAST_CHANGE - 1:.0%}."
    ]
    header = ["Call", "Before", "Working tree", "Speed-up", "Middle half", "Verdict"]
    for title, calls in comparison.sections.items():
        rows = [_row(call, times) for call, times in calls.items()]
        mean = geometric_mean(median(ratios(*times)) for times in calls.values())
        rows.append(["Geometric mean", "", "", f"{number(mean, _DIGITS)}×", "", ""])
        paragraphs += [f"## {title}", markdown_table(header, rows)]
    return "\n\n".join(paragraphs)


def _row(call: str, times: Times) -> list[str]:
    low, middle, high = quantiles(ratios(*times), method="inclusive")
    verdict = ""
    if len(times.old) < _FEWEST_TURNS:
        verdict = "too few turns"
    elif low > _LEAST_CHANGE:
        verdict = "faster"
    elif high < 1 / _LEAST_CHANGE:
        verdict = "slower"
    return [
        f"`{call}`",
        duration(median(times.old), _DIGITS),
        duration(median(times.new), _DIGITS),
        f"{number(middle, _DIGITS)}×",
        f"{number(low, _DIGITS)} to {number(high, _DIGITS)}",
        verdict,
    ]


def of_runs(old: Run, new: Run) -> str:
    """Return a table of the benchmarks that two saved runs both have."""
    before, after = old.cells_by_place(), new.cells_by_place()
    # One call can have several places, and is listed under the first.
    pairs: dict[tuple[Cell, Cell], Place] = {}
    for place, cell in after.items():
        if place in before:
            pairs.setdefault((before[place], cell), place)
    rows = [_saved_row(place, *cells) for cells, place in pairs.items()]
    settings = [
        [name, old.setting.get(name, ""), new.setting.get(name, "")]
        for name in new.setting | old.setting
    ]
    return "\n\n".join(
        [
            markdown_table(["Setting", "Old", "New"], settings),
            markdown_table(["Benchmark", "Old", "New", "Speed-up", "Spread"], rows),
            "A speed-up above 1 means that the new run is faster. Times with no match "
            f"are left out: {len(before.keys() - after)} only in the old run, and "
            f"{len(after.keys() - before)} only in the new.",
            NOISY_NOTE,
            "These two runs did not take turns, so a busy machine can explain any "
            "ratio here. Different releases also time calls differently, above all on "
            "small boards. To judge a change to the code, use `--against`.",
        ]
    )


def _saved_row(place: Place, before: Cell, after: Cell) -> list[str]:
    table, row, column = place
    if isinstance(row, int):
        row = f"N = {row}"
    if table in ("rivals", "puzzles", "pytest"):  # These hold users' text.
        row, column = as_text(str(row)), as_text(column)
    gain = Figure(
        before.time.value / after.time.value,
        noisy=before.time.noisy or after.time.noisy,
    )
    widest = max(spread(before.rounds), spread(after.rounds))
    return [
        f"{table}, {row}, {column}",
        time_of(before),
        time_of(after),
        speed_up(gain),
        f"{widest:.0%}" if widest else "",  # A single round has no spread.
    ]

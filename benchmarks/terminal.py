"""Prints the report's tables to fit an 80-column terminal, for `pytest benchmarks`."""

import textwrap
from collections.abc import Iterator
from itertools import zip_longest

import grids
from grids import Grid
from results import Run
from wording import NOISY, NOISY_NOTE, plain, shorten

WIDTH = 79
_GAP = "  "
_LONGEST_NAME = 30  # of a rival
_HEADING_WIDTH = 14  # A longer heading is wrapped, unless its column is wider anyway.


def summary(run: Run) -> list[str]:
    """Return the lines of every table of which something was timed."""
    lines = []
    for grid in (
        grids.ladder(run),
        grids.core_ideas(run),
        grids.package(run),
        grids.kernels(run),
        grids.threads(run),
        grids.listing(run),
        grids.boards(run),
        grids.puzzles(run),
        grids.rivals(run, lambda name: shorten(plain(name), _LONGEST_NAME)),
        grids.python_and_cython(run),  # It comes last, to stay on the screen.
    ):
        if grid.rows:
            lines += ["", grid.title, *_lay_out(grid)]
    notes = []
    if any(NOISY in line for line in lines):
        notes.append(f"{NOISY_NOTE} For more rounds, add --benchmark-min-rounds 5.")
    if run.commands:
        notes.append("The time of a --rival-command includes its start-up.")
    for note in notes:
        lines += ["", *textwrap.wrap(note, WIDTH, break_on_hyphens=False)]
    return lines


def _lay_out(grid: Grid) -> Iterator[str]:
    """Yield a table's lines. Columns that do not fit continue in a table below."""
    labels, *others = [
        _Column(heading, cells)
        for heading, *cells in zip(grid.header, *grid.rows, strict=True)
    ]
    parts = [[labels]]
    for column in others:
        width = sum(each.width + len(_GAP) for each in parts[-1]) + column.width
        if width > WIDTH and len(parts[-1]) > 1:
            parts.append([labels])
        parts[-1].append(column)
    for columns in parts:
        # Headings of different heights are aligned at the bottom.
        upwards = zip_longest(*(c.heading[::-1] for c in columns), fillvalue="")
        rule = ["-" * column.width for column in columns]
        body = zip(*(column.cells for column in columns), strict=True)
        yield ""
        for label, *cells in [*reversed(list(upwards)), rule, *body]:
            padded = [label.ljust(labels.width)]
            for cell, column in zip(cells, columns[1:], strict=True):
                padded.append(cell.rjust(column.width))
            yield _GAP.join(padded).rstrip()


class _Column:
    def __init__(self, heading: str, cells: list[str]) -> None:
        self.cells = [cell.replace("`", "").replace("**", "") for cell in cells]
        widest = max(map(len, self.cells))
        self.heading = textwrap.wrap(
            heading, max(widest, _HEADING_WIDTH), break_long_words=False
        )
        self.width = max([widest, *map(len, self.heading)])

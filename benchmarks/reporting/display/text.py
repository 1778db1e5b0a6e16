"""Turns figures, tables and users' text into what the report prints."""

import re
from math import floor, log10

from tabulate import tabulate

from nqueens._timing import FEWEST_ROUNDS, WIDEST_SPREAD, Figure
from reporting.results import Cell

NOISY = "†"
NOISY_NOTE = (
    f"{NOISY} marks a figure that is too noisy to trust. It had fewer than "
    f"{FEWEST_ROUNDS} rounds, or its spread was over {WIDEST_SPREAD:.0%}, or it was "
    "timed by the wall clock while the machine was busy. An idle machine gives "
    "fewer such marks."
)
_UNITS = {"s": 1, "ms": 1e-3, "µs": 1e-6, "ns": 1e-9}


def number(value: float, digits: int = 2) -> str:
    """Write a positive number with this many significant digits."""
    rounded = float(f"{value:.{digits}g}")
    decimals = max(0, digits - 1 - floor(log10(rounded)))
    return f"{rounded:,.{decimals}f}"


def duration(seconds: float, digits: int = 2) -> str:
    """Write a time in the largest unit that leaves it at 1 or more."""
    rounded = float(f"{seconds:.{digits}g}")  # so that 999 µs becomes 1.0 ms
    unit = next((name for name, size in _UNITS.items() if rounded >= size), "ns")
    return f"{number(rounded / _UNITS[unit], digits)} {unit}"


def mark(figure: Figure) -> str:
    """Return the mark that follows a figure that is too noisy to trust."""
    return NOISY if figure.noisy else ""


def time_of(cell: Cell | None, missing: str = "") -> str:
    """Write a benchmark's time, or `missing` if it was not timed."""
    if cell is None:
        return missing
    return duration(cell.time.value) + mark(cell.time)


def speed_up(figure: Figure | None) -> str:
    """Write a ratio, or nothing if there is none."""
    if figure is None:
        return ""
    return f"{number(figure.value)}×{mark(figure)}"


def times_as_fast(figure: Figure) -> str:
    """Write a ratio for use in a sentence."""
    return f"{number(figure.value)}{mark(figure)} times as fast"


def markdown_table(header: list[str], rows: list[list[str]]) -> str:
    """Write a table whose first column is aligned left, and the others right."""
    alignment = ["left"] + ["right"] * (len(header) - 1) if rows else None
    return tabulate(rows, header, "pipe", colalign=alignment, disable_numparse=True)


def plain(text: str) -> str:
    """Put a user's text on one line, with nothing that cannot be printed."""
    return "".join(c if c.isprintable() else " " for c in text)


def shorten(text: str, width: int) -> str:
    """Cut the middle out of a long name, since names often differ only at one end."""
    if len(text) <= width:
        return text
    tail = (width - 1) // 2
    return f"{text[: width - 1 - tail]}…{text[-tail:]}"


def as_text(text: str) -> str:
    """Escape a user's text, so that Markdown shows it and does not interpret it."""
    if re.fullmatch(r"[\w.-]+:[\w.]+", text):
        return f"`{text}`"
    return re.sub(
        r"[][\\`*_<>&|~$#@:!]|(?<=www)\.", lambda m: f"&#{ord(m[0])};", plain(text)
    )

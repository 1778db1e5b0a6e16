"""Reads FEN, the notation of chess programs, such as 1Q2/3Q/Q3/2Q1."""

import re
from functools import lru_cache
from itertools import repeat

from nqueens._base.limits import MAX_PICTURE
from nqueens._notation.reader.hints import Hints
from nqueens._notation.reader.reading import Reading, misfit
from nqueens._notation.text import check_size

# The position may be followed by the side to move, and by up to four more fields.
_FEN = re.compile(r"""["']?([0-9Qq#xX/]+)(?:\s+[wb](?:\s+[-\w]+){0,4})?["']?[.,;]*""")
_RUN = r"[0-9]++"


def position_in(text: str, hints: Hints) -> str | None:
    """Return the position, if a text is a FEN."""
    may_be = "/" in text or hints.form == "fen"
    if not may_be or not (fen := _FEN.fullmatch(text.strip())):
        return None
    # Numbers alone, such as 12/27/2026, are a FEN only if they make an empty board.
    if hints.form == "fen" or fen[1].strip("0123456789/"):
        return fen[1]
    rows = fen[1].split("/", MAX_PICTURE + 1)
    return fen[1] if set(rows) == {str(len(rows))} else None


def read_fen(line: int, position: str, hints: Hints) -> Reading:
    """Read a position that `position_in` has found."""
    n = position.count("/") + 1
    check_size(n, line, MAX_PICTURE)
    rows = list(map(_squares, position.split("/"), repeat(n)))
    if "" in rows:
        cause = f"row {rows.index('') + 1} of the FEN does not have {n} squares"
        return misfit(line, cause, "make each row as long as there are rows", hints)
    return Reading.drawn(line, rows, "Q#xX", hints)


@lru_cache(maxsize=256)
def _squares(row: str, n: int) -> str:
    """Write a row with a dot for each empty square. Return "" unless it is n wide."""
    runs = re.findall(_RUN, row[: 2 * n])  # A longer row is too long in any case.
    if len(row) > 2 * n or len(row) + sum(int(run) - len(run) for run in runs) != n:
        return ""
    return re.sub(_RUN, lambda run: "." * int(run[0]), row).replace("q", "Q")

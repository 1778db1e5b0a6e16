"""Reads FEN, the notation of chess programs, such as 1Q2/3Q/Q3/2Q1."""

import re
from functools import lru_cache
from itertools import repeat

from nqueens._base.limits import MAX_PICTURE
from nqueens._notation.reader.hints import Hints
from nqueens._notation.reader.reading import Reading
from nqueens._notation.text import check_size, fault

# The position may be followed by the side to move, and by up to four more fields.
_FEN = r"""["']?([0-9Qq#xX/]++)(?:\s++[wb](?:\s++[-\w]++){0,4})?["']?[.,;]*+"""
_RUN = r"[0-9]++"
_LONGEST_RUN = len(str(MAX_PICTURE))  # In digits.
_USUAL_SYMBOLS = str.maketrans("qxX", "Q##")


def position_in(text: str, hints: Hints) -> str | None:
    """Return the position, if a text is a FEN."""
    if "/" not in text and hints.form != "fen":
        return None
    if not (fen := re.fullmatch(_FEN, text.strip())):
        return None
    position = fen[1]
    if hints.form == "fen" or position.strip("0123456789/"):
        return position
    # Numbers alone, such as 12/27/2026, are a FEN only if they make an empty board.
    rows = position.split("/")
    return position if set(rows) == {str(len(rows))} else None


def read_fen(line: int, position: str) -> Reading:
    """Read a position that `position_in` has found."""
    n = position.count("/") + 1
    check_size(n, line, MAX_PICTURE)
    rows = list(map(_squares, position.split("/"), repeat(n)))
    if "" in rows:
        cause = f"row {rows.index('') + 1} of the FEN does not have {n} squares"
        raise fault(line, f"{cause}; make each row as long as there are rows")
    return Reading.drawn(line, rows, queen="Q", blocked="#")


@lru_cache(maxsize=256)
def _squares(row: str, n: int) -> str:
    """Write a row with a dot for each empty square. Return "" unless it is n wide."""
    runs = re.findall(_RUN, row)
    if any(len(run) > _LONGEST_RUN for run in runs):
        return ""
    if len(row) + sum(int(run) - len(run) for run in runs) != n:
        return ""
    return re.sub(_RUN, lambda run: "." * int(run[0]), row).translate(_USUAL_SYMBOLS)

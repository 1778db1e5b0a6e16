"""Says what the symbols of a grid mean."""

from itertools import permutations
from shlex import quote

from nqueens._notation.reader.cells import EMPTY_SYMBOLS
from nqueens._notation.reader.hints import Hints
from nqueens._notation.reader.reading import Reading, misfit
from nqueens._notation.text import fault

_QUEEN_MARKS = frozenset("Q*1")  # In a grid of one symbol, only these are queens.
_NEVER_QUEENS = EMPTY_SYMBOLS | frozenset("0\N{MIDDLE DOT}\N{WHITE SQUARE}")
_BLOCKED_SYMBOLS = "#xX*"


def read_grid(line: int, rows: list[str], hints: Hints) -> Reading:
    """Read a square grid, which starts on `line`."""
    squares = "".join(rows)
    if hints.size and len(set(map(len, rows))) > 1:
        return misfit(line, "the grid's rows differ in width", "correct them", hints)
    if "q" in squares and not hints.legend:
        return read_grid(line, [row.replace("q", "Q") for row in rows], hints)
    used = set(squares)
    if hints.legend:
        if unknown := used - {*hints.legend, " "}:
            cause = f"the grid has {min(unknown)!r}, which is not in the legend"
            raise fault(line, f"{cause}; correct the grid or the legend")
        marks = hints.legend[0] + hints.legend[2]
    elif len(used) <= 2 and not hints.puzzle:
        marks = _queen_of_two(squares, used)
    else:
        marks = _marks_in_puzzle(squares, used, len(rows))
    if not marks:
        raise fault(line, _ask_for_a_legend(squares, used))
    return Reading.drawn(line, rows, marks, hints)


def _queen_of_two(squares: str, used: set[str]) -> str:
    """Find the queen of a board to check: Q, or else the rarer symbol that may be."""
    if "Q" in used or (len(used) == 1 and used.isdisjoint(_QUEEN_MARKS)):
        return "Q"
    marks = sorted(used - _NEVER_QUEENS, key=squares.count)
    is_a_tie = len(marks) == 2 and 2 * squares.count(marks[0]) == len(squares)
    return "" if is_a_tie or not marks else marks[0]


def _marks_in_puzzle(squares: str, used: set[str], n: int) -> str:
    """Return the queen's symbol and the blocked ones, if they have only one meaning."""
    others = used - EMPTY_SYMBOLS - {"Q", "#"}
    if not others:
        return "Q#"
    if used <= {"*", "-", "#"} and ("-" in used or squares.count("*") <= n):
        return "*#"  # This is how the package prints a puzzle.
    if "Q" in used and len(used) == 2:
        return "Q"  # The other symbol must be the empty square.
    is_clear = "Q" in used and used & EMPTY_SYMBOLS and others <= {*_BLOCKED_SYMBOLS}
    return "Q" + _BLOCKED_SYMBOLS if is_clear else ""


def _ask_for_a_legend(squares: str, used: set[str]) -> str:
    """Give the exact option for each likely meaning of a grid's symbols."""
    # The commonest comes first. A blank cell is empty under any legend.
    symbols = sorted(sorted(used - {" "}), key=squares.count, reverse=True)
    if len(symbols) > len("Q.#"):
        return f"the grid has {len(used)} different symbols; draw it with Q, . and #"
    # A legend has three symbols, even if the grid uses fewer.
    queen, empty, blocked = (
        next((symbol for symbol in spares if symbol not in used), "")
        for spares in ("Q@&", ".~^", "#+%")
    )
    is_empty_blank = " " in used and len(symbols) < len("Q.#")
    common, *rare = [empty, *symbols] if is_empty_blank else symbols
    meanings = {} if rare else {f"{common} is empty": queen + common + blocked}
    if len(rare) == 1:
        meanings[f"{rare[0]} is a queen"] = rare[0] + common + blocked
        meanings[f"{rare[0]} is blocked"] = queen + common + rare[0]
        if " " not in used:
            meanings[f"{common} is blocked"] = queen + rare[0] + common
    for one, other in permutations(rare[::-1], 2):
        if other != "Q":
            meanings[f"{one} is a queen and {other} is blocked"] = one + common + other
    options = [f"--legend {quote(text)} if {when}" for when, text in meanings.items()]
    return f"the grid's symbols have more than one meaning; say {', or '.join(options)}"

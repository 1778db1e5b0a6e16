"""Says what the symbols of a grid mean."""

from nqueens._notation.reader.cells import EMPTY_SYMBOLS
from nqueens._notation.reader.hints import Hints
from nqueens._notation.reader.reading import Reading
from nqueens._notation.text import fault

_QUEEN_MARKS = frozenset("Q*1")  # In a grid of one symbol, only these are queens.
_BLOCKED_SYMBOLS = frozenset("#xX*")
_Meaning = tuple[str, str]  # The queen's symbol, and those of the blocked squares.


def read_grid(line: int, rows: list[str], hints: Hints) -> Reading:
    """Read a square grid, which starts on `line`."""
    squares = "".join(rows)
    if "q" in squares and not hints.legend:
        rows, squares = (
            [row.replace("q", "Q") for row in rows],
            squares.replace("q", "Q"),
        )
    used = _symbols_in(squares)
    if hints.legend:
        if unknown := used - {*hints.legend, " "}:
            cause = f"the grid has {min(unknown)!r}, which is not in the legend"
            raise fault(line, f"{cause}; correct the grid or the legend")
        meaning: _Meaning | None = hints.legend[0], hints.legend[2]
    elif len(used) <= 2 and not hints.puzzle:
        meaning = _meaning_of_two(squares, used)
    else:
        meaning = _meaning_in_puzzle(squares, used, len(rows))
    if meaning is None:
        raise fault(line, _ask_for_a_legend(squares, used))
    return Reading.drawn(line, rows, *meaning)


def _symbols_in(squares: str) -> set[str]:
    """Return `set(squares)`, but sooner, since there are few different symbols."""
    used: set[str] = set()
    while squares and len(used) < len("Q.#"):
        used.add(squares[0])
        squares = squares.replace(squares[0], "")
    return used.union(squares)


def _meaning_of_two(squares: str, used: set[str]) -> _Meaning | None:
    """Read a board to check, whose queen is Q, or else the rarer of its symbols."""
    if "Q" in used:
        return "Q", ""
    rarer, commoner = min(used, key=squares.count), max(used, key=squares.count)
    if len(used) == 1:
        return rarer if rarer in _QUEEN_MARKS else "Q", ""
    if rarer == commoner:  # They are equally common, as in a 2 x 2 board.
        marks = used - EMPTY_SYMBOLS - {"0"}
        return (marks.pop(), "") if len(marks) == 1 else None
    return rarer, ""


def _meaning_in_puzzle(squares: str, used: set[str], n: int) -> _Meaning | None:
    """Read a puzzle, if its symbols can have only one meaning."""
    others = used - EMPTY_SYMBOLS - {"Q", "#"}
    if not others:
        return "Q", "#"
    if used <= {"*", "-", "#"} and ("-" in used or squares.count("*") <= n):
        return "*", "#"  # This is how the package prints a puzzle.
    if "Q" in used and len(used) == 2:
        return "Q", ""  # The other symbol must be the empty square.
    if "Q" in used and used & EMPTY_SYMBOLS and others <= _BLOCKED_SYMBOLS:
        return "Q", "".join(_BLOCKED_SYMBOLS)
    return None


def _ask_for_a_legend(squares: str, used: set[str]) -> str:
    """Give the exact option for each likely meaning of a grid's symbols."""
    from shlex import quote

    if len(used - {" "}) > len("Q.#"):
        return (
            f"the grid has {len(used)} different symbols; draw it with Q, . and # alone"
        )
    # The commonest comes first. A blank cell is empty under any legend.
    symbols = sorted(sorted(used - {" "}), key=squares.count, reverse=True)
    # A legend has three symbols, even if the grid uses fewer.
    spare_queen, spare_empty, spare_blocked = (
        next((symbol for symbol in choices if symbol not in used), "")
        for choices in ("Q@&", ".~^", "#+%")
    )
    if " " in used and len(symbols) < len("Q.#"):
        symbols.insert(0, spare_empty)
    match symbols:
        case [only]:
            meanings = {
                f"{only} is an empty square": spare_queen + only + spare_blocked
            }
        case [common, rare]:
            meanings = {
                f"{rare} is a queen": rare + common + spare_blocked,
                f"{rare} is blocked": spare_queen + common + rare,
            }
            if " " not in used:
                meanings[f"{common} is blocked"] = spare_queen + rare + common
        case [common, rare, rarest]:
            meanings = {
                f"{queen} is a queen and {blocked} is blocked": queen + common + blocked
                for queen, blocked in ((rarest, rare), (rare, rarest))
                if blocked != "Q"
            }
        case _:
            raise AssertionError("unreachable")
    options = [
        f"--legend {quote(legend)} if {when}" for when, legend in meanings.items()
    ]
    return f"the grid's symbols have more than one meaning; say {', or '.join(options)}"

"""The types of the public functions' arguments, and the checks of those arguments.

Where a check takes a `name`, that is what its error message calls the argument.
"""

from array import array
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from itertools import islice
from operator import index
from os import PathLike
from typing import Literal, SupportsFloat, SupportsIndex, TypeVar, get_args

from nqueens._base.limits import MAX_BOARD, MAX_PUZZLE, MAX_THREADS

Item = TypeVar("Item")
Name = TypeVar("Name", bound=str)
PathName = str | PathLike[str]
BackendName = Literal["avx512", "avx2", "neon", "portable", "python"]
Method = Literal["auto", "split", "backtrack"]
METHODS = get_args(Method)
Symmetry = Literal["half-turn", "quarter-turn"]
# For each rotation, how many times it must be repeated to make a full turn.
ORBITS = {"half-turn": 2, "quarter-turn": 4}
# A format is a way in which the package writes a board, and a form is one that it
# reads.
Format = Literal["grid", "dots", "columns", "json", "fen", "svg"]
Form = Literal["columns", "sized", "squares", "grid", "fen", "param"]


def is_boolean(value: object) -> bool:
    """Say whether a value is Python's or NumPy's bool, without importing NumPy."""
    return type(value).__name__ in ("bool", "bool_")  # "bool_" is from NumPy 1.


def as_integer(name: str, value: SupportsIndex) -> int:
    """Convert any integer type to int. Refuse a bool, which is probably a mistake."""
    if type(value) is int:  # The usual case must be quick, for the sake of tiny counts.
        return value
    if is_boolean(value) or not hasattr(value, "__index__"):
        raise TypeError(f"{name} must be an integer, not {type(value).__name__}")
    return index(value)


def in_range(
    name: str,
    value: SupportsIndex,
    low: int,
    high: int,
    purpose: str = "",
    advice: str = "",
) -> int:
    """Return `value` as an int, having checked that low <= value <= high.

    `purpose` is a phrase such as "to count", which follows the range in the error. Any
    `advice` ends the error for a value that is too large.
    """
    number = as_integer(name, value)
    if not low <= number <= high:
        limit = f"from {low} to {high:,} {purpose}".rstrip()
        ending = f"; {advice}" if advice and number > high else ""
        raise ValueError(f"{name} must be {limit}, not {_show(number)}{ending}")
    return number


def as_number(name: str, value: SupportsFloat) -> float:
    """Convert any real number to float. An int that is too large becomes infinite."""
    if is_boolean(value) or not hasattr(value, "__float__"):
        raise TypeError(f"{name} must be a number, not {type(value).__name__}")
    try:
        return float(value)
    except OverflowError:
        return float("inf" if value > 0 else "-inf")  # type: ignore[operator]


def as_share(name: str, value: SupportsFloat) -> float:
    """Return `value` as a float, having checked that it is above 0 and below 1."""
    if 0 < (share := as_number(name, value)) < 1:
        return share
    raise ValueError(f"{name} must be a share above 0 and below 1, such as 0.02 for 2%")


def puzzle_size(n: SupportsIndex) -> int:
    """Return n as an int, having checked that a puzzle may have that size."""
    return in_range("n", n, 0, MAX_PUZZLE, "for a puzzle")


def _show(number: int) -> str:
    """Write a number for an error message, unless it is too long to be of use."""
    return str(number) if abs(number) < 10**30 else "a number of over 30 digits"


def one_of(name: str, value: str, choices: Collection[Name]) -> Name:
    """Return `value`, having checked that it is one of the choices."""
    if not isinstance(value, str):
        raise TypeError(f"{name} must be a string, not {type(value).__name__}")
    if value not in choices:
        raise ValueError(f"{name} must be one of {', '.join(choices)}, not {value!r}")
    return value  # type: ignore[return-value]


def as_collection(items: Iterable[Item]) -> Collection[Item]:
    """Return a collection as it is, or list an iterator, which may never end."""
    if type(items) is list or type(items) is tuple or isinstance(items, Collection):
        return items
    listed = list(islice(items, MAX_BOARD + 1))
    if len(listed) > MAX_BOARD:
        raise ValueError(
            f"an iterator's length must be at most {MAX_BOARD:,}; "
            "if it does end, pass a list"
        )
    return listed


def check_board_type(board: object) -> None:
    """Raise TypeError unless iterating over `board` could give its columns in order."""
    is_iterable = hasattr(board, "__iter__") or hasattr(board, "__getitem__")
    if isinstance(board, str | set | frozenset | dict) or not is_iterable:
        kind = type(board).__name__
        if board is None:
            kind = "None, which `solve` gives for no solution"
        raise TypeError(f"a board must be a sequence of columns, not {kind}")


def as_board(board: Iterable[SupportsIndex]) -> "array[int]":
    """Return a board's columns, having checked that each is on the board."""
    check_board_type(board)
    board = as_collection(board)
    n = in_range("a board's size", len(board), 0, MAX_BOARD)
    if isinstance(board, tuple | list) and set(map(type, board)) == {int}:
        # Plain ints are checked in bulk. If one is bad, the slow path below names it.
        with suppress(OverflowError):
            columns = array("i", board)
            if min(columns) >= 0 and max(columns) < n:
                return columns
    return array(
        "i",
        (
            in_range(f"the column of row {row}", column, 0, n - 1)
            for row, column in enumerate(board)
        ),
    )


def as_partial_board(board: Iterable[SupportsIndex | None]) -> Sequence[int | None]:
    """Do as `as_board` does, but allow None for a row that has no queen."""
    check_board_type(board)
    given = as_collection(board)
    with suppress(TypeError):  # Most boards are whole. Any other fault is found again.
        return as_board(given)  # type: ignore[arg-type]
    columns = as_board([0 if column is None else column for column in given])
    return [None if g is None else c for g, c in zip(given, columns, strict=True)]


def refuse_for_puzzles(**used: object) -> None:
    """Raise ValueError if any of these options, which need an empty board, is set."""
    for option, value in used.items():
        if value:
            raise ValueError(
                f"{option} applies only to an empty board, not to a puzzle"
            )


def as_seed(seed: SupportsIndex | None) -> int | str | None:
    """Check a seed, and return a value to pass to `random.Random`.

    `Random` ignores the sign of an int, so -1 and 1 would give the same numbers. A
    negative seed is therefore turned into a string.
    """
    number = None if seed is None else as_integer("seed", seed)
    return hex(number) if number and number < 0 else number


def as_threads(threads: SupportsIndex | None) -> int | None:
    """Check a number of threads, if one is given."""
    return None if threads is None else in_range("threads", threads, 1, MAX_THREADS)

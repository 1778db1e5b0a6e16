"""`valid`: checks one board, or many at once."""

from collections.abc import Collection, Iterable
from typing import TYPE_CHECKING, Any, SupportsIndex, TypeAlias, overload

from nqueens._backends import choose
from nqueens._base.arguments import as_board, as_collection, check_board_type, in_range
from nqueens._base.limits import MAX_BOARD
from nqueens._puzzle import Puzzle

if TYPE_CHECKING:
    import numpy as np

    Verdicts: TypeAlias = np.ndarray[tuple[int], np.dtype[np.bool_]]
    OneBoard: TypeAlias = np.ndarray[tuple[int], Any]
    ManyBoards: TypeAlias = np.ndarray[tuple[int, int], Any]
else:  # At run time, the annotations must resolve even if NumPy is not installed.
    Verdicts = OneBoard = ManyBoards = Any

Problem = SupportsIndex | Puzzle


@overload
def valid(boards: OneBoard, n: Problem | None = None) -> bool: ...  # type: ignore[overload-overlap, unused-ignore]
@overload
def valid(boards: ManyBoards, n: Problem | None = None) -> Verdicts: ...  # type: ignore[overload-overlap, unused-ignore]
@overload
def valid(boards: Iterable[SupportsIndex], n: Problem | None = None) -> bool: ...  # type: ignore[overload-overlap]
@overload
def valid(boards: Iterable[Iterable[SupportsIndex]]) -> Verdicts: ...
@overload
def valid(boards: str | None, n: Problem) -> bool: ...  # type: ignore[overload-overlap, unused-ignore]
@overload
def valid(boards: Iterable[object], n: Problem) -> Verdicts: ...
def valid(boards: Any, n: Problem | None = None) -> Any:
    """Say whether a board is a solution, or say so for each of many boards.

    Given one board, as a sequence of columns, return a bool. Given a 2-D array or a
    sequence of boards, return a NumPy array with a bool for each. Only the second use
    needs NumPy. A board with a column out of range is not a solution, and is not an
    error.

    Args:
        boards: One board, or many.
        n: A size or a `Puzzle`, which a board must then solve. Any other answer, such
            as None, a string or a short list, is then just False. A sequence is taken
            as one answer if it is empty, or has a number but no sequence or string.

    Raises:
        TypeError: A column is not an integer. With n, only an array of floats is
            refused.
        ValueError: The array has neither 1 nor 2 dimensions. Or, with no n, the boards
            differ in length, or have over 10,000,000 rows.
    """
    if n is not None:
        from nqueens._api.scoring import score

        return score(boards, n)
    check_board_type(boards)
    given: Any = as_collection(boards)
    is_an_array = hasattr(given, "ndim") and getattr(given, "dtype", 0) != "object"
    if not is_an_array and not isinstance(next(iter(given), 0), Collection):
        # This is one board in plain Python, so NumPy is not needed.
        in_range("a board's size", len(given), 0, MAX_BOARD)
        try:
            columns = memoryview(as_board(given))
        except ValueError:
            return False
        return bool(choose(None).module.check_boards(columns)[0])

    from nqueens._api.scoring import check_array
    from nqueens._base.optional import import_numpy

    numpy = import_numpy()
    if not hasattr(given, "ndim"):
        sizes = {len(board) if isinstance(board, Collection) else -1 for board in given}
        if len(sizes) > 1:
            raise ValueError("the boards must all be sequences of one length")
    array = numpy.asarray(given)
    if not is_an_array and array.ndim == 2 and _has_a_boolean(given):
        raise TypeError("a column must be an integer, not bool")
    if array.dtype.kind not in "iu" and array.size:
        if is_an_array or array.ndim != 2:
            raise TypeError(f"boards must be integers, not {array.dtype}")
        # NumPy found no integer type for these lists, perhaps because a number is huge.
        return numpy.array([valid(list(board)) for board in given])
    if array.ndim not in (1, 2):
        raise ValueError(f"boards must have 1 or 2 dimensions, not {array.ndim}")
    verdicts = check_array(numpy.atleast_2d(array))
    return verdicts if array.ndim == 2 else bool(verdicts[0])


def _has_a_boolean(boards: Iterable[Any]) -> bool:
    """Say whether any column is a bool, which NumPy would silently make 0 or 1."""
    from nqueens._base.optional import import_numpy

    numpy = import_numpy()
    types: set[type] = set()
    for board in boards:
        if isinstance(board, numpy.ndarray) and board.dtype != object:
            types.add(board.dtype.type)
        else:
            types.update(map(type, board))
    return bool in types or numpy.bool_ in types

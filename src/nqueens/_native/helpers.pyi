# The module's types, for mypy. _interface.py documents this interface.

from collections.abc import Collection, Sequence
from typing import Any

from nqueens._base.squares import Square

def sort_squares(squares: Collection[Any], n: int) -> tuple[Square, ...] | None: ...
def open_squares_of(
    n: int, queens: Sequence[Square], blocked: Sequence[Square]
) -> tuple[int, ...]: ...
def check_boards(
    boards: memoryview, open_squares: Sequence[int] | None = None
) -> bytes: ...
def format_boards(
    boards: bytes,
    cells: Sequence[bytes],
    opening: bytes,
    separator: bytes,
    closing: bytes,
) -> bytes: ...

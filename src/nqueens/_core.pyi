# The module's types, for mypy. _interface.py documents this interface.

from collections.abc import Sequence
from typing import final

from nqueens._native.support import Flag

def count_board(kernel: str, n: int) -> int: ...
def count_by_rows(
    kernel: str, open_squares: Sequence[int], flag: Flag | None = None
) -> int: ...

@final
class RowWalk:
    def __init__(
        self, kernel: str, open_squares: Sequence[int], unique: bool
    ) -> None: ...
    @property
    def finished(self) -> bool: ...
    def advance(self, steps: int) -> bytes: ...

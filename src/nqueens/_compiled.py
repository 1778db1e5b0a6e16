"""The compiled backend: the Cython modules, behind the interface of `_interface.py`.

Only the backtracker is loaded at first. Each of the other modules is loaded when it is
first needed, which keeps start-up short.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING

from nqueens._core import RowWalk, count_board, count_by_rows
from nqueens._native.support import COMPILER, KERNELS, Flag

_SEARCHES = "LineSearch", "PricedSearch", "Repair", "survey_rows"
_HELPERS = "check_boards", "format_boards", "open_squares_of", "sort_squares"

if TYPE_CHECKING:
    from nqueens._base.box import Box
    from nqueens._native.colour_split import Split
    from nqueens._native.helpers import (
        check_boards,
        format_boards,
        open_squares_of,
        sort_squares,
    )
    from nqueens._native.searches import (
        LineSearch,
        PricedSearch,
        Repair,
        Surveyor,
        survey_rows,
    )
else:

    def __getattr__(name: str) -> object:
        # These are import statements, so that a tool such as PyInstaller finds them.
        if name in _SEARCHES:
            from nqueens._native import searches as module
        elif name in _HELPERS:
            from nqueens._native import helpers as module
        else:
            raise AttributeError(name)
        globals()[name] = found = getattr(module, name)
        return found


__all__ = [
    "COMPILER",
    "KERNELS",
    "Counter",
    "LineSearch",
    "PricedSearch",
    "Repair",
    "RowWalk",
    "check_boards",
    "count_board",
    "count_by_rows",
    "format_boards",
    "open_squares_of",
    "sort_squares",
    "survey_rows",
]


class Counter:
    """Everything that one thread needs in order to count, by any method.

    `checking` and `settings` are passed on to `Split`, which describes them.
    """

    __slots__ = ("_checking", "_flag", "_kernel", "_split", "_surveyor")

    def __init__(self, kernel: str, checking: bool = False, **settings: float) -> None:
        self._kernel, self._checking, self._flag = kernel, checking, Flag()
        self._split = self._make_split(settings) if settings else None
        self._surveyor: Surveyor | None = None

    def _make_split(self, settings: dict[str, float]) -> "Split":
        from nqueens._native.colour_split import Split

        return Split(self._kernel, self._flag, self._checking, **settings)

    @property
    def split(self) -> "Split":
        """The colour split's machinery, which keeps its memory from call to call."""
        if self._split is None:
            self._split = self._make_split({})
        return self._split

    def stop(self) -> None:
        self._flag.stop()

    def watch(self, watcher: Callable[[], object]) -> None:
        self._flag.watcher = watcher

    def check(self) -> None:
        self._flag.raise_if_stopped()

    def memory_bytes(self) -> int:
        return self._split.memory_bytes() if self._split else 0

    def count_box(self, box: "Box") -> int:
        return self.split.count(box)

    def rehearse(self, box: "Box") -> Iterator[float]:
        return self.split.rehearse(box)

    def count_by_rows(self, open_squares: Sequence[int]) -> int:
        return count_by_rows(self._kernel, open_squares, self._flag)

    def count_by_search(self, open_squares: Sequence[int]) -> int:
        from nqueens._native.searches import LineSearch

        any_seed = 0
        return LineSearch(self._kernel, open_squares, any_seed).count(self._flag)

    def count_turned(self, n: int, orbit: int, start: Sequence[tuple[int, int]]) -> int:
        from nqueens._native.searches import TurnedBoards

        boards = TurnedBoards(n, start, self._flag)
        return boards.count_half_turn() if orbit == 2 else boards.count_quarter_turn()

    def count_symmetric(self, open_squares: Sequence[int], orbit: int) -> int:
        from nqueens._native.searches import count_symmetric

        return count_symmetric(open_squares, orbit, self._flag)

    def survey_search(
        self, open_squares: Sequence[int], most: int, seed: int, guided: bool
    ) -> tuple[float, float]:
        if self._surveyor is None:
            from nqueens._native.searches import Surveyor

            self._surveyor = Surveyor(self._kernel, self._flag)
        return self._surveyor.survey(open_squares, most, seed, guided)

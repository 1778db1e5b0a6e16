"""The pure-Python backend, which does everything that the compiled core does.

It is used when the core could not be built, and the tests compare the core with it.
Start with `search/backtrack.py`, which does the job of `_core.pyx`. Most of the other
files have the name of their counterpart in `_native/`, and are the simpler of the two.

`nqueens._interface` documents the interface that both backends offer. Some functions
here take a `kernel`, which they ignore: in the core, it chooses an instruction set.
"""

from collections.abc import Callable, Iterator, Sequence

from nqueens._base.box import Box
from nqueens._pure.check import check_boards
from nqueens._pure.puzzle import open_squares_of, sort_squares
from nqueens._pure.search import survey, symmetric, tightest, turned
from nqueens._pure.search.backtrack import count_board, count_by_rows
from nqueens._pure.search.priced import PricedSearch
from nqueens._pure.search.repair import Repair
from nqueens._pure.search.survey import survey_rows
from nqueens._pure.search.tightest import LineSearch
from nqueens._pure.search.walk import RowWalk
from nqueens._pure.split import loops
from nqueens._pure.split.quarters import Lister
from nqueens._pure.support import Flag
from nqueens._pure.text import format_boards

__all__ = [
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

    It keeps the colour split's cache of placements from one call to the next.
    """

    def __init__(self, kernel: str, checking: bool = False) -> None:
        # In the core, `checking` switches to a second way of counting, so that a
        # recount runs different code. This backend has only one way, and ignores it.
        self._flag = Flag()
        self._lister = Lister(self._flag.check)

    def check(self) -> None:
        self._flag.check()

    def stop(self) -> None:
        self._flag.stop()

    def watch(self, watcher: Callable[[], object]) -> None:
        self._flag.watcher = watcher

    def memory_bytes(self) -> int:
        return self._lister.memory_bytes()

    def count_box(self, box: Box) -> int:
        return loops.count_box(box, self._lister)

    def rehearse(self, box: Box) -> Iterator[float]:
        return loops.rehearse(box, self._lister)

    def count_by_rows(self, open_squares: Sequence[int]) -> int:
        return count_by_rows("python", open_squares, self._flag.check)

    def count_by_search(self, open_squares: Sequence[int]) -> int:
        return tightest.count_by_search(open_squares, self._flag.check)

    def count_turned(self, n: int, orbit: int, start: Sequence[tuple[int, int]]) -> int:
        return turned.count_turned(n, orbit, start, self._flag.check)

    def count_symmetric(self, open_squares: Sequence[int], orbit: int) -> int:
        return symmetric.count_symmetric(open_squares, orbit, self._flag.check)

    def survey_search(
        self, open_squares: Sequence[int], most: int, seed: int, guided: bool
    ) -> tuple[float, float]:
        return survey.survey_search(open_squares, most, seed, guided, self._flag.check)

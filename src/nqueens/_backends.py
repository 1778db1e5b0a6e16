"""The contract that both backends meet, and the choice between them."""

import os
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import Any, NamedTuple, Protocol

from nqueens._base.arguments import BackendName, one_of
from nqueens._base.box import Box
from nqueens._base.errors import warn_caller
from nqueens._base.squares import Square

try:
    import nqueens._core as _core
except ImportError as error:
    _KERNELS: tuple[BackendName, ...] = ()
    _WHY_MISSING = str(error)
else:
    _KERNELS = _core.KERNELS
    _WHY_MISSING = ""

_NAMES: tuple[BackendName, ...] = (*_KERNELS, "python")


class Counter(Protocol):
    """One thread's counting machinery. It keeps its lists between calls."""

    def stop(self) -> None:
        """Make the call in progress, and all later ones, raise InterruptedError."""

    def check(self) -> None:
        """Raise InterruptedError if it has been stopped."""

    def memory_bytes(self) -> int:
        """Return roughly the most memory that it has used."""

    def count_box(self, box: Box) -> int:
        """Return the weighted count of the solutions in a box, by the colour split."""

    def rehearse(self, box: Box) -> Iterator[float]:
        """Do each stage of `count_box` once, for the sets that the box lists first.

        After each, yield the share of the box's terms that the stage has served.
        """

    def count_by_rows(self, open_squares: Sequence[int]) -> int:
        """Count the solutions on the open squares, row by row."""

    def count_by_search(self, open_squares: Sequence[int]) -> int:
        """Count the solutions on the open squares, tightest line first."""

    def count_symmetric(self, open_squares: Sequence[int], orbit: int) -> int:
        """Count the solutions on the open squares that 1/orbit of a turn fixes."""


class Walk(Protocol):
    """A search that can be paused."""

    @property
    def finished(self) -> bool:
        """Whether every board has been given."""

    def advance(self, steps: int) -> bytes:
        """Take about so many steps. Return a batch of boards, a byte to a row."""


class Repairing(Protocol):
    """A large board that is being filled in at random."""

    @property
    def free(self) -> int:
        """The number of rows that have no queen."""

    @property
    def impossible(self) -> bool:
        """Whether a fixed queen is attacked, or stands on a blocked square."""

    def free_lines(self) -> tuple[list[int], list[int]]:
        """List the rows, and the columns, that have no queen."""

    def is_open(self, row: int, column: int) -> bool:
        """Say whether a square is neither blocked nor on a queen's diagonal."""

    def advance(self, steps: int) -> None:
        """Take so many steps, or stop when no row is free."""

    def board(self) -> list[int]:
        """List each row's column. A free row's means nothing."""


class Twin(Protocol):
    """What `_core` and `_pure` both offer. mypy holds each to it, in `_backend`."""

    @property
    def Counter(self) -> Callable[[str, bool], Counter]:
        """Makes a counter, given the backend's name and `Backend.checking`."""

    @property
    def RowWalk(self) -> Callable[[Sequence[int], bool], Walk]:
        """Walks open squares in order, given whether to keep only unique boards."""

    @property
    def LineSearch(self) -> Callable[[str, Sequence[int], int], Walk]:
        """Walks a puzzle, given the backend's name, the open squares and a seed."""

    @property
    def GapSearch(
        self,
    ) -> Callable[[Sequence[int], Sequence[Sequence[Sequence[int]]], int], Walk]:
        """Walks some free lines, given their open squares, diagonals and a seed.

        For each direction, a diagonal is listed as 64 * row + column for its squares.
        """

    @property
    def Repair(
        self,
    ) -> Callable[[int, Sequence[Square], Sequence[Square], int], Repairing]:
        """Takes n, the fixed queens, the blocked squares in order, and a seed."""

    def survey_rows(self, open_squares: Sequence[int], most: int) -> float:
        """Estimate the backtracker's steps, keeping up to 128 positions a level."""

    def survey_search(
        self, kernel: str, open_squares: Sequence[int], most: int
    ) -> tuple[float, float]:
        """Estimate the search's steps, times 8 + the rows left, and the solutions."""

    def sort_squares(self, squares: list[Any], n: int) -> tuple[Square, ...] | None:
        """Sort them and drop repeats, if each is a pair of plain ints on the board."""

    def open_squares_of(
        self, n: int, queens: Sequence[Square], blocked: Sequence[Square]
    ) -> tuple[int, ...]:
        """Return the squares that a puzzle leaves open. Both take n up to 64."""

    def check_boards(self, boards: memoryview) -> bytes:
        """Return a byte for one board, or for each of an array's: 1 if it is valid."""

    def format_boards(
        self,
        boards: bytes,
        cells: Sequence[bytes],
        opening: bytes,
        separator: bytes,
        closing: bytes,
    ) -> bytes:
        """Write each board as opening + separator.join(its cells) + closing."""


class Backend(NamedTuple):
    """A name from `backends()`, and the twin that serves it."""

    name: BackendName
    twin: Twin
    checking: bool = False  # whether to take the join that it would not choose

    @property
    def compiled(self) -> bool:
        """Whether it is one of the compiled core's kernels."""
        return self.name != "python"

    def counter(self) -> Counter:
        """Make a counter for one thread."""
        return self.twin.Counter(self.name, self.checking)

    def batches(self, walk: Walk) -> Iterator[bytes]:
        """Run a walk in slices so short that Ctrl-C gets a look in between."""
        most = 100_000 if self.compiled else 2_000
        steps = 100  # start small, for callers who want only the first board
        while not walk.finished:
            if boards := walk.advance(steps):
                yield boards
            steps = min(2 * steps, most)


def backends() -> tuple[BackendName, ...]:
    """Return the names of the backends that can run here, best first."""
    return _NAMES


def choose(name: str | None) -> Backend:
    """Return the named backend, else that of NQUEENS_BACKEND, else the best."""
    if name is not None:
        one_of("on this machine, backend", name, _NAMES)
    elif name := os.environ.get("NQUEENS_BACKEND"):
        one_of("on this machine, NQUEENS_BACKEND", name, _NAMES)
    else:
        name = _NAMES[0]
        if not _KERNELS:
            _warn_once()
    return _backend(name)


def fastest_twin() -> Twin:
    """Return the twin for work that no one chooses a backend for."""
    return _backend(_NAMES[0]).twin


@cache
def _backend(name: BackendName) -> Backend:
    if name != "python":
        return Backend(name, _core)
    from nqueens import _pure

    return Backend(name, _pure)


@cache
def _warn_once() -> None:
    if "interpreter" in _WHY_MISSING.lower():
        advice = "its core serves one interpreter only, so count in the main one"
    else:
        # Without the flags, pip and uv would reuse the wheel that has no core.
        advice = (
            "install a C compiler, and then repeat your pip or uv install command "
            "with --force-reinstall --no-cache-dir"
        )
    warn_caller(f"nqueens is on its slow pure-Python path ({_WHY_MISSING}); {advice}")

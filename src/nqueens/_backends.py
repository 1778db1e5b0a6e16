"""The interface that every backend implements, and the choice of a backend.

A backend is the code that does the searching and counting. There are two
implementations, which give the same results: the compiled core, `_compiled`, and the
pure-Python backend, `_pure`. The core contains several kernels, which are its inner
loops built for different instruction sets, and each kernel is offered as a backend with
a name of its own.

Many methods here take `open_squares`, the squares where a queen may stand. It is a
bitmask for each row, in which bit c stands for column c. A "line" is a row or a column,
and the "tightest" line is the one with the fewest open squares.
"""

import os
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import cache
from typing import Any, NamedTuple, Protocol

from nqueens._base.arguments import BackendName, one_of
from nqueens._base.box import Box
from nqueens._base.deadlines import NO_DEADLINE, check_deadline
from nqueens._base.errors import warn_caller
from nqueens._base.squares import Square

try:
    import nqueens._compiled as _compiled
except ImportError as error:
    _KERNELS: tuple[BackendName, ...] = ()
    _WHY_MISSING = str(error)
else:
    _KERNELS = _compiled.KERNELS
    _WHY_MISSING = ""

_NAMES: tuple[BackendName, ...] = (*_KERNELS, "python")  # The fastest comes first.

# Python handles Ctrl-C only between calls to a backend, so a long search is run as many
# short calls. These are the most steps in one call.
COMPILED_STEPS_PER_CALL = 100_000
PYTHON_STEPS_PER_CALL = 2_000


class Counter(Protocol):
    """Counts solutions for one thread, and reuses its working memory between calls."""

    def stop(self) -> None:
        """Make the call in progress, and all later ones, raise InterruptedError."""

    def watch(self, watcher: Callable[[], object]) -> None:
        """Call `watcher` often during all later calls. It ends one by raising an error.

        This is for a count that has no other thread to `stop` it.
        """

    def check(self) -> None:
        """Raise InterruptedError if `stop` has been called, and call any watcher."""

    def memory_bytes(self) -> int:
        """Return roughly the most memory that this counter has used."""

    def count_box(self, box: Box) -> int:
        """Return the weighted count of the solutions in a box, by the colour split.

        A box is one portion of the split's sum. `Box` defines it and its weights.
        """

    def rehearse(self, box: Box) -> Iterator[float]:
        """Do a small sample of the work of `count_box`, so that it can be timed.

        Each stage of the work is done once, for the sets at the front of the box's
        lists. After each stage, yield the fraction of the box that it covered. The
        stage's time divided by that fraction predicts its time for the whole box.
        """

    def count_by_rows(self, open_squares: Sequence[int]) -> int:
        """Count the solutions on the open squares, by backtracking row by row."""

    def count_by_search(self, open_squares: Sequence[int]) -> int:
        """Count the solutions on the open squares, filling the tightest line first."""

    def count_symmetric(self, open_squares: Sequence[int], orbit: int) -> int:
        """Count the solutions on the open squares that a rotation leaves unchanged.

        `orbit` is 2 for the half turn, or 4 for the quarter turn.
        """


class Walk(Protocol):
    """A search that produces solutions, and that runs a few steps at a time."""

    @property
    def finished(self) -> bool:
        """Whether every solution has been returned."""

    def advance(self, steps: int) -> bytes:
        """Search for about `steps` steps, and return the solutions that were found.

        They come as one batch: the boards end to end, with a byte for each row that
        holds the column of its queen. The batch may be empty.
        """


class Repairing(Protocol):
    """A large board that is being completed by placing and moving queens at random.

    Its queens never attack each other. A row or column with no queen is called free.
    """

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
        """Try `steps` random moves, but stop early if every row has a queen."""

    def board(self) -> list[int]:
        """List the column of each row's queen. Ignore the entries of free rows."""


class BackendModule(Protocol):
    """The classes and functions that the modules `_compiled` and `_pure` both provide.

    mypy checks both modules against this protocol, at the calls in `_backend` below.
    The classes are declared as properties that return their constructors.
    """

    @property
    def Counter(self) -> Callable[[str, bool], Counter]:
        """Makes a counter from (backend_name, checking). See `Backend.checking`."""

    @property
    def RowWalk(self) -> Callable[[str, Sequence[int], bool], Walk]:
        """Makes a row-by-row search from (backend_name, open_squares, unique).

        It lists the solutions in lexicographic order. With `unique`, it skips a board
        that is a rotation or a reflection of an earlier one.
        """

    @property
    def LineSearch(self) -> Callable[[str, Sequence[int], int], Walk]:
        """Makes a tightest-line-first search from (backend_name, open_squares, seed).

        The seed changes the order in which the solutions are found.
        """

    @property
    def GapSearch(
        self,
    ) -> Callable[[Sequence[int], Sequence[Sequence[Sequence[int]]], int], Walk]:
        """Makes a search of a nearly full board from (open_squares, diagonals, seed).

        The rows and the columns that have no queen are each renumbered from 0, to make
        a small board. They were not neighbours on the large board, so the search must
        be told which squares share a diagonal. `diagonals` holds a list of the rising
        diagonals and a list of the falling ones. Each diagonal is a list of squares,
        and each square is written as 64 * row + column.
        """

    @property
    def Repair(
        self,
    ) -> Callable[[int, Sequence[Square], Sequence[Square], int], Repairing]:
        """Makes a repair from (n, queens, blocked, seed). `blocked` must be sorted."""

    def survey_rows(self, open_squares: Sequence[int], most: int) -> float:
        """Estimate how many steps `count_by_rows` would take.

        The estimate follows at most `most` partial boards at each depth of the search
        tree. `most` may be up to 128.
        """

    def survey_search(
        self, kernel: str, open_squares: Sequence[int], most: int
    ) -> tuple[float, float]:
        """Estimate the work of `count_by_search`, and the number of solutions.

        The estimate follows at most `most` partial boards at each depth of the search
        tree. A step of this search updates every row that is still empty, so each step
        counts as that number of rows, plus 8 for its fixed cost.
        """

    def sort_squares(
        self, squares: Collection[Any], n: int
    ) -> tuple[Square, ...] | None:
        """Return the squares in order, without repeats.

        Return None unless every square is a pair of plain ints on the n x n board.
        """

    def open_squares_of(
        self, n: int, queens: Sequence[Square], blocked: Sequence[Square]
    ) -> tuple[int, ...]:
        """Return the squares that a puzzle leaves open. n may be up to 64."""

    def check_boards(self, boards: memoryview) -> bytes:
        """Return a byte for each board: 1 if it is a solution, and 0 if it is not.

        `boards` is either one board, or a 2-D array with a board in each row.
        """

    def format_boards(
        self,
        boards: bytes,
        cells: Sequence[bytes],
        opening: bytes,
        separator: bytes,
        closing: bytes,
    ) -> bytes:
        """Return the text of a batch of boards.

        `cells[c]` is the text of a row whose queen is in column c. Each board is
        written as opening + separator.join(the cells of its rows) + closing.
        """


class Backend(NamedTuple):
    """A name from `backends()`, and the module that implements that backend."""

    name: BackendName
    module: BackendModule  # It is `_compiled` or `_pure`.
    # The core has two algorithms for the split's inner count (its two "joins"), and
    # normally picks the faster. `nqueens verify` sets this to make it pick the other.
    checking: bool = False

    @property
    def compiled(self) -> bool:
        """Whether it is one of the compiled core's kernels."""
        return self.name != "python"

    @property
    def has_vector_step(self) -> bool:
        """Whether its backtracker advances several boards at once, up to n = 32."""
        return self.name not in ("portable", "python")

    def counter(self) -> Counter:
        """Make a counter for one thread."""
        return self.module.Counter(self.name, self.checking)

    def batches(self, walk: Walk, deadline: float = NO_DEADLINE) -> Iterator[bytes]:
        """Yield a walk's batches of boards, in calls too short to delay Ctrl-C."""
        most = COMPILED_STEPS_PER_CALL if self.compiled else PYTHON_STEPS_PER_CALL
        steps = 100  # Start small, because the caller may want only the first board.
        while not walk.finished:
            if boards := walk.advance(steps):
                yield boards
            if not walk.finished:
                check_deadline(deadline)
            steps = min(2 * steps, most)


def backends() -> tuple[BackendName, ...]:
    """Return the names of the backends that can run on this machine, fastest first.

    A backend is the code that does the work. "avx512", "avx2" and "neon" are the
    compiled core with those vector instructions, "portable" is the compiled core in
    plain C, and "python" is pure Python. All of them give the same results.

    To choose one, pass its name as `backend`, or set the environment variable
    NQUEENS_BACKEND.
    """
    return _NAMES


def choose(name: str | None) -> Backend:
    """Return the named backend. The default is NQUEENS_BACKEND, or else the fastest."""
    if name is not None:
        one_of("on this machine, backend", name, _NAMES)
    elif name := os.environ.get("NQUEENS_BACKEND"):
        one_of("on this machine, NQUEENS_BACKEND", name, _NAMES)
    else:
        name = _NAMES[0]
        if not _KERNELS:
            _warn_once()
    return _backend(name)


def fastest_module() -> BackendModule:
    """Return `_compiled`, or `_pure` if it is missing, whatever NQUEENS_BACKEND says.

    This is for small chores, such as sorting a puzzle's squares. It never warns.
    """
    return _backend(_NAMES[0]).module


@cache
def _backend(name: BackendName) -> Backend:
    if name != "python":
        return Backend(name, _compiled)
    from nqueens import _pure

    return Backend(name, _pure)


@cache
def _warn_once() -> None:
    """Warn that the compiled core could not be imported, and say how to fix that."""
    if "interpreter" in _WHY_MISSING.lower():
        advice = "its core serves one interpreter only, so count in the main one"
    else:
        # Without the flags, pip and uv would reuse the wheel that has no core.
        advice = (
            "install a C compiler, and then repeat your pip or uv install command "
            "with --force-reinstall --no-cache-dir"
        )
    warn_caller(f"nqueens is on its slow pure-Python path ({_WHY_MISSING}); {advice}")

"""Chooses between the compiled core's kernels and the pure-Python twin."""

import os
from collections.abc import Iterator, Sequence
from functools import cache
from typing import TYPE_CHECKING, NamedTuple, Protocol

from nqueens._arguments import one_of

if TYPE_CHECKING:
    from types import ModuleType

    from nqueens._box import Box

try:
    import nqueens._core as _core
except ImportError as error:
    _KERNELS: tuple[str, ...] = ()
    _WHY_MISSING = str(error)
else:
    _KERNELS = _core.KERNELS
    _WHY_MISSING = ""

_NAMES = (*_KERNELS, "python")


class Counter(Protocol):
    """One thread's counting machinery. `nqueens._pure.Counter` documents it."""

    def stop(self) -> None: ...
    def memory_bytes(self) -> int: ...
    def setup_seconds(self) -> float: ...
    def count_box(self, box: "Box") -> int: ...
    def count_by_rows(self, open_squares: Sequence[int]) -> int: ...
    def count_by_search(self, open_squares: Sequence[int]) -> int: ...
    def count_symmetric(self, n: int, order: int, first_column: int) -> int: ...


class Walk(Protocol):
    """A search that can be paused. It gives boards as bytes, one to a row."""

    @property
    def finished(self) -> bool: ...
    def advance(self, steps: int) -> bytes: ...


class Backend(NamedTuple):
    """A name from `backends()`, and the module that serves it."""

    name: str
    module: "ModuleType"

    @property
    def compiled(self) -> bool:
        """Whether it is one of the compiled core's kernels."""
        return self.name != "python"

    def counter(self) -> Counter:
        """Make a counter for one thread."""
        counter: Counter = self.module.Counter(self.name)
        return counter

    def batches(self, walk: Walk) -> Iterator[bytes]:
        """Run a walk in slices so short that Ctrl-C gets a look in between."""
        most = 100_000 if self.compiled else 2_000
        steps = 100  # start small, for callers who want only the first board
        while not walk.finished:
            if boards := walk.advance(steps):
                yield boards
            steps = min(2 * steps, most)


def backends() -> tuple[str, ...]:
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
    if name != "python":
        return Backend(name, _core)
    from nqueens import _pure

    return Backend(name, _pure)


@cache
def _warn_once() -> None:
    import warnings

    warnings.warn(
        f"nqueens is on its slow pure-Python path ({_WHY_MISSING}); "
        "reinstall it with a C compiler present, or from a wheel",
        RuntimeWarning,
        stacklevel=4,
    )

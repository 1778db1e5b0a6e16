"""The choice of a backend. `_interface.py` says what every backend must do.

A backend is the code that does the searching and counting. There are two
implementations, which give the same results: the compiled core, `_compiled`, and the
pure-Python backend, `_pure`. The core contains several kernels, which are its inner
loops built for different instruction sets, and each kernel is offered as a backend with
a name of its own.
"""

import os
from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING

from nqueens._base.arguments import BackendName, one_of
from nqueens._base.deadlines import NO_DEADLINE, check_deadline
from nqueens._base.errors import warn_caller

if TYPE_CHECKING:
    from nqueens._interface import BackendModule, Counter, Walk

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
# How many times as long a backend takes as a vector kernel, which the plans assume.
_SLOWDOWNS = {"portable": 2, "python": 300}


class Backend:
    """A name from `backends()`, and the module that implements that backend.

    The core has two algorithms for the split's inner count (its two "joins"), and
    normally picks the faster. `nqueens verify` sets `checking` to get the other.
    """

    def __init__(
        self, name: BackendName, module: "BackendModule", checking: bool = False
    ) -> None:
        self.name, self.module, self.checking = name, module, checking
        self.compiled = name != "python"
        # Whether its backtracker advances several boards at once, up to n = 32.
        self.has_vector_step = name not in ("portable", "python")
        self.slowdown = _SLOWDOWNS.get(name, 1)
        # Whether the user asked for it, in which case an executor's workers use it too.
        self.is_named = True

    def counter(self) -> "Counter":
        """Make a counter for one thread."""
        return self.module.Counter(self.name, self.checking)

    def batches(self, walk: "Walk", deadline: float = NO_DEADLINE) -> Iterator[bytes]:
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
        return _backend(one_of("on this machine, backend", name, _NAMES))
    if name := os.environ.get("NQUEENS_BACKEND"):
        return _backend(one_of("on this machine, NQUEENS_BACKEND", name, _NAMES))
    return _default_backend()


def fastest_module() -> "BackendModule":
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
def _default_backend() -> Backend:
    if not _KERNELS:
        _warn_of_the_fallback()
    backend = Backend(_NAMES[0], fastest_module())
    backend.is_named = False
    return backend


def _warn_of_the_fallback() -> None:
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

"""Small shared tools: pausing and stopping a search, bitmasks and random numbers."""

from collections.abc import Callable, Iterator
from itertools import islice


class Walk:
    """A search that can be paused, made from a generator.

    The generator must yield once for each step: a board if that step found one, and
    otherwise b"". Its caller can then limit the steps, even while no board turns up.
    """

    def __init__(self, steps: Iterator[bytes]) -> None:
        self._steps = steps
        self.finished = False

    def advance(self, steps: int) -> bytes:
        """Take up to `steps` steps. Return the boards found, n bytes each."""
        taken = list(islice(self._steps, steps))
        self.finished = len(taken) < steps
        return b"".join(taken)


def members(bits: int) -> Iterator[int]:
    """Yield the positions of the set bits, lowest first."""
    while bits:
        yield (bits & -bits).bit_length() - 1
        bits &= bits - 1


def next_random_state(state: int) -> int:
    """Return the next state of a 32-bit linear congruential random number generator.

    The compiled core has the same generator, so that a seed gives the same result on
    both backends.
    """
    return (state * 1664525 + 1013904223) % 2**32


def scale_random(random: int, limit: int) -> int:
    """Turn 32 random bits into a number from 0 to limit - 1."""
    return (random * limit) >> 32


class Flag:
    """Lets a count be stopped, by another thread or by a callback."""

    _stopped = False
    watcher: Callable[[], object] | None = None  # It raises if the count must stop.

    def stop(self) -> None:
        """Make every later `check` raise."""
        self._stopped = True

    def check(self) -> None:
        """Raise if the count was stopped, so that it never returns a partial total."""
        if self._stopped:
            raise InterruptedError("the count was stopped")
        if self.watcher is not None:
            self.watcher()

"""What the searches share: pausing, stopping, and the members of a bitmask."""

from collections.abc import Iterator
from itertools import islice


class Walk:
    """Wraps a generator that yields once a step: a board, or b"" for none."""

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


class Flag:
    """Lets another thread stop a count."""

    _stopped = False

    def stop(self) -> None:
        """Make every later `check` raise."""
        self._stopped = True

    def check(self) -> None:
        """Raise if the count has been stopped, so that no partial count gets out."""
        if self._stopped:
            raise InterruptedError("the count was stopped")

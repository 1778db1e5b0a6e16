"""Turns a timeout into a deadline, which is a time on the `monotonic` clock."""

from time import monotonic
from typing import SupportsFloat

from nqueens._base.arguments import as_number

NO_DEADLINE = float("inf")
UNDECIDED = "with the search still undecided"  # The end of a search's TimeoutError.


def deadline_after(timeout: SupportsFloat | None) -> float:
    """Check a timeout in seconds, and return the time at which it ends."""
    if timeout is None:
        return NO_DEADLINE
    seconds = as_number("timeout", timeout)
    if not seconds >= 0:  # Written this way, the test refuses NaN too.
        raise ValueError(f"timeout must be 0 seconds or more, not {seconds:g}")
    return monotonic() + seconds


def seconds_until(deadline: float) -> float | None:
    """Return the timeout that ends at a deadline."""
    return None if deadline == NO_DEADLINE else max(deadline - monotonic(), 0)


def check_deadline(
    deadline: float, when: str = "with the work still unfinished"
) -> None:
    """Raise TimeoutError if the deadline has passed. `when` ends the message."""
    if monotonic() >= deadline:
        raise TimeoutError(f"the time ran out {when}")

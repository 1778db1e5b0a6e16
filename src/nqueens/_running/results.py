"""The stream of finished units, wherever they were run."""

from collections.abc import Callable, Generator
from time import perf_counter
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol, TypeVar

from nqueens._backends import Counter
from nqueens._plans.job import Job

if TYPE_CHECKING:
    from queue import SimpleQueue

# The longest that the calling thread waits unwoken: on Windows, Ctrl-C cannot
# break a wait.
TICK_SECONDS = 0.1


class Result(NamedTuple):
    """A finished unit."""

    unit: int
    subtotal: int
    seconds: float


# Results as they finish, with None now and then while there are none. Closing
# the generator stops the work.
Results = Generator[Result | None, None, None]
Progress = Callable[[int, int], object]
Item = TypeVar("Item")


class Executor(Protocol):
    """What is used of a `concurrent.futures.Executor`, which is slow to import."""

    def submit(self, function: Callable[..., Any], /, *arguments: Any) -> Any:
        """Start a call, and return its `Future`."""


def run_unit(job: Job, unit: int, counter: Counter) -> Result:
    """Run one unit, and time it."""
    started = perf_counter()
    subtotal = job.units[unit].run(counter)
    return Result(unit, subtotal, perf_counter() - started)


def wait_for(queue: "SimpleQueue[Item]") -> Generator[None, None, Item]:
    """Yield None at each tick until the queue has an item, and then return it."""
    from queue import Empty

    while True:
        try:
            return queue.get(timeout=TICK_SECONDS)
        except Empty:
            pass
        yield None

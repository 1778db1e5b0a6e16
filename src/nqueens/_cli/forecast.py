"""Warns on stderr when a command is about to work for hours."""

from collections.abc import Iterator
from contextlib import contextmanager

from nqueens._backends import Backend
from nqueens._cli.streams import tell
from nqueens._running.bar import duration, terminal_bar
from nqueens._running.threads import Progress, default_threads

_LONG_SECONDS = 3600


def cores_for(backend: Backend, threads: int | None) -> int:
    """Return how many of this machine's cores will work, under a limit on threads."""
    cores = default_threads(backend)
    return min(threads or cores, cores)


def seconds_for(effort: int, backend: Backend, cores: int) -> float:
    """Turn a plan's expected nanoseconds into a rough time."""
    return effort * backend.slowdown / cores / 1e9


def is_long(effort: int, backend: Backend, cores: int) -> bool:
    """Say whether work of this many expected nanoseconds deserves a warning."""
    return seconds_for(effort, backend, cores) > _LONG_SECONDS


def with_forecast(
    progress: Progress | None, backend: Backend, cores: int, advice: str
) -> Progress:
    """Return a callback that passes the progress on, and warns once if much is left.

    The progress must be in expected nanoseconds. Its first report comes before any
    work, and allows for what a checkpoint holds and for the size of a shard.
    """
    has_warned = False

    def report(done: int, total: int) -> None:
        nonlocal has_warned
        if not has_warned and is_long(total - done, backend, cores):
            has_warned = True
            time = duration(seconds_for(total - done, backend, cores), rough=True)
            where = "1 core" if cores == 1 else f"{cores:,} cores"
            tell(f"this will take roughly {time} on {where}; {advice}")
        if progress is not None:
            progress(done, total)

    return report


@contextmanager
def bar_with_forecast(
    quiet: bool, backend: Backend, threads: int, advice: str
) -> Iterator[Progress | None]:
    """Yield a callback that draws the bar and gives the warning, or None if `quiet`."""
    with terminal_bar(quiet) as bar:
        cores = cores_for(backend, threads)
        yield None if quiet else with_forecast(bar, backend, cores, advice)

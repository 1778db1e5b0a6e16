"""Shows a command's progress, and warns on stderr if it is about to work for hours."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from nqueens._backends import Backend
from nqueens._cli.arguments import Options
from nqueens._cli.streams import tell
from nqueens._running.bar import duration, terminal_bar
from nqueens._running.threads import Progress, default_threads

_LONG_SECONDS = 3600


@contextmanager
def bar_with_forecast(
    options: Options,
    backend: Backend,
    advice: str,
    workers: int | None = None,
    earlier_seconds: Callable[[], float] = float,
    can_save: bool = False,
) -> Iterator[Progress | None]:
    """Yield a callback that draws the bar and gives the warning, or None if --quiet.

    The progress must be in expected nanoseconds. Its first report comes before any
    work, and allows for what a checkpoint holds and for the size of a shard. `workers`
    is the size of a cluster, and `terminal_bar` takes the last two arguments.
    """
    may_warn = True

    def report(done: int, total: int) -> None:
        nonlocal may_warn
        seconds = (total - done) * backend.slowdown / 1e9
        # Counting the cores takes time, so first see whether one core would be too few.
        if may_warn and seconds > _LONG_SECONDS:
            here = default_threads(backend)
            cores = workers or min(options.threads or here, here)
            if seconds / cores > _LONG_SECONDS:
                may_warn, time = False, duration(seconds / cores, rough=True)
                where = "1 core" if cores == 1 else f"{cores:,} cores"
                tell(f"this will take roughly {time} on {where}; {advice}")
        if bar is not None:
            bar(done, total)

    with terminal_bar(options.quiet, earlier_seconds, can_save) as bar:
        yield None if options.quiet else report

"""The progress bar."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import monotonic
from typing import TYPE_CHECKING, NoReturn

from nqueens._running.results import Progress

if TYPE_CHECKING:
    from tqdm import tqdm

_DELAY_SECONDS = 1.0


@contextmanager
def progress_bar(
    quiet: bool, earlier_seconds: Callable[[], float] = float
) -> Iterator[Progress | None]:
    """Give a progress function that draws a bar at a terminal, after a second.

    The elapsed time includes the `earlier_seconds` of a resumed count. The time left
    goes by this run alone, which may have more threads or a faster machine.
    """
    if quiet or not sys.stderr.isatty():
        yield None
        return
    started = monotonic()
    done_before: int | None = None
    bar: tqdm[NoReturn] | None = None

    def show(done: int, total: int) -> None:
        nonlocal bar, done_before
        if done_before is None:
            done_before = done
        elapsed = monotonic() - started
        if elapsed < _DELAY_SECONDS:
            return
        from tqdm import tqdm

        clock, gained = tqdm.format_interval, done - done_before
        left = clock(elapsed * (total - done) / gained) if gained else "?"
        times = f"{clock(earlier_seconds() + elapsed)} elapsed, {left} left"
        if bar is None:
            layout = "{percentage:5.1f}% |{bar}| {desc}"
            bar = tqdm(
                desc=times,
                total=total,
                initial=done,
                bar_format=layout,
                leave=False,
                miniters=0,
                dynamic_ncols=True,
            )
        bar.set_description_str(times, refresh=False)
        bar.update(done - bar.n)

    try:
        yield show
    finally:
        if bar is not None:
            bar.close()

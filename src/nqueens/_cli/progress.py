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
_WORTH_SAVING_SECONDS = 1800


def duration(seconds: float) -> str:
    """Write a length of time in the largest measure of which it has two."""
    spans = {"years": 31_557_600, "days": 86_400, "hours": 3_600, "minutes": 60}
    for name, size in spans.items():
        if seconds >= 2 * size:
            return f"{seconds / size:,.1f} {name}"
    return f"{seconds:.3g} seconds"


def _times(spent: float, left: float | None, can_save: bool) -> str:
    from tqdm import tqdm

    def clock(seconds: float) -> str:
        days = seconds / 86_400
        if 1 <= days < 2:
            return f"{days:.1f} days"
        return duration(seconds) if days >= 2 else tqdm.format_interval(seconds)

    advice = "; use --checkpoint" * (can_save and (left or 0) > _WORTH_SAVING_SECONDS)
    return (
        f"{clock(spent)} elapsed, {'?' if left is None else clock(left)} left{advice}"
    )


@contextmanager
def progress_bar(
    quiet: bool, earlier_seconds: Callable[[], float] = float, can_save: bool = False
) -> Iterator[Progress | None]:
    """Give a progress function that draws a bar at a terminal, after a second.

    The elapsed time includes the `earlier_seconds` of a resumed count. The time left
    goes by this run alone, which may have more threads or a faster machine. If it is
    long, and the count `can_save` but does not, the bar says so.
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

        gained = done - done_before
        left = elapsed * (total - done) / gained if gained else None
        times = _times(earlier_seconds() + elapsed, left, can_save)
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

"""The progress bar."""

import sys
import warnings
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import cache
from time import monotonic
from typing import TYPE_CHECKING, NoReturn

from nqueens._running.threads import Progress

if TYPE_CHECKING:
    from tqdm import tqdm

_DELAY_SECONDS = 1.0
_WORTH_SAVING_SECONDS = 1800


def duration(seconds: float) -> str:
    """Write a length of time in the largest measure of which it has two."""
    measures = {"years": 31_557_600, "days": 86_400, "hours": 3_600, "minutes": 60}
    for name, size in measures.items():
        if seconds >= 2 * size:
            return f"{seconds / size:,.1f} {name}"
    return f"{seconds:.3g} seconds"


@cache
def _bar_class() -> "type[tqdm[NoReturn]]":
    """Return a tqdm that leaves the host program as it was."""
    # tqdm warns if a notebook has no widgets, but text will do.
    with warnings.catch_warnings(action="ignore"):
        from tqdm import auto, std

    # Its usual lock would fix multiprocessing's start method, and its monitor is a
    # thread that never ends. The threads' half of that lock is enough.
    lock = std.TqdmDefaultWriteLock.th_lock  # type: ignore[attr-defined]
    return type("Bar", (auto.tqdm,), {"_lock": lock, "monitor_interval": 0})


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


def terminal_bar(
    quiet: bool, earlier_seconds: Callable[[], float] = float, can_save: bool = False
) -> AbstractContextManager[Progress | None]:
    """Give the command line's progress: a bar at a terminal, after a second."""
    if quiet or not sys.stderr.isatty():
        return nullcontext()
    return _bar(earlier_seconds, can_save, asked_for=False)


def as_progress(
    progress: Progress | bool | None, earlier_seconds: Callable[[], float] = float
) -> AbstractContextManager[Progress | None]:
    """Give the function that a `progress` argument stands for."""
    if progress is True and sys.stderr is not None:
        return _bar(earlier_seconds, can_save=False, asked_for=True)
    if progress is None or isinstance(progress, bool) or callable(progress):
        return nullcontext(None if isinstance(progress, bool) else progress)
    raise TypeError("progress must be True, or a function of (done, total)")


@contextmanager
def _bar(
    earlier_seconds: Callable[[], float], can_save: bool, asked_for: bool
) -> Iterator[Progress]:
    """Draw a bar. One that is `asked_for` shows at once, anywhere, and stays.

    The elapsed time includes the `earlier_seconds` of a resumed count. The time left
    goes by this run alone, which may have more threads or a faster machine. If it is
    long, and the count `can_save` but does not, the bar says so.
    """
    started = monotonic()
    done_before: int | None = None
    bar: tqdm[NoReturn] | None = None

    def show(done: int, total: int) -> None:
        nonlocal bar, done_before
        if done_before is None:
            done_before = done
        elapsed = monotonic() - started
        if elapsed < _DELAY_SECONDS and not asked_for:
            return
        gained = done - done_before
        left = elapsed * (total - done) / gained if gained else None
        times = _times(earlier_seconds() + elapsed, left, can_save)
        if bar is None:
            layout = "{percentage:5.1f}% |{bar}| {desc}"
            bar = _bar_class()(
                desc=times,
                total=total,
                initial=done,
                bar_format=layout,
                leave=asked_for,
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

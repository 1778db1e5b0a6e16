"""The progress bar."""

import os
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

_DELAY_SECONDS = 1.0  # The command line shows no bar for work that ends sooner.
_WORTH_SAVING_SECONDS = 1800  # With more time left, the bar suggests a checkpoint.


def duration(seconds: float, rough: bool = False) -> str:
    """Write a time, such as "3.5 days", in the largest unit that gives 2 or more.

    A `rough` time is rounded to one significant figure.
    """
    measures = {"years": 31_557_600, "days": 86_400, "hours": 3_600, "minutes": 60}
    for name, size in measures.items():
        if seconds >= 2 * size:
            amount = seconds / size
            if rough:
                rounded = float(f"{amount:.1g}")
                return f"{rounded:,g} {name}"
            return f"{amount:,.1f} {name}"
    return f"{seconds:.3g} seconds"


@cache
def _bar_class() -> "type[tqdm[NoReturn]]":
    """Return a subclass of tqdm that has no lasting effect on the caller's program."""
    # tqdm warns in a notebook that has no widgets, but its text bar works well there.
    with warnings.catch_warnings(action="ignore"):
        from tqdm import auto, std

    # tqdm's default lock includes a multiprocessing lock, and creating that stops the
    # program from choosing its start method later. So use only tqdm's thread lock. Also
    # turn off its monitor, which is a thread that never ends.
    lock = std.TqdmDefaultWriteLock.th_lock  # type: ignore[attr-defined]
    return type("Bar", (auto.tqdm,), {"_lock": lock, "monitor_interval": 0})


def _times(spent: float, left: float | None, can_save: bool) -> str:
    """Return the text beside the bar, which gives the seconds spent and left."""
    from tqdm import tqdm

    def clock(seconds: float) -> str:
        days = seconds / 86_400
        if 1 <= days < 2:
            return f"{days:.1f} days"
        return duration(seconds) if days >= 2 else tqdm.format_interval(seconds)

    if left is None:
        return f"{clock(spent)} elapsed, ? left"
    text = f"{clock(spent)} elapsed, {clock(left)} left"
    if can_save and left > _WORTH_SAVING_SECONDS:
        text += "; use --checkpoint"
    return text


def terminal_bar(
    quiet: bool, earlier_seconds: Callable[[], float] = float, can_save: bool = False
) -> AbstractContextManager[Progress | None]:
    """Return a context manager that gives the command line's progress callback.

    The callback draws a bar once a second has passed. It is None if `quiet` is set or
    stderr is not a terminal. `_bar` explains the other arguments.
    """
    if quiet or not sys.stderr.isatty():
        return nullcontext()
    return _bar(earlier_seconds, can_save, asked_for=False)


def as_progress(
    progress: Progress | bool | None, earlier_seconds: Callable[[], float] = float
) -> AbstractContextManager[Progress | None]:
    """Return a context manager that gives the callback for a `progress` argument.

    True gives a callback that draws a bar, a function gives itself, and False and None
    give None. `_bar` explains `earlier_seconds`.
    """
    if progress is True and sys.stderr is not None:
        return _bar(earlier_seconds, can_save=False, asked_for=True)
    if progress is None or isinstance(progress, bool) or callable(progress):
        return nullcontext(None if isinstance(progress, bool) else progress)
    raise TypeError("progress must be True, or a function of (done, total)")


@contextmanager
def _bar(
    earlier_seconds: Callable[[], float], can_save: bool, asked_for: bool
) -> Iterator[Progress]:
    """Yield a callback of (done, total) that draws a bar, and close the bar afterwards.

    Args:
        earlier_seconds: Returns the time that a resumed count spent in earlier runs.
            The callers' default, `float`, returns 0. This is added to the elapsed
            time. The time left is predicted from this run alone, which may have
            more threads or a faster machine.
        can_save: The count has no checkpoint, but could have one. If a long time is
            left, the bar suggests one.
        asked_for: The caller passed `progress=True`. The bar then appears at once,
            and stays on the screen when the work is done.
    """
    started = monotonic()
    share_before: float | None = None
    bar: tqdm[NoReturn] | None = None

    def show(done: int, total: int) -> None:
        nonlocal bar, share_before
        share = done / total
        if share_before is None:
            share_before = share
        elapsed = monotonic() - started
        if elapsed < _DELAY_SECONDS and not asked_for:
            return
        gained = share - share_before
        left = elapsed * (1 - share) / gained if gained > 0 else None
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
                # tqdm would take any of these from a variable such as TQDM_ASCII=1, as
                # a string, and then fail.
                ascii=True if os.getenv("TQDM_ASCII") else None,
                file=sys.stderr,
                write_bytes=False,
                lock_args=None,
            )
        bar.total = total  # That of an approximate count changes.
        bar.set_description_str(times, refresh=False)
        bar.update(done - bar.n)

    try:
        yield show
    finally:
        if bar is not None:
            bar.close()

"""Simulates a count on more threads than this machine has.

`count` cuts its work into pieces, called boxes, and hands each to the first thread that
is free. Here the boxes are timed one after another, and each time is added to the clock
of the imaginary thread that would have taken that box.

Each imaginary thread has its own `Counter`, so the cost of setting up each thread's
lists and memory is included. The simulation leaves out the time that real threads lose
by competing for the CPU's caches or for the GIL.
"""

import sys
from time import perf_counter
from unittest.mock import patch

import nqueens
from nqueens._backends import Backend, choose


def simulate(n: int, threads: int) -> tuple[float, int]:
    """Return the seconds that so many threads would take, and the count."""

    class Recorder:
        """Stands in for a `Counter`, to learn the boxes without counting them."""

        def count_box(self, box: object) -> int:
            boxes.append(box)
            return 0

        def stop(self) -> None:
            pass

    boxes, interval, started = [], sys.getswitchinterval(), perf_counter()
    # With few switches between threads, the boxes are recorded in their true order.
    sys.setswitchinterval(1)
    with patch.object(Backend, "counter", lambda _: Recorder()):
        nqueens.count(n, threads=threads)
    sys.setswitchinterval(interval)
    # Every thread's clock starts at the time that the planning took.
    clocks, total = [perf_counter() - started] * threads, 0
    counters = [choose(None).counter() for _ in clocks]
    for box in boxes:
        free, started = clocks.index(min(clocks)), perf_counter()
        total += counters[free].count_box(box)
        clocks[free] += perf_counter() - started
    return max(clocks), total

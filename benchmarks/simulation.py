"""Simulates a count on more threads than this machine has.

The boxes that `count` would deal to its threads are timed one at a time, each on the
counter of the thread that would be free first. So each thread lists its own groups and
faults in its own memory, but none waits for another's share of the caches or the GIL.
"""

import sys
from time import perf_counter
from unittest.mock import patch

import nqueens
from nqueens._backends import Backend, choose


def simulate(n: int, threads: int) -> tuple[float, int]:
    """Return the seconds that it would take, and the count."""

    class Recorder:
        def count_box(self, box: object) -> int:
            boxes.append(box)
            return 0

        def stop(self) -> None:
            pass

    boxes, interval, started = [], sys.getswitchinterval(), perf_counter()
    sys.setswitchinterval(1)  # so that the boxes are recorded in their order
    with patch.object(Backend, "counter", lambda _: Recorder()):
        nqueens.count(n, threads=threads)
    sys.setswitchinterval(interval)
    clocks, total = [perf_counter() - started] * threads, 0
    counters = [choose(None).counter() for _ in clocks]
    for box in boxes:
        free, started = clocks.index(min(clocks)), perf_counter()
        total += counters[free].count_box(box)
        clocks[free] += perf_counter() - started
    return max(clocks), total

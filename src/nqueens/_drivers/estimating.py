"""Predicts a count's time and memory by timing a small sample of its work.

A count is a list of units of work. Each unit has an effort, which is a rough guess at
its nanoseconds. A trial times one unit, and measures the ratio of its real time to its
effort. Units are drawn in proportion to their effort, so the mean ratio times the total
effort predicts the total time. The spread of the ratios gives the error range.

On a large board even one unit takes too long to run. The backend then "rehearses" the
unit: it runs a small sample of each stage of the work, and the times are scaled up.
"""

from bisect import bisect_right
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from heapq import heapreplace
from itertools import accumulate
from math import sqrt
from random import Random
from statistics import fmean, stdev
from time import monotonic, perf_counter_ns
from typing import TYPE_CHECKING, NamedTuple

from nqueens._backends import Backend
from nqueens._base.box import Box
from nqueens._plans.job import BoxUnit, Job, Unit
from nqueens._running.cpus import usable_cpus
from nqueens._running.gather import run_all
from nqueens._running.threads import Progress, runs_in_parallel, threads_for

if TYPE_CHECKING:
    from nqueens._interface import Counter

TRIAL_SECONDS = 45.0  # Trials stop after this long, once FEWEST_TRIALS have finished.
FEWEST_TRIALS = 4
TRIALS_PER_THREAD = 48
# The error range is widened by this fraction, for what the spread of the ratios cannot
# show: bias in the method, and other programs on the machine.
_MODEL_ERROR = 0.15
_WHOLE_UNIT_EFFORT = 1_000_000_000  # A unit of fewer nanoseconds is run, not rehearsed.
_INTERPRETER_BYTES = 20 * 2**20  # The memory of Python itself.
_SECONDS_PER_HOUR = 3600
_UNIT_BYTES = 500  # The memory that describes one unit.
# The multiples of this number, modulo 1, are evenly spread however few are taken. So
# the trials cover the job evenly even if the time runs out early.
_GOLDEN_STEP = (sqrt(5) - 1) / 2


class Estimate(NamedTuple):
    """A prediction for a machine with a core like this one's for each thread."""

    seconds: float
    seconds_low: float
    seconds_high: float
    core_hours: float  # The time of all the cores, added up.
    memory_bytes: int


class Trial(NamedTuple):
    """What timing one unit showed."""

    ratio: float  # The unit's real time divided by its effort.
    memory_bytes: int


def estimate(
    job: Job, backend: Backend, threads: int, progress: Progress | None
) -> Estimate:
    """Predict a count by the colour split, from about TRIAL_SECONDS of work at most."""
    memory = _INTERPRETER_BYTES + _UNIT_BYTES * len(job.units)
    if not job.units:
        return Estimate(0.0, 0.0, 0.0, core_hours=0.0, memory_bytes=memory)
    efforts = [unit.effort for unit in job.units]
    threads = threads_for(efforts, backend, threads)
    cores = threads if runs_in_parallel(backend) else 1
    # Time it on as many of those cores as this machine has: they may slow each other.
    cores_here = min(cores, usable_cpus())
    ends = list(accumulate(efforts))

    trials: list[Trial] = []

    def trial(seed: int, counter: "Counter") -> None:
        point = (0.5 + seed * _GOLDEN_STEP) % 1
        unit = job.units[bisect_right(ends, int(point * ends[-1]))]
        whole = unit.effort * backend.slowdown < _WHOLE_UNIT_EFFORT
        nanoseconds = max(_time_unit(unit, whole, counter, Random(seed)), 1)
        trials.append(Trial(nanoseconds / unit.effort, counter.memory_bytes()))

    def end_if_enough(done: int, total: int) -> None:
        spent = (monotonic() - started) / TRIAL_SECONDS
        share = max(done / total, min(spent, len(trials) / FEWEST_TRIALS))
        if progress:
            progress(min(round(100 * share), 100), 100)
        if share >= 1:
            raise TimeoutError

    seeds, started = range(TRIALS_PER_THREAD * cores_here), monotonic()
    work = [(_WHOLE_UNIT_EFFORT, partial(trial, seed)) for seed in seeds]
    with suppress(TimeoutError):
        run_all(work, backend, cores_here, end_if_enough)
    ratios, sizes = zip(*trials, strict=True)
    seconds = fmean(ratios) * _longest_share(efforts, cores) / 1e9
    error = _MODEL_ERROR + 2 * stdev(ratios) / sqrt(len(ratios)) / fmean(ratios)
    memory += threads * max(sizes)
    return Estimate(
        seconds=seconds,
        seconds_low=seconds / (1 + error),
        seconds_high=seconds * (1 + error),
        core_hours=fmean(ratios) * ends[-1] / 1e9 / _SECONDS_PER_HOUR,
        memory_bytes=memory,
    )


def _longest_share(efforts: Sequence[int], cores: int) -> int:
    """Return the effort of the core that ends last, if each takes units as it is free.

    With few units for each core, that is well above an equal share.
    """
    shares = [0] * cores
    for effort in efforts:
        heapreplace(shares, shares[0] + effort)
    return max(shares)


def _time_unit(unit: Unit, whole: bool, counter: "Counter", random: Random) -> float:
    """Return a unit's nanoseconds, by running it whole or scaling up a rehearsal."""
    started = perf_counter_ns()
    if whole or not isinstance(unit, BoxUnit):
        unit.run(counter)
        return perf_counter_ns() - started
    predicted = 0.0
    for share in counter.rehearse(rotated(unit.box(), random)):
        now = perf_counter_ns()
        predicted, started = predicted + (now - started) / share, now
    return predicted


def rotated(box: Box, random: Random) -> Box:
    """Return the same box, with each of its four lists rotated by a random amount.

    A rehearsal uses the sets at the front of the lists, so this makes it a fair sample.
    """
    lists = box.even_rows, box.odd_rows, box.even_cols, box.odd_cols
    a, b, c, d = [random.randrange(len(sets)) for sets in lists]
    weights = [
        (rows[b:] + rows[:b], evens[c:] + evens[:c], odds[d:] + odds[:d])
        for rows, evens, odds in box.weights
    ]
    return Box(
        open_squares=box.open_squares,
        even_rows=[*box.even_rows[a:], *box.even_rows[:a]],
        odd_rows=[*box.odd_rows[b:], *box.odd_rows[:b]],
        even_cols=[*box.even_cols[c:], *box.even_cols[:c]],
        odd_cols=[*box.odd_cols[d:], *box.odd_cols[:d]],
        weights=weights[a:] + weights[:a],
    )

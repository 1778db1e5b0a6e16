"""Predicts a count's time and memory by timing a sample of its work.

Units are drawn in proportion to their expected effort, so each sample measures one
ratio: real time to expected effort. The prediction is the mean ratio times the whole
effort, and its error range comes from the ratios' scatter.
"""

from bisect import bisect_right
from contextlib import closing
from functools import partial
from itertools import accumulate
from math import sqrt
from random import Random
from statistics import fmean, stdev
from time import monotonic, perf_counter_ns
from typing import NamedTuple

from nqueens._backends import Backend, Counter
from nqueens._base.box import Box
from nqueens._plans.job import Job, Unit
from nqueens._plans.plan_1 import Extent, Plan
from nqueens._running.cpus import usable_cpus
from nqueens._running.results import Progress
from nqueens._running.threads import run_in_threads

SAMPLE_SECONDS = 45.0
FEWEST_SAMPLES, SAMPLES_A_THREAD = 4, 48
_MODEL_ERROR = 0.15  # allowed for what scatter cannot show: bias, and a busy machine
_WHOLE_UNIT_EFFORT = 1_000_000_000
_PYTHON_SLOWDOWN = 300
_INTERPRETER_BYTES = 20 * 2**20
_UNIT_BYTES = 500
_GOLDEN_STEP = (sqrt(5) - 1) / 2  # every prefix of its multiples is evenly spread


class Estimate(NamedTuple):
    """A prediction for this machine."""

    seconds: float
    seconds_low: float
    seconds_high: float
    memory_bytes: int


def estimate(
    n: int, backend: Backend, threads: int, progress: Progress | None
) -> Estimate:
    """Sample the split of an n x n board, for at most about SAMPLE_SECONDS."""
    plan = Plan(max(n, 1))
    memory = _INTERPRETER_BYTES + _UNIT_BYTES * len(plan.extents)
    if not plan.extents:
        return Estimate(0.0, 0.0, 0.0, memory)
    threads = min(threads, len(plan.extents))
    # Sample on as many cores as the count would use: they may slow each other.
    cores = min(threads, usable_cpus())
    slowdown = 1 if backend.compiled else _PYTHON_SLOWDOWN
    held = [0]

    def sample(extent: Extent, seed: int, counter: Counter) -> int:
        whole = plan.effort(extent) * slowdown < _WHOLE_UNIT_EFFORT
        nanoseconds = _time_box(plan.box(extent), whole, counter, Random(seed))
        held.append(counter.memory_bytes())
        return round(nanoseconds)

    ends = list(accumulate(plan.effort(extent) for extent in plan.extents))
    samples = []
    for seed in range(SAMPLES_A_THREAD * cores):
        point = (0.5 + seed * _GOLDEN_STEP) % 1
        extent = plan.extents[bisect_right(ends, int(point * ends[-1]))]
        samples.append(Unit(plan.effort(extent), partial(sample, extent, seed)))
    ratios = _ratios(Job("split", samples, brief=False), backend, cores, progress)

    seconds = fmean(ratios) * ends[-1] / cores / 1e9
    error = _MODEL_ERROR + 2 * stdev(ratios) / sqrt(len(ratios)) / fmean(ratios)
    memory += threads * max(held)
    return Estimate(seconds, seconds / (1 + error), seconds * (1 + error), memory)


def _ratios(
    samples: Job, backend: Backend, cores: int, progress: Progress | None
) -> list[float]:
    """Run the samples until they, or the time, run out."""
    ratios: list[float] = []
    started, count = monotonic(), len(samples.units)
    with closing(run_in_threads(samples, range(count), backend, cores)) as results:
        for result in results:
            if result:
                ratios.append(result.subtotal / samples.units[result.unit].effort)
            spent = (monotonic() - started) / SAMPLE_SECONDS
            share = max(len(ratios) / count, min(spent, len(ratios) / FEWEST_SAMPLES))
            if progress:
                progress(min(round(100 * share), 100), 100)
            if share >= 1:
                break
    return ratios


def _time_box(box: Box, whole: bool, counter: Counter, random: Random) -> float:
    """Return a box's nanoseconds: timed whole, or scaled up from a rehearsal."""
    started = perf_counter_ns()
    if whole:
        counter.count_box(box)
        return perf_counter_ns() - started
    # A rehearsal takes the first sets of each list, so give every set that chance.
    predicted = 0.0
    for share in counter.rehearse(box.rotated(random.randrange)):
        now = perf_counter_ns()
        predicted, started = predicted + (now - started) / share, now
    return predicted

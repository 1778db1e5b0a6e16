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
from nqueens._plans.job import Job, Unit
from nqueens._running.cpus import usable_cpus
from nqueens._running.results import Piece, Progress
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
    job: Job, backend: Backend, threads: int, progress: Progress | None
) -> Estimate:
    """Sample a job of the colour split, for at most about SAMPLE_SECONDS."""
    memory = _INTERPRETER_BYTES + _UNIT_BYTES * len(job.units)
    if not job.units:
        return Estimate(0.0, 0.0, 0.0, memory)
    threads = min(threads, len(job.units))
    # Sample on as many cores as the count would use: they may slow each other.
    cores = min(threads, usable_cpus())
    slowdown = 1 if backend.compiled else _PYTHON_SLOWDOWN
    held = [0]

    def sample(unit: Unit, seed: int, counter: Counter) -> int:
        whole = unit.effort * slowdown < _WHOLE_UNIT_EFFORT
        nanoseconds = _time_unit(unit, whole, counter, Random(seed))
        held.append(counter.memory_bytes())
        return max(round(nanoseconds), 1)

    ends = list(accumulate(unit.effort for unit in job.units))
    samples = []
    for seed in range(SAMPLES_A_THREAD * cores):
        point = (0.5 + seed * _GOLDEN_STEP) % 1
        unit = job.units[bisect_right(ends, int(point * ends[-1]))]
        samples.append(Unit(unit.effort, partial(sample, unit, seed)))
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
    pieces = map(Piece, range(count))
    with closing(run_in_threads(samples, pieces, backend, cores)) as results:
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


def _time_unit(unit: Unit, whole: bool, counter: Counter, random: Random) -> float:
    """Return a unit's nanoseconds: timed whole, or scaled up from a rehearsal."""
    started = perf_counter_ns()
    if whole or not unit.box:
        unit.run(counter)
        return perf_counter_ns() - started
    # A rehearsal takes the first sets of each list, so give every set that chance.
    predicted = 0.0
    for share in counter.rehearse(unit.box().rotated(random.randrange)):
        now = perf_counter_ns()
        predicted, started = predicted + (now - started) / share, now
    return predicted

"""Predicts a count's time and memory by timing some of its work.

Units are drawn in proportion to their expected effort, so each trial measures one
ratio: real time to expected effort. The prediction is the mean ratio times the whole
effort, and its error range comes from the ratios' scatter.
"""

from bisect import bisect_right
from collections.abc import Sequence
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
from nqueens._plans.stored.parts import BoxUnit
from nqueens._running.cpus import usable_cpus
from nqueens._running.threads import Progress, Work, run_in_threads

TRIAL_SECONDS = 45.0
FEWEST_TRIALS, TRIALS_A_THREAD = 4, 48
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


class Trial(NamedTuple):
    """What timing one unit showed."""

    ratio: float
    memory_bytes: int


def estimate(
    job: Job, backend: Backend, threads: int, progress: Progress | None
) -> Estimate:
    """Time some of a job of the colour split, for at most about TRIAL_SECONDS."""
    memory = _INTERPRETER_BYTES + _UNIT_BYTES * len(job.units)
    if not job.units:
        return Estimate(0.0, 0.0, 0.0, memory)
    threads = min(threads, len(job.units))
    # Time it on as many cores as the count would use: they may slow each other.
    cores = min(threads, usable_cpus())
    slowdown = 1 if backend.compiled else _PYTHON_SLOWDOWN
    ends = list(accumulate(unit.effort for unit in job.units))

    def trial(seed: int, counter: Counter) -> Trial:
        point = (0.5 + seed * _GOLDEN_STEP) % 1
        unit = job.units[bisect_right(ends, int(point * ends[-1]))]
        whole = unit.effort * slowdown < _WHOLE_UNIT_EFFORT
        nanoseconds = max(_time_unit(unit, whole, counter, Random(seed)), 1)
        return Trial(nanoseconds / unit.effort, counter.memory_bytes())

    work = [partial(trial, seed) for seed in range(TRIALS_A_THREAD * cores)]
    ratios, sizes = zip(*_run_trials(work, backend, cores, progress), strict=True)
    seconds = fmean(ratios) * ends[-1] / cores / 1e9
    error = _MODEL_ERROR + 2 * stdev(ratios) / sqrt(len(ratios)) / fmean(ratios)
    memory += threads * max(sizes)
    return Estimate(seconds, seconds / (1 + error), seconds * (1 + error), memory)


def _run_trials(
    work: Sequence[Work[Trial]], backend: Backend, cores: int, progress: Progress | None
) -> list[Trial]:
    """Run the trials until they, or the time, run out."""
    trials, started = [], monotonic()
    with closing(run_in_threads(iter(work), backend, cores)) as outcomes:
        for outcome in outcomes:
            if outcome:
                trials.append(outcome)
            spent, done = (monotonic() - started) / TRIAL_SECONDS, len(trials)
            share = max(done / len(work), min(spent, done / FEWEST_TRIALS))
            if progress:
                progress(min(round(100 * share), 100), 100)
            if share >= 1:
                break
    return trials


def _time_unit(unit: Unit, whole: bool, counter: Counter, random: Random) -> float:
    """Return a unit's nanoseconds: timed whole, or scaled up from a rehearsal."""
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
    """Start each list at a random place, since a rehearsal takes its first sets."""
    a, b, c, d = starts = [random.randrange(len(sets)) for sets in box[1:5]]
    rows = [(x[b:] + x[:b], y[c:] + y[:c], z[d:] + z[:d]) for x, y, z in box.weights]
    w, x, y, z = ([*s[at:], *s[:at]] for s, at in zip(box[1:5], starts, strict=True))
    return Box(box.open_squares, w, x, y, z, rows[a:] + rows[:a])

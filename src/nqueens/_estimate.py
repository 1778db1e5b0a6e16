"""Predicts a count's time and memory by timing a sample of its work.

Units are drawn in proportion to their modelled cost, so each sample measures one
ratio: real time to modelled cost. The prediction is the mean ratio times the whole
cost, and its error range comes from the ratios' scatter.
"""

from bisect import bisect_right
from contextlib import closing
from functools import partial
from itertools import accumulate
from math import sqrt
from random import Random
from statistics import fmean, stdev
from time import perf_counter, perf_counter_ns
from typing import NamedTuple

from nqueens._backends import Backend, Counter
from nqueens._box import Box
from nqueens._cpus import usable_cpus
from nqueens._jobs import Job, Work
from nqueens._plan import Plan, Unit
from nqueens._runner import Progress, run_in_threads

SAMPLE_SECONDS = 45.0
FEWEST_SAMPLES, SAMPLES_A_THREAD = 4, 48
_MODEL_ERROR = 0.15  # allowed for what scatter cannot show: bias, and a busy machine
_WHOLE_UNIT_COST = 1_000_000_000
_PYTHON_SLOWDOWN = 300
_INTERPRETER_BYTES = 20 * 2**20
_UNIT_BYTES = 500
_GOLDEN_STEP = (sqrt(5) - 1) / 2  # every prefix of its multiples is evenly spread
# A typical group's size, by its number of queens.
_GROUP_SIZE = (1, 1, 2, 4, 10, 30, 110, 450, 1800, 7000, 30_000, 120_000, 500_000)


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
    memory = _INTERPRETER_BYTES + _UNIT_BYTES * len(plan.units)
    if not plan.units:
        return Estimate(0.0, 0.0, 0.0, memory)
    threads = min(threads, len(plan.units))
    # Sample on as many cores as the count would use: they may slow each other.
    cores = min(threads, usable_cpus())
    held = [0]

    def sample(unit: Unit, seed: int, counter: Counter) -> int:
        box = plan.box(unit)
        nanoseconds = _time_unit(box, unit, backend.compiled, counter, Random(seed))
        held.append(counter.memory_bytes())
        return round(nanoseconds)

    ends = list(accumulate(unit.cost for unit in plan.units))
    samples = []
    for seed in range(SAMPLES_A_THREAD * cores):
        point = (0.5 + seed * _GOLDEN_STEP) % 1
        unit = plan.units[bisect_right(ends, int(point * ends[-1]))]
        samples.append(Work(unit.cost, partial(sample, unit, seed)))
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
    started, count = perf_counter(), len(samples.units)
    with closing(run_in_threads(samples, range(count), backend, cores)) as results:
        for result in results:
            if result:
                ratios.append(result.subtotal / samples.units[result.unit].cost)
            spent = (perf_counter() - started) / SAMPLE_SECONDS
            share = max(len(ratios) / count, min(spent, len(ratios) / FEWEST_SAMPLES))
            if progress:
                progress(min(round(100 * share), 100), 100)
            if share >= 1:
                break
    return ratios


def _time_unit(
    box: Box, unit: Unit, compiled: bool, counter: Counter, random: Random
) -> float:
    """Time a unit, or scale up from a piece shaped like the backend's own tiles."""

    def time(piece: Box) -> int:
        started = perf_counter_ns()
        counter.count_box(piece)
        return perf_counter_ns() - started

    def window(length: int, most: int) -> slice:
        width = min(max(most, 1), length)
        start = min(max(random.randrange(length) - width // 2, 0), length - width)
        return slice(start, start + width)

    if unit.cost * (1 if compiled else _PYTHON_SLOWDOWN) < _WHOLE_UNIT_COST:
        return time(box)
    whole, every = box.terms(), slice(None)
    probes, widest = (2**24, 256) if compiled else (2**11, 32)
    if not compiled:
        box = box._replace(even_rows=box.even_rows[-2:], weights=box.weights[-2:])
    probes //= len(box.even_rows)
    white_queens = (len(box.open_squares) + 1) // 2 - unit.k
    tile = box.part(
        every,
        window(len(box.even_cols), min(widest, probes // _GROUP_SIZE[unit.k])),
        window(len(box.odd_cols), min(widest, probes // _GROUP_SIZE[white_queens])),
    )
    # A tile lists and sorts its probes once, however many odd row sets it has. So
    # a few of those can stand for all, if that setup is counted only once.
    piece = tile.part(
        window(len(tile.odd_rows), 1 if max(unit.k, white_queens) > 7 else 3),
        every,
        every,
    )
    earlier_setup = counter.setup_seconds()
    spent = time(piece)
    setup = 1e9 * (counter.setup_seconds() - earlier_setup)
    return setup * whole / tile.terms() + (spent - setup) * whole / piece.terms()

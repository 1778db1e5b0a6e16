"""Collects a job's subtotals, and keeps its checkpoint and its progress up to date."""

from collections.abc import Callable, Sequence
from contextlib import closing
from typing import TYPE_CHECKING

from nqueens._plans.job import Job
from nqueens._running.results import Progress, Results

if TYPE_CHECKING:
    from nqueens._running.checkpoint import Checkpoint


def gather(
    job: Job,
    units: Sequence[int],
    start: Callable[[Sequence[int]], Results],
    progress: Progress | None,
    checkpoint: "Checkpoint | None",
) -> list[int]:
    """Return the subtotals of `units`, running those that no checkpoint has."""
    subtotals = dict(checkpoint.subtotals) if checkpoint else {}
    total = sum(job.units[unit].effort for unit in units)
    done = sum(job.units[unit].effort for unit in subtotals)
    if progress is not None:
        progress(*((done, total) if total else (1, 1)))  # callers divide by the total
    with closing(start([unit for unit in units if unit not in subtotals])) as results:
        for result in results:
            if result:
                subtotals[result.unit] = result.subtotal
                done += job.units[result.unit].effort
            if checkpoint:
                checkpoint.note(result)
            if progress is not None:
                progress(done, total)
    return [subtotals[unit] for unit in units]

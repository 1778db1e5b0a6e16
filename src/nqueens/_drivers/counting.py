"""Runs a planned count: on threads or on an executor, with or without a checkpoint.

The plan is a `Job`: a list of independent units of work, whose results (their
subtotals) add up to the count.
"""

from functools import cached_property, partial
from typing import TYPE_CHECKING

from nqueens._backends import Backend
from nqueens._plans.choose import is_hopeless
from nqueens._plans.job import Job, Subject
from nqueens._running.gather import run_all
from nqueens._running.threads import Executor, Progress

if TYPE_CHECKING:
    from nqueens._checkpoints.saved import SavedCount


class Counting:
    """A count whose arguments have been checked, and whose work has been planned."""

    def __init__(
        self,
        subject: Subject,
        job: Job,
        backend: Backend,
        deadline: float,
        saved: "SavedCount | None",
        shared: bool,  # Whether a checkpoint or an executor will see the units.
    ) -> None:
        self.subject, self.job, self.backend = subject, job, backend
        self.deadline, self.saved, self._shared = deadline, saved, shared

    @cached_property
    def skips_its_units(self) -> bool:
        """Whether each unit gets 0 without being run, as the puzzle has no solution.

        A shared job keeps all its units even then, since a checkpoint needs them. Any
        other job was given none by its plan.
        """
        return self._shared and is_hopeless(self.subject, self.backend, self.deadline)

    def earlier_seconds(self) -> float:
        """Return the time of the runs that the checkpoint records, once it is open."""
        return self.saved.earlier_seconds if self.saved else 0.0

    def run(
        self, threads: int | None, executor: Executor | None, progress: Progress | None
    ) -> list[int]:
        """Return the subtotal of each unit, or of each that belongs to the shard."""
        subject, job, backend = self.subject, self.job, self.backend
        deadline, saved = self.deadline, self.saved
        if executor is None and saved is None:
            work = [(unit.effort, unit.run) for unit in job.units]
            return run_all(work, backend, threads, progress, deadline)

        from nqueens._running.parts import run_here, run_nothing, run_units

        if self.skips_its_units:
            start = partial(run_nothing, backend)
        elif executor is None:
            start = partial(run_here, job, backend, threads, deadline)
        else:
            from nqueens._running.executors import run_on_executor

            start = partial(run_on_executor, subject, job, backend, executor, threads)
        in_parts = not self.skips_its_units
        run = partial(run_units, job, start, progress, deadline, in_parts=in_parts)
        return saved.run(subject, job, run) if saved else run(range(len(job.units)))

"""Approximates a count by the mean of many independent surveys.

A survey follows a random sample of the partial boards, its "beam", down the search's
tree. Its estimate of the count is right on average, as `_native/search/survey.pxi`
explains. The work has two stages:

1. Trial surveys find a beam that is wide enough for the results to be fairly close
   together. A narrow beam on a hard puzzle mostly gives 0, and now and then a huge
   number, and the spread of such results cannot be trusted. If no beam will do, the
   widest is used. The trials' results are thrown away, because keeping only those that
   looked steady would bias the mean.
2. Fresh surveys are made in rounds, until `Spread` says that there are enough.

Before each round, an exact count is considered instead. Every decision rests on the
surveys' results and on a model of the times, and never on a clock. So a seed gives the
same result on every backend, and with any number of threads.
"""

from collections.abc import Sequence
from functools import cached_property, partial
from random import Random
from typing import TYPE_CHECKING

from nqueens._backends import Backend
from nqueens._base.deadlines import check_deadline
from nqueens._drivers.bounds import fewest_solutions
from nqueens._drivers.spread import FEWEST_SURVEYS, Spread
from nqueens._plans import puzzles
from nqueens._plans.choose import private_job
from nqueens._plans.job import Subject
from nqueens._running.gather import run_all
from nqueens._running.threads import Progress

if TYPE_CHECKING:
    from nqueens._interface import Counter

# The widths of beam that are tried, in positions. The last takes 17 MB for each thread.
_WIDTHS = 64, 256, 1024, 4096
_TRIALS = 32  # The surveys that test one width.
_STEADY_VARIANCE = 0.25  # A width will do if the results' relative variance is no more.
_MOST_IN_A_ROUND = 20_000  # This limits the memory that a round's seeds take.
# A thread takes enough surveys at a time for their widths to add up to this.
_POSITIONS_AT_ONCE = 512
# Planning an exact count can take a second, so first see whether it stands a chance. A
# lower bound on the solutions, divided by this, is a lower bound on its nanoseconds.
_MOST_SOLUTIONS_PER_NS = 10


class Approximator:
    """Runs the surveys for one approximate count."""

    def __init__(
        self,
        subject: Subject,
        random: Random,
        backend: Backend,
        threads: int | None,
        progress: Progress | None,
        deadline: float,
    ) -> None:
        self._subject, self._random, self._backend = subject, random, backend
        self._threads, self._progress, self._deadline = threads, progress, deadline
        n = subject.n
        self._open_squares = subject.open_squares or [(1 << n) - 1] * n
        self._least_exact_effort = (
            fewest_solutions(subject, backend) // _MOST_SOLUTIONS_PER_NS
        )
        self._reported = 0, 1  # The work done and the work left, as last reported.

    def run(self, error: float) -> Spread | None:
        """Return enough surveys' results, or None if an exact count is quicker."""
        for width in _WIDTHS:
            if self._exact_is_quicker(width, surveys=_TRIALS + FEWEST_SURVEYS):
                return None
            trials = Spread()
            self._survey(trials, width, surveys=_TRIALS, needed=None)
            if trials.relative_variance() <= _STEADY_VARIANCE:
                break
        spread, needed = Spread(), trials.surveys_needed(error)
        while (left := needed - spread.surveys) > 0:
            if self._exact_is_quicker(width, surveys=left):
                return None
            # Early predictions are rough, so a round at most doubles the surveys. Nor
            # is it tiny, so that there are few chances to stop on a lucky dip in the
            # spread.
            wanted = max(min(left, spread.surveys), spread.surveys // 20)
            surveys = min(wanted or FEWEST_SURVEYS, _MOST_IN_A_ROUND)
            self._survey(spread, width, surveys=surveys, needed=needed)
            needed = spread.surveys_needed(error)
        self.report(1, 1)
        return spread

    def report(self, done: int, total: int) -> None:
        """Pass on the progress, but never let the share that is done fall.

        If more work is left than was expected, the work done is inflated in proportion.
        The work that is left is always passed on as it is.
        """
        if self._progress is None:
            return
        done_before, left_before = self._reported
        if (left := total - done) and left_before:
            done = max(done, left * done_before // left_before)
        self._reported = done, left
        self._progress(done, done + left)

    def _exact_is_quicker(self, width: int, surveys: int) -> bool:
        effort = surveys * puzzles.survey_effort(self._subject.n, width)
        return self._least_exact_effort <= effort and self._exact_effort <= effort

    @cached_property
    def _exact_effort(self) -> int:
        """The expected nanoseconds of an exact count.

        The backend only runs the planner's surveys, which give the same results on all.
        """
        if not self._subject.n:
            return 0
        if self._subject.open_squares is None:
            job = private_job(self._subject, "split", self._backend, threads=lambda: 1)
            return sum(unit.effort for unit in job.units)
        return puzzles.cautious_effort(
            self._open_squares, self._backend, self._deadline
        )

    def _survey(
        self, spread: Spread, width: int, surveys: int, needed: int | None
    ) -> None:
        """Add a round of surveys to `spread`.

        `needed` is how many it should have in the end. For trials it is None, and they
        report that nothing is done, because the total is not yet known.
        """
        effort = puzzles.survey_effort(self._subject.n, width)

        def survey(seeds: Sequence[int], counter: "Counter") -> list[float]:
            search = partial(counter.survey_search, self._open_squares, width)
            return [search(seed, guided=True)[1] for seed in seeds]

        def report(done: int, total: int) -> None:
            if needed is None:
                self.report(0, total)
            else:
                # The next prediction may be higher, so the work never looks finished.
                before = spread.surveys * effort
                self.report(
                    before + done, max(needed * effort, before + total) + effort
                )

        seeds = [self._random.getrandbits(32) for _ in range(surveys)]
        at_once = max(_POSITIONS_AT_ONCE // width, 1)
        batches = [seeds[i : i + at_once] for i in range(0, surveys, at_once)]
        work = [(effort * len(batch), partial(survey, batch)) for batch in batches]
        check_deadline(self._deadline)
        for results in run_all(
            work, self._backend, self._threads, report, self._deadline
        ):
            spread.add(results)

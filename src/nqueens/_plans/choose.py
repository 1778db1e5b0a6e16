"""Chooses a count's method, and its plan: the rule that cuts it into units of work.

Most plans are imported only when they are needed, to keep start-up short.
"""

from collections import defaultdict
from collections.abc import Callable

from nqueens._backends import Backend
from nqueens._base.deadlines import NO_DEADLINE
from nqueens._plans import puzzles
from nqueens._plans.job import Job, Subject

_SMALLEST_PRIVATE_BOARD = 6  # `private.job` does not handle smaller boards.
_SMALLEST_THREADED_BOARD = 15  # A smaller board is planned as if for one thread.
# For each backend, the sizes of the largest small empty board and small puzzle. Those
# go to the backtracker whole, since planning would cost more time than it saves.
LARGEST_SMALL = defaultdict(lambda: (12, 10), portable=(11, 9), python=(9, 7))


def job_for(
    subject: Subject,
    method: str,
    backend: Backend,
    threads: Callable[[], int],
    shared: bool,
    orbit: int | None,
    deadline: float,
) -> Job:
    """Return the job for a call of `count`.

    It is `shared` if a file or another process will see its units. With an `orbit`, of
    2 or 4, it counts the solutions that a half or a quarter turn leaves unchanged.
    """
    if orbit:
        from nqueens._plans.turns import turn_units

        return Job("backtrack", turn_units(subject.n, orbit))
    if shared:
        return shared_job(subject, "split" if method == "auto" else method)
    # A puzzle keeps "auto", because `puzzles.job` must examine it in order to choose.
    if method == "auto" and subject.open_squares is None:
        largest_board, _ = LARGEST_SMALL[backend.name]
        method = "backtrack" if subject.n <= largest_board else "split"
    return private_job(subject, method, backend, threads, deadline=deadline)


def shared_job(subject: Subject, method: str = "split") -> Job:
    """Return the job for a count that uses a checkpoint or an executor.

    Its units depend only on the arguments, so every process plans the same ones.
    """
    n, unique, open_squares = subject
    if method == "backtrack":
        from nqueens._plans import rows, turns

        return turns.up_to_symmetry(rows.job(n), n) if unique else rows.job(n)
    from nqueens._plans.stored import plan_1, plan_2

    return plan_1.job(n, unique) if open_squares is None else plan_2.job(open_squares)


def private_job(
    subject: Subject,
    method: str,
    backend: Backend,
    threads: Callable[[], int],
    to_sample: bool = False,
    deadline: float = NO_DEADLINE,
) -> Job:
    """Return the fastest job for a count whose units stay inside this process.

    The units may depend on the number of threads. `threads` is a function so that small
    counts can skip it: finding the number of CPUs takes time.

    A job `to_sample` has the same units on every backend, so that a seed gives the same
    boards. Its boxes are also smaller, because each is counted again in halves.
    """
    n, unique, open_squares = subject
    if unique:
        from nqueens._plans.turns import up_to_symmetry

        return up_to_symmetry(private_job(Subject(n), method, backend, threads), n)
    if open_squares is not None and method != "split":
        with_vectors = backend.has_vector_step and not to_sample
        return puzzles.job(open_squares, method, backend, with_vectors, deadline)
    if is_hopeless(subject, backend, deadline):
        return Job(method, units=[])
    if open_squares is None and method == "split":
        from nqueens._plans import private

        if _SMALLEST_PRIVATE_BOARD <= n <= private.LARGEST_BOARD:
            planned_threads = threads() if n >= _SMALLEST_THREADED_BOARD else 1
            return private.job(n, planned_threads, trims=not to_sample)
    return shared_job(subject, method)


def is_hopeless(subject: Subject, backend: Backend, deadline: float) -> bool:
    """Say whether the subject is a puzzle that is soon proved to have no solution."""
    if subject.open_squares is None:
        return False
    from nqueens._plans.proofs import refutes

    return refutes(subject.open_squares, backend, deadline)

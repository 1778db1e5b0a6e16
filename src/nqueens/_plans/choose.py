"""Chooses the plan for a count. Each is imported only if it is needed."""

from collections.abc import Callable

from nqueens._backends import Backend
from nqueens._plans import puzzles
from nqueens._plans.job import Job, Subject


def shared_job(subject: Subject, method: str = "split") -> Job:
    """Return the job whose units a file or another process may see."""
    n, unique, open_squares = subject
    if method == "backtrack":
        from nqueens._plans import rows

        return rows.job(n, unique)
    from nqueens._plans.stored import plan_1, plan_2

    return plan_1.job(n, unique) if open_squares is None else plan_2.job(open_squares)


def private_job(
    subject: Subject, method: str, backend: Backend, threads: Callable[[], int]
) -> Job:
    """Return the fastest job for one process. No backend changes its units."""
    n, unique, open_squares = subject
    if open_squares is not None and method != "split":
        return puzzles.job(open_squares, method, backend)
    if open_squares is None and method == "split":
        from nqueens._plans import private

        if 6 <= n <= private.LARGEST_BOARD:
            return private.job(n, unique, threads() if n > 14 else 1)
    return shared_job(subject, method)

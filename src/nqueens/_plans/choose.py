"""Chooses the plan for a count."""

from nqueens._plans import rows
from nqueens._plans.job import Job, Subject

# A count this small is mostly the setting up of its boxes, so fewer are faster.
_LARGEST_SMALL_BOARD = 15
_LARGE_BLOCKS = 12, 64


def make_job(subject: Subject, method: str, shared: bool) -> Job:
    """Return the job that counts by "split" or "backtrack", or a puzzle by "auto".

    It is `shared` if a file or another process will see its units.
    """
    if subject.open_squares is not None:
        from nqueens._plans.puzzles import puzzle_job

        return puzzle_job(subject.open_squares, method)
    if method == "backtrack":
        return rows.job(subject.n, subject.unique)
    from nqueens._plans.stored import plan_1

    small = subject.n <= _LARGEST_SMALL_BOARD and not shared
    return plan_1.job(subject.n, subject.unique, _LARGE_BLOCKS if small else None)

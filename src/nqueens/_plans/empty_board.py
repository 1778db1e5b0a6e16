"""Chooses the plan for an empty board."""

from nqueens._plans import rows
from nqueens._plans.job import Job

# A count this small is mostly the setting up of its boxes, so fewer are faster.
_LARGEST_SMALL_BOARD = 15
_LARGE_BLOCKS = 12, 64


def empty_board_job(n: int, method: str, unique: bool, shared: bool) -> Job:
    """Return the job that counts an empty board by "split" or "backtrack".

    It is `shared` if a file or another process will see its units.
    """
    if method == "backtrack":
        return rows.job(n, unique)
    from nqueens._plans import plan_1

    small = n <= _LARGEST_SMALL_BOARD and not shared
    return plan_1.job(n, unique, _LARGE_BLOCKS if small else None)

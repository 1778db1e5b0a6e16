"""Chooses the plan for an empty board."""

from nqueens._plans.job import Job


def empty_board_job(n: int, method: str, unique: bool) -> Job:
    """Return the job that counts an empty board by "split" or "backtrack"."""
    if method == "split":
        from nqueens._plans import plan_1

        return plan_1.job(n, unique)
    from nqueens._plans import rows

    return rows.job(n, unique)

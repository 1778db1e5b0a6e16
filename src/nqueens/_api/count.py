"""`count`, which checks its arguments and passes the work on.

A plain count of a small board goes straight to the backtracker, in `_core.pyx`. Any
other is cut into units by `_plans/choose.py`, and run by `_drivers/counting.py`.
"""

from collections.abc import Callable
from typing import TYPE_CHECKING, SupportsIndex

from nqueens._backends import Backend, choose
from nqueens._base.arguments import (
    METHODS,
    ORBITS,
    BackendName,
    Method,
    PathName,
    Symmetry,
    as_threads,
    in_range,
    one_of,
    refuse_for_puzzles,
)
from nqueens._base.deadlines import deadline_after
from nqueens._base.limits import MAX_SEARCH, MAX_SPLIT
from nqueens._plans.choose import LARGEST_SMALL, job_for
from nqueens._plans.job import Subject
from nqueens._puzzle import Puzzle
from nqueens._running.threads import Executor, default_threads

if TYPE_CHECKING:
    from nqueens._drivers.counting import Counting


def count(
    n: SupportsIndex | Puzzle,
    *,
    backend: BackendName | None = None,
    method: Method = "auto",
    threads: SupportsIndex | None = None,
    unique: bool = False,
    symmetry: Symmetry | None = None,
    progress: Callable[[int, int], object] | bool | None = None,
    checkpoint: PathName | None = None,
    executor: Executor | None = None,
    timeout: float | None = None,
) -> int:
    """Return the number of solutions of the n x n board, or of a puzzle.

    Args:
        n: The size of an empty board, from 0 to 30, or a `Puzzle` of up to 64.
            With "split", a checkpoint or an executor, a puzzle's limit is 30 too. For
            a board that is too large to count, see `approximate`.
        backend: A name from `backends()`. The default is the environment variable
            NQUEENS_BACKEND if it is set, and otherwise the fastest backend.
        method: "split" counts solutions in bulk, by treating the squares of each
            colour separately. "backtrack" visits every solution. "auto" picks the
            method that it expects to be fastest.
        threads: The most threads to use. The default is one for each CPU that this
            process may use, or 1 for pure Python under the GIL. With an executor,
            this is the number of its workers to keep busy, by default 128.
        unique: Count boards that are rotations or reflections of each other as one.
            This needs an empty board.
        symmetry: "half-turn" or "quarter-turn", to count only the boards that this
            rotation leaves unchanged. This needs an empty board, of up to 64. It
            cannot be used with `unique`, "split", a checkpoint or an executor.
        progress: True to draw a progress bar, or a function that is called in your
            thread as progress(done, total). Only the ratio has a meaning.
        checkpoint: The path of a file to save the work in. If the file exists, the
            count resumes from it. It cannot be used with "backtrack".
        executor: A `concurrent.futures.Executor` that does the work, in place of
            local threads.
        timeout: The most seconds that the count may take.

    Raises:
        TimeoutError: The count was unfinished after `timeout` seconds.
        TypeError: An argument has the wrong type.
        ValueError: An argument is out of range, two options cannot be used together,
            or the checkpoint is damaged or belongs to another count.
        OSError: The checkpoint cannot be read or written, or is in use.

    A count that is stopped, by an error or by Ctrl-C, never returns a partial total.
    """
    chosen, threads = choose(backend), as_threads(threads)
    is_watched = progress is not None or timeout is not None
    is_shared = checkpoint is not None or executor is not None
    is_plain = not (is_watched or is_shared or unique) and symmetry is None
    if is_plain and method in ("auto", "backtrack"):
        largest_board, largest_puzzle = LARGEST_SMALL[chosen.name]
        if type(n) is int and 0 <= n <= largest_board:
            return chosen.module.count_board(chosen.name, n)
        if isinstance(n, Puzzle) and n.n <= largest_puzzle:
            return chosen.module.count_by_rows(chosen.name, n._open_squares)

    if executor is not None and not hasattr(executor, "submit"):
        raise TypeError("executor must be a concurrent.futures.Executor")
    counting = plan_count(
        n,
        backend=chosen,
        method=method,
        threads=threads,
        unique=unique,
        symmetry=symmetry,
        checkpoint=checkpoint,
        remote=executor is not None,
        timeout=timeout,
    )
    if progress is None:
        return counting.job.total(counting.run(threads, executor, None))
    from nqueens._running.bar import as_progress

    with as_progress(progress, counting.earlier_seconds) as report:
        return counting.job.total(counting.run(threads, executor, report))


def plan_count(
    n: SupportsIndex | Puzzle,
    *,
    backend: Backend,
    method: str,
    threads: int | None,
    unique: bool,
    symmetry: str | None,
    checkpoint: PathName | None,
    remote: bool,  # Whether an executor will run the count.
    timeout: float | None,
    shard: tuple[int, int] = (1, 1),
) -> "Counting":
    """Check that the options go together, and plan the work. The command uses this."""
    from nqueens._drivers.counting import Counting

    deadline, saved = deadline_after(timeout), None
    one_of("method", method, METHODS)
    shared = checkpoint is not None or remote  # Others will see the units.
    by_split = shared or method == "split"
    subject = as_subject(n, unique, by_split, symmetric=symmetry is not None)
    orbit = None if symmetry is None else ORBITS[one_of("symmetry", symmetry, ORBITS)]
    if orbit and (unique or by_split):
        raise ValueError(
            "symmetry does not go with unique, the split, a checkpoint or an executor"
        )
    if method == "backtrack" and checkpoint is not None:
        raise ValueError("checkpoint applies only to the split, not to backtrack")
    if method == "backtrack" and remote and isinstance(n, Puzzle):
        raise ValueError("an executor takes only the split of a puzzle")
    if checkpoint is not None:
        from nqueens._checkpoints.saved import SavedCount

        saved = SavedCount(checkpoint, *shard)
    cores = (lambda: threads) if threads else (lambda: default_threads(backend))
    job = job_for(subject, method, backend, cores, shared, orbit, deadline)
    return Counting(subject, job, backend, deadline, saved, shared)


def as_subject(
    n: SupportsIndex | Puzzle,
    unique: bool,
    by_split: bool,
    symmetric: bool = False,
    purpose: str = "to count",
    advice: str = f"`approximate` estimates the count, up to n = {MAX_SEARCH}",
) -> Subject:
    """Check n, or the puzzle, against the size limit of the chosen method.

    `by_split` says that the colour split's limit applies, and `symmetric` that only
    boards with a rotational symmetry are counted. `purpose` goes in the error message,
    and so does `advice` if the board is too large.
    """
    unique = bool(unique)
    if isinstance(n, Puzzle):
        if unique or symmetric:
            refuse_for_puzzles(unique=unique, symmetry=symmetric)
        if by_split:
            in_range("n", n.n, 0, MAX_SPLIT, "for the split", advice)
        size = in_range("n", n.n, 0, MAX_SEARCH, purpose, advice)
        return Subject(size, unique, n._open_squares)
    if symmetric:
        return Subject(in_range("n", n, 0, MAX_SEARCH, "with symmetry"))
    return Subject(in_range("n", n, 0, MAX_SPLIT, purpose, advice), unique)

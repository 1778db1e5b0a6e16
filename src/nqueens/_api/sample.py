"""`sample`: uniformly random solutions."""

from collections.abc import Callable
from typing import SupportsIndex

from nqueens._api.count import as_subject
from nqueens._backends import choose
from nqueens._base.arguments import BackendName, as_seed, as_threads, in_range
from nqueens._base.limits import MAX_SAMPLES
from nqueens._base.squares import Board
from nqueens._puzzle import Puzzle


def sample(
    n: SupportsIndex | Puzzle,
    k: SupportsIndex,
    *,
    seed: SupportsIndex | None = None,
    backend: BackendName | None = None,
    threads: SupportsIndex | None = None,
    progress: Callable[[int, int], object] | bool | None = None,
) -> list[Board]:
    """Return k solutions, each drawn independently and exactly uniformly.

    It takes longer than `count`, whose options these are. A seed gives the
    same list on every backend and thread count. With no solution, raise ValueError.
    """
    from random import Random

    from nqueens._drivers import sampling
    from nqueens._running.bar import as_progress

    try:
        subject = as_subject(n, False, False, purpose="to sample")
    except ValueError as error:
        advice = "`solve --seed`, or solve(n, seed=...), varies a board of any size"
        raise ValueError(f"{error}; {advice}") from None
    k, random = in_range("k", k, 0, MAX_SAMPLES), Random(as_seed(seed))
    chosen, threads = choose(backend), as_threads(threads)
    with as_progress(progress) as report:
        return sampling.sample(subject, k, random, chosen, threads, report)

"""Exactly uniform solutions, without listing them.

Lay all the solutions in a row, unit by unit and term by term, each as many times as its
weight. A sample is a random place in that row, its *rank*. Counting is enough to find
it: the subtotals say which unit it is in, and halving that unit's box says which term.
"""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from random import Random

from nqueens._backends import Backend, Counter
from nqueens._base.box import Box
from nqueens._base.squares import Board
from nqueens._plans.choose import make_job
from nqueens._plans.job import Job, Subject, Unit
from nqueens._plans.stored.turns import SYMMETRIES
from nqueens._running.gather import run_job
from nqueens._running.results import Progress

_COUNTING_SHARE = 3  # counting takes about a third of the time, and finding the rest


def sample(
    subject: Subject,
    k: int,
    random: Random,
    backend: Backend,
    threads: int | None,
    progress: Progress | None,
) -> list[Board]:
    """Return k boards. Neither the backend nor the threads can change which."""
    is_puzzle = subject.open_squares is not None
    job = make_job(subject, "auto" if is_puzzle else "split", shared=False)
    subtotals = run_job(job, backend, threads, _stage(progress, 0, 1))
    if not (total := sum(subtotals)):
        raise ValueError("there is no solution to sample")
    ranks = [random.randrange(total) for _ in range(k)]
    found = find(
        job,
        subtotals,
        sorted(set(ranks)),
        backend,
        threads,
        _stage(progress, 1, _COUNTING_SHARE),
    )
    if is_puzzle:
        return [found[rank] for rank in ranks]
    # A weight says how many images a board stands for, so give each its turn.
    return [image(found[rank], random.randrange(SYMMETRIES)) for rank in ranks]


def _stage(progress: Progress | None, start: int, stop: int) -> Progress | None:
    def report(done: int, total: int) -> None:
        if progress is not None:
            scale = 10**6
            progress(
                start * scale + (stop - start) * scale * done // total,
                _COUNTING_SHARE * scale,
            )

    return None if progress is None else report


def find(
    job: Job,
    subtotals: list[int],
    ranks: list[int],
    backend: Backend,
    threads: int | None,
    progress: Progress | None,
) -> dict[int, Board]:
    """Return the board at each of the ranks, which must be in order."""
    found: dict[int, Board] = {}

    def look_in(unit: Unit, first: int, wanted: list[int], counter: Counter) -> int:
        pick = partial(_pick, backend, counter)
        if unit.box:
            found.update(_descend(unit.box(), first, wanted, counter.count_box, pick))
        else:
            found.update(pick(unit.open_squares, first, 1, wanted))
        return 0

    units, first = [], 0
    for unit, subtotal in zip(job.units, subtotals, strict=True):
        if wanted := ranks[
            bisect_left(ranks, first) : bisect_left(ranks, first + subtotal)
        ]:
            units.append(Unit(unit.effort, partial(look_in, unit, first, wanted)))
        first += subtotal
    run_job(Job(job.method, units, brief=False), backend, threads, progress)
    return found


Pick = Callable[[Sequence[int], int, int, list[int]], Iterator[tuple[int, Board]]]


def _descend(
    box: Box, first: int, ranks: list[int], count: Callable[[Box], int], pick: Pick
) -> Iterator[tuple[int, Board]]:
    """Find the ranks in a box whose own start at `first`."""
    if box.terms() == 1:
        (for_rows, for_evens, for_odds), squares = box.weights[0], _open_in_term(box)
        yield from pick(
            squares, first, for_rows[0] * min(for_evens[0], for_odds[0]), ranks
        )
        return
    low, high = box.halves()
    middle = first + count(low)  # the other half need not be counted
    cut = bisect_left(ranks, middle)
    for half, start, inside in (low, first, ranks[:cut]), (high, middle, ranks[cut:]):
        if inside:
            yield from _descend(half, start, inside, count, pick)


def _open_in_term(box: Box) -> list[int]:
    """Return the squares on which a term's solutions, and no others, can stand."""
    n = len(box.open_squares)

    def black_lines(evens: Sequence[int], odds: Sequence[int]) -> list[int]:
        return [(odds if line % 2 else evens)[0] >> line // 2 & 1 for line in range(n)]

    rows = black_lines(box.even_rows, box.odd_rows)
    columns = black_lines(box.even_cols, box.odd_cols)
    masks = [[0, 0], [0, 0]]  # by whether the row is black's, and then by its parity
    for column, black in enumerate(columns):
        masks[black][(column + 1 - black) % 2] |= 1 << column
    return [
        squares & masks[rows[row]][row % 2]
        for row, squares in enumerate(box.open_squares)
    ]


def _pick(
    backend: Backend,
    counter: Counter,
    open_squares: Sequence[int],
    first: int,
    weight: int,
    ranks: list[int],
) -> Iterator[tuple[int, Board]]:
    """Walk the solutions on some squares, which take `weight` ranks each."""
    if not (n := len(open_squares)):
        yield first, ()
        return
    walk = backend.twin.LineSearch(backend.name, open_squares, 0)
    batch, passed = b"", 0  # the boards before this batch
    for rank in ranks:
        while (at := n * ((rank - first) // weight - passed)) >= len(batch):
            counter.check()
            if walk.finished:
                raise ArithmeticError(
                    "a count and a search disagree: one must be wrong"
                )
            passed += len(batch) // n
            batch = walk.advance(1000)
        yield rank, tuple(batch[at : at + n])


def image(board: Board, symmetry: int) -> Board:
    """Apply one of the eight symmetries."""
    if symmetry & 4:
        board = tuple(sorted(range(len(board)), key=board.__getitem__))
    if symmetry & 2:
        board = tuple(len(board) - 1 - column for column in board)
    return board[::-1] if symmetry & 1 else board

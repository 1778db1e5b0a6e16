"""Exactly uniform solutions, usually without listing them.

Lay all the solutions end to end, unit by unit and term by term, each as many times as
its weight. A sample is a random place among them, its *rank*. Counting is enough to
find it: the subtotals say which unit it is in, and halving its box says which term.

That search is made for each rank. When there are many ranks, it is quicker to list all
the solutions once, and to keep those whose place in the list is one of the ranks.
"""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from random import Random
from struct import Struct

from nqueens._backends import Backend, Counter
from nqueens._base.box import Box
from nqueens._base.squares import Board
from nqueens._plans.choose import private_job
from nqueens._plans.job import Job, RowsUnit, SearchUnit, Subject, Unit
from nqueens._plans.stored.parts import BoxUnit
from nqueens._plans.stored.turns import SYMMETRIES
from nqueens._running.threads import Progress, run_all

_COUNTING_SHARE = 3  # counting takes about a third of the time, and finding the rest
_SCALE = 10**6
# Finding one rank in a box takes about as long as listing this many solutions.
_LISTED_FOR_EACH_RANK = 1000
_DISAGREEMENT = "a count and a search disagree: one must be wrong"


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
    job = private_job(subject, "auto" if is_puzzle else "split", backend, lambda: 8)
    if progress is not None:
        progress(0, _COUNTING_SHARE * _SCALE)
    work = [(unit.effort, unit.run) for unit in job.units]
    subtotals = run_all(work, backend, threads, _stage(progress, 0, 1))
    if not (total := sum(subtotals)):
        raise ValueError("there is no solution to sample")
    ranks = [random.randrange(total) for _ in range(k)]
    wanted, finding = sorted(set(ranks)), _stage(progress, 1, _COUNTING_SHARE)
    if job.method == "split" and subject.n and total <= _LISTED_FOR_EACH_RANK * k:
        found = find_by_listing(subject, wanted, backend, finding)
        return [found[rank] for rank in ranks]
    found = find(job, subtotals, wanted, backend, threads, finding)
    if is_puzzle:
        return [found[rank] for rank in ranks]
    # A weight says how many images a board stands for, so give each its turn.
    return [image(found[rank], random.randrange(SYMMETRIES)) for rank in ranks]


def _stage(progress: Progress | None, start: int, stop: int) -> Progress | None:
    def report(done: int, total: int) -> None:
        if progress is not None:
            within = (stop - start) * _SCALE * done // total
            progress(start * _SCALE + within, _COUNTING_SHARE * _SCALE)

    return None if progress is None else report


def find_by_listing(
    subject: Subject, ranks: list[int], backend: Backend, progress: Progress | None
) -> dict[int, Board]:
    """Return the boards at these sorted places in the list of all the solutions.

    Only one batch of the list is in memory at a time.
    """
    n, _, open_squares = subject
    if open_squares is None:
        walk = backend.twin.RowWalk([(1 << n) - 1] * n, False)
    else:
        walk = backend.twin.LineSearch(backend.name, open_squares, 0)
    board_at = Struct(f"{n}B").unpack_from
    found: dict[int, Board] = {}
    first = 0  # the rank of the batch's first board
    for batch in backend.batches(walk):
        after = first + len(batch) // n
        for rank in ranks[len(found) : bisect_left(ranks, after)]:
            found[rank] = board_at(batch, n * (rank - first))
        if progress is not None:
            progress(len(found), len(ranks))
        if len(found) == len(ranks):
            return found
        first = after
    raise ArithmeticError(_DISAGREEMENT)


def find(
    job: Job,
    subtotals: list[int],
    ranks: list[int],
    backend: Backend,
    threads: int | None,
    progress: Progress | None,
) -> dict[int, Board]:
    """Return the board at each of the ranks, which must be in order."""

    def look_in(
        unit: Unit, first: int, wanted: list[int], counter: Counter
    ) -> dict[int, Board]:
        pick = partial(_pick, backend, counter)
        if isinstance(unit, BoxUnit):
            return dict(_descend(unit.box(), first, wanted, counter.count_box, pick))
        assert isinstance(unit, RowsUnit | SearchUnit)
        return dict(pick(unit.open_squares, first, 1, wanted))

    work, first = [], 0
    for unit, subtotal in zip(job.units, subtotals, strict=True):
        start, stop = bisect_left(ranks, first), bisect_left(ranks, first + subtotal)
        if start < stop:
            work.append((unit.effort, partial(look_in, unit, first, ranks[start:stop])))
        first += subtotal
    found = run_all(work, backend, threads, progress)
    return {rank: board for boards in found for rank, board in boards.items()}


Pick = Callable[[Sequence[int], int, int, list[int]], Iterator[tuple[int, Board]]]


def _descend(
    box: Box, first: int, ranks: list[int], count: Callable[[Box], int], pick: Pick
) -> Iterator[tuple[int, Board]]:
    """Find the ranks in a box whose ranks start at `first`."""
    if box.terms() == 1:
        (for_rows, for_evens, for_odds), squares = box.weights[0], _open_in_term(box)
        yield from pick(
            squares, first, for_rows[0] * min(for_evens[0], for_odds[0]), ranks
        )
        return
    low, high = _halves(box)
    middle = first + count(low)  # the other half need not be counted
    cut = bisect_left(ranks, middle)
    for half, start, inside in (low, first, ranks[:cut]), (high, middle, ranks[cut:]):
        if inside:
            yield from _descend(half, start, inside, count, pick)


def _halves(box: Box) -> list[Box]:
    """Cut the longest list in two."""
    lengths = list(map(len, box[1:5]))
    longest, middle, halves = lengths.index(max(lengths)), max(lengths) // 2, []
    for half in slice(middle), slice(middle, None):
        a, *others = (half if i == longest else slice(None) for i in range(4))
        rows = box._replace(even_rows=box.even_rows[a], weights=box.weights[a])
        halves.append(rows.sliced(*others))
    return halves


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
                raise ArithmeticError(_DISAGREEMENT)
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

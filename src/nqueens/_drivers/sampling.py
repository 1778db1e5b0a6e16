"""Draws exactly uniform random solutions, usually without listing them all.

Listing the solutions to pick from is far slower than counting them. So imagine them
numbered from 0, and call a solution's number its rank. We draw random ranks, and then
find the solution at each rank by counting:

1. A count is a list of units of work. Their results, the subtotals, show which unit
   contains the rank.
2. A unit of the colour split is a `Box`, which is a sum of terms. Each term stands for
   the solutions whose queens on black squares use certain rows and columns. Counting
   half of the box shows which half contains the rank. Repeat until one term is left.
3. A term has few solutions, so they are listed until the rank is reached.

On an empty board the split skips mirror images, and gives each solution that it does
count a weight, to stand for them. A solution of weight w takes w consecutive ranks, and
the board that is found is then rotated or reflected at random.

Steps 2 and 3 are repeated for each rank. When there are many ranks, it is quicker to
list all the solutions once, and to keep those whose place in the list is a rank.
"""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import chain
from math import expm1, log2
from random import Random
from struct import Struct
from typing import TYPE_CHECKING

from nqueens._backends import Backend
from nqueens._base.box import Box
from nqueens._base.deadlines import NO_DEADLINE, check_deadline
from nqueens._base.squares import Board
from nqueens._drivers.bounds import fewest_solutions
from nqueens._drivers.draws import Draws
from nqueens._plans.choose import private_job
from nqueens._plans.job import BoxUnit, Job, RowsUnit, SearchUnit, Subject, Unit
from nqueens._plans.turns import SYMMETRIES
from nqueens._running.gather import run_all
from nqueens._running.memory import TRIFLING_BYTES, require_memory
from nqueens._running.threads import Progress

if TYPE_CHECKING:
    from nqueens._interface import Counter

# The job is always planned for this many threads. Its units decide the ranks, so they
# must not depend on the number of threads that really run.
_PLANNED_THREADS = 8
_STEPS_PER_CALL = 1000  # The search steps between checks for an interruption.
# The three bits of a symmetry's number.
_FLIP_ROWS, _FLIP_COLUMNS, _TRANSPOSE = 1, 2, 4
# Finding one rank in a box takes about as long as listing this many solutions.
_LISTED_FOR_EACH_RANK = 1000
# A board up to this size has fewer solutions than that, so it needs no plan.
_LARGEST_LISTED_BOARD = 9
_RANK_EFFORT = 500_000  # The expected nanoseconds of the last halvings for one rank.
# These sizes were measured on 64-bit CPython.
_BYTES_PER_DRAW = 16  # Its places in the list of ranks and in the result.
_BYTES_PER_RANK, _SHARED_INTS = 32, 256  # Python stores the smallest ints only once.
_BYTES_PER_BOARD, _BYTES_PER_ROW = 120, 8  # A tuple, and its entries in some tables.
_DISAGREEMENT = "a count and a search disagree: one must be wrong"


def sample(
    subject: Subject,
    k: int,
    random: Random,
    backend: Backend,
    threads: int | None,
    progress: Progress | None,
    deadline: float,
) -> list[Board]:
    """Return k random solutions, which do not depend on the backend or the threads."""
    if _bytes_needed(subject.n, k, solutions=k) > TRIFLING_BYTES:
        # If the list cannot fit, fail now and not after a long count.
        _require_room(subject.n, k, fewest_solutions(subject, backend))
    n, _, open_squares = subject
    if 0 < n <= _LARGEST_LISTED_BOARD and progress is None:
        squares = open_squares or [(1 << n) - 1] * n
        total = backend.module.count_by_rows(backend.name, squares)
        draws = _draw(n, total, k, random, deadline)
        return draws.boards(find_by_listing(subject, draws.distinct(), backend, None))
    method = "split" if open_squares is None else "auto"
    job = private_job(
        subject,
        method,
        backend,
        lambda: _PLANNED_THREADS,
        to_sample=True,
        deadline=deadline,
    )
    counting = finding = None
    if progress is not None:
        counted, whole = _efforts(job, k, fewest_solutions(subject, backend))
        counting = _stage(progress, start=0, stop=counted, whole=whole)
        finding = _stage(progress, start=counted, stop=whole, whole=whole)
        progress(0, whole)
    work = [(unit.effort, unit.run) for unit in job.units]
    subtotals = run_all(work, backend, threads, counting, deadline)
    draws = _draw(n, total := sum(subtotals), k, random, deadline)
    ranks = draws.distinct()
    if job.method == "split" and n and total <= _LISTED_FOR_EACH_RANK * k:
        return draws.boards(find_by_listing(subject, ranks, backend, finding, deadline))
    found = find(job, subtotals, ranks, backend, threads, finding, deadline)
    boards = draws.boards(found)
    if open_squares is None:
        # Each board also stands for its rotations and reflections, so pick one.
        for i, board in enumerate(boards):
            check_deadline(deadline)
            boards[i] = image(board, random.randrange(SYMMETRIES))
    return boards


def _draw(n: int, total: int, k: int, random: Random, deadline: float) -> Draws:
    """Draw k ranks below `total`, having checked that there can be such a sample."""
    if not total:
        raise ValueError("there is no solution to sample")
    _require_room(n, k, total)
    return Draws(total, k, random, deadline)


def _bytes_needed(n: int, k: int, solutions: int) -> int:
    """Return the memory that k draws take. A board drawn twice is stored once."""
    distinct = -solutions * expm1(-k / solutions) if solutions else 0
    per_draw = _BYTES_PER_DRAW + (_BYTES_PER_RANK if solutions > _SHARED_INTS else 0)
    return int(k * per_draw + distinct * (_BYTES_PER_BOARD + n * _BYTES_PER_ROW))


def _require_room(n: int, k: int, solutions: int) -> None:
    require_memory(_bytes_needed(n, k, solutions), "the sample", "ask for fewer boards")


def _efforts(job: Job, k: int, solutions: int) -> tuple[int, int]:
    """Return rough nanoseconds for the count, and for the whole sample."""
    counting = sum(unit.effort for unit in job.units) + 1
    # A unit is counted again about once for each doubling of the ranks that it has.
    recounts = log2(1 + k / max(len(job.units), 1))
    # If there are more ranks than this, listing the solutions is quicker.
    descents = min(k, solutions // _LISTED_FOR_EACH_RANK)
    finding = int(counting * recounts) + descents * _RANK_EFFORT + 1
    return counting, counting + finding


def _stage(progress: Progress, start: int, stop: int, whole: int) -> Progress:
    """Return a callback that takes `progress` from `start` to `stop`, of `whole`."""
    return lambda done, total: progress(start + (stop - start) * done // total, whole)


def find_by_listing(
    subject: Subject,
    ranks: list[int],
    backend: Backend,
    progress: Progress | None,
    deadline: float = NO_DEADLINE,
) -> Iterator[tuple[int, Board]]:
    """Yield (rank, board) for these sorted places in the list of all the solutions.

    Only one batch of the list is in memory at a time.
    """
    n, _, open_squares = subject
    if open_squares is None:
        walk = backend.module.RowWalk(backend.name, [(1 << n) - 1] * n, False)
    else:
        walk = backend.module.LineSearch(backend.name, open_squares, 0)
    board_at = Struct(f"{n}B").unpack_from
    found = 0  # the number of ranks that have been dealt with
    first = 0  # the rank of the batch's first board
    for batch in backend.batches(walk, deadline):
        after = first + len(batch) // n
        before, found = found, bisect_left(ranks, after, lo=found)
        for rank in ranks[before:found]:
            yield rank, board_at(batch, n * (rank - first))
        if progress is not None:
            progress(found, len(ranks))
        if found == len(ranks):
            return
        first = after
    raise ArithmeticError(_DISAGREEMENT)


def find(
    job: Job,
    subtotals: list[int],
    ranks: list[int],
    backend: Backend,
    threads: int | None,
    progress: Progress | None,
    deadline: float = NO_DEADLINE,
) -> Iterator[tuple[int, Board]]:
    """Return (rank, board) for each of the sorted ranks, given the job's subtotals."""

    def look_in(
        unit: Unit, first: int, wanted: list[int], counter: "Counter"
    ) -> list[tuple[int, Board]]:
        pick = partial(_pick, backend, counter)
        if isinstance(unit, BoxUnit):
            return list(_descend(unit.box(), first, wanted, counter.count_box, pick))
        assert isinstance(unit, RowsUnit | SearchUnit)
        weight = 1  # These units count each of their solutions once.
        return list(pick(unit.open_squares, first, weight, wanted))

    work, first = [], 0  # `first` is the first rank in the unit.
    for unit, subtotal in zip(job.units, subtotals, strict=True):
        start, stop = bisect_left(ranks, first), bisect_left(ranks, first + subtotal)
        if start < stop:
            work.append((unit.effort, partial(look_in, unit, first, ranks[start:stop])))
        first += subtotal
    return chain.from_iterable(run_all(work, backend, threads, progress, deadline))


# `_pick` with its first two arguments given: pick(open_squares, first, weight, ranks).
Pick = Callable[[Sequence[int], int, int, list[int]], Iterator[tuple[int, Board]]]


def _descend(
    box: Box, first: int, ranks: list[int], count: Callable[[Box], int], pick: Pick
) -> Iterator[tuple[int, Board]]:
    """Yield (rank, board) for each rank, by halving the box down to single terms.

    `first` is the rank of the first solution in the box.
    """
    if box.terms() == 1:
        for_rows, for_evens, for_odds = box.weights[0]
        weight = for_rows[0] * min(for_evens[0], for_odds[0])
        yield from pick(_open_in_term(box), first, weight, ranks)
        return
    low, high = _halves(box)
    middle = first + count(low)  # Every later rank must be in the other half.
    cut = bisect_left(ranks, middle)
    for half, start, inside in (low, first, ranks[:cut]), (high, middle, ranks[cut:]):
        if inside:
            yield from _descend(half, start, inside, count, pick)


def _halves(box: Box) -> list[Box]:
    """Cut a box in two, by halving the longest of its four lists of sets."""
    lists = box.even_rows, box.odd_rows, box.even_cols, box.odd_cols
    lengths = list(map(len, lists))
    longest, middle = lengths.index(max(lengths)), max(lengths) // 2
    halves = []
    for half in slice(middle), slice(middle, None):
        even_rows, *others = (half if i == longest else slice(None) for i in range(4))
        # `Box.sliced` cuts only the other three lists.
        narrowed = box._replace(
            even_rows=box.even_rows[even_rows], weights=box.weights[even_rows]
        )
        halves.append(narrowed.sliced(*others))
    return halves


def _open_in_term(box: Box) -> list[int]:
    """Turn a box of one term into a puzzle that has exactly that term's solutions.

    The term says which rows and columns have their queen on a black square, where row +
    column is even. A square stays open if its row and its column both call for the
    colour that it has.
    """
    n = len(box.open_squares)

    # For each row or column, this gives 1 if its queen is on black, and 0 if on white.
    def black_lines(evens: Sequence[int], odds: Sequence[int]) -> list[int]:
        return [(odds if line % 2 else evens)[0] >> line // 2 & 1 for line in range(n)]

    rows = black_lines(box.even_rows, box.odd_rows)
    columns = black_lines(box.even_cols, box.odd_cols)
    # masks[black][parity] is the open columns of a row with that colour and parity.
    masks = [[0, 0], [0, 0]]
    for column, black in enumerate(columns):
        masks[black][(column + 1 - black) % 2] |= 1 << column
    return [
        squares & masks[rows[row]][row % 2]
        for row, squares in enumerate(box.open_squares)
    ]


def _pick(
    backend: Backend,
    counter: "Counter",
    open_squares: Sequence[int],
    first: int,
    weight: int,
    ranks: list[int],
) -> Iterator[tuple[int, Board]]:
    """Yield (rank, board) for each rank, by listing the solutions on the open squares.

    The first solution has the rank `first`, and each takes `weight` consecutive ranks.
    """
    if not (n := len(open_squares)):
        yield first, ()
        return
    walk = backend.module.LineSearch(backend.name, open_squares, 0)
    batch, passed = b"", 0  # `passed` counts the boards before this batch.
    for rank in ranks:
        while (at := n * ((rank - first) // weight - passed)) >= len(batch):
            counter.check()
            if walk.finished:
                raise ArithmeticError(_DISAGREEMENT)
            passed += len(batch) // n
            batch = walk.advance(_STEPS_PER_CALL)
        yield rank, tuple(batch[at : at + n])


def image(board: Board, symmetry: int) -> Board:
    """Return a rotation or reflection of a board. `symmetry` is from 0 to 7."""
    if symmetry & _TRANSPOSE:
        board = tuple(sorted(range(len(board)), key=board.__getitem__))
    if symmetry & _FLIP_COLUMNS:
        board = tuple(len(board) - 1 - column for column in board)
    return board[::-1] if symmetry & _FLIP_ROWS else board

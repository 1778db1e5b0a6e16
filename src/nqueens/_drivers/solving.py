"""Finds one solution of a puzzle, or proves that it has none."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from itertools import count
from time import monotonic

from nqueens._backends import Backend, Repairing, Walk
from nqueens._base.limits import MAX_SEARCH
from nqueens._base.squares import Board, Square


def solve_small(
    open_squares: Sequence[int], backend: Backend, seed: int, deadline: float
) -> Board | None:
    """Solve a board whose rows fit a word."""
    start = partial(backend.twin.LineSearch, backend.name, open_squares)
    return _race(start, len(open_squares), seed, deadline)


def _race(
    start: Callable[[int], Walk], n: int, seed: int, deadline: float
) -> Board | None:
    """Run one search to its end, with short fresh ones in between.

    On a loose board most searches need barely n steps, but a few go wrong early and
    need millions. The fresh ones cut off that tail. Their share of the time shrinks,
    because on a tight board only the long search can finish.
    """
    if n == 0:
        return ()
    long_search = start(seed % 2**32)
    for attempt in count(1):
        slices = [long_search] * min(1 + attempt // 4, 64)
        for search in [*slices, start((seed + attempt) % 2**32)]:
            if boards := search.advance(8 * n):
                return tuple(boards[:n])
            if search.finished:
                return None
            _check_time(deadline)
    raise AssertionError("unreachable")


def solve_large(
    n: int,
    queens: Sequence[Square],
    blocked: Sequence[Square],
    backend: Backend,
    seed: int,
    deadline: float,
) -> Board | None:
    """Solve a board of any size, in memory linear in it and the squares given."""
    repair = backend.twin.Repair(n, queens, blocked, seed)
    if repair.impossible or _has_a_closed_line(n, blocked):
        return None
    if repair.free <= MAX_SEARCH:
        return _search_free_lines(repair, backend, seed, deadline)
    steps = 100_000 if backend.compiled else 2_000  # so that Ctrl-C gets a look in
    # Repair can corner itself, so start again now and then, with ever more patience.
    patience = 200 * repair.free + 100_000
    for attempt in count(1):
        for _ in range(patience // 100_000 * (100_000 // steps) << attempt):
            repair.advance(steps)
            if not repair.free:
                return tuple(repair.board())
            _check_time(deadline)
        repair = backend.twin.Repair(n, queens, blocked, (seed + attempt) % 2**64)
    raise AssertionError("unreachable")


def _has_a_closed_line(n: int, blocked: Sequence[Square]) -> bool:
    lines = zip(*blocked, strict=True) if len(blocked) >= n else ()
    return any(max(Counter(kind).values()) == n for kind in lines)


def _search_free_lines(
    repair: Repairing, backend: Backend, seed: int, deadline: float
) -> Board | None:
    """With so few lines left, a complete search can be made, and so a proof."""
    rows, columns = repair.free_lines()
    open_squares = [0] * len(rows)
    rising: dict[int, list[int]] = defaultdict(list)
    falling: dict[int, list[int]] = defaultdict(list)
    for i, row in enumerate(rows):
        for j, column in enumerate(columns):
            if repair.is_open(row, column):
                open_squares[i] |= 1 << j
                rising[row + column].append(64 * i + j)
                falling[row - column].append(64 * i + j)
    shared = [
        [ring for ring in kind.values() if ring[1:]] for kind in (rising, falling)
    ]
    start = partial(backend.twin.GapSearch, open_squares, shared)
    if (found := _race(start, len(rows), seed, deadline)) is None:
        return None
    board = repair.board()
    for row, j in zip(rows, found, strict=True):
        board[row] = columns[j]
    return tuple(board)


def _check_time(deadline: float) -> None:
    if monotonic() >= deadline:
        raise TimeoutError("the time ran out with the puzzle still undecided")

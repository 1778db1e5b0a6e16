"""`solve` with a seed, and on puzzles too large for a mask."""

from itertools import permutations
from random import Random

import pytest
from oracles import fits, is_solution
from processes import PATIENCE
from shapes import band, chequered, no_saltire, puzzle_of, solves

import nqueens
from nqueens import Puzzle, _pure


def completion(n, free, seed=0, blocks=0):
    """A puzzle that has a solution, with `free` rows to fill."""
    random, queens = Random(seed), list(enumerate(nqueens.solve(n, seed=seed)))
    blocked = {(random.randrange(n), random.randrange(n)) for _ in range(blocks)}
    return Puzzle(n, random.sample(queens, n - free), blocked - set(queens))


@pytest.mark.parametrize("n", [0, 1, 2, 3, 4, 30, 64, 65, 300])
def test_seeds_give_varied_boards(backend, n):
    boards = [nqueens.solve(n, seed=seed, backend=backend) for seed in range(8)]
    assert boards == [nqueens.solve(n, seed=seed) for seed in range(8)]
    assert all(
        b is None if n in (2, 3) else len(b) == n and is_solution(b) for b in boards
    )
    assert len(set(boards)) == {4: 2}.get(n, 8 if n > 4 else 1)


@pytest.mark.parametrize("free", [0, 1, 5, 20, 40, 64, 65, 80, 150, 200])
@pytest.mark.parametrize("blocks", [0, 4000])
def test_any_share_of_a_solution_is_completed(backend, free, blocks):
    puzzle = completion(200, free, seed=free, blocks=blocks)
    board = nqueens.solve(puzzle, backend=backend, timeout=60)
    assert is_solution(board)
    assert fits(board, puzzle)
    assert board == nqueens.solve(puzzle)


@pytest.mark.slow
@pytest.mark.no_cover
def test_the_largest_puzzle():
    puzzle = completion(1_000_000, 500_000, blocks=1000)
    board = nqueens.solve(puzzle)
    assert is_solution(board)
    assert fits(board, puzzle)


def test_none_is_a_proof(backend):
    """Close a free square or two, and compare with trying every way to finish."""
    verdicts = set()
    for seed in range(40):
        random, board = Random(seed), nqueens.solve(70, seed=seed)
        rows = sorted(random.sample(range(70), 5))
        fixed = [square for square in enumerate(board) if square[0] not in rows]
        puzzle = Puzzle(70, fixed, [(rows[0], board[random.choice(rows[:2])])])
        ways = (
            tuple(
                (dict(fixed) | dict(zip(rows, order, strict=True)))[r]
                for r in range(70)
            )
            for order in permutations(board[row] for row in rows)
        )
        solvable = any(is_solution(way) and fits(way, puzzle) for way in ways)
        assert (nqueens.solve(puzzle, backend=backend) is not None) == solvable
        verdicts.add(solvable)
    assert verdicts == {True, False}


@pytest.mark.parametrize(
    ("queens", "blocked"),
    [
        ([(0, 0), (999, 999)], []),
        ([(5, 1), (5, 7)], []),
        ([(1, 5), (7, 5)], []),
        ([(3, 3)], [(3, 3)]),
        ([], [(row, 4) for row in range(1000)]),
    ],
)
def test_what_is_plainly_impossible(backend, queens, blocked):
    assert nqueens.solve(Puzzle(1000, queens, blocked), backend=backend) is None


def test_two_forced_queens_that_attack_each_other(backend):
    blocked = [(row, column) for row in (0, 1) for column in range(2, 100)]
    assert nqueens.solve(Puzzle(100, [], blocked), backend=backend) is None


@pytest.mark.parametrize("masks", [no_saltire(33), no_saltire(130), band(100, 50)])
def test_shapes_are_solved(kernel, masks):
    board = nqueens.solve(puzzle_of(masks), backend=kernel, timeout=PATIENCE)
    assert is_solution(board)
    assert solves(board, masks)


def test_a_seed_gives_one_board_when_the_priced_search_wins(monkeypatch):
    puzzle, winners = puzzle_of(band(30, 15)), []

    class Spy(_pure.PricedSearch):
        def board(self):
            winners.append(super().board())
            return winners[-1]

    monkeypatch.setattr(_pure, "PricedSearch", Spy)
    boards = {nqueens.solve(puzzle, seed=2, backend=b) for b in nqueens.backends()}
    assert boards == set(map(tuple, winners))
    assert len(boards) == 1


@pytest.mark.parametrize("n", [64, 100])
def test_giving_up_is_not_a_verdict(backend, n):
    # The prices do not refute these chequered boards, and no search soon solves them.
    masks = chequered(n, side=6)
    with pytest.raises(TimeoutError):
        nqueens.solve(puzzle_of(masks), backend=backend, timeout=0.05)

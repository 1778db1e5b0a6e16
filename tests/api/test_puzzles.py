import pickle
import sys
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from itertools import islice, repeat
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from oracles import TOTALS, all_solutions, any_attack, fits, is_solution
from shapes import chequered, puzzle_of

import nqueens
from nqueens import Puzzle

METHODS = ("auto", "split", "backtrack")


@st.composite
def puzzles(draw):
    n = draw(st.sampled_from([8, 7, 8, 6, 5, 4, 3, 2, 1]))
    square = st.tuples(st.integers(0, n - 1), st.integers(0, n - 1))
    return Puzzle(n, draw(st.lists(square, max_size=2)), draw(st.lists(square)))


def random_puzzle(n, share_blocked, seed):
    random = Random(seed)
    squares = [divmod(square, n) for square in range(n * n)]
    return Puzzle(n, blocked=random.sample(squares, round(share_blocked * n * n)))


@given(puzzle=puzzles())
def test_everything_agrees_with_brute_force(backend, puzzle):
    expected = [board for board in all_solutions(puzzle.n) if fits(board, puzzle)]
    for method in METHODS:
        assert nqueens.count(puzzle, backend=backend, method=method) == len(expected)
    assert sorted(nqueens.solutions(puzzle, backend=backend)) == expected
    assert nqueens.solve(puzzle, backend=backend) in (expected or [None])


@pytest.mark.parametrize(
    ("puzzle", "count"),
    [
        (Puzzle(0), 1),
        (Puzzle(8, queens=[(0, 0)]), 4),
        (Puzzle(8, blocked=[(0, 0)]), 88),
        (Puzzle(8, queens=[(0, 0), (1, 1)]), 0),
        (Puzzle(8, queens=[(0, 0), (0, 4)]), 0),
        (Puzzle(8, queens=[(2, 3)], blocked=[(2, 3)]), 0),
        (Puzzle(8, blocked=[(5, column) for column in range(8)]), 0),
        (Puzzle(30, blocked=[(row, 17) for row in range(30)]), 0),
    ],
)
def test_known_counts(backend, puzzle, count):
    for method in METHODS:
        assert nqueens.count(puzzle, backend=backend, method=method) == count
    assert len(list(nqueens.solutions(puzzle, backend=backend))) == count
    assert (nqueens.solve(puzzle, backend=backend) is None) == (count == 0)


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(("n", "share"), [(12, 0.02), (13, 0.02), (13, 0.3)])
def test_larger_puzzles_against_the_list_of_all_boards(kernel, method, n, share):
    puzzle = random_puzzle(n, share, seed=n)
    blocked = set(puzzle.blocked)
    expected = sum(blocked.isdisjoint(enumerate(b)) for b in nqueens.solutions(n))
    assert nqueens.count(puzzle, backend=kernel, method=method, threads=2) == expected


def test_a_square_is_either_blocked_or_holds_a_queen():
    blocked, fixed = Puzzle(16, blocked=[(5, 8)]), Puzzle(16, queens=[(5, 8)])
    assert nqueens.count(blocked) + nqueens.count(fixed) == TOTALS[16]


def test_the_methods_agree_on_a_nearly_full_large_board(backend):
    puzzle = Puzzle(64, queens=list(enumerate(nqueens.solve(64)))[14:])
    boards = list(nqueens.solutions(puzzle, backend=backend))
    assert all(is_solution(board) and fits(board, puzzle) for board in boards)
    for method in ("auto", "backtrack"):
        assert nqueens.count(puzzle, backend=backend, method=method) == len(boards) > 0


def test_every_backend_gives_the_same_order(kernel):
    puzzle = random_puzzle(20, 0.3, seed=3)
    compiled, pure = (
        [
            nqueens.solve(puzzle, backend=b),
            *islice(nqueens.solutions(puzzle, backend=b), 9),
        ]
        for b in (kernel, "python")
    )
    assert compiled == pure


def test_loose_boards_of_every_size_are_solved(backend):
    random = Random(7)
    for n in range(16, 65, 8 if backend == "python" else 1):
        queens = [(0, 0), (0, 0)]
        while any_attack(queens):
            queens = [(random.randrange(n), random.randrange(n)) for _ in range(3)]
        puzzle = Puzzle(n, queens)
        board = nqueens.solve(puzzle, backend=backend, timeout=60)
        assert is_solution(board)
        assert fits(board, puzzle)


def test_a_timeout_is_not_a_verdict(backend, cli):
    grid = nqueens.render(puzzle_of(chequered(64, side=6)), "dots")
    outcome = cli(f"solve --puzzle - --timeout 0.05 --backend {backend}", stdin=grid)
    assert "undecided" in outcome.error(status=3)


def test_a_timeout_too_long_for_a_float_never_runs_out():
    for timeout in (10**400, Fraction(10**400, 3), float("inf")):
        assert is_solution(nqueens.solve(8, timeout=timeout))
        assert is_solution(nqueens.solve(Puzzle(8), timeout=timeout))


def test_options_for_empty_boards_are_refused(tmp_path):
    puzzle = Puzzle(8)
    with pytest.raises(ValueError, match="unique applies only to an empty board"):
        nqueens.count(puzzle, unique=True)
    with pytest.raises(ValueError, match="from 0 to 30 for the split"):
        nqueens.count(Puzzle(31), checkpoint=tmp_path / "q.db")
    with pytest.raises(ValueError, match="unique"):
        nqueens.solutions(puzzle, unique=True)
    with pytest.raises(ValueError, match="from 0 to 30"):
        nqueens.count(Puzzle(31), method="split")
    assert not list(tmp_path.iterdir())


def test_a_puzzle_is_an_immutable_value():
    puzzle = Puzzle(8, queens=[[3, 3]], blocked=iter([(1, 0), (0, 0), (0, 0)]))
    assert (puzzle.n, puzzle.queens, puzzle.blocked) == (8, ((3, 3),), ((0, 0), (1, 0)))
    assert {puzzle} == {eval(repr(puzzle)), pickle.loads(pickle.dumps(puzzle))}
    assert puzzle != Puzzle(8)
    with pytest.raises(AttributeError):
        puzzle.n = 9
    with pytest.raises(AttributeError):
        del puzzle.queens


@pytest.mark.parametrize(
    "pickled",
    [
        b"cnqueens._puzzle\nPuzzle\np0\n("
        b"I8\n((I3\nI3\ntp1\ntp2\n((I1\nI0\nt"
        b"p3\n(I7\nI7\ntp4\ntp5\ntp6\nRp7\n.",
        b"\x80\x05\x95:\x00\x00\x00\x00\x00\x00\x00\x8c\x0fnqueens._puzzle"
        b"\x94\x8c\x06Puzzle\x94\x93\x94K\x08K\x03K\x03\x86\x94\x85\x94K\x01K\x00\x86\x94"
        b"K\x07K\x07\x86\x94\x86\x94\x87\x94R\x94.",
    ],
    ids=["protocol 0", "protocol 5"],
)
def test_a_puzzle_pickled_by_the_first_release_loads(pickled):
    puzzle = pickle.loads(pickled)
    assert puzzle == Puzzle(8, queens=[(3, 3)], blocked=[(1, 0), (7, 7)])
    assert nqueens.count(puzzle) == sum(fits(b, puzzle) for b in all_solutions(8))


def test_an_executor_takes_only_the_split():
    with (
        ThreadPoolExecutor(1) as pool,
        pytest.raises(ValueError, match="only the split"),
    ):
        nqueens.count(Puzzle(8), method="backtrack", executor=pool)


def test_bad_puzzles():
    with pytest.raises(ValueError, match=r"queen at \(8, 0\) is off"):
        Puzzle(8, queens=[(8, 0)])
    with pytest.raises(ValueError, match=r"blocked square at \(0, -1\) is off"):
        Puzzle(8, blocked=[(0, -1)])
    with pytest.raises(ValueError, match="from 0 to 1,000,000"):
        Puzzle(1_000_001)
    for function in nqueens.count, nqueens.solutions:
        with pytest.raises(ValueError, match="from 0 to 64"):
            function(Puzzle(65))
    for queens in ((3, 3), [(1, 2, 3)], [(1.0, 2)]):
        with pytest.raises(TypeError):
            Puzzle(8, queens)


def test_a_mask_gives_its_true_squares():
    np = pytest.importorskip("numpy")
    mask = np.zeros((8, 8), bool)
    mask[0, 1] = mask[2, 5] = True
    pairs = np.argwhere(mask)
    for same in mask, list(mask), pairs, list(pairs), zip(*np.where(mask), strict=True):
        assert nqueens.count(Puzzle(8, blocked=same)) == 82
    assert Puzzle(8, queens=mask).queens == ((0, 1), (2, 5))
    assert Puzzle(2, blocked=tuple(np.eye(2, dtype=bool))).blocked == ((0, 0), (1, 1))
    for size in range(4):
        with pytest.raises(TypeError, match=r"np\.argwhere\(mask\)"):
            Puzzle(8, blocked=np.where(np.diag(np.arange(8) < size)))
    with pytest.raises(TypeError, match="must hold Booleans"):
        Puzzle(8, blocked=mask.astype(int))


@pytest.mark.parametrize("n", [1, 2, 8, 70])
def test_a_mask_needs_no_numpy(monkeypatch, n):
    monkeypatch.setitem(sys.modules, "numpy", None)
    mask = [[row == column for column in range(n)] for row in range(n)]
    assert Puzzle(n, blocked=mask) == Puzzle(n, blocked=[(i, i) for i in range(n)])
    for misshapen in [*mask, mask[0]], [[*row, False] for row in mask]:
        with pytest.raises(ValueError, match=f"must be {n} x {n}"):
            Puzzle(n, misshapen)
    with pytest.raises(TypeError, match="only Booleans"):
        Puzzle(2, [[True, False], [0, 1]])


@pytest.mark.parametrize("n", [8, 100])
def test_an_endless_iterator_is_refused(n):
    with pytest.raises(ValueError, match="an iterator's length"):
        Puzzle(n, repeat((0, 0)))
    with pytest.raises(ValueError, match="an iterator's length"):
        nqueens.merge(repeat("q.db"))

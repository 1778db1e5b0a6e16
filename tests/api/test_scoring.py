"""`valid` with a size or a puzzle."""

from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st
from oracles import fits, is_solution

from nqueens import Puzzle, solve, valid

np = pytest.importorskip("numpy")
GOOD, OTHER = [1, 3, 0, 2], [2, 0, 3, 1]
RUBBISH = [
    *(None, "1 3 0 2", 7, 2.5, {"board": GOOD}, {0, 1, 2, 3}, np.array(3)),
    *([], [0], GOOD[:3], [*GOOD, 4], [1, 3, None, 2], [1, 3, 0, 2.0]),
    *([True, 3, False, 2], [1, 3, 0, 10**30], [1, 3, 0, -2], [0, 1, 2, 3]),
]


@pytest.fixture(autouse=True)
def each_backend(backend, monkeypatch):
    monkeypatch.setenv("NQUEENS_BACKEND", backend)


@pytest.mark.parametrize("answer", RUBBISH, ids=repr)
def test_rubbish_is_false_alone_and_in_a_batch(answer):
    assert valid(answer, 4) is False
    assert valid([answer, GOOD, answer], 4).tolist() == [False, True, False]


def test_a_batch_with_no_board_in_it_still_gets_a_verdict_for_each():
    assert valid([None, "no", None, None], 4).tolist() == [False] * 4
    assert valid([42, "no", None], 4).tolist() == [False] * 3
    assert valid([[1, 3, "0", 2]], 4).tolist() == [False]
    assert valid([list(enumerate(GOOD))], 4).tolist() == [False]
    assert valid(np.array(["a", "b"]), 4).tolist() == [False] * 2
    assert valid(np.zeros((2, 3), int), 4).tolist() == [False] * 2
    assert valid(np.zeros((0, 4), int), 4).tolist() == []


def test_any_container_of_integers_is_a_board():
    answers = [tuple(GOOD), np.array(GOOD, "int8"), map(int, "1302"), OTHER]
    assert valid(iter(answers), Puzzle(4, [(0, 1)])).tolist() == [True] * 3 + [False]
    assert valid(np.array(GOOD), 4) is valid(iter(GOOD), 4) is valid([], 0) is True
    assert valid([[], [0]], 0).tolist() == [True, False]


@given(st.data())
def test_a_board_must_solve_the_puzzle(data):
    squares = st.lists(st.tuples(st.integers(0, 4), st.integers(0, 4)), max_size=2)
    puzzle = Puzzle(5, data.draw(squares), data.draw(squares))
    boards = list(permutations(range(5)))
    expected = [is_solution(board) and fits(board, puzzle) for board in boards]
    assert [valid(board, puzzle) for board in boards] == expected
    assert valid(boards, puzzle).tolist() == expected
    assert valid(np.array(boards, "int16", order="F"), puzzle).tolist() == expected


@pytest.mark.parametrize("n", [64, 65, 100])
def test_a_large_puzzle(n):
    boards = np.array([solve(n, seed=seed) for seed in range(9)], "int8")
    last_queen = n - 1, boards[0, -1]
    for puzzle in Puzzle(n, [last_queen]), Puzzle(n, blocked=[last_queen]):
        expected = [fits(board, puzzle) for board in boards.tolist()]
        assert valid(boards, puzzle).tolist() == expected
        assert len(set(expected)) == 2


def test_what_is_still_an_error():
    with pytest.raises(TypeError, match="n must be an integer"):
        valid(GOOD, "4")
    with pytest.raises(TypeError, match="not float64"):
        valid(np.array([GOOD, [np.nan] * 4]), 4)
    with pytest.raises(ValueError, match="1 or 2 dimensions"):
        valid(np.zeros((2, 4, 4), int), 4)

"""`solution_array` and `valid`."""

import sys
from itertools import islice

import pytest
from hypothesis import given
from hypothesis import strategies as st
from oracles import all_solutions, is_solution

import nqueens
from nqueens import Puzzle


@pytest.fixture
def np():
    return pytest.importorskip("numpy")


@pytest.fixture
def default_backend(backend, monkeypatch):
    monkeypatch.setenv("NQUEENS_BACKEND", backend)


@pytest.mark.parametrize("unique", [False, True])
@pytest.mark.parametrize("n", range(11))
def test_the_array_is_the_solutions_in_order(np, backend, n, unique):
    array = nqueens.solution_array(n, unique=unique, backend=backend, threads=2)
    boards = list(nqueens.solutions(n, unique=unique))
    assert (array.dtype, array.shape) == (np.int8, (len(boards), n))
    assert list(map(tuple, array.tolist())) == boards
    assert array.flags.writeable


@pytest.mark.parametrize("subject", [0, 3, 9, 13, 25, Puzzle(9, [(1, 1)])], ids=str)
@pytest.mark.parametrize("limit", [0, 1, 30, 10**30])
def test_limits_and_puzzles(np, subject, limit):
    if subject == 25 and limit > 30:
        with pytest.raises(MemoryError, match="give a limit"):
            nqueens.solution_array(subject, limit=limit)
        return
    array = nqueens.solution_array(subject, limit=limit)
    expected = islice(nqueens.solutions(subject), min(limit, sys.maxsize))
    assert list(map(tuple, array.tolist())) == list(expected)


@pytest.mark.parametrize("subject", [24, 64, Puzzle(40, [(0, 0)])], ids=str)
def test_too_many_boards_are_refused_early(np, subject):
    with pytest.raises(MemoryError):
        nqueens.solution_array(subject)


def test_without_numpy(monkeypatch):
    monkeypatch.setitem(sys.modules, "numpy", None)
    assert nqueens.valid((1, 3, 0, 2)) is True
    with pytest.raises(ImportError, match=r"\[numpy\] extra"):
        nqueens.solution_array(4)


@pytest.mark.usefixtures("default_backend")
def test_one_board():
    for board in (), [0], iter((1, 3, 0, 2)), range(1), nqueens.solve(200):
        assert nqueens.valid(board) is True
    for board in [0, 1], [1], [-1], [1, 3, 0, 2**70], [1, 3, 0, -2], range(200):
        assert nqueens.valid(board) is False
    for board in "0", [0.0], {0}, 4:
        with pytest.raises(TypeError):
            nqueens.valid(board)


@pytest.mark.usefixtures("default_backend")
@pytest.mark.parametrize("dtype", ["u1", "i1", "u2", ">i2", "i4", ">u4", "i8", "u8"])
@pytest.mark.parametrize("n", [1, 8, 32, 33, 127, 200])
def test_any_dtype_and_strides(np, dtype, n):
    random = np.random.default_rng(n)
    boards = np.array([nqueens.solve(n, seed=seed) for seed in range(24)], np.int64)
    for i, wrong in enumerate([-1, n, n + 64, 2**8, 2**16, 2**32, -(2**8), 0, n // 2]):
        boards[2 * i, random.integers(n)] += wrong
    boards[-1, [0, -1]] = boards[-1, [-1, 0]]
    typed = boards.astype(dtype)
    shifted = np.frombuffer(b"\0" + typed.tobytes(), dtype, offset=1).reshape(
        typed.shape
    )
    for array in typed, np.asfortranarray(typed), typed[::-2, ::-1], shifted:
        verdicts = nqueens.valid(array)
        assert verdicts.dtype == bool
        assert verdicts.tolist() == [is_solution(board) for board in array.tolist()]
        assert nqueens.valid(array[1]) is is_solution(array[1].tolist())


@given(
    st.lists(st.permutations(range(6)) | st.sampled_from(all_solutions(6)), min_size=1)
)
def test_a_list_of_boards(boards):
    pytest.importorskip("numpy")
    assert nqueens.valid(boards).tolist() == list(map(is_solution, boards))


def test_odd_arrays(np):
    assert nqueens.valid(np.zeros((0, 8), int)).shape == (0,)
    assert nqueens.valid(np.zeros((2, 0), int)).tolist() == [True, True]
    for array in np.zeros((2, 4)), np.zeros((2, 4), bool):
        with pytest.raises(TypeError, match="integers"):
            nqueens.valid(array)
    with pytest.raises(ValueError, match="dimensions"):
        nqueens.valid(np.zeros((2, 2, 2), int))


def test_a_limit_too_large_to_take_on_trust(np, monkeypatch):
    monkeypatch.setattr("nqueens._api.arrays._TRUSTED_BYTES", 0)
    expected = list(islice(nqueens.solutions(18), 70))
    assert list(map(tuple, nqueens.solution_array(18, limit=70).tolist())) == expected
    with pytest.raises(ValueError, match="0 or more"):
        nqueens.solution_array(8, limit=-1)


@pytest.mark.usefixtures("default_backend")
def test_a_long_board():
    board = nqueens.solve(20_000)
    assert nqueens.valid(board)
    assert not nqueens.valid((*board[1:], board[0]))


def test_with_no_room_for_the_threads_batches(np, monkeypatch):
    expected = nqueens.solution_array(14)
    monkeypatch.setattr("nqueens._running.memory.TRIFLING_BYTES", 0)
    monkeypatch.setattr("nqueens._running.memory._real_memory_left", lambda: 6 * 10**6)
    assert np.array_equal(nqueens.solution_array(14), expected)


@pytest.mark.parametrize("huge", [2**63, 2**64, -(2**63) - 1])
def test_a_huge_column_among_several_boards(np, huge):
    boards = [(1, 3, 0, 2), (1, 3, 0, huge)]
    assert nqueens.valid(boards).tolist() == [True, False]
    assert nqueens.valid(np.array(boards, object)).tolist() == [True, False]


def test_boards_of_unequal_length_or_of_floats(np):
    for boards in [(1, 3, 0, 2), (0,)], [(0,), 0]:
        with pytest.raises(ValueError, match="of one length"):
            nqueens.valid(boards)
    with pytest.raises(TypeError, match="must be an integer"):
        nqueens.valid([(0,), (0.5,)])


def test_a_boolean_is_no_column_for_valid_or_for_conflict(np):
    for board in [True, 3, 0, 2], [np.True_, 3, 0, 2], np.ones(4, bool):
        with pytest.raises(TypeError, match="integer"):
            nqueens.conflict(board)
        for boards in board, [board], [(1, 3, 0, 2), board], iter([board]):
            with pytest.raises(TypeError, match="integer"):
                nqueens.valid(boards)


def test_the_difference_of_two_columns_keeps_its_sign(np):
    boards = nqueens.solution_array(4)
    assert (boards[:, 0] - boards[:, 1]).tolist() == [-2, 2]

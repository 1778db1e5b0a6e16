"""solutions, solve, conflict and render, on empty boards."""

from itertools import combinations, islice

import pytest
from hypothesis import given
from hypothesis import strategies as st
from oracles import (
    CLASSES,
    TOTALS,
    all_solutions,
    any_attack,
    attacks,
    images,
    is_solution,
)

import nqueens


@pytest.mark.parametrize("n", range(9))
def test_solutions_are_the_valid_permutations_in_order(backend, n):
    assert list(nqueens.solutions(n, backend=backend)) == all_solutions(n)


@pytest.mark.parametrize("n", range(9))
def test_unique_gives_each_class_its_least_member(backend, n):
    least = sorted({min(images(board)) for board in all_solutions(n)})
    assert list(nqueens.solutions(n, backend=backend, unique=True)) == least


@pytest.mark.parametrize("n", [11, 12, 13])
def test_larger_boards_come_once_each_in_order(n):
    boards = list(nqueens.solutions(n))
    assert boards == sorted(set(boards))
    assert len(boards) == TOTALS[n]
    assert all(map(is_solution, boards))
    assert sum(1 for _ in nqueens.solutions(n, unique=True)) == CLASSES[n]


def test_both_backends_agree_and_are_lazy():
    compiled, pure = (
        list(islice(nqueens.solutions(19, backend=backend), 30))
        for backend in ("portable", "python")
    )
    assert compiled == pure
    assert is_solution(next(nqueens.solutions(25)))


def test_solutions_refuses_a_large_board_before_the_first_step():
    with pytest.raises(ValueError, match="from 0 to 64"):
        nqueens.solutions(65)


def test_solve_every_size_to_a_thousand():
    for n in range(1001):
        board = nqueens.solve(n)
        assert board is None if n in (2, 3) else len(board) == n and is_solution(board)


def test_solve_and_conflict_have_a_limit():
    with pytest.raises(ValueError, match="10,000,000"):
        nqueens.solve(10_000_001)
    with pytest.raises(ValueError, match="10,000,000"):
        nqueens.conflict(range(10_000_001))


def test_conflict_names_the_pair():
    assert nqueens.conflict((2, 1, 3, 0)) == ((0, 2), (1, 1))
    assert nqueens.conflict(iter([0, 0])) == ((0, 0), (1, 0))
    assert nqueens.conflict(()) is None


def boards(n):
    any_columns = st.lists(st.integers(0, n - 1), min_size=n, max_size=n)
    valid = [st.sampled_from(all_solutions(n))] if all_solutions(n) else []
    return st.one_of(any_columns, st.permutations(range(n)), *valid)


@given(st.integers(1, 8).flatmap(boards))
def test_conflict_agrees_with_trying_every_pair(board):
    pair = nqueens.conflict(board)
    every = [p for p in combinations(enumerate(board), 2) if attacks(*p)]
    assert list(nqueens.conflicts(board)) == sorted(every, key=lambda p: p[::-1])
    assert next(nqueens.conflicts(board), None) == pair
    assert nqueens.valid(board) is (pair is None)
    assert (pair is not None) == any_attack(enumerate(board))
    if pair:
        assert pair[0] < pair[1]
        assert attacks(*pair)
        assert set(pair) <= set(enumerate(board))


@pytest.mark.parametrize(
    "function", [nqueens.conflict, nqueens.conflicts, nqueens.render, nqueens.draw]
)
def test_bad_boards(function):
    for board in ([0, 0, 3], [0, 1, -1], [0, 1, 2**70]):
        with pytest.raises(ValueError, match="row 2 must be from 0 to 2"):
            function(board)
    for board in ([0.0], [False], "0", {0}, 4):
        with pytest.raises(TypeError):
            function(board)


@pytest.mark.parametrize(
    ("format", "text"),
    [
        ("grid", "- * - - \n- - - * \n* - - - \n- - * - "),
        ("dots", ".Q..\n...Q\nQ...\n..Q."),
        ("columns", "1 3 0 2"),
        ("json", "[1, 3, 0, 2]"),
        ("fen", "1Q2/3Q/Q3/2Q1"),
    ],
)
def test_text_formats(format, text):
    assert nqueens.render((1, 3, 0, 2), format=format) == text


def test_render_counts_from_the_base():
    assert nqueens.render((1, 3, 0, 2), format="columns", base=1) == "2 4 1 3"
    with pytest.raises(ValueError, match="base"):
        nqueens.render((0,), base=2)


@pytest.mark.parametrize("format", ["grid", "dots", "fen", "svg"])
def test_pictures_have_a_limit(format):
    assert nqueens.render(nqueens.solve(2000), format=format)
    with pytest.raises(ValueError, match="2,000"):
        nqueens.render(nqueens.solve(2001), format=format)


@pytest.mark.parametrize(
    "function", [nqueens.conflict, nqueens.render, nqueens.draw, nqueens.valid]
)
def test_what_is_no_board_is_named(function):
    with pytest.raises(TypeError, match="sequence of columns, not int"):
        function(8)
    with pytest.raises(TypeError, match="None, which `solve` gives"):
        function(nqueens.solve(3))


def test_a_negative_seed_is_another_seed():
    for n in 30, 300:
        assert len({nqueens.solve(n, seed=seed) for seed in range(-4, 5)}) == 9
    assert nqueens.sample(12, 5, seed=-5) != nqueens.sample(12, 5, seed=5)
    assert nqueens.sample(12, 5, seed=-5) == nqueens.sample(12, 5, seed=-5)

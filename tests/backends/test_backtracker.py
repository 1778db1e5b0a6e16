"""Every kernel's backtracker against the pure-Python one.

A vector lane holds two masks up to n = 16, and one up to n = 32. Above that, every
kernel takes the plain step.
"""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from oracles import TOTALS, is_solution
from twins import SIZES, listed, planted

import nqueens
from nqueens._backends import choose


@pytest.mark.no_cover
@pytest.mark.parametrize("n", SIZES)
def test_puzzles_on_both_sides_of_each_lane_width(kernel, n):
    for seed in range(3):
        squares = planted(n, seed)
        expected = listed("python", squares)
        assert listed(kernel, squares) == expected != b""
        assert choose(kernel).counter().count_by_rows(squares) == len(expected) // n


@given(data=st.data(), n=st.integers(1, 9))
def test_any_open_squares(kernel, data, n):
    row = st.integers(0, 2**n - 1) | st.just(2**n - 1)
    squares = data.draw(st.lists(row, min_size=n, max_size=n))
    for unique in False, True:
        assert listed(kernel, squares, unique) == listed("python", squares, unique)
    expected = choose("python").counter().count_by_rows(squares)
    assert choose(kernel).counter().count_by_rows(squares) == expected


@pytest.mark.parametrize("n", [13, 14])
def test_empty_boards_that_fill_many_chunks(kernel, n):
    assert nqueens.count(n, method="backtrack", backend=kernel) == TOTALS[n]
    boards = list(nqueens.solutions(n, backend=kernel))
    assert len(boards) == len(set(boards)) == TOTALS[n]
    assert boards == sorted(boards)
    assert all(map(is_solution, boards[::97]))


@pytest.mark.parametrize("n", [16, 17])
def test_the_first_boards_of_an_empty_board(kernel, n):
    compiled, pure = (nqueens.solutions(n, backend=name) for name in (kernel, "python"))
    assert [next(compiled) for _ in range(100)] == [next(pure) for _ in range(100)]

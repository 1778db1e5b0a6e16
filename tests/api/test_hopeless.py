"""Puzzles with too few columns or diagonals. No plain search of them would ever end."""

from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st
from processes import PATIENCE
from shapes import band, puzzle_of

import nqueens
from nqueens import Puzzle
from nqueens._base.matching import can_match


def pigeonhole(n):
    """Half of the rows must share one column fewer."""
    half = n // 2
    return Puzzle(n, [], [(r, c) for r in range(half) for c in range(half - 1, n)])


def narrow_band(n):
    """The queens must share fewer than n falling diagonals."""
    return puzzle_of(band(n, n // 2 - 1))


either_shortage = pytest.mark.parametrize("hopeless", [pigeonhole, narrow_band])


@given(st.data(), st.integers(0, 6))
def test_matching_agrees_with_trying_every_permutation(data, n):
    row = st.sets(st.integers(0, max(n - 1, 0)), min_size=1, max_size=3)
    rows = data.draw(st.lists(row, min_size=n, max_size=n))
    expected = any(all(map(set.__contains__, rows, p)) for p in permutations(range(n)))
    assert can_match([sum(1 << column for column in row) for row in rows]) == expected


@given(st.permutations(range(40)), st.permutations(range(40)))
def test_a_matching_that_takes_long_chains_is_found(columns, order):
    rows = [
        sum(1 << column for column in columns[max(i - 1, 0) : i + 1]) for i in order
    ]
    assert can_match(rows)
    assert not can_match([squares & ~(1 << columns[0]) for squares in rows])


@either_shortage
def test_every_function_sees_it(backend, hopeless):
    puzzle, options = hopeless(40), {"backend": backend, "timeout": PATIENCE}
    assert nqueens.solve(puzzle, **options) is None
    for method in "auto", "backtrack":
        assert nqueens.count(puzzle, method=method, **options) == 0
    assert nqueens.count(hopeless(30), method="split", **options) == 0
    assert nqueens.approximate(puzzle, **options) == (0, 0, 0)
    with pytest.raises(ValueError, match="no solution"):
        nqueens.sample(puzzle, 1, **options)
    assert list(nqueens.solutions(puzzle, backend=backend)) == []


@either_shortage
def test_a_checkpoint_gets_every_unit(tmp_path, hopeless):
    path = tmp_path / "q.db"
    assert nqueens.count(hopeless(22), checkpoint=path, timeout=PATIENCE) == 0
    assert nqueens.merge([path]) == 0


def test_the_command_does_not_warn_of_work_that_it_skips(cli, tmp_path, monkeypatch):
    monkeypatch.setattr("nqueens._cli.forecast._LONG_SECONDS", 1)
    monkeypatch.chdir(tmp_path)
    rows = ["".join(".#"[abs(r - c) > 10] for c in range(22)) for r in range(22)]
    (tmp_path / "band.txt").write_text("\n".join(rows))
    assert cli("--puzzle band.txt --checkpoint q.db") == (0, "0\n", "")


@pytest.mark.parametrize("n", [66, 3000])
@pytest.mark.parametrize("line", ["row", "column"])
def test_a_line_whose_open_squares_are_all_attacked(backend, n, line):
    blocked = [(1, i) if line == "row" else (i, 1) for i in range(2, n)]
    puzzle = Puzzle(n, [(0, 0)], blocked)
    assert nqueens.solve(puzzle, backend=backend, timeout=PATIENCE) is None


@pytest.mark.parametrize("fixed", [0, 60])
def test_a_large_board_with_too_few_columns(backend, fixed):
    board = nqueens.solve(100, seed=1)
    blocked = [(r, c) for r in range(10) for c in range(100) if c not in board[:9]]
    puzzle = Puzzle(100, list(enumerate(board))[100 - fixed :], blocked)
    assert nqueens.solve(puzzle, backend=backend, timeout=PATIENCE) is None

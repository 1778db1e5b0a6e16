"""The plans that no file stores: for an empty board's split, and for puzzles."""

from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from oracles import CLASSES, TOTALS

import nqueens
from nqueens import Puzzle, _compiled, _pure
from nqueens._backends import choose
from nqueens._base.deadlines import NO_DEADLINE
from nqueens._plans import private, puzzles
from nqueens._plans.subdivide import subdivide
from nqueens._plans.turns import up_to_symmetry


@pytest.mark.parametrize("threads", [1, 2, 5, 16, 1000])
@pytest.mark.parametrize("n", [6, 7, 12, 14, 15, 16])
def test_any_cut_gives_the_count(kernel, n, threads):
    job, counter = up_to_symmetry(private.job(n, threads), n), choose(kernel).counter()
    assert job.total(unit.run(counter) for unit in job.units) == CLASSES[n]


@pytest.mark.slow
def test_the_largest_board_whose_colours_can_be_exchanged():
    assert nqueens.count(20) == TOTALS[20]


@pytest.mark.parametrize("threads", [2, 8, 16])
@pytest.mark.parametrize("n", range(16, private.LARGEST_BOARD + 1))
def test_the_longest_unit_is_first_and_within_a_threads_share(n, threads):
    efforts = [unit.effort for unit in private.job(n, threads).units]
    assert efforts == sorted(efforts, reverse=True)
    assert efforts[0] < sum(efforts) / threads


def open_squares(n, share_blocked, queens=0):
    random, solution = Random(n), list(enumerate(nqueens.solve(n)))
    others = sorted({divmod(square, n) for square in range(n * n)} - set(solution))
    blocked = random.sample(others, round(share_blocked * len(others)))
    return Puzzle(n, random.sample(solution, queens), blocked)._open_squares


def method_for(shape, backend, with_vectors):
    squares = open_squares(*shape)
    return puzzles.job(
        squares, "auto", choose(backend), with_vectors, NO_DEADLINE
    ).method


@pytest.mark.parametrize(
    ("shape", "method"),
    [
        ((8, 0, 1), "backtrack"),
        ((14, 0, 3), "backtrack"),
        ((16, 0.01), "split"),
        ((18, 0, 2), "split"),
        ((24, 0.75), "search"),
        ((48, 0, 30), "search"),
    ],
)
def test_auto_takes_the_method_that_suits_the_puzzle(backend, shape, method):
    assert method_for(shape, backend, with_vectors=False) == method


@pytest.mark.parametrize("shape", [(15, 0.2), (17, 0, 3)])
def test_the_vector_step_makes_backtracking_worth_while_for_longer(shape):
    assert method_for(shape, None, with_vectors=False) == "split"
    assert method_for(shape, None, with_vectors=True) == "backtrack"


@st.composite
def masks(draw, most=12):
    n = draw(st.integers(1, most))
    bits = st.integers(0, 2**n - 1)
    return [draw(bits) | draw(bits) for _ in range(n)]


@given(masks(40), st.sampled_from([1, 6, 30]), st.integers(0, 2**32 - 1))
def test_both_backends_survey_alike(kernel, squares, beam, seed):
    """Or a seed's sample would depend on the backend."""
    assert _compiled.survey_rows(squares, beam) == _pure.survey_rows(squares, beam)
    compiled, pure = (
        choose(name).counter().survey_search for name in (kernel, "python")
    )
    for guided in False, True:
        assert compiled(squares, beam, seed, guided) == pure(
            squares, beam, seed, guided
        )


def test_a_survey_is_exact_for_a_narrow_tree_and_near_for_a_wide_one(backend):
    survey_search = choose(backend).counter().survey_search
    assert choose(backend).module.survey_rows([63] * 6, 128) == 152
    assert survey_search([63] * 6, 48, seed=0, guided=False)[1] == 4
    assert 0.5 < survey_search([4095] * 12, 48, seed=0, guided=True)[1] / TOTALS[12] < 2


@given(masks(9), st.integers(1, 40), st.booleans())
def test_subdividing_keeps_every_solution_once(squares, wanted, tightest):
    count = choose(None).counter().count_by_rows
    assert sum(map(count, subdivide(squares, wanted, tightest))) == count(squares)


def test_fixed_queens_do_not_stop_a_puzzle_from_fanning_out():
    assert len(subdivide(open_squares(48, 0, 26), 8, tightest=True)) >= 8


@given(st.data())
def test_both_backends_make_a_puzzle_alike(data):
    n = data.draw(st.sampled_from([1, 2, 5, 63, 64]))
    line = st.integers(0, n - 1)
    queens, blocked = (data.draw(st.lists(st.tuples(line, line))) for _ in range(2))
    made = (
        module.open_squares_of(n, queens[:4], blocked) for module in (_compiled, _pure)
    )
    assert len(set(made)) == 1
    for module in _compiled, _pure:
        assert module.sort_squares(queens, n) == tuple(sorted(set(queens)))
        for odd in (n, 0), (0, -1), (True, 0), (2**64, 0), (0,), iter((0, 0)):
            assert module.sort_squares([*queens, odd], n) is None

"""`approximate`. benchmarks/accuracy.py tests its intervals on many more boards."""

from itertools import pairwise
from math import inf
from random import Random
from statistics import fmean, median, stdev

import pytest
from decoys import misleading_puzzles
from hypothesis import given
from hypothesis import strategies as st
from oracles import TOTALS, all_solutions, fits

import nqueens
from nqueens import Puzzle, approximate
from nqueens._backends import choose
from nqueens._drivers.approximating import Approximator
from nqueens._drivers.spread import FEWEST_SURVEYS, Spread
from nqueens._plans.job import Subject
from nqueens._plans.puzzles import cautious_effort


def random_puzzle(n, chance):
    """Block squares at random. chance(row, column) is the chance that one is open."""
    random, squares = Random(1), [divmod(square, n) for square in range(n * n)]
    return Puzzle(n, blocked=[s for s in squares if random.random() >= chance(*s)])


TIGHT = random_puzzle(26, lambda row, column: 0.39)
LOPSIDED = random_puzzle(21, lambda row, column: row >= 7 or column % 3 == 0)


@pytest.mark.slow
@pytest.mark.parametrize(
    "board", [20, LOPSIDED, TIGHT], ids=["20", "lopsided", "tight"]
)
def test_the_estimate_is_unbiased_and_its_interval_holds_the_count(board):
    truth = TOTALS[20] if board == 20 else nqueens.count(board)
    results = [approximate(board, error=0.3, seed=seed) for seed in range(60)]
    assert {type(result.count) for result in results} == {float}
    assert sum(low <= truth <= high for _, low, high in results) >= 53
    errors = [result.count / truth - 1 for result in results]
    assert abs(fmean(errors)) < 3 * stdev(errors) / len(errors) ** 0.5
    # An interval that is far too wide would hold the count too.
    margins = [(high - low) / 2 / truth for _, low, high in results]
    assert 1.5 < fmean(margins) / stdev(errors) < 2.7


@pytest.mark.parametrize("kind", range(3))
def test_a_misleading_puzzle_does_not_starve_the_branch_with_the_solutions(kind):
    puzzle, truth = list(misleading_puzzles().values())[kind]
    # The median is what shows starving. A rare huge result would put the mean right.
    survey = choose(None).counter().survey_search
    random, squares = Random(1), puzzle._open_squares
    results = [survey(squares, 64, random.getrandbits(32), True)[1] for _ in range(99)]
    assert 0.6 < median(results) / truth < 1.4
    estimate = approximate(puzzle, error=0.2, seed=1).count
    assert estimate == pytest.approx(truth, rel=0.3)
    # The count's planner must not be misled either, into a long exact count.
    assert cautious_effort(squares, choose(None), deadline=inf) > 50 * truth


@pytest.mark.parametrize("guided", [False, True])
def test_even_the_narrowest_survey_is_unbiased(guided):
    survey = choose(None).counter().survey_search
    random, board = Random(1), [2**8 - 1] * 8
    results = [
        survey(board, 2, random.getrandbits(32), guided)[1] for _ in range(20000)
    ]
    assert fmean(results) == pytest.approx(TOTALS[8], rel=0.03)


@pytest.mark.parametrize(("n", "error"), [(29, 0.02), (22, 0.007), (64, 0.1)])
def test_it_works_until_the_interval_is_within_the_error(n, error):
    count, low, high = approximate(n, error=error, seed=1)
    assert count * (1 - error) <= low < count < high <= count * (1 + error)
    # Q(64) is from an independent Monte Carlo program, with a standard error of 1%.
    assert count == pytest.approx(TOTALS[n] if n < 64 else 1.86e63, rel=2 * error)


@pytest.mark.slow
@pytest.mark.no_cover
def test_a_seed_gives_one_result_on_every_backend_and_with_any_threads():
    puzzle = random_puzzle(18, lambda row, column: 0.95)
    results = {
        approximate(puzzle, error=0.5, seed=-3, backend=backend, threads=threads)
        for backend in nqueens.backends()
        for threads in ([3] if backend == "python" else [1, 3])
    }
    (result,) = results
    assert result.low < result.high
    assert approximate(puzzle, error=0.5, seed=3) != result


def test_no_seed_gives_another_result_each_time():
    assert approximate(20, error=0.5) != approximate(20, error=0.5)


@pytest.mark.parametrize("n", range(11))
def test_a_small_board_is_counted_exactly(backend, n):
    result = approximate(n, backend=backend)
    assert result == (TOTALS[n],) * 3
    assert {type(number) for number in result} == {int}


@given(st.data())
def test_a_small_puzzle_is_counted_exactly(backend, data):
    n = data.draw(st.integers(0, 7))
    squares = st.lists(st.sampled_from([divmod(s, n) for s in range(n * n)] or [None]))
    puzzle = Puzzle(n, blocked=data.draw(squares) if n else [])
    truth = sum(fits(board, puzzle) for board in all_solutions(n))
    assert approximate(puzzle, backend=backend) == (truth,) * 3


def test_a_small_error_makes_the_exact_count_the_quicker():
    assert isinstance(approximate(17, error=0.2, seed=1).count, float)
    assert approximate(17, error=0.001, seed=1) == (TOTALS[17],) * 3


@pytest.mark.parametrize(
    "puzzle",
    [
        Puzzle(64, queens=[(0, 0), (9, 9)]),
        random_puzzle(60, lambda row, column: row >= 20 or column < 19),
    ],
    ids=["queens that attack", "too few columns"],
)
def test_zero_is_returned_when_it_is_proved(backend, puzzle):
    assert approximate(puzzle, backend=backend) == (0, 0, 0)


def test_surveys_that_find_nothing_never_give_zero(monkeypatch):
    counter = type(choose(None).counter())
    survey = counter.survey_search

    def blind(self, squares, most, seed, guided):
        return (1.0, 0.0) if guided else survey(self, squares, most, seed, guided)

    monkeypatch.setattr(counter, "survey_search", blind)
    assert approximate(18, error=0.5) == (TOTALS[18],) * 3
    with pytest.raises(TimeoutError):
        approximate(Puzzle(50), timeout=0.2)


def needed(results, error=0.5):
    spread = Spread()
    spread.add(results)
    return spread.surveys_needed(error)


def test_results_that_merely_look_steady_are_not_enough():
    assert needed([5.0, 5.1] * 5) == FEWEST_SURVEYS
    assert needed([5.0] * 200, error=0.001) == 1000
    assert needed([0.0] * 500) > 500


def test_one_huge_result_asks_for_many_more():
    steady = [9.0, 11.0] * 500
    assert needed(steady) < 1000 < 10_000 < needed([*steady, 500.0])


@pytest.mark.parametrize("board", [12, 17, 25, Puzzle(3)], ids=str)
def test_progress_never_falls_and_ends_at_the_total(board):
    shares = []
    approximate(board, seed=1, progress=lambda done, total: shares.append(done / total))
    assert shares[-1] == 1
    assert all(a <= b + 1e-6 for a, b in pairwise(shares))


def test_the_work_left_is_reported_truly_when_it_grows():
    reports = []
    approximator = Approximator(
        Subject(8), Random(1), choose(None), 1, lambda *pair: reports.append(pair), 0
    )
    approximator.report(99, 100)
    approximator.report(100, 1100)
    assert reports == [(99, 100), (99_000, 100_000)]


def test_the_bar_ends_full(capsys):
    approximate(25, seed=1, progress=True)
    assert "100.0%" in capsys.readouterr().err.split("\r")[-1]


def test_a_timeout_stops_it(backend, capsys):
    with pytest.raises(TimeoutError):
        approximate(64, error=1e-300, backend=backend, timeout=0.2)
    assert capsys.readouterr() == ("", "")


@pytest.mark.parametrize(
    ("n", "options", "kind", "message"),
    [
        (65, {}, ValueError, "from 0 to 64 to approximate"),
        (Puzzle(65), {}, ValueError, "from 0 to 64 to approximate"),
        (-1, {}, ValueError, "from 0 to 64"),
        (8.0, {}, TypeError, "n must be an integer"),
        *[
            (8, {"error": error}, ValueError, "such as 0.02")
            for error in (0, 1, 2, -0.1, float("nan"), 10**400)
        ],
        (8, {"error": "2%"}, TypeError, "error must be a number"),
        (8, {"error": True}, TypeError, "error must be a number"),
        (8, {"seed": 1.5}, TypeError, "seed must be an integer"),
        (8, {"threads": 0}, ValueError, "threads must be"),
    ],
    ids=lambda value: type(value).__name__,
)
def test_bad_arguments(n, options, kind, message):
    with pytest.raises(kind, match=message):
        approximate(n, **options)


@pytest.mark.parametrize(
    ("board", "options"),
    [(31, {}), (Puzzle(31), {"method": "split"}), (Puzzle(65), {})],
)
def test_a_board_that_is_too_large_to_count_is_sent_here(board, options):
    with pytest.raises(ValueError, match="`approximate` estimates the count"):
        nqueens.count(board, **options)

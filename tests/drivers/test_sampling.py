"""`sample` is exactly uniform."""

from collections import Counter
from math import inf, sqrt
from random import Random

import pytest
from oracles import all_solutions, fits, images, is_solution

import nqueens
from nqueens import Puzzle
from nqueens._backends import choose
from nqueens._drivers import sampling
from nqueens._drivers.draws import Draws
from nqueens._plans import puzzles
from nqueens._plans.job import Subject
from nqueens._plans.stored import plan_1, plan_2
from nqueens._plans.strata import Stratum

PUZZLE = Puzzle(10, blocked=[(0, 3), (4, 4), (5, 0), (9, 8)])


@pytest.fixture
def by_the_split(monkeypatch):
    monkeypatch.setattr(puzzles, "job", lambda squares, *_: plan_2.job(squares))


@pytest.fixture
def without_listing(monkeypatch):
    """Find each rank in its box, however many ranks there are."""
    monkeypatch.setattr(sampling, "_LISTED_FOR_EACH_RANK", 0)
    monkeypatch.setattr(sampling, "_LARGEST_LISTED_BOARD", 0)


def misfit(subject):
    """Return how many standard deviations χ² is above what uniform draws would give."""
    every = list(nqueens.solutions(subject))
    drawn = Counter(nqueens.sample(subject, 60 * len(every), seed=1))
    assert drawn.keys() <= set(every)
    chi_squared = sum((drawn[board] - 60) ** 2 / 60 for board in every)
    return (chi_squared - (len(every) - 1)) / sqrt(2 * (len(every) - 1))


@pytest.mark.parametrize("subject", [5, 7, 8, 9, 10, PUZZLE], ids=str)
@pytest.mark.no_cover
@pytest.mark.usefixtures("without_listing")
def test_uniform_through_the_split(by_the_split, subject):
    assert abs(misfit(subject)) < 3.5


@pytest.mark.parametrize("subject", [5, 8, 9, PUZZLE], ids=str)
def test_a_dense_sample_is_uniform(by_the_split, subject):
    assert abs(misfit(subject)) < 3.5


def test_listing_finds_every_rank_and_no_more(backend):
    def find(ranks):
        return dict(sampling.find_by_listing(Subject(9), ranks, choose(backend), None))

    every = dict(enumerate(all_solutions(9)))
    assert find(list(every)) == every
    assert find([7, 351]) == {7: every[7], 351: every[351]}
    with pytest.raises(ArithmeticError, match="disagree"):
        find([352])


def test_draws_in_many_ranges_keep_their_order(monkeypatch):
    monkeypatch.setattr("nqueens._drivers.draws._RANKS_AT_ONCE", 7)
    random = Random(1)
    expected = [random.randrange(500) for _ in range(300)]
    draws = Draws(500, 300, Random(1), deadline=inf)
    assert draws.distinct() == (ranks := sorted(set(expected)))
    assert draws.boards((rank, rank) for rank in ranks) == expected


def test_uniform_through_the_search():
    assert abs(misfit(Puzzle(11, queens=[(2, 3)]))) < 3.5


@pytest.mark.parametrize("n", [8, 9])
@pytest.mark.no_cover
@pytest.mark.usefixtures("without_listing")
def test_that_fails_with_the_wrong_weights(monkeypatch, n):
    def flattened(stratum, bounds, box=Stratum.box):
        whole = box(stratum, bounds)
        ones = [tuple(bytes(map(bool, w)) for w in row) for row in whole.weights]
        return whole._replace(weights=ones)

    monkeypatch.setattr(Stratum, "box", flattened)
    assert misfit(n) > 7


@pytest.mark.parametrize("kept", [0, 3, 5, 6])
@pytest.mark.parametrize("n", [9, 10])
@pytest.mark.no_cover
@pytest.mark.usefixtures("without_listing")
def test_that_fails_with_only_some_symmetries(monkeypatch, n, kept):
    image = sampling.image
    monkeypatch.setattr(sampling, "image", lambda board, s: image(board, s & kept))
    assert misfit(n) > 7


@pytest.mark.parametrize("n", [1, 4, 8, 9, 11, 12])
def test_every_rank_and_symmetry_gives_each_board_equally_often(n):
    job, backend = plan_1.job(n, False), choose(None)
    subtotals = [unit.run(backend.counter()) for unit in job.units]
    found = sampling.find(job, subtotals, list(range(sum(subtotals))), backend, 1, None)
    turned = Counter(image for _, board in found for image in images(board))
    assert turned == dict.fromkeys(nqueens.solutions(n), 8)


@pytest.mark.parametrize(
    "subject", [11, 14, PUZZLE, Puzzle(12, [(0, 0)]), Puzzle(13, [(0, 0)])], ids=str
)
def test_a_seed_gives_one_list_everywhere(backend, subject):
    expected = nqueens.sample(subject, 20, seed=3, threads=1)
    assert nqueens.sample(subject, 20, seed=3, backend=backend, threads=3) == expected
    assert (
        nqueens.sample(subject, 20, seed=4) != expected != nqueens.sample(subject, 20)
    )


def test_a_count_that_the_search_cannot_match_gives_no_board():
    job = plan_1.job(5, False)
    with pytest.raises(ArithmeticError, match="disagree"):
        sampling.find(job, [99] * len(job.units), [98], choose(None), 1, None)


def test_large_boards():
    boards = nqueens.sample(17, 40, seed=1)
    assert len(set(filter(is_solution, boards))) == 40
    puzzle = Puzzle(50, queens=list(enumerate(nqueens.solve(50, seed=1)))[20:])
    assert all(is_solution(b) and fits(b, puzzle) for b in nqueens.sample(puzzle, 9))


def test_edge_cases(backend):
    for subject in 0, Puzzle(0):
        assert nqueens.sample(subject, 2, backend=backend) == [(), ()]
    assert nqueens.sample(1, 1, backend=backend) == [(0,)]
    assert nqueens.sample(30, 0, backend=backend) == []
    for subject in 2, 3, Puzzle(8, [(0, 0), (1, 1)]):
        with pytest.raises(ValueError, match="no solution"):
            nqueens.sample(subject, 1, backend=backend)
    with pytest.raises(TypeError, match="seed"):
        nqueens.sample(8, 1, seed=1.5)


@pytest.mark.parametrize(("n", "k"), [(16, 99), (13, 999)], ids=["sparse", "dense"])
def test_progress_rises_and_can_stop_it(n, k):
    shares = []
    nqueens.sample(n, k, progress=lambda done, total: shares.append(done / total))
    assert shares == sorted(shares)
    assert (shares[0], shares[-1]) == (0, 1)
    with pytest.raises(ZeroDivisionError):
        nqueens.sample(n, k, progress=lambda done, total: 1 / (done < total / 2))

"""Listings that skip the starts which have no completion."""

from itertools import islice
from threading import Event

import pytest
from oracles import CLASSES, all_solutions, is_solution
from processes import PATIENCE
from shapes import borderline, every_solution, no_saltire, puzzle_of, solves

import nqueens
from nqueens._api.solutions import boards_in, solution_batches
from nqueens._backends import choose


@pytest.fixture
def small_boards_are_priced(monkeypatch):
    monkeypatch.setattr("nqueens._api.solutions.SMALLEST_PRICED_BOARD", 1)
    monkeypatch.setattr("nqueens._drivers.listing._PLAIN_ROWS", 4)


@pytest.mark.parametrize("n", [1, 3, 5, 6, 8])
def test_every_board_still_comes_in_order(backend, n, small_boards_are_priced):
    assert list(nqueens.solutions(n, backend=backend)) == all_solutions(n)
    assert len(list(nqueens.solutions(n, backend=backend, unique=True))) == CLASSES[n]


@pytest.mark.parametrize("n", [28, 29, 31])
def test_the_first_boards_are_the_backtrackers(n):
    backend = choose(None)
    walk = backend.module.RowWalk(backend.name, [2**n - 1] * n, False)
    expected = list(islice(boards_in(n, backend.batches(walk)), 30))
    assert list(islice(nqueens.solutions(n), 30)) == expected


def test_a_first_board_that_no_backtracker_reaches(kernel):
    first, second = islice(nqueens.solutions(37, backend=kernel), 2)
    assert first[:9] == (0, 2, 4, 1, 3, 8, 10, 12, 14)
    assert first < second
    assert is_solution(first)


def test_the_wait_for_a_first_board_can_time_out(backend):
    with pytest.raises(TimeoutError):
        next(solution_batches(62, choose(backend), False, deadline=0)[1])


def test_a_lost_search_is_replaced_and_lists_each_board_once(backend, monkeypatch):
    monkeypatch.setattr("nqueens._api.solutions._FIRST_CALLS", [1])
    monkeypatch.setattr("nqueens._drivers.listing._STEPS_PER_TURN", 1)
    monkeypatch.setattr("nqueens._drivers.listing.SEARCH_STEP_EFFORT", 10**7)
    monkeypatch.setattr("nqueens._drivers.listing._PATIENT_TURNS", 1)
    monkeypatch.setattr("nqueens._drivers.listing._PLAIN_ROWS", 4)
    monkeypatch.setattr("nqueens._plans.proofs._MOST_TIGHT_CHOICES", 0)
    for seed in range(12):
        masks = borderline(9, seed)
        listed = nqueens.solutions(puzzle_of(masks), backend=backend)
        assert sorted(listed) == sorted(every_solution(masks))


def test_a_shape_that_traps_the_plain_search_is_listed():
    masks = no_saltire(52)
    boards = set(islice(nqueens.solutions(puzzle_of(masks)), 3))
    assert len(boards) == 3
    assert all(is_solution(board) and solves(board, masks) for board in boards)


def test_list_advises_once_if_it_has_to_wait(cli, monkeypatch):
    told, advised = [], Event()

    def slow_batches():
        assert advised.wait(PATIENCE)
        yield from [bytes(nqueens.solve(40))] * 2

    assert cli("list 29 --limit 1 --format columns").err == ""
    monkeypatch.setattr("nqueens._cli.boards._SECONDS_BEFORE_ADVICE", 0)
    monkeypatch.setattr(
        "nqueens._cli.boards.tell", lambda text: (told.append(text), advised.set())
    )
    monkeypatch.setattr(
        "nqueens._cli.boards.solution_batches", lambda *_: (40, slow_batches())
    )
    assert cli("list 40 --format columns").out.count("\n") == 2
    assert len(told) == 1
    assert "nqueens solve" in told[0]

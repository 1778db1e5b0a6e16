import inspect
import threading
from concurrent.futures import ThreadPoolExecutor
from typing import get_type_hints

import pytest
from hypothesis import given
from hypothesis import strategies as st
from oracles import CLASSES, HALF_TURN, QUARTER_TURN, TOTALS

import nqueens
from nqueens import Puzzle
from nqueens._backends import choose
from nqueens._plans.job import Job


@pytest.mark.parametrize("method", ["auto", "split", "backtrack"])
def test_published_counts(backend, method):
    sizes = 12 if backend == "python" else 15
    counts = [nqueens.count(n, backend=backend, method=method) for n in range(sizes)]
    assert counts == TOTALS[:sizes]


@pytest.mark.parametrize("method", ["split", "backtrack"])
def test_published_classes(backend, method):
    sizes = 11 if backend == "python" else 14
    options = {"backend": backend, "method": method, "unique": True}
    assert [nqueens.count(n, **options) for n in range(sizes)] == CLASSES[:sizes]


def test_larger_boards(kernel):
    assert nqueens.count(15, backend=kernel) == TOTALS[15]
    assert nqueens.count(16, backend=kernel) == TOTALS[16]
    assert nqueens.count(17, backend=kernel, unique=True) == CLASSES[17]


@pytest.mark.slow
def test_counts_past_32_bits(kernel):
    assert nqueens.count(18, backend=kernel) == TOTALS[18]
    assert nqueens.count(19, backend=kernel) == TOTALS[19] > 2**32


@pytest.mark.parametrize(("order", "known"), [(2, HALF_TURN), (4, QUARTER_TURN)])
def test_boards_that_a_turn_fixes(backend, order, known):
    counter = choose(backend).counter()
    for n in range(2, 14 if backend == "python" else 18):
        assert counter.count_symmetric([2**n - 1] * n, order) == known[n]


@pytest.mark.parametrize("threads", [1, 2, 7])
def test_any_number_of_threads(backend, threads):
    n = 12 if backend == "python" else 16
    assert nqueens.count(n, backend=backend, threads=threads) == TOTALS[n]


def test_callers_in_several_threads():
    sizes = [15, 8, 16, 13] * 3
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(nqueens.count, sizes)) == [TOTALS[n] for n in sizes]


def test_small_jobs_start_no_threads(monkeypatch):
    monkeypatch.setattr(threading, "Thread", None)
    assert nqueens.count(13, threads=8) == TOTALS[13]


@pytest.mark.parametrize("threads", [1, 2])
def test_progress_rises_to_the_total_in_the_callers_thread(threads):
    calls = []

    def progress(done, total):
        calls.append((done, total, threading.get_ident()))

    nqueens.count(16, threads=threads, progress=progress)
    done, totals, idents = zip(*calls, strict=True)
    assert list(done) == sorted(done)
    assert done[0] == 0
    assert len(set(done)) > 8
    assert set(totals) == {done[-1]}
    assert set(idents) == {threading.get_ident()}


def test_progress_has_a_total_even_with_nothing_to_do():
    shares = []
    nqueens.count(2, method="split", progress=lambda *a: shares.append(a[0] / a[1]))
    assert shares == [1]


def test_any_integer_type():
    class Eight:
        def __index__(self):
            return 8

    assert nqueens.count(Eight(), threads=Eight()) == 92


@pytest.mark.parametrize("function", [nqueens.count, nqueens.solutions, nqueens.solve])
@pytest.mark.parametrize("n", [True, 8.0, "8", None])
def test_other_types_are_refused(function, n):
    with pytest.raises(TypeError, match="n must be an integer"):
        function(n)


@pytest.mark.parametrize(
    ("n", "options", "message"),
    [
        (-1, {}, "from 0 to 30"),
        (31, {}, "from 0 to 30"),
        pytest.param(10**5000, {}, "from 0 to 30", id="huge"),
        (8, {"threads": 0}, "threads must be from 1"),
        (8, {"method": "magic"}, "auto, split, backtrack"),
        (8, {"backend": "abacus"}, "portable, python"),
        (8, {"method": "backtrack", "checkpoint": "unused"}, "only to the split"),
    ],
)
def test_bad_values_state_the_range(n, options, message):
    with pytest.raises(ValueError, match=message):
        nqueens.count(n, **options)


@pytest.mark.parametrize("option", ["progress", "executor", "backend", "checkpoint"])
def test_options_of_the_wrong_type(option):
    with pytest.raises(TypeError):
        nqueens.count(8, **{option: 3})


def test_a_backend_that_cannot_run_here_is_never_replaced(monkeypatch):
    foreign = "avx2" if "neon" in nqueens.backends() else "neon"
    monkeypatch.setenv("NQUEENS_BACKEND", foreign)
    with pytest.raises(ValueError, match=f"NQUEENS_BACKEND .* not '{foreign}'"):
        nqueens.count(8)
    assert nqueens.count(8, backend="portable") == 92


def test_the_environment_chooses_the_default_backend(monkeypatch, backend):
    monkeypatch.setenv("NQUEENS_BACKEND", backend)
    assert choose(None).name == backend


def test_subtotals_that_cannot_be_right_give_no_count():
    with pytest.raises(ArithmeticError):
        Job("split", [], divisor=8).total([92, 5])


def test_pure_python_reports_progress_in_the_middle_of_a_unit(monkeypatch):
    ticks = threading.Semaphore(0)

    def waits_for_two_ticks(counter, box):
        return int(ticks.acquire(timeout=30) and ticks.acquire(timeout=30))

    monkeypatch.setattr("nqueens._pure.Counter.count_box", waits_for_two_ticks)
    options = {"backend": "python", "method": "split", "threads": 1}
    # Each of the two units gives 1 if its ticks came.
    assert nqueens.count(5, progress=lambda *_: ticks.release(), **options) == 2


def test_every_public_annotation_resolves():
    public = [getattr(nqueens, name) for name in nqueens.__all__]
    functions = [*filter(inspect.isfunction, public), Puzzle.__init__, Puzzle.parse]
    assert all("return" in get_type_hints(function) for function in functions)
    assert get_type_hints(Puzzle)["n"] is int


@pytest.mark.parametrize(
    ("symmetry", "known", "most_in_python"),
    [("half-turn", HALF_TURN, 18), ("quarter-turn", QUARTER_TURN, 29)],
)
def test_counts_by_symmetry(backend, symmetry, known, most_in_python):
    if backend == "python":
        known = known[: most_in_python + 1]
    options = {"symmetry": symmetry, "backend": backend}
    assert [nqueens.count(n, **options) for n in range(len(known))] == known


@pytest.mark.parametrize("orbit", [2, 4])
@given(n=st.integers(4, 21), data=st.data())
def test_the_bulk_count_of_any_start_agrees_with_the_plain_one(backend, orbit, n, data):
    pairs = n // 2
    columns = data.draw(st.permutations(range(pairs)))
    start = dict(enumerate(columns[: data.draw(st.integers(max(pairs - 5, 1), pairs))]))
    if orbit == 4:
        i, j = columns[:2]
        start = {i: j, j: i}
    squares = [2**n - 1] * n
    for i, j in start.items():
        squares[pairs - 1 - i] = 1 << (pairs - 1 - j) | 1 << (n - pairs + j)
    bulk = choose(backend).counter().count_turned(n, orbit, list(start.items()))
    assert bulk == choose(None).counter().count_symmetric(squares, orbit)


def test_the_largest_board_that_a_half_turn_fixes(backend):
    board = nqueens.solve(64)  # The formula's board is symmetrical for this size.
    start = [(i, max(board[32 + i] - 32, 31 - board[32 + i])) for i in range(32)]
    start = start[::2] + start[1:-12:2]
    count = choose(backend).counter().count_turned(64, 2, start)
    assert count == choose("python").counter().count_turned(64, 2, start) >= 2


@pytest.mark.parametrize(
    ("n", "options"),
    [
        (8, {"unique": True}),
        (8, {"method": "split"}),
        (8, {"checkpoint": "unused"}),
        (Puzzle(8), {}),
    ],
)
def test_what_symmetry_does_not_go_with(n, options):
    with pytest.raises(ValueError, match="symmetry"):
        nqueens.count(n, symmetry="half-turn", **options)


def test_progress_true_draws_a_bar(capsys):
    assert nqueens.count(14, progress=True) == TOTALS[14]
    assert len(nqueens.sample(8, 2, progress=True)) == 2
    out, err = capsys.readouterr()
    assert not out
    assert err.count("100.0%") >= 2
    assert nqueens.count(14, progress=False) == TOTALS[14]
    assert capsys.readouterr() == ("", "")


@pytest.mark.parametrize("n", [62, 63])
def test_a_size_with_no_room_for_quarter_turns_gives_0_at_once(backend, n):
    assert nqueens.count(n, symmetry="quarter-turn", backend=backend, timeout=60) == 0


@pytest.mark.parametrize("n", range(13))
def test_a_small_board_gets_one_count_with_and_without_a_plan(backend, n):
    assert nqueens.count(n, backend=backend) == TOTALS[n]
    assert nqueens.count(n, backend=backend, timeout=600) == TOTALS[n]

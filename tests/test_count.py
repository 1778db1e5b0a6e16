import inspect
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from oracles import CLASSES, HALF_TURN, QUARTER_TURN, TOTALS

import nqueens
from nqueens import _code_flags
from nqueens._backends import choose
from nqueens._cpus import cgroup_quotas
from nqueens._jobs import Job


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
        assert sum(counter.count_symmetric(n, order, c) for c in range(n)) == known[n]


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
    assert len(set(done)) > 10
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
        Job("split", [], brief=True, divisor=8).total([92, 5])


@pytest.mark.parametrize(
    ("files", "quotas"),
    [
        ({}, []),
        ({"cpu.max": "max 100000"}, []),
        ({"cpu.max": "150000 100000"}, [2]),
        ({"a/cpu.max": "400000 100000", "a/b/cpu.max": "max 100000"}, [4]),
        ({"cpu/cpu.cfs_quota_us": "-1", "cpu/cpu.cfs_period_us": "100000"}, []),
        ({"cpu/cpu.cfs_quota_us": "50000", "cpu/cpu.cfs_period_us": "100000"}, [1]),
    ],
)
def test_container_quotas(tmp_path, files, quotas):
    for name, text in {"membership": "0::/a/b", **files}.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text + "\n")
    assert cgroup_quotas(str(tmp_path), str(tmp_path / "membership")) == quotas


def test_code_flags_match_this_python():
    for name in dir(inspect):
        if name.startswith("CO_"):
            assert getattr(_code_flags, name) == getattr(inspect, name)

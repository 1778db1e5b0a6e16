"""A call that gives up. The large boards would take hours, so no clock is needed."""

import threading
from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal

import pytest
from oracles import TOTALS

import nqueens
from nqueens import Puzzle
from nqueens._checkpoints.files import read
from nqueens._drivers.draws import Draws
from nqueens._plans import puzzles
from nqueens._plans.job import Job, RowsUnit
from nqueens._plans.stored.parts import StoredUnit
from nqueens._running import gather

ENDLESS = {
    "split": (26, {}),
    "unique": (26, {"unique": True}),
    "backtrack": (26, {"method": "backtrack"}),
    "symmetry": (64, {"symmetry": "half-turn"}),
    "quarter turn": (64, {"symmetry": "quarter-turn"}),
    "puzzle by the split": (Puzzle(26, [(0, 0)]), {"method": "split"}),
    "puzzle by rows": (Puzzle(26, [(0, 0)]), {"method": "backtrack"}),
    "large puzzle": (Puzzle(40, [(0, 0)]), {}),
}


@pytest.mark.parametrize("case", ENDLESS)
def test_every_method_gives_up_and_stops_its_threads(backend, case):
    subject, options = ENDLESS[case]
    before = threading.active_count()
    with pytest.raises(TimeoutError, match=r"still un(finished|decided)"):
        nqueens.count(subject, backend=backend, threads=2, timeout=0.01, **options)
    assert threading.active_count() == before


@pytest.fixture
def no_threads(monkeypatch):
    def refuse(thread):
        raise RuntimeError("can't start new thread")

    monkeypatch.setattr(threading.Thread, "start", refuse)


@pytest.mark.parametrize("case", ENDLESS)
def test_with_no_threads_it_gives_up_inside_a_unit(
    backend, case, no_threads, monkeypatch
):
    subject, options = ENDLESS[case]
    monkeypatch.setattr(gather, "check_deadline", lambda _: None)  # between units
    monkeypatch.setattr("nqueens._running.threads.check_deadline", time_is_up)
    with pytest.raises(TimeoutError):
        nqueens.count(subject, backend=backend, threads=1, timeout=600, **options)


def time_is_up(deadline):
    assert deadline < float("inf")
    raise TimeoutError


def test_with_no_threads_ctrl_c_gets_inside_a_unit(
    backend, no_threads, ctrl_c_after, monkeypatch
):
    def start_the_timer(*arguments, run=StoredUnit.run):
        ctrl_c_after(0.1)
        run(*arguments)

    monkeypatch.setattr(StoredUnit, "run", start_the_timer)
    with pytest.raises(KeyboardInterrupt):
        nqueens.count(28, backend=backend, threads=1)


@pytest.mark.parametrize("subject", [26, Puzzle(40, [(0, 0)])], ids=str)
def test_a_sample_gives_up_in_its_count(backend, subject):
    with pytest.raises(TimeoutError):
        nqueens.sample(subject, 1, backend=backend, timeout=0.01)


@pytest.mark.parametrize("k", [5, 5000], ids=["sparse", "dense"])
@pytest.mark.parametrize("stage", ["__init__", "distinct", "boards"])
def test_a_sample_gives_up_at_each_stage_after_its_count(monkeypatch, k, stage):
    original, ended = getattr(Draws, stage), []

    def run_out(*arguments):
        monkeypatch.setattr("nqueens._base.deadlines.monotonic", lambda: 1e300)
        ended.append(original(*arguments))

    monkeypatch.setattr(Draws, stage, run_out)
    with pytest.raises(TimeoutError):
        nqueens.sample(15, k, seed=1, timeout=600)
    assert not ended


@pytest.mark.parametrize(
    ("subject", "limit"),
    [(13, None), (16, None), (60, 1), (Puzzle(60), 10**6)],
    ids=str,
)
def test_an_array_gives_up(backend, subject, limit):
    pytest.importorskip("numpy")
    with pytest.raises(TimeoutError):
        nqueens.solution_array(subject, limit=limit, backend=backend, timeout=0)
    assert len(nqueens.solution_array(9, backend=backend, timeout=600)) == TOTALS[9]


def test_a_job_that_was_thought_brief_gives_up_too(backend, monkeypatch):
    misjudged = Job("backtrack", [RowsUnit(1, [2**30 - 1] * 30)])
    monkeypatch.setattr(puzzles, "job", lambda *_: misjudged)
    with pytest.raises(TimeoutError):
        nqueens.count(Puzzle(30), backend=backend, timeout=0)


@pytest.mark.parametrize(
    "timeout", [600, float("inf"), pytest.param(10**400, id="huge")]
)
def test_a_count_that_ends_in_time_is_whole(backend, timeout):
    for n in 0, 1, 8, 12:
        assert nqueens.count(n, backend=backend, timeout=timeout) == TOTALS[n]


def test_a_checkpoint_keeps_what_was_finished(tmp_path):
    path, finished = tmp_path / "q.db", []
    while True:  # With no time at all, each run still waits for one result or tick.
        try:
            total = nqueens.count(14, threads=1, checkpoint=path, timeout=0)
            break
        except TimeoutError as error:
            notes = error.__notes__
            finished.append(len(read(path).subtotals))
    assert total == TOTALS[14]
    assert len(set(finished)) > 1
    assert finished == sorted(finished)
    assert "saved in" in notes[0]
    assert nqueens.count(14, checkpoint=path, timeout=0) == TOTALS[14]


def test_an_executor_that_never_answers():
    release = threading.Event()
    with ThreadPoolExecutor(1) as pool:
        pool.submit(release.wait)
        try:
            with pytest.raises(TimeoutError):
                nqueens.count(12, executor=pool, timeout=0)
        finally:
            release.set()


@pytest.mark.parametrize("function", [nqueens.count, nqueens.solve])
@pytest.mark.parametrize(
    ("timeout", "error"),
    [
        (-1, ValueError),
        pytest.param(-(10**5000), ValueError, id="huge"),
        (float("nan"), ValueError),
        (Decimal("NaN"), ValueError),
        ("1", TypeError),
        (True, TypeError),
    ],
)
def test_a_bad_timeout(function, timeout, error):
    with pytest.raises(error, match="timeout must be"):
        function(8, timeout=timeout)


def test_the_command_line(cli, tmp_path):
    assert cli("8 --timeout 600") == (0, "92\n", "")
    assert "time ran out" in cli("26 --timeout 0.01 --json --quiet").error(3)
    assert "saved in" in cli("22 --timeout 0 --checkpoint", tmp_path / "q.db").error(3)
    assert "time ran out" in cli("sample 26 1 --timeout 0.01 --quiet").error(3)
    assert "0 seconds or more" in cli("8 --timeout -1").error()

"""Stopping, forking, running out of memory, and running without the core."""

import os
import signal
import subprocess
import sys
import threading

import processes
import pytest
from oracles import TOTALS

import nqueens
from nqueens._backends import choose
from nqueens._plans.stored.plan_1 import Plan
from nqueens._running.threads import run_all

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")


@pytest.mark.parametrize("method", ["split", "backtrack"])
@pytest.mark.parametrize("error", [KeyboardInterrupt, ZeroDivisionError])
def test_an_exception_from_progress_stops_the_count(backend, method, error):
    calls = []

    def progress(done, total):
        calls.append(done)
        if len(calls) == 3:
            raise error

    before = threading.active_count()
    with pytest.raises(error):
        nqueens.count(24, backend=backend, method=method, threads=2, progress=progress)
    assert threading.active_count() == before
    assert nqueens.count(9, backend=backend, method=method) == 352


def test_a_stopped_counter_returns_no_partial_count(backend):
    plan = Plan(12)
    counter = choose(backend).counter()
    counter.stop()
    for call in (
        lambda: counter.count_box(plan.box(plan.extents[0])),
        lambda: counter.count_by_rows([255] * 8),
        lambda: counter.count_by_search([255] * 8),
        lambda: counter.count_symmetric([255] * 8, 2),
    ):
        with pytest.raises(InterruptedError):
            call()


def test_a_thread_that_cannot_start_is_a_clear_error(monkeypatch, cli):
    def refuse(thread):
        raise RuntimeError("can't start new thread")

    monkeypatch.setattr(threading.Thread, "start", refuse)
    assert "could not start 2 threads" in cli("20 --threads 2").error()


def cpu_seconds(process):
    with open(f"/proc/{process.pid}/stat") as stat:  # noqa: PTH123
        return int(stat.read().rpartition(")")[2].split()[11]) / os.sysconf(
            "SC_CLK_TCK"
        )


@linux_only
@pytest.mark.slow
@pytest.mark.parametrize(
    "command",
    [
        "28",
        "22 --method backtrack",
        "22 --backend python",
        "40 --queen 1,2",
        "list 50",
        "list 50 --backend python",
        "estimate 28",
        "30",
        "sample 22 5",
        "solve 10000000 --seed 1 --backend python",
    ],
)
def test_ctrl_c_prints_no_count(command):
    def hear_ctrl_c():  # a test run in the background would pass on "ignore"
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    no_terminal = {"stdin": subprocess.DEVNULL, "start_new_session": True}
    with processes.start(
        *command.split(), preexec_fn=hear_ctrl_c, **no_terminal
    ) as process:
        try:
            processes.wait_until(lambda: cpu_seconds(process) > 1)
            process.send_signal(signal.SIGINT)
            out, err = process.communicate(timeout=processes.PATIENCE)
        finally:
            process.kill()
    assert (process.returncode, out, err) == (130, "", "nqueens: interrupted\n")


@pytest.mark.skipif(os.name != "posix", reason="needs a timer's signal")
@pytest.mark.parametrize("method", ["count_by_rows", "count_by_search"])
def test_a_signal_gets_into_a_count_that_was_thought_brief(backend, method):
    before = signal.signal(signal.SIGALRM, signal.default_int_handler)
    signal.setitimer(signal.ITIMER_REAL, 0.2)
    with pytest.raises(KeyboardInterrupt):
        getattr(choose(backend).counter(), method)([2**30 - 1] * 30)
    signal.signal(signal.SIGALRM, before)


def test_an_error_in_a_thread_reaches_the_caller():
    with pytest.raises(ZeroDivisionError):
        run_all([(1, lambda counter: 1 / 0)], choose(None), 1, None)


@linux_only
@pytest.mark.slow
def test_counts_after_fork():
    out = processes.python("""
        import os, nqueens
        nqueens.count(16, threads=2)
        if os.fork() == 0:
            print(nqueens.count(16, threads=2), flush=True)
            os._exit(0)
        os.wait()
    """)
    assert out == f"{TOTALS[16]}\n"


@linux_only
@pytest.mark.slow
def test_a_failed_allocation_raises_memory_error():
    out = processes.python("""
        import resource, threading, nqueens

        def squeeze(done, total):
            # Not sooner: CPython hangs if memory runs out while a thread starts.
            if threading.active_count() > 1:
                resource.setrlimit(resource.RLIMIT_AS, (1, -1))

        try:
            nqueens.count(30, threads=1, progress=squeeze)
        except MemoryError as error:
            resource.setrlimit(resource.RLIMIT_AS, (-1, -1))
            print(str(error).split()[:3], nqueens.count(16))
    """)
    assert out == "['could', 'not', 'allocate'] 14772512\n"


@pytest.mark.slow
def test_without_the_core_it_warns_once_and_still_counts():
    out = processes.python("""
        import sys, warnings
        sys.modules["nqueens._core"] = None
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            import nqueens
            print(nqueens.backends(), nqueens.count(8), nqueens.count(9), len(caught))
        print("slow" in str(caught[0].message))
    """)
    assert out == "('python',) 92 352 1\nTrue\n"


@pytest.mark.slow
@pytest.mark.parametrize("call", ["count(4)", "solve(4)", "solutions(4)"])
def test_the_slow_path_warning_blames_the_callers_line(call):
    out = processes.python(f"""
        import sys, warnings
        sys.modules["nqueens._core"] = None
        import nqueens
        with warnings.catch_warnings(record=True) as caught:
            nqueens.{call}
        print(caught[0].filename, caught[0].lineno)
    """)
    assert out == "<string> 6\n"


@pytest.mark.slow
def test_a_plain_count_imports_nothing_heavy():
    out = processes.python("""
        import sys
        before = set(sys.modules)
        from nqueens._cli import main
        main(["8"])
        heavy = {"argparse", "json", "sqlite3", "tqdm", "numpy", "nqueens._pure"}
        print(heavy & set(sys.modules) - before)
    """)
    assert out == "92\nset()\n"

"""Stopping, forking, running out of memory, and running without the core."""

import gc
import os
import re
import signal
import subprocess
import sys
import threading
import weakref
from contextlib import suppress
from types import SimpleNamespace

import processes
import pytest
from oracles import TOTALS

import nqueens
from nqueens import _pure
from nqueens._backends import Backend, choose
from nqueens._plans.stored.plan_1 import Plan
from nqueens._running.gather import run_all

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
        lambda: counter.count_box(plan.box(plan.all_bounds[0])),
        lambda: counter.count_by_rows([255] * 8),
        lambda: counter.count_by_search([255] * 8),
        lambda: counter.count_symmetric([255] * 8, 2),
    ):
        with pytest.raises(InterruptedError):
            call()


@pytest.mark.parametrize("allowed", [0, 1, 2])
def test_a_count_makes_do_with_the_threads_that_start(monkeypatch, allowed):
    started, start = [], threading.Thread.start

    def start_or_refuse(thread):
        if len(started) == allowed:
            raise RuntimeError("can't start new thread")
        started.append(start(thread))

    monkeypatch.setattr(threading.Thread, "start", start_or_refuse)
    message = f"using {max(allowed, 1)} of 3 threads.*can't start new thread"
    with pytest.warns(RuntimeWarning, match=message) as caught:
        assert nqueens.count(16, threads=3) == TOTALS[16]
    assert caught[0].filename == __file__


@pytest.mark.slow
@pytest.mark.parametrize("last_moment", ["atexit.register(count)", "Garbage()"])
def test_a_count_while_python_shuts_down(last_moment):
    out = processes.python(f"""
        import atexit, gc, nqueens
        gc.set_threshold(10**9)

        def count():
            print(nqueens.count(16, threads=2), flush=True)

        class Garbage:
            def __init__(self):
                self.cycle = self  # so that the last collection finds it
            def __del__(self):
                count()

        {last_moment}
    """)
    assert out == f"{TOTALS[16]}\n"


@pytest.mark.parametrize("stopped_by", ["the caller", "a thread"])
def test_a_stopped_count_frees_its_counters_without_the_collector(stopped_by):
    class Counter(_pure.Counter):
        def __init__(self, *arguments):
            super().__init__(*arguments)
            alive.add(self)

    def endless(counter):
        while True:
            counter.check()

    def fail(_):
        raise ZeroDivisionError

    alive = weakref.WeakSet()
    backend = Backend("python", SimpleNamespace(Counter=Counter))
    work = [(1, endless), (1, fail if stopped_by == "a thread" else endless)]
    progress = None if stopped_by == "a thread" else lambda done, _: fail(done)
    gc.disable()
    try:
        with suppress(ZeroDivisionError):
            run_all(work, backend, 2, progress)
        assert len(alive) == 0
    finally:
        gc.enable()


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
        "approximate 64 --error 0.001",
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
    assert (process.returncode, out) == (130, "")
    assert re.fullmatch("(nqueens: this will take .*\n)?nqueens: interrupted\n", err)


@pytest.mark.parametrize("method", ["count_by_rows", "count_by_search"])
def test_a_signal_gets_into_a_count_that_was_thought_brief(
    backend, method, ctrl_c_after
):
    ctrl_c_after(0.2)
    with pytest.raises(KeyboardInterrupt):
        getattr(choose(backend).counter(), method)([2**30 - 1] * 30)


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


@linux_only
@pytest.mark.slow
def test_stopped_counts_give_their_memory_back():
    out = processes.python("""
        import gc, mmap, nqueens

        def megabytes():
            with open("/proc/self/statm") as status:
                return int(status.read().split()[1]) * mmap.PAGESIZE / 1e6

        def stop_when_large(done, total):
            if megabytes() > 200:
                raise KeyboardInterrupt

        gc.disable()
        for _ in range(4):
            try:
                nqueens.count(22, threads=4, progress=stop_when_large)
            except KeyboardInterrupt:
                print(megabytes())
    """)
    assert [float(held) < 150 for held in out.split()] == [True] * 4, out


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


@pytest.mark.slow
@pytest.mark.parametrize(
    ("call", "loaded"),
    [
        ("count(8)", ""),
        ("count(14)", "colour_split"),
        ("solve(9, seed=1)", "helpers searches"),
    ],
)
def test_a_call_loads_only_the_modules_that_it_needs(call, loaded):
    out = processes.python(f"""
        import sys, nqueens
        nqueens.{call}
        names = "colour_split", "helpers", "searches"
        print(*(name for name in names if "nqueens._native." + name in sys.modules))
    """)
    assert out.strip() == loaded

import os
import pickle
import signal
import socket
import subprocess
import sys
from concurrent.futures import Future, ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import ExitStack
from multiprocessing import get_context

import processes
import pytest
from oracles import CLASSES, TOTALS

import nqueens
from nqueens._cli import cluster as cluster_commands
from nqueens._plans.subdivide import subdivide
from nqueens._running import executors


@pytest.mark.parametrize("method", ["split", "backtrack"])
def test_a_thread_pool(backend, method):
    with ThreadPoolExecutor(2) as pool:
        options = {"backend": backend, "method": method, "executor": pool}
        assert nqueens.count(10, unique=True, **options) == CLASSES[10]


@pytest.mark.slow
def test_a_process_pool_finishes_what_threads_began(tmp_path):
    def stop_early(done, total):
        if done:
            raise KeyboardInterrupt

    path = tmp_path / "q.db"
    with pytest.raises(KeyboardInterrupt):
        nqueens.count(17, checkpoint=path, progress=stop_early)
    with ProcessPoolExecutor(2, get_context("spawn")) as pool:
        assert nqueens.count(17, checkpoint=path, executor=pool) == TOTALS[17]


def test_tasks_in_flight_are_bounded_and_cancelled():
    futures, ticks = [], []

    class NeverRuns:
        def submit(self, *_):
            futures.append(Future())
            return futures[-1]

    def give_up(done, total):
        ticks.append(done)
        if len(ticks) == 3:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        nqueens.count(24, executor=NeverRuns(), threads=5, progress=give_up)
    assert [future.cancelled() for future in futures] == [True] * 10


@pytest.mark.parametrize("method", ["split", "backtrack"])
def test_a_worker_with_other_units_is_refused(monkeypatch, method):
    def reversed_parts(*arguments):
        return subdivide(*arguments)[::-1]

    class OtherVersion(ThreadPoolExecutor):
        def submit(self, *task):
            monkeypatch.setattr("nqueens._plans.stored.plan_1._EVEN_BLOCKS", {30: 5})
            monkeypatch.setattr("nqueens._plans.rows.subdivide", reversed_parts)
            return super().submit(*task)

    executors._rebuild.cache_clear()
    with OtherVersion(1) as pool, pytest.raises(ValueError, match="units differently"):
        nqueens.count(14, method=method, executor=pool)
    executors._rebuild.cache_clear()


@pytest.mark.parametrize(
    ("ours", "theirs"), [(b"run_task", b"old_task"), (b"executors", b"old_files")]
)
def test_a_worker_that_lacks_our_code_is_explained(ours, theirs):
    class OtherVersion(ThreadPoolExecutor):
        def submit(self, function, task):
            return super().submit(function, task.replace(ours, theirs))

    with OtherVersion(1) as pool, pytest.raises(ValueError, match="same version"):
        nqueens.count(8, executor=pool)


@pytest.mark.parametrize("error", [AttributeError("mine"), ImportError("mine")])
@pytest.mark.parametrize("where", ["submit", "worker"])
def test_an_executors_own_error_is_passed_on(error, where):
    def fail():
        raise error

    class Faulty(ThreadPoolExecutor):
        def submit(self, *task):
            return fail() if where == "submit" else super().submit(fail)

    with Faulty(1) as pool, pytest.raises(type(error), match=r"^mine$"):
        nqueens.count(8, executor=pool)


@pytest.fixture(scope="module")
def cluster():
    from distributed import LocalCluster

    with LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},
    ) as running:
        yield running


@pytest.mark.slow
@pytest.mark.dask
def test_the_scheduler_option(cluster, tmp_path):
    address, path = cluster.scheduler_address, tmp_path / "q.db"
    done = processes.run(16, "--scheduler", address, "--checkpoint", path)
    assert (done.returncode, done.stdout, done.stderr) == (0, f"{TOTALS[16]}\n", "")


@pytest.mark.slow
@pytest.mark.dask
def test_a_bad_scheduler_address_is_one_line():
    done = processes.run(8, "--scheduler", "nonsense://127.0.0.1")
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)


@pytest.mark.slow
@pytest.mark.dask
@pytest.mark.skipif(os.name != "posix", reason="needs SIGINT")
@pytest.mark.parametrize("stopped_by", ["timeout", "Ctrl-C", "nothing"])
def test_a_scheduler_that_never_answers(stopped_by):
    program = f"""if True:
        import signal, sys
        from nqueens._cli import cluster, main
        signal.signal(signal.SIGINT, signal.default_int_handler)
        cluster._CONNECTING_SECONDS = {1 if stopped_by == "nothing" else 10**6}
        sys.exit(main(sys.argv[1:]))"""
    with ExitStack() as stack:
        server = stack.enter_context(socket.create_server(("127.0.0.1", 0)))
        server.settimeout(processes.PATIENCE)
        address = f"tcp://127.0.0.1:{server.getsockname()[1]}"
        command = [sys.executable, "-c", program, "14", "--scheduler", address]
        command += ["--timeout", "3"] if stopped_by == "timeout" else []
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        process = stack.enter_context(subprocess.Popen(command, **pipes))
        stack.callback(process.kill)
        if stopped_by == "Ctrl-C":
            stack.enter_context(server.accept()[0])
            process.send_signal(signal.SIGINT)
        out, err = process.communicate(timeout=processes.PATIENCE)
    status, message = {
        "timeout": (3, "the time ran out before a scheduler answered"),
        "Ctrl-C": (130, "interrupted"),
        "nothing": (2, "error: cannot reach a Dask scheduler"),
    }[stopped_by]
    assert (process.returncode, out, err.count("\n")) == (status, "", 1)
    assert err.startswith(f"nqueens: {message}")


@pytest.mark.slow
@pytest.mark.dask
@pytest.mark.skipif(os.name != "posix", reason="needs SIGKILL")
def test_a_dask_worker_is_killed_mid_count(cluster):
    with cluster.get_client() as client:
        victims = list(client.run(os.getpid).values())[:1]

        def kill_one(done, total):
            if victims and done > total / 4:
                os.kill(victims.pop(), signal.SIGKILL)

        count = nqueens.count(19, executor=client.get_executor(), progress=kill_one)
    assert (count, victims) == (TOTALS[19], [])


@pytest.mark.slow
def test_a_puzzle_on_a_process_pool():
    puzzle = nqueens.Puzzle(13, queens=[(0, 4)], blocked=[(7, 7)])
    with ProcessPoolExecutor(2, get_context("spawn")) as pool:
        assert nqueens.count(puzzle, executor=pool) == nqueens.count(
            puzzle, method="backtrack"
        )


@pytest.mark.slow
@pytest.mark.dask
def test_a_count_can_be_interrupted_and_at_once_repeated(cluster):
    def stop_early(done, total):
        if done:
            raise KeyboardInterrupt

    with cluster.get_client() as client:
        for _ in range(4):
            with pytest.raises(KeyboardInterrupt):
                nqueens.count(16, executor=client.get_executor(), progress=stop_early)
            assert nqueens.count(16, executor=client.get_executor()) == TOTALS[16]


@pytest.mark.slow
@pytest.mark.dask
def test_tls_with_no_certificates_is_one_line(cluster):
    done = processes.run(
        8, "--scheduler", cluster.scheduler_address.replace("tcp", "tls")
    )
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert "certificates" in done.stderr


@pytest.mark.slow
@pytest.mark.dask
def test_a_cluster_that_lacks_the_package(tmp_path):
    """The scheduler never has it. The first worker lacks it too, and must survive."""
    from distributed import Client

    def dask(has_package, *words):
        program = "import sys; from dask.__main__ import main; "
        program += "sys.modules['nqueens'] = None; " * (not has_package) + "main()"
        command = [sys.executable, "-c", program, *words, "--host", "127.0.0.1"]
        process = stack.enter_context(
            subprocess.Popen(command, stderr=subprocess.DEVNULL)
        )
        stack.callback(process.kill)
        return process

    file = tmp_path / "scheduler.json"
    quiet = "--no-dashboard", "--dashboard-address", "127.0.0.1:0"
    with ExitStack() as stack:
        dask(False, "scheduler", "--port", "0", "--scheduler-file", file, *quiet)
        client = stack.enter_context(
            Client(scheduler_file=str(file), set_as_default=False)
        )
        address = client.scheduler.address
        worker = "worker", address, "--no-nanny", "--nthreads", "1", *quiet

        impatient = processes.run(14, "--scheduler", address, "--timeout", 0)
        assert (impatient.returncode, impatient.stdout) == (3, "")
        assert "the time ran out before" in impatient.stderr

        count = stack.enter_context(processes.start(14, "--scheduler", address))
        assert "waiting for a worker" in count.stderr.readline()
        lacking = dask(False, *worker)
        assert "1 of 1 workers cannot import" in count.stderr.read()
        assert count.wait(processes.PATIENCE) == 2
        with pytest.raises(ValueError, match="on every machine"):
            nqueens.count(14, executor=client.get_executor())
        assert lacking.poll() is None

        client.retire_workers(list(client.nthreads()), close_workers=True)
        dask(True, *worker)
        assert nqueens.count(14, executor=client.get_executor()) == TOTALS[14]


def test_the_check_of_workers_sends_no_bytecode():
    class Client:
        def run(self, *call, on_error):
            function, *arguments = pickle.loads(pickle.dumps(call))
            assert function.__module__ == "builtins"
            return {"worker": function(*arguments), "other": ImportError()}

    with pytest.raises(OSError, match=r"1 of 2 workers .* other among them"):
        cluster_commands._check_workers(Client())

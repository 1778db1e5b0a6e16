import gc
import io
import os
import signal
import sys
from functools import partial
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings

import nqueens
from nqueens._cli import main

# The benchmark report's tests need the `bench` extra, and run only if they are named.
collect_ignore = ["repository/reports"]

for name in "NQUEENS_BACKEND", "PYTHON_CPU_COUNT", "FORCE_COLOR":
    os.environ.pop(name, None)


def pytest_configure(config):
    settings.register_profile(
        "seeded",
        # Every run tries the same examples, unless `--hypothesis-seed` asks for others.
        derandomize=config.getoption("--hypothesis-seed") is None,
        database=None,
        deadline=None,
        max_examples=60,
        suppress_health_check=list(HealthCheck),
    )
    settings.load_profile("seeded")


def pytest_sessionstart(session):
    if nqueens.backends() == ("python",):
        raise pytest.UsageError(
            "the compiled core is missing: `pip install -v .` says why"
        )


def pytest_report_header():
    return f"nqueens backends: {', '.join(nqueens.backends())}"


@pytest.fixture(scope="session", params=nqueens.backends())
def backend(request):
    return request.param


@pytest.fixture(scope="session", params=nqueens.backends()[:-1])
def kernel(request):
    """A compiled backend, for boards that pure Python would take too long on."""
    return request.param


class Outcome(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def verdicts(self):
        """The first word of each line that `check` printed."""
        return " ".join(line.partition(":")[0] for line in self.out.splitlines())

    def error(self, status=2):
        """Return the message, having checked that it is all that was printed."""
        assert (self.status, self.out, self.err.count("\n")) == (status, "", 1), self
        return self.err


@pytest.fixture
def cli(capsys, monkeypatch):
    """Run the command line in this process."""

    def run(command, *more, stdin=b""):
        data = stdin.encode() if isinstance(stdin, str) else stdin
        stream = io.TextIOWrapper(io.BufferedReader(io.BytesIO(data)))
        monkeypatch.setattr(sys, "stdin", stream)
        try:
            status = main([*command.split(), *map(str, more)])
        except SystemExit as stop:
            status = stop.code
        out, err = capsys.readouterr()
        return Outcome(status, out, err)

    return run


@pytest.fixture(params=["own lock", "whole-file lock"])
def either_lock(request, monkeypatch):
    """Run a test again with the whole file locked, as it is on macOS and the BSDs."""
    if request.param == "whole-file lock":
        if sys.platform != "linux":
            pytest.skip("only Linux can take either lock")
        monkeypatch.setattr("nqueens._checkpoints.locks._START", 0)
        monkeypatch.setattr("nqueens._checkpoints.locks._LENGTH", 0)


@pytest.fixture
def small_parts(monkeypatch):
    """Cut a small board's units into parts, as a large board's are."""
    monkeypatch.setattr("nqueens._plans.stored.parts._WIDEST", 12)
    monkeypatch.setattr("nqueens._plans.stored.turns._LARGEST_UNCUT_BOARD", 11)


@pytest.fixture
def ctrl_c_after():
    """Yield a function that raises KeyboardInterrupt in so many seconds from now."""
    if not hasattr(signal, "setitimer"):
        pytest.skip("needs a timer's signal")
    before = signal.signal(signal.SIGALRM, signal.default_int_handler)
    # Python drops an exception that is raised in a callback of the garbage collector,
    # and Hypothesis installs one. An endless count would then never be stopped.
    gc.disable()
    yield partial(signal.setitimer, signal.ITIMER_REAL)
    signal.setitimer(signal.ITIMER_REAL, 0)
    gc.enable()
    signal.signal(signal.SIGALRM, before)

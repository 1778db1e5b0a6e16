"""Helpers for the tests that need a real process."""

import os
import subprocess
import sys
import textwrap
import time

NQUEENS = [sys.executable, "-m", "nqueens"]
PATIENCE = 120  # seconds: a guard against hangs, not a test of speed


def run(*words, **options):
    command = [*NQUEENS, *map(str, words)]
    return subprocess.run(
        command, capture_output=True, text=True, timeout=PATIENCE, **options
    )


def start(*words, **options):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    return subprocess.Popen([*NQUEENS, *map(str, words)], **pipes | options)


def python(source, *arguments):
    """Run a program that must succeed, and return its stdout."""
    command = [sys.executable, "-c", textwrap.dedent(source), *map(str, arguments)]
    # These programs watch their own imports and limits, which coverage would disturb.
    env = {k: v for k, v in os.environ.items() if not k.startswith("COVERAGE_")}
    done = subprocess.run(
        command, capture_output=True, text=True, timeout=PATIENCE, env=env
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.01)

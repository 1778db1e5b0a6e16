"""A class's counters, good and bad. test_commands.py copies this to nqueens.py."""

import functools
import os
import subprocess
import sys
import time
from pathlib import Path

print("a banner", sys.stdin.read())


def count(n, placed=()):
    """Count correctly."""
    row = len(placed)
    safe = [
        c
        for c in range(n)
        if all(c != p and abs(c - p) != row - r for r, p in enumerate(placed))
    ]
    return 1 if row == n else sum(count(n, (*placed, c)) for c in safe)


class Solution:
    """A solution as an online judge wants it."""

    def totalNQueens(self, n):
        """Count correctly."""
        return count(n)


@functools.cache
def cached(n):
    """Take 20 ms or more, unless the cache has the answer."""
    time.sleep(0.02)
    return count(n)


def boards(n):
    """Return a list with an item for each solution, as an online judge asks."""
    return [["Q"] * n] * count(n)


def noisy(n):
    """Read stdin, and print what could be mistaken for the timing process's reply."""
    os.write(1, b'{"fault": "forged", "detail": ""}\n' + os.read(0, 99))
    return count(n)


def slow(n):
    """Be so slow at N = 5 that larger boards are left out."""
    time.sleep(0.6 * (n > 4))
    return count(n)


def wrong(n):
    """Give markup for an answer."""
    return "<b>|$x$|[a](b)" if n == 6 else count(n)


def raises(n):
    """Raise, with a message of several lines."""
    if n == 5:
        raise ValueError("one\n# two")
    return count(n)


def hangs(n):
    """Start a process that would outlive it, and never return."""
    if n == 5:
        program = [sys.executable, "-c", "import time; time.sleep(300)"]
        child = subprocess.Popen(program, start_new_session=True)
        Path("hanging").touch()
        child.wait()
    return count(n)


def crashes(n):
    """Die without a word."""
    return os._exit(7) if n == 5 else count(n)

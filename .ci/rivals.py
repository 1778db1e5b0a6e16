"""A class's counters, good and bad. `.ci/reports` copies this to nqueens.py."""

import os
import subprocess
import sys
import time

print("a banner", sys.stdin.read())


def count(n, placed=()):
    """Count rightly."""
    row = len(placed)
    safe = [
        c
        for c in range(n)
        if all(c != p and abs(c - p) != row - r for r, p in enumerate(placed))
    ]
    return 1 if row == n else sum(count(n, (*placed, c)) for c in safe)


def noisy(n):
    """Print what could pass for a reply, and eat stdin."""
    os.write(1, b'{"fault": "forged", "detail": ""}\n' + os.read(0, 99))
    return count(n)


def slow(n):
    """Be too slow to go on from N = 5."""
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
    if n == 7:
        program = [sys.executable, "-c", "import time; time.sleep(300)", os.getcwd()]  # noqa: PTH109
        subprocess.Popen(program, start_new_session=True).wait()
    return count(n)


def crashes(n):
    """Die without a word."""
    return os._exit(7) if n == 5 else count(n)

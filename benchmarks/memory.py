"""Measures the peak memory of some calls, each in a process of its own."""

import subprocess
import sys

# VmHWM starts afresh at exec, whereas ru_maxrss inherits the peak of the parent.
_PROGRAM = """
import nqueens, sys
eval(sys.argv[1])
print(open("/proc/self/status").read().split("VmHWM:")[1].split()[0])
"""


def peaks(max_n: int) -> dict[str, int]:
    """Return the bytes that each call needs. It reads /proc, so only on Linux."""
    calls = [
        "nqueens.count(4)",
        f"nqueens.count({max_n}, threads=1)",
        f"sum(1 for _ in nqueens.solutions({min(max_n, 15)}))",
        f"nqueens.solution_array({min(max_n, 15)})",
    ]
    command = [sys.executable, "-P", "-c", _PROGRAM]
    return {
        call: 1024 * int(subprocess.check_output([*command, call]))
        for call in calls
        if sys.platform == "linux"
    }

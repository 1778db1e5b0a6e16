"""How many CPUs this process may really use."""

import os
import sys

from nqueens._running.cgroups import cpu_quotas


def usable_cpus() -> int:
    """Count the CPUs in the affinity mask, but no more than a container's quota.

    As in Python 3.13, `-X cpu_count` and PYTHON_CPU_COUNT override the count.
    """
    variable = "" if sys.flags.ignore_environment else os.getenv("PYTHON_CPU_COUNT")
    if (stated := str(sys._xoptions.get("cpu_count", variable))).isdecimal():
        return max(int(stated), 1)
    if hasattr(os, "sched_getaffinity"):
        cpus = len(os.sched_getaffinity(0))
    else:
        cpus = os.cpu_count() or 1
    return min([cpus, *cpu_quotas()])

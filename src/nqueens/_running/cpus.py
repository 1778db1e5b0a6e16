"""How many CPUs this process may really use."""

import os
import sys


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
    return min([cpus, *cgroup_quotas()])


def cgroup_quotas(
    root: str = "/sys/fs/cgroup", membership: str = "/proc/self/cgroup"
) -> list[int]:
    """Return the CPU quota of each Linux control group that contains this process.

    Each is rounded up to whole CPUs. A group that has no quota is left out.
    """
    cgroups = {""}
    for line in _read(membership).splitlines():
        _, controllers, path = line.split(":", 2)
        if controllers == "" or "cpu" in controllers.split(","):
            while path.strip("/"):
                cgroups.add(path)
                path = path.rpartition("/")[0]
    quotas = []
    for cgroup in cgroups:
        # A quota is so many microseconds in each period. Version 2 of cgroups keeps
        # both numbers in cpu.max, and version 1 has a file for each.
        old = f"{root}/cpu{cgroup}/cpu.cfs_"
        words = _read(f"{root}{cgroup}/cpu.max").split() or [
            _read(old + "quota_us").strip(),
            _read(old + "period_us").strip(),
        ]
        if len(words) == 2 and all(word.isdecimal() and int(word) for word in words):
            quota, period = map(int, words)
            quotas.append((quota + period - 1) // period)
    return quotas


def _read(path: str) -> str:
    try:
        with open(path, encoding="ascii", errors="replace") as file:  # noqa: PTH123
            return file.read()
    except OSError:
        return ""

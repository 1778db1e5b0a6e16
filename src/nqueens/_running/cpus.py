"""How many CPUs this process may really use."""

import os
import sys


def usable_cpus() -> int:
    """Count the CPUs in the affinity mask, capped by a container's quota.

    As in Python 3.13, -X cpu_count and PYTHON_CPU_COUNT come first.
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
    """Return the quota, in whole CPUs, of each control group above this process."""
    cgroups = {""}
    for line in _read(membership).splitlines():
        _, controllers, path = line.split(":", 2)
        if controllers == "" or "cpu" in controllers.split(","):
            while path.strip("/"):
                cgroups.add(path)
                path = path.rpartition("/")[0]
    quotas = []
    for cgroup in cgroups:
        old = f"{root}/cpu{cgroup}/cpu.cfs_"  # where version 1 keeps the two numbers
        words = _read(f"{root}{cgroup}/cpu.max").split() or [
            _read(old + "quota_us").strip(),
            _read(old + "period_us").strip(),
        ]
        if len(words) == 2 and all(word.isdecimal() and int(word) for word in words):
            quotas.append(-(-int(words[0]) // int(words[1])))
    return quotas


def _read(path: str) -> str:
    try:
        with open(path, encoding="ascii", errors="replace") as file:  # noqa: PTH123
            return file.read()
    except OSError:
        return ""

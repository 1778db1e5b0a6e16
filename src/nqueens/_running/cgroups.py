"""Reads the limits that Linux's control groups, and so containers, put on a process."""

from collections.abc import Iterator

ROOT = "/sys/fs/cgroup"
MEMBERSHIP = "/proc/self/cgroup"


def cpu_quotas() -> list[int]:
    """Return the CPU quota of each group that has one, rounded up to whole CPUs."""
    quotas = []
    for v2, v1 in _folders("cpu"):
        # A quota is so many microseconds in each period. No quota is "max" or -1.
        words = read_words(f"{v2}/cpu.max") or [
            *read_words(f"{v1}/cpu.cfs_quota_us"),
            *read_words(f"{v1}/cpu.cfs_period_us"),
        ]
        if len(words) == 2 and all(word.isdecimal() and int(word) for word in words):
            quota, period = map(int, words)
            quotas.append((quota + period - 1) // period)
    return quotas


def memory_limits() -> list[int]:
    """Return the memory limit of each group that has one, in bytes."""
    words = []
    for v2, v1 in _folders("memory"):
        words += read_words(f"{v2}/memory.max")
        words += read_words(f"{v1}/memory.limit_in_bytes")
    return [int(word) for word in words if word.isdecimal()]


def _folders(controller: str) -> Iterator[tuple[str, str]]:
    """Yield each group that contains this process, directly or through other groups.

    A group is given as two folders: where version 2 of cgroups would keep its settings,
    and where version 1 would.
    """
    groups = {""}  # The root group contains every process.
    for line in _read(MEMBERSHIP).splitlines():
        _, controllers, path = line.split(":", 2)
        # Version 2 has one line for all the controllers, which names none of them.
        if controllers == "" or controller in controllers.split(","):
            while path.strip("/"):
                groups.add(path)
                path = path.rpartition("/")[0]
    for group in groups:
        yield f"{ROOT}{group}", f"{ROOT}/{controller}{group}"


def read_words(path: str) -> list[str]:
    """Return the words in one of Linux's status files, or none if it is missing."""
    return _read(path).split()


def _read(path: str) -> str:
    try:
        with open(path, errors="surrogateescape") as file:  # noqa: PTH123
            return file.read()
    except OSError:
        return ""

"""The CPUs and the memory that a process may use."""

import sys

import processes
import pytest

import nqueens
from nqueens._running import cgroups, memory

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX")


@pytest.fixture
def container(tmp_path, monkeypatch):
    def make(files):
        for name, text in {"membership": "0::/a/b", **files}.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(text + "\n")

    monkeypatch.setattr(cgroups, "ROOT", str(tmp_path))
    monkeypatch.setattr(cgroups, "MEMBERSHIP", str(tmp_path / "membership"))
    return make


@pytest.mark.parametrize(
    ("files", "quotas"),
    [
        ({}, []),
        ({"cpu.max": "max 100000"}, []),
        ({"cpu.max": "150000 100000"}, [2]),
        ({"a/cpu.max": "400000 100000", "a/b/cpu.max": "max 100000"}, [4]),
        ({"cpu/cpu.cfs_quota_us": "-1", "cpu/cpu.cfs_period_us": "100000"}, []),
        ({"cpu/cpu.cfs_quota_us": "50000", "cpu/cpu.cfs_period_us": "100000"}, [1]),
    ],
)
def test_a_containers_cpus(container, files, quotas):
    container(files)
    assert cgroups.cpu_quotas() == quotas


@posix_only
@pytest.mark.parametrize(
    "files",
    [
        {"a/memory.max": "1000000000", "a/b/memory.max": "max"},
        {"membership": "4:memory:/c", "memory/c/memory.limit_in_bytes": "1000000000"},
    ],
    ids=["version 2", "version 1"],
)
def test_a_containers_memory(container, files):
    container(files)
    assert not memory.fits_in_memory(10**9 + 1)
    with pytest.raises(MemoryError, match=r"the sample needs .* ask for fewer"):
        nqueens.sample(25, 10**7, timeout=60)  # A count would take hours.
    pytest.importorskip("numpy")
    with pytest.raises(MemoryError, match="the array needs"):
        nqueens.solution_array(25, limit=10**10, timeout=60)


def test_a_sample_is_refused_once_the_count_shows_its_size(monkeypatch):
    monkeypatch.setattr(memory, "_real_memory_left", lambda: 10**8)
    with pytest.raises(MemoryError):
        nqueens.sample(16, 10**6)
    assert len(nqueens.sample(6, 1_100_000)) == 1_100_000  # It has only four boards.


def test_more_than_an_address_can_hold(monkeypatch):
    monkeypatch.setattr(memory, "_real_memory_left", lambda: 2**100)
    assert not memory.fits_in_memory(sys.maxsize + 1)


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")
def test_a_limit_on_the_address_space():
    out = processes.python("""
        import resource, nqueens
        # Count from what is in use, since a free-threaded Python reserves 1 GB at once.
        with open("/proc/self/statm") as status:
            limit = int(status.read().split()[0]) * resource.getpagesize() + 5 * 10**8
        resource.setrlimit(resource.RLIMIT_AS, (limit, limit))
        try:
            nqueens.sample(24, 5 * 10**6)
        except MemoryError as error:
            print(error)
    """)
    assert out.startswith("the sample needs at least 1.8 GB")

"""What checkpoints and cluster workers must agree on: the units, and the shards.

docs/long-counts.md defines both. They never change within a format version.
"""

from hashlib import sha256
from heapq import heapreplace

from nqueens._jobs import Job

VERSION = 1


def fingerprint(n: int, unique: bool, job: Job) -> str:
    """Digest everything that gives a unit's number its meaning."""
    digest = sha256(repr((VERSION, n, unique, len(job.units), job.divisor)).encode())
    if job.method == "backtrack":  # never stored, but workers must agree on it too
        boards = [getattr(unit.run, "args", ()) for unit in job.units]
        digest.update(repr(boards).encode())
    elif plan := job.plan:
        for layer in plan.layers.values():
            digest.update(repr((layer.keys, layer.evens, layer.odds)).encode())
        for unit in plan.units:
            digest.update(repr(tuple(unit)).encode())
    return digest.hexdigest()[:32]


def shard_of_each_unit(job: Job, shards: int) -> list[int]:
    """Give each unit, dearest first, to the shard that has least. They count from 1."""
    loads = [(0, shard) for shard in range(1, min(shards, len(job.units)) + 1)]
    owners = [0] * len(job.units)
    for unit in sorted(range(len(owners)), key=lambda unit: -job.units[unit].cost):
        load, owners[unit] = loads[0]
        heapreplace(loads, (load + job.units[unit].cost, owners[unit]))
    return owners

"""How units are dealt out to shards, under both stored plans."""

from heapq import heapreplace

from nqueens._plans.job import Job


def shard_of_each_unit(job: Job, shards: int) -> list[int]:
    """Return the number, from 1, of the shard that does each unit.

    The units are dealt from the costliest down, each to the shard with the least load.
    """
    loads = [(0, shard) for shard in range(1, min(shards, len(job.costs)) + 1)]
    owners = [0] * len(job.costs)
    for unit in sorted(range(len(owners)), key=lambda unit: -job.costs[unit]):
        load, shard = loads[0]
        owners[unit] = shard
        heapreplace(loads, (load + job.costs[unit], shard))
    return owners

"""How units are dealt out to shards, under both stored plans. FROZEN."""

from heapq import heapreplace

from nqueens._plans.job import Job


def shard_of_each_unit(job: Job, shards: int) -> list[int]:
    """Give each unit, dearest first, to the shard that has least. They count from 1."""
    loads = [(0, shard) for shard in range(1, min(shards, len(job.costs)) + 1)]
    owners = [0] * len(job.costs)
    for unit in sorted(range(len(owners)), key=lambda unit: -job.costs[unit]):
        load, owners[unit] = loads[0]
        heapreplace(loads, (load + job.costs[unit], owners[unit]))
    return owners

"""What a checkpoint says, whatever its schema."""

from hashlib import sha256
from typing import NamedTuple

from nqueens._plans.job import Job, Subject
from nqueens._running.results import Result


class DamageError(Exception):
    """Some of a checkpoint fails its check."""


class Identity(NamedTuple):
    """Which count a file belongs to, and which share of it."""

    subject: Subject
    plan: int
    digest: str
    shard: int
    shards: int

    def describe(self) -> str:
        """Name the job as a user would."""
        shard = f", shard {self.shard}/{self.shards}" * (self.shards > 1)
        return self.subject.describe() + shard


class Contents(NamedTuple):
    """All that a file holds, once it has passed every check."""

    schema: int
    identity: Identity
    results: list[Result]  # whole units, and the parts of those that have begun
    elapsed_seconds: float

    @property
    def subtotals(self) -> dict[int, int]:
        """The subtotal of each whole unit."""
        return {r.unit: r.subtotal for r in self.results if r.part is None}

    def fits(self, job: Job, digest: str) -> bool:
        """Say whether its numbers mean this job's units and parts."""
        return self.identity.digest == digest and all(
            0 <= result.unit < len(job.units)
            and 0 <= (result.part or 0) < job.units[result.unit].parts
            for result in self.results
        )


def checksum(*fields: object) -> str:
    """Return the check that a row stores of its other fields."""
    return sha256(":".join(map(str, fields)).encode()).hexdigest()[:16]


def require(sound: bool, fault: str) -> None:
    """Raise DamageError unless a check has passed."""
    if not sound:
        raise DamageError(fault)

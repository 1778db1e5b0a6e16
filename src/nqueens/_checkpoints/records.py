"""What a checkpoint says, whatever its schema."""

from collections.abc import Container
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from nqueens._plans.choose import stored_plan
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

    def check_plan(
        self, path: Path, job: Job, digest: str, units: Container[int]
    ) -> None:
        """Refuse a file whose numbers do not mean these of the job's units."""
        if (plan := self.identity.plan) != stored_plan(self.identity.subject):
            raise ValueError(f"{path} has plan {plan}, which is newer: upgrade nqueens")
        if self.identity.digest != digest or not all(
            result.unit in units
            and 0 <= (result.part or 0) < job.units[result.unit].parts
            for result in self.results
        ):
            raise ValueError(f"{path} defines the work units differently")


def checksum(*fields: object) -> str:
    """Return the check that a row stores of its other fields."""
    return sha256(":".join(map(str, fields)).encode()).hexdigest()[:16]


def require(sound: bool, fault: str) -> None:
    """Raise DamageError unless a check has passed."""
    if not sound:
        raise DamageError(fault)

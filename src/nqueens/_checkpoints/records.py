"""What a checkpoint says, whatever its schema."""

from collections.abc import Container
from pathlib import Path
from typing import NamedTuple

from nqueens._plans.job import Job, Subject
from nqueens._plans.stored import plan_number
from nqueens._plans.stored.digest import digest_of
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
        return describe(self.subject) + shard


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
        if (plan := self.identity.plan) != plan_number(self.identity.subject):
            raise ValueError(f"{path} has plan {plan}, which is newer: upgrade nqueens")
        if self.identity.digest != digest or not all(
            result.unit in units
            and 0 <= (result.part or 0) < job.units[result.unit].parts
            for result in self.results
        ):
            raise ValueError(f"{path} defines the work units differently")


def describe(subject: Subject) -> str:
    """Name what is being counted, as a user would."""
    if subject.open_squares is None:
        return f"n = {subject.n}" + ", unique" * subject.unique
    size = sum(squares.bit_count() for squares in subject.open_squares)
    name = digest_of(subject.open_squares)[:8]
    return f"n = {subject.n}, puzzle {name} with {size} open squares"


def require(sound: bool, fault: str) -> None:
    """Raise DamageError unless a check has passed."""
    if not sound:
        raise DamageError(fault)

"""The contents of a checkpoint as Python values, the same for every file format."""

from collections.abc import Container
from pathlib import Path
from typing import NamedTuple

from nqueens._base.errors import printable
from nqueens._plans.job import Job, Subject, digest_of
from nqueens._plans.stored import plan_number
from nqueens._running.parts import Result


class DamageError(Exception):
    """A checkpoint has failed a check. `files.explaining` adds the file's name."""


class Identity(NamedTuple):
    """Which count a checkpoint belongs to, and which share of that count it holds."""

    subject: Subject
    plan: int  # The number of the rule that cut the count into units of work.
    digest: str  # A hash of the definition of those units.
    shard: int  # Which share of the units this file is for, from 1.
    shards: int  # How many shares there are.

    def describe(self) -> str:
        """Describe the count and the shard, for a message to the user."""
        if self.shards > 1:
            return f"{describe(self.subject)}, shard {self.shard}/{self.shards}"
        return describe(self.subject)


class Contents(NamedTuple):
    """Everything that a checkpoint holds, after it has passed the checks for damage."""

    schema: int
    identity: Identity
    results: list[Result]  # The finished units, and the finished parts of other units.
    elapsed_seconds: float

    @property
    def subtotals(self) -> dict[int, int]:
        """The subtotal of each finished unit, by the unit's number."""
        return {r.unit: r.subtotal for r in self.results if r.part is None}

    def check_plan(
        self, path: Path, job: Job, digest: str, units: Container[int]
    ) -> None:
        """Raise ValueError unless the file numbers its units in the same way as `job`.

        `digest` is the job's hash, and `units` are the numbers that the file may hold.
        """
        if (plan := self.identity.plan) != plan_number(self.identity.subject):
            raise ValueError(
                f"{printable(path)} has plan {plan}, which is newer: upgrade nqueens"
            )
        if self.identity.digest != digest or not all(
            result.unit in units
            and 0 <= (result.part or 0) < job.units[result.unit].parts
            for result in self.results
        ):
            raise ValueError(f"{printable(path)} defines the work units differently")


def describe(subject: Subject) -> str:
    """Describe what is being counted, for a message to the user."""
    if subject.open_squares is None:
        return f"n = {subject.n}, unique" if subject.unique else f"n = {subject.n}"
    size = sum(squares.bit_count() for squares in subject.open_squares)
    name = digest_of(subject.open_squares)[:8]
    return f"n = {subject.n}, puzzle {name} with {size} open squares"


def require(sound: bool, fault: str) -> None:
    """Raise DamageError with the message `fault`, unless `sound` is true."""
    if not sound:
        raise DamageError(fault)

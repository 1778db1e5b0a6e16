"""What a checkpoint says, whatever its schema."""

from typing import NamedTuple


class DamageError(Exception):
    """Some of a checkpoint fails its check."""


class Identity(NamedTuple):
    """Which count a file belongs to, and which share of it."""

    n: int
    unique: bool
    digest: str
    shard: int
    shards: int

    def describe(self) -> str:
        """Name the job as a user would."""
        unique = ", unique" * self.unique
        shard = f", shard {self.shard}/{self.shards}" * (self.shards > 1)
        return f"n = {self.n}{unique}{shard}"


class Contents(NamedTuple):
    """All that a file holds, once it has passed every check."""

    identity: Identity
    subtotals: dict[int, int]
    elapsed_seconds: float

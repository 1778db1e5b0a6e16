"""Combines the checkpoints of one count, such as those of its shards.

A count is a list of numbered units of work. A shard is the share of those units that
one of several separate processes does, and each shard has its own file.
"""

from collections.abc import Callable, Sequence
from itertools import groupby
from pathlib import Path

from nqueens._base.errors import IncompleteError, printable
from nqueens._checkpoints.records import Contents
from nqueens._plans.choose import shared_job
from nqueens._plans.stored.shards import shard_of_each_unit
from nqueens._running.parts import Result, effort_of


class Merged:
    """The combined results in some checkpoints of one count.

    The constructor loads each file with `read`. It raises ValueError if the files are
    for different counts, or if they disagree about a unit.
    """

    def __init__(self, paths: Sequence[Path], read: Callable[[Path], Contents]) -> None:
        # For each finished unit, this has its result and the first file that holds it.
        self.units: dict[int, tuple[Result, Path]] = {}
        self.seconds = 0.0  # The running times of all the files, added up.
        self.shards = 1  # The largest number of shards that any file states.
        self.shards_seen: set[tuple[int, int]] = set()  # Each file's (shard, shards).
        # A long unit is saved in parts. These are the finished ones, by (unit, part).
        self._parts: dict[tuple[int, int], Result] = {}
        first = read(paths[0])
        self.subject = first.identity.subject
        self.job = shared_job(self.subject)
        digest = self.job.digest()
        for index, path in enumerate(dict.fromkeys(paths)):
            contents = read(path) if index else first
            identity = contents.identity
            if identity.subject != self.subject:
                raise ValueError(
                    f"{printable(path)} is for another job than {printable(paths[0])}: "
                    f"{identity.describe()}, not {first.identity.describe()}"
                )
            contents.check_plan(path, self.job, digest, range(len(self.job.units)))
            self._add(path, contents)

    def _add(self, path: Path, contents: Contents) -> None:
        self.seconds += contents.elapsed_seconds
        self.shards = max(self.shards, contents.identity.shards)
        self.shards_seen.add((contents.identity.shard, contents.identity.shards))
        for result in contents.results:
            if result.part is not None:
                self._parts[result.unit, result.part] = result
                continue
            other, other_path = self.units.setdefault(result.unit, (result, path))
            if other.subtotal != result.subtotal:
                raise ValueError(
                    f"{printable(other_path)} and {printable(path)} disagree "
                    f"about unit {result.unit}"
                )

    def share_done(self) -> float:
        """Return the fraction of the count's expected time that the files cover."""
        results = [result for result, _ in self.units.values()]
        results += [
            part for part in self._parts.values() if part.unit not in self.units
        ]
        total = sum(unit.effort for unit in self.job.units)
        return sum(effort_of(self.job, r) for r in results) / total if total else 1.0

    def shards_not_done(self) -> list[int]:
        """List the shards that have at least one unit that no file holds."""
        owners = shard_of_each_unit(self.job, self.shards)
        return sorted(
            {shard for unit, shard in enumerate(owners) if unit not in self.units}
        )

    def total(self) -> int:
        """Return the count, if the files hold every unit between them."""
        if missing := len(self.job.units) - len(self.units):
            where = "resume the count"
            if self.shards > 1:
                lacking = ranges(self.shards_not_done())
                where = f"missing or unfinished shards: {lacking} (of {self.shards})"
            raise IncompleteError(
                f"no total yet, {missing} of {len(self.job.units)} units are not done; "
                + where
            )
        return self.job.total(result.subtotal for result, _ in self.units.values())


def ranges(numbers: Sequence[int]) -> str:
    """Write 1, 2, 4, 5, 6, 7 as "1, 2, 4-7"."""
    words = []
    # Within a run of consecutive numbers, each number minus its index is the same.
    for _, pairs in groupby(enumerate(numbers), key=lambda pair: pair[1] - pair[0]):
        stretch = [str(number) for _, number in pairs]
        words += [f"{stretch[0]}-{stretch[-1]}"] if len(stretch) > 3 else stretch
    return ", ".join(words)

"""Adds up the checkpoints of a count that was shared out."""

from collections.abc import Sequence
from itertools import chain, groupby
from pathlib import Path

from nqueens._base.errors import IncompleteError
from nqueens._plans import plan_1
from nqueens._running import checkpoint


def merge_files(paths: Sequence[Path]) -> int:
    """Return the total, if the files agree and hold every unit between them."""
    files = map(checkpoint.read, paths)
    first_file = next(files)
    first = first_file.identity
    job = plan_1.job(first.n, first.unique)
    digest = job.digest()
    found: dict[int, tuple[int, Path]] = {}
    shards = 1
    for path, contents in zip(paths, chain([first_file], files), strict=True):
        identity, subtotals, _ = contents
        if (identity.n, identity.unique) != (first.n, first.unique):
            raise ValueError(
                f"{path} is for another job than {paths[0]}: "
                f"{identity.describe()}, not {first.describe()}"
            )
        if identity.digest != digest or not all(
            0 <= u < len(job.units) for u in subtotals
        ):
            raise ValueError(f"{path} defines the work units differently")
        shards = max(shards, identity.shards)
        for unit, subtotal in subtotals.items():
            other_subtotal, other_path = found.setdefault(unit, (subtotal, path))
            if other_subtotal != subtotal:
                raise ValueError(f"{other_path} and {path} disagree about unit {unit}")

    if missing := len(job.units) - len(found):
        owners = plan_1.shard_of_each_unit(job, shards)
        lacking = sorted({owner for u, owner in enumerate(owners) if u not in found})
        where = (
            f"missing or unfinished shards: {_ranges(lacking)} (of {shards})"
            if shards > 1
            else "resume the count"
        )
        raise IncompleteError(
            f"no total yet, {missing} of {len(job.units)} units are not done; {where}"
        )
    return job.total(subtotal for subtotal, _ in found.values())


def _ranges(numbers: Sequence[int]) -> str:
    """Write 1, 2, 4, 5, 6, 7 as "1, 2, 4-7"."""
    words = []
    for _, pairs in groupby(enumerate(numbers), key=lambda pair: pair[1] - pair[0]):
        run = [str(number) for _, number in pairs]
        words += [f"{run[0]}-{run[-1]}"] if len(run) > 3 else run
    return ", ".join(words)

"""`merge`: the total of a count that is saved in one or more checkpoints."""

import os
from collections.abc import Iterable

from nqueens._base.arguments import PathName, as_collection


def merge(paths: Iterable[PathName]) -> int:
    """Return the total of a count from its checkpoint files, without counting again.

    `paths` is a list of files from `count(..., checkpoint=...)`, or from the shards of
    `nqueens count --shard`. Between them they must hold all of the work. They may
    overlap, and they are not changed.

    Raises:
        IncompleteError: Some of the work is in none of the files. If the count has
            shards, the message names those that are missing or unfinished.
        ValueError: A file is damaged, or the files are for different counts, or
            they disagree.
        OSError: A file cannot be read, or a running count is using it.
    """
    from pathlib import Path

    from nqueens._checkpoints import files
    from nqueens._checkpoints.merge import Merged

    if isinstance(paths, str | bytes | os.PathLike):
        raise TypeError("merge takes a list of paths, not one path")
    if not (named := [Path(path) for path in as_collection(paths)]):
        raise ValueError("merge needs at least one checkpoint")
    return Merged(named, files.read).total()

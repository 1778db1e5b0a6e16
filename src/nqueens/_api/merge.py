"""`merge`: the total of a count that was shared out."""

import os
from collections.abc import Iterable

from nqueens._base.arguments import PathName


def merge(paths: Iterable[PathName]) -> int:
    """Return the total of a complete set of checkpoints, such as a count's shards.

    Raise IncompleteError, which names the missing shards, if there is none yet.
    """
    from pathlib import Path

    from nqueens._checkpoints import files
    from nqueens._checkpoints.merge import Merged

    if isinstance(paths, str | bytes | os.PathLike):
        raise TypeError("merge takes a list of paths, not one path")
    if not (named := [Path(path) for path in paths]):
        raise ValueError("merge needs at least one checkpoint")
    return Merged(named, files.read).total()

"""The package's own exception, its warnings, and how a message shows a name."""

import sys


class IncompleteError(ValueError):
    """There is no total yet, because some of the work is in none of the checkpoints.

    `merge` raises this when the files are undamaged, but the count is unfinished or a
    shard is missing. The message says what remains to be done.
    """


def warn_caller(message: str) -> None:
    """Give a RuntimeWarning that points at the user's line, not at one of ours."""
    import warnings

    level, frame = 1, sys._getframe()
    while frame.f_back and frame.f_globals.get("__name__", "").startswith("nqueens."):
        level, frame = level + 1, frame.f_back
    warnings.warn(message, RuntimeWarning, stacklevel=level)


def printable(name: object) -> str:
    """Write a name for a message, with escapes for whatever a terminal would act on."""
    return "".join(
        character if character.isprintable() else ascii(character)[1:-1]
        for character in str(name)
    )

"""The package's own exception, and its warnings."""

import sys


class IncompleteError(ValueError):
    """The checkpoints are sound, but some of the count is in none of them."""


def warn_caller(message: str) -> None:
    """Give a RuntimeWarning that points at the user's line, not at one of ours."""
    import warnings

    level, frame = 1, sys._getframe()
    while frame.f_back and frame.f_globals.get("__name__", "").startswith("nqueens."):
        level, frame = level + 1, frame.f_back
    warnings.warn(message, RuntimeWarning, stacklevel=level)

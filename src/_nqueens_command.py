"""Starts the `nqueens` command. It is outside the package, to run before it loads."""

import gc


def main() -> int:
    """Run the command line, and return its exit status."""
    # Modules are never garbage. Searching them for some, while they load and again at
    # exit, would be a fifth of the time of a small count.
    gc.disable()
    from nqueens import _cli

    gc.freeze()
    gc.enable()
    return _cli.main()

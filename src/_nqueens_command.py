"""The entry point of the `nqueens` command.

This module is outside the package so that it can switch off the garbage collector
before the package is imported.
"""

import gc


def main() -> int:
    """Run the command line, and return its exit status."""
    # The collector would scan the objects that the imports create, both while they load
    # and again at exit. They are never garbage, and the scans would be a fifth of the
    # time of a small count. `gc.freeze` hides them from all later scans.
    gc.disable()
    from nqueens import _cli

    gc.freeze()
    gc.enable()
    return _cli.main()

"""The command line: runs a command, and turns what goes wrong into an exit status."""

import sys
import warnings
from collections.abc import Sequence

from nqueens._base.errors import IncompleteError
from nqueens._cli import commands
from nqueens._cli.options import read_options
from nqueens._cli.streams import discard_output, tell

BAD_INPUT, NO_ANSWER_YET, INTERRUPTED = 2, 3, 130


def main(argv: Sequence[str] | None = None) -> int:
    """Run `nqueens`, and return its exit status."""
    try:
        with warnings.catch_warnings():
            warnings.showwarning = lambda message, *_, **__: tell(f"warning: {message}")
            options = read_options(sys.argv[1:] if argv is None else list(argv))
            status: int = getattr(commands, f"run_{options.command}")(options)
        sys.stdout.flush()
    except BrokenPipeError:  # the reader has all it wants, as `head` does
        discard_output()
        return 0
    except KeyboardInterrupt:
        discard_output()
        tell("interrupted")
        return INTERRUPTED
    except (IncompleteError, TimeoutError) as error:
        tell(str(error))
        return NO_ANSWER_YET
    except (ValueError, OSError, MemoryError, ArithmeticError) as error:
        try:
            sys.stdout.flush()
        except OSError:
            discard_output()
        tell(f"error: {_describe(error)}")
        return BAD_INPUT
    return status


def _describe(error: Exception) -> str:
    if isinstance(error, MemoryError):
        return f"out of memory: {error}".removesuffix(": ")
    if isinstance(error, OSError) and error.strerror:
        return (
            f"{error.filename}: {error.strerror}" if error.filename else error.strerror
        )
    return " ".join(str(error).split("\n"))

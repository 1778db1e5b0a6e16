"""The command line: runs a command, and turns what goes wrong into an exit status."""

import sys
import warnings
from collections.abc import Sequence
from contextlib import suppress

from nqueens._base.errors import IncompleteError
from nqueens._cli import streams
from nqueens._cli.options import read_options
from nqueens._cli.streams import tell

BAD_INPUT, NO_ANSWER_YET, BY_SIGNAL = 2, 3, 128
SIGINT = 2


def main(argv: Sequence[str] | None = None) -> int:
    """Run `nqueens`, and return its exit status."""
    streams.prepare()
    try:
        with warnings.catch_warnings():
            warnings.showwarning = lambda message, *_, **__: tell(f"warning: {message}")
            options = read_options(sys.argv[1:] if argv is None else list(argv))
            if not getattr(options, "shard", None):  # which prints nothing
                streams.require_stdout()
            run = getattr(_module_for(options.command), f"run_{options.command}")
            status: int = run(options)
    except BrokenPipeError:  # the reader has all it wants, as `head` does
        return 0
    except KeyboardInterrupt as stop:
        from nqueens._cli.signals import die_if_at_a_terminal

        tell(_with_notes("interrupted", stop))
        number = int(stop.args[0] if stop.args else SIGINT)
        if argv is None and number == SIGINT:
            die_if_at_a_terminal()
        streams.discard(sys.stdout)
        return BY_SIGNAL + number
    except (IncompleteError, TimeoutError) as error:
        tell(_with_notes(str(error), error))
        return NO_ANSWER_YET
    except (ValueError, OSError, MemoryError, ArithmeticError) as error:
        if sys.stdout is not None:
            with suppress(OSError):
                streams.write("")  # so that the results so far come first
        tell(_with_notes(f"error: {_describe(error)}", error))
        return BAD_INPUT
    return status


def _module_for(command: str) -> object:
    """Import only what a command needs, by statements that a freezing tool can see."""
    if command in ("count", "estimate"):
        from nqueens._cli import counts

        return counts
    if command in ("status", "verify", "merge"):
        from nqueens._cli import checkpoints

        return checkpoints
    if command == "check":
        from nqueens._cli import check

        return check
    from nqueens._cli import boards

    return boards


def _with_notes(message: str, error: BaseException) -> str:
    return "; ".join([message, *getattr(error, "__notes__", ())])


def _describe(error: Exception) -> str:
    if isinstance(error, MemoryError):
        return f"out of memory: {error}".removesuffix(": ")
    if isinstance(error, OSError) and error.strerror:
        return (
            f"{error.filename}: {error.strerror}" if error.filename else error.strerror
        )
    return " ".join(str(error).split("\n"))

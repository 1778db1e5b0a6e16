"""The command line: runs a command, and turns what goes wrong into an exit status."""

import sys
import warnings
from collections.abc import Sequence

from nqueens._base.errors import IncompleteError
from nqueens._cli import streams
from nqueens._cli.options import read_options
from nqueens._cli.streams import tell

# These are exit statuses. docs/cli.md lists them all.
BAD_INPUT = 2
NO_ANSWER_YET = 3
BY_SIGNAL = 128  # The number of the signal is added to this, as a shell does.

SIGINT = 2  # This is `signal.SIGINT`, without the time that importing `signal` takes.


def main(argv: Sequence[str] | None = None) -> int:
    """Run `nqueens`, and return its exit status."""
    streams.prepare()
    try:
        with warnings.catch_warnings():
            warnings.showwarning = lambda message, *_, **__: tell(f"warning: {message}")
            options = read_options(sys.argv[1:] if argv is None else list(argv))
            if not getattr(options, "shard", None):  # A shard prints no result.
                streams.require_stdout()
            run = getattr(_module_for(options.command), f"run_{options.command}")
            status: int = run(options)
    except KeyboardInterrupt as stop:
        from nqueens._cli.signals import die_if_at_a_terminal

        tell(_with_notes("interrupted", stop))
        # `stopping_gently` raises this for other signals too, and passes their number.
        number = int(stop.args[0] if stop.args else SIGINT)
        if argv is None and number == SIGINT:
            die_if_at_a_terminal()
        streams.discard(sys.stdout)
        return BY_SIGNAL + number
    except (IncompleteError, TimeoutError) as error:
        tell(_with_notes(str(error), error))
        return NO_ANSWER_YET
    except (ValueError, OSError, MemoryError, ArithmeticError) as error:
        streams.finish()  # The results so far go ahead of the error.
        tell(_with_notes(f"error: {_describe(error)}", error))
        return BAD_INPUT
    finally:
        streams.finish()
    return status


def _module_for(command: str) -> object:
    """Import and return the module that has the function `run_<command>`.

    Only that module is imported, to keep start-up short. These are import statements,
    and not calls to importlib, so that a tool such as PyInstaller can find the modules.
    """
    if command in ("count", "estimate"):
        from nqueens._cli import counts

        return counts
    if command in ("status", "verify", "merge"):
        from nqueens._cli import checkpoints

        return checkpoints
    if command == "approximate":
        from nqueens._cli import approximate

        return approximate
    if command == "animate":
        from nqueens._cli import animate

        return animate
    if command == "bench":
        from nqueens._cli import bench

        return bench
    if command == "check":
        from nqueens._cli import check

        return check
    if command == "info":
        from nqueens._cli import info

        return info
    from nqueens._cli import boards

    return boards


def _with_notes(message: str, error: BaseException) -> str:
    return "; ".join([message, *getattr(error, "__notes__", ())])


def _describe(error: Exception) -> str:
    """Return the cause of an error without Python's "[Errno 2]"."""
    if isinstance(error, MemoryError):
        return f"out of memory: {error}".removesuffix(": ")
    if isinstance(error, OSError) and error.strerror:
        return (
            f"{error.filename}: {error.strerror}" if error.filename else error.strerror
        )
    return str(error)

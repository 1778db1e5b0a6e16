"""The command line's input and output, which behave the same on every platform.

`say` and `write` send results to stdout. `tell` sends messages to stderr.
"""

import errno
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TextIO, cast

from nqueens._base.errors import printable
from nqueens._notation.text import decode


def prepare() -> None:
    """End lines with LF on every platform, and drop messages if stderr is closed."""
    if sys.stderr is None:
        sys.stderr = io.StringIO()
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(newline="\n")


def require_stdout() -> None:
    """Fail now, not after a long count, if the result would have nowhere to go."""
    if sys.stdout is None:
        raise OSError("standard output is closed")


def tell(message: str, prefix: str = "nqueens: ", end: str = "\n") -> None:
    """Write one line to stderr. If it cannot be shown, that must not stop the work."""
    try:
        print(prefix + printable(message), end=end, file=sys.stderr, flush=True)
    except OSError:
        discard(sys.stderr)


def write(data: bytes | str, flush: bool = True) -> bool:
    """Write to stdout. Return False if it is a pipe that nobody reads any more.

    A closed pipe is no error, since a program such as `head` has read all that it
    wants. Nor does it end the command, whose exit status must still be the true one.
    """
    view = memoryview(data.encode() if isinstance(data, str) else data)
    try:
        while view:  # Under `python -u`, one call may write only some of the bytes.
            view = view[sys.stdout.buffer.write(view) :]
        if flush:
            sys.stdout.flush()
    except OSError as error:
        # Windows reports a closed pipe as EINVAL.
        is_closed_on_windows = os.name == "nt" and error.errno == errno.EINVAL
        if isinstance(error, BrokenPipeError) or is_closed_on_windows:
            return False
        discard(sys.stdout)
        raise
    return True


def say(line: object) -> bool:
    """Write one line of results, and return what `write` does."""
    return write(f"{line}\n")


def finish() -> None:
    """Flush stdout, and drop what cannot be written, or Python would report it."""
    with suppress(OSError):
        if sys.stdout is not None and not write(""):
            discard(sys.stdout)


def say_json(**fields: object) -> None:
    """Write the fields as one JSON object, on one line."""
    import json

    say(json.dumps(fields))


def discard(stream: TextIO | None) -> None:
    """Redirect a stream to the null device, so that no write can fail or block."""
    if stream is not None:
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


@contextmanager
def open_input(path: str) -> Iterator[TextIO]:
    """Open a file as text, or stdin for "-"."""
    if path != "-":
        with open(path, "rb") as file, decode(file) as text:  # noqa: PTH123
            yield text
    elif sys.stdin is None:
        raise ValueError("there is no standard input to read")
    else:
        with decode(cast("io.BufferedReader", sys.stdin.buffer)) as text:
            yield text


def expand_wildcards(names: list[str]) -> list[str]:
    """On Windows, expand * and ? in file names, because the shell there does not.

    This is safe, because a Windows file name cannot contain either character.
    """
    if os.name != "nt":
        return names
    from glob import glob

    paths = []
    for name in names:
        drive, rest = os.path.splitdrive(name)  # The ? in \\?\C: is not a wildcard.
        if "*" not in rest and "?" not in rest:
            paths.append(name)
        elif found := glob(drive + rest.replace("[", "[[]")):  # noqa: PTH207
            paths += sorted(found)
        else:
            raise FileNotFoundError(f"no file matches {name}")
    return paths

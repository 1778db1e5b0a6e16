"""Where the command line reads from and writes to, alike on every platform."""

import errno
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TextIO, cast

from nqueens._notation.text import decode


def prepare() -> None:
    """End lines with LF everywhere, and do without stderr if it has been closed."""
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
    """Write to stderr. A message that cannot be shown must not stop the work."""
    try:
        print(prefix + message, end=end, file=sys.stderr, flush=True)
    except OSError:
        discard(sys.stderr)


def write(data: bytes | str, flush: bool = True) -> None:
    """Write to stdout. If its reader has gone, raise BrokenPipeError."""
    view = memoryview(data.encode() if isinstance(data, str) else data)
    try:
        while view:  # under `python -u` the stream is raw, and may take only a part
            view = view[sys.stdout.buffer.write(view) :]
        if flush:
            sys.stdout.flush()
    except OSError as error:
        discard(sys.stdout)
        if error.errno == errno.EINVAL and os.name == "nt":  # as Windows reports it
            raise BrokenPipeError from error
        raise


def say(line: object) -> None:
    """Write one line of results."""
    write(f"{line}\n")


def say_json(**fields: object) -> None:
    """Write one object, on one line."""
    import json

    say(json.dumps(fields))


def discard(stream: TextIO | None) -> None:
    """Send a stream nowhere, so that no later write or flush can fail or block."""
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
    """Expand * and ?, which no Windows shell does and no Windows file name has."""
    if os.name != "nt":
        return names
    from glob import glob

    paths = []
    for name in names:
        drive, rest = os.path.splitdrive(name)  # \\?\C: is no wildcard
        if "*" not in rest and "?" not in rest:
            paths.append(name)
        elif found := glob(drive + rest.replace("[", "[[]")):  # noqa: PTH207
            paths += sorted(found)
        else:
            raise FileNotFoundError(f"no file matches {name}")
    return paths

"""Where the command line reads from and writes to."""

import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TextIO, cast

from nqueens._notation.text import decode


def tell(message: str) -> None:
    """Write one line to stderr."""
    print(f"nqueens: {message}", file=sys.stderr)


def write(data: bytes) -> None:
    """Write to stdout, byte for byte on every platform."""
    view = memoryview(data)
    while view:  # under `python -u` the stream is raw, and may take only a part
        view = view[sys.stdout.buffer.write(view) :]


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


def discard_output() -> None:
    """Send stdout nowhere, so that no later write or flush can fail or block."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())

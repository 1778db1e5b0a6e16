"""Defines the reader's regular expressions so that each is compiled only when used.

Compiling all of them would take several milliseconds, which is longer than it takes to
check a board, and plain input needs only a few.

Every pattern must take time in proportion to the text. A pattern that fails after a
long run of one character must not scan that run again from each position in it. So
most patterns start at the start of the text, and most repeats are possessive (`*+` and
`++`). tests/notation/test_time.py counts the steps that each pattern takes.
"""

import re
from typing import cast


class LazyPattern:
    """Stands in for a compiled pattern, and compiles it on first use."""

    def __init__(self, source: str, example: str) -> None:
        self.source, self.example = source, example

    def __getattr__(self, name: str) -> object:
        """Return a method of the compiled pattern, and keep it for the next call."""
        method = getattr(re.compile(self.source), name)
        setattr(self, name, method)
        return method


def pattern(source: str, *, example: str) -> re.Pattern[str]:
    """Define a regular expression. A test checks that it finds a match in `example`."""
    return cast("re.Pattern[str]", LazyPattern(source, example))

"""Reads a key such as `X = queen`, which says what a symbol in a puzzle means."""

from typing import NamedTuple

from nqueens._notation.reader.patterns import pattern

QUEEN, EMPTY, BLOCKED = "Q", ".", "#"
Meanings = dict[str, str]  # For each symbol in a grid, one of the three above.
NAMES = {QUEEN: "a queen", EMPTY: "an empty square", BLOCKED: "a blocked square"}

# A symbol and its meaning. The three groups after the symbol are in the order of NAMES.
_ENTRY = pattern(
    r"""(?i)(?<![^\s,;("'])([-.*#_xq01])["']? {0,9}+(?:[=:]|(?<= )(?:-|is|means) )"""
    r" {0,9}+(?:an? )?(?:(queen)|(empty|free|open)|(blocked|wall|hole|obstacle))s?"
    r"(?: squares?| cells?)?\b(?! \w\w)",
    example="X = queen",
)


class Entry(NamedTuple):
    """What a key says about one symbol."""

    line: int
    meaning: str  # This is QUEEN, EMPTY or BLOCKED.


def entries(words: str, line: int) -> dict[str, Entry]:
    """Return an entry for each symbol that a line of words explains."""
    return {
        match[1]: Entry(line, meaning)
        for match in _ENTRY.finditer(words)
        for meaning, word in zip(NAMES, match.groups()[1:], strict=True)
        if word
    }
